//! From the name of a column, as a goal writes it, to its figure.

use lab_engine::{GameInfo, Name, Rivalry, TagId};

use super::figure::{Figure, USE_RATE};
use crate::input::keys::Pattern;

/// The columns that a case can have, before any game has shown its teams and its tags' values.
pub(crate) struct KnownColumns<'a> {
    pub info: &'a GameInfo,
    figures: Vec<Figure>,
    /// Those of the order of play, which a run has if its start player varies or its goal names them.
    of_turns: Vec<Figure>,
    families: Vec<ColumnFamily>,
    /// Those of the baseline's decks.
    cards: Vec<Name>,
    /// The cards that are meant to be needed.
    pub essential: Vec<Name>,
}

/// Columns that differ only in a team or a value.
#[derive(Clone, Copy)]
enum ColumnFamily {
    TeamWinRate,
    TagWinRate(TagId),
    TagShare(TagId),
}

impl ColumnFamily {
    fn figure(self, name: Name) -> Figure {
        match self {
            Self::TeamWinRate => Figure::TeamWinRate(name),
            Self::TagWinRate(tag) => Figure::TagWinRate(tag, name),
            Self::TagShare(tag) => Figure::TagShare(tag, name),
        }
    }

    /// What its columns have before the team or the value, and after.
    fn affixes(self, info: &GameInfo) -> (String, &'static str) {
        match self {
            Self::TeamWinRate => ("team_".to_owned(), "_win_rate"),
            Self::TagWinRate(tag) => (format!("{}_", info.tag(tag).name()), "_win_rate"),
            Self::TagShare(tag) => (format!("{}_", info.tag(tag).name()), "_share"),
        }
    }
}

impl<'a> KnownColumns<'a> {
    pub fn new(info: &'a GameInfo, figures: Vec<Figure>, cards: Vec<Name>, essential: Vec<Name>) -> Self {
        let mut families = Vec::new();
        if info.rivalry == Rivalry::Teams {
            families.push(ColumnFamily::TeamWinRate);
        }
        for tag in info.tag_ids() {
            families.extend(Figure::tag_can_win(info, tag).then_some(ColumnFamily::TagWinRate(tag)));
            families.push(ColumnFamily::TagShare(tag));
        }
        let seats = figures.iter().filter(|figure| matches!(figure, Figure::SeatWinRate(_))).count();
        let of_turns = Figure::of_turns(seats).filter(|_| !info.rivalry.has_one_side(seats)).collect();
        Self { info, figures, of_turns, families, cards, essential }
    }

    /// Its parts may be in the game's Japanese.
    pub fn find(&self, column: &str) -> Option<Figure> {
        self.find_as_typed(column).or_else(|| self.find_as_typed(&self.untranslated(column)))
    }

    /// The same for a key of `within`, which may be a pattern.
    pub fn in_own_words(&self, key: &str) -> String {
        if !key.contains('*') {
            return self.find(key).map_or_else(|| key.to_owned(), |figure| figure.column(self.info));
        }
        let pattern = Pattern::new(key);
        let is_wanted = |column: &str| pattern.matches(column);
        let is_known =
            self.could_match(key) || self.could_match_card(key, is_wanted) || !self.matching(is_wanted).is_empty();
        if is_known { key.to_owned() } else { self.untranslated(key) }
    }

    fn untranslated(&self, column: &str) -> String {
        lab_text::language::untranslated_column(&self.info.japanese, column)
    }

    fn find_as_typed(&self, column: &str) -> Option<Figure> {
        let exact = self.matching(|known| known == column).into_iter().next();
        let of_turns = || self.of_turns.iter().find(|figure| figure.column(self.info) == column).cloned();
        exact.or_else(of_turns).or_else(|| self.find_in_families(column)).or_else(|| self.find_card(column))
    }

    /// The turns' win rates that a pattern asks for by name. A wider one, such as `*_win_rate`, leaves them out.
    pub fn turns_matching(&self, pattern: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Figure> {
        let rates = self.of_turns.iter().filter(|figure| matches!(figure, Figure::TurnWinRate(_)));
        rates.filter(|figure| pattern.starts_with("turn") && is_wanted(&figure.column(self.info))).cloned().collect()
    }

    /// A game with no decks names its cards only as it is played.
    fn find_card(&self, column: &str) -> Option<Figure> {
        let card = column.strip_suffix(USE_RATE).filter(|name| !name.is_empty() && !name.contains('*'))?;
        let card = self.info.in_own_words(card).into();
        (self.cards.is_empty() || self.cards.contains(&card)).then_some(Figure::CardUse(card))
    }

    /// Whether this pattern is about cards, and some card could match it.
    pub fn could_match_card(&self, key: &str, is_wanted: impl Fn(&str) -> bool) -> bool {
        let mut columns = self.cards.iter().map(|&card| Figure::CardUse(card).column(self.info));
        key.ends_with(USE_RATE) && (self.cards.is_empty() || columns.any(|column| is_wanted(&column)))
    }

    /// With the tags `hand` and `hand_size`, `hand_size_5_share` is the second's.
    fn find_in_families(&self, column: &str) -> Option<Figure> {
        let mut found = Vec::new();
        for family in &self.families {
            let (prefix, suffix) = family.affixes(self.info);
            let name = column.strip_prefix(&prefix).and_then(|rest| rest.strip_suffix(suffix));
            found.extend(name.filter(|name| !name.is_empty() && !name.contains('*')).map(|name| (name, family)));
        }
        found
            .into_iter()
            .min_by_key(|(name, _)| name.len())
            .map(|(name, family)| family.figure(self.info.in_own_words(name).into()))
    }

    pub fn matching(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Figure> {
        self.figures.iter().filter(|figure| is_wanted(&figure.column(self.info))).cloned().collect()
    }

    /// Whether some team or value could give a column that matches this pattern, which has a `*`.
    pub fn could_match(&self, pattern: &str) -> bool {
        let head = pattern.split('*').next().unwrap_or_default();
        let tail = pattern.rsplit('*').next().unwrap_or_default();
        self.families.iter().map(|family| family.affixes(self.info)).any(|(prefix, suffix)| {
            (prefix.starts_with(head) || head.starts_with(&prefix))
                && (suffix.ends_with(tail) || tail.ends_with(suffix))
        })
    }

    /// For a message. A family stands as `character_NAME_win_rate`.
    pub fn names(&self) -> Vec<String> {
        let families = self.families.iter().map(|family| family.figure("NAME".into()));
        let cards = self.cards.iter().map(|&card| Figure::CardUse(card));
        let known = self.figures.iter().chain(&self.of_turns).cloned();
        known.chain(families).chain(cards).map(|figure| figure.column(self.info)).collect()
    }
}
