//! Who wins and loses together.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Game, MAX_SEATS, Name, Outcome, Seat, SeatSet};

/// Who plays against whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rivalry {
    /// Each seat for itself.
    #[default]
    Seats,
    /// The seats that [`Game::team`] gives one name win or lose together.
    Teams,
    /// All win or all lose.
    Cooperative,
}

impl Rivalry {
    /// Whether a table of this size plays against the game alone, as in a solo game.
    pub(crate) fn has_one_side(self, players: usize) -> bool {
        self == Self::Cooperative || players == 1
    }
}

/// The sides at one moment of a game. A seat with no team is a side by itself.
#[derive(Clone, Debug)]
pub(crate) struct Sides {
    teams: ArrayVec<Option<Name>, MAX_SEATS>,
    /// Each seat's side, which includes it.
    allies: ArrayVec<SeatSet, MAX_SEATS>,
}

impl Sides {
    /// An agent must pass a guess at the state, since teams may be secret.
    pub fn of<G: Game>(game: &G, state: &G::State, rivalry: Rivalry, players: usize) -> Self {
        let team = |seat| if rivalry == Rivalry::Teams { game.team(state, seat) } else { None };
        let teams: ArrayVec<_, MAX_SEATS> = Seat::all(players).map(team).collect();
        let allies = |seat: Seat| match teams[seat.index()] {
            Some(own) => Seat::all(players).filter(|other| teams[other.index()] == Some(own)).collect(),
            None if rivalry == Rivalry::Cooperative => SeatSet::all(players),
            None => SeatSet::only(seat),
        };
        Self { allies: Seat::all(players).map(allies).collect(), teams }
    }

    pub fn team(&self, seat: Seat) -> Option<Name> {
        self.teams[seat.index()]
    }

    /// The seat's side, which includes it.
    pub fn allies(&self, seat: Seat) -> SeatSet {
        self.allies[seat.index()]
    }

    /// Each side once, in the order of their first seats.
    pub fn iter(&self) -> impl Iterator<Item = SeatSet> {
        let is_first = |&seat: &Seat| self.allies(seat).iter().next() == Some(seat);
        Seat::all(self.allies.len()).filter(is_first).map(|seat| self.allies(seat))
    }

    /// The sides that share the win. A side wins if any of its seats does.
    pub fn winning(&self, winners: SeatSet) -> impl Iterator<Item = SeatSet> {
        self.iter().filter(move |side| side.iter().any(|seat| winners.contains(seat)))
    }

    /// Every seat of those sides.
    pub fn winning_seats(&self, winners: SeatSet) -> SeatSet {
        self.winning(winners).flat_map(SeatSet::iter).collect()
    }

    /// A seat's share of the win, which is its side's: 1/k when k sides tie.
    pub fn share(&self, outcome: Outcome, seat: Seat) -> f64 {
        match outcome {
            Outcome::Won(winners) if self.winning_seats(winners).contains(seat) => {
                1.0 / self.winning(winners).count() as f64
            }
            _ => 0.0,
        }
    }
}
