//! What a player reads of a decision, and which rows of its network each value goes to.
//!
//! A layout only grows, so that a network that was trained with it stays good.

use std::sync::OnceLock;

use lab_engine::{ReadingPlan, Value};
use serde::{Deserialize, Serialize};

use super::grid::GridLayer;
use super::layout_node::LayoutNode;
use super::relations::{Agreement, MovePlace, Price};
use super::rows::FIXED_ROWS;
use super::rule_input::RuleInput;
use super::slot::{InputSlot, ItemId, SlotEncoding, SlotId};

/// A game that needs a network of more rows is refused, since a training keeps 18 networks in memory.
pub(super) const MOST_ROWS: u32 = 100_000;

/// A card or an action, which a player can be made to do without.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BannableItem {
    pub name: String,
    pub kind: ItemKind,
    /// The input that is on under its ban.
    pub(super) row: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    Action,
    Card,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputLayout {
    pub(super) position: LayoutNode,
    pub(super) of_move: LayoutNode,
    /// All sets share it, so what is learned of a card in one place holds in the others.
    #[serde(default)]
    pub(super) member: LayoutNode,
    #[serde(default)]
    pub(super) layers: Vec<GridLayer>,
    #[serde(default)]
    pub(super) places: Vec<MovePlace>,
    #[serde(default)]
    pub(super) prices: Vec<Price>,
    #[serde(default)]
    pub(super) agreements: Vec<Agreement>,
    pub items: Vec<BannableItem>,
    pub(super) slots: Vec<InputSlot>,
    pub(super) settings: Vec<RuleInput>,
    pub(super) rows: u32,
    #[serde(skip)]
    pub(super) reading_plan: OnceLock<ReadingPlan>,
}

impl Default for InputLayout {
    /// One that reads nothing.
    fn default() -> Self {
        Self {
            position: LayoutNode::default(),
            of_move: LayoutNode::default(),
            member: LayoutNode::default(),
            layers: Vec::new(),
            places: Vec::new(),
            prices: Vec::new(),
            agreements: Vec::new(),
            items: Vec::new(),
            slots: Vec::new(),
            settings: Vec::new(),
            rows: FIXED_ROWS,
            reading_plan: OnceLock::new(),
        }
    }
}

impl InputLayout {
    /// The field of a Rust game's move that tells it from others, in no words that people know.
    pub(super) const NAMELESS: &str = "(key)";

    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    pub fn reads_the_position(&self) -> bool {
        self.position.reads_anything()
    }

    pub(super) fn reading_plan(&self) -> &ReadingPlan {
        self.reading_plan.get_or_init(|| {
            let parts = [("position", &self.position), ("move", &self.of_move), ("member", &self.member)];
            let definition = Value::table(parts.map(|(name, node)| (name, node.definition())));
            ReadingPlan { id: xxhash_rust::xxh3::xxh3_64(definition.to_string().as_bytes()), definition }
        })
    }

    pub fn item_named(&self, name: &str) -> Option<ItemId> {
        self.items.iter().position(|item| item.name == name).map(ItemId)
    }

    pub fn item_ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len()).map(ItemId)
    }

    /// The card or action that a slot of a move stands for.
    #[inline(always)]
    pub fn item_of(&self, slot: SlotId) -> Option<ItemId> {
        if let SlotEncoding::Token { item, .. } = self.slots[slot.0 as usize].encoding { item } else { None }
    }

    /// The word that a slot of a move stands for, if people know it by one.
    #[inline]
    pub fn word_of(&self, slot: SlotId) -> Option<&str> {
        match &self.slots[slot.0 as usize].encoding {
            SlotEncoding::Token { text, .. } if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// The first of this many new rows.
    pub(super) fn add_rows(&mut self, count: u32) -> u32 {
        self.rows += count;
        self.rows - count
    }

    pub(super) fn add_slot(&mut self, encoding: SlotEncoding, weight: f32) -> SlotId {
        let first_row = self.add_rows(encoding.rows());
        self.slots.push(InputSlot { first_row, encoding, weight });
        SlotId(self.slots.len() as u32 - 1)
    }

    /// The rows that reading `node` takes.
    pub(super) fn rows_of(&self, node: &LayoutNode) -> u32 {
        let own = node.own_slots().map(|slot| self.slots[slot.0 as usize].encoding.rows());
        own.chain(node.inner().map(|inner| self.rows_of(inner))).sum()
    }

    /// The rows that a set's members are made of.
    pub(super) fn rows_of_members(&self) -> impl Iterator<Item = u32> {
        let of_sets = self.position.descendants().into_iter().filter_map(|node| node.member);
        let slots = self.member.descendants().into_iter().flat_map(LayoutNode::own_slots).chain(of_sets);
        let of_slots =
            slots.map(|slot| &self.slots[slot.0 as usize]).map(|slot| (slot.first_row, slot.encoding.rows()));
        let prices = self.prices.iter().filter(|price| !price.is_of_move);
        let of_prices =
            prices.flat_map(|price| price.purses.iter().map(|purse| (purse.first_row, price.rows_of_a_purse())));
        of_slots.chain(of_prices).flat_map(|(first, count)| first..first + count)
    }

    /// Moves its rows on, for a file of a format that had this many fewer fixed ones.
    pub(super) fn make_room(&mut self, count: u32) {
        let of_slots = self.slots.iter_mut().map(|slot| &mut slot.first_row);
        let of_rules = self.settings.iter_mut().map(|setting| &mut setting.first_row);
        let of_bans = self.items.iter_mut().map(|item| &mut item.row);
        of_slots
            .chain(of_rules)
            .chain(of_bans)
            .chain([&mut self.rows])
            .for_each(|row| *row = row.saturating_add(count));
    }
}
