//! Who takes which card in a game.

use indexmap::IndexMap;

use super::SeedKey;
use super::driver::{Observer, Via, drive};
use super::seats::Seats;
use lab_engine::{Agent, Fault, Host, Name, Outcome, Playable, Seat, SeatSet, Stream};

/// The seats that played or gained each card.
pub(crate) type Takings = IndexMap<Name, SeatSet>;

struct Watcher<'a> {
    chance: Stream,
    takings: &'a mut Takings,
}

impl Host for Watcher<'_> {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn counts_cards(&self) -> bool {
        true
    }

    fn count_card(&mut self, seat: Seat, card: &str) {
        let takers = self.takings.entry(card.into()).or_insert(SeatSet::EMPTY);
        *takers = takers.with(seat);
    }
}

impl<G: Playable> Observer<G> for Watcher<'_> {}

/// Plays the game of `key` in `state`. It starts it again, since cards may be taken as they are dealt.
#[inline(never)]
pub(crate) fn play_for_takings<G: Playable>(
    game: &G,
    state: &mut G::State,
    agents: &mut [impl Agent<G>],
    seats: &mut Seats,
    key: SeedKey,
    takings: &mut Takings,
) -> Result<Outcome, Fault> {
    takings.clear();
    let mut watcher = Watcher { chance: key.chance(), takings };
    *state = game.start(&mut watcher);
    drive(game, state, agents, seats, &mut watcher, Via::Apply)
}
