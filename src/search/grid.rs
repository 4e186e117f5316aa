//! The `grid` method: every listed variant gets the same games.

use lab_experiment::{Plan, Question, Stage};
use lab_run::Request;

use super::schedule::Schedule;
use super::strategy::{Allocation, SearchContext, Strategy, StrategyStep};
use super::successive_halving::SuccessiveHalving;

pub(crate) struct GridSearch {
    /// `None` once it has been played.
    allocation: Option<Allocation>,
    /// Picks the leaders afterwards. It has games of its own to spend only in a vast grid, or for a goal with `prefer`.
    run_off: SuccessiveHalving,
}

impl GridSearch {
    pub fn new(question: &Question, schedule: &Schedule) -> Self {
        Self {
            allocation: Some(allocation(question, schedule)),
            run_off: SuccessiveHalving::new(question, schedule, Stage::RunOff),
        }
    }
}

impl Strategy for GridSearch {
    fn step(&mut self, search: &mut SearchContext<'_>) -> StrategyStep {
        self.allocation
            .take()
            .map_or_else(|| self.run_off.step(search), |allocation| StrategyStep::Play(vec![allocation]))
    }
}

fn allocation(question: &Question, schedule: &Schedule) -> Allocation {
    Allocation { variants: question.variants.clone(), stage: Stage::Search, games: schedule.grid_games }
}

/// The games of the plan's grids, which are known before any is played, and so can be sharded by hand.
pub fn grid_requests(plan: &Plan) -> Vec<Request> {
    let mut requests = Vec::new();
    for (question, schedule) in plan.questions.iter().zip(Schedule::all(plan)) {
        requests.extend(allocation(question, &schedule).requests(&plan.cases[question.case]));
    }
    requests
}
