//! Grows a [`Layout`] to take in whatever varies among a survey's decisions.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::column::{Column, commonest};
use super::layout::{Form, Item, ItemId, ItemKind, Layout, Part, Secrecy};
use super::lists::{DeckSign, Shape};
use super::sample::Sample;
use super::scale::Scale;
use lab_engine::{Atom, Datum};

/// The most names that are told apart at one path, and the most keys of one table.
const MOST_NAMES: usize = 256;
const MOST_KEYS: usize = 1024;

/// Decisions of some games, and what the game has declared.
pub struct Survey {
    pub samples: Vec<Sample>,
    pub players: usize,
    pub actions: BTreeSet<String>,
    /// The names in the rules' decks.
    pub cards: BTreeSet<String>,
}

/// What a path is a part of.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The position, or a move's features.
    Fact,
    /// A move itself, at this many keys down.
    Move { depth: usize },
}

/// A path, as people and the rules of growth know it.
#[derive(Clone)]
struct Place {
    path: String,
    /// The last key that is a name.
    key: String,
    role: Role,
}

impl Place {
    fn root(name: &str, role: Role) -> Self {
        Self { path: name.to_owned(), key: String::new(), role }
    }

    fn under(&self, key: &Atom) -> Self {
        let Some(name) = key.as_text() else { return self.within_list() };
        let path = if self.path.is_empty() { name.to_owned() } else { format!("{}.{name}", self.path) };
        Self { path, key: name.to_owned(), ..self.within_list() }
    }

    fn within_list(&self) -> Self {
        let role = match self.role {
            Role::Move { depth } => Role::Move { depth: depth + 1 },
            Role::Fact => Role::Fact,
        };
        Self { path: format!("{}[]", self.path), key: self.key.clone(), role }
    }
}

impl Layout {
    pub fn grow(&mut self, survey: &Survey) {
        let mut position = std::mem::take(&mut self.position);
        let mut of_move = std::mem::take(&mut self.of_move);
        let mut growth = Growth { layout: self, survey, moves_have_numbers: false };
        // Moves first, since a player can do without some of the position if room runs out.
        growth.moves(&mut of_move);
        growth.moves_have_numbers = of_move.field("move").is_some_and(|part| part.any(&|part| part.number.is_some()));
        growth.part(&mut position, &Column::of_positions(&survey.samples), &Place::root("", Role::Fact));
        self.position = position;
        self.of_move = of_move;
        self.reader.take();
    }
}

struct Growth<'a> {
    layout: &'a mut Layout,
    survey: &'a Survey,
    moves_have_numbers: bool,
}

impl Growth<'_> {
    fn moves(&mut self, part: &mut Part) {
        let all = Column::of_moves(&self.survey.samples);
        let moves = all.at(&"move".into());
        self.part(field(part, &"move".into()), &moves, &Place::root("move", Role::Move { depth: 0 }));
        let features = all.at(&"features".into());
        for name in keys(&features) {
            let values = features.at(&name);
            // It would cost a call for each move, and tell nothing new.
            if !follows_from(&values, &moves) {
                self.part(field(field(part, &"features".into()), &name), &values, &Place::root("", Role::Fact));
            }
        }
    }

    fn part(&mut self, part: &mut Part, column: &Column<'_>, place: &Place) {
        if column.is_constant() && place.role == Role::Fact {
            return;
        }
        part.secrecy = part.secrecy.max(column.secrecy());
        if part.secrecy != Secrecy::Hidden {
            self.number(part, column);
            self.names(part, column, place);
        }
        let by_number =
            Shape::of(column, self.survey.players).is_some_and(|shape| self.list(part, column, place, &shape));
        for key in keys(column).into_iter().filter(|key| by_number || key.as_number().is_none()) {
            self.part(field(part, &key), &column.at(&key), &place.under(&key));
        }
    }

    /// Says whether its numbered entries are to be read key by key too.
    fn list(&mut self, part: &mut Part, column: &Column<'_>, place: &Place, shape: &Shape) -> bool {
        let inner = place.within_list();
        let is_ordered = !column.is_pooled && !self.is_deck(part, column, place, shape);
        let has_keys = part.fields.iter().any(|(key, _)| key.as_number().is_some());
        let by_seat =
            is_ordered && place.role == Role::Fact && (!part.seats.is_empty() || shape.fits_seats && !has_keys);
        if by_seat {
            let players = self.survey.players;
            part.seats.resize_with(players, Part::default);
            for (steps, of_seat) in part.seats.iter_mut().enumerate() {
                self.part(of_seat, &column.at_seat(steps, players), &inner);
            }
        }
        let is_told_by_places = is_ordered && shape.is_fixed && (by_seat || shape.holds_tables);
        if shape.is_list && !is_told_by_places || part.items.is_some() {
            self.part(part.items.get_or_insert_default(), &column.items(), &inner);
        }
        if shape.is_list && !shape.is_fixed || part.length.is_some() {
            self.length(part.length.get_or_insert_default(), column);
            if is_ordered {
                self.part(part.last.get_or_insert_default(), &column.last(), &inner);
            }
        }
        has_keys && !part.is_deck
            || !by_seat && (is_ordered && shape.has_places(self.moves_have_numbers) || !shape.is_list)
    }

    /// Once a list has looked like a deck, its order is never read again.
    fn is_deck(&mut self, part: &mut Part, column: &Column<'_>, place: &Place, shape: &Shape) -> bool {
        let sign = shape.deck_sign(column, &place.key).filter(|_| place.role == Role::Fact);
        // A list that has been seen to change need not do so in every survey.
        let is_read_in_order = part.last.is_some() || part.fields.iter().any(|(key, _)| key.as_number().is_some());
        let sign = sign.filter(|&sign| sign != DeckSign::OnlyEverShuffled || !is_read_in_order);
        if sign.is_some() && !part.is_deck {
            part.is_deck = true;
            part.last = None;
            part.seats.clear();
            part.fields.retain(|(key, _)| key.as_number().is_none());
            let may_be_a_board = shape.is_fixed && shape.longest > 2 && column.last().secrecy() == Secrecy::Open;
            if sign == Some(DeckSign::OnlyEverShuffled)
                && may_be_a_board
                && !self.layout.unordered.contains(&place.path)
            {
                self.layout.unordered.push(place.path.clone());
            }
        }
        part.is_deck
    }

    fn length(&mut self, part: &mut Part, lists: &Column<'_>) {
        let column = lists.lengths();
        part.secrecy = part.secrecy.max(column.secrecy());
        if part.number.is_none() && part.secrecy == Secrecy::Open {
            let lengths = totals(&column, |list| Some(list.numbered().len() as f64));
            part.number = self.layout.add_slot(Form::Amount(Scale::of(lengths, 0)));
        }
    }

    fn number(&mut self, part: &mut Part, column: &Column<'_>) {
        let values = totals(column, |value| value.as_atom()?.as_number());
        if part.number.is_none() && !values.is_empty() {
            part.number = self.layout.add_slot(Form::Amount(Scale::of(values, self.survey.players)));
        }
    }

    fn names(&mut self, part: &mut Part, column: &Column<'_>, place: &Place) {
        // A number is a name too where it may be a card's or a space's.
        let counts_numbers = column.is_pooled || place.role != Role::Fact;
        let atoms = column.cells.iter().filter_map(|cell| cell.atom());
        for name in commonest(atoms.filter(|atom| counts_numbers || atom.as_number().is_none()), MOST_NAMES) {
            if part.names.len() >= MOST_NAMES || part.names.iter().any(|(known, _)| *known == name) {
                continue;
            }
            let form = match place.role {
                Role::Move { depth } => self.word(&name, depth, &place.key),
                Role::Fact if column.is_pooled => count_form(column, &name),
                Role::Fact => Form::Mark,
            };
            part.names.extend(self.layout.add_slot(form).map(|slot| (name, slot)));
        }
    }

    fn word(&mut self, name: &Atom, depth: usize, key: &str) -> Form {
        // These are the words that `avoid` and priority lines can name.
        let is_named = (depth <= 1 || depth == 2 && key == "name") && key != Layout::NAMELESS;
        let item = name.as_text().filter(|_| is_named).and_then(|text| self.item(text, depth == 0 || key == "action"));
        let text = match name {
            Atom::Flag(true) if is_named => key.to_owned(),
            Atom::Number(_) | Atom::Text(_) if is_named => name.to_string(),
            _ => String::new(),
        };
        Form::Word { text, item }
    }

    fn item(&mut self, name: &str, is_verb: bool) -> Option<ItemId> {
        let is_action = !self.survey.cards.contains(name) && (is_verb || self.survey.actions.contains(name));
        let kind = if is_action { ItemKind::Action } else { ItemKind::Card };
        if self.layout.item_named(name).is_none() {
            let row = self.layout.add_rows(1)?;
            self.layout.items.push(Item { name: name.to_owned(), kind, row });
        }
        self.layout.item_named(name)
    }
}

fn field<'p>(part: &'p mut Part, key: &Atom) -> &'p mut Part {
    let place = part.fields.iter().position(|(known, _)| known == key).unwrap_or(part.fields.len());
    if place == part.fields.len() {
        part.fields.push((key.clone(), Part::default()));
    }
    &mut part.fields[place].1
}

fn keys(column: &Column<'_>) -> BTreeSet<Atom> {
    commonest(column.tables().flat_map(Datum::entries).map(|(key, _)| key), MOST_KEYS)
}

/// What a slot would read at each decision where it reads anything. Pooled cells add up.
fn totals(column: &Column<'_>, amount: impl Fn(&Datum) -> Option<f64>) -> Vec<f32> {
    let decisions = column.cells.chunk_by(|a, b| column.is_pooled && a.sample == b.sample);
    let totals = decisions.filter_map(|cells| cells.iter().filter_map(|cell| amount(cell.value?)).reduce(|a, b| a + b));
    totals.map(|total| total.clamp(-1e15, 1e15) as f32).collect()
}

fn count_form(column: &Column<'_>, name: &Atom) -> Form {
    let counts = totals(column, |value| (value.as_atom() == Some(name)).then_some(1.0));
    if counts.iter().all(|&count| count <= 2.0) { Form::Mark } else { Form::Amount(Scale::of(counts, 0).uncentred()) }
}

/// Whether equal `causes` always have equal `values`.
fn follows_from(values: &Column<'_>, causes: &Column<'_>) -> bool {
    let mut seen = FxHashMap::default();
    causes
        .cells
        .iter()
        .zip(&values.cells)
        .all(|(cause, cell)| *seen.entry(cause.value).or_insert(cell.value) == cell.value)
}
