//! The one way to get a lesson's player: from the folder that keeps them, or else by training it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::course::Course;
use super::surveying::pilot;
use super::trainer::{Trainer, usual_games};
use lab_agents::learned::Player;
use lab_experiment::{Plan, TrainingJob};
use lab_output::{Destination, OutputError, wait_for_lock};
use lab_run::{Progress, Stopped};
use lab_sim::Entry;
use lab_text::language::tr;
use lab_text::words::Noun;

/// Raise it whenever a lesson would give another player, so that kept ones are trained again.
const VERSION: u32 = 1;
const FOLDER: &str = "players";
const SAVE_EVERY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct PlayerCache<'a> {
    /// The root and the name of the run whose ledger the players are kept beside. Without one, none is kept.
    pub run: Option<(&'a Path, &'a str)>,
    pub progress: &'a dyn Progress,
    pub stop: &'a AtomicBool,
}

/// Where one lesson's files go.
struct Shelf {
    player: PathBuf,
    unfinished: PathBuf,
}

impl PlayerCache<'_> {
    /// Gives every learned agent of the plan its player.
    pub fn train_all(&self, plan: &mut Plan) -> Result<(), Stopped> {
        (0..plan.lessons.len()).try_for_each(|index| self.train_one(plan, index).map(drop))
    }

    /// Its learned opponents are trained first.
    pub fn train_one(&self, plan: &mut Plan, index: usize) -> Result<Arc<Player>, Stopped> {
        if let Some(player) = &plan.lessons[index].player {
            return Ok(player.clone());
        }
        for earlier in 0..index {
            if plan.lessons[index].faces(&plan.lessons[earlier], plan.game.info()) {
                self.train_one(plan, earlier)?;
            }
        }
        let player = self.player(&plan.game, &plan.lessons[index])?;
        plan.enrol(index, player.clone());
        Ok(player)
    }

    /// The games that a lesson would be trained for.
    pub fn budget(&self, game: &Entry, lesson: &TrainingJob) -> Result<u64, Stopped> {
        match lesson.schooling.games {
            Some(games) => Ok(games),
            None => Ok(usual_games(pilot(Course { game, lesson, stop: self.stop })?, lesson)),
        }
    }

    pub fn player(&self, game: &Entry, lesson: &TrainingJob) -> Result<Arc<Player>, Stopped> {
        let course = Course { game, lesson, stop: self.stop };
        let Some((root, name)) = self.run else { return self.train(course, None).map(Arc::new) };
        let file = format!("{:016x}-v{VERSION}.bot", lesson.identity(game.info()));
        let folder = Destination::ledger_of(root, name).join(FOLDER);
        let shelf = Shelf { player: folder.join(&file), unfinished: folder.join(&file).with_extension("training") };
        if let Some(player) = read(&shelf.player) {
            return Ok(Arc::new(player));
        }
        let _lock = self.lock(&shelf.player.with_extension("lock"))?;
        let player = match kept_by_any_run(root, &file) {
            Some(player) => player,
            None => self.train(course, Some(&shelf))?,
        };
        write(&shelf.player, &player.bytes)?;
        drop(fs::remove_file(&shelf.unfinished));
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

    fn train(&self, course: Course<'_>, shelf: Option<&Shelf>) -> Result<Player, Stopped> {
        let saved = shelf.and_then(|shelf| fs::read(&shelf.unfinished).ok());
        let mut trainer =
            saved.and_then(|bytes| Trainer::resume(course, &bytes)).map_or_else(|| Trainer::begin(course), Ok)?;
        let done = trainer.games_done();
        let resumed = if done > 0 {
            tr!(", from game {}", "（{}ゲーム目から再開）", lab_text::words::grouped(done))
        } else {
            String::new()
        };
        let games = Noun::Game.counted(trainer.checkpoint.games);
        self.progress.note(&tr!(
            "Training `{}` for {games}{resumed}.",
            "`{}` を{games}で学習します{resumed}。",
            course.lesson.agents[0]
        ));
        self.progress.begin(trainer.checkpoint.games - done);
        self.progress.stage("training");
        let trained = self.run_to_end(&mut trainer, shelf).and_then(|()| trainer.graduate());
        self.progress.end();
        trained
    }

    fn run_to_end(&self, trainer: &mut Trainer<'_>, shelf: Option<&Shelf>) -> Result<(), Stopped> {
        let mut saved_at = Instant::now();
        while !trainer.is_done() {
            let before = trainer.games_done();
            let advanced = trainer.advance();
            self.progress.played(trainer.games_done() - before);
            let is_due = match advanced {
                Ok(()) => saved_at.elapsed() >= SAVE_EVERY,
                Err(Stopped::Interrupted) => true,
                Err(_) => false,
            };
            if let Some(shelf) = shelf.filter(|_| is_due) {
                write(&shelf.unfinished, &trainer.save())?;
                saved_at = Instant::now();
            }
            advanced?;
        }
        Ok(())
    }
}

/// One that is damaged is trained again.
fn read(path: &Path) -> Option<Player> {
    Player::read(fs::read(path).ok()?.into()).ok()
}

/// A player's name says all that it was trained on, so any run's will do.
fn kept_by_any_run(root: &Path, file: &str) -> Option<Player> {
    let runs = fs::read_dir(root.join("results")).ok()?.flatten();
    runs.filter_map(|run| run.file_name().into_string().ok())
        .find_map(|name| read(&Destination::ledger_of(root, &name).join(FOLDER).join(file)))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Stopped> {
    lab_output::write_whole(path, bytes).map_err(Stopped::Output)
}
