//! The game's parameters, agents and metrics.

use lab_engine::{AgentKind, GameInfo, Metric, Pace, Param, Unit};

use super::features::{Feature, MoveFeature, MoveKind};
use super::glossary;

pub fn info() -> GameInfo {
    GameInfo {
        summary: "Make a line on a ring of stacks, though your first choice can always be vetoed".to_owned(),
        params: vec![
            Param::flag("veto", true, "whether the opponent may reject a move"),
            Param::flag("veto_sole_move", true, "whether a player's only move may be rejected, so that they lose"),
            Param::choice(
                "double_line",
                &["mover_wins", "mover_loses"],
                "the result of a move that gives both colours a line",
            ),
            Param::int("max_plies", 1000, 1..=30_000, "a game still going after this many moves is capped"),
        ],
        agents: vec![
            AgentKind::new("perfect", "plays and vetoes by the exact solution", Vec::new()).paced(Pace::Moderate),
        ],
        default_agent: "mcts".to_owned(),
        metrics: vec![
            Metric::new("plies", Unit::Amount, "moves that stood"),
            Metric::new("veto_rate", Unit::Rate, "the share of turns with a veto").ratio(),
        ],
        actions: MoveKind::terms(),
        features: Feature::terms(),
        move_features: MoveFeature::terms(),
        ..glossary::added_to(GameInfo::new("second_best", "Second Best", 2..=2))
    }
}
