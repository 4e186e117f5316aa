//! How long a training will take, going by its first moments.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lab_agents::learned::{Origin, TrainedPlayer, TrainingRecord};
use lab_run::Stopped;

use super::context::TrainingContext;
use super::schedule::PHASES;
use super::trainer::Trainer;

const ENOUGH: Duration = Duration::from_millis(500);
/// Sampling decisions, and the tests at the end, take about this many times as long as the first sampling.
const SAMPLINGS: f64 = 3.0;
/// A training for a game with luck goes faster than it starts, since it often gives up trying moves.
const WITH_LUCK: f64 = 0.7;

pub struct TrainingForecast {
    /// CPU-seconds.
    pub seconds: f64,
    /// It has hardly been trained, unless `seconds` is 0. Its moves take about as long as the finished player's.
    pub player: Arc<TrainedPlayer>,
}

impl TrainingForecast {
    pub(crate) fn of(context: TrainingContext<'_>) -> Result<Self, Stopped> {
        let begun = Instant::now();
        let mut trainer = Trainer::begin(context)?;
        let (sampling, start) = (begun.elapsed(), Instant::now());
        while !trainer.schedule().is_done() && (trainer.schedule().games_done == 0 || start.elapsed() < ENOUGH) {
            trainer.iterate()?;
        }
        let planned = PHASES * trainer.schedule().games_of_a_phase(trainer.checkpoint.work_per_game);
        let games = context.job.config.games.unwrap_or(planned);
        let playing = start.elapsed().as_secs_f64() * games as f64 / trainer.schedule().games_done as f64;
        let share = if trainer.checkpoint.game_size.has_luck() { WITH_LUCK } else { 1.0 };
        let seconds = (SAMPLINGS * sampling.as_secs_f64() + share * playing) * lab_run::busy_threads() as f64;
        let record = TrainingRecord { games, ..TrainingRecord::default() };
        let player = TrainedPlayer::new(Origin::default(), trainer.checkpoint.layout, trainer.policy, record);
        Ok(Self { seconds, player: Arc::new(player) })
    }
}
