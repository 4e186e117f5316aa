//! Limits on an experiment, far above real use. `docs/experiments.md` lists them.

pub(crate) const FILE_BYTES: u64 = 4 << 20;
pub(crate) const VARIANTS: usize = 1_000_000;
/// Games of one variant, over all its line-ups. It keeps every tally within its integer.
pub(crate) const GAMES: i64 = 2_000_000_000;
pub(crate) const LINE_UPS: u64 = 10_000;
pub(crate) const TABLE_AGENTS: usize = 200;
pub(crate) const FALLBACK_DEPTH: usize = 16;
pub(crate) const KEY_DEPTH: usize = 16;
/// Those that an optimiser tunes, and those that one `*` matches.
pub(crate) const AXES: usize = 200;
