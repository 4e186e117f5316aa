//! The figures of a slice, and the cells that each is estimated from.

use lab_engine::{Seat, Unit};
use lab_results::{Column, EstimateColumn, FigureName, Manifest, Owner, schema};
use lab_stats::{Confidence, Estimate, Moments};

use super::fields::{FieldSource, GameFields, StoredMetric};

const CAPPED_RATE: &EstimateColumn = &Column::fixed("capped_rate");
const FORFEIT_RATE: &EstimateColumn = &Column::fixed("forfeit_rate");

/// What a figure of a slice is.
#[derive(Clone, Debug, PartialEq)]
pub enum Statistic {
    /// Of the games, or the seats, that meet the condition.
    Share,
    /// The games that had the group, of all that were played.
    ShareOfGames,
    /// In a slice by seat it has none.
    Standing(Option<Seat>),
    /// As in the summary. In a slice by seat, `WinRate` and a metric with no seat are those of the group's seats.
    Of(FigureName),
}

#[derive(Clone)]
pub struct SliceFigure {
    pub column: EstimateColumn,
    pub statistic: Statistic,
    pub unit: Unit,
}

impl SliceFigure {
    fn rate(column: &EstimateColumn, statistic: Statistic) -> Self {
        Self { column: column.clone(), statistic, unit: Unit::Rate }
    }

    pub(super) fn shares() -> [Self; 2] {
        [Self::rate(schema::SHARE, Statistic::Share), Self::rate(schema::SHARE_OF_GAMES, Statistic::ShareOfGames)]
    }

    pub(super) fn unfinished() -> [Self; 2] {
        [
            Self::rate(CAPPED_RATE, Statistic::Of(FigureName::CappedRate)),
            Self::rate(FORFEIT_RATE, Statistic::Of(FigureName::ForfeitRate)),
        ]
    }

    pub fn is_win_rate(&self) -> bool {
        use FigureName::{SeatWinRate, TeamWinRate, WinRate};
        matches!(self.statistic, Statistic::Of(SeatWinRate { .. } | TeamWinRate { .. } | WinRate))
    }

    /// Who gives way when two want one column, as in the summary.
    pub(super) fn owner(&self) -> Owner {
        match self.statistic {
            Statistic::Of(FigureName::Metric { .. }) => Owner::Metric,
            _ => Owner::Lab,
        }
    }
}

/// A figure that is a mean over finished games.
#[derive(Clone)]
pub(super) struct MeanFigure {
    pub figure: SliceFigure,
    pub values: FieldSource,
    /// What each value is to be weighted by, if not by 1.
    pub counts: Option<FieldSource>,
}

impl MeanFigure {
    /// Those of a group of games.
    pub fn of_games(manifest: &Manifest, fields: &GameFields) -> Vec<Self> {
        let mut measures = Vec::new();
        for (column, figure) in &manifest.figures {
            if let FigureName::TeamWinRate { team } = &figure.name {
                measures.push(Self::win_rate(column, figure.name.clone(), FieldSource::TeamWin(team.as_str().into())));
            }
        }
        let rivalry = manifest.game.rivalry;
        if manifest.answers.iter().any(|answer| rivalry.has_one_side(answer.players)) {
            measures.push(Self::win_rate(schema::WIN_RATE, FigureName::WinRate, FieldSource::TableWin(rivalry)));
        }
        for seat in Seat::all(fields.seats) {
            let name = FigureName::SeatWinRate { seat: seat.number() };
            measures.push(Self::win_rate(
                &schema::seat_win_rate(seat),
                name,
                FieldSource::of(&schema::WIN.of_seat(seat)),
            ));
        }
        measures.push(Self::rounds());
        for seat in Seat::all(fields.seats) {
            let column = schema::STANDING.of_seat(seat);
            measures.push(Self::amount(column.name(), Statistic::Standing(Some(seat)), FieldSource::of(&column)));
        }
        for metric in &fields.metrics {
            measures.extend((0..metric.columns.len()).map(|index| Self::of_column(metric, index)));
        }
        for measure in &mut measures {
            if let Some(column) = measure.summary_column(manifest) {
                measure.figure.column = column.clone();
            }
        }
        measures
    }

    /// Those of a group of seats.
    pub fn of_seats(fields: &GameFields) -> Vec<Self> {
        let mut measures = vec![
            Self::win_rate(schema::WIN_RATE, FigureName::WinRate, FieldSource::of_seats(fields.seats, schema::WIN)),
            Self::rounds(),
            Self::amount(
                schema::STANDING.name(),
                Statistic::Standing(None),
                FieldSource::of_seats(fields.seats, schema::STANDING),
            ),
        ];
        for metric in &fields.metrics {
            measures.push(if metric.per_seat { Self::of_each_seat(metric) } else { Self::of_column(metric, 0) });
        }
        measures
    }

    pub fn summary_column<'a>(&self, manifest: &'a Manifest) -> Option<&'a EstimateColumn> {
        let Statistic::Of(name) = &self.figure.statistic else { return None };
        manifest.column_of(name)
    }

    pub fn is_metric(&self) -> bool {
        self.figure.owner() == Owner::Metric
    }

    /// By the method that the summary uses for such a figure.
    pub fn estimate(&self, sums: Moments) -> Option<Estimate> {
        match self.figure.unit {
            Unit::Amount => lab_stats::mean(sums, Confidence::SINGLE),
            Unit::Rate if self.is_metric() || self.values.is_per_seat() => {
                lab_stats::rate_of_ratio(sums, Confidence::SINGLE)
            }
            Unit::Rate => lab_stats::rate(sums.t, sums.c, Confidence::SINGLE),
        }
    }

    fn win_rate(column: &EstimateColumn, name: FigureName, values: FieldSource) -> Self {
        Self { figure: SliceFigure::rate(column, Statistic::Of(name)), values, counts: None }
    }

    fn amount(column: &str, statistic: Statistic, values: FieldSource) -> Self {
        Self {
            figure: SliceFigure { column: Column::named(column), statistic, unit: Unit::Amount },
            values,
            counts: None,
        }
    }

    fn rounds() -> Self {
        Self::amount(schema::ROUNDS.name(), Statistic::Of(FigureName::Rounds), FieldSource::of(schema::ROUNDS))
    }

    fn of_column(metric: &StoredMetric, index: usize) -> Self {
        let name = FigureName::Metric { metric: metric.name.clone(), seat: metric.per_seat.then_some(index + 1) };
        let column = &metric.columns[index];
        Self {
            figure: SliceFigure { column: Column::named(column), statistic: Statistic::Of(name), unit: metric.unit },
            values: FieldSource::column(column),
            counts: metric.counts.as_ref().map(|counts| FieldSource::column(&counts[index])),
        }
    }

    fn of_each_seat(metric: &StoredMetric) -> Self {
        let name = FigureName::Metric { metric: metric.name.clone(), seat: None };
        Self {
            figure: SliceFigure {
                column: Column::named(&metric.name),
                statistic: Statistic::Of(name),
                unit: metric.unit,
            },
            values: FieldSource::SeatColumns(metric.columns.clone()),
            counts: metric.counts.clone().map(FieldSource::SeatColumns),
        }
    }
}
