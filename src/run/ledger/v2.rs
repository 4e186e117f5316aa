//! A tally as version 2 of the ledger stores it. It names only the agents that played.
//!
//! Seats, turns, agents and tags count from 0. A change that an older record cannot be read under needs a version 3.

use lab_engine::{MAX_SEATS, Seat, TagId};
use lab_sim::{AgentId, Forfeits, Group, Ratio, Setup, Sparse, Tally, Wins};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTally {
    pub players: usize,
    pub games: u64,
    pub capped: u64,
    pub forfeits: u64,
    pub ties: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub split_teams: u64,
    pub wins: Vec<(StoredGroup, StoredWins)>,
    /// Rounds, and the finished games that took that many.
    pub lengths: Vec<(u32, u64)>,
    pub metrics: Vec<StoredRatio>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<StoredDecisions>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits_by_agent: Vec<StoredForfeits>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredGroup {
    Seat(usize),
    Agent(u16),
    AgentInSeat(u16, usize),
    AgentAgainst(u16, u16),
    Team(String),
    /// The tag and its value.
    Tag(usize, String),
    /// The tag, its value and the seat.
    TagInSeat(usize, String, usize),
    /// The tag, its value and the team.
    TagOnTeam(usize, String, String),
    /// The tag, its value, the opponent's value and the seat.
    TagAgainst(usize, String, String, usize),
    Card(String),
    Turn(usize),
}

/// The fields of [`Wins`]. A record has many, so they go unnamed.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum StoredWins {
    /// `games` and `wins`, of a group with one seat a game.
    OneSeat([u64; 2]),
    /// `games`, `seats`, `wins`, `seats_squared` and `wins_by_seats`.
    Any([u64; 5]),
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRatio {
    t: i128,
    tt: i128,
    tc: i128,
    c: u64,
    cc: u128,
    /// Version 1 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    negative: Option<bool>,
}

impl StoredRatio {
    fn new(&Ratio { t, tt, tc, c, cc, has_negative }: &Ratio) -> Self {
        Self { t, tt, tc, c, cc, negative: Some(has_negative) }
    }

    fn into_ratio(self) -> Ratio {
        let Self { t, tt, tc, c, cc, negative } = self;
        // Values that are never below 0 have a sum whose square is at least the sum of their squares.
        let must_have_negative = t < 0 || t.saturating_mul(t) < tt;
        Ratio { t, tt, tc, c, cc, has_negative: negative.unwrap_or(must_have_negative) }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredDecisions {
    pub agent: u16,
    /// By each line of a priority agent, then by its fallback.
    pub counts: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredForfeits {
    pub agent: u16,
    pub count: u64,
    pub first_game: u64,
    pub reason: String,
}

impl StoredTally {
    pub fn new(tally: &Tally) -> Self {
        let decisions = tally.decisions.iter().filter_map(|(agent, counts)| StoredDecisions::new(agent.0, counts));
        let forfeits = tally.forfeits_by_agent.iter().map(|(agent, forfeits)| StoredForfeits {
            agent: agent.0,
            count: forfeits.count,
            first_game: forfeits.first_game(),
            reason: forfeits.reason().to_owned(),
        });
        Self {
            players: tally.players,
            games: tally.games,
            capped: tally.capped,
            forfeits: tally.forfeits,
            ties: tally.ties,
            split_teams: tally.split_teams,
            wins: tally.wins.iter().map(|(group, &wins)| (group.into(), wins.into())).collect(),
            lengths: tally.games_by_length().collect(),
            metrics: tally.metrics.iter().map(StoredRatio::new).collect(),
            decisions: decisions.collect(),
            forfeits_by_agent: forfeits.collect(),
        }
    }

    /// `None` unless games of this setup could have given it.
    pub fn into_tally(self, setup: &Setup) -> Option<Tally> {
        let wins = self.wins.into_iter().map(|(group, wins)| Some((group.into_group()?, wins.into())));
        let metrics = self.metrics.into_iter().map(StoredRatio::into_ratio);
        let decisions = self.decisions.into_iter().map(|stored| (AgentId(stored.agent), stored.counts.into()));
        let forfeits = self
            .forfeits_by_agent
            .into_iter()
            .map(|stored| (AgentId(stored.agent), Forfeits::new(stored.count, stored.first_game, stored.reason)));
        let mut tally = Tally {
            players: self.players,
            games: self.games,
            capped: self.capped,
            forfeits: self.forfeits,
            ties: self.ties,
            split_teams: self.split_teams,
            wins: Sparse::from_distinct(wins.collect::<Option<Vec<_>>>()?)?,
            lengths: Sparse::from_distinct(self.lengths)?,
            metrics: metrics.collect(),
            decisions: Sparse::from_distinct(decisions)?,
            forfeits_by_agent: Sparse::from_distinct(forfeits)?,
        };
        if !tally.is_possible(setup) {
            return None;
        }
        // Puts back the agents that made no decision.
        tally.merge(&Tally::empty(setup));
        Some(tally)
    }
}

impl StoredDecisions {
    /// `None` for an agent that made no decision.
    pub fn new(agent: u16, counts: &[u64]) -> Option<Self> {
        counts.iter().any(|&count| count > 0).then(|| Self { agent, counts: counts.to_vec() })
    }
}

impl StoredGroup {
    fn into_group(self) -> Option<Group> {
        let seat = |index| (index < MAX_SEATS).then(|| Seat::new(index));
        let name = |text: String| text.as_str().into();
        Some(match self {
            Self::Seat(index) => Group::Seat(seat(index)?),
            Self::Agent(agent) => Group::Agent(AgentId(agent)),
            Self::AgentInSeat(agent, index) => Group::AgentInSeat(AgentId(agent), seat(index)?),
            Self::AgentAgainst(agent, opponent) => Group::AgentAgainst(AgentId(agent), AgentId(opponent)),
            Self::Team(team) => Group::Team(name(team)),
            Self::Card(card) => Group::Card(name(card)),
            Self::Turn(turn) => Group::Turn(turn),
            Self::Tag(tag, value) => Group::Tag(TagId::new(tag), name(value)),
            Self::TagInSeat(tag, value, index) => Group::TagInSeat(TagId::new(tag), name(value), seat(index)?),
            Self::TagOnTeam(tag, value, team) => {
                Group::TagOnTeam { tag: TagId::new(tag), value: name(value), team: name(team) }
            }
            Self::TagAgainst(tag, value, opponent, index) => Group::TagAgainst {
                tag: TagId::new(tag),
                value: name(value),
                opponent: name(opponent),
                seat: seat(index)?,
            },
        })
    }
}

impl From<Group> for StoredGroup {
    fn from(group: Group) -> Self {
        match group {
            Group::Seat(seat) => Self::Seat(seat.index()),
            Group::Agent(agent) => Self::Agent(agent.0),
            Group::AgentInSeat(agent, seat) => Self::AgentInSeat(agent.0, seat.index()),
            Group::AgentAgainst(agent, opponent) => Self::AgentAgainst(agent.0, opponent.0),
            Group::Team(team) => Self::Team(team.to_string()),
            Group::Card(card) => Self::Card(card.to_string()),
            Group::Turn(turn) => Self::Turn(turn),
            Group::Tag(tag, value) => Self::Tag(tag.index(), value.to_string()),
            Group::TagInSeat(tag, value, seat) => Self::TagInSeat(tag.index(), value.to_string(), seat.index()),
            Group::TagOnTeam { tag, value, team } => Self::TagOnTeam(tag.index(), value.to_string(), team.to_string()),
            Group::TagAgainst { tag, value, opponent, seat } => {
                Self::TagAgainst(tag.index(), value.to_string(), opponent.to_string(), seat.index())
            }
        }
    }
}

impl From<Wins> for StoredWins {
    fn from(sums: Wins) -> Self {
        let Wins { games, seats, wins, seats_squared, wins_by_seats } = sums;
        if sums == Wins::holding(1, games, wins) {
            Self::OneSeat([games, wins])
        } else {
            Self::Any([games, seats, wins, seats_squared, wins_by_seats])
        }
    }
}

impl From<StoredWins> for Wins {
    fn from(stored: StoredWins) -> Self {
        match stored {
            StoredWins::OneSeat([games, wins]) => Self::holding(1, games, wins),
            StoredWins::Any([games, seats, wins, seats_squared, wins_by_seats]) => {
                Self { games, seats, wins, seats_squared, wins_by_seats }
            }
        }
    }
}
