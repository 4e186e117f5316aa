//! Assesses variants against the goal, from the games played.

use std::cmp::Ordering;
use std::sync::OnceLock;

use lab_engine::{GameInfo, Unit};
use lab_experiment::{
    AllowedRange, Case, Constraint, ConstraintVariable, Figure, Objective, Plan, Stage, Trial, VariantId,
};
use lab_expr::{Bounds, Expr};
use lab_run::{Evidence, NoVerdict, Observed};
use lab_stats::{Confidence, Estimate, Verdict};

use super::rare_events::{EventRates, games_without_event};

/// More games narrow an interval. If they widen it this many times, the fewer games missed a rare event.
const WIDENED_BY_RARE_EVENT: f64 = 2.0;

pub(crate) const SEARCH: &[Stage] = &[Stage::Search, Stage::RunOff];
pub(crate) const FRESH: &[Stage] = &[Stage::Confirmation, Stage::Robustness];
pub(crate) const ALL: &[Stage] = &[Stage::Search, Stage::RunOff, Stage::Confirmation, Stage::Robustness];

/// The trial that measures a variant at a table on games that played no part in picking it.
pub fn fresh_trial(variant: VariantId, robustness: Option<usize>) -> Trial {
    let stage = if robustness.is_some() { Stage::Robustness } else { Stage::Confirmation };
    Trial::new(variant, stage).at_table(robustness)
}

/// How well the games support a condition, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Plausibility {
    /// Across the whole interval.
    Shown,
    /// At the estimate, but not across the interval.
    Likely,
    Unlikely,
    Refuted,
}

impl Plausibility {
    fn of_condition(
        condition: &Expr<ConstraintVariable>,
        estimate: impl Fn(&ConstraintVariable) -> Option<Estimate>,
    ) -> Self {
        let bounds_by = |pick: fn(Estimate) -> Bounds| {
            condition.bounds(&|quantity| estimate(quantity).map_or(Bounds::UNKNOWN, pick))
        };
        let across_intervals = bounds_by(|Estimate { low, high, .. }| Bounds { low, high });
        if across_intervals.surely_true() {
            Self::Shown
        } else if across_intervals.surely_false() {
            Self::Refuted
        } else if bounds_by(|estimate| Bounds::exactly(estimate.value)).surely_true() {
            Self::Likely
        } else {
            Self::Unlikely
        }
    }

    /// No more than a leaning, if the games cannot be trusted to settle it.
    fn doubted_if(self, is_doubtful: bool) -> Self {
        if is_doubtful { self.clamp(Self::Likely, Self::Unlikely) } else { self }
    }

    fn of_limit(estimate: Estimate, limit: f64) -> Self {
        match estimate.verdict(limit) {
            Verdict::Fair => Self::Shown,
            Verdict::Unfair => Self::Refuted,
            Verdict::Undecided if estimate.value <= limit => Self::Likely,
            Verdict::Undecided => Self::Unlikely,
        }
    }
}

/// What some games say of a variant. Over several tables, each part is the worst of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assessment {
    pub variant: VariantId,
    /// The goal's figure, turned so that lower is better.
    pub loss: Estimate,
    /// The mean of each training's own. Variants are ranked by it, so that trainings which miss on opposite sides of an aim
    /// do not cancel out.
    pub usual_loss: f64,
    /// For `within`, the misses of all the figures that are outside, as one distance. Otherwise 0.
    pub outside: f64,
    /// Whether the gap, or the miss from a target, is within the tolerance, if the goal asks for that.
    pub within: Plausibility,
    pub required: Plausibility,
    /// Why the gap that `within` is about cannot settle it.
    pub no_verdict: Option<NoVerdict>,
    /// Tables of a worst-case goal that cannot apply to it.
    pub tables_missed: usize,
    pub preference: f64,
}

impl Assessment {
    pub fn goal(&self) -> Plausibility {
        self.within.max(self.required)
    }

    /// The same variant's assessment at the worse of two tables, part by part.
    fn worse(self, other: Self) -> Self {
        Self {
            loss: self.loss.max(other.loss),
            usual_loss: self.usual_loss.max(other.usual_loss),
            outside: self.outside.max(other.outside),
            within: self.within.max(other.within),
            required: self.required.max(other.required),
            no_verdict: self.no_verdict.or(other.no_verdict),
            ..self
        }
    }
}

/// Assesses the variants of one case.
pub struct Assessor<'a> {
    pub(crate) plan: &'a Plan,
    case_index: usize,
    pub(crate) case: &'a Case,
    pub(crate) evidence: &'a Evidence,
    /// Each band of `within`, with the figures that it stands for so far.
    bands: Vec<(&'a AllowedRange, Vec<Figure>)>,
    /// Few runs need them.
    event_rates: OnceLock<EventRates>,
}

impl<'a> Assessor<'a> {
    pub fn new(plan: &'a Plan, case: usize, evidence: &'a Evidence) -> Self {
        let within = plan.cases[case].goal.within.iter();
        let bands = within.map(|band| (band, band.figures(plan.game.info(), evidence.seen(case)))).collect();
        Self { plan, case_index: case, case: &plan.cases[case], evidence, bands, event_rates: OnceLock::new() }
    }

    /// False for a baseline that the search rules out.
    pub(crate) fn is_allowed(&self, variant: VariantId) -> bool {
        self.plan.variant(variant).is_allowed
    }

    pub(crate) fn info(&self) -> &GameInfo {
        self.plan.game.info()
    }

    /// A variant's fresh games at a table. If its other games there belie them, it is all its games, so that no
    /// figure is reported, and no goal met, against what the run has seen.
    pub fn reported_games(&self, variant: VariantId, table: Option<usize>) -> Option<Observed> {
        let fresh = self.evidence.pooled(variant, table, FRESH)?;
        let all = self.evidence.pooled(variant, table, ALL)?;
        let assess = |games| self.assess_at(variant, games, Confidence::SINGLE);
        let width = |assessment: Assessment| assessment.loss.high - assessment.loss.low;
        let is_belied = assess(&fresh).zip(assess(&all)).is_some_and(|(fresh, all)| {
            let is_unshown = |part: fn(Assessment) -> Plausibility| {
                part(fresh) == Plausibility::Shown && part(all) != Plausibility::Shown
            };
            is_unshown(|it| it.within)
                || is_unshown(|it| it.required)
                || width(all) > WIDENED_BY_RARE_EVENT * width(fresh)
        });
        Some(if is_belied { all } else { fresh })
    }

    pub(crate) fn games(&self, variant: VariantId, table: Option<usize>, stages: &[Stage]) -> Option<Observed> {
        if stages == FRESH { self.reported_games(variant, table) } else { self.evidence.pooled(variant, table, stages) }
    }

    /// Whether the figure was always 0, in too few games to rule out an event that other variants had.
    pub(crate) fn may_hide_event(&self, figure: &Figure, observed: &Observed, confidence: Confidence) -> bool {
        games_without_event(figure, self.info(), observed).is_some_and(|games| {
            let rates = self.event_rates.get_or_init(|| EventRates::new(self.plan, self.case_index, self.evidence));
            rates.could_hide(figure, games, confidence)
        })
    }

    fn is_untested(&self, figure: &Figure, observed: &Observed, confidence: Confidence) -> bool {
        observed.is_untested(figure, self.info(), confidence) || self.may_hide_event(figure, observed, confidence)
    }

    /// How far each figure of `within` or of a `target` is beyond its aim. Other goals have only their loss.
    pub(crate) fn misses(&self, observed: &Observed, confidence: Confidence) -> Vec<(Figure, Estimate)> {
        let info = self.info();
        let goal = &self.case.goal;
        let mut misses = Vec::new();
        if let Objective::Target(targets) = &goal.objective {
            for (figure, target) in targets {
                let miss = self.target_miss(figure, *target, observed, confidence.across(targets.len()));
                misses.extend(miss.map(|miss| (figure.clone(), miss.minus(Estimate::exactly(goal.tolerance)))));
            }
        } else if goal.objective == Objective::Within {
            let confidence = confidence.across(self.bands.iter().map(|(_, figures)| figures.len()).sum());
            for (band, figure) in self.bands.iter().flat_map(|(band, figures)| figures.iter().map(move |it| (band, it)))
            {
                let estimate = observed.estimate(figure, info, goal, confidence);
                misses.extend(estimate.map(|estimate| (figure.clone(), band.miss(estimate, figure.unit(info)))));
            }
        }
        misses
    }

    /// A rate misses by points, and an amount by a share of its target.
    fn target_miss(
        &self,
        figure: &Figure,
        target: f64,
        observed: &Observed,
        confidence: Confidence,
    ) -> Option<Estimate> {
        let is_relative = figure.unit(self.info()) == Unit::Amount && target != 0.0;
        let estimate = observed.estimate(figure, self.info(), &self.case.goal, confidence)?;
        Some(estimate.miss(target, if is_relative { target.abs() } else { 1.0 }))
    }

    /// The goal's figure at one table, turned so that lower is better.
    fn loss(&self, observed: &Observed, confidence: Confidence) -> Option<Estimate> {
        let estimate = |figure, confidence| observed.estimate(figure, self.info(), &self.case.goal, confidence);
        match &self.case.goal.objective {
            Objective::Minimize(figure) | Objective::Show(figure) => estimate(figure, confidence),
            Objective::Within => self.band_miss(observed, confidence),
            Objective::Maximize(figure) => estimate(figure, confidence).map(|estimate| -estimate),
            Objective::Target(targets) => {
                let mut largest: Option<Estimate> = None;
                for (figure, target) in targets {
                    let miss = self.target_miss(figure, *target, observed, confidence.across(targets.len()))?;
                    largest = Some(largest.map_or(miss, |so_far| so_far.max(miss)));
                }
                largest
            }
        }
    }

    /// How far the worst figure is outside its band. `None` if a band has nothing to judge at this table.
    pub fn band_miss(&self, observed: &Observed, confidence: Confidence) -> Option<Estimate> {
        let info = self.info();
        let confidence = confidence.across(self.bands.iter().map(|(_, figures)| figures.len()).sum());
        let mut misses = Vec::new();
        for (band, figures) in &self.bands {
            let miss = |figure: &Figure| {
                Some(band.miss(observed.estimate(figure, info, &self.case.goal, confidence)?, figure.unit(info)))
            };
            misses.push(figures.iter().filter_map(miss).reduce(Estimate::max)?);
        }
        misses.into_iter().reduce(Estimate::max)
    }

    /// The root of the sum of the squares of the misses from the bands.
    fn outside(&self, observed: &Observed) -> f64 {
        norm_outside(self.misses(observed, Confidence::SINGLE).iter().map(|(_, miss)| miss))
    }

    /// The goal's figure as it is reported, the worst over `tables`: from search games, or else fresh ones.
    pub fn goal_figure(
        &self,
        variant: VariantId,
        stage: Stage,
        tables: &[Option<usize>],
        confidence: Confidence,
    ) -> Option<Estimate> {
        let stages = if stage == Stage::Search { &[Stage::Search] } else { FRESH };
        let observed = tables.iter().filter_map(|&table| self.games(variant, table, stages));
        let loss = observed.filter_map(|at| self.loss(&at, confidence.across(tables.len()))).reduce(Estimate::max)?;
        Some(if matches!(self.case.goal.objective, Objective::Maximize(_)) { -loss } else { loss })
    }

    fn any_untested<'f>(
        &self,
        figures: impl IntoIterator<Item = &'f Figure>,
        observed: &Observed,
        confidence: Confidence,
    ) -> bool {
        figures.into_iter().any(|figure| self.is_untested(figure, observed, confidence))
    }

    /// Whether a figure of a `target` or of `within` has yet to vary.
    fn aims_at_untested(&self, observed: &Observed, confidence: Confidence) -> bool {
        match &self.case.goal.objective {
            Objective::Target(targets) => {
                self.any_untested(targets.iter().map(|(figure, _)| figure), observed, confidence)
            }
            Objective::Within => {
                self.any_untested(self.bands.iter().flat_map(|(_, figures)| figures), observed, confidence)
            }
            Objective::Minimize(_) | Objective::Maximize(_) | Objective::Show(_) => false,
        }
    }

    /// The weakest support among the conditions: those of `require`, and `within` beside another objective.
    fn required(&self, variant: VariantId, observed: &Observed, confidence: Confidence) -> Plausibility {
        let conditions = &self.case.goal.constraints;
        let has_bands = !self.bands.is_empty() && self.case.goal.objective != Objective::Within;
        let confidence = confidence.across(conditions.len() + usize::from(has_bands));
        let estimate = |quantity: &ConstraintVariable| match quantity {
            ConstraintVariable::Setting(index) => {
                Some(Estimate::exactly(self.plan.variant(variant).goal_inputs.settings[*index]))
            }
            ConstraintVariable::Figure(figure) => observed.estimate(figure, self.info(), &self.case.goal, confidence),
        };
        let is_untested = |quantity: &&ConstraintVariable| matches!(quantity, ConstraintVariable::Figure(figure) if self.is_untested(figure, observed, confidence));
        let of_conditions = conditions.iter().map(|Constraint { expr: condition, .. }| {
            Plausibility::of_condition(condition, estimate).doubted_if(condition.variables().iter().any(is_untested))
        });
        let of_bands = has_bands.then(|| {
            self.band_miss(observed, confidence)
                .map_or(Plausibility::Unlikely, |miss| Plausibility::of_limit(miss, 0.0))
                .doubted_if(self.any_untested(self.bands.iter().flat_map(|(_, figures)| figures), observed, confidence))
        });
        of_conditions.chain(of_bands).max().unwrap_or(Plausibility::Shown)
    }

    /// The assessment at one table; `None` if its games cannot be judged.
    pub(crate) fn assess_at(
        &self,
        variant: VariantId,
        observed: &Observed,
        confidence: Confidence,
    ) -> Option<Assessment> {
        let goal = &self.case.goal;
        let loss = self.loss(observed, confidence).filter(|_| !observed.too_often_unfinished())?;
        let mut within = Plausibility::Shown;
        let mut rests_on_gap = goal.is_about_fairness();
        let mut is_beaten = false;
        if let Some(limit) = goal.limit() {
            is_beaten = (rests_on_gap || goal.named.iter().any(Figure::is_of_wins))
                && observed.could_be_overturned(loss, limit);
            within = Plausibility::of_limit(loss, limit).doubted_if(self.aims_at_untested(observed, confidence));
        } else if goal.prefer.is_some()
            && let Some(gap) = observed.estimate(&Figure::FairnessGap, self.info(), goal, confidence)
        {
            within = Plausibility::of_limit(gap, goal.tolerance);
            rests_on_gap = true;
            is_beaten = observed.could_be_overturned(gap, goal.tolerance);
        }
        let no_verdict = observed.why_no_verdict(self.info()).filter(|_| rests_on_gap || observed.has_weak_players);
        let no_verdict = no_verdict.or(is_beaten.then_some(NoVerdict::Beaten));
        Some(Assessment {
            variant,
            loss,
            usual_loss: usual(observed, |own| Some(self.loss(own, confidence)?.value)).unwrap_or(loss.value),
            outside: usual(observed, |own| (goal.objective == Objective::Within).then(|| self.outside(own)))
                .unwrap_or(0.0),
            within: within.doubted_if(no_verdict.is_some()),
            no_verdict,
            required: self.required(variant, observed, confidence),
            tables_missed: 0,
            preference: self.plan.variant(variant).goal_inputs.preference,
        })
    }

    /// The assessment on the games of `stages`, over the judged tables.
    pub(crate) fn assess(&self, variant: VariantId, stages: &[Stage], confidence: Confidence) -> Option<Assessment> {
        self.assess_over(variant, &self.case.judged_tables().collect::<Vec<_>>(), stages, confidence)
    }

    pub(crate) fn assess_over(
        &self,
        variant: VariantId,
        tables: &[Option<usize>],
        stages: &[Stage],
        confidence: Confidence,
    ) -> Option<Assessment> {
        let mut assessments = Vec::new();
        for observed in tables.iter().filter_map(|&table| self.games(variant, table, stages)) {
            assessments.push(self.assess_at(variant, &observed, confidence.across(tables.len()))?);
        }
        let tables_missed = tables.len() - assessments.len();
        Some(Assessment { tables_missed, ..assessments.into_iter().reduce(Assessment::worse)? })
    }

    /// Whether variants that meet the goal can still differ in fairness, and so be put in order by it.
    pub(crate) fn guards_fairness(&self) -> bool {
        let goal = &self.case.goal;
        let mut choices = self.case.space.axes.iter().filter(|axis| !axis.per).flat_map(|axis| &axis.paths);
        goal.limit().is_some() && !goal.is_about_fairness() && choices.any(|path| path[0] == "rules")
    }

    /// The gap that a variant's verdict is about, at its own table. `None` if it can have no verdict.
    pub(crate) fn fairness_gap(&self, variant: VariantId, stages: &[Stage]) -> Option<Estimate> {
        let info = self.info();
        let observed = self.games(variant, None, stages).filter(|games| games.why_no_verdict(info).is_none())?;
        observed.estimate(&Figure::FairnessGap, info, &self.case.goal, Confidence::SINGLE)
    }

    /// What a variant must pass before its figure counts: `require`, and with `prefer` the tolerance too.
    pub(crate) fn feasibility(&self, assessment: &Assessment) -> Plausibility {
        if self.case.goal.prefer.is_some() { assessment.goal() } else { assessment.required }
    }
}

/// A figure's mean over the trainings, if each has it.
fn usual(observed: &Observed, figure: impl Fn(&Observed) -> Option<f64>) -> Option<f64> {
    let each: Option<Vec<f64>> = observed.trainings.iter().map(&figure).collect();
    each.filter(|each| !each.is_empty())
        .map(|each| each.iter().sum::<f64>() / each.len() as f64)
        .or_else(|| figure(observed))
}

/// The misses that are above 0, as one distance.
pub(crate) fn norm_outside<'a>(misses: impl Iterator<Item = &'a Estimate>) -> f64 {
    misses.map(|miss| miss.value.max(0.0)).fold(0.0, |squares, miss| squares + miss * miss).sqrt()
}

pub(crate) fn by_value(a: &Assessment, b: &Assessment) -> Ordering {
    a.outside.total_cmp(&b.outside).then(a.usual_loss.total_cmp(&b.usual_loss)).then(a.variant.cmp(&b.variant))
}
