//! The order of the finalists, and which variants cannot be told apart from the first.

use lab_experiment::{Question, Stage, VariantId};
use lab_stats::Confidence;

use super::assessment::{ALL, Assessment, Assessor, Plausibility, SEARCH, by_value};

/// The games and the confidence that the answer's figures come from.
#[derive(Clone, Copy)]
pub(crate) struct Basis {
    pub stages: &'static [Stage],
    pub confidence: Confidence,
}

impl Basis {
    pub fn assess(self, assessor: &Assessor<'_>, variant: VariantId) -> Option<Assessment> {
        assessor.assess(variant, self.stages, self.confidence)
    }
}

/// The ranking policy. Fields are compared from the top, and the least is the best.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    /// A worst case over fewer tables is an easier test, so it cannot outrank a full one.
    tables_missed: usize,
    /// A variant that is shown to break `require` cannot be recommended at all.
    fails_require: bool,
    /// One that is shown to pass is a safer answer than one that only might.
    feasibility: Plausibility,
    /// `prefer` counts only among those that probably pass. Among the rest, the nearest to passing is best.
    preference: f64,
    /// Were only the worst figure to count, one that cannot be mended would hide those that can.
    outside: f64,
    /// The goal's figure, on all the games played.
    loss: f64,
    /// Settles exact ties alike on every run.
    variant: VariantId,
}

/// The finalists that can be judged, best first.
pub(crate) fn ranked(assessor: &Assessor<'_>, finalists: &[VariantId], reported: Basis) -> Vec<VariantId> {
    let all_games = Basis { stages: ALL, confidence: Confidence::SINGLE.across(finalists.len()) };
    let rank = |&variant: &VariantId| {
        Some(Rank::new(assessor, &all_games.assess(assessor, variant)?, &reported.assess(assessor, variant)?))
    };
    let mut ranks: Vec<Rank> = finalists.iter().filter_map(rank).collect();
    ranks.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    ranks.into_iter().map(|rank| rank.variant).collect()
}

impl Rank {
    fn new(assessor: &Assessor<'_>, all_games: &Assessment, reported: &Assessment) -> Self {
        // It counts as shown to pass only when the figures to be reported show it.
        let feasibility = match assessor.feasibility(reported) {
            settled @ (Plausibility::Shown | Plausibility::Refuted) => settled,
            Plausibility::Likely | Plausibility::Unlikely => assessor.feasibility(all_games).max(Plausibility::Likely),
        };
        Self {
            tables_missed: all_games.tables_missed,
            fails_require: reported.required == Plausibility::Refuted,
            feasibility,
            // An overflow in the user's formula must not leave the order undefined.
            preference: if feasibility <= Plausibility::Likely { all_games.preference.min(f64::INFINITY) } else { 0.0 },
            outside: all_games.outside,
            loss: all_games.usual_loss,
            variant: all_games.variant,
        }
    }
}

/// The other variants that are not shown to be worse than `best`: finalists first, then the rest, best first.
///
/// A variant is worse only when its interval lies wholly beyond the recommended one's, with intervals
/// that hold for all the finalists (fresh games) or for all the variants (search games) at once.
pub(crate) fn tied(
    assessor: &Assessor<'_>,
    question: &Question,
    finalists: &[VariantId],
    best: &Assessment,
    reported: Basis,
) -> Vec<VariantId> {
    let searched = Basis { stages: SEARCH, confidence: Confidence::SINGLE.across(question.variants.len()) };
    let upper_bound =
        searched.assess(assessor, best.variant).map_or(best.loss.high, |search| search.loss.high.min(best.loss.high));
    let weakest_feasibility = assessor.feasibility(best).max(Plausibility::Unlikely);
    // A variant with a better figure can be passed over.
    let is_shown_better = |other: &Assessment| other.loss.high < best.loss.low;
    let close = |basis: Basis, variant: VariantId| {
        basis.assess(assessor, variant).filter(|_| assessor.is_allowed(variant)).filter(|other| {
            other.loss.low <= upper_bound
                && !is_shown_better(other)
                && assessor.feasibility(other) <= weakest_feasibility
        })
    };

    let mut tied: Vec<VariantId> = finalists.to_vec();
    tied.retain(|&rival| rival != best.variant && close(reported, rival).is_some() && close(searched, rival).is_some());
    let rest = question.variants.iter().filter(|variant| !finalists.contains(variant));
    let mut rest: Vec<Assessment> = rest.filter_map(|&variant| close(searched, variant)).collect();
    rest.sort_by(by_value);
    tied.extend(rest.iter().map(|other| other.variant));
    tied
}
