//! The game's parameters, agents and metrics.

use lab_engine::{GameInfo, Kind, Metric, Param, Unit, Value};

use super::cards::MAX_CARDS;
use super::state::MAX_ROW;
use super::stock::{MAX_CAPACITY, MAX_CHANGE, TIERS};
use super::{bots, cards, features, glossary};

pub fn info() -> GameInfo {
    let pair =
        |name, default: [i64; 2], help| Param::new(name, Kind::Int(0..=100).list(2..=2), Value::list(default), help);
    let mut params = vec![
        Param::int("potions_to_end", 6, 1..=50, "the game ends once a player has brewed this many"),
        Param::int("max_turns", 100, 1..=1000, "the game ends after this turn"),
        Param::int("capacity", 10, 1..=MAX_CAPACITY, "ingredients that an inventory holds"),
        Param::new(
            "inventory",
            Kind::Int(0..=MAX_CHANGE).list(TIERS..=TIERS),
            Value::list([3, 0, 0, 0]),
            "at the start, by tier",
        ),
        Param::int("tome_size", 6, 0..=MAX_ROW as i64, "face-up spells"),
        Param::int("order_slots", 5, 1..=MAX_ROW as i64, "face-up orders"),
        pair("urgency_bonus", [3, 1], "extra points for the first and the second order"),
        pair("urgency_uses", [4, 4], "how often each of those bonuses is paid"),
        Param::int("ingredient_points", 1, 0..=100, "points at the end for each ingredient above tier 0"),
        Param::new(
            "starting_spells",
            Kind::Int(0..=MAX_CARDS as i64 - 1).list(0..=16).list(0..=2),
            Value::list::<Value>([]),
            "for each seat, the numbers of tome spells that it starts with a copy of",
        ),
    ];
    params.extend(cards::params());
    GameInfo {
        summary: "Two witches learn spells and race to brew the same orders".to_owned(),
        params,
        agents: bots::kinds(),
        default_agent: "first_order".to_owned(),
        metrics: vec![
            Metric::new("score", Unit::Amount, "final points").per_seat(),
            Metric::new("potions", Unit::Amount, "potions that one player brews"),
            Metric::new("spells_learnt", Unit::Amount, "spells that one player learns"),
        ],
        actions: features::MoveKind::terms(),
        features: features::Feature::terms(),
        move_features: features::MoveFeature::terms(),
        pace: lab_engine::Pace::Moderate,
        ..glossary::added_to(GameInfo::new("potions", "Potions", 2..=2))
    }
}
