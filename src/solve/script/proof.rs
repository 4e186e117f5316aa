//! Proves who wins a game without chance, from a small part of its positions.
//!
//! It is alpha-beta search with a null window, a transposition table, enhanced transposition cutoffs and the history
//! heuristic (Schaeffer, 1989). Several searches go in lockstep, so that their positions can be expanded on all threads
//! and the result still owes nothing to those.

use lab_engine::{Abstraction, Expansion, Position, PositionKey, Side, Successor};
use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::{Budget, Limits};
use super::refusal::Unsolved;
use super::rules::Rules;

const DEEPEST: usize = 1000;

/// What is proved of the first side's result, which is 1, 0 or -1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: i8,
    pub high: i8,
}

pub(super) type Proofs = FxHashMap<PositionKey, Bounds>;

/// The claim that the first side gets at least this from a position.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub about: &'a Successor,
    pub at_least: i8,
}

impl Bounds {
    const NONE: Self = Self { low: -1, high: 1 };

    pub fn of(successor: &Successor, proofs: &Proofs) -> Self {
        match successor {
            Successor::Finished(finish) => Self { low: finish.value() as i8, high: finish.value() as i8 },
            Successor::Open(position) => proofs.get(&position.key).copied().unwrap_or(Self::NONE),
        }
    }

    /// Whether the result is at least this, if that is known.
    pub fn reach(self, at_least: i8) -> Option<bool> {
        (self.low >= at_least || self.high < at_least).then_some(self.low >= at_least)
    }
}

struct Child {
    move_key: u64,
    successor: Successor,
}

struct Frame {
    key: PositionKey,
    /// What one child must show for the mover to have its way: that the claim holds, or that it does not.
    mover_needs: bool,
    /// Those that are left, the next last.
    children: Vec<Child>,
    /// The move that is being searched.
    trying: u64,
    has_unknown_child: bool,
    expanded_before: u64,
}

/// One depth-first search.
struct Search {
    at_least: i8,
    stack: Vec<Frame>,
    /// The position that it must have expanded to go on.
    waiting_for: Option<Position>,
    expanded: u64,
    /// By depth, the move that last settled a position.
    killers: Vec<u64>,
}

pub(super) struct Prover<'a> {
    rules: &'a dyn Rules,
    abstraction: &'a Abstraction,
    budget: Budget,
    pub proofs: &'a mut Proofs,
    /// The claims that rest on a position coming again, or lie too deep. A search of this kind cannot settle them.
    given_up: FxHashSet<(PositionKey, i8)>,
    history: FxHashMap<u64, u64>,
    views: FxHashMap<u64, PositionKey>,
}

impl<'a> Prover<'a> {
    pub fn new(rules: &'a dyn Rules, abstraction: &'a Abstraction, limits: Limits, proofs: &'a mut Proofs) -> Self {
        let (given_up, history, views) = Default::default();
        Self { rules, abstraction, budget: Budget(limits), proofs, given_up, history, views }
    }

    /// Whether each claim holds. It is too large if one cannot be settled, or if chance turns up.
    pub fn settle(&mut self, claims: &[Claim<'_>]) -> Result<Vec<bool>, Unsolved> {
        let mut searches = Vec::new();
        for &Claim { about, at_least } in claims {
            if let (Successor::Open(position), None) = (about, Bounds::of(about, self.proofs).reach(at_least)) {
                let waiting_for = Some(position.clone());
                searches.push(Search {
                    at_least,
                    stack: Vec::new(),
                    waiting_for,
                    expanded: 0,
                    killers: vec![0; DEEPEST],
                });
            }
        }
        while !searches.is_empty() {
            let wanted: Vec<&Position> = searches.iter().filter_map(|search| search.waiting_for.as_ref()).collect();
            let expansions = self.rules.expand_all(self.abstraction, &wanted)?;
            for (search, expansion) in searches.iter_mut().zip(expansions) {
                self.enter(search, expansion)?;
                self.advance(search);
            }
            searches.retain(|search| search.waiting_for.is_some());
        }
        let settled = claims.iter().map(|claim| Bounds::of(claim.about, self.proofs).reach(claim.at_least));
        settled.collect::<Option<_>>().ok_or(Unsolved::TooLarge)
    }

    fn enter(&mut self, search: &mut Search, expansion: Expansion) -> Result<(), Unsolved> {
        let Some(Position { key, .. }) = search.waiting_for.take() else { return Ok(()) };
        // Only the whole graph can show whether positions that look alike call for the same answer.
        let looks_like_another = expansion.view.is_some_and(|view| *self.views.entry(view).or_insert(key) != key);
        let has_chance = expansion.moves.iter().any(|expanded| expanded.branches.len() != 1);
        if !self.budget.spend(&expansion) || looks_like_another || has_chance {
            return Err(Unsolved::TooLarge);
        }
        let mover_needs = expansion.mover == Side::First;
        let mut children: Vec<Child> = expansion
            .moves
            .into_iter()
            .rev()
            .map(|mut expanded| Child { move_key: expanded.key, successor: expanded.branches.swap_remove(0).successor })
            .collect();
        let killer = search.killers[search.stack.len()];
        children.sort_by_cached_key(|child| {
            let is_enough = Bounds::of(&child.successor, self.proofs).reach(search.at_least) == Some(mover_needs);
            (is_enough, child.move_key == killer, self.history.get(&child.move_key).copied())
        });
        let expanded_before = search.expanded;
        search.stack.push(Frame { key, mover_needs, children, trying: 0, has_unknown_child: false, expanded_before });
        search.expanded += 1;
        Ok(())
    }

    /// Goes on until it needs a position expanded, or has done.
    fn advance(&mut self, search: &mut Search) {
        // What the position that was left last came to: `Some(None)` if it could not be settled.
        let mut returned: Option<Option<bool>> = None;
        while let Some((frame, above)) = search.stack.split_last_mut() {
            let of_child = match (returned.take(), frame.children.last()) {
                (Some(result), _) => result,
                (None, None) => {
                    let result = (!frame.has_unknown_child).then_some(!frame.mover_needs);
                    returned = Some(self.leave(search, result));
                    continue;
                }
                (None, Some(_)) => {
                    let Some(Child { move_key, successor }) = frame.children.pop() else { continue };
                    frame.trying = move_key;
                    match (Bounds::of(&successor, self.proofs).reach(search.at_least), successor) {
                        (None, Successor::Open(position))
                            if above.len() + 1 < DEEPEST
                                && position.key != frame.key
                                && above.iter().all(|earlier| earlier.key != position.key)
                                && !self.given_up.contains(&(position.key, search.at_least)) =>
                        {
                            search.waiting_for = Some(position);
                            return;
                        }
                        (known, _) => known,
                    }
                }
            };
            frame.has_unknown_child |= of_child.is_none();
            if of_child == Some(frame.mover_needs) {
                *self.history.entry(frame.trying).or_default() += search.expanded - frame.expanded_before;
                search.killers[above.len()] = frame.trying;
                returned = Some(self.leave(search, of_child));
            }
        }
    }

    /// Notes what the position on top of the stack came to.
    fn leave(&mut self, search: &mut Search, result: Option<bool>) -> Option<bool> {
        let key = search.stack.pop()?.key;
        let Some(holds) = result else {
            self.given_up.insert((key, search.at_least));
            return None;
        };
        let bounds = self.proofs.entry(key).or_insert(Bounds::NONE);
        if holds {
            bounds.low = bounds.low.max(search.at_least);
        } else {
            bounds.high = bounds.high.min(search.at_least - 1);
        }
        result
    }

    /// The exact result of each.
    pub fn results(&mut self, successors: &[&Successor]) -> Result<Vec<f64>, Unsolved> {
        let claims = |at_least| successors.iter().map(|&about| Claim { about, at_least }).collect::<Vec<_>>();
        let avoids_losing = self.settle(&claims(0))?;
        let wins = self.settle(&claims(1))?;
        Ok(avoids_losing
            .into_iter()
            .zip(wins)
            .map(|(holds, wins)| f64::from(i8::from(holds) + i8::from(wins) - 1))
            .collect())
    }
}
