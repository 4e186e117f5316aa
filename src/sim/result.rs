//! A finished game, seat by seat: each one's share of the win, its team and its tags.

use lab_engine::{Fault, GameInfo, Name, Playable, Rivalry, Seat, SeatSet, Sides, TagId};
use lab_text::language::tr;

/// One outright win. Every tie of up to 18 seats divides it exactly.
pub const WHOLE_WIN: u64 = 12_252_240;

#[derive(Clone, Debug)]
pub struct GameResult {
    pub players: usize,
    pub sides: Sides,
    pub victory: Victory,
    /// Whether the rules named only part of a winning team, which may be a slip.
    pub splits_a_team: bool,
    /// Tag by tag, a value for each seat. A tag of the game gives every seat the same.
    tags: Vec<Option<Name>>,
}

/// Who won, and how much each of them gets.
#[derive(Clone, Copy, Debug)]
pub struct Victory {
    pub seats: SeatSet,
    /// In units of [`WHOLE_WIN`]. It is less than one in a tie.
    pub share: u64,
}

impl Victory {
    /// These seats make up this many sides.
    #[inline(always)]
    pub(crate) fn new(seats: SeatSet, sides: usize) -> Self {
        Self { seats, share: if sides > 1 { WHOLE_WIN / sides as u64 } else { WHOLE_WIN } }
    }

    #[inline(always)]
    pub fn is_tie(self) -> bool {
        self.share < WHOLE_WIN
    }

    #[inline]
    pub fn wins_of(self, seat: Seat) -> u64 {
        if self.seats.contains(seat) { self.share } else { 0 }
    }
}

impl GameResult {
    /// Whether it says any more than the winners do.
    #[inline]
    pub(crate) fn matters(info: &GameInfo) -> bool {
        info.rivalry != Rivalry::Seats || !info.tags.is_empty()
    }

    #[inline(never)]
    pub(crate) fn of<G: Playable>(
        game: &G,
        state: &G::State,
        info: &GameInfo,
        players: usize,
        winners: SeatSet,
    ) -> Result<Self, Fault> {
        let sides = Sides::of(game, state, info.win_condition(), players);
        let mut tags = Vec::with_capacity(info.tags.len() * players);
        for tag in info.tag_ids() {
            if info.tag(tag).per_seat {
                tags.extend(Seat::all(players).map(|seat| game.seat_tag(state, tag, seat)));
            } else {
                tags.extend(std::iter::repeat_n(game.game_tag(state, tag), players));
            }
        }
        game.take_fault().map_or(Ok(()), Err)?;

        let victory = Victory::new(sides.winning_seats(winners), sides.winning(winners).count());
        let result = Self { players, sides, victory, splits_a_team: victory.seats != winners, tags };
        result.ensure_fits(info.rivalry)?;
        Ok(result)
    }

    fn ensure_fits(&self, rivalry: Rivalry) -> Result<(), Fault> {
        let teamless = Seat::all(self.players).find(|&seat| self.sides.team(seat).is_none());
        match (rivalry, teamless) {
            (Rivalry::Teams, Some(seat)) => Err(Fault::new(tr!(
                "the game is over, but {seat} has no team",
                "ゲームが終わりましたが、{seat}のチームが決まっていません",
                seat = seat.words()
            ))),
            (Rivalry::Cooperative, _) if self.splits_a_team => Err(Fault::new(tr!(
                "in a co-operative game all win or all lose, but only some seats won",
                "協力ゲームは全員の勝ちか全員の負けですが、一部のプレイヤーだけが勝ちました"
            ))),
            _ => Ok(()),
        }
    }

    /// `None` for a seat that the tag leaves out, or that is not at the table.
    pub fn tag(&self, tag: TagId, seat: Seat) -> Option<Name> {
        *self.tags.chunks(self.players).nth(tag.index())?.get(seat.index())?
    }
}
