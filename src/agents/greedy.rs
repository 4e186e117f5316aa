//! The `greedy` agent: it looks one move ahead.

use super::guess::{guess, leads};
use super::random::list_moves;
use crate::engine::{Agent, Fault, Game, Luck, Param, Seat, Settings, Stream};

pub(crate) struct Greedy<G: Game> {
    players: usize,
    samples: u32,
    moves: Vec<G::Move>,
    guessed: Vec<G::Move>,
}

impl<G: Game> Greedy<G> {
    pub fn new(players: usize, settings: &Settings) -> Self {
        Self { players, samples: settings.int("samples"), moves: Vec::new(), guessed: Vec::new() }
    }
}

pub(super) fn params() -> Vec<Param> {
    vec![Param::int("samples", 8, 1..=10_000, "how often it tries each move, to average over chance")]
}

impl<G: Game> Agent<G> for Greedy<G> {
    /// The move with the best chance of ending the game well, then the best lead; ties are drawn by lot.
    #[inline(never)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        if let [only] = list_moves(game, state, seat, &mut self.moves)? {
            return Ok(*only);
        }
        // Every move meets the same guesses and the same dice, so that luck does not decide between them.
        let seed = luck.stream().bits();
        let (mut best, mut best_value, mut ties) = (self.moves[0], (f64::MIN, f64::MIN), 0);
        for &candidate in &self.moves {
            let (key, mut seeds, mut value) = (game.move_key(state, candidate), Stream::new(seed), (0.0, 0.0));
            for _ in 0..self.samples {
                let mut stream = Stream::new(seeds.bits());
                let mut next = guess(game, state, seat, &mut stream);
                let same = |listed: &&G::Move| game.move_key(&next, **listed) == key;
                let Some(&chosen) = list_moves(game, &next, seat, &mut self.guessed)?.iter().find(same) else {
                    return Err(Fault::new(format!("hiding what {seat} cannot see changed its own legal moves")));
                };
                game.apply(&mut next, chosen, &mut stream);
                if game.turn(&next).is_none() {
                    value.0 += game.outcome(&next).share(seat) - 0.5;
                }
                value.1 += leads(game, &next, self.players)(seat);
            }
            if value > best_value {
                (best_value, ties) = (value, 0);
            }
            ties += usize::from(value == best_value);
            if value == best_value && luck.stream().below(ties) == 0 {
                best = candidate;
            }
        }
        Ok(best)
    }
}
