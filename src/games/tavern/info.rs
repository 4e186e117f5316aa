//! The game's parameters, agents and metrics.

use lab_engine::{AgentKind, Field, GameInfo, Kind, Metric, Param, Unit, Value};

use super::config::BONUSES;
use super::glossary::CAVEAT;
use super::state::{Action, MAX_PLAYERS};
use super::{cards, display, features, glossary};

pub fn info() -> GameInfo {
    let seat_fields = |seat| BONUSES.map(|bonus| Field::new(format!("seat{seat}"), bonus));
    let bonus = Kind::Packed((1..=MAX_PLAYERS).flat_map(seat_fields).collect());
    let mut params = vec![
        Param::new("bonus", bonus, 0, "starting bonuses, three bits a seat, seat 1 lowest"),
        Param::int("display", 4, 1..=display::MAX_DISPLAY as i64, "face-up customers"),
        Param::int("hand_limit", 7, 0..=50, "ingredients kept after upkeep"),
        Param::int("move_range", 2, 0..=48, "steps in a move"),
        Param::int("tile_points", 1, 0..=100, "points for laying a tile"),
        Param::flag("rotate_start", true, "whether the start player moves on each round"),
        Param::int("max_rounds", 60, 1..=1000, "a game still going after this many rounds is capped"),
    ];
    params.extend(cards::params());
    let order = Kind::choice(&Action::NAMES).list(5..=5);
    let order = Param::new("order", order, Value::list(Action::NAMES), "the five actions, favourite first");
    let mut metrics = vec![Metric::new("score", Unit::Amount, "final points").per_seat()];
    metrics.extend(
        Action::NAMES.map(|name| Metric::new(&format!("{name}_picks"), Unit::Amount, &format!("{name} picks a game"))),
    );
    GameInfo {
        summary: "One player picks an action and everyone performs it".to_owned(),
        caveat: Some(CAVEAT.to_owned()),
        params,
        agents: vec![AgentKind::new("house", "the engineer's bot: goes for what the customers ask for", vec![order])],
        default_agent: "house".to_owned(),
        metrics,
        actions: features::MoveKind::terms(),
        features: features::Feature::terms(),
        move_features: features::MoveFeature::terms(),
        ..glossary::added_to(GameInfo::new("tavern", "Creative Tavern", 2..=MAX_PLAYERS))
    }
}
