//! The `to_win` agent, which plays for the game rather than for the round's points.
//!
//! It forecasts how each opponent's round will end, values each score that it might bank by the chance
//! of going on to win, and looks a few cards ahead over the exact draw pile.

mod forecast;
mod race;

use arrayvec::ArrayVec;
use lab_engine::{MAX_SEATS, Param, Seat, Settings};

use super::cards::{Card, Counts};
use super::config::Flip7;
use super::hand::Hand;
use super::state::{Decision, Move, SEVEN, State};
use super::targeting::give_spare;
use forecast::ScoreDistribution;
use race::Race;

/// Scores below this have their value remembered during one decision.
const REMEMBERED: usize = 128;

pub struct ToWin {
    race: Race,
    depth: u8,
}

/// The value to one player of each score that it might bank this round.
struct Stakes<'a> {
    game: &'a Flip7,
    race: &'a Race,
    banked: i32,
    opponents: ArrayVec<ScoreDistribution, MAX_SEATS>,
    known: [f32; REMEMBERED],
}

impl Stakes<'_> {
    fn of(&mut self, score: i32) -> f32 {
        if let Some(&known) = self.known.get(score as usize).filter(|known| !known.is_nan()) {
            return known;
        }
        let value = self.race.value(self.game.target, self.banked + score, &self.opponents);
        self.known.get_mut(score as usize).into_iter().for_each(|slot| *slot = value);
        value
    }

    /// The value of taking a card and then playing well for up to `depth` cards in all.
    fn of_hitting(&mut self, hand: Hand, pile: &Counts, size: usize, depth: u8) -> f32 {
        let (mut total, mut others) = (0.0, size as f32);
        for card in Card::numbers().filter(|&card| pile.count(card) > 0) {
            let (copies, next) = (f32::from(pile.count(card)), hand.with(card));
            others -= copies;
            total += copies
                * match (hand.repeats(card), hand.second_chance()) {
                    (true, true) => self.of(hand.score()),
                    (true, false) => self.of(0),
                    _ if next.count() == SEVEN => self.of(next.score() + self.game.seven_bonus),
                    _ if depth == 1 || size == 1 => self.of(next.score()),
                    _ => {
                        let mut left = *pile;
                        left.remove(card);
                        self.of(next.score()).max(self.of_hitting(next, &left, size - 1, depth - 1))
                    }
                };
        }
        // A modifier or an action is rare, so no card is searched beyond it. A Second Chance is about a free card.
        let gains = Card::plus_cards().map(|card| (card, i32::from(card.plus())));
        let doubling = (Card::DOUBLE, if hand.doubled() { 0 } else { hand.sum().into() });
        for (card, gain) in gains.chain([doubling, (Card::SECOND_CHANCE, 9)]) {
            let copies = f32::from(pile.count(card));
            others -= copies;
            total += copies * self.of(hand.score() + gain);
        }
        (total + others * self.of(hand.score())) / size as f32
    }
}

impl ToWin {
    pub(super) fn params() -> Vec<Param> {
        vec![
            Param::int("depth", 3, 1..=5, "how many cards it looks ahead"),
            Param::number("swing", 21.0, 1.0..=200.0, "how far it expects one round to move a lead, in points"),
        ]
    }

    pub(super) fn new(settings: &Settings) -> Self {
        Self { race: Race::new(settings.number("swing")), depth: settings.int("depth") }
    }

    #[inline(never)]
    pub(super) fn choose(&self, game: &Flip7, state: &State) -> Move {
        match state.decision {
            Decision::HitOrStay if self.hits(game, state) => Move::Hit,
            Decision::HitOrStay | Decision::Over => Move::Stay,
            Decision::Freeze => Move::Freeze(self.aim(game, state, ScoreDistribution::frozen)),
            Decision::FlipThree => {
                Move::FlipThree(self.aim(game, state, |state, seat| ScoreDistribution::new(state, seat, 3)))
            }
            Decision::Give => give_spare(state),
        }
    }

    fn stakes<'a>(
        &'a self,
        game: &'a Flip7,
        state: &State,
        forecast: impl Fn(Seat) -> ScoreDistribution,
    ) -> Stakes<'a> {
        let opponents = Seat::all(game.players).filter(|&seat| seat != state.actor).map(forecast).collect();
        Stakes { game, race: &self.race, banked: state.banked(state.actor), opponents, known: [f32::NAN; REMEMBERED] }
    }

    fn hits(&self, game: &Flip7, state: &State) -> bool {
        let (hand, size) = (*state.hand(), state.pile.len());
        if !hand.may_stay() || hand.second_chance() {
            return true;
        }
        let mut stakes = self.stakes(game, state, |seat| ScoreDistribution::new(state, seat, 0));
        let staying = stakes.of(hand.score());
        // With nothing to lose, only more cards can help.
        if staying <= stakes.of(0) && staying < stakes.of(hand.score() + game.target) {
            return true;
        }
        if size == 0 {
            // The next card comes from the shuffled discards.
            let mut shuffled = state.clone();
            shuffled.shuffle_discards(&game.deck);
            return !shuffled.pile.is_empty() && self.hits(game, &shuffled);
        }
        // A deeper search only ever adds to the value of hitting, so a shallow yes is final.
        [1, self.depth].into_iter().any(|depth| stakes.of_hitting(hand, &state.in_pile, size, depth) > staying)
    }

    /// The active player whose round, changed by the action, leaves the best chance to win.
    fn aim(&self, game: &Flip7, state: &State, affected: impl Fn(&State, Seat) -> ScoreDistribution) -> Seat {
        let value = |target: Seat| {
            let forecast =
                |seat| if seat == target { affected(state, seat) } else { ScoreDistribution::new(state, seat, 0) };
            let mut stakes = self.stakes(game, state, forecast);
            forecast(state.actor).mean(|total| stakes.of(total - stakes.banked))
        };
        let valued = state.still_in().map(|seat| (seat, value(seat)));
        valued.reduce(|best, other| if other.1 > best.1 { other } else { best }).map_or(state.actor, |(seat, _)| seat)
    }
}
