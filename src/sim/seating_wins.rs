//! Who sits where in a block's games, and the wins of each agent.

use std::ops::Range;

use arrayvec::ArrayVec;
use lab_engine::{MAX_SEATS, Seat};

use super::result::Victory;
use super::seating::draw_seats;
use super::seats::Roster;
use super::wins::WinCounter;
use super::{Group, SeedKey, Series, WHOLE_WIN, Wins};

/// The games that have the same agents in the same seats. They differ only in who won, so a plain array counts them.
pub(crate) struct SeatOrder {
    /// The agent in each seat, as a slot of the roster.
    pub slots: ArrayVec<usize, MAX_SEATS>,
    finished: u64,
    /// In units of [`WHOLE_WIN`].
    wins: [u64; MAX_SEATS],
}

impl SeatOrder {
    #[inline]
    fn new(slots: ArrayVec<usize, MAX_SEATS>) -> Self {
        Self { slots, finished: 0, wins: [0; MAX_SEATS] }
    }

    #[inline(always)]
    pub fn add(&mut self, victory: Victory) {
        self.finished += 1;
        victory.seats.iter().for_each(|seat| self.wins[seat.index()] += victory.share);
    }
}

/// The seat orders of consecutive games.
pub(crate) struct SeatOrders {
    /// Those that the games cycle through, from the first game's. A crowd has only that of the present game.
    orders: Vec<SeatOrder>,
    next: usize,
    /// The slots that seats are drawn from, if they are.
    crowd: Option<Vec<usize>>,
    wins: AgentWins,
}

impl SeatOrders {
    pub fn new(series: &Series, games: &Range<u64>, roster: &Roster) -> Self {
        let period = series.line_up.period();
        let of_game = |game| SeatOrder::new(roster.slots(series, game).into_iter().collect());
        Self {
            orders: games.clone().take(period.unwrap_or(1).try_into().unwrap_or(usize::MAX)).map(of_game).collect(),
            next: 0,
            crowd: period.is_none().then(|| roster.slots_of(series.line_up.agents())),
            wins: AgentWins::new(roster.len(), series.setup.players),
        }
    }

    /// That of the next game, which has this key.
    #[inline(always)]
    pub fn next(&mut self, key: SeedKey) -> &mut SeatOrder {
        let place = self.next;
        self.next = if place + 1 == self.orders.len() { 0 } else { place + 1 };
        let order = &mut self.orders[place];
        if let Some(crowd) = &self.crowd {
            self.wins.count_and_redraw(order, crowd, key);
        }
        order
    }

    pub fn finish(mut self, roster: &Roster, counter: &mut WinCounter) {
        self.orders.iter().for_each(|order| self.wins.add(order));
        self.wins.hand_to(roster, counter, |_| true);
    }
}

/// Counts a loss for the agent that forfeited, and a whole win for every other seat. Were they to share one win, a bot
/// could gain on the leader by crashing. It says nothing of the seats, and so is not counted for them.
#[cold]
pub(crate) fn count_forfeit(slots: &[usize], culprit: usize, roster: &Roster, counter: &mut WinCounter) {
    let won = |seat: usize| if slots.get(seat) == Some(&culprit) { 0 } else { WHOLE_WIN };
    let mut wins = AgentWins::new(roster.len(), slots.len());
    wins.add(&SeatOrder { slots: slots.iter().copied().collect(), finished: 1, wins: std::array::from_fn(won) });
    wins.hand_to(roster, counter, |group| !matches!(group, Group::AgentInSeat(..)));
}

#[derive(Clone, Copy, Default)]
struct Score {
    games: u64,
    wins: u64,
}

impl Score {
    #[inline(always)]
    fn add(&mut self, games: u64, wins: u64) {
        self.games += games;
        self.wins += wins;
    }
}

/// Plain arrays with a row for each slot, since a crowd adds to them after every game.
struct AgentWins {
    agents: usize,
    players: usize,
    by_seat: Vec<Score>,
    /// By the number of seats that it held in a game, less one.
    by_seats_held: Vec<Score>,
    by_opponent: Vec<Score>,
}

impl AgentWins {
    fn new(agents: usize, players: usize) -> Self {
        let rows = |columns: usize| vec![Score::default(); agents * columns];
        Self { agents, players, by_seat: rows(players), by_seats_held: rows(players), by_opponent: rows(agents) }
    }

    #[inline(never)]
    fn count_and_redraw(&mut self, order: &mut SeatOrder, crowd: &[usize], key: SeedKey) {
        self.add(order);
        *order = SeatOrder::new(draw_seats(crowd, self.players, key));
    }

    /// It has no branch that depends on the seating, which a processor could not foresee in a crowd.
    #[inline]
    fn add(&mut self, SeatOrder { slots, finished, wins }: &SeatOrder) {
        for (seat, &slot) in slots.iter().enumerate() {
            // An agent's first seat speaks for the rest.
            let is_first = u64::from(slots[..seat].iter().fold(true, |is_first, &other| is_first & (other != slot)));
            let (mut held, mut own_wins) = (0, 0);
            for (&other, &won) in slots.iter().zip(wins) {
                held += usize::from(other == slot);
                own_wins += won * u64::from(other == slot);
                self.by_opponent[other * self.agents + slot].add(is_first * finished, is_first * won);
            }
            self.by_seat[slot * self.players + seat].add(*finished, wins[seat]);
            self.by_seats_held[slot * self.players + held - 1].add(is_first * finished, is_first * own_wins);
        }
    }

    fn hand_to(&self, roster: &Roster, counter: &mut WinCounter, is_counted: impl Fn(Group) -> bool) {
        let mut count = |group, seats: usize, Score { games, wins }| {
            if games > 0 && is_counted(group) {
                counter.count(group, Wins::holding(seats as u64, games, wins));
            }
        };
        for (slot, agent) in roster.ids().enumerate() {
            for seat in Seat::all(self.players) {
                let place = slot * self.players + seat.index();
                count(Group::AgentInSeat(agent, seat), 1, self.by_seat[place]);
                count(Group::Agent(agent), seat.number(), self.by_seats_held[place]);
            }
            for (other, opponent) in roster.ids().enumerate().filter(|&(other, _)| other != slot) {
                count(Group::AgentAgainst(agent, opponent), 1, self.by_opponent[slot * self.agents + other]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{AgentId, LineUp, Seating};

    #[test]
    fn an_agent_in_two_seats_has_the_sums_of_a_ratio() {
        let [a, b] = [AgentId(0), AgentId(7)];
        let mut agent_wins = AgentWins::new(2, 3);
        for (slots, finished, won) in [([0, 0, 1], 10, [2, 3, 5]), ([1, 0, 1], 4, [1, 3, 0])] {
            let wins = std::array::from_fn(|seat| won.get(seat).copied().unwrap_or(0));
            agent_wins.add(&SeatOrder { slots: slots.into_iter().collect(), finished, wins });
        }
        let mut counter = WinCounter::default();
        agent_wins.hand_to(&Roster::of(&LineUp::new(Seating::Crowd, vec![0, 7], 3)), &mut counter, |_| true);
        let wins = counter.finish();
        let of_a = Wins { games: 14, seats: 24, wins: 8, seats_squared: 44, wins_by_seats: 13 };
        assert_eq!(wins.get(Group::Agent(a)), Some(&of_a));
        assert_eq!(wins.get(Group::AgentInSeat(a, Seat::new(1))), Some(&Wins::holding(1, 14, 6)));
        assert_eq!(wins.get(Group::AgentAgainst(b, a)), Some(&Wins::holding(1, 18, 6)));
        // Two agents, four pairs of agent and seat, and two matchups.
        assert_eq!(wins.iter().count(), 8);
    }
}
