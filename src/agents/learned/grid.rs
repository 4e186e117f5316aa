//! A board as inputs: what each cell holds, the patterns along its lines, and what lies round a move's place.
//!
//! The patterns are n-tuples (Lucas, 2008) whose weights are shared over the board, as a convolution's are.

use serde::{Deserialize, Serialize};

use super::rows::WeightedRow;

/// Right, down, and the two diagonals, as steps across and down.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
const LONGEST_PATTERN: u32 = 4;
const MOST_PATTERNS: u32 = 100;
const PATTERN_WEIGHT: f32 = 0.5;
/// The cells that are kept beyond each edge, so that no step needs a check.
const MARGIN: usize = 3;
/// With no more codes than this, a place reads the two cells on each side of it along a line as one pattern.
const FEW_CODES: u32 = 3;
/// The numbers of like neighbours, from 0 to 4, beside the place and at its corners.
const MATCH_ROWS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GridShape {
    pub width: usize,
    pub height: usize,
}

/// One thing that each cell of a grid holds, such as its owner or its terrain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct GridLayer {
    pub shape: GridShape,
    /// With 0, which is for a blank cell.
    pub codes: u32,
    /// The codes from 1 to this are seats. They are also read as so many seats on from the decider's.
    pub seats: u32,
    pub first_row: u32,
}

/// A layer's codes in one position, with seats counted from the decider's.
#[derive(Debug, Default)]
pub(super) struct Board {
    cells: Vec<u8>,
    /// Scratch space, all zeros between positions.
    counts: Vec<u8>,
}

impl GridShape {
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    #[inline(always)]
    fn stride(self) -> usize {
        self.width + MARGIN
    }

    /// A cell's index in a [`Board`].
    #[inline(always)]
    fn padded(self, cell: usize) -> usize {
        (cell / self.width + MARGIN) * self.stride() + cell % self.width + MARGIN
    }

    #[inline(always)]
    fn step(self, (across, down): (isize, isize)) -> usize {
        (across + down * self.stride() as isize) as usize
    }
}

impl GridLayer {
    fn pattern_length(&self) -> u32 {
        let longest = LONGEST_PATTERN.min(self.shape.width.min(self.shape.height) as u32);
        (2..=longest).rfind(|&length| self.codes.pow(length) <= MOST_PATTERNS).unwrap_or(2)
    }

    fn rows_of_cells(&self) -> u32 {
        self.shape.cells() as u32 * (self.codes + self.seats)
    }

    pub fn rows(&self) -> u32 {
        self.rows_of_cells() + DIRECTIONS.len() as u32 * self.codes.pow(self.pattern_length())
    }

    /// Those that reading round one place takes.
    pub fn rows_of_a_place(&self) -> u32 {
        let lines = if self.codes <= FEW_CODES { DIRECTIONS.len() as u32 * (self.codes + 1).pow(4) } else { 0 };
        MATCH_ROWS + 9 * (self.codes + 1) + lines
    }

    #[inline(always)]
    pub fn relative(&self, code: u32, seat: u32) -> u32 {
        if (1..=self.seats).contains(&code) {
            (code - 1 + self.seats - seat % self.seats) % self.seats + 1
        } else {
            code
        }
    }

    /// Beyond the edge lies one code more than the layer has.
    pub fn clear(&self, board: &mut Board) {
        board.cells.clear();
        board.cells.resize((self.shape.height + 2 * MARGIN + 1) * self.shape.stride(), self.codes as u8);
        for row in 0..self.shape.height {
            board.cells[self.shape.padded(row * self.shape.width)..][..self.shape.width].fill(0);
        }
    }

    #[inline(always)]
    pub fn fill(&self, board: &mut Board, cell: usize, code: u32, seat: u32, rows: &mut Vec<WeightedRow>) {
        if cell >= self.shape.cells() || code >= self.codes {
            return;
        }
        let (relative, first) = (self.relative(code, seat), self.first_row + cell as u32 * (self.codes + self.seats));
        board.cells[self.shape.padded(cell)] = relative as u8;
        rows.push(WeightedRow::on(first + code));
        rows.extend((code <= self.seats).then(|| WeightedRow::on(first + self.codes + relative - 1)));
    }

    pub fn add_patterns(&self, board: &mut Board, rows: &mut Vec<WeightedRow>) {
        let GridShape { width, height } = self.shape;
        let (length, codes) = (self.pattern_length() as usize, self.codes as usize);
        let patterns = codes.pow(length as u32);
        board.counts.resize(patterns, 0);
        let mut first_row = self.first_row + self.rows_of_cells();
        for (across, down) in DIRECTIONS {
            let step = self.shape.step((across, down));
            let (columns, skipped) =
                (width - across.unsigned_abs() * (length - 1), usize::from(across < 0) * (length - 1));
            for row in 0..height - down as usize * (length - 1) {
                let start = (row + MARGIN) * self.shape.stride() + MARGIN + skipped;
                for at in start..start + columns {
                    let pattern =
                        (0..length).fold(0, |so_far, index| so_far * codes + board.cells[at + index * step] as usize);
                    board.counts[pattern] = board.counts[pattern].saturating_add(1);
                }
            }
            board.counts[0] = 0;
            for (row, count) in (first_row..).zip(&mut board.counts).filter(|(_, count)| **count > 0) {
                rows.push(WeightedRow { row, value: PATTERN_WEIGHT * f32::from(std::mem::take(count).min(8)) });
            }
            first_row += patterns as u32;
        }
    }

    /// `laid` is the code of what the move names, if this layer has one for it.
    #[inline]
    pub fn add_place(&self, board: &Board, cell: usize, laid: Option<u8>, first_row: u32, rows: &mut Vec<WeightedRow>) {
        let (centre, kinds) = (self.shape.padded(cell), self.codes + 1);
        let code = |at: usize| u32::from(board.cells[at]);
        let mut add =
            |offset: u32, code: u32| rows.extend((code > 0).then(|| WeightedRow::on(first_row + offset + code)));
        add(MATCH_ROWS, code(centre));
        let mut matches = [0; 2];
        for (index, direction) in (0..).zip(DIRECTIONS) {
            let step = self.shape.step(direction);
            let (before, after) = (code(centre - step), code(centre + step));
            add(MATCH_ROWS + (1 + 2 * index) * kinds, before);
            add(MATCH_ROWS + (2 + 2 * index) * kinds, after);
            if self.codes <= FEW_CODES {
                let line =
                    ((code(centre - 2 * step) * kinds + before) * kinds + after) * kinds + code(centre + 2 * step);
                add(MATCH_ROWS + 9 * kinds + index * kinds.pow(4), line);
            }
            let is_like = |code| u32::from(laid.map(u32::from) == Some(code));
            matches[index as usize / 2] += is_like(before) + is_like(after);
        }
        for (first, count) in
            [first_row, first_row + MATCH_ROWS / 2].into_iter().zip(matches).filter(|(_, count)| *count > 0)
        {
            rows.extend([WeightedRow { row: first, value: 2.0 * count as f32 }, WeightedRow::on(first + count)]);
        }
    }
}
