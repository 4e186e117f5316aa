//! The search as an agent, with random rollouts for its evaluator.

use lab_engine::{Agent, Fault, GameInfo, Luck, Pace, Param, Playable, Rivalry, Seat, Sides, WinCondition};

use super::cooperative::Cooperative;
use super::reward::Competitive;
use super::rollout::RandomRollout;
use super::search::{SearchSettings, TreeSearch};
use crate::guess::guess;
use crate::kind::{BuildRequest, Built};
use crate::{AnyAgent, GeneralKind, Needs, SeatedAgent};

pub(crate) const KIND: GeneralKind = GeneralKind {
    name: "mcts",
    help: "Monte Carlo tree search over what its seat can see",
    params,
    pace: Pace::Slow,
    needs: Needs::Lookahead,
    revision: 3,
};

fn params(_: &GameInfo) -> Vec<Param> {
    vec![
        Param::int("playouts", 200, 1..=1_000_000, "playouts for each decision"),
        Param::int("horizon", 60, 1..=100_000, "moves after which a playout is judged by the scores"),
        Param::number("exploration", 0.7, 0.0..=100.0, "how much it tries moves that look worse"),
    ]
}

pub(crate) fn build<G: Playable>(request: BuildRequest<'_, G>) -> Built<G> {
    let BuildRequest { context, spec, avoided, .. } = request;
    let (condition, players, horizon) = (context.info.win_condition(), context.players, spec.settings.int("horizon"));
    let settings = SearchSettings {
        kind: KIND.name,
        simulations: spec.settings.int("playouts"),
        max_depth: horizon,
        exploration: spec.settings.number("exploration"),
    };
    let search = TreeSearch::new(settings, condition, players, avoided.clone());
    Ok(AnyAgent::other(Mcts::<G> { search, condition, players, horizon }))
}

struct Mcts<G: Playable> {
    search: TreeSearch<G>,
    condition: WinCondition,
    players: usize,
    horizon: usize,
}

impl<G: Playable> Agent<G> for Mcts<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        let Self { condition, players, horizon, .. } = *self;
        if condition.rivalry == Rivalry::Cooperative {
            return self.search.best_move(game, state, seat, luck.stream(), |_| {
                RandomRollout::new(Cooperative::new(Sides::before_teams(condition, players), horizon), horizon)
            });
        }
        self.search.best_move(game, state, seat, luck.stream(), |stream| {
            let guessed = guess(game, state, seat, stream);
            let sides = Sides::of(game, &guessed, condition, players);
            RandomRollout::new(Competitive::new(game, guessed, sides, game.rounds(state)), horizon)
        })
    }
}

impl<G: Playable> SeatedAgent<G> for Mcts<G> {}
