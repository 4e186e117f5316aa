//! The exact chances of one hand, by dynamic programming over the cards that the player has seen.
//!
//! Cards that the dealer takes face down are as good as dealt after the stand: every order of the same
//! cards is equally likely, and nobody's choices depend on them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cards::{BEST, Count, Shoe};
use super::policy::Policy;
use super::table::{Payout, Shows, Table, Verdict};

/// The dealer's final totals: 17 to 21, then bust.
pub(super) type DealerEnds = [f64; 6];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Chances {
    pub win: f64,
    pub push: f64,
}

impl Chances {
    fn add(&mut self, weight: f64, other: Self) {
        (self.win, self.push) = (self.win + weight * other.win, self.push + weight * other.push);
    }

    /// The mean return on a chip, before rounding to whole chips.
    pub fn return_at(self, payout: Payout) -> f64 {
        self.win * payout.times() + self.push
    }
}

/// What the player knows when deciding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub player: Count,
    /// The face-up cards only.
    pub dealer: Count,
    pub shoe: Shoe,
}

impl Spot {
    pub fn by_the_rules(self) -> Self {
        Self { player: self.player.by_the_rules(), dealer: self.dealer.by_the_rules(), ..self }
    }
}

pub(super) struct Odds {
    table: Table,
    policy: Policy,
    payout: Payout,
    dealer: FxHashMap<(Count, Shoe), DealerEnds>,
    known: FxHashMap<Spot, Chances>,
    /// Where the optimal policy has been found to hit.
    pub hits: FxHashSet<Spot>,
}

impl Odds {
    pub fn new(table: Table, policy: Policy, payout: Payout) -> Self {
        Self {
            table,
            policy,
            payout,
            dealer: FxHashMap::default(),
            known: FxHashMap::default(),
            hits: FxHashSet::default(),
        }
    }

    /// Every first decision of a hand, with its chance.
    pub fn openings(&self) -> Vec<(f64, Spot)> {
        let mut spots = vec![(1.0, Spot { player: Count::default(), dealer: Count::default(), shoe: self.table.shoe })];
        for dealt in 0..2 + self.table.shown(2) {
            let deal = |(weight, spot): (f64, Spot)| {
                spot.shoe.draws().map(move |(card, chance, shoe)| match dealt {
                    0 | 1 => (weight * chance, Spot { player: spot.player.with(card), shoe, ..spot }),
                    _ => (weight * chance, Spot { dealer: spot.dealer.with(card), shoe, ..spot }),
                })
            };
            spots = spots.into_iter().flat_map(deal).collect();
        }
        spots
    }

    pub fn of_a_hand(&mut self) -> Chances {
        let mut total = Chances::default();
        self.openings().into_iter().for_each(|(weight, spot)| total.add(weight, self.playing_on(spot)));
        total
    }

    pub fn dealer_ends(&mut self, dealer: Count, shoe: Shoe) -> DealerEnds {
        let (dealer, mut ends) = (dealer.by_the_rules(), DealerEnds::default());
        if !self.table.dealer_draws(dealer) {
            ends[usize::from(dealer.total().min(BEST + 1) - 17)] = 1.0;
            return ends;
        }
        if let Some(&known) = self.dealer.get(&(dealer, shoe)) {
            return known;
        }
        for (card, chance, shoe) in shoe.draws() {
            let after = self.dealer_ends(dealer.with(card), shoe);
            ends.iter_mut().zip(after).for_each(|(end, after)| *end += chance * after);
        }
        self.dealer.insert((dealer, shoe), ends);
        ends
    }

    pub fn standing(&mut self, spot: Spot) -> Chances {
        let mut total = Chances::default();
        for (dealer, chance) in (17..).zip(self.dealer_ends(spot.dealer, spot.shoe)) {
            match self.table.judge(spot.player.total(), dealer) {
                Verdict::Win => total.win += chance,
                Verdict::Push => total.push += chance,
                Verdict::Loss => {}
            }
        }
        total
    }

    pub fn hitting(&mut self, spot: Spot) -> Chances {
        let mut total = Chances::default();
        let mut take_a_card = |odds: &mut Self, weight: f64, spot: Spot| {
            for (card, chance, shoe) in spot.shoe.draws().filter(|(card, ..)| !spot.player.with(*card).is_bust()) {
                total.add(weight * chance, odds.playing_on(Spot { player: spot.player.with(card), shoe, ..spot }));
            }
        };
        if self.table.in_step && self.table.shows == Shows::All && self.table.dealer_draws(spot.dealer) {
            for (card, chance, shoe) in spot.shoe.draws() {
                take_a_card(self, chance, Spot { dealer: spot.dealer.with(card), shoe, ..spot });
            }
        } else {
            take_a_card(self, 1.0, spot);
        }
        total
    }

    /// The chances from here under the policy.
    fn playing_on(&mut self, spot: Spot) -> Chances {
        let spot = if self.policy == (Policy::Tutorial { ace_bug: true }) { spot } else { spot.by_the_rules() };
        if let Some(&known) = self.known.get(&spot) {
            return known;
        }
        let chances = match self.policy.hits(spot.player, spot.dealer) {
            Some(true) => self.hitting(spot),
            Some(false) => self.standing(spot),
            None => {
                let (hitting, standing) = (self.hitting(spot), self.standing(spot));
                let hits = self.gain(hitting, standing) > 0.0;
                self.hits.extend(hits.then_some(spot));
                if hits { hitting } else { standing }
            }
        };
        self.known.insert(spot, chances);
        chances
    }

    /// How much more the first returns than the second. Rounding error counts as nothing.
    pub fn gain(&self, first: Chances, second: Chances) -> f64 {
        let gain = first.return_at(self.payout) - second.return_at(self.payout);
        if gain.abs() < 1e-12 { 0.0 } else { gain }
    }
}
