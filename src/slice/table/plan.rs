//! A query, checked against a run: which games to take, how to group them, and what each column is called.

use indexmap::{IndexMap, IndexSet};
use lab_engine::suggest;
use lab_experiment::InputError;
use lab_results::{Column, Owner, Results, ValueColumn, WantedName, distinct_names, schema};
use lab_text::language::tr;
use wildmatch::WildMatchPattern;

use super::batch::GameBatch;
use super::condition::Condition;
use super::fields::{FieldKind, FieldSource, FieldSubject, GameField, GameFields};
use super::figures::{MeanFigure, SliceFigure};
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
pub struct GroupKey {
    pub column: ValueColumn,
    /// False for one that is there to keep unlike games apart.
    pub was_asked_for: bool,
    pub(super) field: GameField,
}

impl GroupKey {
    pub fn subject(&self) -> &FieldSubject {
        &self.field.subject
    }

    fn owner(&self) -> Owner {
        match self.subject().kind {
            FieldKind::Setting(_) => Owner::Axis,
            FieldKind::Metric(_) => Owner::Metric,
            FieldKind::Tag(_) => Owner::Tag,
            _ => Owner::Lab,
        }
    }
}

pub(super) struct SlicePlan {
    pub keys: Vec<GroupKey>,
    pub condition: Option<Condition>,
    /// Whether anything that is named has a value for each seat.
    pub by_seat: bool,
    /// It is, unless `stage` or `robustness` is named.
    pub is_search_only: bool,
    pub measures: Vec<MeanFigure>,
    /// The measures that are held against the summary.
    pub audited: Vec<MeanFigure>,
    /// Every figure, in the order of the table.
    pub figures: Vec<SliceFigure>,
    pub chosen: Vec<SliceFigure>,
    pub seats: usize,
    /// Whose spread the intervals cover, unless the groups are each of one.
    pub training: Option<GameField>,
}

impl SlicePlan {
    pub fn new(results: &Results, file: &GameFile, query: &Query) -> Result<Self, InputError> {
        let manifest = &results.manifest;
        let fields = GameFields::new(results, file);
        let by = query.by.iter().map(|name| fields.named(name)).collect::<Result<Vec<_>, _>>()?;
        let condition = query.condition.as_ref().map(|text| Condition::parse(text, &fields)).transpose()?;
        let named: Vec<&GameField> = by.iter().copied().chain(condition.iter().flat_map(Condition::fields)).collect();
        let by_seat = named.iter().any(|field| field.source.is_per_seat());
        let is_search_only =
            !named.iter().any(|field| matches!(field.subject.kind, FieldKind::Stage | FieldKind::Robustness));

        let mut kept_apart = Vec::new();
        if !query.pool || by.iter().any(|field| field.subject.kind == FieldKind::Variant) {
            kept_apart.extend([FieldKind::Variant, FieldKind::Case, FieldKind::Label]);
        }
        if !is_search_only {
            kept_apart.extend([FieldKind::Stage, FieldKind::Robustness]);
        }
        let keys = keys(kept_apart.iter().map(|kind| fields.about(kind)), &by);

        let of_games = MeanFigure::of_games(manifest, &fields);
        let mut audited = of_games.clone();
        // A team's wins are its seats', and would need more columns.
        audited.retain(|measure| measure.summary_column(manifest).is_some());
        audited.retain(|measure| matches!(measure.values, FieldSource::Column(_)));
        let mut measures = if by_seat { MeanFigure::of_seats(&fields) } else { of_games };
        // The mean of what a group is defined by tells nothing.
        measures.retain(|measure| {
            !keys.iter().any(|key| key.field.source == measure.values && !measure.figure.is_win_rate())
        });

        let mut figures = SliceFigure::shares().to_vec();
        figures.extend(measures.iter().map(|measure| measure.figure.clone()));
        figures.extend(SliceFigure::unfinished());
        let seats = fields.seats;
        let training =
            fields.training().filter(|_| named.iter().all(|field| field.subject.kind != FieldKind::Training)).cloned();
        let mut plan = Self {
            keys,
            condition,
            by_seat,
            is_search_only,
            measures,
            audited,
            figures,
            chosen: Vec::new(),
            seats,
            training,
        };
        plan.name_columns();
        plan.chosen = chosen(&plan.figures, &query.show)?;
        Ok(plan)
    }

    pub fn condition_fields(&self) -> impl Iterator<Item = &GameField> {
        self.condition.iter().flat_map(Condition::fields)
    }

    /// The keys that are the same in all of a trial's games. A group's share is of the games that agree in them.
    pub fn fixed_keys(&self) -> impl Iterator<Item = &GroupKey> {
        self.keys.iter().filter(|key| key.subject().kind.is_fixed())
    }

    /// The columns of the file that it needs.
    pub fn stored_columns(&self) -> Vec<String> {
        let fields = self.keys.iter().map(|key| &key.field).chain(self.condition_fields()).chain(&self.training);
        let measures = self.measures.iter().chain(&self.audited);
        let of_measures = measures.flat_map(|measure| std::iter::once(&measure.values).chain(&measure.counts));
        let sources = fields.map(|field| &field.source).chain(of_measures);
        let mut columns: IndexSet<String> = GameBatch::basic_columns(self.seats).into_iter().collect();
        columns.extend(sources.flat_map(|source| source.columns(self.seats)));
        columns.into_iter().collect()
    }

    fn name_columns(&mut self) {
        let mut wanted_names: Vec<_> =
            self.keys.iter().map(|key| WantedName::column(key.column.name(), key.owner())).collect();
        wanted_names
            .extend(self.figures.iter().map(|figure| WantedName::estimate(figure.column.name(), figure.owner())));
        wanted_names
            .extend([schema::GAMES, schema::SEATS_PLAYED].map(|column| WantedName::column(column.name(), Owner::Lab)));
        let mut names = distinct_names(&wanted_names).into_iter();
        for (key, name) in self.keys.iter_mut().zip(&mut names) {
            key.column = Column::named(name);
        }
        for (figure, name) in self.figures.iter_mut().zip(names) {
            figure.column = Column::named(name);
        }
    }
}

/// Each field once.
fn keys<'a>(kept_apart: impl Iterator<Item = &'a GameField>, by: &[&'a GameField]) -> Vec<GroupKey> {
    let mut keys = IndexMap::new();
    for field in kept_apart.chain(by.iter().copied()) {
        let was_asked_for = by.iter().any(|asked| asked.name == field.name);
        keys.insert(&field.name, GroupKey { column: Column::named(&field.name), was_asked_for, field: field.clone() });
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
