//! From each seat's result to the wins of each group of seats.
//!
//! To count wins by something new, give it a [`Group`], and add to that group in [`WinCounter`].

use arrayvec::ArrayVec;
use lab_engine::{GameInfo, MAX_SEATS, Name, Seat, SeatSet, TagId};
use rustc_hash::FxHashMap;

use super::result::Victory;
use super::sparse::Merge;
use super::{AgentId, GameResult, Sparse};

/// Seats whose wins are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Group {
    /// Whoever sat there. It is not kept, being the sum of [`Group::AgentInSeat`] over the agents.
    Seat(Seat),
    Agent(AgentId),
    AgentInSeat(AgentId, Seat),
    /// The first agent, in the games that had the second, which is another. Each seat that it held counts
    /// as a game of its own: version 1 of the ledger kept no more than that.
    AgentAgainst(AgentId, AgentId),
    /// It counts as one seat, however many it has.
    Team(Name),
    /// The seats with this value. A tag of the game gives its value to every seat.
    Tag(TagId, Name),
    TagInSeat(TagId, Name, Seat),
    /// A team, as one seat, in the games where any of its members had the value.
    TagOnTeam {
        tag: TagId,
        value: Name,
        team: Name,
    },
    /// A seat with the value, in the games where a seat of another side had `opponent`.
    TagAgainst {
        tag: TagId,
        value: Name,
        opponent: Name,
        seat: Seat,
    },
    /// The seats that played or gained the card.
    Card(Name),
    /// Whoever had this place in the order of play, from 0. It is kept only where the start player varies.
    Turn(usize),
}

/// What a [`Group`] did in the finished games: the sums behind its win rate, and that rate's interval. For
/// [`Group::Agent`] and [`Group::AgentAgainst`], forfeited games count too.
///
/// In one game it holds s seats, whose shares of the win add up to w, in units of [`WHOLE_WIN`](super::WHOLE_WIN).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wins {
    /// Games in which it held a seat.
    pub games: u64,
    /// The sum of s.
    pub seats: u64,
    /// The sum of w.
    pub wins: u64,
    /// The sum of s².
    pub seats_squared: u64,
    /// The sum of w × s. It fits for the 4 billion games that a trial may have.
    pub wins_by_seats: u64,
}

impl Wins {
    /// Of a group that held the same number of seats in each of its games.
    #[inline]
    pub fn holding(seats: u64, games: u64, wins: u64) -> Self {
        Self { games, seats: games * seats, wins, seats_squared: games * seats * seats, wins_by_seats: wins * seats }
    }
}

impl Merge for Wins {
    #[inline]
    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.seats += other.seats;
        self.wins += other.wins;
        self.seats_squared += other.seats_squared;
        self.wins_by_seats += other.wins_by_seats;
    }
}

#[derive(Default)]
pub(crate) struct WinCounter(FxHashMap<Group, Wins>);

impl WinCounter {
    /// Counts the teams and the tags of one finished game.
    pub fn add_teams_and_tags(&mut self, info: &GameInfo, result: &GameResult) {
        for side in result.sides.iter() {
            let Some(member) = side.iter().next() else { continue };
            let Some(team) = result.sides.team(member) else { continue };
            let won = Wins::holding(1, 1, result.victory.wins_of(member));
            self.count(Group::Team(team), won);
            for tag in info.tag_ids() {
                for value in values(result, tag, side) {
                    self.count(Group::TagOnTeam { tag, value, team }, won);
                }
            }
        }
        for tag in info.tag_ids() {
            self.add_tag(result, tag);
            if info.tag(tag).per_seat {
                self.add_matchups(result, tag);
            }
        }
    }

    /// Counts the seats that took a card in one finished game.
    #[inline]
    pub fn add_card(&mut self, card: Name, takers: SeatSet, victory: Victory) {
        let wins = takers.iter().map(|seat| victory.wins_of(seat)).sum();
        self.count(Group::Card(card), Wins::holding(takers.len() as u64, 1, wins));
    }

    /// Counts one finished game by its order of play.
    pub fn add_turns(&mut self, playing_order: &[Seat], victory: Victory) {
        for (turn, &seat) in playing_order.iter().enumerate() {
            self.count(Group::Turn(turn), Wins::holding(1, 1, victory.wins_of(seat)));
        }
    }

    fn add_tag(&mut self, result: &GameResult, tag: TagId) {
        let table = SeatSet::all(result.players);
        for value in values(result, tag, table) {
            let holders: SeatSet = table.iter().filter(|&seat| result.tag(tag, seat) == Some(value)).collect();
            let wins = holders.iter().map(|seat| result.victory.wins_of(seat)).sum();
            self.count(Group::Tag(tag, value), Wins::holding(holders.len() as u64, 1, wins));
            for seat in holders.iter() {
                self.count(Group::TagInSeat(tag, value, seat), Wins::holding(1, 1, result.victory.wins_of(seat)));
            }
        }
    }

    fn add_matchups(&mut self, result: &GameResult, tag: TagId) {
        for seat in Seat::all(result.players) {
            let Some(value) = result.tag(tag, seat) else { continue };
            let rivals = Seat::all(result.players).filter(|&other| !result.sides.allies(seat).contains(other));
            let won = Wins::holding(1, 1, result.victory.wins_of(seat));
            for opponent in values(result, tag, rivals.collect()) {
                self.count(Group::TagAgainst { tag, value, opponent, seat }, won);
            }
        }
    }

    pub fn count(&mut self, group: Group, wins: Wins) {
        self.0.entry(group).or_default().merge(&wins);
    }

    pub fn finish(self) -> Sparse<Group, Wins> {
        self.0.into_iter().collect()
    }
}

/// The values of a tag that these seats have, each once.
fn values(result: &GameResult, tag: TagId, seats: SeatSet) -> ArrayVec<Name, MAX_SEATS> {
    distinct(seats.iter().filter_map(|seat| result.tag(tag, seat)))
}

/// Of at most one item a seat.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> ArrayVec<T, MAX_SEATS> {
    let mut distinct = ArrayVec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}
