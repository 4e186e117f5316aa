//! Training an experiment's learned players, for a run or to save one.

use std::path::Path;

use lab_agents::learned::{PlayerFileError, TrainedPlayer};
use lab_experiment::{InputError, Plan};
use lab_output::write_whole;
use lab_report::{player_text, player_warnings};
use lab_text::language::tr;

use super::audit::{audit, audit_for_unseated};
use super::error::Error;
use super::experiment::Experiment;
use super::folders::RunLocation;
use super::options::RunOptions;
use super::replay::failure;
use super::solver::Solver;

/// Whose players are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Trainings {
    /// A person plays against one set of them.
    First,
    All,
}

/// Gives each learned agent its players, and each `perfect` its solution. They are kept with the run at `location`.
pub(crate) fn train(
    plan: &mut Plan,
    trainings: Trainings,
    location: Option<&RunLocation>,
    options: &RunOptions<'_>,
) -> Result<(), Error> {
    if !plan.training_jobs.is_empty() {
        location.map(RunLocation::plain_name).transpose()?;
    }
    Solver { plan, location: location.filter(|it| it.plain_name().is_ok()), options }.ready_perfect_agents()?;
    for index in 0..plan.training_jobs.len() {
        if trainings == Trainings::All || plan.training_jobs[index].replicate.is_first() {
            options.player_cache(location).train_one(plan, index).map_err(|stopped| failure(plan, stopped))?;
        }
    }
    Ok(())
}

impl Experiment {
    /// The same, ready to be replayed or played against.
    #[doc(hidden)]
    pub fn trained(
        mut self,
        trainings: Trainings,
        location: &RunLocation,
        options: &RunOptions<'_>,
    ) -> Result<Self, Error> {
        train(&mut self.plan, trainings, Some(location), options)?;
        Ok(self)
    }

    /// Trains the agent of this name, or the only learned one, and says how it plays. `games` overrules its own.
    #[doc(hidden)]
    pub fn train_one(
        self,
        agent: Option<&str>,
        games: Option<u64>,
        save: Option<&Path>,
        location: &RunLocation,
        options: &RunOptions<'_>,
    ) -> Result<String, Error> {
        let mut plan = self.plan;
        location.plain_name()?;
        save.map(ensure_replaceable).transpose()?;
        let index = plan.training_job_of(agent)?;
        let job = &mut plan.training_jobs[index];
        job.config.games = games.or(job.config.games);
        audit(&plan, options.progress)?;
        audit_for_unseated(&plan)?;
        let player = options
            .player_cache(Some(location))
            .train_one(&mut plan, index)
            .map_err(|stopped| failure(&plan, stopped))?;
        save.map(|path| write_whole(path, &player.bytes)).transpose()?;
        let name = agent.unwrap_or(&plan.training_jobs[index].agents[0]);
        Ok(plan.language.speak(&plan.game.info().glossary(), || {
            player_warnings(name, &player.record).iter().for_each(|warning| options.progress.warn(warning));
            player_text(name, &player.record)
        }))
    }
}

/// Refuses, before minutes of training, a path that cannot be written or that holds something else.
fn ensure_replaceable(path: &Path) -> Result<(), InputError> {
    let refusal = |cause: &str| {
        InputError::new(tr!("cannot save to {}: {cause}", "{} に保存できません: {cause}", path.display()))
    };
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(folder).map_err(|error| {
        refusal(&error.to_string()).help(tr!(
            "choose a folder that exists, and that you can write to",
            "すでにあり、書き込めるフォルダを選んでください"
        ))
    })?;
    let is_player = |bytes: Vec<u8>| !matches!(TrainedPlayer::read(bytes.into()), Err(PlayerFileError::Foreign));
    if path.exists() && !std::fs::read(path).is_ok_and(is_player) {
        return Err(refusal(&tr!(
            "something other than a player is there",
            "学習プレイヤー以外のものがすでにあります"
        ))
        .help(tr!("choose another name, such as ace.bot", "ace.bot など、別の名前にしてください")));
    }
    Ok(())
}
