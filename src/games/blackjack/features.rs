//! What priority rules can do and ask in Blackjack.

use lab_engine::{FeatureId, terms};

use super::config::Blackjack;
use super::rules::{Phase, State};

terms! {
    pub(super) enum MoveKind {
        Bet = "bet": "bet before a hand; pick the amount with `by`",
        Hit = "hit": "take a card",
        Stand = "stand": "take no more",
    }
}

terms! {
    pub(super) enum Feature {
        Total = "total": "my total; 0 when betting",
        Soft = "soft": "1 if an ace of mine counts 11",
        Dealer = "dealer": "the total of the dealer's face-up cards",
        Chips = "chips": "my chips, the bet in play included",
        Hand = "hand": "the hand, from 1",
        Streak = "streak": "hands won in a row",
    }
}

terms! {
    pub(super) enum MoveFeature {
        Amount = "amount": "the chips of a bet",
    }
}

impl Blackjack {
    #[inline]
    pub(super) fn state_feature(&self, state: &State, feature: FeatureId) -> f64 {
        match Feature::at(feature.0) {
            Feature::Chips => state.chips.into(),
            Feature::Hand => state.hand.into(),
            Feature::Streak => state.streak.into(),
            _ if state.phase != Phase::Playing => 0.0,
            Feature::Total => state.player.count.total().into(),
            Feature::Soft => state.player.count.is_soft().into(),
            Feature::Dealer => self.as_seen(state).0.total().into(),
        }
    }
}
