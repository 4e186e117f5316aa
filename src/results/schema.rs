//! Every column that has a fixed name, with the type of its cells. Writers and readers both go through these.
//!
//! The columns of a run's figures and of its swept settings are in its manifest.

use lab_engine::Seat;
use lab_experiment::{Case, Objective, Plan, Stage, VariantId};
use lab_stats::Verdict;
use lab_study::{CardAlarm, CardNote, HighlightKind, Measure};

use crate::column::{Column, EstimateColumn, ValueColumn};
use crate::column_names::{Owner, WantedName};
use crate::keyword::GameOutcome;
use crate::manifest::Status;

// Which variant a row is about, and its games.
pub const VARIANT: &Column<VariantId> = &Column::fixed("variant");
pub const CASE: &Column<String> = &Column::fixed("case");
pub const LABEL: &Column<String> = &Column::fixed("label");
pub const BASELINE: &Column<bool> = &Column::fixed("baseline");
pub const PLAYERS: &Column<u64> = &Column::fixed("players");
pub const GAMES: &Column<u64> = &Column::fixed("games");

// The wide tables: `summary`, `confirmed` and `robustness`. A new column also goes in `reserved_wide_names`.
/// Empty before any game, or where the games cannot give one.
pub const VERDICT: &Column<Option<Verdict>> = &Column::fixed("verdict");
pub const RECOMMENDED: &Column<bool> = &Column::fixed("recommended");
/// The name of a robustness table.
pub const ROBUSTNESS: &Column<Option<String>> = &Column::fixed("robustness");
/// From 1. `trainings` has it, and `games` where several shared the games.
pub const TRAINING: &Column<u64> = &Column::fixed("training");
pub const TARGET_MISS: &EstimateColumn = &Column::fixed("target_miss");
pub const BAND_MISS: &EstimateColumn = &Column::fixed("band_miss");
pub const WORST_CASE: &EstimateColumn = &Column::fixed("worst_case");
/// Read it by `Manifest::changes_column`: earlier releases lack it, or store it under another name.
pub(crate) const CHANGES: &Column<Option<u64>> = &Column::fixed("changes");

// `seats`, `agents`, `matchups` and `teams`.
pub const SEAT: &Column<u64> = &Column::fixed("seat");
pub const AGENT: &Column<String> = &Column::fixed("agent");
pub const TEAM: &Column<String> = &Column::fixed("team");
/// An agent, or a value of a tag.
pub const OPPONENT: &Column<String> = &Column::fixed("opponent");
pub const SEATS_PLAYED: &Column<u64> = &Column::fixed("seats_played");
pub const SHARE: &EstimateColumn = &Column::fixed("share");
pub const SHARE_OF_WINS: &EstimateColumn = &Column::fixed("share_of_wins");
pub const WIN_RATE: &EstimateColumn = &Column::fixed("win_rate");

// `tags` and `tag_matchups`.
pub const TAG: &Column<String> = &Column::fixed("tag");
/// `seat` or `game`.
pub const TAG_OF: &Column<String> = &Column::fixed("of");
pub const TAG_VALUE: &Column<String> = &Column::fixed("value");
pub const SHARE_OF_GAMES: &EstimateColumn = &Column::fixed("share_of_games");
pub const EVENED_WIN_RATE: &EstimateColumn = &Column::fixed("evened_win_rate");
pub const SEATS_EVENED: &Column<bool> = &Column::fixed("seats_evened");

// `design`.
pub const MEASURE: &Column<Measure> = &Column::fixed("measure");
pub const ITEM: &Column<String> = &Column::fixed("item");
pub const AT: &Column<Option<f64>> = &Column::fixed("at");
pub const VALUE: &EstimateColumn = &Column::fixed("value");

// `cards`, which also has `value`.
pub const CARD: &Column<String> = &Column::fixed("card");
pub const DECK: &Column<String> = &Column::fixed("deck");
pub const OFFERS: &Column<u64> = &Column::fixed("offers");
pub const TAKE_RATE: &EstimateColumn = &Column::fixed("take_rate");
pub const USE_RATE: &EstimateColumn = &Column::fixed("use_rate");
pub const PEERS: &Column<u64> = &Column::fixed("peers");
pub const PEER_VALUE: &EstimateColumn = &Column::fixed("peer_value");
pub const PEER_TAKE_RATE: &EstimateColumn = &Column::fixed("peer_take_rate");
pub const ALARM: &Column<Option<CardAlarm>> = &Column::fixed("alarm");
pub const NOTE: &Column<Option<CardNote>> = &Column::fixed("note");
pub const OUT_OF_LINE: &Column<String> = &Column::fixed("out_of_line");

// `lengths`, `replays` and `games`.
pub const STAGE: &Column<Stage> = &Column::fixed("stage");
pub const LINE_UP: &Column<u64> = &Column::fixed("lineup");
pub const GAME: &Column<u64> = &Column::fixed("game");
/// Of one game. The mean is a figure of the manifest's.
pub const ROUNDS: &Column<u64> = &Column::fixed("rounds");
pub const HIGHLIGHT_KIND: &Column<Option<HighlightKind>> = &Column::fixed("kind");
pub const MARGIN: &Column<Option<f64>> = &Column::fixed("margin");
pub const OUTCOME: &Column<GameOutcome> = &Column::fixed("outcome");
/// `games` has this, `standing`, `agent` and `team` for each seat: see [`Column::of_seat`].
pub const WIN: &Column<Option<f64>> = &Column::fixed("win");
pub const STANDING: &Column<Option<f64>> = &Column::fixed("standing");

// `forfeits`.
pub const FORFEITS: &Column<u64> = &Column::fixed("forfeits");
pub const FIRST_GAME: &Column<u64> = &Column::fixed("first_game");
pub const REASON: &Column<String> = &Column::fixed("reason");

// `priority`.
/// From 1; empty for an agent's fallback.
pub const LINE: &ValueColumn = &Column::fixed("line");
pub const RULE: &Column<String> = &Column::fixed("rule");
pub const FIRED: &Column<u64> = &Column::fixed("fired");
pub const DECISIONS: &Column<u64> = &Column::fixed("decisions");

// `answers` and `changes`.
pub const QUESTION: &Column<u64> = &Column::fixed("question");
pub const STATUS: &Column<Option<Status>> = &Column::fixed("status");
pub const AT_EDGE: &Column<bool> = &Column::fixed("at_edge");
pub const CONFIRMED: &Column<bool> = &Column::fixed("confirmed");
/// The name of a column of the wide tables.
pub const FIGURE: &Column<String> = &Column::fixed("figure");
pub const MISS: &EstimateColumn = &Column::fixed("miss");
pub const AIM_MIN: &Column<Option<f64>> = &Column::fixed("aim_min");
pub const AIM_MAX: &Column<Option<f64>> = &Column::fixed("aim_max");
pub const SETTING: &Column<String> = &Column::fixed("setting");
pub const FROM: &ValueColumn = &Column::fixed("from");
pub const TO: &ValueColumn = &Column::fixed("to");

// `differences`.
pub const VARIANT_BEFORE: &Column<VariantId> = &Column::fixed("variant_before");
pub const BEFORE: &EstimateColumn = &Column::fixed("before");
pub const AFTER: &EstimateColumn = &Column::fixed("after");
pub const DIFFERENCE: &EstimateColumn = &Column::fixed("difference");
pub const CHANGED: &Column<bool> = &Column::fixed("changed");

// `playtests`.
pub const REAL: &EstimateColumn = &Column::fixed("real");
pub const SIMULATED: &EstimateColumn = &Column::fixed("simulated");
pub const DISAGREES: &Column<bool> = &Column::fixed("disagrees");
pub const COULD_MISS: &Column<Option<f64>> = &Column::fixed("could_miss");

/// In `agents` and `tags`.
pub fn seat_win_rate(seat: Seat) -> EstimateColumn {
    WIN_RATE.of_seat(seat)
}

/// In `tags`.
pub fn team_win_rate(team: &str) -> EstimateColumn {
    Column::named(format!("{TEAM}_{team}_{WIN_RATE}"))
}

/// The fixed columns of this plan's wide tables, whose names no axis, agent or metric may take.
pub(crate) fn reserved_wide_names(plan: &Plan) -> Vec<WantedName> {
    let any_case = |has: fn(&Case) -> bool| plan.cases.iter().any(|case| has(case));
    let mut plain = vec![
        VARIANT.name(),
        CASE.name(),
        BASELINE.name(),
        LABEL.name(),
        GAMES.name(),
        VERDICT.name(),
        RECOMMENDED.name(),
    ];
    plain.extend(any_case(|case| !case.robustness.is_empty()).then_some(ROBUSTNESS.name()));
    plain.extend(any_case(|case| case.space.has_choices()).then_some(CHANGES.name()));
    plain.extend(plan.has_several_trainings().then_some(TRAINING.name()));
    let mut estimates = Vec::new();
    estimates.extend(any_case(has_target).then_some(TARGET_MISS.name()));
    estimates.extend(any_case(|case| !case.goal.within.is_empty()).then_some(BAND_MISS.name()));
    estimates.extend(any_case(|case| case.goal.worst_case).then_some(WORST_CASE.name()));
    let plain = plain.into_iter().map(|name| WantedName::column(name, Owner::Lab));
    plain.chain(estimates.into_iter().map(|name| WantedName::estimate(name, Owner::Lab))).collect()
}

pub(crate) fn has_target(case: &Case) -> bool {
    matches!(case.goal.objective, Objective::Target(_))
}
