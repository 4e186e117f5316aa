//! The constraints of a goal, as functions of the responses.

use std::collections::HashMap;

use indexmap::IndexSet;
use lab_engine::{Seat, Unit};
use lab_experiment::{ConstraintVariable, Figure};
use lab_expr::{Bounds, Expr};
use lab_run::Observed;
use lab_stats::Estimate;

use super::observations::{Response, ResponseId};
use crate::strategy::SearchContext;

/// Confirmation's intervals hold for many figures at once, and so are about this much wider than single ones.
const WIDENING: f64 = 1.5;
/// The slack that is asked for is at most this share of the room inside a range.
const MOST_OF_THE_ROOM: f64 = 0.5;
/// Or of a figure's scale, where its range has one end.
const MOST_OF_THE_SCALE: f64 = 0.03;

/// The slack that a constraint must have to count as met, in margins. With 1, confirmation would just show it.
#[derive(Clone, Copy)]
pub(super) struct SafetyFactor(pub f64);

/// A figure of the goal, as a function of the responses.
pub(super) struct ModelledFigure {
    /// One response, or the win rates behind a gap. Of several gaps, the largest counts.
    parts: Vec<Vec<FigureComponent>>,
    is_gap: bool,
    /// The expected half-width of confirmation's interval.
    pub margin: f64,
    /// The figure of the variant with the most games.
    pub typical: f64,
}

struct FigureComponent {
    response: ResponseId,
    /// The side's share under `seat_targets` or `team_targets`.
    target: f64,
}

impl ModelledFigure {
    fn value(&self, values: &[f64]) -> f64 {
        let of_part = |components: &Vec<FigureComponent>| {
            let terms = || components.iter().map(|component| values[component.response.0] - component.target);
            let highest = terms().fold(f64::NAN, f64::max);
            if self.is_gap { highest - terms().fold(f64::NAN, f64::min) } else { highest }
        };
        self.parts.iter().map(of_part).fold(f64::NAN, f64::max)
    }
}

/// Where a figure should be.
#[derive(Clone, Copy)]
pub(super) struct ResponseRange {
    pub low: f64,
    pub high: f64,
    /// What a violation is a share of.
    pub scale: f64,
}

impl ResponseRange {
    pub fn at_most(high: f64, scale: f64) -> Self {
        Self { low: f64::NEG_INFINITY, high, scale }
    }
}

pub(super) struct RangeConstraint {
    pub figure: ModelledFigure,
    pub range: ResponseRange,
}

impl RangeConstraint {
    /// Below 0 when the figure is in its range, with the slack that `safety` asks for. NaN if it is unknown.
    pub fn violation(&self, values: &[f64], SafetyFactor(safety): SafetyFactor) -> f64 {
        let ResponseRange { low, high, scale } = self.range;
        let room = if self.figure.is_gap { high } else { (high - low) / 2.0 };
        let most = if room.is_finite() { MOST_OF_THE_ROOM * room } else { MOST_OF_THE_SCALE * scale };
        let value = self.figure.value(values);
        ((low - value).max(value - high) + safety * self.figure.margin.min(most)) / scale
    }
}

/// One line of `require`, at one table.
pub(super) struct FormulaConstraint {
    pub expr: Expr<ConstraintVariable>,
    pub figures: HashMap<Figure, ModelledFigure>,
}

impl FormulaConstraint {
    pub fn shortfall(&self, values: &[f64], settings: &[f64], SafetyFactor(safety): SafetyFactor) -> f64 {
        self.expr.shortfall(&|quantity| match quantity {
            ConstraintVariable::Setting(index) => Bounds::exactly(settings[*index]),
            ConstraintVariable::Figure(figure) => {
                match self.figures.get(figure).map(|modelled| (modelled.value(values), modelled.margin)) {
                    Some((value, margin)) if !value.is_nan() => {
                        Bounds { low: value - safety * margin, high: value + safety * margin }
                    }
                    _ => Bounds::UNKNOWN,
                }
            }
        })
    }
}

pub(super) fn scale_of(unit: Unit, size: f64) -> f64 {
    if unit == Unit::Amount && size != 0.0 { size.abs() } else { 1.0 }
}

/// Makes the constraints of one table, and collects the responses that they need.
pub(super) struct ConstraintBuilder<'a> {
    pub search: &'a SearchContext<'a>,
    pub table: Option<usize>,
    pub played: Vec<Observed>,
    pub fresh_games: f64,
    pub responses: &'a mut IndexSet<Response>,
}

impl ConstraintBuilder<'_> {
    /// `None` if no variant has had the figure.
    pub fn modelled_figure(&mut self, figure: &Figure) -> Option<ModelledFigure> {
        let response = Response { table: self.table, figure: figure.clone() };
        let most_played = response.observations(self.search).into_iter().max_by(|a, b| a.games.total_cmp(&b.games))?;
        let Estimate { value, low, high } = most_played.estimate;
        let half_width = (high - value).max(value - low);
        let mut parts = Vec::new();
        for part in self.parts(figure) {
            let mut components = Vec::new();
            for (figure, target) in self.sides(&part) {
                let response = ResponseId(self.responses.insert_full(Response { table: self.table, figure }).0);
                components.push(FigureComponent { response, target });
            }
            parts.push(components);
        }
        Some(ModelledFigure {
            parts,
            is_gap: figure.is_gap(),
            margin: WIDENING * half_width * (most_played.games / self.fresh_games).sqrt(),
            typical: value,
        })
    }

    /// The gaps that fairness is the largest of; or else the figure itself.
    fn parts(&self, figure: &Figure) -> Vec<Figure> {
        if *figure != Figure::FairnessGap {
            return vec![figure.clone()];
        }
        let has_turns = self.played.iter().any(|observed| observed.turns_must_be_even(&self.search.case().goal));
        [Figure::side_gap(self.search.plan.game.info())]
            .into_iter()
            .chain(has_turns.then_some(Figure::TurnGap))
            .collect()
    }

    /// The win rates behind a gap, with their targets; or else the figure itself.
    fn sides(&self, figure: &Figure) -> Vec<(Figure, f64)> {
        let goal = &self.search.case().goal;
        let players = self.played.iter().map(Observed::players).max().unwrap_or(0);
        match figure {
            Figure::TurnGap => (0..players).map(|turn| (Figure::TurnWinRate(turn), 0.0)).collect(),
            Figure::SeatGap => {
                let target = |seat: Seat| goal.seat_targets.as_ref().and_then(|all| all.get(seat.index()).copied());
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

    pub fn constraint(&mut self, figure: &Figure, range: ResponseRange) -> Option<RangeConstraint> {
        Some(RangeConstraint { figure: self.modelled_figure(figure)?, range })
    }

    pub fn bands(&mut self) -> Vec<RangeConstraint> {
        let search = self.search;
        let info = search.plan.game.info();
        let mut constraints = Vec::new();
        for band in &search.case().goal.within {
            for figure in band.figures(info, search.evidence.seen(search.question().case)) {
                let unit = figure.unit(info);
                // An end that a rate cannot pass is nothing to keep away from.
                let low = if unit == Unit::Rate && band.low <= 0.0 { f64::NEG_INFINITY } else { band.low };
                let high = if unit == Unit::Rate && band.high >= 1.0 { f64::INFINITY } else { band.high };
                let scale = scale_of(unit, band.low.abs().max(band.high.abs()));
                constraints.extend(self.constraint(&figure, ResponseRange { low, high, scale }));
            }
        }
        constraints
    }
}
