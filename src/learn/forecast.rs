//! How long a training will take, going by its first moments.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lab_agents::learned::{Origin, TrainedPlayer, TrainingRecord};
use lab_run::Stopped;

use super::context::TrainingContext;
use super::trainer::Trainer;

const ENOUGH: Duration = Duration::from_millis(500);
/// The tests at the end of a training add about this share to it.
const TESTS: f64 = 0.15;

pub struct TrainingForecast {
    /// CPU-seconds.
    pub seconds: f64,
    /// It has hardly been trained, unless `seconds` is 0. Its moves take as long as the finished player's.
    pub player: Arc<TrainedPlayer>,
}

impl TrainingForecast {
    pub(crate) fn of(context: TrainingContext<'_>) -> Result<Self, Stopped> {
        let mut trainer = Trainer::begin(context)?;
        let start = Instant::now();
        while !trainer.schedule().is_done() && (trainer.schedule().games_done == 0 || start.elapsed() < ENOUGH) {
            trainer.iterate()?;
        }
        let cpu_seconds = start.elapsed().as_secs_f64() * lab_run::busy_threads() as f64;
        let games = trainer.schedule().planned_games();
        let seconds = (1.0 + TESTS) * cpu_seconds * games as f64 / trainer.schedule().games_done as f64;
        let record = TrainingRecord { games, ..TrainingRecord::default() };
        let player = TrainedPlayer::new(Origin::default(), trainer.checkpoint.layout, trainer.policy, record);
        Ok(Self { seconds, player: Arc::new(player) })
    }
}
