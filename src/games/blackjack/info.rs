//! The game's parameters, agents and metrics.

use lab_engine::{GameInfo, Metric, Param, Unit};

use super::cards::Shoe;
use super::config::MAX_BET;
use super::features::{Feature, MoveFeature, MoveKind};
use super::glossary::CAVEAT;
use super::{bots, glossary};

pub fn info() -> GameInfo {
    GameInfo {
        summary: "Bet, then hit or stand against the dealer; the match is won by ending with more chips".to_owned(),
        caveat: Some(CAVEAT.to_owned()),
        params: vec![
            Param::int("decks", 1, 0..=Shoe::MAX_DECKS, "decks, shuffled each hand; 0 is an infinite deck"),
            Param::choice("dealer_draws", &["in_step", "afterwards"], "with each hit, or only after the stand"),
            Param::flag("dealer_hits_soft_17", false, "whether the dealer draws on a soft 17"),
            Param::choice("dealer_shows", &["all", "one", "none"], "the dealer's face-up cards"),
            Param::choice("ties", &["lose", "push"], "a push returns the bet and keeps the streak"),
            Param::number("payout", 2.0, 1.0..=10.0, "what a win returns for each chip, stake included"),
            Param::number("streak_bonus", 0.0, 0.0..=1.0, "added to `payout` for each win in a row so far"),
            Param::int("hands", 5, 1..=100, "hands in a match"),
            Param::int("max_bet", 400, 1..=MAX_BET, "the highest bet"),
            Param::int("chips", 1000, 1..=10_000_000, "chips at the start"),
        ],
        agents: bots::kinds(),
        default_agent: "optimal".to_owned(),
        metrics: vec![
            Metric::new("hands_won", Unit::Rate, "the share of hands won").ratio(),
            Metric::new(
                "return_per_chip",
                Unit::Amount,
                "chips returned for each chip bet; below 1, the house has an edge",
            )
            .ratio(),
            Metric::new("final_chips", Unit::Amount, "chips at the end"),
            Metric::new("ruin", Unit::Rate, "the share of matches that end with no chips"),
        ],
        actions: MoveKind::terms(),
        features: Feature::terms(),
        move_features: MoveFeature::terms(),
        ..glossary::added_to(GameInfo::new("blackjack", "Blackjack", 1..=1))
    }
}
