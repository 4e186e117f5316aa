//! A match of one agent against another.

use std::sync::atomic::AtomicBool;

use lab_agents::AgentSpec;
use lab_agents::learned::InputLayout;
use lab_learn::{Contender, Match, MatchFormat, MatchResult};
use lab_run::Stopped;
use lab_sim::{AgentId, Entry, Series};

pub(crate) struct Duel<'a> {
    pub game: &'a Entry,
    /// It gives the rules, the table size and the root of the seeds.
    pub series: &'a Series,
    /// Duels that differ in this have seeds of their own.
    pub purpose: u32,
    pub stop: &'a AtomicBool,
}

impl Duel<'_> {
    pub fn play(&self, favoured: &AgentSpec, others: &AgentSpec, games: u64) -> Result<MatchResult, Stopped> {
        let contest = Match {
            game: self.game,
            setups: &[self.series.setup.with_agents(vec![favoured.clone(), others.clone()])],
            layout: &InputLayout::default(),
            favoured: Contender::Agent(AgentId(0)),
            others: Contender::Agent(AgentId(1)),
            format: MatchFormat::LIKE_EXPERIMENT,
            counts_choices: false,
            stop: self.stop,
        };
        contest.play(self.series.key.child(u64::MAX - u64::from(self.purpose)), games)
    }
}
