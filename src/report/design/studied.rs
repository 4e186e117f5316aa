//! A variant that was studied, and its rows of the `design` table.

use lab_engine::Rivalry;
use lab_results::{Frame, Row, TableName, schema};
use lab_stats::Estimate;
use lab_study::Measure;

use crate::view::View;

/// Whom the study measures.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contestants {
    Seats,
    Teams,
    /// The whole table of a solo or a co-operative game.
    OneSide,
}

impl Contestants {
    pub fn of(view: &View<'_>) -> Self {
        match view.results.manifest.game.rivalry {
            rivalry if rivalry.has_one_side(view.answer.players) => Self::OneSide,
            Rivalry::Teams => Self::Teams,
            _ => Self::Seats,
        }
    }
}

/// One of the variants that were studied.
pub(crate) struct StudiedVariant<'a> {
    pub view: &'a View<'a>,
    pub row: Row<'a>,
    measurements: Frame,
}

impl<'a> StudiedVariant<'a> {
    pub fn all(view: &'a View<'a>) -> Vec<Self> {
        let studied = |id| Some(Self { view, row: view.reported(id)?, measurements: view.long(TableName::Design, id) });
        view.answer.featured().into_iter().filter_map(studied).collect()
    }

    /// "baseline: no bonus"; nothing when there is only one variant.
    pub fn name(&self) -> Option<String> {
        self.view.has_choice().then(|| format!("{}: {}", self.view.role(self.row).words(), self.view.label(self.row)))
    }

    fn measurements(&self, measure: Measure) -> impl Iterator<Item = (Row<'_>, Estimate)> {
        let own = self.measurements.rows().filter(move |row| row.has(schema::MEASURE, measure));
        own.filter_map(|row| Some((row, row.get(schema::VALUE)?)))
    }

    pub fn contestants(&self) -> Contestants {
        Contestants::of(self.view)
    }

    pub fn games(&self) -> u64 {
        let is_apart = |row: &Row<'_>| Measure::APART.iter().any(|&measure| row.has(schema::MEASURE, measure));
        self.measurements.rows().filter(|row| !is_apart(row)).map(|row| row.get(schema::GAMES)).max().unwrap_or(0)
    }

    /// What searching more would win if it made no difference.
    pub fn even_share(&self) -> Option<f64> {
        match self.contestants() {
            Contestants::Seats => Some(1.0 / self.view.answer.players as f64),
            Contestants::Teams => self.one(Measure::DoublingEven).map(|even| even.value),
            Contestants::OneSide => None,
        }
    }

    pub fn one(&self, measure: Measure) -> Option<Estimate> {
        self.measurements(measure).next().map(|(_, estimate)| estimate)
    }

    pub fn series(&self, measure: Measure) -> Vec<(f64, Estimate)> {
        self.measurements(measure).filter_map(|(row, estimate)| Some((row.get(schema::AT)?, estimate))).collect()
    }

    pub fn halfway(&self, measure: Measure) -> Option<Estimate> {
        self.series(measure).into_iter().find(|(at, _)| *at == 0.5).map(|(_, rate)| rate)
    }

    pub fn items(&self, measure: Measure) -> Vec<(&str, Estimate)> {
        self.measurements(measure).map(|(row, estimate)| (row.get(schema::ITEM), estimate)).collect()
    }

    pub fn item(&self, measure: Measure, item: &str) -> Option<Estimate> {
        self.measurements(measure).find(|(row, _)| row.get(schema::ITEM) == item).map(|(_, estimate)| estimate)
    }
}
