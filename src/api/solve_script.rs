//! `lab solve` for a script, or for each variant of an experiment on one.

use lab_experiment::{Plan, Question, Trial, VariantId};
use lab_report::{Charts, ExactAnswer, ExactVariant, exact_text};
use lab_results::{ExactResult, Frame, exact_table, variant_label};
use lab_solve::script::{Limits, Unsolved};
use lab_text::language::{local, tr};
use lab_text::words::Noun;

use super::audit::{audit_for_search, audit_for_unseated};
use super::error::Error;
use super::solver::{Solver, refused};

pub(crate) struct SolvedScript {
    pub text: String,
    pub results: Vec<ExactResult>,
    pub table: Frame,
    pub charts: Charts,
}

/// It is refused only if no variant can be solved.
pub(crate) fn solve_script(solver: &Solver<'_>) -> Result<SolvedScript, Error> {
    let plan = solver.plan;
    audit_for_search(plan)?;
    audit_for_unseated(plan)?;
    let (mut results, mut refusals) = (Vec::new(), Vec::new());
    for id in (0..plan.variants.len()).map(VariantId) {
        match solver.solve(&plan.setup(Trial::searched(id))?, Limits::FULL) {
            Ok(solved) => results.push(ExactResult::new(plan, id, solved.play)),
            Err(Unsolved::Interrupted) => return Err(refused(Unsolved::Interrupted)),
            Err(unsolved) => refusals.push((id, unsolved)),
        }
    }
    if results.is_empty() {
        return Err(refused(refusals.swap_remove(0).1));
    }
    let table = exact_table(plan, &results);
    let (text, charts) = plan.language.speak(&plan.game.info().glossary(), || {
        for (id, unsolved) in &refusals {
            solver.options.progress.warn(&format!("{}: {}", variant_label(plan, *id), unsolved.refusal().message));
        }
        let title = plan.title.clone().unwrap_or_else(|| local(&plan.game.info().title));
        let answers: Vec<_> = plan.questions.iter().filter_map(|question| answer(plan, question, &results)).collect();
        let paragraph = |answer: &ExactAnswer<'_>| {
            let variant = plan.variant(answer.variants[0].result.variant);
            let (case, players) = (&plan.cases[variant.case].name, Noun::Player.counted(variant.players as u64));
            let heading = if case.is_empty() { players } else { tr!("{case}; {players}", "{case}、{players}") };
            format!("\n\n[{heading}]\n{}", exact_text(answer))
        };
        (title.clone() + &answers.iter().map(paragraph).collect::<String>(), Charts::solved(&title, &answers))
    });
    Ok(SolvedScript { text, table, charts: charts.map_err(Error::cannot_draw)?, results })
}

fn answer<'a>(plan: &Plan, question: &Question, results: &'a [ExactResult]) -> Option<ExactAnswer<'a>> {
    let own = results.iter().filter(|result| question.variants.contains(&result.variant));
    let variant = |result: &'a ExactResult| ExactVariant {
        result,
        label: variant_label(plan, result.variant),
        is_baseline: question.baseline == Some(result.variant),
    };
    let variants: Vec<_> = own.map(variant).collect();
    let (unsolved, tolerance) = (question.variants.len() - variants.len(), plan.cases[question.case].goal.tolerance);
    (!variants.is_empty()).then_some(ExactAnswer { variants, unsolved, tolerance })
}
