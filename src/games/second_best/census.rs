//! Counts over all positions, and the distinct openings.

use indexmap::IndexMap;
use lab_solve::Exact;

use super::board::{Board, Colour, STONES, Step};
use super::solved::Solved;

/// Positions by their value for the side to move. Those lost with a line of each colour are counted apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub(super) struct Totals {
    pub positions: u64,
    pub win: u64,
    pub lose: u64,
    pub both: u64,
    pub draw: u64,
    pub sum_of_distances: u64,
}

#[derive(Default)]
pub(super) struct Census {
    pub all: Totals,
    pub by_stones: [Totals; STONES as usize + 1],
    /// Wins and losses at each distance.
    pub by_distance: Vec<[u64; 2]>,
}

/// A distinct position near the start.
pub(super) struct FirstMove {
    /// The first way to reach it, and how many ways there are.
    pub steps: Vec<Step>,
    pub sequences: u64,
    pub board: Board,
}

impl Solved {
    fn is_both(&self, board: Board, value: Exact) -> bool {
        value == Exact::Loss(0) && board.has_line(Colour::Black) && board.has_line(Colour::White)
    }

    /// A value as text: W7, L42, D, or B0 for a loss with a line of each colour.
    pub(super) fn label(&self, board: Board, mover: Colour) -> String {
        let value = self.value(board, mover);
        if self.is_both(board, value) { "B0".to_owned() } else { value.to_string() }
    }

    pub(super) fn census(&self) -> Census {
        let (index, mut census) = (&self.positions.index, Census::default());
        for shape in &index.shapes {
            index.each_in(shape, |number, board| {
                let value = self.values.get(number);
                let (plies, both) = (usize::from(value.plies().unwrap_or(0)), self.is_both(board, value));
                let (win, lose) = (matches!(value, Exact::Win(_)), matches!(value, Exact::Loss(_)) & !both);
                for totals in [&mut census.all, &mut census.by_stones[shape.stones as usize]] {
                    totals.positions += 1;
                    totals.win += u64::from(win);
                    totals.lose += u64::from(lose);
                    totals.both += u64::from(both);
                    totals.draw += u64::from(value == Exact::Draw);
                    totals.sum_of_distances += plies as u64;
                }
                if census.by_distance.len() <= plies {
                    census.by_distance.resize(plies + 1, [0; 2]);
                }
                census.by_distance[plies][usize::from(lose)] += u64::from(win | lose);
            });
        }
        census
    }

    /// Every distinct position of up to so many plies, the shortest first.
    pub(super) fn openings(&self, plies: u32) -> Vec<FirstMove> {
        let (mut all, mut last) = (vec![FirstMove { steps: Vec::new(), sequences: 1, board: Board::EMPTY }], 0);
        for mover in (0..plies).map(Colour::after) {
            let mut next = IndexMap::new();
            for opening in &all[last..] {
                for step in opening.board.steps(mover) {
                    let board = opening.board.after(mover, step);
                    let first =
                        || FirstMove { steps: [opening.steps.as_slice(), &[step]].concat(), sequences: 0, board };
                    next.entry(self.positions.index.of(board)).or_insert_with(first).sequences += opening.sequences;
                }
            }
            last = all.len();
            all.extend(next.into_values());
        }
        all
    }
}
