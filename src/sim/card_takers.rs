//! Who takes which card in a game.

use indexmap::IndexMap;
use lab_engine::{Agent, Fault, Host, Name, Outcome, Playable, Seat, SeatSet, Stream};

use super::SeedKey;
use super::driver::{Observer, Via, drive};
use super::seats::Seats;

/// The seats that played or gained each card.
pub(crate) type CardTakers = IndexMap<Name, SeatSet>;

struct CardCounter<'a> {
    chance: Stream,
    card_takers: &'a mut CardTakers,
}

impl Host for CardCounter<'_> {
    #[inline]
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    #[inline]
    fn counts_cards(&self) -> bool {
        true
    }

    #[inline]
    fn count_card(&mut self, seat: Seat, card: &str) {
        let takers = self.card_takers.entry(card.into()).or_insert(SeatSet::EMPTY);
        *takers = takers.with(seat);
    }
}

impl<G: Playable> Observer<G> for CardCounter<'_> {}

/// Plays the game of `key` in `state`. It starts it again, since cards may be taken as they are dealt.
#[inline(never)]
pub(crate) fn play_counting_cards<G: Playable>(
    game: &G,
    state: &mut G::State,
    agents: &mut [impl Agent<G>],
    seats: &mut Seats,
    key: SeedKey,
    card_takers: &mut CardTakers,
) -> Result<Outcome, Fault> {
    card_takers.clear();
    let mut counter = CardCounter { chance: key.chance(), card_takers };
    *state = game.start(&mut counter);
    drive(game, state, agents, seats, &mut counter, Via::Apply)
}
