//! Reads the values that `positions/encoding.luau` writes, and gives each a key.
//!
//! A key owes nothing to the order of a table's names, or of a pile's cards, since those differ by how a game got there.

const END: u8 = 0;
const NUMBER: u8 = 3;
const TEXT: u8 = 4;
const TABLE: u8 = 5;
const PILE: u8 = 6;
const CONSTANT: u8 = 7;
const REPEAT: u8 = 8;
const METATABLE: u8 = 9;
const FIRST_SMALL: u8 = 16;

/// The bytes that are left. They come from the lab's own Luau, so it panics if they run out.
pub(crate) struct Reader<'a>(pub &'a [u8]);

/// SplitMix64's finaliser, on two numbers.
#[inline]
pub(crate) fn combined(first: u64, second: u64) -> u64 {
    let mut bits = first.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29) ^ second;
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl<'a> Reader<'a> {
    #[inline]
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count);
        self.0 = rest;
        taken
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> [u8; N] {
        let taken = self.take(N);
        std::array::from_fn(|index| taken[index])
    }

    #[inline]
    pub fn byte(&mut self) -> u8 {
        self.take(1)[0]
    }

    #[inline]
    pub fn number(&mut self) -> f64 {
        f64::from_le_bytes(self.array())
    }

    #[inline]
    fn count(&mut self) -> u32 {
        u32::from_le_bytes(self.array())
    }

    /// A value that is known to be a text.
    pub fn text(&mut self) -> String {
        self.byte();
        let length = self.count();
        String::from_utf8_lossy(self.take(length as usize)).into_owned()
    }

    /// Passes an end, if one comes next.
    #[inline]
    fn ends(&mut self) -> bool {
        let ends = self.0[0] == END;
        self.take(ends.into());
        ends
    }

    /// The key of the next value.
    #[inline]
    pub fn key(&mut self) -> u64 {
        let tag = self.byte();
        if tag >= FIRST_SMALL { tag.into() } else { self.key_of_contents(tag) }
    }

    fn key_of_contents(&mut self, tag: u8) -> u64 {
        let contents = match tag {
            NUMBER => self.number().to_bits(),
            TEXT => {
                let length = self.count();
                xxhash_rust::xxh3::xxh3_64(self.take(length as usize))
            }
            CONSTANT | REPEAT | METATABLE => self.count().into(),
            TABLE | PILE => self.key_of_entries(tag == PILE),
            _ => 0,
        };
        combined(tag.into(), contents)
    }

    /// A sum, so that a place in a list counts the same wherever Luau keeps it.
    fn key_of_entries(&mut self, is_pile: bool) -> u64 {
        let mut sum = if self.0[0] == METATABLE { self.key() } else { 0 };
        let mut place = 0;
        while !self.ends() {
            place += u64::from(!is_pile);
            sum = sum.wrapping_add(combined(key_of_place(place), self.key()));
        }
        while !self.ends() {
            sum = sum.wrapping_add(combined(self.key(), self.key()));
        }
        sum
    }
}

#[inline]
fn key_of_place(place: u64) -> u64 {
    let small = place + u64::from(FIRST_SMALL);
    if small <= u8::MAX.into() { small } else { combined(NUMBER.into(), (place as f64).to_bits()) }
}
