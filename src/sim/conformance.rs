//! What every game must do, whatever its rules.

use super::Series;
use super::chairs::Chairs;
use super::session::{Scribe, Session};
use crate::engine::play::{ensure_legal, play_out};
use crate::engine::{Fault, Game, GameInfo, Measures, Outcome, Seat, SeatSet};

/// The move at which a game is forked, to see that its clone plays on alike.
const FORK_AT: usize = 5;

struct Counter(usize);

impl Measures for Counter {
    fn ratio(&mut self, total: f64, _count: u32) {
        self.0 += usize::from(total.is_finite());
    }
}

impl<G: Game> Session<G> {
    /// Plays one game with every check on, and says whether it finished rather than being capped.
    pub fn conform(&mut self, info: &GameInfo, series: &Series, index: u64) -> Result<bool, Fault> {
        let first = self.replay(series, index);
        if let Some(fault) = first.fault {
            return Err(Fault::new(fault));
        }
        require(first == self.replay(series, index), "the same seed gave two different games")?;

        let (game, key, players) = (&self.game, series.key.child(index), series.setup.players);
        let seats = series.line_up.seats(index);
        let mut scribe = Scribe { chance: key.chance(), lines: Vec::new() };
        let mut state = game.start(&mut scribe);
        let (mut moves, mut fork, mut played) = (Vec::new(), None, 0);
        let mut chairs = Chairs::new(&seats, key);
        let inspect = |state: &G::State, seat: Seat| {
            require(seat.index() < players, "it is the turn of a seat that is not at the table")?;
            let chosen = chairs.ask(&mut self.agents, game, state, seat)?;
            ensure_legal(game, state, seat, chosen, &mut moves)?;
            let keys = sorted_keys(game, state, &moves);
            let repeated = keys.windows(2).any(|pair| pair[0] == pair[1]);
            require(!repeated, "a legal move is listed twice")?;
            let named = |&listed: &G::Move| game.action(state, listed).0 < info.actions.len().max(1);
            require(moves.iter().all(named), "a move belongs to no listed action")?;
            let (mut guess, mut guessed) = (state.clone(), Vec::new());
            game.resample_hidden(&mut guess, seat, &mut key.child(played as u64).chance());
            require(game.turn(&guess) == Some(seat), "hiding what a seat cannot see changed whose turn it is")?;
            game.legal_moves(&guess, &mut guessed);
            require(
                sorted_keys(game, &guess, &guessed) == keys,
                "hiding what a seat cannot see changed its own legal moves",
            )?;
            game.check(&guess).map_err(Fault::new)?;
            if played <= FORK_AT {
                fork = Some(state.clone());
            }
            played += 1;
            game.check(state).map(|()| chosen).map_err(Fault::new)
        };
        let outcome = play_out(game, &mut state, &mut scribe, inspect)?;
        game.check(&state).map_err(Fault::new)?;

        if let Some(mut original) = fork {
            let mut clone = original.clone();
            let mut play_on = |state: &mut G::State| {
                let mut scribe = Scribe { chance: key.child(u64::MAX).chance(), lines: Vec::new() };
                let mut chairs = Chairs::new(&seats, key);
                play_out(game, state, &mut scribe, |state, seat| chairs.ask(&mut self.agents, game, state, seat))
                    .map(|outcome| (outcome, scribe.lines))
            };
            require(play_on(&mut original)? == play_on(&mut clone)?, "a clone of the state played on differently")?;
        }

        let Outcome::Won(winners) = outcome else { return Ok(false) };
        require(winners.iter().all(|seat| SeatSet::all(players).contains(seat)), "a winner is not at the table")?;
        let mut reported = Counter(0);
        game.measure(&state, &mut reported);
        game.take_fault().map_or(Ok(()), Err)?;
        require(reported.0 == series.setup.metric_count(info), "a listed metric is missing, extra or not finite")?;
        Ok(true)
    }
}

fn sorted_keys<G: Game>(game: &G, state: &G::State, moves: &[G::Move]) -> Vec<u64> {
    let mut keys: Vec<u64> = moves.iter().map(|&listed| game.move_key(state, listed)).collect();
    keys.sort_unstable();
    keys
}

fn require(holds: bool, problem: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(problem)) }
}
