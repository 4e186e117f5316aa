//! What a player reads of a decision, and which rows of its network each value goes to.
//!
//! A layout only grows, so that a network that was trained with it stays good.

use std::sync::OnceLock;

use lab_engine::{Atom, ReadingPlan, Value};
use serde::{Deserialize, Serialize};

use super::numeric::NumericEncoding;
use super::rows::FIXED_ROWS;
use super::rule_input::RuleInput;

/// A game that needs a network of more rows is refused, since a training keeps 17 networks in memory.
pub(super) const MOST_ROWS: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SlotId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ItemId(pub usize);

/// One number that is read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct InputSlot {
    pub first_row: u32,
    #[serde(rename = "form")]
    pub encoding: SlotEncoding,
    /// What its inputs to the position are multiplied by.
    #[serde(default = "full_weight")]
    pub weight: f32,
}

fn full_weight() -> f32 {
    1.0
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum SlotEncoding {
    /// Something that is so, or not.
    #[serde(rename = "mark")]
    Indicator,
    #[serde(rename = "amount")]
    Numeric(NumericEncoding),
    /// A name or a number that a move has. Its second row tells the position that such a move is legal.
    #[serde(rename = "word")]
    Token { text: String, item: Option<ItemId> },
}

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

/// What is read of the value at one path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct LayoutNode {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<SlotId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<(Atom, SlotId)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<(Atom, LayoutNode)>,
    /// A table with an entry for each seat, from the decider's on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) seats: Vec<LayoutNode>,
    /// The items of a list, summed in no order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) items: Option<Box<LayoutNode>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) last: Option<Box<LayoutNode>>,
    /// The items before that one, going backwards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) before_last: Vec<LayoutNode>,
    /// It has only a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) length: Option<Box<LayoutNode>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputLayout {
    pub(super) position: LayoutNode,
    pub(super) of_move: LayoutNode,
    pub items: Vec<BannableItem>,
    pub(super) slots: Vec<InputSlot>,
    pub(super) settings: Vec<RuleInput>,
    rows: u32,
    #[serde(skip)]
    pub(super) reading_plan: OnceLock<ReadingPlan>,
}

impl LayoutNode {
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.fields.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, node)| node)
    }

    fn inner(&self) -> impl Iterator<Item = &Self> {
        let of_list = [&self.items, &self.last, &self.length].into_iter().flatten().map(Box::as_ref);
        self.fields.iter().map(|(_, node)| node).chain(&self.seats).chain(&self.before_last).chain(of_list)
    }

    fn own_slots(&self) -> impl Iterator<Item = SlotId> {
        self.names.iter().map(|(_, slot)| *slot).chain(self.number)
    }

    fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.inner().any(|node| node.any(test))
    }

    fn reads_anything(&self) -> bool {
        self.any(&|node| node.own_slots().next().is_some())
    }

    /// As `script/reading_plan.rs` takes it.
    fn definition(&self) -> Value {
        let slot = |slot: SlotId| Value::Int(slot.0.into());
        let read =
            |node: &Option<Box<Self>>| node.as_ref().filter(|node| node.reads_anything()).map(|node| node.definition());
        let listed = |items: Vec<Value>| (!items.is_empty()).then(|| Value::list(items));
        let names = self.names.iter().map(|(name, id)| Value::list([name.to_value(), slot(*id)]));
        let fields = self.fields.iter().filter(|(_, node)| node.reads_anything());
        let fields = fields.map(|(key, node)| Value::list([key.to_value(), node.definition()]));
        let entries = [
            ("number", self.number.map(slot)),
            ("names", listed(names.collect())),
            ("fields", listed(fields.collect())),
            ("seats", listed(self.seats.iter().map(Self::definition).collect())),
            ("items", read(&self.items)),
            ("last", read(&self.last)),
            ("before_last", listed(self.before_last.iter().map(Self::definition).collect())),
            ("length", read(&self.length).and_then(|length| length.get("number").cloned())),
        ];
        Value::table(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
    }
}

impl Default for InputLayout {
    /// One that reads nothing.
    fn default() -> Self {
        Self {
            position: LayoutNode::default(),
            of_move: LayoutNode::default(),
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
            let parts = [("position", self.position.definition()), ("move", self.of_move.definition())];
            let definition = Value::table(parts);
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

    /// Whether everything in it points within it. One from a file might not.
    pub fn is_sound(&self) -> bool {
        let fits = |first: u32, count: u32| first.saturating_add(count) <= self.rows;
        let is_stray = |node: &LayoutNode| node.own_slots().any(|slot| slot.0 as usize >= self.slots.len());
        let is_sound = |slot: &InputSlot| match &slot.encoding {
            SlotEncoding::Numeric(numeric) => numeric.is_sound(),
            SlotEncoding::Token { item: Some(item), .. } => item.0 < self.items.len(),
            _ => true,
        };
        (FIXED_ROWS..=MOST_ROWS).contains(&self.rows)
            && self.slots.iter().all(|slot| fits(slot.first_row, slot.encoding.rows()) && is_sound(slot))
            && self.items.iter().all(|item| fits(item.row, 1))
            && self.settings.iter().all(|setting| setting.is_sound(self.rows))
            && !self.position.any(&is_stray)
            && !self.of_move.any(&is_stray)
    }
}

impl SlotEncoding {
    fn rows(&self) -> u32 {
        match self {
            Self::Indicator => 1,
            Self::Numeric(numeric) => numeric.rows(),
            Self::Token { .. } => 2,
        }
    }
}
