//! What a game comes to under perfect play. It is stored with the solution, and in a run's manifest.

use lab_engine::{Seat, Side};
use serde::{Deserialize, Serialize};

/// Values that differ by less than this are equal.
const PRECISION: f64 = 2e-6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PerfectPlay {
    pub method: Method,
    /// Those that it went through, in which the game is not over.
    pub positions: u64,
    pub chances: Chances,
    /// The side of each seat.
    pub sides: Vec<Side>,
    /// The names of the two teams, or none.
    pub teams: Vec<String>,
    /// If chance decides which side starts, the chance that it wins, less the other's.
    pub starters_lead: Option<f64>,
    /// `None` if the first position is left to chance.
    pub opener: Option<Side>,
    /// The opener's moves, best first.
    pub openings: Vec<Opening>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    EveryPosition,
    Proof,
}

/// The first four add up to 1.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Chances {
    pub first: f64,
    pub second: f64,
    /// The win is shared, or neither side can afford to end the game.
    pub draw: f64,
    pub nobody: f64,
    /// That the game goes on for ever.
    pub endless: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    pub words: String,
    /// The opener's chance of winning after it, less the other side's.
    pub lead: f64,
}

impl Method {
    pub fn name(self) -> &'static str {
        if self == Self::Proof { "proof" } else { "every_position" }
    }
}

impl PerfectPlay {
    pub fn has_one_side(&self) -> bool {
        !self.sides.contains(&Side::Second)
    }

    /// As a run counts it: a draw is half a win.
    pub fn win_rate(&self, side: Side) -> f64 {
        self.chances.draw / 2.0 + if side == Side::First { self.chances.first } else { self.chances.second }
    }

    pub fn seat_win_rate(&self, seat: Seat) -> Option<f64> {
        self.sides.get(seat.index()).map(|&side| self.win_rate(side))
    }

    /// The first side's win rate less the second's.
    pub fn lead(&self) -> f64 {
        self.chances.first - self.chances.second
    }

    /// The opening moves that give nothing away.
    pub fn best_openings(&self) -> &[Opening] {
        let is_best = |opening: &&Opening| opening.lead > self.openings[0].lead - PRECISION;
        &self.openings[..self.openings.iter().take_while(is_best).count()]
    }
}
