//! Plays a plan: the search, then confirmation and robustness, and reaches an answer for each question.

mod answer;
mod block;
mod evidence;
mod ledger;
mod observed;
mod race;
mod runner;
mod schedule;
mod share;
mod standing;
#[cfg(test)]
mod tests;

pub(crate) use answer::{Answer, RobustnessCheck, Status, Survival};
pub(crate) use evidence::Evidence;
pub(crate) use ledger::Ledger;
pub(crate) use observed::Observed;
pub(crate) use runner::{Progress, RowSink, Runner, Stopped};
pub(crate) use schedule::Schedule;
pub(crate) use share::{Cluster, Job, Share};
pub(crate) use standing::Judge;

use crate::experiment::{Method, Plan, Question, Stage, Trial, VariantId};
use race::Race;

impl Runner<'_> {
    /// Plays whatever the ledger lacks. If it stops early, the evidence so far stays in the runner.
    pub fn run(&mut self) -> Result<Vec<Answer>, Stopped> {
        let plan = self.plan;
        let schedules = Schedule::all(plan);
        self.progress.begin(schedules.iter().map(Schedule::total).sum());
        let leaders = self.search(&schedules)?;

        let mut fresh = Vec::new();
        for ((question, schedule), leaders) in plan.questions.iter().zip(&schedules).zip(&leaders) {
            for variant in finalists(question, leaders) {
                let tables = plan.cases[question.case].tables();
                fresh.extend(tables.map(|table| (fresh_trial(variant, table), schedule.fresh_games(table))));
            }
        }
        for stage in [Stage::Confirmation, Stage::Robustness] {
            self.play_up_to(fresh.iter().copied().filter(|(trial, games)| trial.stage == stage && *games > 0))?;
        }
        let answer = |(question, leaders): (_, &Vec<_>)| Answer::new(&self.evidence, plan, question, leaders);
        Ok(plan.questions.iter().zip(&leaders).map(answer).collect())
    }

    /// The leaders of each question.
    fn search(&mut self, schedules: &[Schedule]) -> Result<Vec<Vec<VariantId>>, Stopped> {
        let plan = self.plan;
        self.play_up_to(grid(plan, schedules))?;
        let mut races: Vec<Race<'_>> =
            plan.questions.iter().zip(schedules).map(|(question, schedule)| Race::new(question, schedule)).collect();
        loop {
            let mut heats = Vec::new();
            for race in &mut races {
                let racing = plan.cases[race.question.case].search.method != Method::Grid;
                let stage = if racing { Stage::Search } else { Stage::RunOff };
                if let Some(games) = race.next_heat(&Judge::new(plan, race.question.case, &self.evidence)) {
                    heats.extend(search_trials(plan, race.question, &race.field, stage).map(|trial| (trial, games)));
                }
            }
            if heats.is_empty() {
                return Ok(races.into_iter().map(|race| race.leaders).collect());
            }
            self.play_up_to(heats)?;
        }
    }
}

/// The trials of every grid, with their games.
fn grid<'a>(plan: &'a Plan, schedules: &'a [Schedule]) -> impl Iterator<Item = (Trial, u64)> + 'a {
    plan.questions.iter().zip(schedules).flat_map(move |(question, schedule)| {
        search_trials(plan, question, &question.variants, Stage::Search).map(|trial| (trial, schedule.grid_games))
    })
}

fn search_trials<'a>(
    plan: &'a Plan,
    question: &Question,
    variants: &'a [VariantId],
    stage: Stage,
) -> impl Iterator<Item = Trial> + use<'a> {
    let case = &plan.cases[question.case];
    variants
        .iter()
        .flat_map(move |&variant| case.judged_tables().map(move |robustness| Trial { variant, robustness, stage }))
}

/// The trial that measures a variant at a table on games that played no part in picking it.
pub(crate) fn fresh_trial(variant: VariantId, robustness: Option<usize>) -> Trial {
    Trial { variant, robustness, stage: if robustness.is_some() { Stage::Robustness } else { Stage::Confirmation } }
}

/// The leaders, then the baseline if it is not one of them.
fn finalists(question: &Question, leaders: &[VariantId]) -> Vec<VariantId> {
    leaders.iter().copied().chain(question.baseline.filter(|baseline| !leaders.contains(baseline))).collect()
}
