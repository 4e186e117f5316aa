//! Compiles `[sweep]` into axes.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::axis::{Axis, Level, Levels, Steps};
use super::card_mapping;
use super::document::{Data, NamedLayer, Node};
use super::keys::{Path, ROOTS};
use super::patch::{Compiler, Patch};
use super::source::{InputError, Span};

const RANGE_KEYS: [&str; 3] = ["from", "to", "step"];

/// A key on the way to a swept setting, and where it was written.
type Key = (String, Span);

/// An axis as it was written. An override may yet replace it.
struct Written {
    name: String,
    keys: Vec<Key>,
    node: Node,
}

/// The axes of the `sweeps`, in the order they were written. A later one replaces an earlier one of its name.
pub(super) fn compile<'a>(
    sweeps: impl Iterator<Item = &'a Node>,
    compiler: &mut Compiler,
    warnings: &mut Vec<String>,
) -> Result<Vec<Axis>, InputError> {
    let mut standing: Vec<Written> = Vec::new();
    for sweep in sweeps {
        for axis in written_axes(sweep)? {
            match standing.iter_mut().find(|existing| existing.name == axis.name) {
                Some(existing) => *existing = axis,
                None => standing.push(axis),
            }
        }
    }
    let axes = standing.iter().map(|axis| axis.compile(compiler, warnings)).collect::<Result<Vec<_>, _>>()?;
    ensure_apart(&axes)?;
    Ok(axes)
}

fn written_axes(sweep: &Node) -> Result<Vec<Written>, InputError> {
    let mut axes = Vec::new();
    for entry in sweep.with_paths_split("sweep")?.table("sweep")? {
        let is_paired = matches!(&entry.node.data, Data::List(levels) if levels.iter().all(is_table));
        if !is_paired && !ROOTS.contains(&entry.key.as_str()) {
            return Err(entry.key_span.error(format!("`{}` cannot be swept", entry.key)).help(format!(
                "an axis is a path under players, rules, agents or table, such as `rules.{}`, or a name of your own with a list of tables",
                entry.key
            )));
        }
        collect(vec![(entry.key.clone(), entry.key_span.clone())], &entry.node, &mut axes);
    }
    // Dotted keys are grouped by their first part when parsed, so the order comes from the text.
    axes.sort_by_key(|axis| axis.node.span.start());
    Ok(axes)
}

fn is_table(node: &Node) -> bool {
    matches!(node.data, Data::Table(_))
}

fn is_range(node: &Node) -> bool {
    is_table(node) && RANGE_KEYS.iter().any(|key| node.get(key).is_some_and(|end| end.scalar().is_some()))
}

fn collect(keys: Vec<Key>, node: &Node, axes: &mut Vec<Written>) {
    match &node.data {
        Data::Table(entries) if !entries.is_empty() && !is_range(node) => {
            for entry in entries {
                let key = (entry.key.clone(), entry.key_span.clone());
                collect([keys.as_slice(), &[key]].concat(), &entry.node, axes);
            }
        }
        _ => {
            let name = keys.iter().map(|(key, _)| key.as_str()).collect::<Vec<_>>().join(".");
            axes.push(Written { name, keys, node: node.clone() });
        }
    }
}

impl Written {
    fn compile(&self, compiler: &mut Compiler, warnings: &mut Vec<String>) -> Result<Axis, InputError> {
        let path: Path = self.keys.iter().map(|(key, _)| key.clone()).collect();
        let axis = |paths, levels| Axis { name: self.name.clone(), paths, span: self.node.span.clone(), levels };
        if is_range(&self.node) {
            let steps = self.steps(warnings)?;
            let first = Node { data: Data::Scalar(steps.value(0)), span: self.node.span.clone() };
            return Ok(axis(vec![path], Levels::Range(steps, Box::new(compiler.patch(&first.nested(&self.keys))?))));
        }
        let items = self.items()?;
        if ROOTS.contains(&path[0].as_str()) {
            let levels = items.iter().map(|item| self.level(item, compiler));
            let mut levels = levels.collect::<Result<Vec<_>, _>>()?;
            name_apart(&mut levels, items);
            // To sweep a card list's `sheet` is to sweep its deck.
            let path = levels[0].patch.setting_at(&path).to_vec();
            return Ok(Axis { name: path.join("."), ..axis(vec![path], Levels::List(levels)) });
        }
        let mut paths = Vec::new();
        let mut levels = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let NamedLayer { name, layer } = NamedLayer::new(&self.name, item, &ROOTS)?;
            let patch = compiler.patch(&layer)?;
            for root in ROOTS {
                layer.get(root).inspect(|node| add_leaves(vec![root.to_owned()], node, &patch, &mut paths));
            }
            let name = name.unwrap_or_else(|| (index + 1).to_string());
            levels.push(Level { name: Some(name), patch, span: item.span.clone() });
        }
        Ok(axis(paths, Levels::Paired(levels)))
    }

    fn items(&self) -> Result<&[Node], InputError> {
        match &self.node.data {
            Data::List(items) if items.is_empty() => Err(self
                .node
                .span
                .error(format!("the list for `{}` is empty", self.name))
                .help("give at least one value")),
            Data::List(items) => Ok(items),
            _ => {
                let error = self.node.wrong_type(&self.name, "a list of values or a range");
                Err(error.help("write [1, 2, 3] or { from = 1, to = 3 }"))
            }
        }
    }

    fn level(&self, item: &Node, compiler: &mut Compiler) -> Result<Level, InputError> {
        let patch = compiler.patch(&item.clone().nested(&self.keys))?;
        Ok(Level { name: patch.reads_a_deck().then(|| card_mapping::label(item)), patch, span: item.span.clone() })
    }

    fn steps(&self, warnings: &mut Vec<String>) -> Result<Steps, InputError> {
        let node = &self.node;
        node.allow_keys(&self.name, &RANGE_KEYS)?;
        let end = |key| node.read(key, decimal)?.ok_or_else(|| node.span.error(format!("this range has no `{key}`")));
        let from = end("from")?;
        let to = end("to")?;
        let step = node.read("step", decimal)?;
        if from > to {
            let error = node.span.error(format!("this range is reversed: {from} is above {to}"));
            return Err(error.help("swap `from` and `to`"));
        }
        if step.is_none() && !(from.is_integer() && to.is_integer()) {
            return Err(node.span.error("a range of decimals needs a `step`").help("add one, such as `step = 0.1`"));
        }
        let step = step.unwrap_or(Decimal::ONE);
        if step <= Decimal::ZERO {
            return Err(node.span.error(format!("the `step` of this range is {step}")).help("use a step above zero"));
        }
        let count = (to - from).checked_div(step).and_then(|steps| steps.floor().to_u64()?.checked_add(1));
        let count = count.ok_or_else(|| node.span.error("this range has too many values").help("use a larger step"))?;
        let steps = Steps { from, step, count };
        let last = steps.exact(count - 1);
        if last != to {
            warnings.push(node.span.warning(&format!(
                "`{}` stops at {last}: steps of {step} from {from} never reach {to}. Change `to` or `step`, or list the values",
                self.name
            )));
        }
        Ok(steps)
    }
}

fn decimal(end: &Node, key: &str) -> Result<Decimal, InputError> {
    end.number(key, &(-9e18..=9e18))?;
    let exact = Decimal::from_str_exact(&end.to_value().to_string());
    exact.map_err(|_| end.span.error(format!("`{key}` has too many decimals")))
}

/// Card lists of one file and sheet are told apart by their whole mappings.
fn name_apart(levels: &mut [Level], items: &[Node]) {
    let names: Vec<String> = levels.iter().filter_map(|level| level.name.clone()).collect();
    for (level, item) in levels.iter_mut().zip(items) {
        if level.name.as_ref().is_some_and(|name| names.iter().filter(|other| *other == name).count() > 1) {
            level.name = Some(item.to_value().words());
        }
    }
}

fn add_leaves(path: Path, node: &Node, patch: &Patch, paths: &mut Vec<Path>) {
    if let Data::Table(entries) = &node.data {
        for entry in entries {
            add_leaves([path.as_slice(), std::slice::from_ref(&entry.key)].concat(), &entry.node, patch, paths);
        }
        return;
    }
    let setting = patch.setting_at(&path).to_vec();
    if !paths.contains(&setting) {
        paths.push(setting);
    }
}

/// Fails if two axes set the same thing.
fn ensure_apart(axes: &[Axis]) -> Result<(), InputError> {
    for (index, axis) in axes.iter().enumerate() {
        let overlaps = |a: &Path| axis.paths.iter().any(|b| a.starts_with(b) || b.starts_with(a));
        if let Some(path) = axes[..index].iter().flat_map(|earlier| &earlier.paths).find(|path| overlaps(path)) {
            let error = axis.span.error(format!("`{}` is set by two axes", path.join(".")));
            return Err(error.help("sweep each setting once"));
        }
    }
    Ok(())
}
