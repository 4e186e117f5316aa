//! `lab solve`: what is solved, and the files that it writes.

use std::path::{Path, PathBuf};

use lab_engine::{Rivalry, Value};
use lab_experiment::Trial;
use lab_experiment::{InputError, Override, Plan, PlanSource, VariantId};
use lab_output::{Destination, File};
use lab_report::{Charts, Report};
use lab_results::{exact_files, files_of_table};
use lab_solve::SolveRequest;
use lab_text::language::tr;
use serde::Serialize;

use super::catalog::Catalog;
use super::error::Error;
use super::folders::{RunLocation, SavedReport, failed_at};
use super::kept_files::warn_of_kept_files;
use super::options::RunOptions;
use super::solve_script::{SolvedScript, solve_script};
use super::solver::Solver;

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
    /// A built-in game's name, or the path of a script or of an experiment on one.
    pub game: &'a str,
    pub overrides: Vec<Override>,
    pub position: Option<&'a str>,
    pub to_move: Option<&'a str>,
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
        let path = Path::new(self.game);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = self.name.clone().unwrap_or_else(|| format!("{stem}_solved"));
        let location = RunLocation { root: self.root.clone(), name };
        if path.extension().is_some() {
            self.of_file(catalog, &location, options)
        } else {
            self.built_in(catalog, &location, options)
        }
    }

    fn of_file(
        self,
        catalog: &Catalog,
        location: &RunLocation,
        options: &RunOptions<'_>,
    ) -> Result<SolveOutput, Error> {
        let load = |overrides| Plan::load(&PlanSource::of_file(Path::new(self.game), overrides), &catalog.0);
        let mut plan = load(self.overrides.clone())?;
        let info = plan.game.info();
        if !plan.is_of_a_script() || self.position.is_some() {
            return Err(not_for_a_file(&plan).into());
        }
        // A script's usual table is its largest, but only two seats are two sides.
        if plan.document.get("players").is_none()
            && info.rivalry == Rivalry::Seats
            && plan.variants.iter().all(|it| it.players > 2)
        {
            let two = [Override::new("--set", "players=2")].into_iter().chain(self.overrides.clone());
            plan = load(two.collect()).unwrap_or(plan);
        }
        let destination = location.open(options.progress, options.interrupt)?;
        let SolvedScript { text, results, table, charts } =
            solve_script(&Solver { plan: &plan, location: Some(location), options })?;
        let json = stored(&plan, &serde_json::json!({ "variants": results }))?;
        let files = files_of_table("exact", &table).map_err(failed_at(destination.results.path()))?;
        publish(&plan, &destination, files, json, Report { text, charts, language: plan.language }, options)
    }

    fn built_in(
        self,
        catalog: &Catalog,
        location: &RunLocation,
        options: &RunOptions<'_>,
    ) -> Result<SolveOutput, Error> {
        let is_no_rule = |it: &&Override| it.flag == "--set" && !it.assignment.trim_start().starts_with("rules");
        if let Some(other) = self.overrides.iter().find(is_no_rule) {
            let error = InputError::new(format!("`--set {}` is no rule", other.assignment));
            return Err(error.help("only paths under `rules` bear on a solution").into());
        }
        let plan = Plan::load(&PlanSource::of_game(self.game, self.overrides), &catalog.0)?;
        let unsolved = || InputError::from(catalog.0.lacks("exact solver", &plan.game, |game| game.solver().is_some()));
        let solver = plan.game.solver().ok_or_else(unsolved)?;
        let destination =
            self.position.is_none().then(|| location.open(options.progress, options.interrupt)).transpose()?;

        let progress = |done, all| options.progress.solving(done, Some(all));
        let request = SolveRequest { position: self.position, to_move: self.to_move, progress: &progress };
        let solution = solver(&plan.setup(Trial::searched(VariantId(0)))?.rules, &request);
        options.progress.end_solving();
        let solution = solution.map_err(InputError::from)?;
        let (json, title) = (stored(&plan, &solution.json)?, title(&plan));
        let text = format!("{title}\n{}", solution.text);
        let Some(destination) = destination else { return Ok(SolveOutput { text, json, saved_report: None }) };

        let charts = Charts::exact(&title, &solution.charts).map_err(Error::cannot_draw)?;
        let files = exact_files(&solution.tables).map_err(failed_at(destination.results.path()))?;
        publish(&plan, &destination, files, json, Report { text, charts, language: plan.language }, options)
    }
}

fn not_for_a_file(plan: &Plan) -> InputError {
    if plan.is_of_a_script() {
        return InputError::new(tr!(
            "`--position` is for Second Best alone",
            "`--position` を使えるのは Second Best だけです"
        ))
        .help(tr!(
            "to solve a script from another position, let a rule choose it in `setup`, and give that with --set",
            "スクリプトを別の局面から解くには、`setup` でその局面を選ぶルールを作り、--set で指定してください"
        ));
    }
    InputError::new(tr!("only an experiment on a script can be solved", "解けるのは、スクリプトのゲームの実験だけです"))
        .help(tr!(
            "for a built-in game that has a solver, give its name: lab solve second_best --set rules.veto=false",
            "ソルバーのある組み込みゲームは、名前で指定してください: lab solve second_best --set rules.veto=false"
        ))
}

/// The text of `solution.json`. Its rules are the first variant's.
fn stored(plan: &Plan, solution: &serde_json::Value) -> Result<String, Error> {
    let rules = &plan.setup(Trial::searched(VariantId(0)))?.rules.0;
    let file = SolutionFile { format_version: FORMAT_VERSION, game: &plan.game.info().name, rules, solution };
    serde_json::to_string_pretty(&file).map_err(Error::run_time)
}

fn publish(
    plan: &Plan,
    destination: &Destination,
    mut files: Vec<File>,
    json: String,
    mut report: Report,
    options: &RunOptions<'_>,
) -> Result<SolveOutput, Error> {
    files.push(File { name: "solution.json".to_owned(), bytes: json.clone().into() });
    warn_of_kept_files(&destination.publish(&files, &report.charts.files)?, plan.language, options.progress);
    let text = report.text.clone();
    report.text.push('\n');
    Ok(SolveOutput { text, json, saved_report: Some(SavedReport::at(destination, report)) })
}

/// The game, with the rules that were changed.
fn title(plan: &Plan) -> String {
    let changed = plan.document.get("rules").into_iter().flat_map(Value::entries);
    let changed: String = changed.map(|(key, value)| format!(", {key} = {}", value.words())).collect();
    format!("{}{changed}", plan.game.info().title)
}
