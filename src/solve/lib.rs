//! Exact analysis: a retrograde solver for a game that numbers its own positions, and [`script`] for any other.

mod retrograde;
pub mod script;
mod solution;
#[cfg(test)]
mod tests;
mod value;

pub use retrograde::{ChoiceRule, Graph, Values, solve};
pub use solution::{ChartData, ExactChart, ExactTable, Solution, SolveRequest, Solver};
pub use value::Exact;
