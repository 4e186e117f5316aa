//! What priority rules can do and ask in Flip 7.

use lab_engine::{FeatureId, Seat, terms};

use super::config::Flip7;
use super::state::{Move, State};

terms! {
    pub(super) enum MoveKind {
        Hit = "hit": "take one more card",
        Stay = "stay": "bank the hand; it needs a number, a modifier or a Second Chance",
        Freeze = "freeze": "aim a Freeze; targets come in order from the round's first player",
        FlipThree = "flip_three": "aim a Flip Three",
        Give = "give": "give a spare Second Chance away",
    }
}

terms! {
    pub(super) enum Feature {
        SecondChance = "second_chance": "1 if I hold a Second Chance",
        Sum = "sum": "the sum of my numbers",
        Numbers = "numbers": "how many numbers I hold",
        Score = "score": "what my hand would bank, modifiers included",
        Risk = "risk": "the share of the draw pile that busts me; 0 with a Second Chance",
        RiskThree = "risk_three": "my chance to bust in three cards",
        ExpectedGain = "expected_gain": "the mean change in my score from one more card",
        Doubled = "doubled": "1 if I hold x2",
        Banked = "banked": "my banked total",
        TopBanked = "top_banked": "the highest banked total, mine included",
        Lead = "lead": "my banked total minus the best opponent's",
        ActiveLead = "active_lead": "my banked total minus the best active opponent's, or 0 with none",
        Needed = "needed": "points that I still need to bank to reach the target",
        Active = "active": "players still in this round, myself included",
        Players = "players": "players at the table",
        Round = "round": "the round, from 1",
        CardsLeft = "cards_left": "cards in the draw pile",
    }
}

terms! {
    pub(super) enum MoveFeature {
        IsMe = "target_is_me": "1 if the target is myself",
        Banked = "target_banked": "the target's banked total",
        Score = "target_score": "what the target's hand would bank",
        Numbers = "target_numbers": "how many numbers the target holds",
        SecondChance = "target_second_chance": "1 if the target holds a Second Chance",
        Risk = "target_risk": "the target's chance to bust on one card",
        RiskThree = "target_risk_three": "the target's chance to bust in three cards",
    }
}

impl MoveKind {
    #[inline(always)]
    pub(super) fn of(chosen: Move) -> Self {
        match chosen {
            Move::Hit => Self::Hit,
            Move::Stay => Self::Stay,
            Move::Freeze(_) => Self::Freeze,
            Move::FlipThree(_) => Self::FlipThree,
            Move::Give(_) => Self::Give,
        }
    }
}

/// The deciding seat's banked total minus the best of `others`; 0 if there are none.
#[inline(never)]
fn lead_over(state: &State, others: impl Iterator<Item = Seat>) -> i32 {
    let best = others.filter(|&seat| seat != state.actor).map(|seat| state.banked(seat)).max();
    best.map_or(0, |best| state.banked(state.actor) - best)
}

impl Flip7 {
    #[inline(always)]
    pub(super) fn state_feature(&self, state: &State, feature: FeatureId) -> f64 {
        let hand = state.hand();
        match Feature::at(feature.0) {
            Feature::SecondChance => hand.second_chance().into(),
            Feature::Sum => hand.sum().into(),
            Feature::Numbers => hand.count().into(),
            Feature::Score => hand.score().into(),
            Feature::Risk => state.risk(hand),
            Feature::RiskThree => state.risk_in_three(hand),
            Feature::ExpectedGain => self.expected_gain(state),
            Feature::Doubled => hand.doubled().into(),
            Feature::Banked => state.banked(state.actor).into(),
            Feature::TopBanked => state.top.into(),
            Feature::Lead => lead_over(state, Seat::all(self.players)).into(),
            Feature::ActiveLead => lead_over(state, state.still_in()).into(),
            Feature::Needed => (self.target - state.banked(state.actor)).max(0).into(),
            Feature::Active => state.active.len() as f64,
            Feature::Players => self.players as f64,
            Feature::Round => state.round.into(),
            Feature::CardsLeft => state.pile.len() as f64,
        }
    }

    #[inline(never)]
    pub(super) fn expected_gain(&self, state: &State) -> f64 {
        f64::from(self.total_gain(state, state.hand())) / state.pile.len().max(1) as f64
    }

    /// The target of a hit or a stay is the player who makes it.
    pub(super) fn feature_of_move(&self, state: &State, chosen: Move, feature: FeatureId) -> f64 {
        let target = match chosen {
            Move::Hit | Move::Stay => state.actor,
            Move::Freeze(seat) | Move::FlipThree(seat) | Move::Give(seat) => seat,
        };
        let hand = state.hand_of(target);
        match MoveFeature::at(feature.0) {
            MoveFeature::IsMe => (target == state.actor).into(),
            MoveFeature::Banked => state.banked(target).into(),
            MoveFeature::Score => hand.score().into(),
            MoveFeature::Numbers => hand.count().into(),
            MoveFeature::SecondChance => hand.second_chance().into(),
            MoveFeature::Risk => state.risk(hand),
            MoveFeature::RiskThree => state.risk_in_three(hand),
        }
    }
}
