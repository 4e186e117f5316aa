//! What every part of a training shares: the game, the job, and its seeds.

use std::sync::atomic::AtomicBool;

use lab_engine::{Fault, Stream};
use lab_experiment::TrainingJob;
use lab_run::Stopped;
use lab_sim::{Entry, SeedKey, Setup};
use lab_text::language::tr;

#[derive(Clone, Copy)]
pub(crate) struct TrainingContext<'a> {
    pub game: &'a Entry,
    pub job: &'a TrainingJob,
    pub stop: &'a AtomicBool,
}

impl<'a> TrainingContext<'a> {
    /// The seeds of one purpose. They do not follow the rules, so that two versions of a game train alike.
    /// The text of `purpose` is hashed, so rewording it changes every player.
    pub fn key(&self, purpose: &str) -> SeedKey {
        SeedKey::of(&format!("{} training {purpose}", self.job.seed))
    }

    pub fn players(&self) -> usize {
        self.job.players()
    }

    pub fn has_one_side(&self) -> bool {
        self.game.info().rivalry.has_one_side(self.players())
    }

    /// Whether playing on a copy of the state leaves the real game alone.
    pub fn can_copy_states(&self) -> bool {
        self.game.can_copy_states(&self.job.setups[0])
    }

    pub fn random_setup(&self, luck: &mut Stream) -> &'a Setup {
        &self.job.setups[luck.below(self.job.setups.len())]
    }

    pub fn ensure_not_stopped(&self) -> Result<(), Stopped> {
        Stopped::check(self.stop)
    }

    pub fn failed(&self, fault: &Fault) -> Stopped {
        Stopped::AuxiliaryFault(Fault::new(tr!(
            "{fault}\nThat came while `{}` was being trained. It tries every legal move, so it can reach what other agents never do",
            "{fault}\nこれは `{}` の学習中に起きました。学習では選べる手をすべて試すため、ほかのエージェントでは起きない局面になることがあります",
            self.job.agents[0]
        )))
    }
}

/// The setup's agent for each seat of one game, drawn from all its seat orders.
pub(crate) fn random_seating(setup: &Setup, luck: &mut Stream) -> Vec<usize> {
    if setup.agents.len() < 2 {
        return vec![0; setup.players];
    }
    let line_ups = setup.line_ups();
    let (line_up, lot) = (&line_ups[luck.below(line_ups.len())], luck.bits());
    line_up.seats(lot >> 1, SeedKey(lot))
}
