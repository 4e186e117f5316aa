//! Ingredients, packed so that a whole hand is added, compared or valued in a few instructions.
//!
//! The layout is eight 16-bit lanes: the five kinds, then their total, then two unused.

use std::fmt;
use std::ops::{AddAssign, SubAssign};

use lab_sim::comma;
use lab_text::language::{local, tr};
use wide::i16x8;

const TOTAL: usize = 5;

/// Needs are kept times this, which leaves three low bits to carry a lane's number through a min or max.
pub(super) const NEED_SCALE: i16 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ingredient(u8);

impl Ingredient {
    pub const NAMES: [&str; 5] = ["grain", "greens", "fish", "meat", "fruit"];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..5).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.lane()]
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        usize::from(self.0 & 7)
    }
}

/// Some ingredients: a hand, an order or a yield.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pantry(i16x8);

impl Pantry {
    pub const EMPTY: Self = Self(i16x8::from_array([0; 8]));
    /// An order that no hand covers.
    pub const IMPOSSIBLE: Self = Self(i16x8::from_array([i16::MAX; 8]));

    #[inline(always)]
    pub fn one(kind: Ingredient) -> Self {
        const ONES: [i16x8; 8] = {
            let mut ones = [i16x8::from_array([0; 8]); 8];
            let mut lane = 0;
            while lane < TOTAL {
                let mut lanes = [0; 8];
                (lanes[lane], lanes[TOTAL]) = (1, 1);
                ones[lane] = i16x8::from_array(lanes);
                lane += 1;
            }
            ones
        };
        Self(ONES[kind.lane()])
    }

    #[inline(always)]
    pub fn count(&self, kind: Ingredient) -> i16 {
        self.0.as_array()[kind.lane()]
    }

    #[inline(always)]
    pub fn size(&self) -> i16 {
        self.0.as_array()[TOTAL]
    }

    #[inline(always)]
    pub fn covers(self, order: Self) -> bool {
        order.0.simd_gt(self.0).none()
    }

    pub fn kinds(self) -> impl Iterator<Item = Ingredient> {
        Ingredient::all().filter(move |&kind| self.count(kind) > 0)
    }
}

impl FromIterator<Ingredient> for Pantry {
    fn from_iter<I: IntoIterator<Item = Ingredient>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(Self::EMPTY.0, |sum, kind| sum + Self::one(kind).0))
    }
}

impl AddAssign for Pantry {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Pantry {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl fmt::Display for Pantry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> =
            self.kinds().map(|kind| tr!("{0} {1}", "{1}{0}個", self.count(kind), local(kind.name()))).collect();
        if parts.is_empty() { f.write_str(&tr!("nothing", "食材なし")) } else { f.write_str(&parts.join(&comma())) }
    }
}

/// What the face-up customers ask for, kept up to date as they come and go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Demand {
    /// O: how many of each kind.
    asked: i16x8,
    /// C: how many customers ask for each kind, times [`NEED_SCALE`].
    askers: i16x8,
}

impl Demand {
    pub const NONE: Self = Self { asked: Pantry::EMPTY.0, askers: Pantry::EMPTY.0 };

    #[inline(always)]
    fn askers_of(order: Pantry) -> i16x8 {
        const KINDS: i16x8 = i16x8::from_array([NEED_SCALE, NEED_SCALE, NEED_SCALE, NEED_SCALE, NEED_SCALE, 0, 0, 0]);
        order.0.simd_gt(Pantry::EMPTY.0) & KINDS
    }

    #[inline(always)]
    pub fn add(&mut self, order: Pantry) {
        self.asked += order.0;
        self.askers += Self::askers_of(order);
    }

    #[inline(always)]
    pub fn remove(&mut self, order: Pantry) {
        self.asked -= order.0;
        self.askers -= Self::askers_of(order);
    }

    /// E = (O - H) * C for each kind, where H is what `hand` holds.
    #[inline(always)]
    pub fn needs(&self, hand: Pantry) -> Needs {
        Needs((self.asked - hand.0) * self.askers)
    }
}

/// How much a player needs each kind.
#[derive(Clone, Copy, Debug)]
pub struct Needs(i16x8);

impl Needs {
    pub fn of(self, kind: Ingredient) -> i32 {
        (self.0.as_array()[kind.lane()] / NEED_SCALE).into()
    }

    #[inline(always)]
    fn top_key(self) -> i16 {
        const EARLIER_IS_HIGHER: i16x8 = i16x8::from_array([7, 6, 5, 4, 3, i16::MIN, i16::MIN, i16::MIN]);
        // Unlike `reduce_max`, this becomes one instruction where the processor has it.
        (self.0 + EARLIER_IS_HIGHER).to_array().into_iter().fold(i16::MIN, i16::max)
    }

    /// The most needed kind, the earlier on a tie.
    #[inline(always)]
    pub fn highest(self) -> Ingredient {
        Ingredient(!self.top_key() as u8 & 7)
    }

    /// The least needed kind in `hand`, which must not be empty; the earlier on a tie.
    #[inline(always)]
    pub fn lowest_in(self, hand: Pantry) -> Ingredient {
        const EARLIER_IS_LOWER: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, i16::MAX, i16::MAX, i16::MAX]);
        let held = hand.0.simd_gt(Pantry::EMPTY.0);
        Ingredient(held.select(self.0 + EARLIER_IS_LOWER, i16x8::splat(i16::MAX)).reduce_min() as u8 & 7)
    }

    /// The needs times [`NEED_SCALE`], with the highest once more in lane 5.
    #[inline(always)]
    pub fn with_highest(self) -> i16x8 {
        const LANE_5: i16x8 = i16x8::from_array([0, 0, 0, 0, 0, !7, 0, 0]);
        self.0 | (i16x8::splat(self.top_key()) & LANE_5)
    }
}
