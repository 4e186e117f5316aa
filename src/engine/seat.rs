use std::fmt;

/// The largest table that any game may have.
pub const MAX_SEATS: usize = 18;

/// A place at the table. It counts from 0 in code and prints from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat that prints as "seat 1".
    pub const FIRST: Seat = Seat(0);

    /// The seat at `index`, counted from 0.
    #[inline]
    pub const fn new(index: usize) -> Self {
        debug_assert!(index < MAX_SEATS);
        Self(index as u8)
    }

    /// Every seat of a table, in order.
    #[inline]
    pub fn all(players: usize) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..players).map(Self::new)
    }

    /// The position, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The position as users see it, counted from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// "seat 2" in the current language. `Display` is always English.
    pub fn words(self) -> String {
        lab_text::words::seat_words(self.number())
    }

    /// The following seat, wrapping round the table.
    #[inline]
    pub const fn next(self, players: usize) -> Self {
        Self(if self.0 + 1 == players as u8 { 0 } else { self.0 + 1 })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.number())
    }
}

/// A set of seats, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SeatSet(u32);

impl SeatSet {
    /// No seats.
    pub const EMPTY: SeatSet = SeatSet(0);

    /// Just this seat.
    #[inline]
    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    /// Every seat of a table.
    #[inline]
    pub const fn all(players: usize) -> Self {
        Self((1 << players) - 1)
    }

    /// The seats that share the highest `key`.
    #[inline]
    pub fn best<K: PartialOrd + Copy>(players: usize, key: impl Fn(Seat) -> K) -> Self {
        let higher = |top: K, other: K| if other > top { other } else { top };
        let top = Seat::all(players).map(&key).reduce(higher);
        Self(Seat::all(players).fold(0, |bits, seat| bits | u32::from(Some(key(seat)) == top) << seat.0))
    }

    /// This set plus `seat`.
    #[inline]
    #[must_use]
    pub const fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    /// This set minus `seat`.
    #[inline]
    #[must_use]
    pub const fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    /// Whether `seat` is in the set.
    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// How many seats are in the set.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether no seat is in the set.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The first member at or after `start`, wrapping round the table.
    #[inline]
    pub const fn first_from(self, start: Seat) -> Option<Seat> {
        if self.is_empty() {
            return None;
        }
        let steps = self.0.rotate_right(start.0 as u32).trailing_zeros() as u8;
        Some(Seat((start.0 + steps) % 32))
    }

    /// The next member after `seat`, wrapping round the table; `seat` itself if it is the only one.
    #[inline]
    pub const fn first_after(self, seat: Seat) -> Option<Seat> {
        self.first_from(Seat(seat.0 + 1))
    }

    /// The members in playing order from `start`.
    #[inline]
    pub fn iter_from(mut self, start: Seat) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || {
            let seat = self.first_from(start)?;
            self = self.without(seat);
            Some(seat)
        })
    }

    /// The members in seat order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        self.iter_from(Seat::FIRST)
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::EMPTY, Self::with)
    }
}
