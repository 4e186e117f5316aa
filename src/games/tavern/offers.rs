//! The yields of the laid tiles, arranged so that four are ranked at once with no branch.
//!
//! A tile's rank is its dot product with a player's prices. The lanes are:
//!
//! | Lane | Tile | Price |
//! |---|---|---|
//! | 0 to 4 | how many of each kind | the need for that kind |
//! | 5 | 1 for a special ingredient | the highest need |
//! | 6 | very low for [`Space::NONE`] | very high |
//! | 7 | how early its space is in reading order | 1 |
//!
//! Lanes 0 to 5 are scaled so that worth sits above seven low bits, which hold the tie-breaks.

use std::hint::select_unpredictable;

use wide::{i16x8, i32x4};

use super::board::{Area, Space};
use super::pantry::{Ingredient, NEED_SCALE, Needs, Pantry};

const TIE_BITS: u32 = 7;
const EARLINESS: i32 = 63;
const STAYING: i32 = 64;
/// Below the rank of any real tile.
const NOTHING: i32 = -(1 << 29);

/// A tile's lanes 0 to 5.
#[derive(Clone, Copy, Default)]
pub(super) struct Offer(i16x8);

impl Offer {
    pub fn new(produce: Pantry, special: bool) -> Self {
        let mut lanes = [0; 8];
        Ingredient::all().for_each(|kind| lanes[kind.lane()] = produce.count(kind));
        lanes[5] = special.into();
        Self(i16x8::from_array(lanes.map(|count| count * ((1 << TIE_BITS) / NEED_SCALE))))
    }

    /// The sum of the needs that it meets, a special counting as the highest need.
    pub fn worth(self, needs: Needs) -> i32 {
        needs.with_highest().dot(self.0).reduce_add() >> TIE_BITS
    }
}

#[derive(Clone, Debug)]
pub(super) struct Offers([i16x8; 64]);

impl Offers {
    pub const NONE: Self = {
        let (mut spaces, mut index) = ([i16x8::from_array([0, 0, 0, 0, 0, 0, i16::MIN, 0]); 64], 0);
        while index < 63 {
            spaces[index] = i16x8::from_array([0, 0, 0, 0, 0, 0, 0, EARLINESS as i16 - index as i16]);
            index += 1;
        }
        Self(spaces)
    };

    #[inline(always)]
    pub fn lay(&mut self, space: Space, offer: Offer) {
        self.0[space.index()] |= offer.0;
    }

    /// The one of `tiles` worth the most; on a tie `here`, else the first.
    #[inline(always)]
    pub fn best(&self, mut tiles: Area, here: Space, needs: Needs) -> Option<Space> {
        let prices = needs.with_highest() | i16x8::from_array([0, 0, 0, 0, 0, 0, i16::MAX, 1]);
        let own = i32x4::splat(EARLINESS - here.index() as i32);
        let best_of_four = |tiles: &mut Area| {
            let [a, b, c, d] = i32x4::transpose([(); 4].map(|()| prices.dot(self.0[tiles.take_first().index()])));
            let ranks = (a + b) + (c + d);
            (ranks | (ranks & i32x4::splat(EARLINESS)).simd_eq(own) & i32x4::splat(STAYING)).reduce_max()
        };
        let mut best = best_of_four(&mut tiles);
        while tiles != Area::EMPTY {
            best = best.max(best_of_four(&mut tiles));
        }
        select_unpredictable(best > NOTHING, Some(Space::at((!best & EARLINESS) as u8)), None)
    }
}
