//! A compact number for each board, the same for all 16 of its symmetric twins, found without searching.
//!
//! A board is turned so that its *shape* (its heights) is the least of the shape's twins. Its number is
//! then the shape's offset plus the rank of its colours among those with as many white stones. A shape that
//! is itself symmetric leaves some numbers unused.

use super::board::{Board, STONES, Symmetry};

pub(super) struct Shape {
    heights: u16,
    pub stones: u32,
    offset: u32,
    /// The symmetries, other than doing nothing, that leave the heights as they are.
    keeps: Vec<Symmetry>,
}

pub(super) struct Index {
    pub shapes: Vec<Shape>,
    /// For any heights: the shape, and how to turn the board into it.
    turns: Vec<(u16, Symmetry)>,
    /// Bit patterns in rising order by their number of ones, and the place of each in its list.
    patterns: Vec<Vec<u16>>,
    ranks: Vec<u16>,
    pub size: usize,
}

impl Index {
    pub fn new() -> Self {
        let (mut patterns, mut ranks) = (vec![Vec::new(); STONES as usize + 1], Vec::new());
        for pattern in 0..=u16::MAX {
            let alike = &mut patterns[pattern.count_ones() as usize];
            ranks.push(alike.len() as u16);
            alike.push(pattern);
        }
        let mut index = Self { shapes: Vec::new(), turns: Vec::new(), patterns, ranks, size: 0 };
        for heights in 0..=u16::MAX {
            let board = Board::unpack(heights, 0);
            let least = Symmetry::all()
                .map(|symmetry| (board.turned(symmetry).heights(), symmetry))
                .min_by_key(|(heights, _)| *heights);
            match least.filter(|(least, _)| *least < heights) {
                Some((least, symmetry)) => index.turns.push((index.turns[usize::from(least)].0, symmetry)),
                None => {
                    index.turns.push((index.shapes.len() as u16, Symmetry::default()));
                    if board.stones() <= STONES {
                        let keeps =
                            Symmetry::all().skip(1).filter(|&symmetry| board.turned(symmetry) == board).collect();
                        index.shapes.push(Shape { heights, stones: board.stones(), offset: index.size as u32, keeps });
                        index.size += index.colourings(board.stones()).len();
                    }
                }
            }
        }
        index
    }

    /// Every way to make half of these stones white, rounding down.
    fn colourings(&self, stones: u32) -> &[u16] {
        let alike = &self.patterns[stones as usize / 2];
        &alike[..alike.partition_point(|&pattern| u32::from(pattern) < 1 << stones)]
    }

    /// The number of a board with as many black stones as white, or one more.
    #[inline(always)]
    pub fn of(&self, board: Board) -> usize {
        let (shape, symmetry) = self.turns[usize::from(board.heights())];
        let (shape, board) = (&self.shapes[usize::from(shape)], board.turned(symmetry));
        let least = shape.keeps.iter().fold(board, |least, &symmetry| least.min(board.turned(symmetry)));
        shape.offset as usize + usize::from(self.ranks[least.colours() as usize])
    }

    /// Visits one board of each number that a shape uses.
    #[inline(always)]
    pub fn each_in(&self, shape: &Shape, mut visit: impl FnMut(usize, Board)) {
        for (number, &colours) in (shape.offset as usize..).zip(self.colourings(shape.stones)) {
            let board = Board::unpack(shape.heights, colours.into());
            if shape.keeps.iter().all(|&symmetry| board <= board.turned(symmetry)) {
                visit(number, board);
            }
        }
    }
}
