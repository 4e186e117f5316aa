//! Who wins and loses together.

use arrayvec::ArrayVec;

use super::{Game, MAX_SEATS, Name, Outcome, Rivalry, Seat, SeatSet, WinCondition};

/// The sides at one moment of a game. A seat with no team is a side by itself.
#[derive(Clone, Debug)]
pub struct Sides {
    condition: WinCondition,
    teams: ArrayVec<Option<Name>, MAX_SEATS>,
    /// Each seat's side, which includes it.
    allies: ArrayVec<SeatSet, MAX_SEATS>,
}

impl Sides {
    /// An agent must pass a guess at the state, since teams may be secret.
    pub fn of<G: Game>(game: &G, state: &G::State, condition: WinCondition, players: usize) -> Self {
        let mut sides = Self::before_teams(condition, players);
        sides.read_teams(game, state);
        sides
    }

    /// The sides while no seat has a team. Only in a game of teams do they ever change.
    pub fn before_teams(condition: WinCondition, players: usize) -> Self {
        let allies =
            |seat| if condition.rivalry == Rivalry::Cooperative { SeatSet::all(players) } else { SeatSet::only(seat) };
        let teams = Seat::all(players).map(|_| None).collect();
        Self { condition, teams, allies: Seat::all(players).map(allies).collect() }
    }

    /// Makes these the sides of `state`. It costs nothing in a game without teams.
    #[inline]
    pub fn read_teams<G: Game>(&mut self, game: &G, state: &G::State) {
        if self.rivalry() == Rivalry::Teams {
            self.set_teams(Seat::all(self.players()).map(|seat| game.team(state, seat)).collect());
        }
    }

    fn set_teams(&mut self, teams: ArrayVec<Option<Name>, MAX_SEATS>) {
        let seats = Seat::all(teams.len());
        let allies = |seat: Seat| match teams[seat.index()] {
            Some(own) => seats.clone().filter(|other| teams[other.index()] == Some(own)).collect(),
            None => SeatSet::only(seat),
        };
        self.allies = seats.clone().map(allies).collect();
        self.teams = teams;
    }

    #[inline]
    pub fn rivalry(&self) -> Rivalry {
        self.condition.rivalry
    }

    #[inline]
    pub(crate) fn lowest_wins(&self) -> bool {
        self.condition.lowest_wins
    }

    #[inline]
    pub fn players(&self) -> usize {
        self.allies.len()
    }

    /// Each seat's team.
    pub fn teams(&self) -> &[Option<Name>] {
        &self.teams
    }

    pub fn team(&self, seat: Seat) -> Option<Name> {
        self.teams[seat.index()]
    }

    /// The seat's side, which includes it.
    #[inline]
    pub fn allies(&self, seat: Seat) -> SeatSet {
        self.allies[seat.index()]
    }

    /// Each side once, in the order of their first seats.
    pub fn iter(&self) -> impl Iterator<Item = SeatSet> {
        let is_first = |&seat: &Seat| self.allies(seat).iter().next() == Some(seat);
        Seat::all(self.players()).filter(is_first).map(|seat| self.allies(seat))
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
    #[inline]
    pub fn share(&self, outcome: Outcome, seat: Seat) -> f64 {
        match outcome {
            // The same figure, sooner.
            _ if self.rivalry() == Rivalry::Seats => outcome.share(seat),
            Outcome::Won(winners) if self.winning_seats(winners).contains(seat) => {
                1.0 / self.winning(winners).count() as f64
            }
            _ => 0.0,
        }
    }
}
