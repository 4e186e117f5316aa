//! Lists and validates the variants of a case, and groups them into questions.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::assign::Ranges;
use super::document::Node;
use super::goal::{Formula, setting_number};
use super::labels::{label, players_words};
use super::layers::{Layers, Resolved};
use super::plan::swept_layers;
use super::search::Choices;
use super::sweep::{Axis, Path};
use super::{InputError, Question, Variant, VariantId};
use crate::engine::Value;
use crate::sim::Entry;

/// The settings that a case's variants are made from.
pub(super) struct Space<'a> {
    pub game: &'a Entry,
    pub case: usize,
    pub layers: &'a [Node],
    pub axes: &'a [Axis],
    pub per: &'a [bool],
}

impl Space<'_> {
    /// Resolves a combination, or the baseline for `None`. With ranges checked, it is validated too.
    pub fn resolve(&self, choices: Option<&[u64]>, ranges: Ranges) -> Result<Resolved, InputError> {
        let swept = swept_layers(self.axes, choices);
        let layers = Layers { game: self.game, nodes: self.layers.iter().chain(&swept).collect() };
        let resolved = layers.resolve(ranges)?;
        if ranges == Ranges::Checked {
            layers.validate(&resolved)?;
        }
        Ok(resolved)
    }

    fn label(&self, resolved: &Resolved, choices: Option<&[u64]>, include: impl Fn(usize) -> bool) -> String {
        let named = |index: usize| (&self.axes[index], choices.and_then(|of| self.axes[index].option_name(of[index])));
        label(self.game.info(), resolved, (0..self.axes.len()).filter(|&index| include(index)).map(named))
    }

    fn variant(&self, choices: Option<Choices>) -> Result<Variant, InputError> {
        let resolved = self.resolve(choices.as_deref(), Ranges::Checked)?;
        let paths = self.axes.iter().flat_map(|axis| &axis.paths);
        let label = self.label(&resolved, choices.as_deref(), |_| true);
        Ok(Variant {
            case: self.case,
            baseline: false,
            label: if label.is_empty() { "as written".to_owned() } else { label },
            values: paths.map(|path| resolved.get(self.game.info(), path)).collect(),
            players: resolved.setup.players,
            agents: resolved.setup.agents.iter().map(|agent| agent.name.clone()).collect::<Arc<[_]>>(),
            line_ups: resolved.setup.line_up_count(),
            preference: 0.0,
            settings: Vec::new(),
            programs: resolved.programs().collect(),
            choices,
        })
    }

    /// The variants of these combinations, then the baseline if it is not among them.
    pub fn variants(&self, combinations: Vec<Choices>) -> Result<Vec<Variant>, InputError> {
        let baseline = self.variant(None)?;
        let built: Vec<_> = combinations.into_par_iter().map(|choices| self.variant(Some(choices))).collect();
        let mut variants = built.into_iter().collect::<Result<Vec<_>, _>>()?;
        match variants.iter_mut().find(|variant| variant.values == baseline.values) {
            Some(same) => same.baseline = true,
            None => variants.push(Variant { baseline: true, ..baseline }),
        }
        Ok(variants)
    }

    /// Works out, for each variant, what the goal needs to know of its settings.
    pub fn annotate(
        &self,
        variants: &mut [Variant],
        prefer: Option<&Formula<'_>>,
        settings: &[Path],
    ) -> Result<(), InputError> {
        if prefer.is_none() && settings.is_empty() {
            return Ok(());
        }
        let info = self.game.info();
        variants.par_iter_mut().try_for_each(|variant| {
            let resolved = self.resolve(variant.choices.as_deref(), Ranges::Ignored)?;
            variant.preference = prefer.map_or(Ok(0.0), |formula| formula.eval(info, &resolved))?;
            variant.settings =
                settings.iter().map(|path| setting_number(info, &resolved, path).unwrap_or(0.0)).collect();
            Ok(())
        })
    }

    /// One question for each table size and set of circumstances. The variants are numbered from `first`.
    pub fn questions(&self, name: &str, variants: &[Variant], first: usize) -> Result<Vec<Question>, InputError> {
        let per_path: Vec<bool> =
            self.axes.iter().zip(self.per).flat_map(|(axis, &per)| axis.paths.iter().map(move |_| per)).collect();
        let values_where = |variant: &Variant, per: bool| {
            let values = variant.values.iter().zip(&per_path).filter(|(_, is_per)| **is_per == per);
            values.map(|(value, _)| value.as_ref().map(Value::to_string)).collect::<Vec<_>>()
        };
        let mut groups: IndexMap<_, Vec<usize>> = IndexMap::new();
        for (index, variant) in variants.iter().enumerate() {
            groups.entry((variant.players, values_where(variant, true))).or_default().push(index);
        }
        let unchanged = variants.iter().find(|variant| variant.baseline).map(|variant| values_where(variant, false));
        let sizes_differ = variants.iter().any(|variant| variant.players != variants[0].players);
        let question = |members: Vec<usize>| {
            let choices = variants[members[0]].choices.as_deref();
            let resolved = self.resolve(choices, Ranges::Ignored)?;
            let size = if sizes_differ { players_words(resolved.setup.players) } else { String::new() };
            let circumstances = self.label(&resolved, choices, |axis| self.per[axis]);
            let parts = [name, &size].into_iter().chain(circumstances.split("; ")).filter(|part| !part.is_empty());
            let baseline = members.iter().find(|&&index| Some(values_where(&variants[index], false)) == unchanged);
            Ok(Question {
                case: self.case,
                label: parts.collect::<IndexSet<_>>().into_iter().collect::<Vec<_>>().join(", "),
                baseline: baseline.map(|index| VariantId(first + index)),
                variants: members.iter().map(|index| VariantId(first + index)).collect(),
            })
        };
        groups.into_values().map(question).collect()
    }
}
