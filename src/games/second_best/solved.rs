//! The value of every position.
//!
//! The side to move is not stored. While stones are being placed it follows from their number, and with
//! all 16 down a board is looked up with Black to move, its colours swapped if need be.

use std::sync::{Arc, Mutex, PoisonError};

use lab_solve::{Exact, Graph, Values};

use super::board::{Board, Colour, STONES, Step};
use super::index::Index;
use super::rules::Rules;

pub(super) const POSITIONS: u64 = 8_363_027;

pub(super) struct Positions {
    pub rules: Rules,
    pub index: Index,
}

impl Positions {
    #[inline(always)]
    pub fn number(&self, board: Board, mover: Colour) -> usize {
        self.index.of(if board.stones() == STONES && mover == Colour::White {
            board.with_colours_swapped()
        } else {
            board
        })
    }
}

impl Graph for Positions {
    type Position = (Board, u32);

    fn size(&self) -> usize {
        self.index.size
    }

    fn layers(&self) -> Vec<Vec<usize>> {
        let shapes = &self.index.shapes;
        (0..=STONES)
            .rev()
            .map(|stones| (0..shapes.len()).filter(|&shape| shapes[shape].stones == stones).collect())
            .collect()
    }

    #[inline(always)]
    fn each_in(&self, group: usize, mut visit: impl FnMut(usize, (Board, u32))) {
        let shape = &self.index.shapes[group];
        self.index.each_in(shape, |number, board| visit(number, (board, shape.stones)));
    }

    #[inline(always)]
    fn ended(&self, (board, stones): (Board, u32)) -> Option<Exact> {
        self.rules.judge_lines(board, Colour::after(stones))
    }

    #[inline(always)]
    fn each_move(&self, (board, stones): (Board, u32), mut visit: impl FnMut(usize)) {
        let mover = Colour::after(stones);
        board.each_step(
            mover,
            #[inline(always)]
            |step| {
                let next = board.after(mover, step);
                visit(self.index.of(if stones == STONES { next.with_colours_swapped() } else { next }));
            },
        );
    }
}

pub(super) struct Solved {
    pub positions: Positions,
    pub values: Values,
}

impl Solved {
    pub fn new(rules: Rules, progress: impl Fn(u64) + Sync) -> Self {
        let positions = Positions { rules, index: Index::new() };
        Self { values: lab_solve::solve(&positions, rules.choice, progress), positions }
    }

    /// The solution under these rules, worked out once for the whole process.
    pub fn shared(rules: Rules) -> Arc<Self> {
        static KNOWN: Mutex<Vec<Arc<Solved>>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(solved) = known.iter().find(|solved| solved.positions.rules == rules) {
            return solved.clone();
        }
        // On a thread and a pool of its own: a worker that waited here could pick up another block of games,
        // and so come back for the lock that it holds.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
        let work = || Self::new(rules, |_| ());
        let solved =
            std::thread::scope(|scope| scope.spawn(|| pool.map_or_else(|_| work(), |pool| pool.install(work))).join());
        let solved = Arc::new(solved.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        known.push(solved.clone());
        solved
    }

    pub fn value(&self, board: Board, mover: Colour) -> Exact {
        self.values.get(self.positions.number(board, mover))
    }

    /// Each legal step and what it is worth to the mover if it stands, best first.
    pub fn ranked_steps(&self, board: Board, mover: Colour) -> arrayvec::ArrayVec<(Step, Exact), 24> {
        let valued = |step| (step, self.value(board.after(mover, step), mover.other()).for_the_mover());
        let mut steps: arrayvec::ArrayVec<_, 24> = board.steps(mover).into_iter().map(valued).collect();
        steps.sort_unstable_by_key(|(step, value)| (-value.rank_key(), step.from, step.to));
        steps
    }
}
