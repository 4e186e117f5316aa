//! The surrogate's training data: the rates and means behind a goal, as observed in the games so far.

use indexmap::IndexMap;
use lab_engine::{TagId, Unit};
use lab_experiment::{Figure, Stage, Trial, VariantId};
use lab_stats::{Confidence, Estimate};

use crate::strategy::SearchContext;

/// The width of a 95% interval, in standard errors.
const INTERVAL_WIDTH: f64 = 3.92;

/// An output of the surrogate: a rate or a mean at one table. Gaps and misses are not smooth, so they are computed from
/// responses rather than modelled.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Response {
    pub table: Option<usize>,
    pub figure: Figure,
}

/// An index into a list of responses.
#[derive(Clone, Copy)]
pub(super) struct ResponseId(pub usize);

/// One variant's estimate of one response.
#[derive(Clone, Copy)]
pub(super) struct ResponseObservation {
    pub variant: VariantId,
    pub estimate: Estimate,
    pub games: f64,
}

impl Response {
    /// From each variant of the question that has the figure.
    pub fn observations(&self, search: &SearchContext<'_>) -> Vec<ResponseObservation> {
        let read = |&variant: &VariantId| {
            let trial = Trial::new(variant, Stage::Search).at_table(self.table);
            let observed = search.evidence.observed.get(&trial)?;
            let estimate =
                observed.estimate(&self.figure, search.plan.game.info(), &search.case().goal, Confidence::SINGLE)?;
            Some(ResponseObservation { variant, estimate, games: observed.tally.games as f64 })
        };
        search.question().variants.iter().filter_map(read).collect()
    }

    fn family(&self) -> ResponseFamily {
        match &self.figure {
            Figure::SeatWinRate(_) => ResponseFamily::Seats,
            Figure::TurnWinRate(_) => ResponseFamily::Turns,
            Figure::TeamWinRate(_) => ResponseFamily::Teams,
            Figure::AgentWinRate(_) => ResponseFamily::Agents,
            Figure::TagWinRate(tag, _) => ResponseFamily::TagWins(*tag),
            Figure::TagShare(tag, _) => ResponseFamily::TagShares(*tag),
            Figure::CardUse(_) => ResponseFamily::Cards,
            Figure::Metric(metric, _) => ResponseFamily::Metric(*metric),
            other => ResponseFamily::Alone(other.clone()),
        }
    }
}

/// Figures that are about as noisy as each other, and that the same settings move about as much.
#[derive(PartialEq, Eq, Hash)]
enum ResponseFamily {
    Seats,
    Turns,
    Teams,
    Agents,
    TagWins(TagId),
    TagShares(TagId),
    Cards,
    Metric(usize),
    Alone(Figure),
}

/// A variance-stabilising transform, after which the noise of a response depends little on its size.
#[derive(Clone, Copy)]
pub(super) enum Transform {
    Arcsine,
    Logarithm,
    Identity,
}

impl Transform {
    fn apply(self, figure: f64) -> f64 {
        match self {
            Self::Arcsine => libm::asin(2.0 * figure.clamp(0.0, 1.0) - 1.0),
            Self::Logarithm => libm::log(figure),
            Self::Identity => figure,
        }
    }

    pub fn invert(self, transformed: f64) -> f64 {
        const QUARTER_TURN: f64 = std::f64::consts::FRAC_PI_2;
        match self {
            Self::Arcsine => 1.0f64.midpoint(libm::sin(transformed.clamp(-QUARTER_TURN, QUARTER_TURN))),
            Self::Logarithm => libm::exp(transformed),
            Self::Identity => transformed,
        }
    }

    fn variance(self, Estimate { value, low, high }: Estimate) -> f64 {
        let width = match self {
            Self::Logarithm => (high - low) / value,
            Self::Arcsine | Self::Identity => self.apply(high) - self.apply(low),
        };
        (width / INTERVAL_WIDTH) * (width / INTERVAL_WIDTH)
    }
}

/// Responses of one family, observed at the same variants. They share a Gaussian process, which is far quicker.
pub(super) struct TrainingSet {
    pub responses: Vec<ResponseId>,
    pub variants: Vec<VariantId>,
    pub transform: Transform,
    /// For each response, each variant's transformed value.
    pub values: Vec<Vec<f64>>,
    /// For each variant, the noise variance of those values.
    pub noise_variances: Vec<f64>,
}

#[derive(PartialEq, Eq, Hash)]
struct TrainingSetKey {
    table: Option<usize>,
    family: ResponseFamily,
    variants: Vec<VariantId>,
}

impl TrainingSet {
    /// A response that no variant has is in none.
    pub fn all(responses: &[Response], search: &SearchContext<'_>) -> Vec<Self> {
        let observations: Vec<Vec<ResponseObservation>> =
            responses.iter().map(|response| response.observations(search)).collect();
        let mut members: IndexMap<TrainingSetKey, Vec<ResponseId>> = IndexMap::new();
        for (index, response) in responses.iter().enumerate().filter(|(index, _)| !observations[*index].is_empty()) {
            let variants = observations[index].iter().map(|observation| observation.variant).collect();
            let key = TrainingSetKey { table: response.table, family: response.family(), variants };
            members.entry(key).or_default().push(ResponseId(index));
        }
        let mut training_sets = Vec::new();
        for (key, members) in members {
            let own: Vec<&[ResponseObservation]> = members.iter().map(|id| &observations[id.0][..]).collect();
            let transform = match responses[members[0].0].figure.unit(search.plan.game.info()) {
                Unit::Rate => Transform::Arcsine,
                Unit::Amount if own.concat().iter().all(|observation| observation.estimate.low > 0.0) => {
                    Transform::Logarithm
                }
                Unit::Amount => Transform::Identity,
            };
            let transformed = |of_response: &&[ResponseObservation]| {
                of_response.iter().map(|one| transform.apply(one.estimate.value)).collect()
            };
            let values = own.iter().map(transformed).collect();
            training_sets.push(Self {
                responses: members,
                variants: key.variants,
                transform,
                values,
                noise_variances: noise_variances(&own, transform),
            });
        }
        training_sets
    }
}

/// A few games can agree by luck, so each variant's variance per game is averaged with the median one.
fn noise_variances(responses: &[&[ResponseObservation]], transform: Transform) -> Vec<f64> {
    let games: Vec<f64> = responses[0].iter().map(|observation| observation.games).collect();
    let of_one_game = |variant: usize| {
        let total: f64 = responses.iter().map(|observations| transform.variance(observations[variant].estimate)).sum();
        total / responses.len() as f64 * games[variant]
    };
    let own: Vec<f64> = (0..games.len()).map(of_one_game).collect();
    let mut sorted = own.clone();
    sorted.sort_by(f64::total_cmp);
    let median = sorted[sorted.len() / 2];
    own.iter().zip(&games).map(|(own, games)| own.midpoint(median) / games).collect()
}
