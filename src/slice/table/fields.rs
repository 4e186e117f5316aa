//! What `--by` and `--where` can name, and where its values come from.

use indexmap::IndexMap;
use lab_engine::{Invalid, Name, Rivalry, Seat, Unit, Value, suggest};
use lab_results::{
    CellType, Column, FigureName, LabColumns, MetricOrTag, OwnColumns, Results, Row, TableName, ValueColumn, schema,
};
use lab_text::language::{tr, untranslated_column};

use super::file::GameFile;

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    Variant,
    Case,
    Label,
    Stage,
    Robustness,
    Players,
    /// Its column in the summary, or its path.
    Setting(String),
    LineUp,
    Training,
    Game,
    Outcome,
    Rounds,
    Seat,
    Agent,
    Team,
    Win,
    Standing,
    Metric(String),
    Tag(String),
}

impl FieldKind {
    /// Whether it is the same in every game of a variant, in one stage and at one table.
    pub fn is_fixed(&self) -> bool {
        use FieldKind::{Case, Label, Players, Robustness, Setting, Stage, Variant};
        matches!(self, Variant | Case | Label | Stage | Robustness | Players | Setting(_))
    }

    /// Whether it is surely decided in play.
    pub fn is_result(&self) -> bool {
        matches!(self, Self::Rounds | Self::Win | Self::Standing | Self::Metric(_))
    }
}

/// What a field tells.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldSubject {
    pub kind: FieldKind,
    /// The one seat that it is about, as in `seat2_agent`.
    pub seat: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum FieldSource {
    Column(String),
    /// Each seat has its own column.
    SeatColumns(Vec<String>),
    SeatNumber,
    /// The seats that are filled. A robustness table may have other than its variant has.
    Players,
    /// A value for each variant.
    Setting(Vec<Option<Value>>),
    TeamWin(Name),
    /// Empty at a table with several sides.
    TableWin(Rivalry),
}

impl FieldSource {
    pub fn column(name: &str) -> Self {
        Self::Column(name.to_owned())
    }

    pub fn of<T>(column: &Column<T>) -> Self {
        Self::column(column.name())
    }

    pub fn of_seats<T>(seats: usize, column: &Column<T>) -> Self {
        Self::SeatColumns(Seat::all(seats).map(|seat| column.of_seat(seat).to_string()).collect())
    }

    pub fn is_per_seat(&self) -> bool {
        matches!(self, Self::SeatColumns(_) | Self::SeatNumber)
    }

    /// The columns that it needs, besides those that every batch has.
    pub fn columns(&self, seats: usize) -> Vec<String> {
        match self {
            Self::Column(name) => vec![name.clone()],
            Self::SeatColumns(names) => names.clone(),
            Self::TeamWin(_) => Self::of_seats(seats, schema::TEAM).columns(seats),
            Self::SeatNumber | Self::Players | Self::Setting(_) | Self::TableWin(_) => Vec::new(),
        }
    }
}

#[derive(Clone)]
pub(super) struct GameField {
    pub name: String,
    pub subject: FieldSubject,
    pub source: FieldSource,
    pub cell_type: CellType,
}

/// One of the game's metrics, with a column, or one for each seat.
pub(super) struct StoredMetric {
    pub name: String,
    pub unit: Unit,
    pub per_seat: bool,
    pub columns: Vec<String>,
    /// What each column was divided by, if the file says.
    pub counts: Option<Vec<String>>,
}

pub(super) struct GameFields {
    by_name: IndexMap<String, GameField>,
    pub metrics: Vec<StoredMetric>,
    pub seats: usize,
    /// The game's own, in which names may be typed.
    pub japanese: Vec<(String, String)>,
}

impl GameFields {
    /// The file's columns keep their names. Whatever else wants one of those gets `_seat` or `_axis` added.
    pub fn new(results: &Results, file: &GameFile) -> Self {
        let game = &results.manifest.game;
        let has_teams = game.rivalry == Rivalry::Teams;
        let has_trainings = results.manifest.has_several_trainings() && file.has(schema::TRAINING.name());
        let seats = file.seats();
        let metrics = declared_metrics(results);
        let declared: Vec<_> = metrics.iter().map(|(metric, _)| *metric).collect();
        let tags: Vec<_> =
            game.tags.iter().map(|tag| MetricOrTag { name: &tag.name, per_seat: tag.per_seat }).collect();
        let own = OwnColumns::new(LabColumns { players: seats, has_teams, has_trainings }, &declared, &tags);

        let mut stored = Stored::of_the_lab(seats, has_teams);
        stored.extend(has_trainings.then(|| Stored::of_game(schema::TRAINING, FieldKind::Training, CellType::Whole)));
        for (tag, columns) in tags.iter().zip(&own.tags) {
            stored.push(Stored::new(*tag, FieldKind::Tag(tag.name.to_owned()), CellType::Text, columns.clone()));
        }
        let mut fields =
            Self { japanese: game.glossary.japanese.clone(), by_name: IndexMap::new(), metrics: Vec::new(), seats };
        for (((metric, unit), columns), counts) in metrics.into_iter().zip(own.metrics).zip(own.counts) {
            let name = metric.name.to_owned();
            stored.push(Stored::new(metric, FieldKind::Metric(name.clone()), CellType::Number, columns.clone()));
            let counts = Some(counts).filter(|counts| counts.iter().all(|column| file.has(column)));
            fields.metrics.push(StoredMetric { name, unit, per_seat: metric.per_seat, columns, counts });
        }

        stored.iter().for_each(|stored| fields.add_columns(stored));
        fields.add(schema::SEAT.name(), "seat", FieldKind::Seat, FieldSource::SeatNumber, CellType::Whole);
        for stored in stored.into_iter().filter(|stored| stored.declared.per_seat) {
            let source = FieldSource::SeatColumns(stored.columns);
            fields.add(stored.declared.name, "seat", stored.kind, source, stored.cell_type);
        }
        fields.add_settings(results);
        fields
    }

    pub fn named(&self, name: &str) -> Result<&GameField, Invalid> {
        self.by_name.get(name).or_else(|| self.by_name.get(&untranslated_column(&self.japanese, name))).ok_or_else(
            || {
                // Those of one seat come last, since they are many and the list is cut short.
                let mut known: Vec<&GameField> = self.by_name.values().collect();
                known.sort_by_key(|field| field.subject.seat);
                let choices = suggest(name, known.iter().map(|field| &field.name));
                Invalid::new(tr!(
                    "the stored games have no column `{name}`",
                    "保存されたゲームに、列 `{name}` はありません"
                ))
                .help(choices)
            },
        )
    }

    /// Whether its cells run from 0 to 1.
    pub fn is_rate(&self, field: &GameField) -> bool {
        match &field.subject.kind {
            FieldKind::Metric(name) => {
                self.metrics.iter().any(|metric| metric.name == *name && metric.unit == Unit::Rate)
            }
            kind => *kind == FieldKind::Win,
        }
    }

    /// `None` unless several trainings shared the games.
    pub fn training(&self) -> Option<&GameField> {
        self.by_name.values().find(|field| field.subject.kind == FieldKind::Training)
    }

    /// One of the fields that every run has.
    pub fn about(&self, kind: &FieldKind) -> &GameField {
        self.by_name.values().find(|field| field.subject.kind == *kind).expect("`new` adds it")
    }

    fn add_columns(&mut self, stored: &Stored<'_>) {
        for (index, column) in stored.columns.iter().enumerate() {
            let seat = stored.declared.per_seat.then(|| Seat::new(index));
            let subject = FieldSubject { kind: stored.kind.clone(), seat };
            let source = FieldSource::column(column);
            self.by_name.insert(
                column.clone(),
                GameField { name: column.clone(), subject, source, cell_type: stored.cell_type },
            );
        }
    }

    fn add(&mut self, wanted: &str, suffix: &str, kind: FieldKind, source: FieldSource, cell_type: CellType) {
        let mut name = wanted.to_owned();
        while self.by_name.contains_key(&name) {
            name = format!("{name}_{suffix}");
        }
        self.by_name
            .insert(name.clone(), GameField { name, subject: FieldSubject { kind, seat: None }, source, cell_type });
    }

    fn add_settings(&mut self, results: &Results) {
        self.add(schema::PLAYERS.name(), "axis", FieldKind::Players, FieldSource::Players, CellType::Whole);
        let summary = results.table(TableName::Summary);
        let columns = summary.data().columns().iter().map(|column| column.name().to_string());
        let mut names: Vec<String> = columns.take_while(|name| name != schema::GAMES.name()).collect();
        names.retain(|name| name != schema::VARIANT.name() && name != schema::PLAYERS.name());
        let swept: Vec<ValueColumn> = names.iter().map(Column::named).collect();
        for case in &results.manifest.cases {
            let rules = case.baseline.get("rules").into_iter().flat_map(Value::entries);
            for (rule, _) in rules.filter(|(_, value)| !matches!(value, Value::Table(_))) {
                names.extend(Some(format!("rules.{rule}")).filter(|name| !names.contains(name)));
            }
        }
        for name in names {
            let column = Column::named(&name);
            let values: Vec<_> = summary.rows().map(|row| setting(results, row, &column, &swept)).collect();
            let (kind, cell_type) = match name.as_str() {
                name if name == schema::CASE.name() => (FieldKind::Case, CellType::Text),
                name if name == schema::LABEL.name() => (FieldKind::Label, CellType::Text),
                _ => (FieldKind::Setting(name.clone()), CellType::holding(values.iter().flatten().cloned())),
            };
            self.add(&name, "axis", kind, FieldSource::Setting(values), cell_type);
        }
    }
}

/// A variant's value in a column of the summary, or else its case's for a rule of that name.
fn setting(results: &Results, variant: Row<'_>, column: &ValueColumn, swept: &[ValueColumn]) -> Option<Value> {
    let name = column.name();
    if let Some(value) = variant.get(column) {
        return Some(value);
    }
    let is_part = |part: &&ValueColumn| part.name().strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
    if swept.iter().filter(is_part).any(|part| variant.get(part).is_some()) {
        return None;
    }
    let case = results.manifest.cases.iter().find(|case| case.name == variant.get(schema::CASE))?;
    case.baseline.get("rules")?.get(name.strip_prefix("rules.")?).cloned()
}

/// The game's metrics with their units, in its own order.
fn declared_metrics(results: &Results) -> Vec<(MetricOrTag<'_>, Unit)> {
    let mut metrics = Vec::new();
    for figure in results.manifest.figures.values() {
        if let FigureName::Metric { metric, seat: seat @ (None | Some(1)) } = &figure.name {
            metrics.push((MetricOrTag { name: metric, per_seat: seat.is_some() }, figure.unit));
        }
    }
    metrics
}

/// Something that the file has a column for, or one for each seat.
struct Stored<'a> {
    declared: MetricOrTag<'a>,
    kind: FieldKind,
    cell_type: CellType,
    columns: Vec<String>,
}

impl<'a> Stored<'a> {
    fn new(declared: MetricOrTag<'a>, kind: FieldKind, cell_type: CellType, columns: Vec<String>) -> Self {
        Self { declared, kind, cell_type, columns }
    }

    fn of_game<T>(column: &'a Column<T>, kind: FieldKind, cell_type: CellType) -> Self {
        Self::new(MetricOrTag { name: column.name(), per_seat: false }, kind, cell_type, vec![column.to_string()])
    }

    fn of_each_seat<T>(seats: usize, column: &'a Column<T>, kind: FieldKind, cell_type: CellType) -> Self {
        let columns = FieldSource::of_seats(seats, column).columns(seats);
        Self::new(MetricOrTag { name: column.name(), per_seat: true }, kind, cell_type, columns)
    }

    fn of_the_lab(seats: usize, has_teams: bool) -> Vec<Self> {
        let mut stored = vec![
            Self::of_game(schema::VARIANT, FieldKind::Variant, CellType::Whole),
            Self::of_game(schema::STAGE, FieldKind::Stage, CellType::Text),
            Self::of_game(schema::ROBUSTNESS, FieldKind::Robustness, CellType::Text),
            Self::of_game(schema::LINE_UP, FieldKind::LineUp, CellType::Whole),
            Self::of_game(schema::GAME, FieldKind::Game, CellType::Whole),
            Self::of_game(schema::OUTCOME, FieldKind::Outcome, CellType::Text),
            Self::of_game(schema::ROUNDS, FieldKind::Rounds, CellType::Whole),
            Self::of_each_seat(seats, schema::AGENT, FieldKind::Agent, CellType::Text),
            Self::of_each_seat(seats, schema::WIN, FieldKind::Win, CellType::Number),
            Self::of_each_seat(seats, schema::STANDING, FieldKind::Standing, CellType::Number),
        ];
        stored.extend(has_teams.then(|| Self::of_each_seat(seats, schema::TEAM, FieldKind::Team, CellType::Text)));
        stored
    }
}
