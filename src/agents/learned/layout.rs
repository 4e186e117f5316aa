//! What a player reads of a decision, and which rows of its network each value goes to.
//!
//! A layout only grows, so that a network that was trained with it stays good.

use std::sync::OnceLock;

use lab_engine::{Atom, ReadingPlan, Value};
use serde::{Deserialize, Serialize};

use super::numeric::NumericEncoding;
use super::rows::FIXED_ROWS;
use super::rule_input::RuleInput;

/// Once the network has this many rows, nothing new is read.
const MOST_ROWS: u32 = 40_000;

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

/// How much of a value the deciding seat may know. Later cases overrule earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Secrecy {
    #[default]
    Open,
    /// It is not read.
    Hidden,
    /// As a card that may have been shown. It is read from a guess.
    SometimesKnown,
}

/// What is read of the value at one path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct LayoutNode {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) secrecy: Secrecy,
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
    /// It has only a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) length: Option<Box<LayoutNode>>,
    /// Whether it is a list whose order may be that of a shuffled deck.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) is_deck: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputLayout {
    pub(super) position: LayoutNode,
    pub(super) of_move: LayoutNode,
    pub items: Vec<BannableItem>,
    /// The paths of the lists that never change but by a shuffle. They may be decks, so their order is not read.
    pub unordered: Vec<String>,
    /// Whether something was left unread for lack of room.
    pub is_full: bool,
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
        self.fields.iter().map(|(_, node)| node).chain(&self.seats).chain(of_list)
    }

    fn own_slots(&self) -> impl Iterator<Item = SlotId> {
        self.names.iter().map(|(_, slot)| *slot).chain(self.number)
    }

    pub(super) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.inner().any(|node| node.any(test))
    }

    fn reads_anything(&self) -> bool {
        self.any(&|node| node.secrecy != Secrecy::Hidden && node.own_slots().next().is_some())
    }

    /// As `script/reading_plan.rs` takes it.
    fn definition(&self) -> Value {
        let slot = |slot: SlotId| Value::Int(slot.0.into());
        let read =
            |node: &Option<Box<Self>>| node.as_ref().filter(|node| node.reads_anything()).map(|node| node.definition());
        let listed = |items: Vec<Value>| (!items.is_empty()).then(|| Value::list(items));
        let is_read = self.secrecy != Secrecy::Hidden;
        let names = self.names.iter().filter(|_| is_read).map(|(name, id)| Value::list([name.to_value(), slot(*id)]));
        let fields = self.fields.iter().filter(|(_, node)| node.reads_anything());
        let fields = fields.map(|(key, node)| Value::list([key.to_value(), node.definition()]));
        let entries = [
            ("number", self.number.filter(|_| is_read).map(slot)),
            ("names", listed(names.collect())),
            ("fields", listed(fields.collect())),
            ("seats", listed(self.seats.iter().map(Self::definition).collect())),
            ("items", read(&self.items)),
            ("last", read(&self.last)),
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
            unordered: Vec::new(),
            is_full: false,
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

    /// Whether it reads a guess at the state. That is slower, and needed only where a secret can be disclosed.
    fn guesses(&self) -> bool {
        let is_guessed = |node: &LayoutNode| node.secrecy == Secrecy::SometimesKnown;
        self.position.any(&is_guessed) || self.of_move.any(&is_guessed)
    }

    pub fn reads_the_position(&self) -> bool {
        self.position.reads_anything()
    }

    pub(super) fn reading_plan(&self) -> &ReadingPlan {
        self.reading_plan.get_or_init(|| {
            let parts = [("position", self.position.definition()), ("move", self.of_move.definition())];
            let definition = Value::table(parts.into_iter().chain([("guesses", self.guesses().into())]));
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

    /// The first of this many new rows, if there is room.
    pub(super) fn add_rows(&mut self, count: u32) -> Option<u32> {
        self.is_full |= self.rows + count > MOST_ROWS;
        if self.is_full {
            return None;
        }
        self.rows += count;
        Some(self.rows - count)
    }

    pub(super) fn add_slot(&mut self, encoding: SlotEncoding) -> Option<SlotId> {
        let first_row = self.add_rows(encoding.rows())?;
        self.slots.push(InputSlot { first_row, encoding });
        Some(SlotId(self.slots.len() as u32 - 1))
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
