//! Whether a game is fair, and when its games cannot say.

use std::collections::BTreeMap;

use lab_engine::{GameInfo, Rivalry, Seat};
use lab_experiment::{Figure, Goal};
use lab_sim::{Group, WHOLE_WIN};
use lab_stats::{Confidence, Estimate, Verdict};

use super::observed::Observed;

/// Fewer shared wins than this could look like teams by luck.
const FEWEST_TEAM_WINS: u64 = 10;

/// Why the gap between seats or teams says nothing of fairness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoVerdict {
    /// It is a solo or a co-operative game.
    OneSide,
    /// Games end, but none has a winner.
    NobodyWins,
    /// Some seats have other agents or opponents than the rest, so the gap measures them too.
    SkillInSeats,
    /// Seats win together as teams do, but each such win counts as a tie.
    UndeclaredTeams,
    /// A trained player at the table loses to `greedy`, or to one of the game's own bots.
    WeakPlayers,
    /// A challenger beats the trained players by enough to overturn it.
    Beaten,
}

impl Observed {
    pub fn verdict(&self, info: &GameInfo, goal: &Goal, confidence: Confidence) -> Result<Verdict, NoVerdict> {
        if let Some(reason) = self.why_no_verdict(info) {
            return Err(reason);
        }
        let gap = self.estimate(&Figure::FairnessGap, info, goal, confidence);
        if gap.is_some_and(|gap| self.could_be_overturned(gap, goal.tolerance)) {
            return Err(NoVerdict::Beaten);
        }
        Ok(gap.map_or(Verdict::Undecided, |gap| gap.verdict_despite(self.unfinished(), goal.tolerance)))
    }

    /// Whether a challenger could move a gap, or a win rate's miss, to the other side of its limit.
    pub fn could_be_overturned(&self, figure: Estimate, limit: f64) -> bool {
        (figure.value - limit).abs() < self.reach_of_challenger
    }

    /// The reasons that hold whatever the gap is.
    pub fn why_no_verdict(&self, info: &GameInfo) -> Option<NoVerdict> {
        if self.has_weak_players {
            Some(NoVerdict::WeakPlayers)
        } else if info.rivalry.has_one_side(self.players()) {
            Some(NoVerdict::OneSide)
        } else if self.nobody_wins() {
            Some(NoVerdict::NobodyWins)
        } else if self.mixes_seat_and_skill {
            Some(NoVerdict::SkillInSeats)
        } else if info.rivalry == Rivalry::Seats && self.looks_like_teams() {
            Some(NoVerdict::UndeclaredTeams)
        } else {
            None
        }
    }

    /// Whether no seat ever wins alone, or all the shared wins are those of seats that win exactly alike.
    fn looks_like_teams(&self) -> bool {
        let tally = &self.tally;
        if tally.ties < FEWEST_TEAM_WINS {
            return false;
        }
        let mut seats_by_wins: BTreeMap<u64, u64> = BTreeMap::new();
        for seat in Seat::all(self.players()) {
            *seats_by_wins.entry(tally.wins_of(Group::Seat(seat)).wins).or_default() += 1;
        }
        // A game that is always drawn is just that.
        if seats_by_wins.len() == 1 && tally.ties == tally.finished() {
            return false;
        }
        let wins_of_sets = |fewest_seats: u64| -> u64 {
            seats_by_wins.iter().filter(|(_, seats)| **seats >= fewest_seats).map(|(wins, seats)| wins * seats).sum()
        };
        [wins_of_sets(1), wins_of_sets(2)].contains(&(tally.ties * WHOLE_WIN))
    }
}
