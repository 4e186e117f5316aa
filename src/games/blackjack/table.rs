//! The rules of one hand, which the simulator and the solver share.

use lab_engine::Settings;

use super::cards::{Count, Shoe};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shows {
    All,
    One,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Win,
    Push,
    Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Table {
    pub shoe: Shoe,
    pub in_step: bool,
    pub hits_soft_17: bool,
    pub shows: Shows,
    pub ties_push: bool,
}

impl Table {
    pub fn new(rules: &Settings) -> Self {
        Self {
            shoe: Shoe::new(rules.int("decks")),
            in_step: rules.text("dealer_draws") == "in_step",
            hits_soft_17: rules.flag("dealer_hits_soft_17"),
            shows: match rules.text("dealer_shows") {
                "all" => Shows::All,
                "one" => Shows::One,
                _ => Shows::None,
            },
            ties_push: rules.text("ties") == "push",
        }
    }

    pub fn dealer_draws(&self, dealer: Count) -> bool {
        dealer.total() < 17 || (self.hits_soft_17 && dealer.total() == 17 && dealer.is_soft())
    }

    /// How many of the dealer's `cards` are face up while the player decides.
    pub fn shown(&self, cards: usize) -> usize {
        match self.shows {
            Shows::All => cards,
            Shows::One => 1,
            Shows::None => 0,
        }
    }

    /// From the two final totals.
    pub fn judge(&self, player: u8, dealer: u8) -> Verdict {
        use super::cards::BEST;
        match () {
            () if player > BEST => Verdict::Loss,
            () if dealer > BEST || player > dealer => Verdict::Win,
            () if player == dealer && self.ties_push => Verdict::Push,
            () => Verdict::Loss,
        }
    }
}

/// What a win returns for each chip bet, stake included. It is in millionths, so that rounding is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Payout(u64);

impl Payout {
    const ONE: u64 = 1_000_000;

    pub fn new(times: f64) -> Self {
        Self((times * Self::ONE as f64).round() as u64)
    }

    pub fn plus(self, bonus: Self, streak: u32) -> Self {
        Self(self.0 + bonus.0 * u64::from(streak))
    }

    /// Rounded down to whole chips.
    #[inline]
    pub fn on(self, bet: u32) -> u32 {
        (u64::from(bet) * self.0 / Self::ONE) as u32
    }

    pub fn times(self) -> f64 {
        self.0 as f64 / Self::ONE as f64
    }
}
