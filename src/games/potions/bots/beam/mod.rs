//! The `beam` agent. A short search for the opponent says which orders will go and when the game may end;
//! a wide one then plans its own moves, with no refills.

mod outlook;
mod search;
mod spells;
mod weights;

use lab_engine::{Luck, Param, Settings};

use super::monte_carlo::MonteCarlo;
use crate::potions::config::Potions;
use crate::potions::state::{Move, State};
use outlook::{Outlook, Rival};
use search::{Budget, Search};
use weights::Weights;

pub struct Beam {
    budget: Budget,
    opponent_width: usize,
    learn_turns: u32,
    finish_after: u32,
    weights: Weights,
    /// What each spell is worth by itself.
    spell_worth: Vec<f32>,
    search: Search,
    finisher: MonteCarlo,
}

impl Beam {
    pub(super) fn params() -> Vec<Param> {
        let weight = |name, default, most, help| Param::number(name, default, 0.0..=most, help);
        vec![
            Param::int("width", 400, 1..=100_000, "lines of play kept at each depth"),
            Param::int("depth", 16, 1..=200, "turns that it looks ahead"),
            Param::int("nodes", 200_000, 1..=100_000_000, "it goes no deeper once it has tried this many moves"),
            Param::int("learn_turns", 10, 0..=1000, "it only learns for this many turns"),
            Param::int("opponent_width", 100, 0..=100_000, "the width of the search for the opponent; 0 skips it"),
            Param::flag("merge_duplicates", true, "keep only the best line to each position"),
            weight("discount", 0.975, 1.0, "what a gain is worth one turn later"),
            weight("ingredient_weight", 0.9, 10.0, "the worth of ingredients, times 1 to 4 by tier"),
            Param::flag("cap_tiers", false, "count tiers 2 and 3 only as far as the orders can use them"),
            weight("potion_weight", 2.0, 100.0, "the worth of a potion beyond its price"),
            weight("spell_weight", 0.3, 100.0, "the worth of a new spell, times its gain"),
            weight("balance", 0.05, 100.0, "the penalty for a book that makes and spends tiers unevenly"),
            weight("contested", 0.3, 1.0, "the worth of an order after the opponent is expected to take it"),
            weight("ending", 30.0, 1000.0, "the worth of ending the game ahead, and the cost of ending it behind"),
            Param::int("finish_after", 50, 0..=50, "hand over to `monte_carlo` after this many potions"),
            MonteCarlo::playouts_param(),
        ]
    }

    pub(super) fn new(game: &Potions, settings: &Settings) -> Self {
        let weight = |name| settings.number(name) as f32;
        Self {
            budget: Budget { width: settings.int("width"), depth: settings.int("depth"), nodes: settings.int("nodes") },
            opponent_width: settings.int("opponent_width"),
            learn_turns: settings.int("learn_turns"),
            finish_after: settings.int("finish_after"),
            weights: Weights {
                discount: weight("discount"),
                ingredient: weight("ingredient_weight"),
                cap_tiers: settings.flag("cap_tiers"),
                potion: weight("potion_weight"),
                spell: weight("spell_weight"),
                balance: weight("balance"),
                contested: weight("contested"),
                ending: weight("ending"),
            },
            spell_worth: game.decks.spells.iter().map(|spell| spells::worth(spell, game.capacity)).collect(),
            search: Search::new(settings.flag("merge_duplicates")),
            finisher: MonteCarlo::new(settings.int("playouts"), 0),
        }
    }

    pub(super) fn choose(&mut self, game: &Potions, state: &State, player: usize, luck: &mut Luck) -> Move {
        if state.witches[player].brewed >= self.finish_after {
            return self.finisher.choose(game, state, player, luck.stream());
        }
        let learning = state.turns < self.learn_turns && !state.tome.is_empty();
        let outlook = |player, rival| Outlook::new(game, state, player, self.weights, &self.spell_worth, rival);
        let mut rival = Rival::idle(game, state, 1 - player);
        if self.opponent_width > 0 && !learning {
            let budget = Budget { width: self.opponent_width, ..self.budget };
            let theirs = self.search.run(&outlook(1 - player, Rival::idle(game, state, player)), budget, false);
            rival = theirs.as_rival;
        }
        self.search.run(&outlook(player, rival), self.budget, learning).first
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lab_engine::{Game, Stream};

    /// The benchmark counts on this.
    #[test]
    fn a_deep_search_spends_its_whole_budget_of_nodes_and_little_more() {
        let game = Potions::new(2, &Settings::defaults(&crate::potions::info().params)).unwrap();
        let mut beam = Beam::new(&game, &Settings::defaults(&Beam::params()).with("ending", 0.0));
        let state = game.start(&mut Stream::new(1));
        let outlook = Outlook::new(&game, &state, 0, beam.weights, &beam.spell_worth, Rival::idle(&game, &state, 1));
        let nodes = beam.search.run(&outlook, Budget { width: 2000, depth: 200, nodes: 200_000 }, true).nodes;
        assert!((200_000..240_000).contains(&nodes), "{nodes}");
    }
}
