//! An axis as `[sweep]` writes it.

use lab_engine::Value;
use lab_text::language::tr;

use crate::input::document::{Data, TomlNode};
use crate::input::keys::{Path, ROOTS};
use crate::input::source::{InputError, Span};
use crate::settings::patch::{Patch, PatchCompiler};

/// A table with a single value under one of these is an axis, and not the way to one.
const AXIS_KEYS: [&str; 8] = ["from", "to", "step", "by", "choose", "reorder", "where", "together"];

/// A key on the way to a swept setting, and where it was written.
pub(crate) type Key = (String, Span);

/// An override may yet replace it.
#[derive(Clone)]
pub(crate) struct AxisSpec {
    pub name: String,
    pub keys: Vec<Key>,
    pub node: TomlNode,
}

/// How an axis gives its levels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AxisForm {
    List,
    Range,
    Choose,
    Reorder,
}

impl AxisSpec {
    pub fn new(keys: Vec<Key>, node: &TomlNode) -> Self {
        let name = keys.iter().map(|(key, _)| key.as_str()).collect::<Vec<_>>().join(".");
        Self { name, keys, node: node.clone() }
    }

    /// The axes of one `[sweep]`, in the order of its text.
    pub fn all(sweep: &TomlNode) -> Result<Vec<Self>, InputError> {
        let mut axes = Vec::new();
        for entry in sweep.with_paths_split("sweep")?.table("sweep")? {
            let is_paired = matches!(&entry.node.data, Data::List(levels) if levels.iter().all(is_table));
            if !is_paired && !ROOTS.contains(&entry.key.as_str()) {
                let help = tr!(
                    "an axis is a path under players, rules, agents or table, such as `rules.{}`, or a name of your own with a list of tables",
                    "軸には、`rules.{}` のように players、rules、agents、table の下のパスを書くか、好きな名前にテーブルのリストを指定してください",
                    entry.key
                );
                return Err(entry
                    .key_span
                    .error(tr!("`{}` cannot be swept", "`{}` は [sweep] で変えられません", entry.key))
                    .help(help));
            }
            collect(vec![(entry.key.clone(), entry.key_span.clone())], &entry.node, &mut axes);
        }
        // Dotted keys are grouped by their first part when parsed.
        axes.sort_by_key(|axis| axis.node.span.start());
        Ok(axes)
    }

    /// Itself; or each of a list of ranges, since one path cannot be written twice for two groups of cards.
    pub fn groups(&self) -> Vec<Self> {
        match &self.node.data {
            Data::List(items)
                if !items.is_empty() && items.iter().all(|item| is_axis(item) && item.get("where").is_some()) =>
            {
                items.iter().map(|item| Self::new(self.keys.clone(), item)).collect()
            }
            _ => vec![self.clone()],
        }
    }

    pub fn moves_together(&self) -> Result<bool, InputError> {
        Ok(self.form() == AxisForm::Range && self.node.read("together", TomlNode::flag)? == Some(true))
    }

    pub fn path(&self) -> Path {
        self.keys.iter().map(|(key, _)| key.clone()).collect()
    }

    pub fn form(&self) -> AxisForm {
        if !is_axis(&self.node) {
            AxisForm::List
        } else if self.node.get("choose").is_some() {
            AxisForm::Choose
        } else if self.node.get("reorder").is_some() {
            AxisForm::Reorder
        } else {
            AxisForm::Range
        }
    }

    /// The patch that gives its setting this value.
    pub fn patch(&self, value: Value, compiler: &mut PatchCompiler) -> Result<Patch, InputError> {
        compiler.patch(&TomlNode::of_value(&value, &self.node.span).nested(&self.keys))
    }
}

fn is_table(node: &TomlNode) -> bool {
    matches!(node.data, Data::Table(_))
}

fn is_axis(node: &TomlNode) -> bool {
    is_table(node) && AXIS_KEYS.iter().any(|key| node.get(key).is_some_and(|end| end.scalar().is_some()))
}

fn collect(keys: Vec<Key>, node: &TomlNode, axes: &mut Vec<AxisSpec>) {
    match &node.data {
        Data::Table(entries) if !entries.is_empty() && !is_axis(node) => {
            for entry in entries {
                let key = (entry.key.clone(), entry.key_span.clone());
                collect([keys.as_slice(), &[key]].concat(), &entry.node, axes);
            }
        }
        _ => axes.push(AxisSpec::new(keys, node)),
    }
}
