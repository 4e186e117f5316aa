//! One player's side of the table, in the form that the search reads.

use arrayvec::ArrayVec;
use lab_engine::CardId;

use super::spells;
use super::weights::Weights;
use crate::potions::config::Potions;
use crate::potions::state::{MAX_ROW, State};
use crate::potions::stock::{Change, Stock, TIERS};

/// A set of spells is one word. Those past this many in a book are not searched.
const MOST_SEARCHED: usize = 64 - MAX_ROW;
pub(super) const NEVER: usize = usize::MAX;

/// What the other player is expected to do. Turns count from 1, the one being decided.
#[derive(Clone)]
pub(super) struct Rival {
    /// The turn on which it brews the order at each position.
    pub takes: [usize; MAX_ROW],
    /// The most that it could end on after each turn; the last stands for all later ones.
    pub reach: Vec<i32>,
    /// The first turn on which it could end the game.
    pub ends: usize,
}

impl Rival {
    /// A player who does nothing more.
    pub fn idle(game: &Potions, state: &State, player: usize) -> Self {
        Self { takes: [NEVER; MAX_ROW], reach: vec![game.final_score(&state.witches[player])], ends: NEVER }
    }

    pub fn reach_after(&self, turn: usize) -> i32 {
        self.reach[turn.min(self.reach.len() - 1)]
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Castable {
    pub change: Change,
    pub repeatable: bool,
}

pub(super) struct Learnable {
    pub card: CardId,
    pub pile: i32,
    pub worth: f32,
}

pub(super) struct Outlook<'a> {
    pub game: &'a Potions,
    pub state: &'a State,
    pub weights: Weights,
    pub rival: Rival,
    pub stock: Stock,
    pub score: i32,
    /// The book, then the tome.
    pub spells: [Castable; 64],
    pub book_len: usize,
    pub ready: u64,
    pub tome: ArrayVec<Learnable, MAX_ROW>,
    pub potions_left: u32,
    /// The last turn of the game, as far as can be told.
    pub horizon: usize,
    caps: [i32; TIERS],
}

impl<'a> Outlook<'a> {
    pub fn new(
        game: &'a Potions,
        state: &'a State,
        player: usize,
        weights: Weights,
        worth: &[f32],
        rival: Rival,
    ) -> Self {
        let me = &state.witches[player];
        let book = &me.book[..me.book.len().min(MOST_SEARCHED)];
        let card = |card: CardId| &game.decks.spells[card.index()];
        let mut spells = [Castable::default(); 64];
        let listed = book.iter().map(|known| known.spell).chain(state.tome.iter().map(|page| page.spell));
        for (slot, spell) in spells.iter_mut().zip(listed.map(card)) {
            *slot = Castable { change: spell.change, repeatable: spell.repeatable };
        }

        // A spell pays back over the potions still to come, and less in a thick book.
        let brewed = me.brewed.max(state.witches[1 - player].brewed);
        let to_come = 1.0 - (brewed + 1) as f32 / game.potions_to_end as f32;
        let demand = weights.spell * to_come * to_come * (1.0 - book.len() as f32 / 20.0).max(0.0);
        let net = |extra: [i32; TIERS]| {
            std::array::from_fn(|tier| {
                extra[tier] + book.iter().map(|known| card(known.spell).delta[tier]).sum::<i32>()
            })
        };
        let tome = state.tome.iter().map(|page| {
            let unevenness = spells::imbalance(net(card(page.spell).delta)) - spells::imbalance(net([0; TIERS]));
            let worth = demand * (worth[page.spell.index()] - weights.balance * unevenness);
            Learnable { card: page.spell, pile: page.pile, worth }
        });

        let most_needed =
            |tier: usize| state.orders.iter().map(|order| game.decks.orders[order.index()].needs[tier]).max();
        let cap =
            |tier| if weights.cap_tiers && tier >= 2 { most_needed(tier).unwrap_or(0).max(2) + 1 } else { i32::MAX };
        let turns_left = (game.max_turns - state.turns) as usize;
        Self {
            stock: me.stock,
            score: me.score,
            spells,
            book_len: book.len(),
            ready: !me.exhausted as u64 & ((1 << book.len()) - 1),
            tome: tome.collect(),
            potions_left: game.potions_to_end - me.brewed,
            horizon: if weights.ending > 0.0 { turns_left.min(rival.ends) } else { NEVER },
            caps: std::array::from_fn(cap),
            game,
            state,
            weights,
            rival,
        }
    }

    /// The worth of ingredients that are still held.
    #[inline(always)]
    pub fn stock_worth(&self, stock: Stock) -> f32 {
        let counted = |tier: usize| stock.tier(tier).min(self.caps[tier]);
        (counted(0) + 2 * counted(1) + 3 * counted(2) + 4 * counted(3)) as f32 * self.weights.ingredient
    }
}
