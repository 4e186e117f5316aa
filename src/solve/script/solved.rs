//! A solved game, and the best move in any of its positions.
//!
//! A solution lacks the positions that perfect play need not meet. Those are solved when they come up, and then kept.

use std::sync::{PoisonError, RwLock};

use lab_engine::{Abstraction, Expandable, ExpandedMove, Expansion, PositionKey, Side, Successor};
use rustc_hash::FxHashMap;

use super::graph::Listing;
use super::limits::Limits;
use super::perfect_play::PerfectPlay;
use super::policy_iteration::{Policy, SLIGHT};
use super::proof::{Bounds, Claim, Proofs, Prover};
use super::refusal::Unsolved;
use super::rules::OnThisThread;

pub(super) type Values = FxHashMap<PositionKey, f64>;

pub(super) enum Known {
    Values(Values),
    Bounds(Proofs),
}

pub struct SolvedGame {
    pub play: PerfectPlay,
    pub abstraction: Abstraction,
    pub(super) known: RwLock<Known>,
}

impl Known {
    pub fn len(&self) -> usize {
        match self {
            Self::Values(values) => values.len(),
            Self::Bounds(proofs) => proofs.len(),
        }
    }

    /// The first of the best moves, unless more must be solved to tell.
    fn first_best(&self, mover: Side, moves: &[ExpandedMove]) -> Option<usize> {
        match self {
            Self::Values(values) => {
                let of_move = |expanded| Some(mover.sign() * value_of(expanded, values)?);
                let of_moves: Vec<f64> = moves.iter().map(of_move).collect::<Option<_>>()?;
                let best = of_moves.iter().copied().fold(f64::MIN, f64::max);
                of_moves.iter().position(|&value| value > best - 10.0 * SLIGHT)
            }
            Self::Bounds(proofs) => {
                let settle = |claim: Claim<'_>| Bounds::of(claim.about, proofs).reach(claim.at_least).ok_or(());
                first_proved(mover, moves, settle).ok()
            }
        }
    }
}

fn value_of(expanded: &ExpandedMove, values: &Values) -> Option<f64> {
    let value = |successor: &Successor| match successor {
        Successor::Finished(finish) => Some(finish.value()),
        Successor::Open(position) => values.get(&position.key).copied(),
    };
    expanded.branches.iter().map(|branch| Some(branch.probability * value(&branch.successor)?)).sum()
}

/// The first move that wins, or else the first that draws, or else the first.
fn first_proved<E>(
    mover: Side,
    moves: &[ExpandedMove],
    mut settle: impl FnMut(Claim<'_>) -> Result<bool, E>,
) -> Result<usize, E> {
    let is_first = mover == Side::First;
    for at_least in if is_first { [1, 0] } else { [0, 1] } {
        for (place, expanded) in moves.iter().enumerate() {
            if settle(Claim { about: &expanded.branches[0].successor, at_least })? == is_first {
                return Ok(place);
            }
        }
    }
    Ok(0)
}

impl SolvedGame {
    pub(super) fn new(play: PerfectPlay, abstraction: Abstraction, known: Known) -> Self {
        Self { play, abstraction, known: RwLock::new(known) }
    }

    /// The place of the first of the best moves. To choose among them at random, shuffle the moves.
    pub fn first_best(&self, rules: &dyn Expandable, expansion: &Expansion) -> Result<usize, Unsolved> {
        let Expansion { mover, moves, .. } = expansion;
        let at_once = moves.iter().position(|expanded| expanded.wins_at_once(*mover));
        let looked_up = || self.known.read().unwrap_or_else(PoisonError::into_inner).first_best(*mover, moves);
        if let Some(place) = at_once.or_else(looked_up) {
            return Ok(place);
        }
        let (rules, abstraction, limits) = (&OnThisThread(rules), &self.abstraction, Limits::FULL);
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() as u64 > 4 * limits.positions {
            return Err(Unsolved::TooLarge);
        }
        match &mut *known {
            Known::Bounds(_) if moves.iter().any(|expanded| expanded.branches.len() != 1) => Err(Unsolved::TooLarge),
            Known::Bounds(proofs) => {
                let mut prover = Prover::new(rules, abstraction, limits, proofs);
                first_proved(*mover, moves, |claim| Ok(prover.settle(&[claim])?[0]))
            }
            Known::Values(values) => {
                let listing = Listing { rules, abstraction, limits, known: &|key| values.get(&key).copied() };
                let graph = listing.graph(expansion.clone())?;
                let policy = Policy::best(&graph);
                values.extend(graph.nodes.iter().map(|(&key, node)| (key, policy.values[node.index()])));
                known.first_best(*mover, moves).ok_or(Unsolved::Unfaithful)
            }
        }
    }
}
