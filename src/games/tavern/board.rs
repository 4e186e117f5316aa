//! The 7×7 map as bitboards: eight bits a row, the eighth always clear, in reading order.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Space(u8);

impl Space {
    /// The start panel, in the centre.
    pub const START: Self = Self(3 * 8 + 3);

    /// Off the map.
    pub const NONE: Self = Self(63);

    #[inline(always)]
    pub fn at(index: u8) -> Self {
        Self(index)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 & 63)
    }

    pub fn distance(self, other: Self) -> u8 {
        (self.0 / 8).abs_diff(other.0 / 8) + (self.0 % 8).abs_diff(other.0 % 8)
    }
}

/// Column letter, then row number: the start panel is d4.
impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 8), self.0 / 8 + 1)
    }
}

/// A set of spaces. It iterates in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area(u64);

impl Area {
    pub const EMPTY: Self = Self(0);
    const MAP: u64 = 0x007f_7f7f_7f7f_7f7f;

    #[inline(always)]
    pub fn of(space: Space) -> Self {
        Self(1 << space.index())
    }

    /// A space and those adjacent to it.
    #[inline(always)]
    pub fn around(space: Space) -> Self {
        const AROUND: [Area; 64] = {
            let (mut areas, mut index) = ([Area::EMPTY; 64], 0);
            while index < 64 {
                areas[index] = Area(1 << index).grown();
                index += 1;
            }
            areas
        };
        AROUND[space.index()]
    }

    #[inline(always)]
    pub fn contains(self, space: Space) -> bool {
        self.0 >> space.index() & 1 == 1
    }

    /// Removes and returns the first space, or [`Space::NONE`].
    #[inline(always)]
    pub fn take_first(&mut self) -> Space {
        let first = Space((self.0 | Self::of(Space::NONE).0).trailing_zeros() as u8);
        self.0 &= self.0.wrapping_sub(1);
        first
    }

    /// These spaces and all that are adjacent to one.
    #[inline(always)]
    pub const fn grown(self) -> Self {
        Self((self.0 | self.0 << 1 | self.0 >> 1 | self.0 << 8 | self.0 >> 8) & Self::MAP)
    }
}

impl Iterator for Area {
    type Item = Space;

    #[inline(always)]
    fn next(&mut self) -> Option<Space> {
        (self.0 != 0).then(|| self.take_first())
    }
}

impl BitOr for Area {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Area {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Area {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
