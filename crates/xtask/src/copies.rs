//! Makes short copies by loads and stores. V8 leaves the module for every `memory.copy`, and most of
//! ours are of a few bytes.

use anyhow::Result;
use walrus::{
    FunctionBuilder, FunctionId, InstrLocId, MemoryId, Module, ValType,
    ir::{self, BinaryOp, ExtendedLoad::ZeroExtend, Instr, LoadKind, MemArg, StoreKind},
};

pub(crate) fn speed_up(module: &mut Module) -> Result<()> {
    struct Redirect(FunctionId);

    impl ir::VisitorMut for Redirect {
        fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut InstrLocId) {
            if let Instr::MemoryCopy(_) = instruction {
                *instruction = ir::Call { func: self.0 }.into();
            }
        }
    }

    let copy = add_copy(module, module.get_memory_id()?);
    for (_, function) in module.funcs.iter_local_mut().filter(|(id, _)| *id != copy) {
        ir::dfs_pre_order_mut(&mut Redirect(copy), function, function.entry_block());
    }
    Ok(())
}

/// Any length from one word to two is the first word and the last. All is read before any is
/// written, so the two ranges may overlap.
fn add_copy(module: &mut Module, memory: MemoryId) -> FunctionId {
    let [to, from, length] = [(); 3].map(|()| module.locals.add(ValType::I32));
    let mut function = FunctionBuilder::new(&mut module.types, &[ValType::I32; 3], &[]);
    let mut body = function.func_body();
    let sizes = [
        (1, 1, LoadKind::I64_8 { kind: ZeroExtend }, StoreKind::I64_8 { atomic: false }),
        (2, 1, LoadKind::I64_16 { kind: ZeroExtend }, StoreKind::I64_16 { atomic: false }),
        (4, 1, LoadKind::I64_32 { kind: ZeroExtend }, StoreKind::I64_32 { atomic: false }),
        (8, 1, LoadKind::I64 { atomic: false }, StoreKind::I64 { atomic: false }),
        (8, 2, LoadKind::I64 { atomic: false }, StoreKind::I64 { atomic: false }),
        (8, 4, LoadKind::I64 { atomic: false }, StoreKind::I64 { atomic: false }),
    ];
    for (bytes, words, load, store) in sizes.into_iter().rev() {
        let least = bytes * words;
        let places = || (0..words).flat_map(|word| [(false, word * bytes), (true, word * bytes)]);
        // The length less the least is at most the least.
        body.local_get(length).i32_const(least).binop(BinaryOp::I32Sub);
        body.i32_const(least).binop(BinaryOp::I32LeU).if_else(
            None,
            |short| {
                for (at_end, offset) in places() {
                    for start in [to, from] {
                        short.local_get(start);
                        if at_end {
                            short.local_get(length).binop(BinaryOp::I32Add);
                            short.i32_const(least).binop(BinaryOp::I32Sub);
                        }
                    }
                    short.load(memory, load, MemArg { align: 1, offset: offset as u64 });
                }
                for (_, offset) in places().rev() {
                    short.store(memory, store, MemArg { align: 1, offset: offset as u64 });
                }
                short.return_();
            },
            |_| {},
        );
    }
    body.local_get(to).local_get(from).local_get(length).memory_copy(memory, memory);
    function.finish(vec![to, from, length], &mut module.funcs)
}
