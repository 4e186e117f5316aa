//! The game's words, for replays and for people at the keyboard.

use lab_engine::{CardId, Seat};
use lab_sim::comma;
use lab_text::language::{local, tr};

use super::board::{Area, Space};
use super::config::Tavern;
use super::state::{Action, Move, State};

/// The glossary's `develop` is the laying of one tile, and not the action that is picked.
fn action_words(action: Action) -> String {
    if action == Action::Develop { tr!("develop", "開拓") } else { local(action.name()) }
}

impl Tavern {
    pub(super) fn move_words(&self, state: &State, chosen: Move) -> String {
        let tile_on = |space: Space| self.decks.tiles.words(state.tiles_at[space.index()]);
        match chosen {
            Move::Pick(action) => tr!("picks {}", "{}を選ぶ", action_words(action)),
            Move::Serve(slot) => tr!("serves {}", "{}に提供する", self.customer_words(state.display.card(slot))),
            Move::Pass => tr!("serves nobody", "提供しない"),
            Move::Walk(Space::START) => tr!("goes to the start panel", "スタートに戻る"),
            Move::Walk(space) if space == state.me().pawn => {
                tr!("stays on {space} ({})", "{space}（{}）にとどまる", tile_on(space))
            }
            Move::Walk(space) => tr!("moves to {space} ({})", "{space}（{}）へ移動する", tile_on(space)),
            Move::Lay(space) => {
                tr!(
                    "lays {} on {space}",
                    "「{}」を{space}に置く",
                    self.decks.tiles.words(state.new_tile.unwrap_or_default())
                )
            }
            Move::Gain(kind) => tr!("takes {}", "{}を取る", local(kind.name())),
            Move::Play(position) => {
                tr!("plays {}", "{}を使う", self.decks.marketing.words(state.me().marketing[usize::from(position)]))
            }
            Move::Keep => String::new(),
            Move::Pay(kind) => tr!("pays {}", "{}を支払う", local(kind.name())),
            Move::Discard(kind) => tr!("discards {}", "{}を捨てる", local(kind.name())),
        }
    }

    pub(super) fn customer_words(&self, card: CardId) -> String {
        tr!("{} ({} points)", "「{}」（{}点）", self.decks.customers.words(card), self.decks.customers[card].points)
    }

    pub(super) fn table_words(&self, state: &State) -> String {
        let customer = |slot| {
            tr!("{} wants {}", "{}の注文は{}", self.customer_words(state.display.card(slot)), state.display.order(slot))
        };
        let tile = |space: Space| {
            let side =
                if state.face_up.contains(space) { String::new() } else { tr!(" (face down)", "（裏向き）") };
            format!("{space} {}{side}", self.decks.tiles.words(state.tiles_at[space.index()]))
        };
        let player = |seat| {
            let player = state.player(seat);
            let cards: String =
                player.marketing().iter().map(|&card| tr!(", {}", "、{}", self.decks.marketing.words(card))).collect();
            tr!(
                "\n{seat} is on {} with {}{cards}",
                "\n{seat}: 位置は{}、手札は{}{cards}",
                player.pawn,
                player.hand,
                seat = seat.words()
            )
        };
        tr!(
            "Customers: {}\nTiles: {}{}",
            "客: {}\nタイル: {}{}",
            state.display.slots().map(customer).collect::<Vec<_>>().join("; "),
            (state.laid - Area::of(Space::START)).map(tile).collect::<Vec<_>>().join(&comma()),
            Seat::all(self.players).map(player).collect::<String>()
        )
    }

    pub(super) fn round_words(&self, state: &State) -> String {
        let standing = |seat| {
            let player = state.player(seat);
            tr!(
                "\n  {seat} has {} points and {}",
                "\n  {seat}: {}点、{}",
                player.score,
                player.hand,
                seat = seat.words()
            )
        };
        tr!("\nRound {}{}", "\nラウンド{}{}", state.round, Seat::all(self.players).map(standing).collect::<String>())
    }
}
