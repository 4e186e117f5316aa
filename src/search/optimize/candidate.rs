//! A point that might be worth playing.

use std::ops::Range;

use super::model::{Figures, Model, place_of};
use super::surrogate::Site;
use crate::strategy::Search;
use lab_experiment::{Case, Opening, Point, Traits, VariantId};

/// What a change counts as when its setting has no clear effect.
const IDLE_BOTHER: f64 = 8.0;

#[derive(Clone)]
pub(super) struct Candidate {
    pub point: Point,
    /// `None` until it is played.
    pub variant: Option<VariantId>,
    pub place: Vec<f64>,
    pub traits: Traits,
    /// How many settings it changes, with one that is not known to do anything counted several times.
    pub bother: f64,
    /// Tables of a worst-case goal that cannot apply to it.
    pub tables_missed: usize,
    /// What the model expects of it.
    pub figures: Figures,
}

impl Candidate {
    pub fn site(&self) -> Site<'_> {
        Site { place: &self.place, variant: self.variant }
    }
}

/// Makes candidates of points.
pub(super) struct Appraiser<'a> {
    pub case: &'a Case,
    pub opening: &'a Opening,
    pub model: &'a Model,
    /// The baseline's coordinates.
    pub home: Vec<f64>,
    /// The coordinates of each setting.
    settings: Vec<Range<usize>>,
    is_clear: Vec<bool>,
    /// Whether any variant has missed a table. Finding out is slow.
    checks_tables: bool,
}

impl<'a> Appraiser<'a> {
    pub fn new(search: &'a Search<'_>, opening: &'a Opening, model: &'a Model) -> Self {
        let variants = &search.question().variants;
        let home = place_of(&opening.at_home(search.point(variants[0])), &opening.dimensions);
        let coordinates: Vec<_> = opening.dimensions.iter().flat_map(|dimension| &dimension.coordinates).collect();
        let mut settings: Vec<Range<usize>> = Vec::new();
        for of_setting in coordinates.chunk_by(|a, b| a.setting == b.setting) {
            let start = settings.last().map_or(0, |last| last.end);
            settings.push(start..start + of_setting.len());
        }
        let checks_tables = search.evidence.inapplicable.keys().any(|(variant, _)| variants.contains(variant));
        let is_clear = model.clear_coordinates(home.len());
        Self { case: search.case(), opening, model, home, settings, is_clear, checks_tables }
    }

    /// `None` if `where` rules it out.
    pub fn appraise(&self, point: Point, variant: Option<VariantId>) -> Option<Candidate> {
        let traits = self.case.traits(&self.opening.sparse(&point))?;
        let place = place_of(&point, &self.opening.dimensions);
        Some(Candidate {
            figures: self.model.predict(Site { place: &place, variant }),
            bother: self.settings.iter().map(|setting| self.bother(setting, &place)).sum(),
            tables_missed: if self.checks_tables { self.case.tables_missed(&point) } else { 0 },
            point,
            variant,
            place,
            traits,
        })
    }

    fn bother(&self, setting: &Range<usize>, place: &[f64]) -> f64 {
        let moved = setting.clone().filter(|&at| place[at] != self.home[at]);
        moved.map(|at| if self.is_clear[at] { 1.0 } else { IDLE_BOTHER }).reduce(f64::min).unwrap_or(0.0)
    }
}
