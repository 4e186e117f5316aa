//! The parts of a goal, each worked out from predicted rates and means.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::readings::{Gauge, GaugeId};
use crate::strategy::Search;
use lab_engine::{Seat, Unit};
use lab_experiment::{Figure, Quantity};
use lab_expr::{Bounds, Expr};
use lab_run::Observed;

/// Confirmation's intervals hold for many figures at once, and so are about this much wider than single ones.
const WIDENING: f64 = 1.5;
/// The most of the room inside a range that is given up for the sake of being shown to be in it.
const MOST_OF_THE_ROOM: f64 = 0.5;
/// Or of a figure's scale, where its range has one end.
const MOST_OF_THE_SCALE: f64 = 0.03;

/// How much room a variant must have to spare before it counts as passing. With 1, confirmation would just show it.
#[derive(Clone, Copy)]
pub(super) struct Caution(pub f64);

/// A figure of the goal, from the gauges.
pub(super) struct Term {
    /// One gauge, or the win rates behind a gap.
    parts: Vec<Part>,
    is_gap: bool,
    /// How far confirmation's interval will reach either side.
    pub margin: f64,
    /// The figure of the variant with the most games.
    pub usual: f64,
}

struct Part {
    gauge: GaugeId,
    /// The side's share under `seat_targets` or `team_targets`.
    target: f64,
}

impl Term {
    fn value(&self, figures: &[f64]) -> f64 {
        let values = || self.parts.iter().map(|part| figures[part.gauge.0] - part.target);
        let highest = values().fold(f64::NAN, f64::max);
        if self.is_gap { highest - values().fold(f64::NAN, f64::min) } else { highest }
    }
}

/// Where a figure should be.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub low: f64,
    pub high: f64,
    /// What a miss is a share of.
    pub scale: f64,
}

impl Range {
    pub fn at_most(high: f64, scale: f64) -> Self {
        Self { low: f64::NEG_INFINITY, high, scale }
    }
}

pub(super) struct Demand {
    pub term: Term,
    pub range: Range,
}

impl Demand {
    /// Below 0 when the figure is inside, with that caution. NaN if it is unknown.
    pub fn excess(&self, figures: &[f64], Caution(caution): Caution) -> f64 {
        let Range { low, high, scale } = self.range;
        let room = if self.term.is_gap { high } else { (high - low) / 2.0 };
        let most = if room.is_finite() { MOST_OF_THE_ROOM * room } else { MOST_OF_THE_SCALE * scale };
        let value = self.term.value(figures);
        ((low - value).max(value - high) + caution * self.term.margin.min(most)) / scale
    }
}

/// One line of `require`, at one table.
pub(super) struct Condition {
    pub expr: Expr<Quantity>,
    pub terms: HashMap<Figure, Term>,
}

impl Condition {
    pub fn shortfall(&self, figures: &[f64], settings: &[f64], Caution(caution): Caution) -> f64 {
        self.expr.shortfall(&|quantity| match quantity {
            Quantity::Setting(index) => Bounds::exactly(settings[*index]),
            Quantity::Figure(figure) => match self.terms.get(figure).map(|term| (term.value(figures), term.margin)) {
                Some((value, margin)) if !value.is_nan() => {
                    Bounds { low: value - caution * margin, high: value + caution * margin }
                }
                _ => Bounds::UNKNOWN,
            },
        })
    }
}

pub(super) fn scale_of(unit: Unit, size: f64) -> f64 {
    if unit == Unit::Amount && size != 0.0 { size.abs() } else { 1.0 }
}

/// Makes the terms of one table, and notes the gauges that they need.
pub(super) struct Terms<'a> {
    pub search: &'a Search<'a>,
    pub table: Option<usize>,
    pub played: Vec<Observed>,
    pub fresh_games: f64,
    pub gauges: &'a mut IndexSet<Gauge>,
}

impl Terms<'_> {
    /// `None` if no variant has had the figure.
    pub fn term(&mut self, figure: &Figure) -> Option<Term> {
        let gauge = Gauge { table: self.table, figure: figure.clone() };
        let surest = gauge.readings(self.search).into_iter().max_by(|a, b| a.games.total_cmp(&b.games))?;
        let reach = (surest.estimate.high - surest.estimate.value).max(surest.estimate.value - surest.estimate.low);
        let mut parts = Vec::new();
        for (figure, target) in self.sides(figure) {
            parts.push(Part { gauge: GaugeId(self.gauges.insert_full(Gauge { table: self.table, figure }).0), target });
        }
        Some(Term {
            parts,
            is_gap: matches!(figure, Figure::SeatGap | Figure::TeamGap),
            margin: WIDENING * reach * (surest.games / self.fresh_games).sqrt(),
            usual: surest.estimate.value,
        })
    }

    /// The win rates behind a gap, with their targets; or else the figure itself.
    fn sides(&self, figure: &Figure) -> Vec<(Figure, f64)> {
        let goal = &self.search.case().goal;
        match figure {
            Figure::SeatGap => {
                let target = |seat: Seat| goal.seat_targets.as_ref().and_then(|all| all.get(seat.index()).copied());
                let players = self.played.iter().map(Observed::players).max().unwrap_or(0);
                Seat::all(players).map(|seat| (Figure::SeatWinRate(seat), target(seat).unwrap_or(0.0))).collect()
            }
            Figure::TeamGap => {
                let target = |team| goal.team_targets.as_ref().and_then(|all| all.get(&team).copied());
                let teams = self.search.evidence.seen(self.search.question().case).teams().into_iter();
                teams.map(|team| (Figure::TeamWinRate(team), target(team).unwrap_or(0.0))).collect()
            }
            other => vec![(other.clone(), 0.0)],
        }
    }

    pub fn demand(&mut self, figure: &Figure, range: Range) -> Option<Demand> {
        Some(Demand { term: self.term(figure)?, range })
    }

    pub fn bands(&mut self) -> Vec<Demand> {
        let search = self.search;
        let info = search.plan.game.info();
        let mut demands = Vec::new();
        for band in &search.case().goal.within {
            for figure in band.figures(info, search.evidence.seen(search.question().case)) {
                let unit = figure.unit(info);
                // An end that a rate cannot pass is nothing to keep away from.
                let low = if unit == Unit::Rate && band.low <= 0.0 { f64::NEG_INFINITY } else { band.low };
                let high = if unit == Unit::Rate && band.high >= 1.0 { f64::INFINITY } else { band.high };
                let scale = scale_of(unit, band.low.abs().max(band.high.abs()));
                demands.extend(self.demand(&figure, Range { low, high, scale }));
            }
        }
        demands
    }
}
