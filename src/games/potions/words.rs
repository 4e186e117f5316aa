//! The game's words, for replays and for people at the keyboard.

use super::Potions;
use super::state::{Move, State};
use super::stock::TIERS;
use crate::engine::{CardId, Seat};

fn tiers(counts: [i32; TIERS]) -> String {
    format!("({})", counts.map(|count| count.to_string()).join(","))
}

impl Potions {
    fn spell_words(&self, card: CardId) -> String {
        let spell = &self.decks.spells[card.index()];
        format!("{} {}", spell.name, tiers(spell.delta))
    }

    fn order_words(&self, state: &State, card: CardId) -> String {
        let order = &self.decks.orders[card.index()];
        format!("{} {} for {}", order.name, tiers(order.needs), order.price + state.bonus(state.place_of(card)).points)
    }

    pub(super) fn move_words(&self, state: &State, chosen: Move) -> String {
        match chosen {
            Move::Cast { slot, times } => {
                let spell = self.spell_words(state.witches[state.actor()].book[usize::from(slot)].spell);
                if times == 1 { format!("casts {spell}") } else { format!("casts {spell} {times} times") }
            }
            Move::Learn(spell) => format!("learns {}", self.spell_words(spell)),
            Move::Brew(order) => format!("brews {}", self.order_words(state, order)),
            Move::Rest => "rests".to_owned(),
            Move::Wait => "waits".to_owned(),
            Move::Disqualified => "is disqualified".to_owned(),
        }
    }

    pub(super) fn turn_words(&self, state: &State) -> String {
        let standing = Seat::all(2).zip(&state.witches).map(|(seat, witch)| {
            format!("{seat} holds {}, brewed {} for {}", tiers(witch.stock.tiers()), witch.brewed, witch.score)
        });
        format!("\nTurn {}: {}", state.turns + 1, standing.collect::<Vec<_>>().join("; "))
    }

    pub(super) fn table_words(&self, state: &State) -> String {
        let list = |items: Vec<String>| items.join(", ");
        let page = |page: &super::state::Page| match page.pile {
            0 => self.spell_words(page.spell),
            pile => format!("{} with {pile} on it", self.spell_words(page.spell)),
        };
        let mut lines = vec![
            format!("Orders: {}", list(state.orders.iter().map(|&order| self.order_words(state, order)).collect())),
            format!("Tome: {}", list(state.tome.iter().map(page).collect())),
        ];
        for (seat, witch) in Seat::all(2).zip(&state.witches) {
            let spells = witch.book.iter().enumerate().map(|(slot, known)| {
                tiers(self.decks.spells[known.spell.index()].delta) + if witch.is_ready(slot) { "" } else { " spent" }
            });
            lines.push(format!("{seat} holds {} and knows {}", tiers(witch.stock.tiers()), list(spells.collect())));
        }
        lines.join("\n")
    }
}
