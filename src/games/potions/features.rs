//! What priority rules can do and ask in Potions.

use lab_engine::{FeatureId, terms};

use super::config::Potions;
use super::state::{Move, State};
use super::stock::TIERS;

terms! {
    pub(super) enum MoveKind {
        Brew = "brew": "brew an order",
        Cast = "cast": "cast a ready spell; each repeat count is a move of its own",
        Learn = "learn": "learn a spell from the tome",
        Rest = "rest": "ready all spells",
        Wait = "wait": "do nothing",
    }
}

terms! {
    pub(super) enum Feature {
        Turn = "turn": "the turn, from 1",
        Potions = "potions": "potions that I have brewed",
        OpponentPotions = "opponent_potions": "potions that the opponent has brewed",
        Lead = "lead": "my score minus the opponent's, ingredients included",
        Room = "room": "free places in my inventory",
        Spells = "spells": "spells that I know",
        Exhausted = "exhausted": "my exhausted spells",
    }
}

terms! {
    pub(super) enum MoveFeature {
        Price = "price": "an order's points, bonus included",
        Gain = "gain": "the worth of a cast, or of one cast of a spell to learn, at 1 to 4 by tier",
        Position = "position": "the place of an order or of a tome spell, from 0",
    }
}

/// Ingredients at 1 to 4 by tier, as the orders' prices count them.
pub(super) fn worth(tiers: [i32; TIERS]) -> i32 {
    tiers.iter().zip(1..).map(|(count, worth)| count * worth).sum()
}

impl MoveKind {
    pub(super) fn of(chosen: Move) -> Self {
        match chosen {
            Move::Brew(_) => Self::Brew,
            Move::Cast { .. } => Self::Cast,
            Move::Learn(_) => Self::Learn,
            Move::Rest => Self::Rest,
            Move::Wait | Move::Disqualified => Self::Wait,
        }
    }
}

impl Potions {
    pub(super) fn state_feature(&self, state: &State, feature: FeatureId) -> f64 {
        let (me, opponent) = (&state.witches[state.actor()], &state.witches[1 - state.actor()]);
        match Feature::at(feature.0) {
            Feature::Turn => (state.turns + 1).into(),
            Feature::Potions => me.brewed.into(),
            Feature::OpponentPotions => opponent.brewed.into(),
            Feature::Lead => (self.final_score(me) - self.final_score(opponent)).into(),
            Feature::Room => me.stock.room().into(),
            Feature::Spells => me.book.len() as f64,
            Feature::Exhausted => me.exhausted.count_ones().into(),
        }
    }

    pub(super) fn feature_of_move(&self, state: &State, chosen: Move, feature: FeatureId) -> i32 {
        let gain = |spell: lab_engine::CardId| worth(self.decks.spells[spell.index()].delta);
        match (MoveFeature::at(feature.0), chosen) {
            (MoveFeature::Price, Move::Brew(order)) => {
                self.decks.orders[order.index()].price + state.bonus(state.place_of(order)).points
            }
            (MoveFeature::Gain, Move::Cast { slot, times }) => {
                i32::from(times) * gain(state.witches[state.actor()].book[usize::from(slot)].spell)
            }
            (MoveFeature::Gain, Move::Learn(spell)) => gain(spell),
            (MoveFeature::Position, Move::Brew(order)) => state.place_of(order) as i32,
            (MoveFeature::Position, Move::Learn(spell)) => state.page_of(spell) as i32,
            _ => 0,
        }
    }
}
