//! The `first_order` agent.

use crate::potions::config::Potions;
use crate::potions::state::{Move, State};
use crate::potions::stock::TIERS;

/// The dearest order that it can brew; else the lowest tier that the first order lacks, there or above.
pub(super) fn choose(game: &Potions, state: &State, player: usize) -> Move {
    let me = &state.witches[player];
    let orders =
        state.orders.iter().enumerate().map(|(position, &card)| (position, card, &game.decks.orders[card.index()]));
    let brewable = orders.filter(|(_, _, order)| me.stock.after(order.change).is_some());
    if let Some((_, card, _)) =
        brewable.rev().max_by_key(|(position, _, order)| order.price + state.bonus(*position).points)
    {
        return Move::Brew(card);
    }
    let needs = state.orders.first().map_or([0; TIERS], |card| game.decks.orders[card.index()].needs);
    let highest_lacking = (0..TIERS).rfind(|&tier| me.stock.tier(tier) < needs[tier]);
    let maker = |tier: usize| {
        (0..me.book.len()).find(|&slot| {
            let spell = &game.decks.spells[me.book[slot].spell.index()];
            let upgrades = spell.delta[tier] > 0 && spell.delta[tier..].iter().all(|&count| count >= 0);
            upgrades && me.is_ready(slot) && me.stock.after(spell.change).is_some()
        })
    };
    match highest_lacking.and_then(|highest| (0..=highest).find_map(maker)) {
        Some(slot) => Move::Cast { slot: slot as u8, times: 1 },
        None if me.exhausted != 0 => Move::Rest,
        None => Move::Wait,
    }
}
