use arrayvec::ArrayVec;

use super::{Game, MAX_SEATS, Rivalry, Seat, SeatSet, Sides};

/// Every seat's score at one time, as the rules give it. Who is ahead is for [`Standings`] to say.
#[derive(Clone, Debug)]
pub struct Scores(pub ArrayVec<f64, MAX_SEATS>);

impl Scores {
    pub fn of<G: Game>(game: &G, state: &G::State, players: usize) -> Self {
        Self(Seat::all(players).map(|seat| game.score(state, seat)).collect())
    }

    /// The mean score of a side's members.
    pub fn mean(&self, side: SeatSet) -> f64 {
        let mut scores = side.iter().map(|seat| self.0[seat.index()]);
        let first = scores.next().unwrap_or_default();
        // Taken from the first, so that equal scores give exactly that score, and uneven sides can be level.
        first + scores.map(|score| score - first).sum::<f64>() / side.len() as f64
    }

    /// Where each of these sides stands.
    #[inline]
    pub fn by_side(mut self, sides: &Sides) -> Standings<'_> {
        if sides.rivalry() != Rivalry::Seats {
            for side in sides.iter() {
                let mean = self.mean(side);
                side.iter().for_each(|seat| self.0[seat.index()] = mean);
            }
        }
        if sides.lowest_wins() {
            // Taken from zero, so that 0 does not become -0.
            self.0.iter_mut().for_each(|score| *score = 0.0 - *score);
        }
        Standings { by_seat: self.0, sides }
    }
}

/// Every side's standing at one time. A higher one is better, whichever way the scores run.
pub struct Standings<'a> {
    by_seat: ArrayVec<f64, MAX_SEATS>,
    sides: &'a Sides,
}

impl Standings<'_> {
    /// The standing of a seat's side minus the best of the others'; with no other side, the standing.
    #[inline]
    pub fn lead(&self, seat: Seat) -> f64 {
        let allies = self.sides.allies(seat);
        let rivals = self.by_seat.iter().enumerate().filter(|(other, _)| !allies.contains(Seat::new(*other)));
        self.by_seat[seat.index()] - rivals.map(|(_, &standing)| standing).reduce(f64::max).unwrap_or(0.0)
    }

    /// The seats of the sides that share the top standing.
    pub fn top(&self) -> SeatSet {
        SeatSet::best(self.by_seat.len(), |seat| self.by_seat[seat.index()])
    }

    /// The first seat of the side that is ahead of all the others, if one is.
    pub fn leader(&self) -> Option<Seat> {
        let top = self.top();
        top.iter().next().filter(|&first| self.sides.allies(first) == top)
    }
}
