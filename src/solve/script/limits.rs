//! How large a game may be. The limits count positions and not seconds, so that the same games are solved anywhere.

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The positions that are expanded.
    pub positions: u64,
    /// The outcomes of their moves, which are most of the time and of the memory.
    pub branches: u64,
}

impl Limits {
    /// These keep memory under 2 GiB.
    pub const FULL: Self = Self { positions: 5_000_000, branches: 60_000_000 };
    /// A few seconds at most.
    pub const SHORT: Self = Self { positions: 60_000, branches: 400_000 };

    /// For the positions that wait to be expanded.
    pub(super) const FRONTIER_BYTES: usize = 600 << 20;

    /// A proof expands far fewer positions than a game has, so one is tried in a game up to this size.
    pub(super) fn provable(self) -> u64 {
        40 * self.positions
    }

    /// Beyond this, a proof is likely to be quicker than listing every position.
    pub(super) fn worth_listing(self) -> u64 {
        (self.positions / 3).min(100_000)
    }
}

/// What is left of some limits.
pub(super) struct Budget(pub Limits);

impl Budget {
    /// `false` once it has run out.
    pub fn spend(&mut self, expansion: &lab_engine::Expansion) -> bool {
        let branches: usize = expansion.moves.iter().map(|expanded| expanded.branches.len()).sum();
        self.0.positions = self.0.positions.saturating_sub(1);
        self.0.branches = self.0.branches.saturating_sub(branches as u64);
        self.0.positions > 0 && self.0.branches > 0
    }
}
