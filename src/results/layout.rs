//! The columns of the wide tables: what each is called, and where its cells come from.

use indexmap::{IndexMap, IndexSet};
use lab_engine::{Field, GameInfo, Value};
use lab_experiment::Trial;
use lab_experiment::{Case, Figure, FigureScope, Plan, VariantId, is_deck, packed_fields};
use lab_run::Observed;
use lab_sim::SeenNames;

use super::column_names::{Owner, WantedName, distinct_names};
use crate::column::{Column, EstimateColumn, ValueColumn};
use crate::schema;

/// Where a variant's cell in a swept column comes from.
#[derive(Clone, Copy)]
enum SweptSource {
    /// The name of its option on this axis, or the file of its deck.
    OptionName { axis: usize },
    /// Its value at this one of the case's paths.
    Value { path: usize },
    /// One field of that value, which is a packed one.
    Field { path: usize, bit: usize },
    /// One field of a packed rule. This axis sweeps the field's group, which has no value of its own.
    FieldOfGroup { axis: usize, bit: usize },
}

pub(crate) struct WideLayout<'a> {
    pub plan: &'a Plan,
    /// Each figure by its column.
    pub figures: IndexMap<EstimateColumn, Figure>,
    /// The teams and values of the whole run.
    pub seen: SeenNames,
    /// The figures that a goal names, but whose team or value never occurred.
    pub unseen: Vec<Figure>,
    /// Whether any case has choices, so that each variant's changes are counted.
    pub has_choices: bool,
    has_rounds: bool,
    /// The column of everything that any case sweeps, by its name in the experiment.
    swept: IndexMap<String, ValueColumn>,
    /// For each case, the source of each of its swept columns.
    sources: Vec<IndexMap<ValueColumn, SweptSource>>,
}

impl<'a> WideLayout<'a> {
    /// `observed` brings the teams, the tags' values, and the seats and agents that only robustness tables have.
    pub fn new(plan: &'a Plan, observed: impl Iterator<Item = &'a Observed>) -> Self {
        let info = plan.game.info();
        let observed: Vec<&Observed> = observed.collect();
        let scope = scope(plan, &observed);
        let mut figures: IndexSet<Figure> = Figure::all(info, &scope).into_iter().collect();
        let named = plan.cases.iter().flat_map(|case| &case.goal.named);
        let named = named.filter(|&figure| *figure != Figure::FairnessGap);
        let unseen: Vec<Figure> = named.filter(|&figure| figures.insert(figure.clone())).cloned().collect();
        let sources: Vec<_> = plan.cases.iter().map(|case| sources(info, case)).collect();
        let swept: IndexSet<&String> = sources.iter().flat_map(IndexMap::keys).collect();

        let mut wanted_names: Vec<_> = figures.iter().map(|figure| wanted_for_figure(info, figure)).collect();
        wanted_names.extend(swept.iter().map(|&name| WantedName::column(name, Owner::Axis)));
        let has_choices = plan.cases.iter().any(|case| case.space.has_choices());
        wanted_names.extend(schema::reserved_wide_names(plan));
        let mut names = distinct_names(&wanted_names).into_iter();
        let has_rounds = observed.is_empty() || observed.iter().any(|observed| observed.survey.has_rounds);
        let figures = figures.iter().map(|figure| in_its_unit(figure, has_rounds));
        let figures = figures.zip(&mut names).map(|(figure, column)| (Column::named(column), figure)).collect();
        let swept: IndexMap<String, ValueColumn> = swept.into_iter().cloned().zip(names.map(Column::named)).collect();

        let by_column = |of_case: IndexMap<String, SweptSource>| {
            of_case.into_iter().map(|(name, source)| (swept[&name].clone(), source)).collect()
        };
        Self {
            plan,
            figures,
            seen: scope.seen,
            unseen,
            has_choices,
            has_rounds,
            sources: sources.into_iter().map(by_column).collect(),
            swept,
        }
    }

    pub fn swept_columns(&self) -> impl Iterator<Item = &ValueColumn> {
        self.swept.values()
    }

    /// The column of a paired axis, a path or a field, if this case sweeps it.
    pub fn swept_column(&self, case: usize, name: &str) -> Option<&ValueColumn> {
        self.swept.get(name).filter(|&column| self.sources[case].contains_key(column))
    }

    /// The figure that stands for this one in the tables. Where one seat always starts, fairness is the sides' gap.
    pub fn shown(&self, figure: &Figure) -> Figure {
        let is_left_out = *figure == Figure::FairnessGap && !self.figures.values().any(|known| known == figure);
        if is_left_out { Figure::side_gap(self.plan.game.info()) } else { in_its_unit(figure, self.has_rounds) }
    }

    pub fn figure_column(&self, figure: &Figure) -> EstimateColumn {
        let figure = &self.shown(figure);
        let column = self.figures.iter().find(|(_, known)| *known == figure).map(|(column, _)| column.clone());
        column.unwrap_or_else(|| Column::named(figure.column(self.plan.game.info())))
    }

    /// A variant's value in a swept column; `None` if its case does not sweep that.
    pub fn swept_value(&self, id: VariantId, column: &ValueColumn) -> Option<Value> {
        let variant = self.plan.variant(id);
        match *self.sources[variant.case].get(column)? {
            SweptSource::OptionName { axis } => variant.option_name(self.plan.case_of(id), axis).cloned(),
            SweptSource::Value { path } => variant.values[path].clone(),
            SweptSource::Field { path, bit } => Some((variant.values[path].as_ref()?.as_int()? >> bit & 1).into()),
            SweptSource::FieldOfGroup { axis, bit } => {
                let rule = &self.plan.case_of(id).space.axes[axis].paths[0][1];
                Some((self.plan.setup(Trial::searched(id)).ok()?.rules.int::<i64>(rule) >> bit & 1).into())
            }
        }
    }
}

pub(crate) fn variant_ids(plan: &Plan) -> impl Iterator<Item = VariantId> + use<> {
    (0..plan.variants.len()).map(VariantId)
}

/// `rules.bonus.seat1.tile`.
pub(crate) fn field_name(path: &[String], field: &Field) -> String {
    format!("{}.{}.{}", path.join("."), field.group, field.name)
}

fn scope<'a>(plan: &'a Plan, observed: &[&'a Observed]) -> FigureScope<'a> {
    let mut scope = FigureScope::default();
    for variant in &plan.variants {
        scope.add_table(variant.players, &variant.agents);
    }
    scope.has_turns = plan.cases.iter().flat_map(|case| &case.goal.named).any(Figure::is_of_turns);
    for observed in observed {
        scope.has_turns |= observed.start_varies();
        scope.add_table(observed.players(), &observed.agents);
        scope.seen.note(&observed.tally);
        scope.seen.note_cards(observed.cards.as_deref().unwrap_or_default());
    }
    scope
}

/// A script with no rounds is as long as its decisions.
fn in_its_unit(figure: &Figure, has_rounds: bool) -> Figure {
    match figure {
        Figure::Rounds if !has_rounds => Figure::Decisions,
        Figure::MedianRounds if !has_rounds => Figure::MedianDecisions,
        other => other.clone(),
    }
}

fn wanted_for_figure(info: &GameInfo, figure: &Figure) -> WantedName {
    let owner = match figure {
        Figure::Metric(..) => Owner::Metric,
        Figure::AgentWinRate(_) => Owner::Agent,
        Figure::TagWinRate(..) | Figure::TagShare(..) => Owner::Tag,
        _ => Owner::Lab,
    };
    WantedName::estimate(figure.column(info), owner)
}

/// A source for each paired axis, each swept path, and each field of a packed one, by name.
fn sources(info: &GameInfo, case: &Case) -> IndexMap<String, SweptSource> {
    let mut sources = IndexMap::new();
    let mut places = 0..;
    for (index, axis) in case.space.axes.iter().enumerate() {
        let option_name = SweptSource::OptionName { axis: index };
        if axis.is_paired() {
            sources.insert(axis.name.clone(), option_name);
        }
        for (path, place) in axis.paths.iter().zip(&mut places) {
            let source = if is_deck(info, path) { option_name } else { SweptSource::Value { path: place } };
            sources.insert(path.join("."), source);
            for (bit, field) in packed_fields(info, path).unwrap_or_default().iter().enumerate() {
                sources.insert(field_name(path, field), SweptSource::Field { path: place, bit });
            }
        }
        if !axis.is_paired()
            && let Some((group, parameter)) = axis.paths[0].split_last()
        {
            let fields = packed_fields(info, parameter).unwrap_or_default().iter().enumerate();
            for (bit, field) in fields.filter(|(_, field)| field.group == *group) {
                sources.insert(field_name(parameter, field), SweptSource::FieldOfGroup { axis: index, bit });
            }
        }
    }
    sources
}
