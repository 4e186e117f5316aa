use arrayvec::ArrayVec;

use super::{Game, MAX_SEATS, Seat, SeatSet};

/// Every seat's standing at one time.
#[derive(Clone, Debug)]
pub(crate) struct Scores(pub ArrayVec<f64, MAX_SEATS>);

impl Scores {
    pub fn of<G: Game>(game: &G, state: &G::State, players: usize) -> Self {
        Self(Seat::all(players).map(|seat| game.score(state, seat)).collect())
    }

    /// A seat's score minus the best of the others'; in a solo game, the score.
    pub fn lead(&self, seat: Seat) -> f64 {
        let others = self.0.iter().enumerate().filter(|(other, _)| *other != seat.index()).map(|(_, &score)| score);
        self.0[seat.index()] - others.reduce(f64::max).unwrap_or(0.0)
    }

    /// The seats that share the top score.
    pub fn top(&self) -> SeatSet {
        SeatSet::best(self.0.len(), |seat| self.0[seat.index()])
    }

    /// The seat that is ahead of all the others, if one is.
    pub fn leader(&self) -> Option<Seat> {
        Some(self.top()).filter(|top| top.len() == 1)?.iter().next()
    }
}
