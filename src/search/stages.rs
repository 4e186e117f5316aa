//! A run from start to end: the search, confirmation and robustness on fresh games, then pruning.

use lab_experiment::{Method, Plan, QuestionId, Stage, VariantId};
use lab_run::{Evidence, Request, Runner, Stopped};

use super::advice::{Contest, finalists};
use super::answer::Answer;
use super::assessment::fresh_trial;
use super::grid::GridSearch;
use super::optimize::Optimizer;
use super::pruning::Pruning;
use super::schedule::Schedule;
use super::sequential::{SequentialSearch, more_fresh_games};
use super::strategy::{SearchContext, Strategy, StrategyStep};
use super::successive_halving::SuccessiveHalving;

/// Answers every question by the method that its case names. If it stops early, `evidence` has the games so far.
pub fn answer_questions(plan: &mut Plan, runner: &Runner<'_>, evidence: &mut Evidence) -> Result<Vec<Answer>, Stopped> {
    answer_questions_with(strategies(plan), plan, runner, evidence)
}

fn strategies(plan: &Plan) -> Vec<Box<dyn Strategy>> {
    let mut strategies: Vec<Box<dyn Strategy>> = Vec::new();
    for (question, schedule) in plan.questions.iter().zip(Schedule::all(plan)) {
        let case = &plan.cases[question.case];
        strategies.push(match (&case.initial_design, case.search.method) {
            (Some(design), _) => Box::new(Optimizer::new(plan, question, &schedule, design.clone())),
            (None, Method::Grid) if case.games.looks().is_some() => {
                Box::new(SequentialSearch::new(question, &schedule))
            }
            (None, Method::Grid) => Box::new(GridSearch::new(question, &schedule)),
            (None, Method::Race { .. } | Method::Optimize { .. }) => {
                Box::new(SuccessiveHalving::new(question, &schedule, Stage::Search))
            }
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
    let mut leaders = find_leaders(&mut strategies, plan, runner, evidence)?;
    // Worked out anew, since the search may have added variants.
    let schedules = Schedule::all(plan);
    let fresh = fresh_requests(plan, &schedules, &leaders);
    for stage in [Stage::Confirmation, Stage::Robustness] {
        let of_stage: Vec<Request> = fresh.iter().copied().filter(|request| request.trial.stage == stage).collect();
        runner.evaluate(plan, &of_stage, evidence)?;
    }
    settle(&leaders, &vec![None; leaders.len()], plan, runner, evidence)?;
    let diagnostics: Vec<_> = strategies.iter().map(|strategy| strategy.diagnostics()).collect();
    let mut prunings = Vec::new();
    for (id, schedule) in plan.question_ids().zip(schedules) {
        let best = Contest::new(plan, evidence, plan.question(id), &leaders[id.0]).best_change();
        prunings.push(best.map(|best| Pruning::new(id, schedule, best, diagnostics[id.0].as_ref())));
    }
    prune(&mut prunings, &leaders, plan, runner, evidence)?;
    // The shortest list takes the place of the one that it came from.
    for (leaders, pruning) in leaders.iter_mut().zip(&prunings) {
        if let Some(Pruning { whole, shortest, .. }) = pruning.as_ref().filter(|it| !leaders.contains(&it.shortest)) {
            leaders.iter_mut().filter(|leader| *leader == whole).for_each(|leader| *leader = *shortest);
        }
    }
    let advised: Vec<_> = prunings.iter().map(|pruning| Some(pruning.as_ref()?.shortest)).collect();
    settle(&leaders, &advised, plan, runner, evidence)?;
    let answer = |(id, diagnostics): (QuestionId, _)| Answer {
        diagnostics,
        ..Answer::new(evidence, plan, plan.question(id), &leaders[id.0], advised[id.0])
    };
    Ok(plan.question_ids().zip(diagnostics).map(answer).collect())
}

/// Plays on for the questions with `games = "auto"`, until their fresh games have decided them.
fn settle(
    leaders: &[Vec<VariantId>],
    advised: &[Option<VariantId>],
    plan: &Plan,
    runner: &Runner<'_>,
    evidence: &mut Evidence,
) -> Result<(), Stopped> {
    loop {
        let more = |id: QuestionId| more_fresh_games(plan, evidence, plan.question(id), &leaders[id.0], advised[id.0]);
        let requests: Vec<Request> = plan.question_ids().flat_map(more).collect();
        if requests.is_empty() {
            return Ok(());
        }
        announce_later_looks(plan, &requests, runner, evidence);
        runner.evaluate(plan, &requests, evidence)?;
    }
}

/// They are not in the schedule, since nobody knew that they would be needed.
fn announce_later_looks(plan: &Plan, requests: &[Request], runner: &Runner<'_>, evidence: &Evidence) {
    for &Request { trial, games } in requests {
        if let Some(looks) = plan.case_of(trial.variant).looks(trial.stage) {
            let beyond = games.saturating_sub(evidence.reached(trial).max(looks.first));
            runner.progress.extend(beyond * plan.variant(trial.variant).line_ups);
        }
    }
}

/// Steps the questions that advise a change together, until none has a shorter list to try.
fn prune(
    prunings: &mut [Option<Pruning>],
    leaders: &[Vec<VariantId>],
    plan: &mut Plan,
    runner: &Runner<'_>,
    evidence: &mut Evidence,
) -> Result<(), Stopped> {
    loop {
        let mut requests = Vec::new();
        for (pruning, leaders) in prunings.iter_mut().zip(leaders) {
            requests.extend(pruning.iter_mut().flat_map(|pruning| pruning.step(plan, evidence, leaders)));
        }
        if requests.is_empty() {
            return Ok(());
        }
        runner.evaluate(plan, &requests, evidence)?;
    }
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
        announce_later_looks(plan, &requests, runner, evidence);
        runner.evaluate(plan, &requests, evidence)?;
    }
    Ok(found.into_iter().flatten().collect())
}

/// Every finalist at every table.
fn fresh_requests(plan: &Plan, schedules: &[Schedule], leaders: &[Vec<VariantId>]) -> Vec<Request> {
    let mut requests = Vec::new();
    for ((question, schedule), leaders) in plan.questions.iter().zip(schedules).zip(leaders) {
        for variant in finalists(question, leaders) {
            let request = |table| Request { trial: fresh_trial(variant, table), games: schedule.fresh_games(table) };
            requests.extend(plan.cases[question.case].tables().map(request));
        }
    }
    requests
}
