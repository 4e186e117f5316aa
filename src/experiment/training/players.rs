//! Gives a plan's training jobs their players.

use std::sync::Arc;

use lab_agents::learned::TrainedPlayer;

use super::player_files::stored_name;
use crate::input::files::Bytes;
use crate::plan::Plan;

impl Plan {
    /// Seats a player that has just been trained. It goes into the plan's source too, and so to shards, tasks and logs.
    pub fn set_player(&mut self, index: usize, player: Arc<TrainedPlayer>) {
        let name = stored_name(&self.training_jobs[index], self.game.info());
        self.source.binaries.insert(name, Bytes(player.bytes.clone()));
        self.training_jobs[index].player = Some(player);
        for later in index + 1..self.training_jobs.len() {
            let job = &self.training_jobs[later];
            let trained = self.trained(job.case, job.players(), job.replicate);
            self.training_jobs[later].set_opponents(&trained);
        }
    }

    /// Gives every learned agent that has yet to be trained a player that moves at random, for checks.
    pub fn with_untrained_players(&self) -> Self {
        let mut plan = self.clone();
        for job in &mut plan.training_jobs {
            job.player.get_or_insert_with(|| Arc::new(TrainedPlayer::untrained()));
        }
        plan
    }
}
