//! Extends an [`InputLayout`] to take in whatever varies among some sampled decisions.

use std::collections::BTreeSet;

use lab_engine::{Atom, Datum};
use rustc_hash::FxHashMap;

use super::column::{PathColumn, commonest};
use super::layout::{BannableItem, InputLayout, ItemId, ItemKind, LayoutNode, Secrecy, SlotEncoding};
use super::lists::{DeckSign, ListShape};
use super::numeric::NumericEncoding;
use super::sample::DecisionSample;

/// The most names that are told apart at one path, and the most keys of one table.
const MOST_NAMES: usize = 256;
const MOST_KEYS: usize = 1024;

/// Decisions of some games, and what the game has declared.
pub struct SampleSet {
    pub samples: Vec<DecisionSample>,
    pub players: usize,
    pub actions: BTreeSet<String>,
    /// The names in the rules' decks.
    pub cards: BTreeSet<String>,
}

/// What a path is a part of.
#[derive(Clone, Copy, PartialEq)]
enum PathRole {
    /// The position, or a move's features.
    Position,
    /// A move itself, at this many keys down.
    Move { depth: usize },
}

/// A path, as people and the builder know it.
#[derive(Clone)]
struct DataPath {
    text: String,
    /// The last key that is a name.
    key: String,
    role: PathRole,
}

impl DataPath {
    fn root(name: &str, role: PathRole) -> Self {
        Self { text: name.to_owned(), key: String::new(), role }
    }

    fn under(&self, key: &Atom) -> Self {
        let Some(name) = key.as_text() else { return self.within_list() };
        let text = if self.text.is_empty() { name.to_owned() } else { format!("{}.{name}", self.text) };
        Self { text, key: name.to_owned(), ..self.within_list() }
    }

    fn within_list(&self) -> Self {
        let role = match self.role {
            PathRole::Move { depth } => PathRole::Move { depth: depth + 1 },
            PathRole::Position => PathRole::Position,
        };
        Self { text: format!("{}[]", self.text), key: self.key.clone(), role }
    }
}

impl InputLayout {
    pub fn extend(&mut self, sample_set: &SampleSet) {
        let mut position = std::mem::take(&mut self.position);
        let mut of_move = std::mem::take(&mut self.of_move);
        let mut builder = LayoutBuilder { layout: self, sample_set, moves_have_numbers: false };
        // Moves first, since a player can do without some of the position if room runs out.
        builder.moves(&mut of_move);
        builder.moves_have_numbers = of_move.field("move").is_some_and(|node| node.any(&|node| node.number.is_some()));
        builder.visit(
            &mut position,
            &PathColumn::of_positions(&sample_set.samples),
            &DataPath::root("", PathRole::Position),
        );
        self.position = position;
        self.of_move = of_move;
        self.reading_plan.take();
    }
}

struct LayoutBuilder<'a> {
    layout: &'a mut InputLayout,
    sample_set: &'a SampleSet,
    moves_have_numbers: bool,
}

impl LayoutBuilder<'_> {
    fn moves(&mut self, node: &mut LayoutNode) {
        let all = PathColumn::of_moves(&self.sample_set.samples);
        let moves = all.at(&"move".into());
        self.visit(field(node, &"move".into()), &moves, &DataPath::root("move", PathRole::Move { depth: 0 }));
        let features = all.at(&"features".into());
        for name in keys(&features) {
            let values = features.at(&name);
            // It would cost a call for each move, and tell nothing new.
            if !follows_from(&values, &moves) {
                self.visit(
                    field(field(node, &"features".into()), &name),
                    &values,
                    &DataPath::root("", PathRole::Position),
                );
            }
        }
    }

    fn visit(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath) {
        if column.is_constant() && path.role == PathRole::Position {
            return;
        }
        node.secrecy = node.secrecy.max(column.secrecy());
        if node.secrecy != Secrecy::Hidden {
            self.number(node, column);
            self.names(node, column, path);
        }
        let by_number =
            ListShape::of(column, self.sample_set.players).is_some_and(|shape| self.list(node, column, path, &shape));
        for key in keys(column).into_iter().filter(|key| by_number || key.as_number().is_none()) {
            self.visit(field(node, &key), &column.at(&key), &path.under(&key));
        }
    }

    /// Says whether its numbered entries are to be read key by key too.
    fn list(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath, shape: &ListShape) -> bool {
        let inner = path.within_list();
        let is_ordered = !column.is_pooled && !self.is_deck(node, column, path, shape);
        let has_keys = node.fields.iter().any(|(key, _)| key.as_number().is_some());
        let by_seat =
            is_ordered && path.role == PathRole::Position && (!node.seats.is_empty() || shape.fits_seats && !has_keys);
        if by_seat {
            let players = self.sample_set.players;
            node.seats.resize_with(players, LayoutNode::default);
            for (steps, of_seat) in node.seats.iter_mut().enumerate() {
                self.visit(of_seat, &column.at_seat(steps, players), &inner);
            }
        }
        let is_told_by_places = is_ordered && shape.is_fixed && (by_seat || shape.holds_tables);
        if shape.is_list && !is_told_by_places || node.items.is_some() {
            self.visit(node.items.get_or_insert_default(), &column.items(), &inner);
        }
        if shape.is_list && !shape.is_fixed || node.length.is_some() {
            self.length(node.length.get_or_insert_default(), column);
            if is_ordered {
                self.visit(node.last.get_or_insert_default(), &column.last(), &inner);
            }
        }
        has_keys && !node.is_deck
            || !by_seat && (is_ordered && shape.has_places(self.moves_have_numbers) || !shape.is_list)
    }

    /// Once a list has looked like a deck, its order is never read again.
    fn is_deck(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath, shape: &ListShape) -> bool {
        let sign = shape.deck_sign(column, &path.key).filter(|_| path.role == PathRole::Position);
        // A list that has been seen to change need not do so in every set of samples.
        let is_read_in_order = node.last.is_some() || node.fields.iter().any(|(key, _)| key.as_number().is_some());
        let sign = sign.filter(|&sign| sign != DeckSign::OnlyEverShuffled || !is_read_in_order);
        if sign.is_some() && !node.is_deck {
            node.is_deck = true;
            node.last = None;
            node.seats.clear();
            node.fields.retain(|(key, _)| key.as_number().is_none());
            let may_be_a_board = shape.is_fixed && shape.longest > 2 && column.last().secrecy() == Secrecy::Open;
            if sign == Some(DeckSign::OnlyEverShuffled) && may_be_a_board && !self.layout.unordered.contains(&path.text)
            {
                self.layout.unordered.push(path.text.clone());
            }
        }
        node.is_deck
    }

    fn length(&mut self, node: &mut LayoutNode, lists: &PathColumn<'_>) {
        let column = lists.lengths();
        node.secrecy = node.secrecy.max(column.secrecy());
        if node.number.is_none() && node.secrecy == Secrecy::Open {
            let lengths = totals(&column, |list| Some(list.numbered().len() as f64));
            node.number = self.layout.add_slot(SlotEncoding::Numeric(NumericEncoding::of(lengths, 0)));
        }
    }

    fn number(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>) {
        let values = totals(column, |value| value.as_atom()?.as_number());
        if node.number.is_none() && !values.is_empty() {
            node.number =
                self.layout.add_slot(SlotEncoding::Numeric(NumericEncoding::of(values, self.sample_set.players)));
        }
    }

    fn names(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath) {
        // A number is a name too where it may be a card's or a space's.
        let counts_numbers = column.is_pooled || path.role != PathRole::Position;
        let atoms = column.cells.iter().filter_map(|cell| cell.atom());
        for name in commonest(atoms.filter(|atom| counts_numbers || atom.as_number().is_none()), MOST_NAMES) {
            if node.names.len() >= MOST_NAMES || node.names.iter().any(|(known, _)| *known == name) {
                continue;
            }
            let encoding = match path.role {
                PathRole::Move { depth } => self.token(&name, depth, &path.key),
                PathRole::Position if column.is_pooled => count_encoding(column, &name),
                PathRole::Position => SlotEncoding::Indicator,
            };
            node.names.extend(self.layout.add_slot(encoding).map(|slot| (name, slot)));
        }
    }

    fn token(&mut self, name: &Atom, depth: usize, key: &str) -> SlotEncoding {
        // These are the words that `avoid` and priority lines can name.
        let is_named = (depth <= 1 || depth == 2 && key == "name") && key != InputLayout::NAMELESS;
        let item = name.as_text().filter(|_| is_named).and_then(|text| self.item(text, depth == 0 || key == "action"));
        let text = match name {
            Atom::Flag(true) if is_named => key.to_owned(),
            Atom::Number(_) | Atom::Text(_) if is_named => name.to_string(),
            _ => String::new(),
        };
        SlotEncoding::Token { text, item }
    }

    fn item(&mut self, name: &str, is_verb: bool) -> Option<ItemId> {
        let is_action = !self.sample_set.cards.contains(name) && (is_verb || self.sample_set.actions.contains(name));
        let kind = if is_action { ItemKind::Action } else { ItemKind::Card };
        if self.layout.item_named(name).is_none() {
            let row = self.layout.add_rows(1)?;
            self.layout.items.push(BannableItem { name: name.to_owned(), kind, row });
        }
        self.layout.item_named(name)
    }
}

fn field<'p>(node: &'p mut LayoutNode, key: &Atom) -> &'p mut LayoutNode {
    let index = node.fields.iter().position(|(known, _)| known == key).unwrap_or(node.fields.len());
    if index == node.fields.len() {
        node.fields.push((key.clone(), LayoutNode::default()));
    }
    &mut node.fields[index].1
}

fn keys(column: &PathColumn<'_>) -> BTreeSet<Atom> {
    commonest(column.tables().flat_map(Datum::entries).map(|(key, _)| key), MOST_KEYS)
}

/// What a slot would read at each decision where it reads anything. Pooled cells add up.
fn totals(column: &PathColumn<'_>, amount: impl Fn(&Datum) -> Option<f64>) -> Vec<f32> {
    let decisions = column.cells.chunk_by(|a, b| column.is_pooled && a.sample == b.sample);
    let totals = decisions.filter_map(|cells| cells.iter().filter_map(|cell| amount(cell.value?)).reduce(|a, b| a + b));
    totals.map(|total| total.clamp(-1e15, 1e15) as f32).collect()
}

fn count_encoding(column: &PathColumn<'_>, name: &Atom) -> SlotEncoding {
    let counts = totals(column, |value| (value.as_atom() == Some(name)).then_some(1.0));
    if counts.iter().all(|&count| count <= 2.0) {
        SlotEncoding::Indicator
    } else {
        SlotEncoding::Numeric(NumericEncoding::of(counts, 0).uncentred())
    }
}

/// Whether equal `causes` always have equal `values`.
fn follows_from(values: &PathColumn<'_>, causes: &PathColumn<'_>) -> bool {
    let mut seen = FxHashMap::default();
    causes
        .cells
        .iter()
        .zip(&values.cells)
        .all(|(cause, cell)| *seen.entry(cause.value).or_insert(cell.value) == cell.value)
}
