//! Extends an [`InputLayout`] to take in whatever varies among some sampled decisions.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{Atom, Datum, Fault};
use lab_text::language::tr;
use lab_text::words::grouped;
use rustc_hash::FxHashMap;

use super::agreements::add_agreements;
use super::column::PathColumn;
use super::data_path::{DataPath, PathRole};
use super::grid_builder::GridBuilder;
use super::lists::ListShape;
use super::prices::add_prices;
use super::sample::SampleSet;
use crate::learned::layout::{BannableItem, InputLayout, ItemKind, MOST_ROWS};
use crate::learned::layout_node::LayoutNode;
use crate::learned::numeric::NumericEncoding;
use crate::learned::slot::{ItemId, SlotEncoding};

/// A game with more names at one path is refused. Each is learned by itself, and a training meets too few of each.
const MOST_NAMES: usize = 1000;
/// Up to this many values at one path can each be learned, however seldom the samples have them.
const FEW_VALUES: usize = 256;
/// With more cards than this, each is met too seldom to be learned by its name, and its fields must do most of the work.
const MANY_CARDS: usize = 30;
const WEIGHT_OF_A_RARE_NAME: f32 = 0.25;

impl InputLayout {
    /// # Errors
    /// When the game has more than a player can read.
    pub fn extend(&mut self, sample_set: &SampleSet) -> Result<(), Fault> {
        let mut position = std::mem::take(&mut self.position);
        let mut of_move = std::mem::take(&mut self.of_move);
        let mut member = std::mem::take(&mut self.member);
        let positions = PathColumn::of_positions(&sample_set.samples);
        let moves = PathColumn::of_moves(&sample_set.samples).at(&"move".into());
        let mut builder = LayoutBuilder {
            layout: self,
            sample_set,
            states: positions.at(&"state".into()),
            moves_name_seats: false,
            grids: GridBuilder::default(),
            members: PathColumn { cells: Vec::new(), is_pooled: false },
            pointers: of_move.descendants().iter().filter(|node| node.pointed.is_some()).count(),
            crowded: None,
        };
        builder.moves(&mut of_move);
        builder.visit(&mut position, &positions, &DataPath::root("", PathRole::Position));
        builder.visit(
            &mut member,
            &builder.members.clone(),
            &DataPath { is_repeat: true, ..DataPath::root("state", PathRole::Part) },
        );
        let LayoutBuilder { grids, crowded, .. } = builder;
        grids.add_places(self, &position, of_move.field_mut(&"move".into()), &moves);
        (self.position, self.of_move, self.member) = (position, of_move, member);
        add_prices(self);
        add_agreements(self);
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

pub(super) struct LayoutBuilder<'a> {
    pub layout: &'a mut InputLayout,
    pub sample_set: &'a SampleSet,
    pub states: PathColumn<'a>,
    /// Whether some number of a move runs as the seats do.
    pub moves_name_seats: bool,
    pub grids: GridBuilder,
    /// Those of all the sets so far.
    pub members: PathColumn<'a>,
    pub pointers: usize,
    /// The first path with too many names.
    pub crowded: Option<String>,
}

impl<'a> LayoutBuilder<'a> {
    fn moves(&mut self, node: &mut LayoutNode) {
        let all = PathColumn::of_moves(&self.sample_set.samples);
        let moves = all.at(&"move".into());
        self.visit(node.field_mut(&"move".into()), &moves, &DataPath::root("move", PathRole::Move { depth: 0 }));
        let features = all.at(&"features".into());
        for name in features.keys() {
            let values = features.at(name);
            // It would cost a call for each move, and tell nothing new.
            if !follows_from(&values, &moves) {
                self.visit(
                    node.field_mut(&"features".into()).field_mut(name),
                    &values,
                    &DataPath::root("", PathRole::Position),
                );
            }
        }
    }

    pub(super) fn has_many_cards(&self) -> bool {
        self.sample_set.cards.len() > MANY_CARDS
    }

    pub(super) fn visit(&mut self, node: &mut LayoutNode, column: &PathColumn<'a>, path: &DataPath) {
        let is_of_move = matches!(path.role, PathRole::Move { .. });
        if column.is_constant() && !is_of_move {
            return;
        }
        self.number(node, column);
        self.names(node, column, path);
        if !column.is_pooled && !path.is_repeat {
            self.card(node, column, &DataPath { role: PathRole::Part, ..path.clone() });
        }
        if is_of_move && !column.is_pooled && !path.is_repeat {
            self.pointers(node, column);
        }
        match ListShape::of(column, self.sample_set.players) {
            Some(shape) if path.role == PathRole::Part => self.brief_list(node, column, path, &shape),
            Some(shape) => self.list(node, column, path, &shape),
            None => {}
        }
        for key in column.keys().into_iter().filter(|key| key.as_number().is_none()) {
            self.visit(node.field_mut(key), &column.at(key), &path.under(key));
        }
    }

    pub(super) fn card(&mut self, node: &mut LayoutNode, names: &PathColumn<'a>, path: &DataPath) {
        let mut cards = names.cards(&self.sample_set.cards, false);
        cards.cells.retain(|cell| cell.value.is_some());
        if !cards.cells.is_empty() {
            self.visit(node.card.get_or_insert_default(), &cards, &DataPath { is_repeat: true, ..path.clone() });
        }
    }

    fn number(&mut self, node: &mut LayoutNode, column: &PathColumn<'_>) {
        let values = totals(column, |value| value.as_atom()?.as_number());
        if node.number.is_none() && !values.is_empty() {
            let encoding = SlotEncoding::Numeric(NumericEncoding::of(values, self.sample_set.players));
            node.number = Some(self.layout.add_slot(encoding, 1.0));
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
        if column.is_pooled || matches!(path.role, PathRole::Move { .. }) {
            names.extend(numbers_as_names(atoms.filter(is_number)));
        }
        for name in names.into_iter().filter(|name| !known.contains(name)) {
            let encoding = match path.role {
                PathRole::Move { depth } => self.token(name, depth, path),
                PathRole::Position if column.is_pooled => count_encoding(column, name),
                PathRole::Position | PathRole::Part => SlotEncoding::Indicator,
            };
            let card = name.as_text().and_then(|name| self.sample_set.cards.get(name));
            let is_rare = self.has_many_cards() && card.is_some_and(|card| !card.entries().is_empty());
            node.names.push((
                name.clone(),
                self.layout.add_slot(encoding, if is_rare { WEIGHT_OF_A_RARE_NAME } else { 1.0 }),
            ));
        }
    }

    fn token(&mut self, name: &Atom, depth: usize, path: &DataPath) -> SlotEncoding {
        let key = path.key.as_str();
        // These are the words that `avoid` and priority lines can name.
        let is_named = (depth <= 1 || depth == 2 && key == "name") && key != InputLayout::NAMELESS && !path.is_repeat;
        let item = name.as_text().filter(|_| is_named).map(|text| self.item(text, depth == 0 || key == "action"));
        let text = match name {
            Atom::Flag(true) if is_named => key.to_owned(),
            Atom::Number(_) if is_named && depth == 1 && !key.is_empty() => format!("{key}={name}"),
            Atom::Number(_) | Atom::Text(_) if is_named => name.to_string(),
            _ => String::new(),
        };
        SlotEncoding::Token { text, item }
    }

    fn item(&mut self, name: &str, is_verb: bool) -> ItemId {
        let is_action =
            !self.sample_set.cards.contains_key(name) && (is_verb || self.sample_set.actions.contains(name));
        let kind = if is_action { ItemKind::Action } else { ItemKind::Card };
        self.layout.item_named(name).unwrap_or_else(|| {
            let row = self.layout.add_rows(1);
            self.layout.items.push(BannableItem { name: name.to_owned(), kind, row });
            ItemId(self.layout.items.len() - 1)
        })
    }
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
pub(super) fn totals(column: &PathColumn<'_>, amount: impl Fn(&Datum) -> Option<f64>) -> Vec<f32> {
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
