//! What priority rules can do and ask in Second Best.

use lab_engine::{FeatureId, terms};

use super::config::SecondBest;
use super::state::{Move, Phase, State};

terms! {
    pub(super) enum MoveKind {
        Place = "place": "place a stone",
        Shift = "move": "move a top stone to a linked spot",
        Accept = "accept": "let the proposed move stand",
        Veto = "veto": "reject the proposed move",
    }
}

terms! {
    pub(super) enum Feature {
        Plies = "plies": "moves that have stood so far",
        Vetoed = "vetoed": "1 if my first choice has just been vetoed",
        ProposalWins = "proposal_wins": "1 if the move proposed to me would end the game in its maker's favour",
    }
}

terms! {
    pub(super) enum MoveFeature {
        Wins = "wins": "place, move: 1 if it wins at once, should it stand",
        Loses = "loses": "place, move: 1 if it loses at once, should it stand",
    }
}

impl SecondBest {
    #[inline]
    pub(super) fn state_feature(&self, state: &State, feature: FeatureId) -> f64 {
        match (Feature::at(feature.0), state.phase) {
            (Feature::Plies, _) => state.plies.into(),
            (Feature::Vetoed, Phase::Vetoed(_)) => 1.0,
            (Feature::ProposalWins, Phase::Proposed(step)) => {
                (self.winner_after(state, step) == Some(state.mover())).into()
            }
            _ => 0.0,
        }
    }

    #[inline]
    pub(super) fn feature_of_move(&self, state: &State, chosen: Move, feature: FeatureId) -> f64 {
        let Move::Step(step) = chosen else { return 0.0 };
        let side = if MoveFeature::at(feature.0) == MoveFeature::Wins { state.mover() } else { state.mover().other() };
        (self.winner_after(state, step) == Some(side)).into()
    }
}
