//! Loads a trained player from the cache, or trains it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use lab_agents::learned::{Opponent, TrainedPlayer};
use lab_experiment::{Plan, TrainingJob};
use lab_output::{Destination, OutputError, wait_for_lock};
use lab_run::{Progress, Stopped};
use lab_sim::Entry;
use lab_text::language::tr;
use lab_text::words::{Noun, grouped};

use super::context::TrainingContext;
use super::forecast::TrainingForecast;
use super::trainer::Trainer;

/// Raise it whenever a job would give another player, so that cached ones are trained again.
const VERSION: u32 = 3;
const FOLDER: &str = "players";
const SAVE_EVERY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct PlayerCache<'a> {
    /// The root and the name of the run whose ledger the players are kept beside. Without one, none is kept.
    pub run: Option<(&'a Path, &'a str)>,
    pub progress: &'a dyn Progress,
    pub stop: &'a AtomicBool,
}

/// Where one job's files go.
struct CachePaths {
    player: PathBuf,
    checkpoint: PathBuf,
}

impl PlayerCache<'_> {
    /// Its learned opponents are trained first.
    pub fn train_one(&self, plan: &mut Plan, index: usize) -> Result<Arc<TrainedPlayer>, Stopped> {
        if let Some(player) = &plan.training_jobs[index].player {
            return Ok(player.clone());
        }
        for earlier in 0..index {
            if plan.training_jobs[index].faces(&plan.training_jobs[earlier]) {
                self.train_one(plan, earlier)?;
            }
        }
        let player = self.player(&plan.game, &plan.training_jobs[index])?;
        plan.set_player(index, player.clone());
        Ok(player)
    }

    /// Times the start of a training, unless its player is kept already.
    pub fn forecast(&self, game: &Entry, job: &TrainingJob) -> Result<TrainingForecast, Stopped> {
        let kept = self.run.and_then(|(root, _)| cached_by_any_run(root, &file_name(game, job)));
        match job.player.clone().or(kept.map(Arc::new)) {
            Some(player) => Ok(TrainingForecast { seconds: 0.0, player }),
            None => TrainingForecast::of(TrainingContext { game, job, stop: self.stop }),
        }
    }

    pub fn player(&self, game: &Entry, job: &TrainingJob) -> Result<Arc<TrainedPlayer>, Stopped> {
        let context = TrainingContext { game, job, stop: self.stop };
        let Some((root, name)) = self.run else { return self.train(context, None).map(Arc::new) };
        let file = file_name(game, job);
        let folder = Destination::ledger_of(root, name).join(FOLDER);
        let paths =
            CachePaths { player: folder.join(&file), checkpoint: folder.join(&file).with_extension("training") };
        if let Some(player) = read(&paths.player) {
            return Ok(Arc::new(player));
        }
        let _lock = self.lock(&paths.player.with_extension("lock"))?;
        let player = match cached_by_any_run(root, &file) {
            Some(player) => player,
            None => self.train(context, Some(&paths))?,
        };
        write(&paths.player, &player.bytes)?;
        drop(fs::remove_file(&paths.checkpoint));
        Ok(Arc::new(player))
    }

    /// Waits for any other run, such as another shard, that is training the same player.
    fn lock(&self, path: &Path) -> Result<File, Stopped> {
        let mut has_told = false;
        let on_wait = || {
            if !std::mem::replace(&mut has_told, true) {
                self.progress.note(&tr!(
                    "Another run is training the same player. Waiting for it to finish.",
                    "別の実行が同じプレイヤーを学習中のため、終わるのを待っています。"
                ));
            }
            !self.stop.load(Ordering::Relaxed)
        };
        let failed = |cause| Stopped::Output(OutputError { path: path.to_owned(), cause });
        wait_for_lock(path, on_wait).map_err(failed)?.ok_or(Stopped::Interrupted)
    }

    fn train(&self, context: TrainingContext<'_>, paths: Option<&CachePaths>) -> Result<TrainedPlayer, Stopped> {
        let saved = paths.and_then(|paths| fs::read(&paths.checkpoint).ok());
        let mut trainer =
            saved.and_then(|bytes| Trainer::resume(context, &bytes)).map_or_else(|| Trainer::begin(context), Ok)?;
        let (name, done) = (&context.job.agents[0], trainer.schedule().games_done);
        let resumed = if done > 0 {
            tr!(", from game {}", "（{}ゲーム目から再開）", grouped(done))
        } else {
            String::new()
        };
        let games = context.job.config.games.map(|games| Noun::Game.counted(games));
        let TrainingJob { replicate, trainings, .. } = *context.job;
        let resumed = if trainings > 1 {
            tr!(" ({} of {trainings}){resumed}", "（{trainings}体のうち{}体目）{resumed}", replicate.number())
        } else {
            resumed
        };
        self.progress.note(&match games {
            Some(games) => tr!("Training `{name}` for {games}{resumed}.", "`{name}` を{games}で学習します{resumed}。"),
            None => tr!("Training `{name}`{resumed}.", "`{name}` を学習します{resumed}。"),
        });
        // A challenger that starts as one of the trained players and loses to them has only found nothing.
        let may_train_on = context.job.start.is_none() || context.job.config.from.is_some();
        loop {
            self.progress.begin(trainer.schedule().planned_games() - trainer.schedule().games_done);
            self.progress.stage("training");
            let trained = self.run_to_end(&mut trainer, paths).and_then(|()| trainer.finish());
            self.progress.end();
            let player = trained?;
            match player.record.defeat().map(|score| &score.opponent) {
                Some(Opponent::Agent(rival)) if may_train_on && trainer.train_on() => self.progress.note(&tr!(
                    "`{name}` still loses to {rival}, so it trains on.",
                    "`{name}` はまだ {rival} に負けるため、学習を続けます。"
                )),
                _ => return Ok(player),
            }
        }
    }

    fn run_to_end(&self, trainer: &mut Trainer<'_>, paths: Option<&CachePaths>) -> Result<(), Stopped> {
        let mut saved_at = Instant::now();
        while !trainer.schedule().is_done() {
            let before = *trainer.schedule();
            let iterated = trainer.iterate();
            self.progress.played(trainer.schedule().games_done - before.games_done);
            self.progress.extend(trainer.schedule().planned_games().saturating_sub(before.planned_games()));
            let is_due = match iterated {
                Ok(()) => saved_at.elapsed() >= SAVE_EVERY,
                Err(Stopped::Interrupted) => true,
                Err(_) => false,
            };
            if let Some(paths) = paths.filter(|_| is_due) {
                write(&paths.checkpoint, &trainer.save())?;
                saved_at = Instant::now();
            }
            iterated?;
        }
        Ok(())
    }
}

fn file_name(game: &Entry, job: &TrainingJob) -> String {
    format!("{:016x}-v{VERSION}{}.bot", job.identity(game.info()), game.build_suffix())
}

/// One that is damaged is trained again.
fn read(path: &Path) -> Option<TrainedPlayer> {
    TrainedPlayer::read(fs::read(path).ok()?.into()).ok()
}

/// A player's name says all that it was trained on, so any run's will do.
fn cached_by_any_run(root: &Path, file: &str) -> Option<TrainedPlayer> {
    Destination::runs_in(root).find_map(|name| read(&Destination::ledger_of(root, &name).join(FOLDER).join(file)))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Stopped> {
    lab_output::write_whole(path, bytes).map_err(Stopped::Output)
}
