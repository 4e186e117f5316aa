//! The `perfect` agent: it plays a small script exactly, and draws lots among equally good moves.

use std::sync::Arc;

use lab_engine::{Agent, Expansion, Fault, GameInfo, Invalid, Luck, Pace, Param, Playable, Scripted, Seat, Settings};
use lab_solve::script::{Limits, OnThisThread, SolvedGame, SolvedGames, Unsolved, solve_game};
use lab_text::language::tr;

use crate::avoid::Avoided;
use crate::kind::{BuildRequest, Built};
use crate::moves::list_moves;
use crate::{AnyAgent, GeneralKind, Needs, SeatedAgent};

pub(crate) const KIND: GeneralKind = GeneralKind {
    name: "perfect",
    help: "exact play, in a script that is small enough to solve",
    params,
    pace: Pace::Moderate,
    needs: Needs::Solution,
    revision: 1,
};

/// A game may have an agent of its own with this kind's name. Only the lab's has this setting.
pub(crate) const AMONG_EQUALS: &str = "among_equals";

fn params(_: &GameInfo) -> Vec<Param> {
    vec![Param::choice(AMONG_EQUALS, &["random", "first"], "which it takes of several equally good moves")]
}

pub(crate) fn build<G: Playable>(request: BuildRequest<'_, G>) -> Built<G> {
    let BuildRequest { game, context, spec, avoided, .. } = request;
    if game.as_script().is_none() {
        let refusal =
            Invalid::new(tr!("`perfect` can play only a script", "`perfect` がプレイできるのはスクリプトだけです"));
        return Err(refusal.help(tr!("seat `learned` or `mcts`", "`learned` か `mcts` を参加させてください")));
    }
    Ok(AnyAgent::other(Perfect::<G> {
        solved_games: context.solved_games.clone(),
        players: context.players,
        rules: context.rules.clone(),
        draws_lots: spec.settings.text(AMONG_EQUALS) == "random",
        solved: None,
        avoided: avoided.clone(),
        moves: Vec::new(),
    }))
}

struct Perfect<G: Playable> {
    solved_games: Arc<SolvedGames>,
    players: usize,
    rules: Settings,
    draws_lots: bool,
    /// It is found at the first move, so that checking an experiment stays quick.
    solved: Option<Arc<SolvedGame>>,
    avoided: Avoided,
    moves: Vec<G::Move>,
}

impl<G: Playable> Perfect<G> {
    /// `places` are those of the moves that it may choose, among the legal ones.
    fn first_best(&mut self, script: &dyn Scripted<G>, state: &G::State, places: &[usize]) -> Result<usize, Unsolved> {
        let solve = || solve_game(&OnThisThread(script), self.players, Limits::FULL);
        let solved = match &self.solved {
            Some(solved) => solved,
            None => self.solved.insert(self.solved_games.get_or_solve(self.players, &self.rules, solve)?),
        };
        let all = script.expand_state(&solved.abstraction, state)?;
        let moves = places.iter().map(|&place| all.moves[place].clone()).collect();
        Ok(places[solved.first_best(script, &Expansion { moves, ..all })?])
    }
}

impl<G: Playable> Agent<G> for Perfect<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        let legal = list_moves(game, state, seat, &mut self.moves)?.to_vec();
        self.avoided.narrow(game, state, &mut self.moves);
        let (Some(script), [_, _, ..]) = (game.as_script(), &self.moves[..]) else { return Ok(self.moves[0]) };
        let mut places: Vec<usize> = (0..legal.len()).filter(|&place| self.moves.contains(&legal[place])).collect();
        for last in (1..places.len()).filter(|_| self.draws_lots) {
            places.swap(last, luck.stream().below(last + 1));
        }
        let best =
            self.first_best(script, state, &places).map_err(|unsolved| Fault::new(unsolved.refusal().message))?;
        Ok(legal[best])
    }
}

impl<G: Playable> SeatedAgent<G> for Perfect<G> {}
