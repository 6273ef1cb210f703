//! Takes the wording of panics out of the module. There nobody hears it: a panic is a trap either way.

use walrus::{ConstExpr, DataKind, FunctionKind, Module, ir};

/// Functions that never return.
const PANICS: &[&str] = &[
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "core::cell::panic_",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::panicking::panic",
    "core::panicking::assert_failed",
    "core::result::unwrap_failed",
    "core::slice::index::slice_index_fail",
    "core::str::slice_error_fail",
];

pub(crate) fn silence(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        // A crate's name is followed by its hash in brackets.
        let name: String =
            function.name.iter().flat_map(|name| name.split(['[', ']']).step_by(2)).collect();
        if let FunctionKind::Local(function) = &mut function.kind
            && PANICS.iter().any(|panic| name.starts_with(panic))
        {
            function.builder_mut().func_body().instr_at(0, ir::Unreachable {});
        }
    }
    for id in module.data.iter().map(walrus::Data::id).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(ir::Value::I32(base)), .. } = data.kind {
            wipe_locations(&mut data.value, base as usize);
        }
    }
}

/// A location is four numbers: a source file's address and length, a line and a column. The files'
/// names go too, and the builder's own folders with them.
fn wipe_locations(data: &mut [u8], base: usize) {
    let number =
        |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| data[at + byte])) as usize;
    let locations = (0..data.len().saturating_sub(15)).step_by(4).filter_map(|at| {
        let start = number(at).checked_sub(base)?;
        let file = data.get(start..=start + number(at + 4))?.strip_suffix(b".rs\0")?;
        let is_path = file.contains(&b'/') && !file.iter().any(u8::is_ascii_control);
        is_path.then(|| [at..at + 16, start..start + number(at + 4)])
    });
    for bytes in locations.flatten().collect::<Vec<_>>() {
        data[bytes].fill(0);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_location_is_wiped_and_another_text_is_kept() {
        let numbers = [1000_u32, 7, 12, 5, 1008, 4].map(u32::to_le_bytes);
        let mut data = [b"a/bc.rs\0dice", numbers.as_flattened()].concat();
        super::wipe_locations(&mut data, 1000);
        assert_eq!(data, [&[0; 8][..], b"dice", &[0; 16], numbers[4..].as_flattened()].concat());
    }
}
