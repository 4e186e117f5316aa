//! The game's words, for replays and for people at the keyboard.

use super::Tavern;
use super::board::{Area, Space};
use super::state::{Move, State};
use crate::engine::{CardId, Seat};

impl Tavern {
    pub(super) fn move_words(&self, state: &State, chosen: Move) -> String {
        let tile_on = |space: Space| self.decks.tiles.name(state.tiles_at[space.index()]);
        match chosen {
            Move::Pick(action) => format!("picks {}", action.name()),
            Move::Serve(slot) => format!("serves {}", self.customer_words(state.display.card(slot))),
            Move::Pass => "serves nobody".to_owned(),
            Move::Walk(Space::START) => "goes to the start panel".to_owned(),
            Move::Walk(space) if space == state.me().pawn => format!("stays on {space} ({})", tile_on(space)),
            Move::Walk(space) => format!("moves to {space} ({})", tile_on(space)),
            Move::Lay(space) => {
                format!("lays {} on {space}", self.decks.tiles.name(state.new_tile.unwrap_or_default()))
            }
            Move::Gain(kind) => format!("takes {}", kind.name()),
            Move::Play(position) => {
                format!("plays {}", self.decks.marketing.name(state.me().marketing[usize::from(position)]))
            }
            Move::Keep => String::new(),
            Move::Pay(kind) => format!("pays {}", kind.name()),
            Move::Discard(kind) => format!("discards {}", kind.name()),
        }
    }

    pub(super) fn customer_words(&self, card: CardId) -> String {
        format!("{} ({} points)", self.decks.customers.name(card), self.decks.customers[card].points)
    }

    pub(super) fn table_words(&self, state: &State) -> String {
        let customer =
            |slot| format!("{} wants {}", self.customer_words(state.display.card(slot)), state.display.order(slot));
        let tile = |space: Space| {
            let side = if state.face_up.contains(space) { "" } else { " (face down)" };
            format!("{space} {}{side}", self.decks.tiles.name(state.tiles_at[space.index()]))
        };
        let player = |seat| {
            let player = state.player(seat);
            let cards: String =
                player.marketing().iter().map(|&card| format!(", {}", self.decks.marketing.name(card))).collect();
            format!("\n{seat} is on {} with {}{cards}", player.pawn, player.hand)
        };
        format!(
            "Customers: {}\nTiles: {}{}",
            state.display.slots().map(customer).collect::<Vec<_>>().join("; "),
            (state.laid - Area::of(Space::START)).map(tile).collect::<Vec<_>>().join(", "),
            Seat::all(self.players).map(player).collect::<String>(),
        )
    }

    pub(super) fn round_words(&self, state: &State) -> String {
        let standing = |seat| {
            let player = state.player(seat);
            format!("\n  {seat} has {} points and {}", player.score, player.hand)
        };
        format!("\nRound {}{}", state.round, Seat::all(self.players).map(standing).collect::<String>())
    }
}
