//! A run from start to end: the search, then confirmation and robustness on fresh games.

use lab_experiment::{Method, Plan, Stage, VariantId};
use lab_run::{Evidence, Request, Runner, Stopped};

use super::answer::{Answer, finalists};
use super::assessment::fresh_trial;
use super::grid::GridSearch;
use super::optimize::Optimizer;
use super::schedule::Schedule;
use super::strategy::{SearchContext, Strategy, StrategyStep};
use super::successive_halving::SuccessiveHalving;

/// Answers every question by the method that its case names. If it stops early, `evidence` has the games so far.
pub fn answer_questions(plan: &mut Plan, runner: &Runner<'_>, evidence: &mut Evidence) -> Result<Vec<Answer>, Stopped> {
    answer_questions_with(strategies(plan), plan, runner, evidence)
}

/// Only the search, which leaves in `plan` every variant that a run proposes.
pub fn replay_search(plan: &mut Plan, runner: &Runner<'_>) -> Result<(), Stopped> {
    runner.progress.begin(Schedule::all(plan).iter().map(Schedule::total).sum());
    find_leaders(&mut strategies(plan), plan, runner, &mut Evidence::default()).map(drop)
}

fn strategies(plan: &Plan) -> Vec<Box<dyn Strategy>> {
    let mut strategies: Vec<Box<dyn Strategy>> = Vec::new();
    for (question, schedule) in plan.questions.iter().zip(Schedule::all(plan)) {
        let case = &plan.cases[question.case];
        strategies.push(match (&case.initial_design, case.search.method) {
            (Some(opening), _) => Box::new(Optimizer::new(plan, question, &schedule, opening.clone())),
            (None, Method::Grid) => Box::new(GridSearch::new(question, &schedule)),
            (None, _) => Box::new(SuccessiveHalving::new(question, &schedule, Stage::Search)),
        });
    }
    strategies
}

/// `strategies` has one for each question.
pub fn answer_questions_with(
    mut strategies: Vec<Box<dyn Strategy>>,
    plan: &mut Plan,
    runner: &Runner<'_>,
    evidence: &mut Evidence,
) -> Result<Vec<Answer>, Stopped> {
    runner.progress.begin(Schedule::all(plan).iter().map(Schedule::total).sum());
    let leaders = find_leaders(&mut strategies, plan, runner, evidence)?;
    let fresh = fresh_requests(plan, &leaders);
    for stage in [Stage::Confirmation, Stage::Robustness] {
        let of_stage: Vec<Request> = fresh.iter().copied().filter(|request| request.trial.stage == stage).collect();
        runner.evaluate(plan, &of_stage, evidence)?;
    }
    let mut answers = Vec::new();
    for ((question, leaders), strategy) in plan.questions.iter().zip(&leaders).zip(&strategies) {
        answers.push(Answer { diagnostics: strategy.diagnostics(), ..Answer::new(evidence, plan, question, leaders) });
    }
    Ok(answers)
}

/// Steps the strategies together, so that a cluster gets one wave of jobs for all the questions.
fn find_leaders(
    strategies: &mut [Box<dyn Strategy>],
    plan: &mut Plan,
    runner: &Runner<'_>,
    evidence: &mut Evidence,
) -> Result<Vec<Vec<VariantId>>, Stopped> {
    let mut found: Vec<Option<Vec<VariantId>>> = vec![None; strategies.len()];
    while found.contains(&None) {
        let mut requests = Vec::new();
        for (question, strategy) in plan.question_ids().zip(&mut *strategies) {
            if found[question.0].is_some() {
                continue;
            }
            let mut search = SearchContext { plan, question, evidence };
            match strategy.step(&mut search) {
                StrategyStep::Play(allocations) => {
                    requests.extend(allocations.iter().flat_map(|allocation| allocation.requests(search.case())))
                }
                StrategyStep::Done { leaders } => found[question.0] = Some(leaders),
            }
        }
        runner.evaluate(plan, &requests, evidence)?;
    }
    Ok(found.into_iter().flatten().collect())
}

/// Every finalist at every table. The schedule is worked out anew, since the search may have added variants.
fn fresh_requests(plan: &Plan, leaders: &[Vec<VariantId>]) -> Vec<Request> {
    let mut requests = Vec::new();
    for ((question, schedule), leaders) in plan.questions.iter().zip(Schedule::all(plan)).zip(leaders) {
        for variant in finalists(question, leaders) {
            let request = |table| Request { trial: fresh_trial(variant, table), games: schedule.fresh_games(table) };
            requests.extend(plan.cases[question.case].tables().map(request));
        }
    }
    requests
}
