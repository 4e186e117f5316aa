//! What the games so far say of the figures behind a goal, in a form that the model can fit.

use indexmap::IndexMap;

use crate::strategy::Search;
use lab_engine::{TagId, Unit};
use lab_experiment::{Figure, Stage, Trial, VariantId};
use lab_stats::{Confidence, Estimate};

/// The width of a 95% interval, in standard errors.
const WIDTH: f64 = 3.92;

/// A rate or a mean at one table. Gaps and misses are worked out from these, since they have corners.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Gauge {
    pub table: Option<usize>,
    pub figure: Figure,
}

/// A place in a list of gauges.
#[derive(Clone, Copy)]
pub(super) struct GaugeId(pub usize);

/// One variant's games on one gauge.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub variant: VariantId,
    pub estimate: Estimate,
    pub games: f64,
}

impl Gauge {
    /// From each variant of the question that has the figure.
    pub fn readings(&self, search: &Search<'_>) -> Vec<Reading> {
        let read = |&variant: &VariantId| {
            let trial = Trial { variant, robustness: self.table, stage: Stage::Search };
            let observed = search.evidence.observed.get(&trial)?;
            let estimate =
                observed.estimate(&self.figure, search.plan.game.info(), &search.case().goal, Confidence::SINGLE)?;
            Some(Reading { variant, estimate, games: observed.tally.games as f64 })
        };
        search.question().variants.iter().filter_map(read).collect()
    }

    fn family(&self) -> Family {
        match &self.figure {
            Figure::SeatWinRate(_) => Family::Seats,
            Figure::TeamWinRate(_) => Family::Teams,
            Figure::AgentWinRate(_) => Family::Agents,
            Figure::TagWinRate(tag, _) => Family::TagWins(*tag),
            Figure::TagShare(tag, _) => Family::TagShares(*tag),
            Figure::CardUse(_) => Family::Cards,
            Figure::Metric(metric, _) => Family::Metric(*metric),
            other => Family::Alone(other.clone()),
        }
    }
}

/// Figures that are about as noisy as each other, and that the same settings move about as much.
#[derive(PartialEq, Eq, Hash)]
enum Family {
    Seats,
    Teams,
    Agents,
    TagWins(TagId),
    TagShares(TagId),
    Cards,
    Metric(usize),
    Alone(Figure),
}

/// A scale on which a figure has no ends, and its noise depends little on its size.
#[derive(Clone, Copy)]
pub(super) enum Warp {
    Angle,
    Logarithm,
    Plain,
}

impl Warp {
    fn apply(self, figure: f64) -> f64 {
        match self {
            Self::Angle => libm::asin(2.0 * figure.clamp(0.0, 1.0) - 1.0),
            Self::Logarithm => libm::log(figure),
            Self::Plain => figure,
        }
    }

    pub fn undo(self, warped: f64) -> f64 {
        const QUARTER_TURN: f64 = std::f64::consts::FRAC_PI_2;
        match self {
            Self::Angle => 1.0f64.midpoint(libm::sin(warped.clamp(-QUARTER_TURN, QUARTER_TURN))),
            Self::Logarithm => libm::exp(warped),
            Self::Plain => warped,
        }
    }

    fn variance(self, Estimate { value, low, high }: Estimate) -> f64 {
        let width = match self {
            Self::Logarithm => (high - low) / value,
            Self::Angle | Self::Plain => self.apply(high) - self.apply(low),
        };
        (width / WIDTH) * (width / WIDTH)
    }
}

/// Gauges of one family that the same variants have. They share a model, which makes it far quicker.
pub(super) struct Panel {
    pub gauges: Vec<GaugeId>,
    pub variants: Vec<VariantId>,
    pub warp: Warp,
    /// For each gauge, each variant's warped figure.
    pub values: Vec<Vec<f64>>,
    /// For each variant, the variance of those.
    pub noise: Vec<f64>,
}

#[derive(PartialEq, Eq, Hash)]
struct PanelKey {
    table: Option<usize>,
    family: Family,
    variants: Vec<VariantId>,
}

impl Panel {
    /// A gauge that no variant has is in none.
    pub fn all(gauges: &[Gauge], search: &Search<'_>) -> Vec<Self> {
        let readings: Vec<Vec<Reading>> = gauges.iter().map(|gauge| gauge.readings(search)).collect();
        let mut members: IndexMap<PanelKey, Vec<GaugeId>> = IndexMap::new();
        for (index, gauge) in gauges.iter().enumerate().filter(|(index, _)| !readings[*index].is_empty()) {
            let variants = readings[index].iter().map(|reading| reading.variant).collect();
            let key = PanelKey { table: gauge.table, family: gauge.family(), variants };
            members.entry(key).or_default().push(GaugeId(index));
        }
        let mut panels = Vec::new();
        for (key, members) in members {
            let own: Vec<&[Reading]> = members.iter().map(|id| &readings[id.0][..]).collect();
            let warp = match gauges[members[0].0].figure.unit(search.plan.game.info()) {
                Unit::Rate => Warp::Angle,
                Unit::Amount if own.concat().iter().all(|reading| reading.estimate.low > 0.0) => Warp::Logarithm,
                Unit::Amount => Warp::Plain,
            };
            let warped = |of_gauge: &&[Reading]| of_gauge.iter().map(|one| warp.apply(one.estimate.value)).collect();
            let values = own.iter().map(warped).collect();
            panels.push(Self { gauges: members, variants: key.variants, warp, values, noise: noise(&own, warp) });
        }
        panels
    }
}

/// A few games can agree by luck, so each variant's own spread is averaged with the usual one.
fn noise(gauges: &[&[Reading]], warp: Warp) -> Vec<f64> {
    let games: Vec<f64> = gauges[0].iter().map(|reading| reading.games).collect();
    let of_one_game = |variant: usize| {
        let total: f64 = gauges.iter().map(|readings| warp.variance(readings[variant].estimate)).sum();
        total / gauges.len() as f64 * games[variant]
    };
    let own: Vec<f64> = (0..games.len()).map(of_one_game).collect();
    let mut sorted = own.clone();
    sorted.sort_by(f64::total_cmp);
    let usual = sorted[sorted.len() / 2];
    own.iter().zip(&games).map(|(own, games)| own.midpoint(usual) / games).collect()
}
