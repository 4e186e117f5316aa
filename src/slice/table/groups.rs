//! From the sums to the table, with a row for each group.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use lab_engine::{Name, Unit};
use lab_results::{CellType, Column, FigureName, Frame, FrameBuilder, schema};
use lab_stats::{Confidence, Estimate, Moments};

use super::batch::Dictionary;
use super::figures::{SliceFigure, Statistic};
use super::plan::{GroupKey, SlicePlan};
use super::sums::{GroupSums, KeyCells, Sums, TrainingNumber, TrialSums};

/// A group's value under one key.
#[derive(Clone, Copy)]
enum KeyValue {
    Number(f64),
    Text(Name),
    Empty,
}

impl KeyValue {
    fn new(bits: u64, texts: &Dictionary) -> Self {
        match texts.get(&bits) {
            Some(&text) => Self::Text(text),
            None => Some(f64::from_bits(bits)).filter(|number| !number.is_nan()).map_or(Self::Empty, Self::Number),
        }
    }

    fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    fn text(self) -> Option<&'static str> {
        if let Self::Text(text) = self { Some(text.as_str()) } else { None }
    }

    /// Numbers by their size, even when they are text, and empty cells last.
    fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.natural_order(b),
            _ => matches!(self, Self::Empty).cmp(&matches!(other, Self::Empty)),
        }
    }
}

struct SliceGroup<'a> {
    cells: Vec<KeyValue>,
    sums: &'a GroupSums,
    /// The games that agree with it under the fixed keys.
    whole: &'a Whole,
}

#[derive(Default)]
struct Whole {
    all: TrialSums,
    trainings: BTreeMap<TrainingNumber, TrialSums>,
}

impl SliceGroup<'_> {
    fn estimate(&self, figure: &SliceFigure, plan: &SlicePlan) -> Option<Estimate> {
        let none = GroupSums::default();
        let of_training = |(training, whole)| {
            Self::of_dice(self.sums.trainings.get(training).unwrap_or(&none), whole, &figure.statistic, plan)
        };
        let each: Vec<Estimate> = self.whole.trainings.iter().filter_map(of_training).collect();
        let estimate = Self::of_dice(self.sums, &self.whole.all, &figure.statistic, plan)?
            .across_trainings(&each, Confidence::SINGLE);
        Some(if figure.unit == Unit::Rate { estimate.clamped(0.0, 1.0) } else { estimate })
    }

    fn of_dice(sums: &GroupSums, whole: &TrialSums, statistic: &Statistic, plan: &SlicePlan) -> Option<Estimate> {
        let counts = sums.counts;
        let rate = |hits: u64, games: u64| lab_stats::rate(hits as f64, games as f64, Confidence::SINGLE);
        match statistic {
            Statistic::Share => {
                let own = sums.places;
                let sums = Moments { t: own.t, tt: own.tt, tc: own.tc, ..whole.places };
                lab_stats::rate_of_ratio(sums, Confidence::SINGLE)
            }
            Statistic::ShareOfGames => rate(counts.games, whole.considered),
            Statistic::Of(FigureName::CappedRate) => rate(counts.capped, counts.games),
            Statistic::Of(FigureName::ForfeitRate) => rate(counts.forfeited, counts.games),
            _ => {
                let index = plan.measures.iter().position(|measure| measure.figure.statistic == *statistic)?;
                plan.measures[index].estimate(*sums.measures.get(index)?)
            }
        }
    }
}

pub(super) fn frame(plan: &SlicePlan, sums: &Sums) -> Frame {
    let mut wholes: BTreeMap<&KeyCells, Whole> = BTreeMap::new();
    for (trial, sums) in &sums.trials {
        let whole = wholes.entry(&trial.fixed).or_default();
        whole.all.merge(sums);
        trial.training.into_iter().for_each(|training| whole.trainings.entry(training).or_default().merge(sums));
    }
    let groups = groups(plan, sums, &wholes);
    let mut columns = FrameBuilder::new(&groups);
    for (index, key) in plan.keys.iter().enumerate() {
        add_key(&mut columns, key, index);
    }
    columns.add(schema::GAMES, |group| group.sums.counts.games);
    if plan.by_seat {
        columns.add(schema::SEATS_PLAYED, |group| group.sums.places.t as u64);
    }
    for figure in &plan.figures {
        columns.add(&figure.column, |group| group.estimate(figure, plan));
    }
    columns.finish()
}

/// In the order of their keys.
fn groups<'a>(plan: &SlicePlan, sums: &'a Sums, wholes: &'a BTreeMap<&KeyCells, Whole>) -> Vec<SliceGroup<'a>> {
    let texts: Vec<Dictionary> = plan.keys.iter().map(|key| sums.texts.of(&key.field)).collect();
    let mut groups = Vec::new();
    for (bits, sums) in &sums.groups {
        let of_keys = plan.keys.iter().zip(bits);
        let fixed: KeyCells = of_keys.filter(|(key, _)| key.subject().kind.is_fixed()).map(|(_, &bits)| bits).collect();
        let cells = bits.iter().zip(&texts).map(|(&bits, texts)| KeyValue::new(bits, texts)).collect();
        groups.extend(wholes.get(&fixed).map(|whole| SliceGroup { cells, sums, whole }));
    }
    groups.sort_by(|a, b| {
        let mut orders = a.cells.iter().zip(&b.cells).map(|(a, b)| a.order(b));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    });
    groups
}

fn add_key(columns: &mut FrameBuilder<'_, SliceGroup<'_>>, key: &GroupKey, index: usize) {
    let name = key.column.name();
    match key.field.cell_type {
        CellType::Whole => {
            columns.add(&Column::<Option<i64>>::named(name), |group| Some(group.cells[index].number()? as i64))
        }
        CellType::Number => columns.add(&Column::<Option<f64>>::named(name), |group| group.cells[index].number()),
        CellType::Flag => {
            columns.add(&Column::<Option<bool>>::named(name), |group| Some(group.cells[index].number()? != 0.0))
        }
        CellType::Text => columns.add(&Column::<Option<String>>::named(name), |group| group.cells[index].text()),
    }
}
