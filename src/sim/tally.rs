//! Counts of what happened. They are all integers, so they merge in any order to the same bytes.

use lab_engine::Measures;

use super::sparse::Merge;
use super::{AgentId, Group, Setup, Sparse, WHOLE_WIN, Wins};

/// What happened in some games of one setup. The default is of no games, and merges with any.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub players: usize,
    pub games: u64,
    pub capped: u64,
    pub forfeits: u64,
    pub ties: u64,
    /// Games in which the rules named only part of a winning team.
    pub split_teams: u64,
    /// Read it with [`Tally::wins_of`], which also knows the groups that are not kept.
    pub wins: Sparse<Group, Wins>,
    /// Finished games by their number of rounds, or of decisions in a script with no rounds.
    pub lengths: Sparse<u32, u64>,
    pub metrics: Box<[Ratio]>,
    /// For each priority agent: the decisions by each line, then by its fallback.
    pub decisions: Sparse<AgentId, Box<[u64]>>,
    pub forfeits_by_agent: Sparse<AgentId, Forfeits>,
}

/// The games that one agent forfeited.
#[derive(Clone, Debug, PartialEq)]
pub struct Forfeits {
    pub count: u64,
    first_game: u64,
    reason: String,
}

impl Forfeits {
    pub fn new(count: u64, first_game: u64, reason: String) -> Self {
        Self { count, first_game, reason }
    }

    pub fn first_game(&self) -> u64 {
        self.first_game
    }

    /// What the bot did in that game.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl Merge for Forfeits {
    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        // Line-ups number their games alike, so the reason breaks a tie, whichever came in first.
        if (other.first_game, &other.reason) < (self.first_game, &self.reason) {
            self.first_game = other.first_game;
            self.reason.clone_from(&other.reason);
        }
    }
}

/// The sums behind a metric: each game gives a total t, in fixed point, and a count c.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ratio {
    pub t: i128,
    pub tt: i128,
    pub tc: i128,
    pub c: u64,
    pub cc: u128,
    /// Whether any total was below 0. If none was, the metric is taken for a count.
    pub has_negative: bool,
}

impl Ratio {
    /// Fixed-point units in 1.
    pub const SCALE: f64 = 1_048_576.0;
    /// Larger totals are clamped, which keeps the sum of squares in range for any allowed run.
    const LIMIT: f64 = 1e8;

    /// The total of every game, if they all had the same one and a count of 1. Fixed point has cut it short, so it
    /// is restored to the simplest number that it could have been.
    pub fn constant(&self) -> Option<f64> {
        let games = i128::from(self.c);
        let each = self.t.checked_div(games).filter(|_| self.cc == u128::from(self.c))?;
        if each * games != self.t || (each * each).checked_mul(games) != Some(self.tt) {
            return None;
        }
        let stored = each as f64 / Self::SCALE;
        let fractions = [1, 10, 100, 1000, 10_000, 100_000].into_iter().chain(2..1000).map(f64::from);
        let mut near = fractions.map(|parts| (stored * parts).round() / parts);
        Some(near.find(|number| (number * Self::SCALE) as i128 == each).unwrap_or(stored))
    }

    /// A total takes 47 bits, and a count 32.
    fn is_possible(&self, games: u128) -> bool {
        [self.t, self.tt, self.tc].iter().all(|sum| sum.unsigned_abs() <= games << 95)
            && u128::from(self.c) <= games << 32
            && self.cc <= games << 64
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
        self.has_negative |= other.has_negative;
    }
}

/// Adds each figure that a game reports to the next metric.
pub(crate) struct Recorder<'a>(pub std::slice::IterMut<'a, Ratio>);

impl Measures for Recorder<'_> {
    #[inline]
    fn ratio(&mut self, total: f64, count: u32) {
        let Some(sums) = self.0.next() else { return };
        let t = i128::from((total.clamp(-Ratio::LIMIT, Ratio::LIMIT) * Ratio::SCALE) as i64);
        let c = u64::from(count);
        sums.merge(&Ratio { t, tt: t * t, tc: t * i128::from(c), c, cc: (c * c).into(), has_negative: t < 0 });
    }
}

impl Tally {
    /// Changes whenever what is counted does, so that stored tallies are not reused. How they are stored has
    /// a version of its own, in the ledger.
    pub const VERSION: u32 = 1;

    /// Of no games. It lists every line of the setup's priority agents, so that one that never decides shows as 0.
    pub fn empty(setup: &Setup) -> Self {
        let lines = AgentId::all(setup.agents.len()).zip(&setup.agents).map(|(id, agent)| (id, agent.lines().len()));
        let decisions = lines.filter(|(_, lines)| *lines > 0).map(|(id, lines)| (id, vec![0; lines + 1].into()));
        Self { players: setup.players, decisions: decisions.collect(), ..Self::default() }
    }

    pub fn wins_of(&self, group: Group) -> Wins {
        let Group::Seat(seat) = group else { return self.wins.get(group).copied().unwrap_or_default() };
        let mut total = Wins::default();
        for (kept, wins) in self.wins.iter() {
            if matches!(kept, Group::AgentInSeat(_, held) if held == seat) {
                total.merge(wins);
            }
        }
        total
    }

    pub fn forfeits_of(&self, agent: AgentId) -> Option<&Forfeits> {
        self.forfeits_by_agent.get(agent)
    }

    /// Decisions by each line of a priority agent, then by its fallback. None for any other agent.
    pub fn rule_counts(&self, agent: AgentId) -> &[u64] {
        self.decisions.get(agent).map_or(&[], |counts| counts)
    }

    /// Each number of rounds, with the finished games that took it.
    pub fn games_by_length(&self) -> impl Iterator<Item = (u32, u64)> {
        self.lengths.iter().map(|(rounds, &games)| (rounds, games))
    }

    /// Games that reached an end under the rules.
    pub fn finished(&self) -> u64 {
        self.games - self.capped - self.forfeits
    }

    pub fn merge(&mut self, other: &Self) {
        self.players = self.players.max(other.players);
        self.games += other.games;
        self.capped += other.capped;
        self.forfeits += other.forfeits;
        self.ties += other.ties;
        self.split_teams += other.split_teams;
        self.wins.merge(&other.wins);
        self.lengths.merge(&other.lengths);
        self.metrics.merge(&other.metrics);
        self.decisions.merge(&other.decisions);
        self.forfeits_by_agent.merge(&other.forfeits_by_agent);
    }

    /// Whether games of this setup could have given it. One that was read from a file may hold anything.
    pub fn is_possible(&self, setup: &Setup) -> bool {
        let unfinished = u128::from(self.capped) + u128::from(self.forfeits);
        self.players == setup.players
            && self.games <= u64::from(u32::MAX)
            && unfinished <= u128::from(self.games)
            && self.ties.max(self.split_teams) <= self.finished()
            && total(self.games_by_length().map(|(_, games)| games)) == u128::from(self.finished())
            && self.metrics.iter().all(|sums| sums.is_possible(self.games.into()))
            && self.has_possible_wins(setup)
            && self.has_possible_decisions(setup)
            && self.forfeits_by_agent.iter().all(|(agent, own)| setup.has(agent) && own.count <= self.forfeits)
    }

    fn has_possible_wins(&self, setup: &Setup) -> bool {
        let players = self.players as u64;
        let most = Wins::holding(players, self.games, self.games * players * WHOLE_WIN);
        let is_kept = |group| match group {
            Group::Seat(_) => false,
            Group::Agent(agent) => setup.has(agent),
            Group::AgentInSeat(agent, seat) => setup.has(agent) && seat.index() < self.players,
            Group::AgentAgainst(agent, opponent) => setup.has(agent) && setup.has(opponent) && agent != opponent,
            Group::TagInSeat(_, _, seat) | Group::TagAgainst { seat, .. } => seat.index() < self.players,
            Group::Turn(turn) => turn < self.players,
            Group::Team(_) | Group::Tag(..) | Group::TagOnTeam { .. } | Group::Card(_) => true,
        };
        let by_seat = self.wins.iter().filter(|(group, _)| matches!(group, Group::AgentInSeat(..)));
        let by_agent = self.wins.iter().filter(|(group, _)| matches!(group, Group::Agent(_)));
        total(by_seat.map(|(_, sums)| sums.wins)) <= u128::from(most.wins)
            // Version 1 of the ledger left forfeited games out of this, so a block that has any is played again.
            && total(by_agent.map(|(_, sums)| sums.seats)) == u128::from((self.games - self.capped) * players)
            && self.wins.iter().all(|(group, sums)| {
                is_kept(group)
                    && sums.games <= sums.seats
                    && sums.seats <= most.seats
                    && sums.wins <= most.wins
                    && sums.seats_squared <= most.seats_squared
                    && sums.wins_by_seats <= most.wins_by_seats
            })
    }

    fn has_possible_decisions(&self, setup: &Setup) -> bool {
        const MOST_IN_A_GAME: u128 = 1 << 24;
        self.decisions.iter().all(|(agent, counts)| {
            setup.agents.get(agent.index()).is_some_and(|spec| counts.len() == spec.lines().len() + 1)
                && total(counts.iter().copied()) <= u128::from(self.games) * MOST_IN_A_GAME
        })
    }
}

/// A sum that cannot overflow.
fn total(counts: impl Iterator<Item = u64>) -> u128 {
    counts.map(u128::from).sum()
}
