//! The game's words, for replays and for people at the keyboard.

use lab_engine::{CardId, Seat};
use lab_sim::comma;
use lab_text::language::{local, tr};

use super::config::Potions;
use super::state::{Move, State};
use super::stock::TIERS;

fn tiers(counts: [i32; TIERS]) -> String {
    format!("({})", counts.map(|count| count.to_string()).join(","))
}

impl Potions {
    fn spell_words(&self, card: CardId) -> String {
        let spell = &self.decks.spells[card.index()];
        format!("{} {}", local(&spell.name), tiers(spell.delta))
    }

    fn order_words(&self, state: &State, card: CardId) -> String {
        let order = &self.decks.orders[card.index()];
        tr!(
            "{} {} for {}",
            "{} {}（{}点）",
            local(&order.name),
            tiers(order.needs),
            order.price + state.bonus(state.place_of(card)).points
        )
    }

    pub(super) fn move_words(&self, state: &State, chosen: Move) -> String {
        match chosen {
            Move::Cast { slot, times } => {
                let spell = self.spell_words(state.witches[state.actor()].book[usize::from(slot)].spell);
                if times == 1 {
                    tr!("casts {spell}", "{spell} を唱える")
                } else {
                    tr!("casts {spell} {times} times", "{spell} を{times}回唱える")
                }
            }
            Move::Learn(spell) => tr!("learns {}", "{} を習得する", self.spell_words(spell)),
            Move::Brew(order) => tr!("brews {}", "{}を調合する", self.order_words(state, order)),
            Move::Rest => tr!("rests", "休憩する"),
            Move::Wait => tr!("waits", "待機する"),
            Move::Disqualified => tr!("is disqualified", "失格"),
        }
    }

    pub(super) fn turn_words(&self, state: &State) -> String {
        let standing = Seat::all(2).zip(&state.witches).map(|(seat, witch)| {
            tr!(
                "{seat} holds {}, brewed {} for {}",
                "{seat}は材料 {}、調合{}個で{}点",
                tiers(witch.stock.tiers()),
                witch.brewed,
                witch.score,
                seat = seat.words()
            )
        });
        tr!("\nTurn {}: {}", "\nターン{}: {}", state.turns + 1, standing.collect::<Vec<_>>().join("; "))
    }

    pub(super) fn table_words(&self, state: &State) -> String {
        let list = |items: Vec<String>| items.join(&comma());
        let page = |page: &super::state::Page| match page.pile {
            0 => self.spell_words(page.spell),
            pile => tr!("{} with {pile} on it", "{}（材料{pile}個付き）", self.spell_words(page.spell)),
        };
        let mut lines = vec![
            tr!(
                "Orders: {}",
                "注文: {}",
                list(state.orders.iter().map(|&order| self.order_words(state, order)).collect())
            ),
            tr!("Tome: {}", "魔導書: {}", list(state.tome.iter().map(page).collect())),
        ];
        for (seat, witch) in Seat::all(2).zip(&state.witches) {
            let spells = witch.book.iter().enumerate().map(|(slot, known)| {
                let delta = tiers(self.decks.spells[known.spell.index()].delta);
                if witch.is_ready(slot) { delta } else { tr!("{delta} spent", "{delta} 使用済み") }
            });
            lines.push(tr!(
                "{seat} holds {} and knows {}",
                "{seat}: 材料 {}、呪文 {}",
                tiers(witch.stock.tiers()),
                list(spells.collect()),
                seat = seat.words()
            ));
        }
        lines.join("\n")
    }
}
