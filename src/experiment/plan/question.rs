//! Groups the variants of a case into questions, each of which gets an answer of its own.

use indexmap::IndexMap;
use lab_engine::Value;

use super::case::Case;
use super::variant::Variant;
use crate::search::options::SearchOptions;
use crate::sweep::point::Point;
use crate::sweep::space::Space;
use crate::trial::{QuestionId, VariantId};

/// Variants that compete for one recommendation.
#[derive(Clone)]
pub struct Question {
    pub case: usize,
    /// In rising order.
    pub variants: Vec<VariantId>,
    /// How many of them the sweep listed, before any was proposed.
    pub listed: usize,
    /// The unchanged rules, at this table size and these `per` values.
    pub baseline: Option<VariantId>,
}

/// What a designer does not choose: the table size and the `per` axes. Variants compete only with those that share it.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct QuestionKey {
    players: usize,
    values: Vec<Option<String>>,
}

impl QuestionKey {
    pub fn of(variant: &Variant, case: &Case) -> Self {
        let is_per = case.space.axes.iter().flat_map(|axis| std::iter::repeat_n(axis.per, axis.paths.len()));
        let values = variant.values.iter().zip(is_per).filter(|(_, is_per)| *is_per);
        Self {
            players: variant.players,
            values: values.map(|(value, _)| value.as_ref().map(Value::to_string)).collect(),
        }
    }
}

/// Adds a question for each [`QuestionKey`] among `variants`, which are numbered from `first`. A question that
/// lacks the unchanged rules gains them, as a last variant.
pub(crate) fn add_questions(questions: &mut Vec<Question>, case: &Case, variants: &mut Vec<Variant>, first: VariantId) {
    let mut groups: IndexMap<QuestionKey, Vec<usize>> = IndexMap::new();
    for (index, variant) in variants.iter().enumerate() {
        groups.entry(QuestionKey::of(variant, case)).or_default().push(index);
    }
    let id = |index: usize| VariantId(first.0 + index);
    for mut members in groups.into_values() {
        let baseline = find_or_add_baseline(case, variants, &mut members);
        for &index in &members {
            variants[index].question = QuestionId(questions.len());
        }
        questions.push(Question {
            case: variants[members[0]].case,
            baseline: baseline.map(id),
            listed: members.len(),
            variants: members.into_iter().map(id).collect(),
        });
    }
}

/// `None` if the unchanged rules cannot be played at this table, or a sweep that is only shown leaves them out.
fn find_or_add_baseline(case: &Case, variants: &mut Vec<Variant>, members: &mut Vec<usize>) -> Option<usize> {
    let space = &case.space;
    let any = &variants[members[0]];
    if !space.has_choices() {
        return Some(members[0]);
    } else if let Some(&own) = members.iter().find(|&&index| variants[index].baseline) {
        return Some(own);
    }
    let mut unchanged = Variant::new(any.case, space, &space.unchanged(&any.point)).ok()?;
    if let Some(&listed) = members.iter().find(|&&index| variants[index].values == unchanged.values) {
        return Some(listed);
    } else if case.goal.only_shows() || QuestionKey::of(&unchanged, case) != QuestionKey::of(any, case) {
        return None;
    }
    space.ensure_accepted(&unchanged.point).ok()?;
    unchanged.read_goal_inputs(space, &case.goal).ok()?;
    unchanged.is_allowed = is_allowed(space, &case.search, &unchanged.point);
    members.push(variants.len());
    variants.push(unchanged);
    members.last().copied()
}

/// Whether a baseline could have been one of the sweep's own variants, had the axes had its values.
pub(super) fn is_allowed(space: &Space, search: &SearchOptions, point: &Point) -> bool {
    let mut along_axes = space.axes.iter().zip(point.positions());
    along_axes.all(|(axis, at)| at.level().is_some() || axis.can_stay()) && search.allows(space, point).unwrap_or(true)
}
