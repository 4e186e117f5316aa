//! The game's parameters, agents and metrics.

use lab_engine::{GameInfo, MAX_SEATS, Metric, Param, Unit};

use super::{bots, cards, features, glossary};

pub fn info() -> GameInfo {
    let copies = |name, card: &str| Param::int(name, 3, 0..=cards::MAX_ACTION_COPIES as i64, &format!("{card} cards"));
    GameInfo {
        summary: "Flip cards for points, and stop before a number repeats".to_owned(),
        usual_players: 4,
        params: vec![
            Param::int("target", 200, 1..=100_000, "banked points that end the game"),
            Param::int("flip7_bonus", 15, 0..=1000, "points for seven different numbers"),
            Param::int("modifier_copies", 1, 0..=10, "copies of each of +2, +4, +6, +8, +10 and x2"),
            copies("freeze_copies", "Freeze"),
            copies("flip_three_copies", "Flip Three"),
            copies("second_chance_copies", "Second Chance"),
            Param::int("max_rounds", 1000, 1..=10_000, "a game still going after this many rounds is capped"),
        ],
        agents: bots::kinds(),
        default_agent: "expected_value".to_owned(),
        metrics: vec![
            Metric::new("bust_rate", Unit::Rate, "the share of hands that bust").ratio(),
            Metric::new("flip7_rate", Unit::Rate, "the share of hands that reach seven numbers").ratio(),
            Metric::new("points_per_round", Unit::Amount, "points banked by one player in one round").ratio(),
        ],
        actions: features::MoveKind::terms(),
        features: features::Feature::terms(),
        move_features: features::MoveFeature::terms(),
        ..glossary::added_to(GameInfo::new("flip7", "Flip 7", 1..=MAX_SEATS))
    }
}
