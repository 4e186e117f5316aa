//! A tally as version 1 of the ledger stored it, with every agent against every other. It is only read.

use std::collections::BTreeMap;

use lab_sim::Wins;
use serde::Deserialize;

use super::v2::{self, StoredDecisions, StoredForfeits, StoredGroup, StoredRatio, StoredWins};

#[derive(Deserialize)]
struct StoredTally {
    games: u64,
    capped: u64,
    forfeits: u64,
    ties: u64,
    /// By seat. Each is the sum of the agents' wins in that seat.
    wins: Vec<u64>,
    lengths: BTreeMap<u32, u64>,
    metrics: Vec<StoredRatio>,
    agents: Vec<Agent>,
}

#[derive(Deserialize)]
struct Agent {
    games: u64,
    seats_squared: u64,
    wins_by_seats: u64,
    by_seat: Vec<Played>,
    /// With each agent at the table, itself included.
    against: Vec<Played>,
    rule_counts: Vec<u64>,
    forfeits: Option<Forfeits>,
}

#[derive(Deserialize)]
struct Played {
    /// Seats, not games.
    played: u64,
    wins: u64,
}

#[derive(Deserialize)]
struct Forfeits {
    count: u64,
    /// The earliest such game, and what the bot did in it.
    first: (u64, String),
}

/// The JSON of version 2 for that of version 1. `None` if it is no tally.
pub(super) fn upgrade(json: &str) -> Option<String> {
    let old: StoredTally = serde_json::from_str(json).ok()?;
    let mut new = v2::StoredTally {
        players: old.wins.len(),
        games: old.games,
        capped: old.capped,
        forfeits: old.forfeits,
        ties: old.ties,
        split_teams: 0,
        wins: Vec::new(),
        lengths: old.lengths.into_iter().collect(),
        metrics: old.metrics,
        decisions: Vec::new(),
        forfeits_by_agent: Vec::new(),
    };
    for (id, agent) in (0..=u16::MAX).zip(old.agents) {
        new.wins.extend(agent.wins_by_group(id)?);
        new.decisions.extend(StoredDecisions::new(id, &agent.rule_counts));
        if let Some(Forfeits { count, first: (first_game, reason) }) = agent.forfeits {
            new.forfeits_by_agent.push(StoredForfeits { agent: id, count, first_game, reason });
        }
    }
    serde_json::to_string(&new).ok()
}

impl Agent {
    /// `None` if its sums overflow.
    fn wins_by_group(&self, id: u16) -> Option<Vec<(StoredGroup, StoredWins)>> {
        let mut groups = Vec::new();
        let mut total = Wins {
            games: self.games,
            seats_squared: self.seats_squared,
            wins_by_seats: self.wins_by_seats,
            ..Wins::default()
        };
        for (seat, record) in self.by_seat.iter().enumerate().filter(|(_, record)| record.played > 0) {
            total.seats = total.seats.checked_add(record.played)?;
            total.wins = total.wins.checked_add(record.wins)?;
            groups.push((StoredGroup::AgentInSeat(id, seat), record.seat_by_seat()));
        }
        if total.games > 0 {
            groups.push((StoredGroup::Agent(id), total.into()));
        }
        for (opponent, record) in (0..=u16::MAX).zip(&self.against) {
            if opponent != id && record.played > 0 {
                groups.push((StoredGroup::AgentAgainst(id, opponent), record.seat_by_seat()));
            }
        }
        Some(groups)
    }
}

impl Played {
    fn seat_by_seat(&self) -> StoredWins {
        Wins::holding(1, self.played, self.wins).into()
    }
}

#[cfg(test)]
mod tests {
    use super::upgrade;

    #[test]
    fn forfeits_survive_and_an_agent_that_never_played_leaves_no_trace() {
        let old = r#"{"games":3,"capped":0,"forfeits":2,"ties":0,"wins":[12252240],"lengths":{"4":1},"metrics":[],
            "agents":[
                {"games":0,"seats_squared":0,"wins_by_seats":0,"by_seat":[{"played":0,"wins":0}],
                 "against":[{"played":0,"wins":0},{"played":0,"wins":0}],"rule_counts":[0,0]},
                {"games":1,"seats_squared":1,"wins_by_seats":12252240,"by_seat":[{"played":1,"wins":12252240}],
                 "against":[{"played":0,"wins":0},{"played":1,"wins":12252240}],"rule_counts":[5,2],
                 "forfeits":{"count":2,"first":[1,"crashed"]}}]}"#;
        let new = r#"{"players":1,"games":3,"capped":0,"forfeits":2,"ties":0,
            "wins":[[{"agent_in_seat":[1,0]},[1,12252240]],[{"agent":1},[1,12252240]]],
            "lengths":[[4,1]],"metrics":[],"decisions":[{"agent":1,"counts":[5,2]}],
            "forfeits_by_agent":[{"agent":1,"count":2,"first_game":1,"reason":"crashed"}]}"#;
        assert_eq!(upgrade(old), Some(new.split_whitespace().collect()));
    }
}
