//! `within`: the range that a column, or every column that matches a pattern, should lie in.

use lab_engine::{GameInfo, Name, Unit};
use lab_sim::SeenNames;
use lab_stats::Estimate;
use lab_text::language::tr;
use lab_text::words::write_as_fraction;

use super::columns::KnownColumns;
use super::figure::Figure;
use crate::input::document::TableEntry;
use crate::input::expect::KeyKind;
use crate::input::keys::Pattern;
use crate::input::source::InputError;

#[derive(Clone, Debug)]
pub struct AllowedRange {
    /// The column or the pattern, as it was written.
    pub key: String,
    pub low: f64,
    pub high: f64,
    /// What it stands for among the columns that are known before any game.
    known: Vec<Figure>,
    pattern: Option<Pattern>,
    /// For a pattern of cards, those that it leaves out because they are meant to be needed.
    essential: Option<Vec<Name>>,
}

impl AllowedRange {
    pub(crate) fn parse(entry: &TableEntry, columns: &KnownColumns<'_>) -> Result<Self, InputError> {
        let key = &columns.in_own_words(&entry.key);
        let span = &entry.node.span;
        let no_range = || {
            span.error(tr!("`{key}` needs a range", "`{key}` には範囲を指定してください")).help(tr!(
                "write its two ends, as in [0.45, 0.55]",
                "[0.45, 0.55] のように、下限と上限を書いてください"
            ))
        };
        let Ok([low, high]) = entry.node.list(key) else { return Err(no_range()) };
        let low = low.number(key, &(-1e15..=1e15))?;
        let high = high.number(key, &(-1e15..=1e15))?;
        if low >= high {
            return Err(span
                .error(tr!("this range runs from {low} to {high}", "この範囲は {low} から {high} までになっています"))
                .help(tr!(
                    "put the lower end first, and leave some room between them",
                    "小さいほうを先に書き、2つの値の間に幅を持たせてください"
                )));
        }

        let pattern = key.contains('*').then(|| Pattern::new(key));
        let known = match &pattern {
            Some(pattern) => {
                let is_wanted = |column: &str| pattern.matches(column);
                [columns.matching(is_wanted), columns.turns_matching(key, is_wanted)].concat()
            }
            None => vec![columns.find(key).ok_or_else(|| entry.unknown(KeyKind::Column, columns.names()))?],
        };
        let is_of_cards = known.is_empty()
            && pattern.as_ref().is_some_and(|pattern| columns.could_match_card(key, |column| pattern.matches(column)));
        let awaits_values = is_of_cards || pattern.is_some() && columns.could_match(key);
        if known.is_empty() && !awaits_values {
            let choices = columns.names().join(", ");
            return Err(entry
                .key_span
                .error(tr!("no column matches `{key}`", "`{key}` に当てはまる列は結果にありません"))
                .help(tr!("the columns are: {choices}", "使える列: {choices}")));
        }
        let has_rate = awaits_values || known.iter().any(|figure| figure.unit(columns.info) == Unit::Rate);
        if has_rate && (low < 0.0 || high > 1.0) {
            return Err(span
                .error(tr!("`{key}` is a rate, which runs from 0 to 1", "`{key}` は割合なので、0 から 1 までの値です"))
                .help(write_as_fraction(if low.abs() > 1.0 { low } else { high })));
        }
        Ok(Self {
            key: key.clone(),
            low,
            high,
            known,
            pattern,
            essential: is_of_cards.then(|| columns.essential.clone()),
        })
    }

    /// The figures of the order of play that it stands for.
    pub(crate) fn turns(&self) -> impl Iterator<Item = &Figure> {
        self.known.iter().filter(|figure| figure.is_of_turns())
    }

    pub(crate) fn is_of_cards(&self) -> bool {
        self.essential.is_some()
    }

    /// All that it stands for, once these teams and values have occurred.
    pub fn figures(&self, info: &GameInfo, seen: &SeenNames) -> Vec<Figure> {
        let mut figures = self.known.clone();
        if let Some(pattern) = &self.pattern {
            let of_values = Figure::of_teams(seen).into_iter().chain(Figure::of_tags(info, seen));
            let is_wanted = |card: &Name| self.essential.as_ref().is_some_and(|essential| !essential.contains(card));
            let of_values = of_values.chain(seen.cards().filter(is_wanted).map(Figure::CardUse));
            figures.extend(of_values.filter(|figure| pattern.matches(&figure.column(info))));
        }
        figures
    }

    /// How far a figure is outside: in points for a rate, and for an amount as a share of the range's larger end.
    /// Inside, it is below zero, by the room to the nearer end.
    pub fn miss(&self, figure: Estimate, unit: Unit) -> Estimate {
        match unit {
            // An end that a rate cannot pass is nothing to keep away from. Two units away, it never counts.
            Unit::Rate => {
                let low = if self.low > 0.0 { self.low } else { -2.0 };
                let high = if self.high < 1.0 { self.high } else { 3.0 };
                figure.beyond(low, high)
            }
            Unit::Amount => figure.beyond(self.low, self.high).times(1.0 / self.low.abs().max(self.high.abs())),
        }
    }
}
