//! What a way of searching must do, and what it has to work with.

use lab_experiment::{Case, Plan, Point, ProposalError, Question, QuestionId, Stage, Trial, VariantId};
use lab_run::{Evidence, Request};

use super::assessment::Assessor;
use super::diagnostics::Diagnostics;

/// A way to find the leaders of one question.
///
/// It asks for games rather than playing them, so that every question's can be played at once, on a cluster
/// too. Its steps must follow from the evidence alone: a resumed run then asks for the same games again.
pub trait Strategy {
    /// It is called again once the games that it asks for have been played.
    fn step(&mut self, search: &mut SearchContext<'_>) -> StrategyStep;

    /// What it has learned besides the leaders, once it is done.
    fn diagnostics(&self) -> Option<Diagnostics> {
        None
    }
}

pub enum StrategyStep {
    Play(Vec<Allocation>),
    /// The variants to confirm on fresh games, at least one.
    Done {
        leaders: Vec<VariantId>,
    },
}

/// Games to be given to some variants, at every table that they are judged at.
pub struct Allocation {
    pub variants: Vec<VariantId>,
    pub stage: Stage,
    /// The games that each must have played in this stage by the end, on each line-up.
    pub games: u64,
}

impl Allocation {
    pub fn requests(&self, case: &Case) -> impl Iterator<Item = Request> {
        let Self { stage, games, .. } = *self;
        self.variants.iter().flat_map(move |&variant| {
            case.judged_tables()
                .map(move |robustness| Request { trial: Trial::new(variant, stage).at_table(robustness), games })
        })
    }
}

/// One question's search, as its strategy sees it.
pub struct SearchContext<'a> {
    pub plan: &'a mut Plan,
    pub question: QuestionId,
    pub evidence: &'a Evidence,
}

impl SearchContext<'_> {
    pub fn question(&self) -> &Question {
        self.plan.question(self.question)
    }

    pub fn case(&self) -> &Case {
        &self.plan.cases[self.question().case]
    }

    pub fn assessor(&self) -> Assessor<'_> {
        Assessor::new(self.plan, self.question().case, self.evidence)
    }

    /// The variant at any point of the case's space, whether or not the sweep listed it.
    pub fn propose(&mut self, point: &Point) -> Result<VariantId, ProposalError> {
        self.plan.propose(self.question, point)
    }

    pub fn point(&self, variant: VariantId) -> &Point {
        &self.plan.variant(variant).point
    }
}
