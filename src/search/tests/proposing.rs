//! A strategy of one's own, in a space far too large to list.

use std::sync::atomic::AtomicBool;

use super::plan;
use lab_experiment::{Plan, Point, Position, ProposalError, QuestionId, Stage, Trial, VariantId};
use lab_run::{Cluster, Evidence, Job, Ledger, Runner, Share, Stopped};
use lab_search::Answer;
use lab_search::answer_questions_with;
use lab_search::{Allocation, SearchContext, Strategy, StrategyStep};

/// Tries a stride either way along the first axis, moves to the best, and halves the stride.
#[derive(Default)]
struct Climb {
    field: Vec<VariantId>,
    halvings: u32,
}

impl Strategy for Climb {
    fn step(&mut self, search: &mut SearchContext<'_>) -> StrategyStep {
        let levels = search.case().space.axes[0].len();
        let best = search.assessor().shortlist(&self.field, 1).pop();
        let centre = match best.map(|best| search.point(best).positions()[0]) {
            Some(Position::Level(level)) => level,
            _ => levels / 2,
        };
        self.halvings += 1;
        if self.halvings > 6 {
            return StrategyStep::Done { leaders: best.into_iter().collect() };
        }
        let stride = levels >> (self.halvings + 1);
        let points = [centre.saturating_sub(stride), centre, centre + stride].map(|level| Point::of_levels([level]));
        self.field = points.iter().filter_map(|point| search.propose(point).ok()).collect();
        StrategyStep::Play(vec![Allocation { variants: self.field.clone(), stage: Stage::Search, games: 40_000 }])
    }
}

/// A billion cures, of which one is listed. Those near 0.31 are fair.
const VAST: &str = "rules.edge = 0.31\nsweep.rules.cure = { from = 0, to = 1, step = 0.000000001 }\n\
                    search = { sample = 1, confirm_games = 200_000 }\ngoal.tolerance = 0.03";

fn climb(plan: &mut Plan, runner: &Runner<'_>) -> Answer {
    answer_questions_with(vec![Box::new(Climb::default())], plan, runner, &mut Evidence::default()).unwrap().remove(0)
}

#[test]
fn a_strategy_finds_a_point_that_no_list_had() {
    let mut plan = plan(VAST);
    let listed = plan.variants.len();
    let answer = climb(&mut plan, &Runner::new(&(), &AtomicBool::new(false)));
    let best = answer.recommended.unwrap();
    let cure = plan.variant(best).values[0].as_ref().unwrap().as_number().unwrap();
    // The last stride is 0.008, and the gap's standard error 0.005.
    assert!(best.0 >= listed && (cure - 0.31).abs() < 0.008 + 3.0 * 0.005, "{cure}");
    assert!(answer.confirmed && answer.variants.contains(&best));
}

/// A machine that has only the experiment's text and the jobs' JSON.
struct Stranger;

impl Cluster for Stranger {
    fn play(&self, plan: &Plan, jobs: &[Job], runner: &Runner<'_>) -> Result<(), Stopped> {
        let jobs: Vec<Job> = serde_json::from_str(&serde_json::to_string(jobs).unwrap()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let ledger = Ledger::open(folder.path(), plan, false).unwrap();
        let there = Runner { ledger: Some(&ledger), ..Runner::new(&(), runner.interrupt) };
        there.play_share(&mut super::plan(VAST), &jobs, Share { index: 1, count: 1 })?;
        runner.ledger.unwrap().import(folder.path(), plan).unwrap();
        Ok(())
    }
}

struct NothingPlayedHere;

impl lab_run::Progress for NothingPlayedHere {
    fn played(&self, games: u64) {
        assert_eq!(games, 0);
    }
}

#[test]
fn a_cluster_plays_points_that_it_has_never_seen() {
    let never = AtomicBool::new(false);
    let folder = tempfile::tempdir().unwrap();
    let ledger = Ledger::open(folder.path(), &plan(VAST), false).unwrap();
    let runner = Runner { ledger: Some(&ledger), cluster: Some(&Stranger), ..Runner::new(&NothingPlayedHere, &never) };
    assert_eq!(climb(&mut plan(VAST), &runner), climb(&mut plan(VAST), &Runner::new(&(), &never)));
}

#[test]
fn a_proposal_is_checked_and_plays_the_games_that_listing_it_would() {
    // The game allows 100 rounds, so the last level cannot be played.
    let sweep =
        "[sweep]\nplayers = [2, 3]\nrules.rounds = { from = 1, to = 101 }\n[search]\nwhere = ['rules.rounds != 50']";
    let mut sampled = plan(&format!("{sweep}\nsample = 1"));
    let two_players = sampled.variants.last().unwrap().question;
    let mut propose = |levels: [u64; 2]| sampled.propose(two_players, &Point::of_levels(levels));
    assert!(matches!(propose([0, 101]), Err(ProposalError::Outside)));
    assert!(matches!(propose([0, 49]), Err(ProposalError::RuledOut)));
    assert!(matches!(propose([0, 100]), Err(ProposalError::Unplayable(_))));
    assert!(matches!(propose([1, 6]), Err(ProposalError::OtherQuestion)));
    let seven_rounds = propose([0, 6]).unwrap();
    assert_eq!(propose([0, 6]).unwrap(), seven_rounds);
    let as_written = propose([0, 9]).unwrap();
    assert!(sampled.variant(as_written).baseline);
    assert!(matches!(sampled.propose(QuestionId(9), &Point::of_levels([0, 0])), Err(ProposalError::Outside)));

    let listed = plan("[sweep]\nplayers = [2]\nrules.rounds = [7]");
    let key = |plan: &Plan, variant| plan.series(Trial::searched(variant)).unwrap()[0].key;
    assert_eq!(key(&sampled, seven_rounds), key(&listed, VariantId(0)));
}
