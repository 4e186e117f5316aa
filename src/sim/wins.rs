//! From each seat's result to the wins of each group of seats.
//!
//! To count wins by something new, add it to [`SeatResult`], give it a [`Group`], and add to that group in
//! [`WinCounter::add`].

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::sparse::Merge;
use super::{AgentId, Sparse};
use crate::engine::{MAX_SEATS, Seat};

/// One outright win. Every tie of up to 18 seats divides it exactly.
pub(crate) const WHOLE_WIN: u64 = 12_252_240;

/// Seats whose wins are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Group {
    /// Whoever sat there. It is not kept, being the sum of [`Group::AgentInSeat`] over the agents.
    Seat(Seat),
    Agent(AgentId),
    AgentInSeat(AgentId, Seat),
    /// The first agent, in the games that had the second, which is another. Each seat that it held counts
    /// as a game of its own: version 1 of the ledger kept no more than that.
    AgentAgainst(AgentId, AgentId),
}

/// What a [`Group`] did in the finished games: the sums behind its win rate, and that rate's interval.
///
/// In one game it holds s seats, whose shares of the win add up to w, in units of [`WHOLE_WIN`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wins {
    /// Games in which it held a seat.
    pub games: u64,
    /// The sum of s.
    pub seats: u64,
    /// The sum of w.
    pub wins: u64,
    /// The sum of s².
    pub seats_squared: u64,
    /// The sum of w × s. It fits for 80 billion games.
    pub wins_by_seats: u64,
}

impl Wins {
    /// Of a group that held the same number of seats in each of its games.
    pub fn holding(seats: u64, games: u64, wins: u64) -> Self {
        Self { games, seats: games * seats, wins, seats_squared: games * seats * seats, wins_by_seats: wins * seats }
    }
}

impl Merge for Wins {
    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.seats += other.seats;
        self.wins += other.wins;
        self.seats_squared += other.seats_squared;
        self.wins_by_seats += other.wins_by_seats;
    }
}

/// Who sat in a seat, and how they did.
#[derive(Clone, Copy)]
pub(super) struct SeatResult {
    pub seat: Seat,
    pub agent: AgentId,
    /// Its share of the win, in units of [`WHOLE_WIN`].
    pub wins: u64,
}

#[derive(Default)]
pub(super) struct WinCounter(FxHashMap<Group, Wins>);

impl WinCounter {
    /// Counts finished games, given a result for each seat.
    ///
    /// Games that differ only in who won can come in one call, with each seat's wins added up. That keeps
    /// the keys out of the hot loop.
    pub fn add(&mut self, games: u64, results: &[SeatResult]) {
        let mut present = ArrayVec::<AgentId, MAX_SEATS>::new();
        for result in results {
            if !present.contains(&result.agent) {
                present.push(result.agent);
            }
        }
        for &agent in &present {
            self.add_seats(Group::Agent(agent), games, results.iter().filter(|result| result.agent == agent));
        }
        for result in results {
            self.add_seats(Group::AgentInSeat(result.agent, result.seat), games, [result]);
            for &opponent in present.iter().filter(|&&other| other != result.agent) {
                self.add_seats(Group::AgentAgainst(result.agent, opponent), games, [result]);
            }
        }
    }

    fn add_seats<'a>(&mut self, group: Group, games: u64, members: impl IntoIterator<Item = &'a SeatResult>) {
        let mut seats = 0;
        let mut wins = 0;
        for member in members {
            seats += 1;
            wins += member.wins;
        }
        self.0.entry(group).or_default().merge(&Wins::holding(seats, games, wins));
    }

    pub fn finish(self) -> Sparse<Group, Wins> {
        self.0.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: AgentId = AgentId(0);
    const B: AgentId = AgentId(7);

    fn results(seats: [(AgentId, u64); 3]) -> Vec<SeatResult> {
        Seat::all(3).zip(seats).map(|(seat, (agent, wins))| SeatResult { seat, agent, wins }).collect()
    }

    #[test]
    fn an_agent_in_two_seats_has_the_sums_of_a_ratio() {
        let mut counter = WinCounter::default();
        counter.add(10, &results([(A, 2), (A, 3), (B, 5)]));
        counter.add(4, &results([(B, 1), (A, 3), (B, 0)]));
        let wins = counter.finish();
        let of_a = Wins { games: 14, seats: 24, wins: 8, seats_squared: 44, wins_by_seats: 13 };
        assert_eq!(wins.get(Group::Agent(A)), Some(&of_a));
        assert_eq!(wins.get(Group::AgentInSeat(A, Seat::new(1))), Some(&Wins::holding(1, 14, 6)));
        assert_eq!(wins.get(Group::AgentAgainst(B, A)), Some(&Wins::holding(1, 18, 6)));
        // Two agents, four pairs of agent and seat, and two matchups.
        assert_eq!(wins.iter().count(), 8);
    }
}
