//! Counts of what happened. They are all integers, so they merge in any order to the same bytes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::engine::{Measures, Seat};

/// One outright win. Every tie of up to 18 seats divides it exactly.
pub(crate) const WHOLE_WIN: u64 = 12_252_240;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub games: u64,
    pub capped: u64,
    pub forfeits: u64,
    pub ties: u64,
    /// By seat, in units of [`WHOLE_WIN`].
    pub wins: Vec<u64>,
    /// Finished games by their number of rounds.
    pub lengths: BTreeMap<u32, u64>,
    pub metrics: Vec<Ratio>,
    pub agents: Vec<AgentTally>,
}

/// An agent's place in [`Setup::agents`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct AgentId(pub u16);

impl AgentId {
    pub fn all(agents: usize) -> impl Iterator<Item = Self> + Clone {
        (0..agents as u16).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Seats whose wins are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Group {
    Agent(AgentId),
    AgentInSeat(AgentId, Seat),
    /// The first agent, in the games that had the second.
    AgentAgainst(AgentId, AgentId),
}

/// What a [`Group`] did in the finished games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wins {
    /// Games in which it held a seat.
    pub games: u64,
    pub seats: u64,
    /// In units of [`WHOLE_WIN`].
    pub wins: u64,
}

/// One agent's finished games. With s its seats in a game and w its share of the win:
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AgentTally {
    /// Games with s > 0.
    pub games: u64,
    /// The sum of s².
    pub seats_squared: u64,
    /// The sum of w × s.
    pub wins_by_seats: u128,
    /// Games and wins in each seat.
    pub by_seat: Vec<Record>,
    /// Seats played and wins with each agent at the table.
    pub against: Vec<Record>,
    /// Decisions by each line of a priority agent, then by its fallback.
    pub rule_counts: Vec<u64>,
    /// The games that it forfeited, which are not among the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeits: Option<Box<Forfeits>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forfeits {
    pub count: u64,
    /// The earliest such game, and what the bot did in it.
    pub first: (u64, String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub played: u64,
    /// In units of [`WHOLE_WIN`].
    pub wins: u64,
}

/// The sums behind a metric: each game gives a total t, in fixed point, and a count c.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ratio {
    pub t: i128,
    pub tt: i128,
    pub tc: i128,
    pub c: u64,
    pub cc: u128,
}

impl Ratio {
    /// Fixed-point units in 1.
    pub const SCALE: f64 = 1_048_576.0;
    /// Larger totals are clamped, which keeps the sum of squares in range for any allowed run.
    const LIMIT: f64 = 1e8;
}

/// Adds each figure that a game reports to the next metric.
pub(super) struct Recorder<'a>(pub std::slice::IterMut<'a, Ratio>);

impl Measures for Recorder<'_> {
    #[inline]
    fn ratio(&mut self, total: f64, count: u32) {
        let Some(sums) = self.0.next() else { return };
        let t = i128::from((total.clamp(-Ratio::LIMIT, Ratio::LIMIT) * Ratio::SCALE) as i64);
        let c = u64::from(count);
        sums.merge(&Ratio { t, tt: t * t, tc: t * i128::from(c), c, cc: (c * c).into() });
    }
}

trait Merge: Clone + Default {
    fn merge(&mut self, other: &Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }
}

impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, other: &Self) {
        if self.len() < other.len() {
            self.reserve_exact(other.len() - self.len());
            self.resize(other.len(), T::default());
        }
        self.iter_mut().zip(other).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

impl Merge for Record {
    fn merge(&mut self, other: &Self) {
        self.played += other.played;
        self.wins += other.wins;
    }
}

impl Merge for Ratio {
    #[inline]
    fn merge(&mut self, other: &Self) {
        self.t += other.t;
        self.tt += other.tt;
        self.tc += other.tc;
        self.c += other.c;
        self.cc += other.cc;
    }
}

impl Merge for AgentTally {
    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.seats_squared += other.seats_squared;
        self.wins_by_seats += other.wins_by_seats;
        self.by_seat.merge(&other.by_seat);
        self.against.merge(&other.against);
        self.rule_counts.merge(&other.rule_counts);
        other.forfeits.iter().for_each(|theirs| self.add_forfeits(theirs));
    }
}

impl Forfeits {
    pub fn first_game(&self) -> u64 {
        self.first.0
    }

    /// What the bot did in that game.
    pub fn reason(&self) -> &str {
        &self.first.1
    }
}

impl AgentTally {
    pub(super) fn add_forfeits(&mut self, more: &Forfeits) {
        let own = self.forfeits.get_or_insert_with(|| Box::new(Forfeits { count: 0, ..more.clone() }));
        own.count += more.count;
        if more.first < own.first {
            own.first = more.first.clone();
        }
    }

    /// Seats played and wins, over all seats.
    pub fn total(&self) -> Record {
        let mut total = Record::default();
        self.by_seat.iter().for_each(|seat| total.merge(seat));
        total
    }
}

impl Tally {
    /// Changes whenever what is counted does, so that stored tallies are not reused.
    pub const VERSION: u32 = 1;

    pub(super) fn new(players: usize, agents: usize, metrics: usize) -> Self {
        let agent = AgentTally {
            by_seat: vec![Record::default(); players],
            against: vec![Record::default(); agents],
            ..AgentTally::default()
        };
        Self {
            wins: vec![0; players],
            metrics: vec![Ratio::default(); metrics],
            agents: vec![agent; agents],
            ..Self::default()
        }
    }

    /// Whether games of this setup could have given it. One that was read from a file may hold anything.
    pub fn is_possible(&self, setup: &Setup) -> bool {
        let Some(finished) = self.capped.checked_add(self.forfeits).and_then(|rest| self.games.checked_sub(rest))
        else {
            return false;
        };
        let total = |counts: &mut dyn Iterator<Item = &u64>| counts.map(|&count| u128::from(count)).sum::<u128>();
        let (games, seats) = (u128::from(self.games), setup.players as u128);
        let wins = games * u128::from(WHOLE_WIN);
        let record = |record: &Record| u128::from(record.played) <= games * seats && u128::from(record.wins) <= wins;
        let agent = |agent: &AgentTally| {
            (agent.by_seat.len(), agent.against.len()) == (setup.players, setup.agents.len())
                && agent.by_seat.iter().chain(&agent.against).all(record)
                && agent.games <= finished
                && u128::from(agent.seats_squared) <= games * seats * seats
                && agent.wins_by_seats <= wins * seats
                && total(&mut agent.rule_counts.iter()) <= games << 24
                && agent.forfeits.as_ref().is_none_or(|forfeits| forfeits.count <= self.forfeits)
        };
        let metric = |sums: &Ratio| {
            [sums.t, sums.tt, sums.tc].iter().all(|sum| sum.unsigned_abs() <= games << 95)
                && u128::from(sums.c) <= games << 32
                && sums.cc <= games << 64
        };
        (self.wins.len(), self.agents.len()) == (setup.players, setup.agents.len())
            && self.ties <= finished
            && total(&mut self.wins.iter()) <= wins
            && total(&mut self.lengths.values()) == u128::from(finished)
            && self.agents.iter().all(agent)
            && self.metrics.iter().all(metric)
    }

    pub fn wins_of(&self, group: Group) -> Wins {
        let (Group::Agent(agent) | Group::AgentInSeat(agent, _) | Group::AgentAgainst(agent, _)) = group;
        let Some(agent) = self.agents.get(agent.index()) else { return Wins::default() };
        let record = match group {
            Group::Agent(_) => agent.total(),
            Group::AgentInSeat(_, seat) => agent.by_seat.get(seat.index()).copied().unwrap_or_default(),
            Group::AgentAgainst(_, opponent) => agent.against[opponent.index()],
        };
        Wins { games: agent.games, seats: record.played, wins: record.wins }
    }

    pub fn forfeits_of(&self, agent: AgentId) -> Option<&Forfeits> {
        self.agents.get(agent.index())?.forfeits.as_deref()
    }

    /// Decisions by each line of a priority agent, then by its fallback. None for any other agent.
    pub fn rule_counts(&self, agent: AgentId) -> &[u64] {
        self.agents.get(agent.index()).map_or(&[], |agent| &agent.rule_counts)
    }

    /// Each number of rounds, with the finished games that took it.
    pub fn games_by_length(&self) -> impl Iterator<Item = (u32, u64)> {
        self.lengths.iter().map(|(&rounds, &games)| (rounds, games))
    }

    /// Games that reached an end under the rules.
    pub fn finished(&self) -> u64 {
        self.games - self.capped - self.forfeits
    }

    /// Adds the wins by seat of `finished` games, all with the agents `seats`.
    pub(super) fn add_wins(&mut self, seats: &[usize], finished: u64, wins: &[u64]) {
        let mut present = seats.to_vec();
        present.sort_unstable();
        present.dedup();
        for (seat, (&agent, &wins)) in seats.iter().zip(wins).enumerate() {
            let (record, held) = (Record { played: finished, wins }, seats.iter().filter(|&&a| a == agent).count());
            self.wins[seat] += wins;
            let tally = &mut self.agents[agent];
            tally.by_seat[seat].merge(&record);
            tally.seats_squared += finished * held as u64;
            tally.wins_by_seats += u128::from(wins) * held as u128;
            present.iter().for_each(|&opponent| tally.against[opponent].merge(&record));
        }
        present.iter().for_each(|&agent| self.agents[agent].games += finished);
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.capped += other.capped;
        self.forfeits += other.forfeits;
        self.ties += other.ties;
        self.wins.merge(&other.wins);
        other.lengths.iter().for_each(|(&rounds, games)| *self.lengths.entry(rounds).or_default() += games);
        self.metrics.merge(&other.metrics);
        self.agents.merge(&other.agents);
    }
}
