use lab_engine::{Luck, Seat, Stream};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The root of all randomness in a series of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeedKey(pub u64);

impl SeedKey {
    /// The key of whatever `identity` describes.
    pub fn of(identity: &str) -> Self {
        Self(xxh3_64(identity.as_bytes()))
    }

    /// An independent key for each `index`.
    #[inline]
    pub fn child(self, index: u64) -> Self {
        Self(xxh3_64_with_seed(&index.to_le_bytes(), self.0))
    }

    /// The cards and dice of the game with this key.
    #[inline]
    pub fn chance(self) -> Stream {
        Stream::new(self.0)
    }

    /// The lots by which a crowd is seated, apart from chance and from every seat's luck.
    #[inline]
    pub(crate) fn seating(self) -> Stream {
        self.child(u64::MAX).chance()
    }

    /// The lots by which seats are refused cards.
    pub(crate) fn refusals(self) -> Stream {
        self.child(u64::MAX - 1).chance()
    }

    /// A seat's own stream, apart from chance so that swapping an agent leaves the deal alone.
    #[inline]
    pub fn luck(self, seat: Seat) -> Luck {
        Luck::new(self.child(seat.index() as u64).0)
    }
}
