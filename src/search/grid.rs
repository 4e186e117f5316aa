//! The strategy that gives every listed variant the same games.

use super::race::Race;
use super::schedule::Schedule;
use super::strategy::{Heat, Search, Step, Strategy};
use lab_experiment::{Plan, Question, Stage};
use lab_run::Request;

pub(crate) struct Grid {
    /// `None` once it has been played.
    heat: Option<Heat>,
    /// Picks the leaders afterwards. It has games of its own to spend only for a goal with `prefer`.
    run_off: Race,
}

impl Grid {
    pub fn new(question: &Question, schedule: &Schedule) -> Self {
        Self { heat: Some(heat(question, schedule)), run_off: Race::new(question, schedule, Stage::RunOff) }
    }
}

impl Strategy for Grid {
    fn step(&mut self, search: &mut Search<'_>) -> Step {
        self.heat.take().map_or_else(|| self.run_off.step(search), |heat| Step::Play(vec![heat]))
    }
}

fn heat(question: &Question, schedule: &Schedule) -> Heat {
    Heat { variants: question.variants.clone(), stage: Stage::Search, games: schedule.grid_games }
}

/// The games of the plan's grids, which are known before any is played, and so can be sharded by hand.
pub fn grid_requests(plan: &Plan) -> Vec<Request> {
    let mut requests = Vec::new();
    for (question, schedule) in plan.questions.iter().zip(Schedule::all(plan)) {
        requests.extend(heat(question, &schedule).requests(&plan.cases[question.case]));
    }
    requests
}
