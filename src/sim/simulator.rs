//! A game's rules and agents, built and ready to play a series.

use std::sync::Arc;

use lab_agents::{AgentContext, AnyAgent, BarredMoves, SeatedAgent};
use lab_engine::{Fault, GameInfo, Invalid, Outcome, Playable};
use lab_solve::script::SolvedGames;

use super::Setup;
use super::driver::{Observer, Via, drive};
use super::seats::{Roster, Seats};

pub(crate) struct Simulator<G: Playable> {
    pub game: G,
    /// One for each slot of the roster.
    pub agents: Vec<AnyAgent<G>>,
    pub roster: Roster,
    pub barred: BarredMoves,
}

impl<G: Playable> Simulator<G> {
    pub fn new(
        game: G,
        info: &GameInfo,
        setup: &Setup,
        roster: Roster,
        solved_games: &Arc<SolvedGames>,
    ) -> Result<Self, Invalid> {
        let barred = BarredMoves::default();
        let context = AgentContext {
            barred: setup.bars_moves.then_some(&barred),
            info,
            players: setup.players,
            rules: &setup.rules,
            folder: &setup.folder,
            trained: &setup.trained,
            solved_games,
        };
        let specs = roster.ids().map(|agent| &setup.agents[agent.index()]);
        let agents = specs.map(|spec| lab_agents::build(&game, &context, spec)).collect::<Result<_, _>>()?;
        Ok(Self { game, agents, roster, barred })
    }

    /// Plays from `state` to the end, and then tells the agents that the game is over.
    pub fn play_out(
        &mut self,
        state: &mut G::State,
        mut seats: Seats,
        observer: &mut impl Observer<G>,
        via: Via,
    ) -> Result<Outcome, Fault> {
        let outcome = drive(&self.game, state, &mut self.agents, &mut seats, observer, via);
        self.end_game(state);
        outcome
    }

    pub fn end_game(&mut self, state: &G::State) {
        for agent in &mut self.agents {
            agent.end_game(&self.game, state);
        }
    }
}
