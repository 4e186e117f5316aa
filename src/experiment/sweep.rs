//! The axes of `[sweep]`.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::document::{Data, Node};
use super::layers::ROOTS;
use super::source::{InputError, Span};
use crate::engine::Value;

const RANGE_KEYS: [&str; 3] = ["from", "to", "step"];

/// The keys that lead to a setting, such as `rules`, `bonus`.
pub(crate) type Path = Vec<String>;
type Keys = Vec<(String, Span)>;

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    /// The path with dots, or the user's name for settings that move together.
    pub name: String,
    /// The settings it changes.
    pub paths: Vec<Path>,
    pub(super) span: Span,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    /// Never listed out, so that a vast range costs nothing.
    Range {
        keys: Keys,
        from: Decimal,
        step: Decimal,
        count: u64,
    },
    List(Vec<Node>),
    Paired(Vec<(String, Node)>),
}

impl Axis {
    pub fn len(&self) -> u64 {
        match &self.values {
            Values::Range { count, .. } => *count,
            Values::List(layers) => layers.len() as u64,
            Values::Paired(options) => options.len() as u64,
        }
    }

    pub fn is_paired(&self) -> bool {
        matches!(self.values, Values::Paired(_))
    }

    /// The name of a value of a paired axis, or of the file that a deck is read from.
    pub(super) fn option_name(&self, index: u64) -> Option<&str> {
        match &self.values {
            Values::Paired(options) => Some(&options[index as usize].0),
            Values::List(layers) => {
                let written = self.paths[0].iter().try_fold(&layers[index as usize], |node, key| node.get(key))?;
                written.scalar()?.as_text().filter(|text| text.to_lowercase().ends_with(".csv"))
            }
            Values::Range { .. } => None,
        }
    }

    /// The settings of one value, as a layer.
    pub(super) fn layer(&self, index: u64) -> Node {
        match &self.values {
            Values::Range { keys, from, step, .. } => {
                let exact = (from + step * Decimal::from(index)).normalize();
                let whole = exact.to_i64().filter(|_| exact.is_integer()).map(Value::Int);
                let value = whole.unwrap_or_else(|| Value::Number(exact.to_string().parse().unwrap_or_default()));
                Node { data: Data::Scalar(value), span: self.span.clone() }.nested(keys)
            }
            Values::List(layers) => layers[index as usize].clone(),
            Values::Paired(options) => options[index as usize].1.clone(),
        }
    }
}

/// The axes of a `[sweep]` table, in the order they were written.
pub(super) fn axes(sweep: &Node) -> Result<Vec<Axis>, InputError> {
    let mut axes = Vec::new();
    for entry in sweep.with_paths_split("sweep")?.table("sweep")? {
        let keys = vec![(entry.key.clone(), entry.key_span.clone())];
        match &entry.node.data {
            _ if ROOTS.contains(&entry.key.as_str()) => collect(keys, &entry.node, &mut axes)?,
            Data::List(options) if options.iter().all(|option| matches!(option.data, Data::Table(_))) => {
                axes.push(paired(&entry.key, &entry.node)?);
            }
            _ => {
                return Err(entry.key_span.error(format!("`{}` cannot be swept", entry.key)).help(format!(
                    "an axis is a path under players, rules, agents or table, such as `rules.{}`, or a name of your own with a list of tables",
                    entry.key
                )));
            }
        }
    }
    // Dotted keys are grouped by their first part when parsed, so the order comes from the text.
    axes.sort_by_key(|axis| axis.span.start());
    Ok(axes)
}

/// Fails if two axes set the same thing.
pub(super) fn ensure_apart(axes: &[Axis]) -> Result<(), InputError> {
    for (index, axis) in axes.iter().enumerate() {
        let overlaps = |a: &Path| axis.paths.iter().any(|b| a.starts_with(b) || b.starts_with(a));
        if let Some(path) = axes[..index].iter().flat_map(|earlier| &earlier.paths).find(|path| overlaps(path)) {
            let error = axis.span.error(format!("`{}` is set by two axes", path.join(".")));
            return Err(error.help("sweep each setting once"));
        }
    }
    Ok(())
}

fn collect(keys: Keys, node: &Node, axes: &mut Vec<Axis>) -> Result<(), InputError> {
    let path: Path = keys.iter().map(|(key, _)| key.clone()).collect();
    let name = path.join(".");
    let values = match &node.data {
        Data::Table(_) if RANGE_KEYS.iter().any(|key| node.get(key).is_some_and(|end| end.scalar().is_some())) => {
            range(keys, &name, node)?
        }
        Data::Table(entries) if !entries.is_empty() => {
            return entries.iter().try_for_each(|entry| {
                collect([keys.as_slice(), &[(entry.key.clone(), entry.key_span.clone())]].concat(), &entry.node, axes)
            });
        }
        Data::List(_) => Values::List(values_of(&name, node)?.iter().map(|item| item.clone().nested(&keys)).collect()),
        _ => {
            let error = node.wrong_type(&name, "a list of values or a range");
            return Err(error.help("write [1, 2, 3] or { from = 1, to = 3 }"));
        }
    };
    axes.push(Axis { name, paths: vec![path], span: node.span.clone(), values });
    Ok(())
}

fn values_of<'a>(name: &str, node: &'a Node) -> Result<&'a [Node], InputError> {
    match node.list(name)? {
        [] => Err(node.span.error(format!("the list for `{name}` is empty")).help("give at least one value")),
        items => Ok(items),
    }
}

fn range(keys: Keys, name: &str, node: &Node) -> Result<Values, InputError> {
    node.allow_keys(name, &RANGE_KEYS)?;
    let decimal = |end: &Node, key: &str| {
        end.number(key, &(-9e18..=9e18))?;
        let exact = Decimal::from_str_exact(&end.to_value().to_string());
        exact.map_err(|_| end.span.error(format!("`{key}` has too many decimals")))
    };
    let end = |key| node.read(key, decimal)?.ok_or_else(|| node.span.error(format!("this range has no `{key}`")));
    let (from, to, step) = (end("from")?, end("to")?, node.read("step", decimal)?);
    if from > to {
        return Err(node
            .span
            .error(format!("this range is reversed: {from} is above {to}"))
            .help("swap `from` and `to`"));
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
    Ok(Values::Range { keys, from, step, count })
}

fn paired(name: &str, node: &Node) -> Result<Axis, InputError> {
    let (mut options, mut paths) = (Vec::new(), Vec::new());
    for (index, option) in values_of(name, node)?.iter().enumerate() {
        let (given, layer) = named_layer(name, option, &ROOTS)?;
        for root in ROOTS {
            layer.get(root).inspect(|node| leaves(vec![root.to_owned()], node, &mut paths));
        }
        options.push((given.unwrap_or_else(|| (index + 1).to_string()), layer));
    }
    Ok(Axis { name: name.to_owned(), paths, span: node.span.clone(), values: Values::Paired(options) })
}

/// A table of overrides with no keys but `name` and `keys`, and its name if it has one.
pub(super) fn named_layer(what: &str, node: &Node, keys: &[&str]) -> Result<(Option<String>, Node), InputError> {
    let layer = node.with_paths_split(what)?;
    layer.allow_keys(what, &[&["name"], keys].concat())?;
    Ok((layer.read("name", Node::text)?.map(str::to_owned), layer))
}

fn leaves(path: Path, node: &Node, paths: &mut Vec<Path>) {
    if let Data::Table(entries) = &node.data {
        for entry in entries {
            leaves([path.as_slice(), std::slice::from_ref(&entry.key)].concat(), &entry.node, paths);
        }
    } else if !paths.contains(&path) {
        paths.push(path);
    }
}
