//! Eight stacks in one word, four bits a spot from spot 0.
//!
//! A stack's stones are its low bits from the bottom up, 1 for White, and the bit above them is set to
//! mark its height. So an empty spot is 0001, and B under W is 0110. Turning the ring rotates the word.

use std::fmt;

use lab_text::language::tr;

pub(super) const SPOTS: u8 = 8;
pub(super) const STONES: u32 = 16;
pub(super) const MAX_HEIGHT: u32 = 3;
const EACH: u32 = 0x1111_1111;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    White,
}

impl Colour {
    pub fn other(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }

    /// Whose turn it is after so many plies.
    pub fn after(plies: u32) -> Self {
        if plies.is_multiple_of(2) { Self::Black } else { Self::White }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Black { "B" } else { "W" })
    }
}

/// A placing, or a move of the top stone of a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub(super) from: Option<u8>,
    pub(super) to: u8,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from.map_or(Ok(()), |from| write!(f, "{from}>")).and_then(|()| write!(f, "{}", self.to))
    }
}

/// One of the 16 ways to turn the ring, or to turn it over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Symmetry(u8);

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..2 * SPOTS).map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Board(u32);

/// The lowest bit of each spot whose four bits are not all clear.
#[inline(always)]
fn any_set(bits: u32) -> u32 {
    let halves = bits | bits >> 2;
    (halves | halves >> 1) & EACH
}

#[inline(always)]
fn spots(mut flags: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let spot = (flags != 0).then(|| flags.trailing_zeros() as u8 / 4)?;
        flags &= flags - 1;
        Some(spot)
    })
}

impl Board {
    pub const EMPTY: Self = Self(EACH);

    /// The board with these heights (two bits a spot) and these stones (one bit each, spot by spot).
    #[inline(always)]
    pub fn unpack(heights: u16, mut colours: u32) -> Self {
        Self((0..SPOTS).fold(0, |word, spot| {
            let height = heights >> (2 * spot) & 3;
            let stack = 1 << height | colours & ((1 << height) - 1);
            colours >>= height;
            word | stack << (4 * spot)
        }))
    }

    /// The heights, as [`Board::unpack`] takes them.
    #[inline(always)]
    pub fn heights(self) -> u16 {
        let bits = self.stone_bits();
        let heights = (bits & EACH) + (bits >> 1 & EACH) + (bits >> 2 & EACH);
        let pairs = (heights | heights >> 2) & 0x0f0f_0f0f;
        let fours = (pairs | pairs >> 4) & 0x00ff_00ff;
        (fours | fours >> 8) as u16
    }

    /// The stones, as [`Board::unpack`] takes them.
    #[inline(always)]
    pub fn colours(self) -> u32 {
        /// For two spots, their stones and how many.
        const PAIRS: [(u8, u8); 256] = {
            let (mut pairs, mut byte) = ([(0, 0); 256], 0);
            while byte < 256 {
                let (low, high) = (byte as u8 & 15, byte as u8 >> 4);
                if low > 0 && high > 0 {
                    let (under, over) = (low.ilog2(), high.ilog2());
                    pairs[byte] = ((low ^ 1 << under) | (high ^ 1 << over) << under, (under + over) as u8);
                }
                byte += 1;
            }
            pairs
        };
        self.0.to_be_bytes().into_iter().fold(0, |packed, byte| {
            let (stones, count) = PAIRS[usize::from(byte)];
            packed << count | u32::from(stones)
        })
    }

    /// The bits that hold a stone.
    #[inline(always)]
    fn stone_bits(self) -> u32 {
        self.0 >> 1 & (7 * EACH) | self.0 >> 2 & (3 * EACH) | self.0 >> 3 & EACH
    }

    #[inline(always)]
    pub fn stones(self) -> u32 {
        self.stone_bits().count_ones()
    }

    #[inline(always)]
    pub fn with_colours_swapped(self) -> Self {
        Self(self.0 ^ self.stone_bits())
    }

    #[inline(always)]
    pub fn turned(self, Symmetry(symmetry): Symmetry) -> Self {
        let bytes = self.0.swap_bytes();
        let mirrored = bytes >> 4 & 0x0f0f_0f0f | (bytes & 0x0f0f_0f0f) << 4;
        Self(std::hint::select_unpredictable(symmetry < SPOTS, self.0, mirrored).rotate_left(4 * u32::from(symmetry)))
    }

    /// The stones of a colour.
    #[inline(always)]
    fn owned(self, colour: Colour) -> u32 {
        self.stone_bits() & if colour == Colour::White { self.0 } else { !self.0 }
    }

    /// The spots with this colour on top.
    #[inline(always)]
    fn tops(self, colour: Colour) -> u32 {
        any_set(self.owned(colour) & !(self.stone_bits() >> 1 & (7 * EACH)))
    }

    /// Three in one stack, or four tops in a row.
    #[inline(always)]
    pub fn has_line(self, colour: Colour) -> bool {
        let (owned, tops) = (self.owned(colour), self.tops(colour));
        let pairs = tops & tops.rotate_left(4);
        (owned & owned >> 1 & owned >> 2 & EACH) | (pairs & pairs.rotate_left(8)) != 0
    }

    /// Visits the legal steps, lines or no lines.
    #[inline(always)]
    pub fn each_step(self, mover: Colour, mut visit: impl FnMut(Step)) {
        let open = !self.0 >> 3 & EACH;
        if self.stones() < STONES {
            return spots(open).for_each(|to| visit(Step { from: None, to }));
        }
        for link in [1, 4, 7] {
            for from in spots(self.tops(mover) & open.rotate_right(4 * u32::from(link))) {
                visit(Step { from: Some(from), to: (from + link) % SPOTS });
            }
        }
    }

    pub fn steps(self, mover: Colour) -> arrayvec::ArrayVec<Step, 24> {
        let mut steps = arrayvec::ArrayVec::new();
        self.each_step(mover, |step| steps.push(step));
        steps
    }

    #[inline(always)]
    pub fn after(self, mover: Colour, step: Step) -> Self {
        // A stone takes the place of the height mark, which moves up: that adds the mark once, or twice for White.
        let mark = |spot: u8| (self.stone_bits() + EACH) & 15 << (4 * spot);
        let weight = 1 + mover as u32;
        Self(self.0 + mark(step.to) * weight - step.from.map_or(0, |from| mark(from) / 2 * weight))
    }

    /// Reads stacks such as `B/WB/-/-/-/-/-/-`, each from the bottom up.
    pub fn parse(text: &str) -> Result<Self, String> {
        let stacks: Vec<&str> = text.split('/').map(str::trim).collect();
        if stacks.len() != usize::from(SPOTS) {
            return Err(tr!(
                "it has {} spots, and the ring has {SPOTS}",
                "マスが{}個ありますが、盤のマスは{SPOTS}個です",
                stacks.len()
            ));
        }
        let mut board = Self::EMPTY;
        for (to, stack) in (0..).zip(stacks).filter(|(_, stack)| *stack != "-") {
            if !(1..=MAX_HEIGHT as usize).contains(&stack.chars().count()) {
                return Err(tr!(
                    "spot {to} is `{stack}`, and a spot is - or one to {MAX_HEIGHT} stones",
                    "マス{to}が `{stack}` です。マスには - か、1〜{MAX_HEIGHT}個の石を書きます"
                ));
            }
            for stone in stack.chars() {
                let colour = Colour::parse(&stone.to_string()).ok_or_else(|| {
                    tr!(
                        "spot {to} has `{stone}`, and a stone is B or W",
                        "マス{to}に `{stone}` があります。石は B か W です"
                    )
                })?;
                board = board.after(colour, Step { from: None, to });
            }
        }
        let [black, white] = [Colour::Black, Colour::White].map(|colour| board.owned(colour).count_ones());
        if black.max(white) > STONES / 2 {
            return Err(format!("it has {black} B and {white} W, and each side has only {}", STONES / 2));
        }
        if black != white && black != white + 1 {
            return Err(format!("it has {black} B and {white} W, but B places first and turns alternate"));
        }
        Ok(board)
    }
}

impl Colour {
    pub fn parse(text: &str) -> Option<Self> {
        [Self::Black, Self::White].into_iter().find(|colour| colour.to_string().eq_ignore_ascii_case(text))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stack = |spot: u8| match self.0 >> (4 * spot) & 15 {
            1 => "-".to_owned(),
            stack => (0..stack.ilog2()).map(|level| if stack >> level & 1 == 1 { 'W' } else { 'B' }).collect(),
        };
        f.write_str(&(0..SPOTS).map(stack).collect::<Vec<_>>().join("/"))
    }
}
