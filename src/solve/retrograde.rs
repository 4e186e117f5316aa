//! Retrograde analysis in which the mover gets only the k-th best move.
//!
//! Layers are solved in turn. A position whose moves all lead to solved ones is valued at once. The rest
//! keep their lists of moves, and round d then counts the moves that lead to positions at distance d - 1:
//! a position is won once k of them lead to losses, and lost once all but k - 1 lead to wins. Rounds go on
//! until none can change anything, and what is left is drawn. So no game needs to take a move back.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::value::Exact;

/// A game's positions, numbered compactly. Moves that lead to the same number still count separately.
pub trait Graph: Sync {
    type Position: Copy;

    /// One more than the highest number of a position.
    fn size(&self) -> usize;
    /// Groups of positions, in layers. A move stays in its layer or leads to an earlier one.
    fn layers(&self) -> Vec<Vec<usize>>;
    fn each_in(&self, group: usize, visit: impl FnMut(usize, Self::Position));
    /// The value of a position that the rules have ended, other than for want of moves.
    fn ended(&self, position: Self::Position) -> Option<Exact>;
    /// Visits the number of the position that each legal move leads to.
    fn each_move(&self, position: Self::Position, visit: impl FnMut(usize));
}

/// Which of its moves the mover gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChoiceRule {
    /// 1 for the best, 2 for the second best.
    pub rank: usize,
    /// With fewer moves than that, but some: whether it gets the worst of them, rather than losing.
    pub worst_stands: bool,
}

impl ChoiceRule {
    /// The rank that the mover gets among so many moves; `None` if it has lost for want of them.
    pub fn among(self, moves: usize) -> Option<usize> {
        (moves >= self.rank || (self.worst_stands && moves > 0)).then(|| self.rank.min(moves))
    }
}

/// The value of every position, in 16 bits: 0 while unknown or drawn, else twice the distance plus 1 for
/// a win or 2 for a loss.
pub struct Values(Vec<AtomicU16>);

impl Values {
    #[inline]
    pub fn get(&self, index: usize) -> Exact {
        match self.0[index].load(Relaxed) {
            0 => Exact::Draw,
            code if code % 2 == 1 => Exact::Win(code / 2),
            code => Exact::Loss(code / 2 - 1),
        }
    }

    #[inline]
    fn code(value: Exact) -> u16 {
        match value {
            Exact::Draw => 0,
            Exact::Win(plies) => 2 * plies + 1,
            Exact::Loss(plies) => 2 * plies + 2,
        }
    }

    #[inline]
    fn set(&self, index: usize, value: Exact) {
        self.0[index].store(Self::code(value), Relaxed);
    }
}

/// A position that is not solved yet.
#[derive(Clone, Copy)]
struct Unsolved {
    index: u32,
    /// How many of the group's `moves` are its own.
    moves: u16,
    /// How many more of them must lead to losses for it to be won, and to wins for it to be lost.
    to_win: u16,
    to_lose: u16,
}

/// The open positions of one group, and where their uncounted moves lead.
#[derive(Default)]
struct Frontier {
    open: Vec<Unsolved>,
    moves: Vec<u32>,
    /// The greatest distance given to one of the group's positions.
    furthest: u16,
    positions: u64,
}

impl Frontier {
    fn new<G: Graph>(graph: &G, group: usize, choice: ChoiceRule, values: &Values) -> Self {
        let (mut frontier, mut targets, mut outcomes) = (Self::default(), Vec::new(), Vec::new());
        graph.each_in(group, |index, position| {
            frontier.positions += 1;
            if let Some(value) = graph.ended(position) {
                return values.set(index, value);
            }
            targets.clear();
            graph.each_move(position, |target| targets.push(target as u32));
            let Some(rank) = choice.among(targets.len()) else { return values.set(index, Exact::Loss(0)) };
            outcomes.clear();
            outcomes.extend(targets.iter().map(|&target| values.get(target as usize).for_the_mover()));
            if outcomes.contains(&Exact::Draw) {
                let (moves, to_win) = (targets.len() as u16, rank as u16);
                frontier.open.push(Unsolved { index: index as u32, moves, to_win, to_lose: moves + 1 - to_win });
                frontier.moves.extend(&targets);
            } else {
                let value = nth_best(&mut outcomes, rank);
                frontier.furthest = frontier.furthest.max(value.plies().unwrap_or(0));
                values.set(index, value);
            }
        });
        frontier.open.shrink_to_fit();
        frontier.moves.shrink_to_fit();
        frontier
    }

    /// Solves the positions at this distance.
    fn advance(&mut self, distance: u16, values: &Values) {
        let (won, lost) = (Values::code(Exact::Win(distance - 1)), Values::code(Exact::Loss(distance - 1)));
        let (mut read, mut write) = (0, 0);
        self.open.retain_mut(|open| {
            let start = write;
            for from in read..read + usize::from(open.moves) {
                let target = self.moves[from];
                let code = values.0[target as usize].load(Relaxed);
                open.to_win = open.to_win.saturating_sub((code == lost).into());
                open.to_lose = open.to_lose.saturating_sub((code == won).into());
                self.moves[write] = target;
                write += usize::from((code != lost) & (code != won));
            }
            read += usize::from(open.moves);
            open.moves = (write - start) as u16;
            let solved = open.to_win == 0 || open.to_lose == 0;
            if solved {
                values.set(
                    open.index as usize,
                    if open.to_win == 0 { Exact::Win(distance) } else { Exact::Loss(distance) },
                );
                (self.furthest, write) = (self.furthest.max(distance), start);
            }
            !solved
        });
    }
}

/// The ranks are small, so taking out the best few is quicker than sorting.
#[inline]
fn nth_best(values: &mut [Exact], rank: usize) -> Exact {
    let mut best = Exact::Draw;
    for _ in 0..rank {
        let places = values.iter().enumerate().map(|(place, value)| i64::from(value.rank_key()) << 32 | place as i64);
        best = std::mem::replace(&mut values[places.max().unwrap_or(0) as u32 as usize], Exact::Loss(0));
    }
    best
}

/// Values every position, on all threads. `progress` hears how many have been gone through.
pub fn solve<G: Graph>(graph: &G, choice: ChoiceRule, progress: impl Fn(u64) + Sync) -> Values {
    let values = Values(std::iter::repeat_with(AtomicU16::default).take(graph.size()).collect());
    let (done, mut furthest) = (AtomicU64::new(0), 0);
    for layer in graph.layers() {
        let begin = |group| {
            let frontier = Frontier::new(graph, group, choice, &values);
            progress(done.fetch_add(frontier.positions, Relaxed) + frontier.positions);
            frontier
        };
        let mut frontiers: Vec<Frontier> = layer.into_par_iter().map(begin).collect();
        for distance in 1.. {
            furthest = frontiers.iter().map(|frontier| frontier.furthest).fold(furthest, u16::max);
            frontiers.retain(|frontier| !frontier.open.is_empty());
            if frontiers.is_empty() || distance > furthest + 1 {
                break;
            }
            frontiers.par_iter_mut().for_each(|frontier| frontier.advance(distance, &values));
        }
    }
    values
}
