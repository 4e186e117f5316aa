//! The figures of one value of a tag.

use lab_engine::{GameInfo, Name, Rivalry, Seat, TagId};
use lab_sim::{Group, Wins};
use lab_stats::{Confidence, Estimate};

use super::observed::{Observed, in_wins};

/// One value of a tag, in one trial's games.
#[derive(Clone, Copy)]
pub struct TagFigures<'a> {
    pub observed: &'a Observed,
    pub info: &'a GameInfo,
    pub tag: TagId,
    pub value: Name,
}

/// A win rate in which every seat counts alike, however often it had the value.
pub struct SeatAdjusted {
    pub rate: Estimate,
    pub seats_played: u64,
    /// False when the value never came up in some seat that has the tag. Seat order is then still in the rate.
    pub has_every_seat: bool,
}

impl TagFigures<'_> {
    pub fn sums(&self) -> Wins {
        self.observed.tally.wins_of(Group::Tag(self.tag, self.value))
    }

    /// Its share of all the seats played. For a tag of the game, that is its share of the games.
    pub fn share(&self, confidence: Confidence) -> Option<Estimate> {
        self.observed.share_of_seats(Group::Tag(self.tag, self.value), confidence)
    }

    /// The share of games in which any seat had it.
    pub fn share_of_games(&self, confidence: Confidence) -> Option<Estimate> {
        self.observed.share_of_games(confidence, |observed| TagFigures { observed, ..*self }.sums().games as f64)
    }

    /// A tag of the game has one only when the table has one side. Otherwise somebody always wins.
    pub fn win_rate(&self, confidence: Confidence) -> Option<Estimate> {
        let has_one = self.info.tag(self.tag).per_seat || self.info.rivalry.has_one_side(self.observed.players());
        self.observed.win_rate(Group::Tag(self.tag, self.value), self.info, confidence).filter(|_| has_one)
    }

    pub fn seat_adjusted(&self, confidence: Confidence) -> Option<SeatAdjusted> {
        self.over_seats(|seat| Group::TagInSeat(self.tag, self.value, seat), confidence)
    }

    /// In the games where a seat of another side had `opponent`.
    pub fn against(&self, opponent: Name, confidence: Confidence) -> Option<SeatAdjusted> {
        self.over_seats(|seat| Group::TagAgainst { tag: self.tag, value: self.value, opponent, seat }, confidence)
    }

    fn over_seats(&self, group: impl Fn(Seat) -> Group, confidence: Confidence) -> Option<SeatAdjusted> {
        let (repeats, seats) = (self.repeats(), || Seat::all(self.observed.players()));
        let rate = self.observed.rate(confidence, |own, confidence| {
            let sums = seats().map(|seat| own.tally.wins_of(group(seat)));
            let rates = sums.filter_map(|sums| {
                lab_stats::rate(in_wins(sums.wins) / repeats, sums.seats as f64 / repeats, confidence)
            });
            Estimate::mean(&rates.collect::<Vec<_>>())
        })?;
        let played = |seat| self.observed.tally.wins_of(group(seat)).seats;
        Some(SeatAdjusted {
            rate,
            seats_played: seats().map(played).sum(),
            has_every_seat: seats().all(|seat| played(seat) > 0 || !self.is_ever_in(seat)),
        })
    }

    /// Allies with the same value win together, so each game's result is counted about this many times.
    fn repeats(&self) -> f64 {
        let Wins { seats, seats_squared, .. } = self.sums();
        if self.info.rivalry == Rivalry::Seats || seats == 0 { 1.0 } else { seats_squared as f64 / seats as f64 }
    }

    /// Whether the seat ever has any value of the tag.
    fn is_ever_in(&self, seat: Seat) -> bool {
        let mut groups = self.observed.tally.wins.iter();
        groups.any(|(group, _)| matches!(group, Group::TagInSeat(tag, _, held) if tag == self.tag && held == seat))
    }
}
