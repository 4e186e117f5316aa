//! One trial's games, and the figures that they give.

use std::sync::Arc;

use crate::engine::{GameInfo, Seat, Unit};
use crate::experiment::{Figure, Goal};
use crate::sim::{AgentId, Group, Ratio, Tally, WHOLE_WIN, Wins};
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
        self.tally.players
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
        let games = tally.games as f64;
        let finished = tally.finished() as f64;
        match figure {
            Figure::SeatGap => {
                let wins: Vec<f64> = Seat::all(self.players()).map(|seat| self.seat_wins(seat)).collect();
                stats::gap(&wins, finished, goal.seat_targets.as_deref(), confidence)
            }
            Figure::SeatWinRate(seat) if seat.index() >= self.players() => None,
            Figure::SeatWinRate(seat) => stats::rate(self.seat_wins(*seat), finished, confidence),
            Figure::AgentWinRate(name) => {
                let agent = AgentId::all(self.agents.len()).find(|agent| self.agents[agent.index()] == *name)?;
                stats::rate_of_ratio(win_moments(tally.wins_of(Group::Agent(agent))), confidence)
            }
            Figure::Rounds => stats::mean(length_moments(tally), confidence),
            Figure::MedianRounds => stats::median(&tally.games_by_length().collect(), confidence),
            Figure::TieRate => stats::rate(tally.ties as f64, finished, confidence),
            Figure::CappedRate => stats::rate(tally.capped as f64, games, confidence),
            Figure::ForfeitRate => stats::rate(tally.forfeits as f64, games, confidence),
            Figure::Metric(index, _) => {
                let sums =
                    metric_moments(tally.metrics.get(figure.metric_place(info, self.players())?)?, tally.finished());
                match info.metrics[*index].unit {
                    Unit::Rate => stats::rate_of_ratio(sums, confidence),
                    Unit::Amount => stats::mean(sums, confidence),
                }
            }
        }
    }

    fn seat_wins(&self, seat: Seat) -> f64 {
        in_wins(self.tally.wins_of(Group::Seat(seat)).wins)
    }
}

fn metric_moments(sums: &Ratio, games: u64) -> Moments {
    let unit = Ratio::SCALE;
    Moments {
        games,
        t: sums.t as f64 / unit,
        tt: sums.tt as f64 / (unit * unit),
        tc: sums.tc as f64 / unit,
        c: sums.c as f64,
        cc: sums.cc as f64,
    }
}

fn length_moments(tally: &Tally) -> Moments {
    let mut total = 0;
    let mut squares = 0;
    for (rounds, games) in tally.games_by_length() {
        total += u128::from(rounds) * u128::from(games);
        squares += u128::from(rounds).pow(2) * u128::from(games);
    }
    let games = tally.finished();
    Moments { games, t: total as f64, tt: squares as f64, tc: total as f64, c: games as f64, cc: games as f64 }
}

/// Wins over seats played. A game's share of the win is at most 1, so its square is at most itself.
fn win_moments(sums: Wins) -> Moments {
    Moments {
        games: sums.games,
        t: in_wins(sums.wins),
        tt: in_wins(sums.wins),
        tc: in_wins(sums.wins_by_seats),
        c: sums.seats as f64,
        cc: sums.seats_squared as f64,
    }
}
