//! `lab replay`.

use super::args::ReplayArgs;
use super::{Failure, say};
use crate::engine::suggest;
use crate::experiment::{InputError, Plan, Stage, Trial, VariantId};
use crate::sim::{Catalog, GameFault};
use crate::tables::variant_label;

pub(super) fn replay(args: &ReplayArgs, catalog: &Catalog) -> Result<(), Failure> {
    let plan = args.experiment.load(catalog)?;
    let variant = numbered("variant", &plan.variants, args.variant)?;
    let tables = &plan.cases[variant.case].robustness;
    let robustness = match &args.robustness {
        Some(name) => Some(tables.iter().position(|table| table.name == *name).ok_or_else(|| {
            InputError::new(format!("there is no robustness table `{name}`"))
                .help(suggest(name, tables.iter().map(|t| &t.name)))
        })?),
        None if args.stage != Stage::Robustness => None,
        None if tables.is_empty() => return Err(InputError::new("this experiment has no [[robustness]] table").into()),
        None => Some(0),
    };
    let all = plan.series(Trial { variant: VariantId(args.variant), robustness, stage: args.stage })?;
    let series = numbered("line-up", &all, args.lineup)?;
    let transcript =
        plan.game.replay(series, args.game).map_err(|failed| Failure::RunTime(failed.fault.to_string()))?;
    let (title, stage) = (&plan.game.info().title, args.stage.name());
    let heading = format!(
        "{title}: {stage} game {} of variant {} ({})",
        args.game,
        args.variant,
        variant_label(&plan, VariantId(args.variant))
    );
    say(&format!("{heading}\n{}", transcript.lines.join("\n")))?;
    transcript.fault.map_or(Ok(()), |fault| Err(Failure::RunTime(fault)))
}

pub(super) fn numbered<'a, T>(what: &str, items: &'a [T], index: usize) -> Result<&'a T, InputError> {
    items.get(index).ok_or_else(|| {
        InputError::new(format!("there is no {what} {index}"))
            .help(format!("they are numbered from 0 to {}", items.len() - 1))
    })
}

/// A game's fault, with the command that shows that game.
pub(super) fn failure(plan: &Plan, trial: Trial, line_up: usize, failed: &GameFault) -> Failure {
    let mut words = plan.arguments();
    let mut add = |flag: &str, value: String| words.extend([flag.to_owned(), value]);
    add("--variant", trial.variant.0.to_string());
    add("--game", failed.game.to_string());
    if trial.stage != Stage::Search {
        add("--stage", trial.stage.name().to_owned());
    }
    if line_up > 0 {
        add("--lineup", line_up.to_string());
    }
    if let Some(table) = trial.robustness {
        add("--robustness", plan.case_of(trial.variant).robustness[table].name.clone());
    }
    Failure::RunTime(format!("{}\nTo see that game: lab replay {}", failed.fault, crate::words::command_line(words)))
}
