//! A whole run: the search, the study, the tables and the report.

use lab_agents::BotSession;
use lab_cluster::Slurm;
use lab_experiment::Plan;
use lab_output::Destination;
use lab_report::Report;
use lab_results::{PerGame, Results};
use lab_run::{Cluster, Evidence, Ledger, RowSink, Runner, Stopped};
use lab_search::answer_questions;
use lab_study::study;
use lab_text::language::{Language, tr};

use super::audit::{audit, leave_out_peeking_sections, note_card_lists};
use super::endless::ensure_games_end;
use super::error::Error;
use super::experiment::Experiment;
use super::findings::Findings;
use super::folders::{RunLocation, SavedReport, display_path, failed_at, open_ledger};
use super::forecast::announce;
use super::kept_files::warn_of_kept_files;
use super::options::{RunOptions, SlurmOptions};
use super::per_game_rows::PlayedGames;
use super::price::price_of_advice;
use super::replay::{failure, how_to_go_on};
use super::solver::Solver;
use super::train::{Trainings, train};

impl Experiment {
    /// Plays it on rayon's threads, and writes nothing.
    ///
    /// # Errors
    /// When a game fails.
    pub fn run(self) -> Result<Findings, Error> {
        self.run_with(&RunOptions::default())
    }

    /// Plays it as `options` say. The figures are the same whatever they are.
    ///
    /// # Errors
    /// When a game fails, a file cannot be written, or the run is interrupted.
    pub fn run_with(self, options: &RunOptions<'_>) -> Result<Findings, Error> {
        let mut plan = self.plan;
        options.location.as_ref().map(RunLocation::plain_name).transpose()?;
        let _bots = BotSession;
        note_card_lists(&plan, options.progress);
        audit(&plan, options.progress)?;
        Solver { plan: &plan, location: options.location.as_ref(), options }.ready_for_a_run()?;
        announce(&plan, options);
        train(&mut plan, Trainings::All, options.location.as_ref(), options)?;
        ensure_games_end(&plan, options.interrupt)?;
        let Some(location) = &options.location else {
            let results = play(&mut plan, &options.runner(), None, options, &mut Evidence::default());
            let results = results.map_err(|stopped| failure(&plan, stopped))?;
            return Ok(Findings { results, saved_report: None, price_of_advice: None });
        };
        let slurm = options.slurm.as_ref().map(|slurm| slurm.connect(location)).transpose()?;
        let destination = location.open(options.progress, options.interrupt)?;
        let ledger = open_ledger(&destination.ledger, &plan, options.fresh, options.progress)?;
        if let Some(slurm) = &slurm {
            slurm.collect_leftovers(&plan, (!options.fresh).then_some(&ledger));
        }
        let cluster = slurm.as_ref().map(|slurm| slurm as &dyn Cluster);
        complete(plan, location, &destination, ledger, cluster, options)
    }

    /// The job script that a run on Slurm would submit.
    #[doc(hidden)]
    pub fn job_script(&self, location: &RunLocation, slurm: &SlurmOptions) -> Result<String, Error> {
        Ok(slurm.connect(location)?.preview(&self.plan))
    }
}

impl SlurmOptions {
    fn connect(&self, location: &RunLocation) -> Result<Slurm, Error> {
        Slurm::new(&Destination::ledger_of(&location.root, &location.name), self.tasks, &self.sbatch)
            .map_err(Error::run_time)
    }
}

/// If it stops early, `evidence` has the games so far.
fn play(
    plan: &mut Plan,
    runner: &Runner<'_>,
    location: Option<&RunLocation>,
    options: &RunOptions<'_>,
    evidence: &mut Evidence,
) -> Result<Results, Stopped> {
    let answers = answer_questions(plan, runner, evidence);
    runner.progress.end();
    let mut answers = answers?;
    leave_out_peeking_sections(plan, runner.progress);
    let solved = Solver { plan, location, options }.try_briefly(&answers)?;
    let studies = study(plan, &answers, &options.player_cache(location))?;
    for study in studies.iter().filter(|study| study.reach_of_challenger > 0.0) {
        let question = plan.variant(study.variant).question;
        // The same players are behind the question's other variants.
        evidence.note_challenge(&plan.question(question).variants, study.reach_of_challenger);
        answers[question.0] = answers[question.0].clone().reassessed(evidence, plan);
    }
    Ok(Language::stored(|| Results::new(plan, evidence, Some(answers), &studies, solved)))
}

/// Plays whatever the ledger lacks, then writes the results.
pub(crate) fn complete(
    mut plan: Plan,
    location: &RunLocation,
    destination: &Destination,
    ledger: Ledger,
    cluster: Option<&dyn Cluster>,
    options: &RunOptions<'_>,
) -> Result<Findings, Error> {
    let per_game = options.per_game.then(|| PerGame::create(&plan, &destination.per_game())).transpose()?;
    let rows = per_game.as_ref().map(|rows| rows as &dyn RowSink);
    let runner = Runner { ledger: Some(&ledger), cluster, rows, ..options.runner() };
    let mut evidence = Evidence::default();
    let mut results = match play(&mut plan, &runner, Some(location), options, &mut evidence) {
        Ok(results) => results,
        Err(Stopped::Interrupted) => {
            let so_far = Language::stored(|| Results::new(&plan, &evidence, None, &[], Vec::new()));
            let folder = save_partial(&so_far, destination, options)?;
            return Err(Error::interrupted(tr!(
                "Interrupted. The tables so far are in {folder}. {}",
                "中断しました。ここまでの表は {folder} にあります。{}",
                how_to_go_on(&plan)
            )));
        }
        Err(stopped) => return Err(failure(&plan, stopped)),
    };
    results.folder = Some(destination.results.path().to_owned());
    let games = PlayedGames::new(&plan, &evidence, destination);
    let price_of_advice = options.forecasts.then(|| price_of_advice(&plan, &evidence, &results, options)).flatten();
    // In a large sweep these are most of the memory, and the report needs neither.
    drop(evidence);
    drop(plan);
    per_game.map(|rows| rows.finish()).transpose()?;

    let report = Report::new(&results).map_err(Error::cannot_draw)?;
    warn_of_kept_files(&games.publish(&results, &report, destination)?, report.language, options.progress);
    ledger.close().map_err(failed_at(&destination.ledger))?;
    Ok(Findings { results, saved_report: Some(SavedReport::at(destination, report)), price_of_advice })
}

/// Says which folder the tables went to.
fn save_partial(results: &Results, destination: &Destination, options: &RunOptions<'_>) -> Result<String, Error> {
    let partial = destination.publish_partial(&results.files())?;
    warn_of_kept_files(&partial.kept, results.manifest.lang, options.progress);
    Ok(display_path(&partial.folder))
}
