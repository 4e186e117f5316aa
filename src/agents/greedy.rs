//! The `greedy` agent: it looks one move ahead, for its side.

use super::avoid::Avoided;
use super::guess::guess;
use super::lookahead_fault::ensure_sound;
use crate::kind::{BuildRequest, Built};
use crate::moves::list_moves;
use crate::{AnyAgent, GeneralKind, Needs, SeatedAgent};
use lab_engine::{Agent, Fault, GameInfo, Luck, Pace, Param, Playable, Scores, Seat, Sides, Stream};
use lab_text::language::tr;
use lab_text::words::seat_words;

pub(crate) const KIND: GeneralKind = GeneralKind {
    name: "greedy",
    help: "the move that leaves it furthest ahead",
    params,
    pace: Pace::Moderate,
    needs: Needs::Lookahead,
    revision: 1,
};

fn params(_: &GameInfo) -> Vec<Param> {
    vec![Param::int("samples", 8, 1..=10_000, "how often it tries each move, to average over chance")]
}

pub(crate) fn build<G: Playable>(request: BuildRequest<'_, G>) -> Built<G> {
    let BuildRequest { context, spec, avoided, .. } = request;
    Ok(AnyAgent::other(Greedy::<G> {
        samples: spec.settings.int("samples"),
        avoided: avoided.clone(),
        sides: Sides::before_teams(context.info.win_condition(), context.players),
        moves: Vec::new(),
        guessed: Vec::new(),
    }))
}

/// What a move does for the mover's side, summed over its tries. The first field decides first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct MoveValue {
    /// Its share of the win less a half, in the tries that end the game.
    endings: f64,
    lead: f64,
}

struct Greedy<G: Playable> {
    samples: u32,
    avoided: Avoided,
    /// Those of the latest try.
    sides: Sides,
    moves: Vec<G::Move>,
    guessed: Vec<G::Move>,
}

impl<G: Playable> Greedy<G> {
    /// Tries the move with this key, on the guesses and the dice that `seed` gives.
    fn value(&mut self, game: &G, state: &G::State, seat: Seat, key: u64, seed: u64) -> Result<MoveValue, Fault> {
        let mut seeds = Stream::new(seed);
        let mut value = MoveValue::default();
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
                value.endings += self.sides.share(game.outcome(&next), seat) - 0.5;
            }
            value.lead += Scores::of(game, &next, self.sides.players()).by_side(&self.sides).lead(seat);
        }
        Ok(value)
    }
}

impl<G: Playable> Agent<G> for Greedy<G> {
    /// The move with the best chance of ending the game well, then the best lead; ties are drawn by lot.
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
        let mut best_value = MoveValue { endings: f64::MIN, lead: f64::MIN };
        let mut ties = 0;
        for place in 0..self.moves.len() {
            let candidate = self.moves[place];
            let value = self.value(game, state, seat, game.move_key(state, candidate), seed);
            ensure_sound(game, state, KIND.name, seat, candidate)?;
            let value = value?;
            if value > best_value {
                best_value = value;
                ties = 0;
            }
            if value == best_value {
                ties += 1;
                if luck.stream().below(ties) == 0 {
                    best = candidate;
                }
            }
        }
        Ok(best)
    }
}

impl<G: Playable> SeatedAgent<G> for Greedy<G> {}
