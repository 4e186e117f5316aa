//! The paths of a decision that a player reads.

use lab_engine::{Atom, Value};
use serde::{Deserialize, Serialize};

use super::grid::GridShape;
use super::slot::SlotId;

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
    pub seats: Vec<LayoutNode>,
    /// The items of a list, summed in no order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Box<LayoutNode>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<Box<LayoutNode>>,
    /// The items before that one, going backwards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub before_last: Vec<LayoutNode>,
    /// It has only a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Box<LayoutNode>>,
    /// The fields of the card that the value names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Box<LayoutNode>>,
    /// The value is a member of a set, and is read as the layout's `member` says. This slot says of which set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<SlotId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<LayerReading>,
    /// For a move's number or name: the way from the state to each table that it may be a key of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points_into: Option<Box<LayoutNode>>,
    /// In such a table, the value under that key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pointed: Option<Box<LayoutNode>>,
}

/// Where a grid's layer lies in its table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LayerReading {
    pub slot: SlotId,
    pub shape: GridShape,
    /// Whether the table is a list of rows, and not of cells.
    pub is_nested: bool,
    /// Where cells are tables.
    pub field: Option<Atom>,
    /// Those with the codes from 1.
    pub values: Vec<Atom>,
}

impl LayoutNode {
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.fields.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, node)| node)
    }

    /// It is added if there is none yet.
    pub fn field_mut(&mut self, key: &Atom) -> &mut Self {
        let index = self.fields.iter().position(|(known, _)| known == key).unwrap_or(self.fields.len());
        if index == self.fields.len() {
            self.fields.push((key.clone(), Self::default()));
        }
        &mut self.fields[index].1
    }

    /// Itself and all that lie under it.
    pub fn descendants(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.inner().flat_map(Self::descendants)).collect()
    }

    pub fn inner(&self) -> impl Iterator<Item = &Self> {
        let of_list = [&self.items, &self.last, &self.length, &self.card, &self.points_into, &self.pointed]
            .into_iter()
            .flatten()
            .map(Box::as_ref);
        self.fields.iter().map(|(_, node)| node).chain(&self.seats).chain(&self.before_last).chain(of_list)
    }

    pub fn own_slots(&self) -> impl Iterator<Item = SlotId> {
        self.names
            .iter()
            .map(|(_, slot)| *slot)
            .chain(self.number)
            .chain(self.member)
            .chain(self.layers.iter().map(|it| it.slot))
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.inner().any(|node| node.any(test))
    }

    pub fn reads_anything(&self) -> bool {
        self.any(&|node| node.own_slots().next().is_some())
    }

    /// As `script/reading_plan.rs` takes it.
    pub fn definition(&self) -> Value {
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
            ("card", read(&self.card)),
            ("member", self.member.map(slot)),
            ("layers", listed(self.layers.iter().map(LayerReading::definition).collect())),
            ("points_into", read(&self.points_into)),
            ("pointed", read(&self.pointed)),
        ];
        Value::table(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
    }
}

impl LayerReading {
    pub fn definition(&self) -> Value {
        let codes = (1i64..).zip(&self.values).map(|(code, value)| Value::list([value.to_value(), code.into()]));
        let entries = [
            ("slot", Value::Int(self.slot.0.into())),
            ("width", Value::Int(self.shape.width as i64)),
            ("height", Value::Int(self.shape.height as i64)),
            ("is_nested", Value::Bool(self.is_nested)),
            ("codes", Value::list(codes)),
        ];
        Value::table(entries.into_iter().chain(self.field.as_ref().map(|field| ("field", field.to_value()))))
    }
}
