//! What a player reads of a decision, and which rows of its network each reading goes to.
//!
//! A layout only grows, so that a network that was trained with it stays good.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::briefing::Setting;
use super::network::Network;
use super::scale::Scale;
use lab_engine::{Atom, ReadingPlan, Value};

/// Once the network has this many rows, nothing new is read.
const MOST_ROWS: u32 = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SlotId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ItemId(pub usize);

/// One number that is read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Slot {
    pub first_row: u32,
    pub form: Form,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Form {
    /// Something that is so, or not.
    Mark,
    Amount(Scale),
    /// A name or a number that a move has. Its second row tells the position that such a move is legal.
    Word {
        text: String,
        item: Option<ItemId>,
    },
}

/// A card or an action, which a player can be made to do without.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub name: String,
    pub kind: ItemKind,
    /// It tells the player of the ban.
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
pub struct Part {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) secrecy: Secrecy,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<SlotId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<(Atom, SlotId)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<(Atom, Part)>,
    /// A table with an entry for each seat, from the decider's on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) seats: Vec<Part>,
    /// The items of a list, summed in no order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) items: Option<Box<Part>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) last: Option<Box<Part>>,
    /// It has only a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) length: Option<Box<Part>>,
    /// Whether it is a list whose order may be that of a shuffled deck.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) is_deck: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layout {
    pub position: Part,
    pub of_move: Part,
    pub items: Vec<Item>,
    /// The paths of the lists that never change but by a shuffle. They may be decks, so their order is not read.
    pub unordered: Vec<String>,
    /// Whether something was left unread for lack of room.
    pub is_full: bool,
    pub(super) slots: Vec<Slot>,
    pub(super) settings: Vec<Setting>,
    rows: u32,
    #[serde(skip)]
    pub(super) reader: OnceLock<ReadingPlan>,
}

impl Part {
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.fields.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, part)| part)
    }

    fn inner(&self) -> impl Iterator<Item = &Self> {
        let of_list = [&self.items, &self.last, &self.length].into_iter().flatten().map(Box::as_ref);
        self.fields.iter().map(|(_, part)| part).chain(&self.seats).chain(of_list)
    }

    fn own_slots(&self) -> impl Iterator<Item = SlotId> {
        self.names.iter().map(|(_, slot)| *slot).chain(self.number)
    }

    pub(super) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.inner().any(|part| part.any(test))
    }

    fn reads_anything(&self) -> bool {
        self.any(&|part| part.secrecy != Secrecy::Hidden && part.own_slots().next().is_some())
    }

    /// As `script/reader.rs` takes it.
    fn portrait(&self) -> Value {
        let slot = |slot: SlotId| Value::Int(slot.0.into());
        let read =
            |part: &Option<Box<Self>>| part.as_ref().filter(|part| part.reads_anything()).map(|part| part.portrait());
        let listed = |items: Vec<Value>| (!items.is_empty()).then(|| Value::list(items));
        let is_read = self.secrecy != Secrecy::Hidden;
        let names = self.names.iter().filter(|_| is_read).map(|(name, id)| Value::list([name.to_value(), slot(*id)]));
        let fields = self.fields.iter().filter(|(_, part)| part.reads_anything());
        let fields = fields.map(|(key, part)| Value::list([key.to_value(), part.portrait()]));
        let entries = [
            ("number", self.number.filter(|_| is_read).map(slot)),
            ("names", listed(names.collect())),
            ("fields", listed(fields.collect())),
            ("seats", listed(self.seats.iter().map(Self::portrait).collect())),
            ("items", read(&self.items)),
            ("last", read(&self.last)),
            ("length", read(&self.length).and_then(|length| length.get("number").cloned())),
        ];
        Value::table(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
    }
}

impl Default for Layout {
    /// One that reads nothing.
    fn default() -> Self {
        Self {
            position: Part::default(),
            of_move: Part::default(),
            items: Vec::new(),
            unordered: Vec::new(),
            is_full: false,
            slots: Vec::new(),
            settings: Vec::new(),
            rows: Network::FIXED_ROWS,
            reader: OnceLock::new(),
        }
    }
}

impl Layout {
    /// The field of a Rust game's move that tells it from others, in no words that people know.
    pub const NAMELESS: &str = "(key)";

    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    /// Whether it reads a guess at the state. That is slower, and needed only where a secret can be disclosed.
    pub fn guesses(&self) -> bool {
        let is_guessed = |part: &Part| part.secrecy == Secrecy::SometimesKnown;
        self.position.any(&is_guessed) || self.of_move.any(&is_guessed)
    }

    pub fn reads_the_position(&self) -> bool {
        self.position.reads_anything()
    }

    pub fn reader(&self) -> &ReadingPlan {
        self.reader.get_or_init(|| {
            let parts = [("position", self.position.portrait()), ("move", self.of_move.portrait())];
            let portrait = Value::table(parts.into_iter().chain([("guesses", self.guesses().into())]));
            ReadingPlan { id: xxhash_rust::xxh3::xxh3_64(portrait.to_string().as_bytes()), definition: portrait }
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
        if let Form::Word { item, .. } = self.slots[slot.0 as usize].form { item } else { None }
    }

    /// The word that a slot of a move stands for, if people know it by one.
    pub fn word_of(&self, slot: SlotId) -> Option<&str> {
        match &self.slots[slot.0 as usize].form {
            Form::Word { text, .. } if !text.is_empty() => Some(text),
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

    pub(super) fn add_slot(&mut self, form: Form) -> Option<SlotId> {
        let first_row = self.add_rows(form.rows())?;
        self.slots.push(Slot { first_row, form });
        Some(SlotId(self.slots.len() as u32 - 1))
    }

    /// Whether everything in it points within it. One from a file might not.
    pub fn is_sound(&self) -> bool {
        let fits = |first: u32, count: u32| first.saturating_add(count) <= self.rows;
        let is_stray = |part: &Part| part.own_slots().any(|slot| slot.0 as usize >= self.slots.len());
        let is_sound = |slot: &Slot| match &slot.form {
            Form::Amount(scale) => scale.is_sound(),
            Form::Word { item: Some(item), .. } => item.0 < self.items.len(),
            _ => true,
        };
        (Network::FIXED_ROWS..=MOST_ROWS).contains(&self.rows)
            && self.slots.iter().all(|slot| fits(slot.first_row, slot.form.rows()) && is_sound(slot))
            && self.items.iter().all(|item| fits(item.row, 1))
            && self.settings.iter().all(|setting| setting.is_sound(self.rows))
            && !self.position.any(&is_stray)
            && !self.of_move.any(&is_stray)
    }
}

impl Form {
    fn rows(&self) -> u32 {
        match self {
            Self::Mark => 1,
            Self::Amount(scale) => scale.rows(),
            Self::Word { .. } => 2,
        }
    }
}
