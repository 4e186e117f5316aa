//! A query, checked against a run: which games to take, how to group them, and what each column is called.

use indexmap::{IndexMap, IndexSet};
use lab_engine::suggest;
use lab_experiment::InputError;
use lab_results::{Claim, Column, Owner, Results, ValueColumn, distinct_names, schema};
use lab_text::language::tr;
use wildmatch::WildMatchPattern;

use super::batch::Batch;
use super::condition::Condition;
use super::fields::{Field, Fields, Source, Subject, Topic};
use super::figures::{Measure, SliceFigure};
use super::file::GameFile;

/// What was asked, as it was typed.
pub struct Query {
    pub by: Vec<String>,
    pub condition: Option<String>,
    /// Columns of figures, in which `*` stands for any text.
    pub show: Vec<String>,
    /// Whether one group may hold games of several variants.
    pub pool: bool,
}

/// A column that tells groups apart.
pub struct Key {
    pub column: ValueColumn,
    /// False for one that is there to keep unlike games apart.
    pub was_asked_for: bool,
    pub(super) field: Field,
}

impl Key {
    pub fn subject(&self) -> &Subject {
        &self.field.subject
    }

    fn owner(&self) -> Owner {
        match self.subject().topic {
            Topic::Setting(_) => Owner::Axis,
            Topic::Metric(_) => Owner::Metric,
            Topic::Tag(_) => Owner::Tag,
            _ => Owner::Lab,
        }
    }
}

pub(super) struct Cut {
    pub keys: Vec<Key>,
    pub condition: Option<Condition>,
    /// Whether anything that is named has a value for each seat.
    pub by_seat: bool,
    /// It is, unless `stage` or `robustness` is named.
    pub is_search_only: bool,
    pub measures: Vec<Measure>,
    /// The measures that are held against the summary.
    pub audited: Vec<Measure>,
    /// Every figure, in the order of the table.
    pub figures: Vec<SliceFigure>,
    pub chosen: Vec<SliceFigure>,
    pub seats: usize,
}

impl Cut {
    pub fn new(results: &Results, file: &GameFile, query: &Query) -> Result<Self, InputError> {
        let manifest = &results.manifest;
        let fields = Fields::new(results, file);
        let by = query.by.iter().map(|name| fields.named(name)).collect::<Result<Vec<_>, _>>()?;
        let condition = query.condition.as_ref().map(|text| Condition::parse(text, &fields)).transpose()?;
        let named: Vec<&Field> = by.iter().copied().chain(condition.iter().flat_map(Condition::fields)).collect();
        let by_seat = named.iter().any(|field| field.source.is_per_seat());
        let is_search_only = !named.iter().any(|field| matches!(field.subject.topic, Topic::Stage | Topic::Robustness));

        let mut kept_apart = Vec::new();
        if !query.pool || by.iter().any(|field| field.subject.topic == Topic::Variant) {
            kept_apart.extend([Topic::Variant, Topic::Case, Topic::Label]);
        }
        if !is_search_only {
            kept_apart.extend([Topic::Stage, Topic::Robustness]);
        }
        let keys = keys(kept_apart.iter().map(|topic| fields.about(topic)), &by);

        let of_games = Measure::of_games(manifest, &fields);
        let mut audited = of_games.clone();
        // A team's wins are its seats', and would need more columns.
        audited.retain(|measure| measure.summary_column(manifest).is_some());
        audited.retain(|measure| matches!(measure.values, Source::Column(_)));
        let mut measures = if by_seat { Measure::of_seats(&fields) } else { of_games };
        // The mean of what a group is defined by tells nothing.
        measures.retain(|measure| {
            !keys.iter().any(|key| key.field.source == measure.values && !measure.figure.is_win_rate())
        });

        let mut figures = SliceFigure::shares().to_vec();
        figures.extend(measures.iter().map(|measure| measure.figure.clone()));
        figures.extend(SliceFigure::unfinished());
        let seats = fields.seats;
        let mut cut =
            Self { keys, condition, by_seat, is_search_only, measures, audited, figures, chosen: Vec::new(), seats };
        cut.name_columns();
        cut.chosen = chosen(&cut.figures, &query.show)?;
        Ok(cut)
    }

    pub fn condition_fields(&self) -> impl Iterator<Item = &Field> {
        self.condition.iter().flat_map(Condition::fields)
    }

    /// The keys that are the same in all of a trial's games. A group's share is of the games that agree in them.
    pub fn fixed_keys(&self) -> impl Iterator<Item = &Key> {
        self.keys.iter().filter(|key| key.subject().topic.is_fixed())
    }

    /// The columns of the file that it needs.
    pub fn stored_columns(&self) -> Vec<String> {
        let fields = self.keys.iter().map(|key| &key.field).chain(self.condition_fields());
        let measures = self.measures.iter().chain(&self.audited);
        let of_measures = measures.flat_map(|measure| std::iter::once(&measure.values).chain(&measure.counts));
        let sources = fields.map(|field| &field.source).chain(of_measures);
        let mut columns: IndexSet<String> = Batch::basic_columns(self.seats).into_iter().collect();
        columns.extend(sources.flat_map(|source| source.columns(self.seats)));
        columns.into_iter().collect()
    }

    fn name_columns(&mut self) {
        let mut claims: Vec<_> = self.keys.iter().map(|key| Claim::column(key.column.name(), key.owner())).collect();
        claims.extend(self.figures.iter().map(|figure| Claim::estimate(figure.column.name(), figure.owner())));
        claims.extend([schema::GAMES, schema::SEATS_PLAYED].map(|column| Claim::column(column.name(), Owner::Lab)));
        let mut names = distinct_names(&claims).into_iter();
        for (key, name) in self.keys.iter_mut().zip(&mut names) {
            key.column = Column::named(name);
        }
        for (figure, name) in self.figures.iter_mut().zip(names) {
            figure.column = Column::named(name);
        }
    }
}

/// Each field once.
fn keys<'a>(kept_apart: impl Iterator<Item = &'a Field>, by: &[&'a Field]) -> Vec<Key> {
    let mut keys = IndexMap::new();
    for field in kept_apart.chain(by.iter().copied()) {
        let was_asked_for = by.iter().any(|asked| asked.name == field.name);
        keys.insert(&field.name, Key { column: Column::named(&field.name), was_asked_for, field: field.clone() });
    }
    keys.into_values().collect()
}

fn chosen(figures: &[SliceFigure], patterns: &[String]) -> Result<Vec<SliceFigure>, InputError> {
    let mut chosen = IndexMap::new();
    for pattern in patterns {
        let matcher = WildMatchPattern::<'*', '\0'>::new(pattern);
        let matching: Vec<_> = figures.iter().filter(|figure| matcher.matches(figure.column.name())).collect();
        if matching.is_empty() {
            let choices = suggest(pattern, figures.iter().map(|figure| figure.column.name()));
            return Err(InputError::new(tr!(
                "this slice has no figure `{pattern}` to show",
                "この集計には、表示できる数値 `{pattern}` がありません"
            ))
            .help(choices));
        }
        chosen.extend(matching.into_iter().map(|figure| (&figure.column, figure.clone())));
    }
    Ok(chosen.into_values().collect())
}
