//! Extends an [`InputLayout`] to take in whatever varies among some sampled decisions.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{Atom, Datum, Fault};
use lab_text::language::tr;
use lab_text::words::grouped;
use rustc_hash::FxHashMap;

use super::column::PathColumn;
use super::layout::{BannableItem, InputLayout, ItemId, ItemKind, LayoutNode, MOST_ROWS, SlotEncoding};
use super::lists::ListShape;
use super::numeric::NumericEncoding;
use super::sample::DecisionSample;

/// A game with more names at one path is refused. Each is learned by itself, and a training meets too few of each.
const MOST_NAMES: usize = 1000;
/// Up to this many values at one path can each be learned, however seldom the samples have them.
const FEW_VALUES: usize = 256;
/// The places of a list that are read from its end too, since it may be used from there.
const END_PLACES: usize = 4;
/// Later places of a list that grows and shrinks are read more and more faintly, or a long pile would drown the rest.
const FULL_PLACES: f32 = 8.0;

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
    /// Whether what lies here is read at another path too.
    is_repeat: bool,
    weight: f32,
}

impl DataPath {
    fn root(name: &str, role: PathRole) -> Self {
        Self { text: name.to_owned(), key: String::new(), role, is_repeat: false, weight: 1.0 }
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
        Self { text: format!("{}[]", self.text), key: self.key.clone(), role, ..*self }
    }
}

impl InputLayout {
    /// # Errors
    /// When the game has more than a player can read.
    pub fn extend(&mut self, sample_set: &SampleSet) -> Result<(), Fault> {
        let mut position = std::mem::take(&mut self.position);
        let mut of_move = std::mem::take(&mut self.of_move);
        let moves = PathColumn::of_moves(&sample_set.samples).at(&"move".into());
        let moves_hold_numbers = moves.cells.iter().filter_map(|cell| cell.value).any(holds_a_number);
        let mut builder = LayoutBuilder { layout: self, sample_set, moves_hold_numbers, crowded: None };
        builder.moves(&mut of_move);
        builder.visit(
            &mut position,
            &PathColumn::of_positions(&sample_set.samples),
            &DataPath::root("", PathRole::Position),
        );
        let crowded = builder.crowded;
        self.position = position;
        self.of_move = of_move;
        self.reading_plan.take();
        match crowded {
            Some(path) => Err(too_many_names(&path)),
            None if self.rows() > MOST_ROWS as usize => Err(self.too_many_rows()),
            None => Ok(()),
        }
    }

    fn too_many_rows(&self) -> Fault {
        let of_state = self.position.field("state").into_iter().flat_map(|state| &state.fields);
        let of_rules = self.settings.iter().map(|setting| setting.encoding.rows()).sum();
        let others = [("moves".to_owned(), self.rows_of(&self.of_move)), ("sweep".to_owned(), of_rules)];
        let parts = of_state.map(|(key, node)| (format!("state.{key}"), self.rows_of(node))).chain(others);
        let (largest, _) = parts.max_by_key(|(_, rows)| *rows).unwrap_or_default();
        Fault::new(tr!(
            "this game needs more than {} inputs, which is all that a learned player has, and `{largest}` needs the most. Keep logs out of the state, give copies of a card one name, keep a pile whose order does not matter as a count of each card, and split a move that has thousands of forms into several decisions",
            "このゲームには、学習プレイヤーの上限（{}個）を超える入力が必要です。最も多く使うのは `{largest}` です。ログは状態の外に置き、同じカードには同じ名前を付け、順序に意味のない山はカードごとの枚数で持ち、何千通りもある手は複数の選択に分けてください",
            grouped(MOST_ROWS.into())
        ))
    }
}

fn too_many_names(path: &str) -> Fault {
    Fault::new(tr!(
        "`{path}` holds more than {} different names, which is all that a learned player can tell apart in one place. Give copies of a card one name, keep logs out of the state, and split a text that joins several things, such as \"red 7\", into a table of them",
        "`{path}` に入る名前が、学習プレイヤーが1か所で区別できる上限（{}種類）を超えています。同じカードには同じ名前を付け、ログは状態の外に置き、\"red 7\" のように複数の内容をつないだ文字列はテーブルに分けてください",
        grouped(MOST_NAMES as u64)
    ))
}

struct LayoutBuilder<'a> {
    layout: &'a mut InputLayout,
    sample_set: &'a SampleSet,
    moves_hold_numbers: bool,
    /// The first path with too many names.
    crowded: Option<String>,
}

impl LayoutBuilder<'_> {
    fn moves(&mut self, node: &mut LayoutNode) {
        let all = PathColumn::of_moves(&self.sample_set.samples);
        let moves = all.at(&"move".into());
        self.visit(field(node, &"move".into()), &moves, &DataPath::root("move", PathRole::Move { depth: 0 }));
        let features = all.at(&"features".into());
        for name in keys(&features) {
            let values = features.at(name);
            // It would cost a call for each move, and tell nothing new.
            if !follows_from(&values, &moves) {
                self.visit(
                    field(field(node, &"features".into()), name),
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
        self.number(node, column, path);
        self.names(node, column, path);
        if let Some(shape) = ListShape::of(column, self.sample_set.players) {
            self.list(node, column, path, &shape);
        }
        for key in keys(column).into_iter().filter(|key| key.as_number().is_none()) {
            self.visit(field(node, key), &column.at(key), &path.under(key));
        }
    }

    fn list(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath, shape: &ListShape) {
        let inner = path.within_list();
        let is_ordered = !column.is_pooled;
        let has_secrets = column.has_secrets();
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
        let is_told_by_places = is_ordered && shape.is_fixed && (by_seat || shape.holds_tables && !has_secrets);
        if shape.is_list && !is_told_by_places || node.items.is_some() {
            self.visit(node.items.get_or_insert_default(), &column.items(), &inner);
        }
        let place = DataPath { is_repeat: inner.is_repeat || node.items.is_some(), ..inner };
        if shape.is_list && !shape.is_fixed || node.length.is_some() {
            self.length(node.length.get_or_insert_default(), column, path);
            if is_ordered {
                self.end_places(node, column, &place, shape);
            }
        }
        // Three stalls at a table of three fit the seats too, so such a list is read both ways if a move could name a
        // place in it. Hands that are hidden from each other are the seats' own.
        let are_hands = by_seat && shape.holds_tables && column.hides_only_from_other_seats();
        let is_the_seats_own = are_hands || by_seat && !self.moves_hold_numbers;
        if is_ordered && !is_the_seats_own || !shape.is_list {
            self.places(node, column, &place, shape);
        }
    }

    /// A place that `hide` always redraws would only be noise. What the list holds is still read, from its items.
    fn places(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath, shape: &ListShape) {
        // On a board, any place may be turned up if one ever was.
        let may_skip = shape.is_list && (!shape.is_fixed || column.items().is_always_redrawn());
        let fades = shape.is_list && !shape.is_fixed;
        for (place, key) in (1..).zip(keys(column).into_iter().filter(|key| key.as_number().is_some())) {
            let values = column.at(key);
            if !(may_skip && values.is_always_redrawn()) {
                let weight = if fades { (FULL_PLACES / place as f32).min(1.0) } else { 1.0 };
                self.visit(field(node, key), &values, &DataPath { weight: path.weight * weight, ..path.clone() });
            }
        }
    }

    fn end_places(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath, shape: &ListShape) {
        if shape.longest > END_PLACES {
            node.before_last.resize_with(END_PLACES - 1, LayoutNode::default);
        }
        let last = &mut **node.last.get_or_insert_default();
        for (steps, of_place) in std::iter::once(last).chain(&mut node.before_last).enumerate() {
            let values = column.before_last(steps);
            if !values.is_always_redrawn() {
                self.visit(of_place, &values, path);
            }
        }
    }

    fn length(&mut self, node: &mut LayoutNode, lists: &PathColumn<'_>, path: &DataPath) {
        if node.number.is_none() {
            let lengths = totals(lists, |list| Some(list.numbered().len() as f64));
            let encoding = SlotEncoding::Numeric(NumericEncoding::of(lengths, 0));
            node.number = Some(self.layout.add_slot(encoding, path.weight));
        }
    }

    fn number(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath) {
        let values = totals(column, |value| value.as_atom()?.as_number());
        if node.number.is_none() && !values.is_empty() {
            let encoding = SlotEncoding::Numeric(NumericEncoding::of(values, self.sample_set.players));
            node.number = Some(self.layout.add_slot(encoding, path.weight));
        }
    }

    fn names(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>, path: &DataPath) {
        let is_number = |atom: &&Atom| atom.as_number().is_some() || path.key == InputLayout::NAMELESS;
        let atoms = column.cells.iter().filter_map(|cell| cell.atom());
        let mut names: BTreeSet<&Atom> = atoms.clone().filter(|atom| !is_number(atom)).collect();
        let known: BTreeSet<Atom> = node.names.iter().map(|(name, _)| name.clone()).collect();
        if names.len() + known.iter().filter(|name| !is_number(name) && !names.contains(name)).count() > MOST_NAMES {
            self.crowded.get_or_insert_with(|| path.text.clone());
            return;
        }
        // A number is a name too where it may be a card's or a space's.
        if column.is_pooled || path.role != PathRole::Position {
            names.extend(numbers_as_names(atoms.filter(is_number)));
        }
        for name in names.into_iter().filter(|name| !known.contains(name)) {
            let encoding = match path.role {
                PathRole::Move { depth } => self.token(name, depth, path),
                PathRole::Position if column.is_pooled => count_encoding(column, name),
                PathRole::Position => SlotEncoding::Indicator,
            };
            node.names.push((name.clone(), self.layout.add_slot(encoding, path.weight)));
        }
    }

    fn token(&mut self, name: &Atom, depth: usize, path: &DataPath) -> SlotEncoding {
        let key = path.key.as_str();
        // These are the words that `avoid` and priority lines can name.
        let is_named = (depth <= 1 || depth == 2 && key == "name") && key != InputLayout::NAMELESS && !path.is_repeat;
        let item = name.as_text().filter(|_| is_named).map(|text| self.item(text, depth == 0 || key == "action"));
        let text = match name {
            Atom::Flag(true) if is_named => key.to_owned(),
            Atom::Number(_) | Atom::Text(_) if is_named => name.to_string(),
            _ => String::new(),
        };
        SlotEncoding::Token { text, item }
    }

    fn item(&mut self, name: &str, is_verb: bool) -> ItemId {
        let is_action = !self.sample_set.cards.contains(name) && (is_verb || self.sample_set.actions.contains(name));
        let kind = if is_action { ItemKind::Action } else { ItemKind::Card };
        self.layout.item_named(name).unwrap_or_else(|| {
            let row = self.layout.add_rows(1);
            self.layout.items.push(BannableItem { name: name.to_owned(), kind, row });
            ItemId(self.layout.items.len() - 1)
        })
    }
}

fn field<'p>(node: &'p mut LayoutNode, key: &Atom) -> &'p mut LayoutNode {
    let index = node.fields.iter().position(|(known, _)| known == key).unwrap_or(node.fields.len());
    if index == node.fields.len() {
        node.fields.push((key.clone(), LayoutNode::default()));
    }
    &mut node.fields[index].1
}

fn holds_a_number(value: &Datum) -> bool {
    value.as_atom().and_then(Atom::as_number).is_some()
        || value.entries().iter().any(|(_, inner)| holds_a_number(inner))
}

fn keys<'a>(column: &PathColumn<'a>) -> BTreeSet<&'a Atom> {
    let mut keys = BTreeSet::new();
    keys.extend(column.tables().flat_map(Datum::entries).map(|(key, _)| key));
    keys
}

/// All of them, unless they are many and seldom come twice. Such numbers are amounts, and are read as that alone.
fn numbers_as_names<'a>(numbers: impl Iterator<Item = &'a Atom>) -> impl Iterator<Item = &'a Atom> {
    let mut counts: BTreeMap<&Atom, usize> = BTreeMap::new();
    numbers.for_each(|number| *counts.entry(number).or_default() += 1);
    let met_once = counts.values().filter(|&&count| count == 1).count();
    let are_amounts = counts.len() > FEW_VALUES && 2 * met_once > counts.values().sum();
    counts.into_keys().filter(move |_| !are_amounts)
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

/// Whether equal `causes` always have equal `values`, and are few enough to be learned one by one.
fn follows_from(values: &PathColumn<'_>, causes: &PathColumn<'_>) -> bool {
    let mut seen = FxHashMap::default();
    causes
        .cells
        .iter()
        .zip(&values.cells)
        .all(|(cause, cell)| *seen.entry(cause.value).or_insert(cell.value) == cell.value)
        && seen.len() <= FEW_VALUES
}
