use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A seeded stream of random numbers.
///
/// The mapping from raw bits to choices is written here so that a seed keeps giving the same game
/// whatever the version of `rand`.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream of this seed.
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        // This is `seed_from_u64`, which is not inlined, and so would keep the stream out of registers.
        let mut mixer = SplitMix64::from_seed(seed.to_le_bytes());
        let mut bytes = [0; 32];
        bytes.as_chunks_mut().0.fill_with(|| mixer.next_u64().to_le_bytes());
        Self(Xoshiro256PlusPlus::from_seed(bytes))
    }

    /// Sixty-four random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform choice in `0..bound`. The bias is below `bound` / 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// True with this chance.
    #[inline]
    pub fn happens(&mut self, chance: f64) -> bool {
        ((self.bits() >> 11) as f64) < chance * (1u64 << 53) as f64
    }

    /// One of `items`, which must not be empty.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// One seat's private randomness. It is seeded on first use, since most agents never ask.
#[derive(Clone, Debug)]
pub struct Luck {
    seed: u64,
    stream: Option<Stream>,
}

impl Luck {
    /// The luck of this seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { seed, stream: None }
    }

    /// The stream to draw from.
    #[inline]
    pub fn stream(&mut self) -> &mut Stream {
        self.stream.get_or_insert_with(|| Stream::new(self.seed))
    }
}
