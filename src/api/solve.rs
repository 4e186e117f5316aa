//! The exact analysis of a game that has a solver.

use std::path::PathBuf;

use lab_engine::Value;
use lab_experiment::Trial;
use lab_experiment::{InputError, Override, Plan, PlanSource, VariantId};
use lab_output::File;
use lab_report::{Charts, Report};
use lab_results::exact_files;
use lab_solve::SolveRequest;
use serde::Serialize;

use super::catalog::Catalog;
use super::error::Error;
use super::folders::{RunLocation, SavedReport, failed_at};
use super::kept_files::warn_of_kept_files;
use super::options::RunOptions;

const FORMAT_VERSION: u32 = 1;

/// `solution.json`.
#[derive(Serialize)]
struct SolutionFile<'a> {
    format_version: u32,
    game: &'a str,
    rules: &'a Value,
    /// The solver's own keys.
    #[serde(flatten)]
    solution: &'a serde_json::Value,
}

/// What is to be solved.
pub struct SolveCommand<'a> {
    pub game: &'a str,
    /// Each is `rules.PATH=VALUE`.
    pub rules: &'a [String],
    pub request: SolveRequest<'a>,
    pub root: PathBuf,
    pub name: Option<String>,
}

pub struct SolveOutput {
    pub text: String,
    pub json: String,
    /// `None` for a single position, of which nothing is written.
    pub saved_report: Option<SavedReport>,
}

impl SolveCommand<'_> {
    pub fn solve(self, catalog: &Catalog, options: &RunOptions<'_>) -> Result<SolveOutput, Error> {
        if let Some(other) = self.rules.iter().find(|assignment| !assignment.trim_start().starts_with("rules")) {
            let error = InputError::new(format!("`--set {other}` is no rule"));
            return Err(error.help("only paths under `rules` bear on a solution").into());
        }
        let overrides = self.rules.iter().map(|assignment| Override::new("--set", assignment)).collect();
        let plan = Plan::load(&PlanSource::of_game(self.game, overrides), &catalog.0)?;
        let game = &plan.game.info().name;
        let unsolved = || InputError::from(catalog.0.lacks("exact solver", &plan.game, |game| game.solver().is_some()));
        let solver = plan.game.solver().ok_or_else(unsolved)?;
        let location = RunLocation { root: self.root, name: self.name.unwrap_or_else(|| format!("{game}_solved")) };
        let is_whole_game = self.request.position.is_none();
        let destination = is_whole_game.then(|| location.open(options.progress, options.interrupt)).transpose()?;

        let rules = plan.setup(Trial::searched(VariantId(0)))?.rules;
        let solution = solver(&rules, &self.request).map_err(InputError::from)?;
        let stored = SolutionFile { format_version: FORMAT_VERSION, game, rules: &rules.0, solution: &solution.json };
        let json = serde_json::to_string_pretty(&stored).map_err(Error::run_time)?;
        let title = title(&plan);
        let text = format!("{title}\n{}", solution.text);
        let Some(destination) = destination else { return Ok(SolveOutput { text, json, saved_report: None }) };

        let charts = Charts::exact(&title, &solution.charts).map_err(Error::cannot_draw)?;
        let mut files = exact_files(&solution.tables).map_err(failed_at(destination.results.path()))?;
        files.push(File { name: "solution.json".to_owned(), bytes: json.clone().into() });
        warn_of_kept_files(&destination.publish(&files, &charts.files)?, plan.language, options.progress);
        let report = Report { text: format!("{text}\n"), charts, language: plan.language };
        Ok(SolveOutput { text, json, saved_report: Some(SavedReport::at(&destination, report)) })
    }
}

/// The game, with the rules that were changed.
fn title(plan: &Plan) -> String {
    let changed = plan.document.get("rules").into_iter().flat_map(Value::entries);
    let changed: String = changed.map(|(key, value)| format!(", {key} = {}", value.words())).collect();
    format!("{}{changed}", plan.game.info().title)
}
