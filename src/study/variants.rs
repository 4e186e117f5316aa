//! Makes every measurement of each featured variant.

use indexmap::IndexSet;
use lab_experiment::{Plan, VariantId};
use lab_learn::PlayerCache;
use lab_run::Stopped;
use lab_search::Answer;

use super::cards::CardFindings;
use super::sample::GameSample;
use super::searchers::{FailedDuel, TestedSearchers};
use super::{CardStudy, Highlight, MeasureEstimate, cards, challenge, leader, skill, usage};

/// Later questions are in the tables only: they get no study and no charts.
pub const MOST_QUESTIONS: usize = 12;

pub struct Study {
    pub variant: VariantId,
    pub estimates: Vec<MeasureEstimate>,
    pub cards: Option<CardStudy>,
    pub highlights: Vec<Highlight>,
    /// How far a challenger of trained players is shown to be able to move a gap, or a win rate.
    pub reach_of_challenger: f64,
    pub failed_duels: Vec<FailedDuel>,
}

/// Studies the baseline and the recommended variant of each question.
pub fn study(plan: &Plan, answers: &[Answer], cache: &PlayerCache<'_>) -> Result<Vec<Study>, Stopped> {
    let featured: IndexSet<VariantId> = answers.iter().take(MOST_QUESTIONS).flat_map(Answer::featured).collect();
    let mut searchers = TestedSearchers::default();
    let mut studies = Vec::new();
    for variant in featured {
        let mut study = study_variant(plan, variant, cache)?;
        let tested = searchers.test(plan, variant, cache.stop)?;
        study.estimates.extend(tested.estimates);
        study.failed_duels = tested.failed_duels;
        studies.push(study);
    }
    Ok(studies)
}

fn study_variant(plan: &Plan, variant: VariantId, cache: &PlayerCache<'_>) -> Result<Study, Stopped> {
    let info = plan.game.info();
    let sample = GameSample::gather(plan, variant, cache.stop)?;
    let measure =
        |sample: &GameSample| leader::estimates(sample, info).into_iter().chain(usage::estimates(sample, info));
    let of_trainings: Vec<Vec<_>> = sample.by_training().map(|own| measure(&own).collect()).collect();
    let mut estimates: Vec<_> = measure(&sample).map(|all| all.across_trainings(&of_trainings)).collect();
    let CardFindings { cards, of_actions } = cards::study(plan, variant, cache)?;
    estimates.extend(of_actions);
    let challenge = challenge::play(plan, variant, cache)?;
    estimates.extend(challenge.estimates);
    estimates.extend(skill::estimates(plan, variant, cache.stop)?);
    Ok(Study {
        variant,
        estimates,
        cards,
        reach_of_challenger: challenge.reach,
        highlights: leader::highlights(&sample),
        failed_duels: Vec::new(),
    })
}
