//! How a player's round is likely to end, if they hit while that raises their mean score.
//!
//! It follows only the sum of the cards still to come. A deck has n copies of n, so each point added
//! brings a near-constant number of new ways to bust.

use arrayvec::ArrayVec;
use lab_engine::Seat;

use crate::flip7::cards::Card;
use crate::flip7::state::State;

const MOST_ADDED: usize = 64;
const NUMBERS: usize = 13;
/// Ways to bust that one more point brings, as a share of the pile.
const RISK_PER_POINT: f32 = 0.0097;
/// A Second Chance absorbs the first repeat, which leaves about this much of the risk.
const GUARDED: f32 = 0.3;
/// Outcomes rarer than this are not worth valuing.
const NEGLIGIBLE: f32 = 0.002;

/// Banked totals at the end of the round, with their chances.
pub(super) struct ScoreDistribution(ArrayVec<(i32, f32), { MOST_ADDED + NUMBERS + 1 }>);

impl ScoreDistribution {
    fn certain(total: i32) -> Self {
        Self([(total, 1.0)].into_iter().collect())
    }

    pub fn frozen(state: &State, seat: Seat) -> Self {
        Self::certain(state.banked(seat) + state.hand_of(seat).score())
    }

    /// The round of `seat`, who must first take `forced` cards.
    pub fn new(state: &State, seat: Seat, forced: u8) -> Self {
        let (hand, banked) = (state.hand_of(seat), state.banked(seat));
        if !state.active.contains(seat) {
            return Self::certain(banked);
        }
        // The pile is blended with a few cards of a full deck, for when it is about to run out.
        const BLEND: f32 = 0.06;
        let size = state.pile.len() as f32 + 94.0 * BLEND;
        let (mut safe, mut repeats) = ([0.0; NUMBERS], 0.0);
        for card in Card::numbers() {
            let share = (f32::from(state.in_pile.count(card)) + BLEND * f32::from(card.0)) / size;
            *if hand.repeats(card) { &mut repeats } else { &mut safe[usize::from(card.0)] } += share;
        }
        // Half of the other cards add about six points, and the rest nothing.
        let others = (1.0 - repeats - safe.iter().sum::<f32>()).max(0.0);
        (safe[0], safe[6]) = (safe[0] + others / 2.0, safe[6] + others / 2.0);
        let all_safe = safe.iter().sum::<f32>().max(f32::EPSILON);
        let safe = safe.map(|share| share / all_safe);
        let times = 1 + i32::from(hand.doubled());
        let gain: f32 = (0..).zip(safe).map(|(points, share)| (points * times) as f32 * share).sum();
        let guard = if hand.second_chance() { GUARDED } else { 1.0 };
        let risk = |added: usize| ((repeats + added as f32 * RISK_PER_POINT) * guard).min(1.0);
        let score = |added: usize| hand.score() + added as i32 * times;

        let (mut chances, mut bust) = ([0.0f32; MOST_ADDED + NUMBERS], 0.0);
        chances[0] = 1.0;
        for _ in 0..forced {
            let before = std::mem::replace(&mut chances, [0.0; MOST_ADDED + NUMBERS]);
            for (added, &chance) in before.iter().enumerate().take(MOST_ADDED).filter(|(_, chance)| **chance > 0.0) {
                bust += chance * risk(added);
                spread(&mut chances[added..], &safe, chance * (1.0 - risk(added)));
            }
        }
        for added in
            (0..MOST_ADDED).take_while(|&added| risk(added) * (score(added) as f32) < (1.0 - risk(added)) * gain)
        {
            // A card that adds nothing leads to another, so it only scales the rest.
            let draws = chances[added] / (1.0 - safe[0] * (1.0 - risk(added))).max(0.01);
            bust += draws * risk(added);
            spread(&mut chances[added..], &safe, draws * (1.0 - risk(added)));
            chances[added] = 0.0;
        }
        let ends = chances.into_iter().enumerate().map(|(added, chance)| (banked + score(added), chance));
        Self(ends.chain([(banked, bust)]).filter(|(_, chance)| *chance > NEGLIGIBLE).collect())
    }

    pub fn mean(&self, mut value: impl FnMut(i32) -> f32) -> f32 {
        let (sum, weight) = self
            .0
            .iter()
            .fold((0.0, 0.0), |(sum, weight), &(total, chance)| (sum + chance * value(total), weight + chance));
        sum / f32::max(weight, f32::EPSILON)
    }
}

fn spread(chances: &mut [f32], safe: &[f32; NUMBERS], mass: f32) {
    chances.iter_mut().zip(safe).for_each(|(chance, share)| *chance += mass * share);
}
