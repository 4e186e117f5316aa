//! Who sits where in each game.

use arrayvec::ArrayVec;
use lab_engine::MAX_SEATS;

use super::SeedKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    Fixed,
    Rotate,
    RoundRobin,
    /// Each seat of each game is drawn from the list, so an agent may hold several seats.
    Crowd,
}

impl Seating {
    pub const ALL: [Self; 4] = [Self::Rotate, Self::Fixed, Self::RoundRobin, Self::Crowd];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Rotate => "rotate",
            Self::RoundRobin => "round_robin",
            Self::Crowd => "crowd",
        }
    }

    pub(crate) fn line_up_count(self, distinct: usize, players: usize) -> u64 {
        if self != Self::RoundRobin {
            return 1;
        }
        let choose = |ways: u128, taken: usize| {
            ways.saturating_mul(distinct.saturating_sub(taken) as u128) / (taken as u128 + 1)
        };
        (0..players).fold(1, choose).try_into().unwrap_or(u64::MAX)
    }

    pub(crate) fn line_ups(self, list: &[usize], distinct: usize, players: usize) -> Vec<LineUp> {
        let line_up = |agents| LineUp::new(self, agents, players);
        if self != Self::RoundRobin {
            return vec![line_up(list.to_vec())];
        }
        let mut combinations = vec![Vec::new()];
        for seat in 0..players {
            let extend = |chosen: Vec<usize>| {
                let next = chosen.last().map_or(0, |last| last + 1);
                (next..=distinct - (players - seat)).map(move |agent| [chosen.as_slice(), &[agent]].concat())
            };
            combinations = combinations.into_iter().flat_map(extend).collect();
        }
        combinations.into_iter().map(line_up).collect()
    }
}

/// A list of agents, and the cycle of seat orders that its games go through.
#[derive(Clone, Debug, PartialEq)]
pub struct LineUp {
    seating: Seating,
    agents: Vec<usize>,
    players: usize,
    /// Whether the whole table also moves round a seat after each pass through the list. Without that, two agents
    /// at three seats would sit only as ABA and BAB, and the middle seat would always face two of the other.
    turns_table: bool,
}

impl LineUp {
    pub(crate) fn new(seating: Seating, agents: Vec<usize>, players: usize) -> Self {
        // A list that is longer than the table says who meets whom, and is seated as it says.
        let fills_table = seating == Seating::Rotate && agents.len() < players;
        let plain = Self { seating, agents, players, turns_table: false };
        Self { turns_table: fills_table && !plain.treats_seats_alike(), ..plain }
    }

    /// Whether moving everyone round a seat gives the same seat orders again.
    pub(crate) fn treats_seats_alike(&self) -> bool {
        let is_whole_cycle = self.seating == Seating::Rotate && self.players.is_multiple_of(self.agents.len());
        if is_whole_cycle || matches!(self.seating, Seating::RoundRobin | Seating::Crowd) {
            return true;
        }
        let mut orders: Vec<Vec<usize>> = (0..self.cycle()).map(|game| self.seats_in_cycle(game)).collect();
        let mut turned = orders.clone();
        turned.iter_mut().for_each(|order| order.rotate_left(1));
        orders.sort_unstable();
        turned.sort_unstable();
        orders == turned
    }

    /// The seating that shards' identities, and logs of version 1, rest on.
    pub fn without_turning(&self) -> Self {
        Self { turns_table: false, ..self.clone() }
    }

    /// As positions in the setup's agents. One may come twice.
    pub fn agents(&self) -> &[usize] {
        &self.agents
    }

    /// After how many games the seat orders repeat. A crowd's never do.
    pub fn period(&self) -> Option<u64> {
        (self.seating != Seating::Crowd).then(|| self.cycle())
    }

    fn cycle(&self) -> u64 {
        match self.seating {
            Seating::Fixed | Seating::Crowd => 1,
            Seating::Rotate if self.turns_table => (self.agents.len() * self.players) as u64,
            Seating::Rotate => self.agents.len() as u64,
            Seating::RoundRobin => (1..=self.players as u64).product(),
        }
    }

    /// The agent in each seat of the game with this number and key.
    pub fn seats(&self, game: u64, key: SeedKey) -> Vec<usize> {
        if self.seating == Seating::Crowd {
            draw_seats(&self.agents, self.players, key).to_vec()
        } else {
            self.seats_in_cycle(game)
        }
    }

    /// A round robin rotates each arrangement before it takes the next, so that seats are shared out
    /// evenly even when the games run out before the arrangements do.
    fn seats_in_cycle(&self, game: u64) -> Vec<usize> {
        let turn = game % self.cycle();
        let count = self.agents.len();
        let mut circle = self.agents.clone();
        if self.seating == Seating::RoundRobin {
            let mut arrangement = turn / count as u64;
            for place in 1..count {
                let choices = (count - place) as u64;
                circle.swap(place, place + (arrangement % choices) as usize);
                arrangement /= choices;
            }
        }
        let shift = (turn % count as u64) as usize;
        let mut seats: Vec<usize> = (0..self.players).map(|seat| circle[(shift + seat) % count]).collect();
        if self.turns_table {
            seats.rotate_left(turn as usize / count);
        }
        seats
    }
}

/// One of `crowd` for each seat of the game with this key.
#[inline]
pub(crate) fn draw_seats(crowd: &[usize], players: usize, key: SeedKey) -> ArrayVec<usize, MAX_SEATS> {
    let mut lots = key.seating();
    (0..players).map(|_| lots.pick(crowd)).collect()
}

/// Part of the ledger's fingerprint, so it must never change.
impl std::fmt::Display for LineUp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let agents: Vec<String> = self.agents.iter().map(usize::to_string).collect();
        write!(f, "{} [{}]{}", self.seating.name(), agents.join(", "), if self.turns_table { " turning" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::Seating;

    #[test]
    fn rotate_gives_seat_j_of_game_i_agent_i_plus_j() {
        let line_up = &Seating::Rotate.line_ups(&[0, 1, 2], 3, 3)[0];
        assert_eq!([0, 1, 2, 3].map(|game| line_up.seats_in_cycle(game)), [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 1, 2]]);
        assert_eq!(line_up.to_string(), "rotate [0, 1, 2]");
    }

    #[test]
    fn a_rotation_that_fills_the_table_gives_each_seat_the_same_tables() {
        for list in [&[0, 1][..], &[0, 1, 2], &[0, 1, 1], &[0, 0, 1, 2, 1], &[0, 0]] {
            for players in list.len()..=7 {
                let line_up = &Seating::Rotate.line_ups(list, 3, players)[0];
                let seen_from = |seat: usize| {
                    let mut orders: Vec<_> = (0..line_up.cycle()).map(|game| line_up.seats_in_cycle(game)).collect();
                    orders.iter_mut().for_each(|order| order.rotate_left(seat));
                    orders.sort();
                    orders
                };
                assert!((1..players).all(|seat| seen_from(seat) == seen_from(0)), "{list:?} at {players}");
                assert_eq!(line_up.without_turning().seats_in_cycle(7)[0], list[7 % list.len()]);
            }
        }
    }

    #[test]
    fn a_round_robin_plays_every_order_of_every_combination() {
        let line_ups = Seating::RoundRobin.line_ups(&[], 6, 4);
        assert_eq!((line_ups.len(), Seating::RoundRobin.line_up_count(6, 4)), (15, 15));
        let tables: HashSet<_> =
            line_ups.iter().flat_map(|line_up| (0..24).map(|game| line_up.seats_in_cycle(game))).collect();
        assert_eq!(tables.len(), 6 * 5 * 4 * 3);
    }
}
