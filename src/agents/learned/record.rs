//! What is known of a player once it is trained. It is stored with the player, and in a run's manifest.

use lab_stats::{Confidence, Estimate};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TrainingRecord {
    /// The games that it was trained for.
    pub games: u64,
    /// The variants that those were spread over.
    pub variants: usize,
    pub players: usize,
    /// Whether the whole table plays against the game. A score is then the table's, with no opponent at it.
    pub has_one_side: bool,
    /// Whether it was trained against other agents. Its earlier snapshots are then measured against those too.
    pub has_opponents: bool,
    /// A game of its training was cut short here, unless such games were found to end.
    pub most_moves: u32,
    pub scores: Vec<EvaluationScore>,
    #[serde(default)]
    pub left_out: Vec<FailedComparison>,
    pub trend: Trend,
    pub habits: Habits,
    /// Whether it tries moves on a copy, and the simulations of its search at each decision, if any.
    #[serde(default)]
    pub tries_moves: bool,
    #[serde(default)]
    pub simulations: u32,
    /// Whether it saw nothing but its legal moves.
    pub is_blind: bool,
}

/// How it did against one opponent, in fresh games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EvaluationScore {
    pub opponent: Opponent,
    pub games: u64,
    pub wins: f64,
    /// What the opponent wins in its place.
    pub par: f64,
    /// The games that never ended, which nobody won.
    #[serde(default)]
    pub endless: u64,
}

/// An opponent that a player could not be measured against.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedComparison {
    pub opponent: Opponent,
    /// What went wrong in one of their games. Without it, none of them ended.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Agent(String),
    /// Itself, after this many games of training.
    Earlier(u64),
}

/// Whether the last part of its training helped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    Improving,
    Settled,
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Habits {
    /// Its commonest choices in the first third of a game, and in the last.
    pub early: Vec<Habit>,
    pub late: Vec<Habit>,
    /// Moves that were often legal, and that it all but never chose. The commonest come first.
    pub never: Vec<String>,
}

impl EvaluationScore {
    /// A player loses to an agent if it wins less than this share of what that agent wins in its place.
    const WEAK: f64 = 0.9;

    pub fn rate(&self) -> Option<Estimate> {
        lab_stats::rate(self.wins, self.games as f64, Confidence::SINGLE)
    }

    pub fn may_be_a_defeat(&self) -> bool {
        matches!(self.opponent, Opponent::Agent(_)) && self.rate().is_some_and(|rate| rate.low < Self::WEAK * self.par)
    }

    pub fn is_a_defeat(&self) -> bool {
        self.may_be_a_defeat() && self.rate().is_some_and(|rate| rate.high < Self::WEAK * self.par)
    }
}

impl TrainingRecord {
    /// Its worst, if it is shown to lose to any agent.
    pub fn defeat(&self) -> Option<&EvaluationScore> {
        let share = |score: &EvaluationScore| score.wins / (score.games as f64 * score.par);
        self.scores.iter().filter(|score| score.is_a_defeat()).min_by(|a, b| share(a).total_cmp(&share(b)))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Habit {
    /// The move in words.
    pub choice: String,
    pub times_a_game: f64,
}
