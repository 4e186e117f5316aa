/// Which card of its deck this is. Copies of a card share one id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId(pub u8);

impl CardId {
    /// The id as an index into a table of cards.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
