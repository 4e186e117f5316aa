//! What an estimate of the wide tables measures, and what a sentence calls it.

use lab_engine::{GameInfo, Seat, Unit};
use lab_experiment::Figure;
use lab_text::language::{Language, agent_name, local, tr};
use serde::{Deserialize, Serialize};

use crate::column::EstimateColumn;
use crate::schema;

#[derive(Serialize, Deserialize)]
pub struct FigureInfo {
    #[serde(rename = "words")]
    pub(super) english: String,
    pub unit: Unit,
    pub name: FigureName,
}

/// Seats and turns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FigureName {
    SeatGap,
    SeatWinRate { seat: usize },
    AgentWinRate { agent: String },
    Rounds,
    TieRate,
    CappedRate,
    ForfeitRate,
    MedianRounds,
    Metric { metric: String, seat: Option<usize> },
    TeamGap,
    TeamWinRate { team: String },
    WinRate,
    TagWinRate { tag: String, value: String },
    TagShare { tag: String, value: String },
    CardUse { card: String },
    TurnGap,
    TurnWinRate { turn: usize },
    FairnessGap,
    // The length of a script with no rounds.
    Decisions,
    MedianDecisions,
}

impl FigureInfo {
    pub(super) fn new(info: &GameInfo, figure: &Figure) -> Self {
        let name = FigureName::new(info, figure);
        Self { english: Language::stored(|| name.words()), unit: figure.unit(info), name }
    }
}

impl FigureName {
    pub(super) fn new(info: &GameInfo, figure: &Figure) -> Self {
        match figure {
            Figure::TurnGap => Self::TurnGap,
            Figure::TurnWinRate(turn) => Self::TurnWinRate { turn: turn + 1 },
            Figure::FairnessGap => Self::FairnessGap,
            Figure::Decisions => Self::Decisions,
            Figure::MedianDecisions => Self::MedianDecisions,
            Figure::SeatGap => Self::SeatGap,
            Figure::SeatWinRate(seat) => Self::SeatWinRate { seat: seat.number() },
            Figure::AgentWinRate(agent) => Self::AgentWinRate { agent: agent.clone() },
            Figure::Rounds => Self::Rounds,
            Figure::TieRate => Self::TieRate,
            Figure::CappedRate => Self::CappedRate,
            Figure::ForfeitRate => Self::ForfeitRate,
            Figure::MedianRounds => Self::MedianRounds,
            Figure::Metric(index, seat) => {
                Self::Metric { metric: info.metrics[*index].term.name.clone(), seat: seat.map(|seat| seat.number()) }
            }
            Figure::TeamGap => Self::TeamGap,
            Figure::TeamWinRate(team) => Self::TeamWinRate { team: team.to_string() },
            Figure::WinRate => Self::WinRate,
            Figure::CardUse(card) => Self::CardUse { card: card.to_string() },
            Figure::TagWinRate(tag, value) => {
                Self::TagWinRate { tag: info.tag(*tag).name().to_owned(), value: value.to_string() }
            }
            Figure::TagShare(tag, value) => {
                Self::TagShare { tag: info.tag(*tag).name().to_owned(), value: value.to_string() }
            }
        }
    }

    /// The column of a seat's or a team's win rate in the long tables, where no name of a user's can displace it.
    pub fn long_column(&self) -> Option<EstimateColumn> {
        match self {
            Self::SeatWinRate { seat } => Some(schema::seat_win_rate(Seat::new(seat - 1))),
            Self::TeamWinRate { team } => Some(schema::team_win_rate(team)),
            _ => None,
        }
    }

    /// Whether it is a difference between win rates.
    pub fn is_gap(&self) -> bool {
        matches!(self, Self::SeatGap | Self::TeamGap | Self::TurnGap | Self::FairnessGap)
    }

    pub fn words(&self) -> String {
        match self {
            Self::TurnGap => tr!("turn gap", "行動順による勝率差"),
            Self::TurnWinRate { turn: 1 } => tr!("start player's win rate", "スタートプレイヤーの勝率"),
            Self::TurnWinRate { turn } => tr!("turn {turn} win rate", "{turn}番目に動く人の勝率"),
            Self::FairnessGap => tr!("gap in win rate", "勝率差"),
            Self::Decisions => tr!("decisions", "手数"),
            Self::MedianDecisions => tr!("median decisions", "手数の中央値"),
            Self::SeatGap => tr!("seat gap", "手番による勝率差"),
            Self::SeatWinRate { seat } => tr!("seat {seat} win rate", "{seat}番手の勝率"),
            Self::AgentWinRate { agent } => tr!("{} win rate", "{}の勝率", agent_name(agent)),
            // A game may have a word of its own for them.
            Self::Rounds => local("rounds"),
            Self::TieRate => tr!("tie rate", "引き分け率"),
            Self::CappedRate => tr!("capped rate", "打ち切り率"),
            Self::ForfeitRate => tr!("forfeit rate", "没収率"),
            Self::MedianRounds => tr!("median rounds", "ラウンド数の中央値"),
            Self::Metric { metric, seat } => {
                let metric = local(&metric.replace('_', " "));
                match seat {
                    Some(seat) => tr!("seat {seat} {metric}", "{seat}番手の{metric}"),
                    None => metric,
                }
            }
            Self::TeamGap => tr!("team gap", "チームの勝率差"),
            Self::TeamWinRate { team } => tr!("team {} win rate", "{}チームの勝率", local(team)),
            Self::WinRate => local("win rate"),
            Self::CardUse { card } => tr!("{} use rate", "「{}」の使用率", local(card)),
            Self::TagWinRate { tag, value } => {
                tr!("win rate of {} {}", "{}「{}」の勝率", local(&tag.replace('_', " ")), local(value))
            }
            Self::TagShare { tag, value } => {
                tr!("share of {} {}", "{}「{}」の割合", local(&tag.replace('_', " ")), local(value))
            }
        }
    }
}
