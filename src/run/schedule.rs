//! How many games each stage of a question gets.

use crate::experiment::{Method, Plan, Question, Variant};

/// Confirmation, robustness and the run-off each cost the search's games over this.
const SHARE_OF_SEARCH: u64 = 10;
/// A small run still gives each finalist this many games, or as many as a variant had in the search.
const FEWEST_FRESH_GAMES: u64 = 1000;

/// Counts are games for each variant, table and line-up, unless they say otherwise.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub grid_games: u64,
    /// Games for the whole field of a race or a run-off, on each table and line-up.
    pub race_games: u64,
    pub leaders: usize,
    confirmation_games: u64,
    robustness_games: u64,
    /// All the games of the search, and of the fresh stages. A run can come in a little under.
    pub search_total: u64,
    pub fresh_total: u64,
}

impl Schedule {
    /// One for each question.
    pub fn all(plan: &Plan) -> Vec<Self> {
        let (mut weights, mut has_choice) = (vec![0; plan.cases.len()], vec![false; plan.cases.len()]);
        plan.variants.iter().for_each(|variant| weights[variant.case] += variant.line_ups);
        plan.questions.iter().for_each(|question| has_choice[question.case] |= question.variants.len() > 1);
        let schedule =
            |question: &Question| Self::new(plan, question, weights[question.case], has_choice[question.case]);
        plan.questions.iter().map(schedule).collect()
    }

    /// `case_line_ups` counts those of every variant in the case, which share a race's budget.
    fn new(plan: &Plan, question: &Question, case_line_ups: u64, case_has_choice: bool) -> Self {
        let case = &plan.cases[question.case];
        let line_ups = || question.variants.iter().map(|&id| plan.variant(id)).map(|v: &Variant| v.line_ups);
        let (count, tables) = (question.variants.len() as u64, case.judged_tables().count() as u64);
        let widest = line_ups().max().unwrap_or(1);
        let (grid_games, race_games) = match case.search.method {
            Method::Grid if case.goal.prefer.is_some() => (case.games, case.games * count / SHARE_OF_SEARCH),
            Method::Grid => (case.games, 0),
            Method::Race { budget } => {
                let share = u128::from(budget) * u128::from(line_ups().sum::<u64>()) / u128::from(case_line_ups);
                (0, (share as u64 / (tables * widest)).max(count))
            }
        };
        let searched = if grid_games > 0 { grid_games * count } else { race_games };
        let confirming = case.search.confirm > 0 && case_has_choice;
        let leaders = case.search.confirm.clamp(1, question.variants.len());
        let finalists = (leaders as u64 + u64::from(question.baseline.is_some())).min(count);
        let fresh = |shared_by: u64| {
            let share = searched * tables / SHARE_OF_SEARCH / (finalists * shared_by);
            let usual = share.clamp(FEWEST_FRESH_GAMES.min(searched / count), Plan::MAX_GAMES / widest);
            case.search.confirm_games.unwrap_or(usual)
        };
        let others = case.robustness.len() as u64;
        let (confirmation_games, robustness_games) = match (confirming, case.goal.worst_case) {
            (true, true) => (fresh(tables), fresh(tables)),
            (true, false) => (fresh(1), fresh(others.max(1))),
            (false, _) => (0, searched / count),
        };
        let race_games = if grid_games > 0 && count <= leaders as u64 { 0 } else { race_games };
        Self {
            grid_games,
            race_games,
            leaders,
            confirmation_games,
            robustness_games,
            search_total: (grid_games * line_ups().sum::<u64>() + race_games * widest).saturating_mul(tables),
            fresh_total: (finalists * widest).saturating_mul(confirmation_games + others * robustness_games),
        }
    }

    /// Fresh games for a finalist at its own table, or at a robustness table.
    pub fn fresh_games(&self, robustness: Option<usize>) -> u64 {
        if robustness.is_some() { self.robustness_games } else { self.confirmation_games }
    }

    pub fn total(&self) -> u64 {
        self.search_total.saturating_add(self.fresh_total)
    }
}
