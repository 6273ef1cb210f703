//! Where the engine gives up. Past each limit there is an error that names it.

/// The most steps that one play may take. Past it, the game counts as endless.
pub const MAX_STEPS: u32 = 1_000_000;

/// The most dice that one step may call for. Past it, the step counts as endless.
pub const MAX_DICE_IN_A_STEP: u64 = 10_000_000;

/// The most dice and events that one record holds when a step begins. A longer play is refused, and
/// so is a step that takes it to ten times as many.
pub const MAX_RECORD: usize = 200_000;

/// Where open-ended rolls stop listing outcomes. What is left is reported as unresolved.
pub const TAIL: f64 = 1e-20;
