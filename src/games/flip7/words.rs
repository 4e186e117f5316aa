//! The game's words, for replays and for people at the keyboard.

use super::Flip7;
use super::cards::Card;
use super::state::{Move, State};
use crate::engine::Seat;

pub(super) fn move_words(state: &State, chosen: Move) -> String {
    let whom = |seat: Seat| if seat == state.actor { "itself".to_owned() } else { seat.to_string() };
    match chosen {
        Move::Hit => "hits".to_owned(),
        Move::Stay => "stays".to_owned(),
        Move::Freeze(seat) => format!("freezes {}", whom(seat)),
        Move::FlipThree(seat) => format!("plays Flip Three on {}", whom(seat)),
        Move::Give(seat) => format!("gives the spare Second Chance to {seat}"),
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
            cards.extend(hand.second_chance().then(|| Card::SECOND_CHANCE.to_string()));
            let holding = format!("holds [{}], worth {}", cards.join(" "), hand.score());
            let holding = if state.active.contains(seat) { &holding } else { "is out of this round" };
            format!("{seat} has banked {} and {holding}\n", state.banked(seat))
        };
        format!(
            "{}{} cards are in the draw pile",
            Seat::all(self.players).map(line).collect::<String>(),
            state.pile.len()
        )
    }
}
