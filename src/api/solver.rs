//! Solves a script's variants on all threads, and keeps their solutions beside the ledger.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use lab_agents::registry::MCTS;
use lab_agents::{AgentSpec, Needs};
use lab_engine::{Expandable, Obstacle};
use lab_experiment::{InputError, Plan, Trial, VariantId};
use lab_output::{Destination, write_whole};
use lab_results::ExactResult;
use lab_run::Stopped;
use lab_search::Answer;
use lab_sim::Setup;
use lab_solve::script::{Expanding, Limits, OnAllThreads, SolvedGame, Unsolved, solve_game};
use lab_text::language::tr;

use super::error::Error;
use super::folders::RunLocation;
use super::options::RunOptions;

const FOLDER: &str = "solutions";
/// A run tries no more variants once their positions come to this many times those of one try.
const TRIES_OF_A_RUN: u64 = 4;
const MOST_TRIED: usize = 200;

pub(crate) struct Solver<'a> {
    pub plan: &'a Plan,
    /// Without one, no solution is kept.
    pub location: Option<&'a RunLocation>,
    pub options: &'a RunOptions<'a>,
}

impl Solver<'_> {
    /// Reads the solution that any run has kept, or else solves the game.
    pub fn solve(&self, setup: &Setup, limits: Limits) -> Result<SolvedGame, Unsolved> {
        let Some(RunLocation { root, name }) = self.location else { return self.solve_afresh(setup, limits) };
        let path = |run: &str| Destination::ledger_of(root, run).join(FOLDER).join(self.file_name(setup, limits));
        let read = |path: PathBuf| SolvedGame::from_bytes(&std::fs::read(path).ok()?);
        let kept = Destination::runs_in(root).find_map(|run| read(path(&run)));
        if let Some(kept) = kept.filter(|_| !self.options.fresh) {
            return Ok(kept);
        }
        let solved = self.solve_afresh(setup, limits)?;
        // It is only a cache, and a folder that cannot be written stops the run soon enough.
        drop(std::fs::create_dir_all(Destination::ledger_of(root, name).join(FOLDER)));
        drop(write_whole(&path(name), solved.to_bytes()));
        Ok(solved)
    }

    /// The limits are part of it, so that what a run says never rests on what was solved before.
    fn file_name(&self, setup: &Setup, limits: Limits) -> String {
        let info = self.plan.game.info();
        let identity =
            format!("{} {} {} {} {}", info.name, info.version, setup.players, setup.rules.0, limits.positions);
        format!("{:032x}.solution", xxhash_rust::xxh3::xxh3_128(identity.as_bytes()))
    }

    fn solve_afresh(&self, setup: &Setup, limits: Limits) -> Result<SolvedGame, Unsolved> {
        let (game, RunOptions { progress, interrupt, .. }) = (&self.plan.game, self.options);
        let unbuilt = || Obstacle::Fault(game.validate(setup).err().map(|invalid| invalid.message).unwrap_or_default());
        let elsewhere = |work: Expanding<'_>| game.with_expandable(setup, work).ok_or_else(unbuilt)?;
        let done = AtomicU64::new(0);
        let watcher = |more| {
            progress.solving(done.fetch_add(more, Ordering::Relaxed) + more, None);
            !interrupt.load(Ordering::Relaxed)
        };
        let solve = |own: &dyn Expandable| {
            solve_game(&OnAllThreads { own, elsewhere: &elsewhere, watcher: &watcher }, setup.players, limits)
        };
        let solved = game.with_expandable(setup, solve).ok_or_else(unbuilt);
        progress.end_solving();
        solved?
    }

    /// Solves each table at which `perfect` sits, so that a refusal comes before any game.
    /// It says whether perfect play can go on for ever at any of them.
    pub fn ready_perfect_agents(&self) -> Result<bool, Error> {
        let mut can_be_endless = false;
        let mut seating_none = std::collections::HashSet::new();
        for (id, variant) in (0..).map(VariantId).zip(&self.plan.variants) {
            if seating_none.contains(&(variant.case, &variant.agents)) || !self.plan.is_of_a_script() {
                continue;
            }
            let setup = self.plan.setup(Trial::searched(id))?;
            if seats(&setup, |agent| agent.needs() == Needs::Solution) {
                let solve = || self.solve(&setup, Limits::FULL);
                let solved =
                    self.plan.game.solved_games().get_or_solve(setup.players, &setup.rules, solve).map_err(refused)?;
                can_be_endless |= solved.play.chances.endless > 0.0;
            } else {
                seating_none.insert((variant.case, &variant.agents));
            }
        }
        Ok(can_be_endless)
    }

    /// The same for many games that nobody watches.
    pub fn ready_for_a_run(&self) -> Result<(), Error> {
        if !self.ready_perfect_agents()? {
            return Ok(());
        }
        let cause = tr!(
            "`perfect` would play for ever, since in this game neither side can afford to end it",
            "このゲームはどちらの陣営も終わらせると損になるため、`perfect` のゲームは永遠に続きます"
        );
        let help = tr!(
            "end the game after some number of rounds, or use `lab solve` for the result",
            "一定のラウンド数でゲームが終わるようにするか、`lab solve` で結果を求めてください"
        );
        Err(InputError::new(cause).help(help).into())
    }

    /// A short try at the variants that trained or searching players played, from those that the answers are about.
    pub fn try_briefly(&self, answers: &[Answer]) -> Result<Vec<ExactResult>, Stopped> {
        let plan = self.plan;
        let named = answers.iter().flat_map(|answer| answer.baseline.into_iter().chain(answer.recommended));
        let variants: indexmap::IndexSet<VariantId> =
            named.chain((0..plan.variants.len()).map(VariantId).take(MOST_TRIED)).collect();
        let mut solved: Vec<ExactResult> = Vec::new();
        for id in variants.into_iter().filter(|_| plan.report.solve && plan.is_of_a_script()) {
            let Ok(setup) = plan.setup(Trial::searched(id)) else { continue };
            if !seats(&setup, |agent| agent.needs() == Needs::Training || agent.is(MCTS)) {
                continue;
            }
            match self.solve(&setup, Limits::SHORT) {
                Ok(game) => solved.push(ExactResult::new(plan, id, game.play)),
                Err(Unsolved::Interrupted) => return Err(Stopped::Interrupted),
                // Another table size may have two sides.
                Err(Unsolved::Obstacle(Obstacle::Unfit(_))) => {}
                Err(_) => break,
            }
            if solved.iter().map(|it| it.play.positions).sum::<u64>() > TRIES_OF_A_RUN * Limits::SHORT.positions {
                break;
            }
        }
        solved.sort_by_key(|it| it.variant);
        Ok(solved)
    }
}

fn seats(setup: &Setup, is_such: impl Fn(&AgentSpec) -> bool) -> bool {
    setup.agents.iter().flat_map(AgentSpec::with_fallbacks).any(|agent| is_such(&agent))
}

pub(crate) fn refused(unsolved: Unsolved) -> Error {
    match unsolved {
        Unsolved::Interrupted => Error::interrupted(tr!("Interrupted.", "中断しました。")),
        other => InputError::from(other.refusal()).into(),
    }
}
