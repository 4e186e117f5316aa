//! The game's words, for replays and for people at the keyboard.

use lab_engine::Seat;
use lab_text::language::tr;

use super::cards::Card;
use super::config::Flip7;
use super::state::{Move, State};

pub(super) fn move_words(state: &State, chosen: Move) -> String {
    let whom = |seat: Seat| if seat == state.actor { tr!("itself", "自分") } else { seat.words() };
    match chosen {
        Move::Hit => tr!("hits", "ヒット"),
        Move::Stay => tr!("stays", "ステイ"),
        Move::Freeze(seat) => tr!("freezes {}", "{}にフリーズを使う", whom(seat)),
        Move::FlipThree(seat) => tr!("plays Flip Three on {}", "{}にフリップスリーを使う", whom(seat)),
        Move::Give(seat) => {
            tr!("gives the spare Second Chance to {seat}", "余ったセカンドチャンスを{seat}に譲る", seat = seat.words())
        }
    }
}

impl Flip7 {
    pub(super) fn table_words(&self, state: &State) -> String {
        let line = |seat: Seat| {
            let hand = state.hand_of(seat);
            let mut cards: Vec<_> =
                Card::numbers().filter(|&card| hand.repeats(card)).map(|card| card.to_string()).collect();
            let plus = hand.score() - (i32::from(hand.sum()) << u8::from(hand.doubled()));
            cards.extend(hand.doubled().then(|| Card::DOUBLE.to_string()));
            cards.extend((plus > 0).then(|| format!("+{plus}")));
            cards.extend(hand.second_chance().then(|| Card::SECOND_CHANCE.words()));
            let holding = tr!("holds [{}], worth {}", "手札 [{}]（{}点）", cards.join(" "), hand.score());
            let holding = if state.active.contains(seat) {
                holding
            } else {
                tr!("is out of this round", "このラウンドは終了")
            };
            tr!(
                "{seat} has banked {} and {holding}\n",
                "{seat}: 合計{}点、{holding}\n",
                state.banked(seat),
                seat = seat.words()
            )
        };
        tr!(
            "{}{} cards are in the draw pile",
            "{}山札は残り{}枚",
            Seat::all(self.players).map(line).collect::<String>(),
            state.pile.len()
        )
    }
}
