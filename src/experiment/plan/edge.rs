//! Whether a variant lies at an end of a swept range that could have gone further.

use lab_engine::Value;

use super::Plan;
use super::case::Case;
use super::variant::Variant;
use crate::settings::resolved::packed_fields;
use crate::sweep::axis::{Axis, End};
use crate::trial::VariantId;

/// With fewer values, every one of them is at an end.
const FEWEST_VALUES: usize = 3;
/// A step that stays inside the range of any parameter that takes fractions and is not at its limit.
const NUDGE: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Its place among the case's axes.
    pub axis: usize,
    pub end: End,
}

impl Plan {
    /// The chosen numbers of a variant that its question swept no further, though it could have.
    pub fn edges(&self, id: VariantId) -> Vec<Edge> {
        let variant = self.variant(id);
        let case = self.case_of(id);
        let mut edges = Vec::new();
        let mut next_place = 0;
        for (index, axis) in case.space.axes.iter().enumerate() {
            let place = next_place;
            next_place += axis.paths.len();
            if axis.per || !is_one_setting(case, axis) {
                continue;
            }
            if let Some(own) = &variant.values[place]
                && let Some(end) = self.end_along(variant, index, place)
                && can_go_further(case, variant, axis, own, end)
            {
                edges.push(Edge { axis: index, end });
            }
        }
        edges
    }

    /// An optimiser need not have tried the ends of its ranges, and what it left alone needs no more room.
    fn end_along(&self, variant: &Variant, axis: usize, place: usize) -> Option<End> {
        let Some(initial_design) = &self.cases[variant.case].initial_design else { return self.end_of(variant, place) };
        initial_design
            .dimensions
            .iter()
            .find(|dimension| dimension.axis == axis)?
            .end_at(variant.point.positions()[axis])
    }

    /// `None` unless the swept setting at `place` is a number throughout, and the variant has its least or greatest.
    fn end_of(&self, variant: &Variant, place: usize) -> Option<End> {
        let number = |variant: &Variant| variant.values[place].as_ref()?.as_number();
        let rivals = self.question(variant.question).variants.iter().map(|&id| self.variant(id));
        let mut swept: Vec<f64> = rivals.filter(|rival| rival.is_on_grid()).map(number).collect::<Option<_>>()?;
        swept.sort_by(f64::total_cmp);
        swept.dedup();
        let own = number(variant).filter(|_| swept.len() >= FEWEST_VALUES)?;
        if own <= swept[0] { Some(End::Lowest) } else { (own >= swept[swept.len() - 1]).then_some(End::Highest) }
    }
}

/// A packed parameter is a number too, but its neighbours have nothing in common with it.
fn is_one_setting(case: &Case, axis: &Axis) -> bool {
    let is_packed = |path: &Vec<String>| packed_fields(case.space.game.info(), &path[..path.len().min(2)]).is_some();
    !axis.is_paired() && axis.paths.len() == 1 && !axis.paths.iter().any(is_packed)
}

/// Whether the game and `where` both accept a value just beyond `own`.
fn can_go_further(case: &Case, variant: &Variant, axis: &Axis, own: &Value, end: End) -> bool {
    let Some(patch) = axis.patches().next() else { return false };
    let step: i8 = if end == End::Highest { 1 } else { -1 };
    let whole = own.as_int().and_then(|whole| whole.checked_add(step.into())).map(Value::Int);
    let nudged = own.as_number().map(|number| Value::Number(number + f64::from(step) * NUDGE));
    [whole, nudged].into_iter().flatten().any(|further| {
        let resolved = case.space.playable(&variant.point, Some(&patch.with_leaf(&further)));
        resolved.and_then(|resolved| case.search.allows_settings(&case.space, &resolved)).unwrap_or(false)
    })
}
