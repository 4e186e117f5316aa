//! Groups the variants of a case into questions, each of which gets an answer of its own.

use indexmap::IndexMap;
use lab_engine::Value;

use super::case::Case;
use super::variant::Variant;
use crate::trial::{QuestionId, VariantId};

/// Variants that compete for one recommendation.
#[derive(Clone)]
pub struct Question {
    pub case: usize,
    /// In rising order.
    pub variants: Vec<VariantId>,
    /// How many of them the sweep listed, before any was proposed.
    pub listed: usize,
    /// The variant that is the baseline at this table size and these `per` values.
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
        let values = swept(variant, case, AxisRole::Per).map(|value| value.map(Value::to_string));
        Self { players: variant.players, values: values.collect() }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum AxisRole {
    Per,
    Choice,
}

/// A variant's values along the axes that have this role.
fn swept<'a>(variant: &'a Variant, case: &'a Case, role: AxisRole) -> impl Iterator<Item = Option<&'a Value>> {
    let axes = case.space.axes.iter().map(|axis| (axis, if axis.per { AxisRole::Per } else { AxisRole::Choice }));
    let roles = axes.flat_map(|(axis, role)| std::iter::repeat_n(role, axis.paths.len()));
    variant.values.iter().zip(roles).filter(move |(_, own)| *own == role).map(|(value, _)| value.as_ref())
}

/// Adds a question for each [`QuestionKey`] among `variants`, which are numbered from `first`.
pub(crate) fn add_questions(questions: &mut Vec<Question>, case: &Case, variants: &mut [Variant], first: VariantId) {
    let mut groups: IndexMap<QuestionKey, Vec<usize>> = IndexMap::new();
    for (index, variant) in variants.iter().enumerate() {
        groups.entry(QuestionKey::of(variant, case)).or_default().push(index);
    }
    let as_written = variants.iter().find(|variant| variant.baseline).cloned();
    let changes_nothing = |variant: &Variant| {
        as_written
            .iter()
            .any(|baseline| swept(baseline, case, AxisRole::Choice).eq(swept(variant, case, AxisRole::Choice)))
    };
    let id = |index: &usize| VariantId(first.0 + index);
    for members in groups.into_values() {
        for &index in &members {
            variants[index].question = QuestionId(questions.len());
        }
        questions.push(Question {
            case: variants[members[0]].case,
            baseline: members.iter().find(|&&index| changes_nothing(&variants[index])).map(id),
            variants: members.iter().map(id).collect(),
            listed: members.len(),
        });
    }
}
