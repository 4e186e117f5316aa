//! Exact analysis: a retrograde solver for any small game without chance, and the form of its findings.

mod retrograde;
mod solution;
#[cfg(test)]
mod tests;
mod value;

pub use retrograde::{ChoiceRule, Graph, Values, solve};
pub use solution::{ChartData, ExactChart, ExactTable, Solution, SolveRequest, Solver};
pub use value::Exact;
