//! Moves that win at once. Playouts alone cannot tell them from moves that nearly always win later.

use crate::guess::guess;
use crate::lookahead_fault::ensure_sound;
use lab_engine::{Fault, Playable, Rivalry, Seat, Sides, Stream, WinCondition};

/// A win is sure if it comes on this many guesses and rolls out of as many.
const TRIES: usize = 200;

/// What the playouts of one decision have shown of them.
pub(super) struct SureWins {
    /// The agent's kind, for messages.
    kind: &'static str,
    /// Those of the latest ending.
    sides: Sides,
    /// The keys of the first moves that have failed to win at once.
    doubted: Vec<u64>,
    /// Alone, to end the game may always count as a win. There is then nothing to seize, and a score to play for.
    has_stakes: bool,
}

impl SureWins {
    pub fn new(kind: &'static str, condition: WinCondition, players: usize) -> Self {
        Self { kind, sides: Sides::before_teams(condition, players), doubted: Vec::new(), has_stakes: false }
    }

    pub fn restart(&mut self) {
        self.doubted.clear();
        self.has_stakes = self.sides.players() > 1 || self.sides.rivalry() == Rivalry::Cooperative;
    }

    /// Notes where the first move of a playout has led.
    pub fn note_first<G: Playable>(&mut self, game: &G, next: &G::State, seat: Seat, key: u64) {
        if !self.doubted.contains(&key) && !self.has_won(game, next, seat) {
            self.doubted.push(key);
        }
    }

    /// Notes where a playout has stopped.
    pub fn note_last<G: Playable>(&mut self, game: &G, end: &G::State, seat: Seat) {
        self.has_stakes = self.has_stakes || game.turn(end).is_none() && !self.has_won(game, end, seat);
    }

    /// The first sure win among `ranked`, or else its first move. It draws only from its own copy of the stream.
    pub fn or_else<G: Playable>(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        ranked: &[G::Move],
        mut stream: Stream,
    ) -> Result<G::Move, Fault> {
        let favourite = ranked[0];
        let is_open = |candidate: &G::Move| !self.doubted.contains(&game.move_key(state, *candidate));
        let candidates: Vec<G::Move> = ranked.iter().copied().filter(is_open).collect();
        if !self.has_stakes || candidates == [favourite] {
            return Ok(favourite);
        }
        for candidate in candidates {
            let key = game.move_key(state, candidate);
            let is_sure = (0..TRIES).all(|_| self.wins_a_try(game, state, seat, key, &mut stream));
            ensure_sound(game, state, self.kind, seat, candidate)?;
            if is_sure {
                return Ok(candidate);
            }
        }
        Ok(favourite)
    }

    fn wins_a_try<G: Playable>(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        key: u64,
        stream: &mut Stream,
    ) -> bool {
        let mut next = guess(game, state, seat, stream);
        let mut listed = Vec::new();
        if game.turn(&next) == Some(seat) {
            game.legal_moves(&next, &mut listed);
        }
        let Some(chosen) = listed.into_iter().find(|&listed| game.move_key(&next, listed) == key) else { return false };
        game.apply(&mut next, chosen, stream);
        self.has_won(game, &next, seat)
    }

    /// Whether the game is over, and the seat's side shares the win with no other.
    fn has_won<G: Playable>(&mut self, game: &G, state: &G::State, seat: Seat) -> bool {
        if game.turn(state).is_some() {
            return false;
        }
        self.sides.read_teams(game, state);
        self.sides.share(game.outcome(state), seat) == 1.0
    }
}
