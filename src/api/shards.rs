//! A run in parts: shards played by hand and then merged, and the task that a cluster runs.

use std::path::{Path, PathBuf};

use lab_cluster::{Shard, Task, Wave};
use lab_experiment::{InputError, Method, Plan};
use lab_run::{Job, Runner, Share, has_identity, identity};
use lab_search::grid_requests;
use lab_text::language::{Language, tr};

use super::audit::{audit, note_card_lists};
use super::endless::ensure_games_end;
use super::error::Error;
use super::experiment::{Experiment, Loader};
use super::findings::Findings;
use super::folders::{RunLocation, failed_at, open_ledger, unwritable};
use super::options::RunOptions;
use super::replay::failure;
use super::run::complete;
use super::train::{Trainings, train};

/// Where a shard went.
pub struct PlayedShard {
    /// What `lab merge` takes.
    pub results: PathBuf,
    pub folder: PathBuf,
}

impl Experiment {
    #[doc(hidden)]
    pub fn play_shard(
        self,
        share: Share,
        location: &RunLocation,
        options: &RunOptions<'_>,
    ) -> Result<PlayedShard, Error> {
        let mut plan = self.plan;
        let results = location.root.join("results").join(location.plain_name()?);
        if plan.cases.iter().any(|case| case.search.method != Method::Grid) {
            let error = InputError::new(tr!(
                "a race cannot be sharded by hand, nor can the optimiser: each heat depends on all the games of the last",
                "レースと最適化は、手動ではシャードに分割できません。各段階が、前の段階の全ゲームの結果を使うためです"
            ));
            return Err(error
                .help(tr!(
                    "use `--on slurm --shards N`, or `--set search.method=grid`",
                    "`--on slurm --shards N` か `--set search.method=grid` を使ってください"
                ))
                .into());
        }
        if plan.cases.iter().any(|case| case.games.looks().is_some()) {
            let error = InputError::new(tr!(
                "`games = \"auto\"` cannot be sharded by hand: when to stop depends on all the games so far",
                "`games = \"auto\"` は、手動ではシャードに分割できません。いつ止めるかが、それまでの全ゲームの結果で決まるためです"
            ));
            return Err(error
                .help(tr!(
                    "give a number, such as `--games 100000`, or use `--on slurm --shards N`",
                    "`--games 100000` のように数を指定するか、`--on slurm --shards N` を使ってください"
                ))
                .into());
        }
        note_card_lists(&plan, options.progress);
        audit(&plan, options.progress)?;
        train(&mut plan, Trainings::All, Some(location), options)?;
        ensure_games_end(&plan, options.interrupt)?;
        let shard = Shard::new(&plan, &location.name, identity(&plan, &grid_requests(&plan)), share);
        let folder = shard.folder_in(&results);
        let _lock = Shard::claim(&folder).map_err(unwritable)?;
        let ledger = open_ledger(&folder, &plan, options.fresh, options.progress)?;
        let jobs: Vec<Job> = grid_requests(&plan).into_iter().flat_map(|request| Job::all(&plan, request)).collect();
        let played = Runner { ledger: Some(&ledger), ..options.runner() }.play_share(&mut plan, &jobs, share);
        options.progress.end();
        played.map_err(|stopped| failure(&plan, stopped))?;
        shard.mark_complete(&folder)?;
        Ok(PlayedShard { results, folder })
    }
}

/// Every shard of one experiment.
pub struct Shards {
    /// The name that they were played under.
    pub name: String,
    plan: Plan,
    folders: Vec<PathBuf>,
}

impl Shards {
    /// `language` overrules the one that they were played with.
    pub fn gather(dirs: &[PathBuf], language: Option<Language>, loader: &Loader<'_>) -> Result<Self, Error> {
        let (shard, folders) = Shard::gather(dirs)?;
        let mut plan = loader.recipe(&shard.source)?.plan;
        plan.language = language.unwrap_or(plan.language);
        if !has_identity(&plan, &grid_requests(&plan), &shard.identity) {
            let error = InputError::new(tr!(
                "these shards were played by a lab whose rules or agents differ from this one's",
                "これらのシャードは、ルールかエージェントがこの lab とは異なる lab でプレイされています"
            ));
            return Err(error
                .help(tr!(
                    "merge them with lab {}, or play them again",
                    "lab {} で結合するか、プレイし直してください",
                    shard.lab_version
                ))
                .into());
        }
        Ok(Self { name: shard.name, plan, folders })
    }

    /// Takes in their games, and goes on as an ordinary run.
    pub fn merge(mut self, location: &RunLocation, options: &RunOptions<'_>) -> Result<Findings, Error> {
        // A shard of an earlier release holds only the first training's players.
        train(&mut self.plan, Trainings::All, Some(location), options)?;
        let destination = location.open(options.progress, options.interrupt)?;
        let ledger = open_ledger(&destination.ledger, &self.plan, false, options.progress)?;
        for folder in &self.folders {
            ledger.import(folder, &self.plan).map_err(|error| {
                let error = InputError::new(tr!(
                    "cannot take in the games of {}: {error}",
                    "{} のゲームを取り込めません: {error}",
                    folder.display()
                ));
                error.help(tr!(
                    "copy the shard's whole folder, or play it again",
                    "シャードのフォルダを丸ごとコピーするか、プレイし直してください"
                ))
            })?;
        }
        complete(self.plan, location, &destination, ledger, None, options)
    }
}

/// Plays task `index` of the wave in `folder`.
pub fn play_task(folder: &Path, index: u32, loader: &Loader<'_>, options: &RunOptions<'_>) -> Result<(), Error> {
    let wave = Wave::read(folder)?;
    let task = Task::new(folder, index);
    let mut plan = loader.recipe(&wave.source)?.plan;
    std::fs::create_dir_all(task.folder()).map_err(failed_at(task.folder()))?;
    let ledger = open_ledger(task.folder(), &plan, false, options.progress)?;
    let runner = Runner { ledger: Some(&ledger), progress: &task, ..options.runner() };
    let played = runner.play_share(&mut plan, &wave.jobs, Share { index, count: wave.tasks });
    played.map_err(|stopped| failure(&plan, stopped))?;
    Ok(task.mark_done()?)
}
