//! A game in which one side has a different agent from the rest, for the study of luck against skill.

use arrayvec::ArrayVec;

use super::driver::Via;
use super::seats::Seats;
use super::simulator::Simulator;
use super::{GameResult, Series, WHOLE_WIN};
use lab_engine::{Fault, GameInfo, MAX_SEATS, Outcome, Playable, Rivalry, Seat, SeatSet, Sides};

/// Shares of one game's win.
#[derive(Clone, Copy)]
pub struct Favoured {
    /// That of the favoured seats, in units of [`WHOLE_WIN`].
    pub wins: u64,
    /// The mean over all the sides that could have been favoured, from 0 to 1. Where the agent makes no
    /// difference, the favoured seats get this on average, however uneven the teams.
    pub even_share: f64,
}

impl<G: Playable> Simulator<G> {
    /// Gives the first agent to one of the sides that the game starts with, and the second to all other seats.
    /// The sides take turns by the game's number. `None` when the game is capped.
    pub fn play_favoured(&mut self, info: &GameInfo, series: &Series, index: u64) -> Result<Option<Favoured>, Fault> {
        let players = series.setup.players;
        let key = series.key.child(index);
        let mut chance = key.chance();
        let mut state = self.game.start(&mut chance);
        let candidates = candidates(&Sides::of(&self.game, &state, info.rivalry, players));
        // Backwards, as a rotation moves its first agent.
        let turn = (index % candidates.len() as u64) as usize;
        let favoured = candidates[(candidates.len() - turn) % candidates.len()];

        let slots: Vec<usize> = Seat::all(players).map(|seat| usize::from(!favoured.contains(seat))).collect();
        let mut seats = Seats::empty();
        seats.fill(&slots, key);
        let Outcome::Won(winners) = self.play_out(&mut state, seats, &mut chance, Via::PlayOn)? else {
            return Ok(None);
        };

        let victory = GameResult::of(&self.game, &state, info, players, winners)?.victory;
        // Seats that start together may end on different teams.
        let wins_of = |side: SeatSet| side.iter().map(|seat| victory.wins_of(seat)).sum::<u64>() / side.len() as u64;
        let all_wins: u64 = candidates.iter().copied().map(wins_of).sum();
        let even_share = all_wins as f64 / (WHOLE_WIN * candidates.len() as u64) as f64;
        Ok(Some(Favoured { wins: wins_of(favoured), even_share }))
    }
}

/// The sides; but single seats where all start on one team, and rivals come later.
pub(crate) fn candidates(sides: &Sides) -> ArrayVec<SeatSet, MAX_SEATS> {
    if sides.rivalry() == Rivalry::Teams && sides.iter().count() == 1 {
        Seat::all(sides.players()).map(SeatSet::only).collect()
    } else {
        sides.iter().collect()
    }
}
