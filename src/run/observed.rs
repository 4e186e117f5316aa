//! One trial's games, and the figures that they give.

use std::sync::Arc;

use crate::engine::{GameInfo, Unit};
use crate::experiment::{Figure, Goal};
use crate::sim::{AgentTally, Ratio, Tally, WHOLE_WIN};
use crate::stats::{self, Confidence, Estimate, Moments, Verdict};

/// A variant with more than this share of capped or forfeited games is never fair, nor recommended.
const MOST_UNFINISHED: f64 = 0.01;

/// A tally, with the names needed to read it.
#[derive(Clone, Debug)]
pub(crate) struct Observed {
    pub agents: Arc<[String]>,
    pub tally: Tally,
    /// How far each line-up's series has been asked for.
    pub(super) reached: u64,
}

fn in_wins(units: u64) -> f64 {
    units as f64 / WHOLE_WIN as f64
}

impl Observed {
    pub fn players(&self) -> usize {
        self.tally.wins.len()
    }

    pub fn too_often_unfinished(&self) -> bool {
        (self.tally.games - self.tally.finished()) as f64 > MOST_UNFINISHED * self.tally.games as f64
    }

    /// `None` in a solo game, or before any game.
    pub fn verdict(&self, info: &GameInfo, goal: &Goal, confidence: Confidence) -> Option<Verdict> {
        let verdict = self.estimate(&Figure::SeatGap, info, goal, confidence).map(|gap| gap.verdict(goal.tolerance));
        let trusted = verdict.filter(|&verdict| verdict != Verdict::Fair || !self.too_often_unfinished());
        (self.players() > 1).then(|| trusted.unwrap_or(Verdict::Undecided))
    }

    /// `None` when the table lacks that seat or agent, or no game finished.
    pub fn estimate(&self, figure: &Figure, info: &GameInfo, goal: &Goal, confidence: Confidence) -> Option<Estimate> {
        let tally = &self.tally;
        let (games, finished) = (tally.games as f64, tally.finished() as f64);
        match figure {
            Figure::SeatGap => {
                let wins: Vec<f64> = tally.wins.iter().copied().map(in_wins).collect();
                stats::gap(&wins, finished, goal.seat_targets.as_deref(), confidence)
            }
            Figure::SeatWinRate(seat) => stats::rate(in_wins(*tally.wins.get(seat.index())?), finished, confidence),
            Figure::AgentWinRate(name) => {
                agent_win_rate(tally.agents.get(self.agents.iter().position(|agent| agent == name)?)?, confidence)
            }
            Figure::Rounds => {
                let sum =
                    |power| tally.lengths.iter().map(|(&r, &n)| u128::from(r).pow(power) * u128::from(n)).sum::<u128>();
                let (t, tt) = (sum(1) as f64, sum(2) as f64);
                stats::mean(Moments { games: tally.finished(), t, tt, tc: t, c: finished, cc: finished }, confidence)
            }
            Figure::MedianRounds => stats::median(&tally.lengths, confidence),
            Figure::TieRate => stats::rate(tally.ties as f64, finished, confidence),
            Figure::CappedRate => stats::rate(tally.capped as f64, games, confidence),
            Figure::ForfeitRate => stats::rate(tally.forfeits as f64, games, confidence),
            Figure::Metric(index, _) => {
                let sums = moments(tally.metrics.get(figure.metric_place(info, self.players())?)?, tally.finished());
                match info.metrics[*index].unit {
                    Unit::Rate => stats::rate_of_ratio(sums, confidence),
                    Unit::Amount => stats::mean(sums, confidence),
                }
            }
        }
    }
}

fn moments(sums: &Ratio, games: u64) -> Moments {
    let unit = Ratio::SCALE;
    let (t, tt, tc) = (sums.t as f64 / unit, sums.tt as f64 / (unit * unit), sums.tc as f64 / unit);
    Moments { games, t, tt, tc, c: sums.c as f64, cc: sums.cc as f64 }
}

/// Wins over seats played. A game's share of the win is at most 1, so its square is at most itself.
fn agent_win_rate(agent: &AgentTally, confidence: Confidence) -> Option<Estimate> {
    let (total, tc) = (agent.total(), agent.wins_by_seats as f64 / WHOLE_WIN as f64);
    let (t, c, cc) = (in_wins(total.wins), total.played as f64, agent.seats_squared as f64);
    stats::rate_of_ratio(Moments { games: agent.games, t, tt: t, tc, c, cc }, confidence)
}
