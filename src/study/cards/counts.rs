//! What became of each card in some games, and the estimates from that.

use std::collections::BTreeMap;

use lab_engine::Name;
use lab_sim::{CardFate, CardOutcome, WHOLE_WIN};
use lab_stats::{Confidence, Estimate};

#[derive(Clone, Copy, Default)]
struct SeatWins {
    seats: u64,
    /// In units of [`WHOLE_WIN`].
    wins: u64,
}

impl SeatWins {
    fn add(&mut self, other: Self) {
        self.seats += other.seats;
        self.wins += other.wins;
    }

    fn rate(self, confidence: Confidence) -> Option<Estimate> {
        lab_stats::rate(self.wins as f64 / WHOLE_WIN as f64, self.seats as f64, confidence)
    }
}

/// Each seat's game counts once.
#[derive(Clone, Copy, Default)]
pub(super) struct CardCounts {
    pub offers: u64,
    allowed: SeatWins,
    refused: SeatWins,
}

impl CardCounts {
    fn merge(&mut self, other: &Self) {
        self.offers += other.offers;
        self.allowed.add(other.allowed);
        self.refused.add(other.refused);
    }

    pub fn chosen(&self) -> u64 {
        self.allowed.seats + self.refused.seats
    }

    pub fn take_rate(&self, confidence: Confidence) -> Option<Estimate> {
        lab_stats::rate(self.chosen() as f64, self.offers as f64, confidence)
    }

    /// What being free to take it adds to the win rate of a seat that is offered it.
    ///
    /// A lot divides those who chose it into the allowed and the refused, so the difference between them is its doing. Those
    /// who passed it over would have played the same either way.
    pub fn value(&self, confidence: Confidence) -> Option<Estimate> {
        let unknown = Estimate { value: 0.0, low: -1.0, high: 1.0 };
        let rates = self.allowed.rate(confidence).zip(self.refused.rate(confidence));
        Some(
            rates.map_or(unknown, |(allowed, refused)| allowed.minus(refused)).times_share(self.take_rate(confidence)?),
        )
    }
}

/// Integers, so that batches merge to the same in any order.
#[derive(Clone, Default)]
pub(super) struct CardTally {
    pub games: u64,
    pub cards: BTreeMap<Name, CardCounts>,
}

impl CardTally {
    pub fn add_game(&mut self, outcomes: Vec<CardOutcome>) {
        self.games += 1;
        for CardOutcome { card, fate, wins } in outcomes {
            let counts = self.cards.entry(card).or_default();
            counts.offers += 1;
            match fate {
                CardFate::PassedOver => {}
                CardFate::Allowed => counts.allowed.add(SeatWins { seats: 1, wins }),
                CardFate::Refused => counts.refused.add(SeatWins { seats: 1, wins }),
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        other.cards.iter().for_each(|(&card, counts)| self.cards.entry(card).or_default().merge(counts));
    }

    pub fn of(&self, card: Name) -> CardCounts {
        self.cards.get(&card).copied().unwrap_or_default()
    }
}

/// The same games, all together and by training.
#[derive(Default)]
pub(super) struct SharedTally {
    pub all: CardTally,
    pub trainings: Vec<CardTally>,
}

impl SharedTally {
    /// With an interval that covers the spread between the trainings.
    pub fn estimate(
        &self,
        confidence: Confidence,
        of_dice: impl Fn(&CardTally, Confidence) -> Option<Estimate>,
    ) -> Option<Estimate> {
        let each: Vec<Estimate> = self.trainings.iter().filter_map(|own| of_dice(own, Confidence::SINGLE)).collect();
        Some(of_dice(&self.all, confidence)?.across_trainings(&each, confidence))
    }
}
