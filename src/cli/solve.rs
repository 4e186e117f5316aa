//! `lab solve`.

use indicatif::{ProgressBar, ProgressStyle};

use super::args::SolveArgs;
use super::kept::tell_kept;
use super::report::{cannot_draw, places};
use super::run::open_destination;
use super::{Failure, say};
use crate::experiment::{InputError, Override, Plan, Recipe, VariantId};
use crate::output::{File, OutputError};
use crate::report::Charts;
use crate::sim::Catalog;
use crate::solve::Request;
use crate::tables::exact_files;

const FORMAT_VERSION: u32 = 1;

pub(super) fn solve(args: &SolveArgs, catalog: &Catalog) -> Result<(), Failure> {
    let overrides: Vec<_> = args.set.iter().map(|assignment| Override::new("--set", assignment)).collect();
    if let Some(other) = args.set.iter().find(|assignment| !assignment.trim_start().starts_with("rules")) {
        return Err(InputError::new(format!("`--set {other}` is no rule"))
            .help("only paths under `rules` bear on a solution")
            .into());
    }
    let plan = Plan::load(&Recipe::of_game(&args.game, overrides), catalog)?;
    let info = plan.game.info();
    let unsolved = || InputError::from(catalog.lacks("exact solver", &plan.game, |game| game.solver().is_some()));
    let solver = plan.game.solver().ok_or_else(unsolved)?;
    let name = args.name.clone().unwrap_or_else(|| format!("{}_solved", info.name));
    let destination = args.position.is_none().then(|| open_destination(&args.out, &name)).transpose()?;

    let bar = if args.quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
    bar.set_style(
        ProgressStyle::with_template("solving {wide_bar} {human_pos}/{human_len} positions")
            .unwrap_or(ProgressStyle::default_bar()),
    );
    let progress = |done, all| bar.update(|state| (state.set_len(all), state.set_pos(done)).1);
    let rules = plan.setup(VariantId(0), None)?.rules;
    let solution = solver(
        &rules,
        &Request { position: args.position.as_deref(), to_move: args.to_move.as_deref(), progress: &progress },
    );
    bar.finish_and_clear();
    let solution = solution.map_err(InputError::from)?;

    let mut json = serde_json::json!({ "format_version": FORMAT_VERSION, "game": info.name, "rules": rules.0 });
    solution.json.as_object().into_iter().flatten().for_each(|(key, value)| json[key] = value.clone());
    let changed = plan
        .document
        .get("rules")
        .into_iter()
        .flat_map(|rules| rules.entries())
        .map(|(key, value)| format!(", {key} = {}", value.words()));
    let title = format!("{}{}", info.title, changed.collect::<String>());
    let (json, mut text) = (format!("{json:#}"), format!("{title}\n{}", solution.text));
    if let Some(destination) = destination {
        let charts = Charts::exact(&title, &solution.charts).map_err(cannot_draw)?;
        let mut files = exact_files(&solution.tables)
            .map_err(|cause| OutputError { path: destination.results.path().into(), cause })?;
        files.push(File { name: "solution.json".to_owned(), bytes: json.clone().into() });
        tell_kept(&destination.publish(&files, &charts.files)?, plan.language);
        text += &format!("\n\n{}", places(&charts, destination.results.path(), destination.plots.path()));
    }
    say(if args.json { &json } else { &text })
}
