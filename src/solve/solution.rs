//! What a solver is asked, and the form of its findings.

use lab_engine::{Invalid, Settings, Value};

/// What `lab solve` was asked, beyond the rules.
pub struct SolveRequest<'a> {
    pub position: Option<&'a str>,
    pub to_move: Option<&'a str>,
    /// Hears the positions done, and how many there are.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

/// A game's exact analysis.
pub type Solver = fn(&Settings, &SolveRequest<'_>) -> Result<Solution, Invalid>;

#[derive(Default)]
pub struct Solution {
    pub text: String,
    pub json: serde_json::Value,
    pub tables: Vec<ExactTable>,
    pub charts: Vec<ExactChart>,
}

pub struct ExactTable {
    pub name: &'static str,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<Value>>,
}

pub struct ExactChart {
    pub name: &'static str,
    pub finding: String,
    pub about: String,
    /// What each colour stands for.
    pub series: Vec<&'static str>,
    pub axis: &'static str,
    pub data: ChartData,
}

pub enum ChartData {
    /// For each series, shares from 0 to 1 along the axis, and what they are shares of.
    Shares(Vec<Vec<(f64, f64)>>, &'static str),
    /// A label, a series and a place on the axis for each row.
    Rows(Vec<(String, usize, f64)>),
    /// A choice between the two series in each cell: by how much the first is better.
    Choices { rows: Vec<String>, columns: Vec<String>, cells: Vec<Vec<f64>> },
}
