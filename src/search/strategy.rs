//! What a way of searching must do, and what it has to work with.

use super::insight::Insight;
use super::standing::Judge;
use lab_experiment::{Case, Plan, Point, Question, QuestionId, Refusal, Stage, Trial, VariantId};
use lab_run::{Evidence, Request};

/// A way to find the leaders of one question.
///
/// It asks for games rather than playing them, so that every question's can be played at once, on a cluster
/// too. Its steps must follow from the evidence alone: a resumed run then asks for the same games again.
pub trait Strategy {
    /// It is called again once the games that it asks for have been played.
    fn step(&mut self, search: &mut Search<'_>) -> Step;

    /// What it has learned besides the leaders, once it is done.
    fn insight(&self) -> Option<Insight> {
        None
    }
}

pub enum Step {
    Play(Vec<Heat>),
    /// The variants to confirm on fresh games, at least one.
    Done {
        leaders: Vec<VariantId>,
    },
}

/// Variants that play side by side, at every table that they are judged at.
pub struct Heat {
    pub variants: Vec<VariantId>,
    pub stage: Stage,
    /// The games that each must have played in this stage by the end, on each line-up.
    pub games: u64,
}

impl Heat {
    pub fn requests(&self, case: &Case) -> impl Iterator<Item = Request> {
        let Self { stage, games, .. } = *self;
        self.variants.iter().flat_map(move |&variant| {
            case.judged_tables().map(move |robustness| Request { trial: Trial { variant, robustness, stage }, games })
        })
    }
}

/// One question's search, as its strategy sees it.
pub struct Search<'a> {
    pub plan: &'a mut Plan,
    pub question: QuestionId,
    pub evidence: &'a Evidence,
}

impl Search<'_> {
    pub fn question(&self) -> &Question {
        self.plan.question(self.question)
    }

    pub fn case(&self) -> &Case {
        &self.plan.cases[self.question().case]
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge::new(self.plan, self.question().case, self.evidence)
    }

    /// The variant at any point of the case's space, whether or not the sweep listed it.
    pub fn propose(&mut self, point: &Point) -> Result<VariantId, Refusal> {
        self.plan.propose(self.question, point)
    }

    pub fn point(&self, variant: VariantId) -> &Point {
        &self.plan.variant(variant).point
    }
}
