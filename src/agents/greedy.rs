//! The `greedy` agent: it looks one move ahead, for its side.

use super::AgentContext;
use super::avoid::Avoided;
use super::guess::guess;
use super::imagined::ensure_sound;
use super::random::list_moves;
use lab_engine::{Agent, Fault, Game, Luck, Param, Scores, Seat, Settings, Sides, Stream};
use lab_text::language::tr;
use lab_text::words::seat_words;

pub(crate) fn params() -> Vec<Param> {
    vec![Param::int("samples", 8, 1..=10_000, "how often it tries each move, to average over chance")]
}

/// What a move does for the mover's side, summed over its tries. The first field decides first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Worth {
    /// Its share of the win less a half, in the tries that end the game.
    endings: f64,
    lead: f64,
}

pub struct Greedy<G: Game> {
    samples: u32,
    avoided: Avoided,
    /// Those of the latest try.
    sides: Sides,
    moves: Vec<G::Move>,
    guessed: Vec<G::Move>,
}

impl<G: Game> Greedy<G> {
    pub(crate) fn new(at: &AgentContext<'_>, settings: &Settings, avoided: Avoided) -> Self {
        Self {
            avoided,
            samples: settings.int("samples"),
            sides: Sides::before_teams(at.info.rivalry, at.players),
            moves: Vec::new(),
            guessed: Vec::new(),
        }
    }

    /// Tries the move with this key, on the guesses and the dice that `seed` gives.
    fn worth(&mut self, game: &G, state: &G::State, seat: Seat, key: u64, seed: u64) -> Result<Worth, Fault> {
        let mut seeds = Stream::new(seed);
        let mut worth = Worth::default();
        for _ in 0..self.samples {
            let mut stream = Stream::new(seeds.bits());
            let mut next = guess(game, state, seat, &mut stream);
            let listed = list_moves(game, &next, seat, &mut self.guessed)?;
            let Some(&chosen) = listed.iter().find(|&&listed| game.move_key(&next, listed) == key) else {
                return Err(Fault::new(tr!(
                    "hiding what {seat} cannot see changed its own legal moves",
                    "{seat}から見えない情報を隠すと、その席が選べる手が変わってしまいました",
                    seat = seat_words(seat.number())
                )));
            };
            game.apply(&mut next, chosen, &mut stream);
            self.sides.read_teams(game, &next);
            if game.turn(&next).is_none() {
                worth.endings += self.sides.share(game.outcome(&next), seat) - 0.5;
            }
            worth.lead += Scores::of(game, &next, self.sides.players()).by_side(&self.sides).lead(seat);
        }
        Ok(worth)
    }
}

impl<G: Game> Agent<G> for Greedy<G> {
    /// The move with the best chance of ending the game well, then the best lead; ties are drawn by lot.
    #[inline(never)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        list_moves(game, state, seat, &mut self.moves)?;
        self.avoided.narrow(game, state, &mut self.moves);
        if let [only] = self.moves[..] {
            return Ok(only);
        }
        // An earlier fault is no playout's.
        game.take_fault().map_or(Ok(()), Err)?;
        // Every move meets the same guesses and the same dice, so that luck does not decide between them.
        let seed = luck.stream().bits();
        let mut best = self.moves[0];
        let mut best_worth = Worth { endings: f64::MIN, lead: f64::MIN };
        let mut ties = 0;
        for place in 0..self.moves.len() {
            let candidate = self.moves[place];
            let worth = self.worth(game, state, seat, game.move_key(state, candidate), seed);
            ensure_sound(game, state, "greedy", seat, candidate)?;
            let worth = worth?;
            if worth > best_worth {
                best_worth = worth;
                ties = 0;
            }
            if worth == best_worth {
                ties += 1;
                if luck.stream().below(ties) == 0 {
                    best = candidate;
                }
            }
        }
        Ok(best)
    }
}
