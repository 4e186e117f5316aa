//! Which variant a row is about: the columns that every table starts with.

use lab_experiment::{Plan, VariantId};
use lab_text::language::Language;
use polars::prelude::{DataFrame, IdxCa, IdxSize};

use super::frame_builder::FrameBuilder;
use super::label::Label;
use super::layout::{WideLayout, variant_ids};
use super::manifest::CaseInfo;
use crate::schema;

/// A variant's swept values in words, in the current language.
pub fn variant_label(plan: &Plan, id: VariantId) -> String {
    let layout = WideLayout::new(plan, std::iter::empty());
    let case = CaseInfo::new(&layout, plan.variant(id).case);
    Label::of_variant(&case, |column| layout.swept_value(id, column)).words()
}

/// A row for each variant. The tables gather their first columns from it, and so share its text.
pub(crate) struct Variants(DataFrame);

impl Variants {
    pub fn new(layout: &WideLayout<'_>, cases: &[CaseInfo]) -> Self {
        let plan = layout.plan;
        let ids: Vec<VariantId> = variant_ids(plan).collect();
        let label = |&id: &VariantId| {
            Label::of_variant(&cases[plan.variant(id).case], |column| layout.swept_value(id, column)).words()
        };
        let mut columns = FrameBuilder::new(&ids);
        columns.add(schema::VARIANT, |&id| id);
        columns.add(schema::CASE, |&id| &plan.case_of(id).name);
        columns.add(schema::BASELINE, |&id| plan.variant(id).baseline);
        Language::stored(|| columns.add(schema::LABEL, label));
        columns.add(schema::PLAYERS, |&id| plan.variant(id).players as u64);
        Self(columns.finish().data().clone())
    }

    pub fn start_wide<'r, R>(&self, rows: &'r [R], variant: impl Fn(&R) -> VariantId) -> FrameBuilder<'r, R> {
        let columns = [schema::VARIANT.name(), schema::CASE.name(), schema::BASELINE.name(), schema::LABEL.name()];
        FrameBuilder::after(self.gather(columns, rows.iter().map(variant)), rows)
    }

    pub fn start_long<'r, R>(&self, rows: &'r [R], variant: impl Fn(&R) -> VariantId) -> FrameBuilder<'r, R> {
        let columns = [schema::VARIANT.name(), schema::CASE.name(), schema::LABEL.name(), schema::PLAYERS.name()];
        FrameBuilder::after(self.gather(columns, rows.iter().map(variant)), rows)
    }

    fn gather(&self, columns: [&str; 4], variants: impl Iterator<Item = VariantId>) -> DataFrame {
        let places = IdxCa::from_vec(schema::VARIANT.name().into(), variants.map(|id| id.0 as IdxSize).collect());
        let gathered = self.0.select(columns).and_then(|selected| selected.take(&places));
        gathered.expect("it has these columns, and a row for every variant of the plan")
    }
}
