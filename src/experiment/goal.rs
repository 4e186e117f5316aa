//! `[goal]`: what makes one variant better than another.

use super::Figure;
use super::document::Node;
use super::layers::Resolved;
use super::source::InputError;
use super::sweep::{Axis, Path};
use crate::engine::{GameInfo, Invalid, Value, suggest};
use crate::expr::{Expr, Meaning, text_code};

const OBJECTIVES: [&str; 3] = ["minimize", "maximize", "target"];
const OTHER_KEYS: [&str; 6] = ["tolerance", "seat_targets", "per", "require", "prefer", "worst_case"];
const DEFAULT_TOLERANCE: f64 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Objective {
    Minimize(Figure),
    Maximize(Figure),
    Target(Vec<(Figure, f64)>),
}

/// What a name in `require` stands for.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Figure(Figure),
    /// A position in [`Variant::settings`](super::Variant::settings).
    Setting(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub objective: Objective,
    pub tolerance: f64,
    pub seat_targets: Option<Vec<f64>>,
    pub require: Vec<(String, Expr<Quantity>)>,
    pub prefer: Option<String>,
    pub worst_case: bool,
    /// The settings that `require` names.
    pub(super) settings: Vec<Path>,
}

/// An expression over settings alone, as in `where` and `prefer`.
pub(super) struct Formula<'a> {
    expr: Expr<Path>,
    node: &'a Node,
}

/// The settings and figures that a case's expressions can name.
pub(super) struct Names<'a> {
    pub info: &'a GameInfo,
    pub baseline: &'a Resolved,
    pub axes: &'a [Axis],
}

impl Names<'_> {
    fn setting(&self, name: &str, also: &[String]) -> Result<Path, Invalid> {
        let swept = || self.axes.iter().flat_map(|axis| &axis.paths);
        let path: Path = name.split('.').map(str::to_owned).collect();
        let known = swept().find(|swept| swept.join(".") == name).cloned();
        known.or_else(|| setting_number(self.info, self.baseline, &path).map(|_| path)).ok_or_else(|| {
            let rules = self.info.params.iter().map(|param| vec!["rules".to_owned(), param.name.clone()]);
            let plain = rules.filter(|path| setting_number(self.info, self.baseline, path).is_some());
            let paths = swept().cloned().chain(plain).map(|path| path.join("."));
            let known: indexmap::IndexSet<_> = also.iter().cloned().chain(paths).chain(["players".into()]).collect();
            Invalid::new(format!("unknown name `{name}`")).help(suggest(name, known))
        })
    }

    pub fn formula<'n>(&self, node: &'n Node, key: &str) -> Result<Formula<'n>, InputError> {
        let expr = Expr::parse(node.text(key)?, &mut |name| self.setting(name, &[]).map(Meaning::Variable));
        Ok(Formula { expr: expr.map_err(|invalid| node.span.refuse(invalid))?, node })
    }
}

/// A setting as expressions see it, if it is a single value.
pub(super) fn setting_number(info: &GameInfo, resolved: &Resolved, path: &Path) -> Option<f64> {
    match resolved.get(info, path)? {
        Value::Bool(flag) => Some(flag.into()),
        Value::Text(text) => Some(text_code(&text)),
        other => other.as_number(),
    }
}

impl Formula<'_> {
    /// The value for one variant. A setting that the variant lacks counts as 0.
    pub fn eval(&self, info: &GameInfo, resolved: &Resolved) -> Result<f64, InputError> {
        self.expr.eval(&|path| setting_number(info, resolved, path).unwrap_or(0.0)).map_err(|_| {
            let error = self.node.span.error("division by zero, for one of the variants");
            error.help("divide by something that cannot be 0, such as `max(x, 1)`")
        })
    }
}

/// For each axis, whether it is a circumstance: answered separately for each value.
pub(super) fn circumstances(goal: &Node, axes: &[Axis]) -> Result<Vec<bool>, InputError> {
    goal.allow_keys("goal", &[OBJECTIVES.as_slice(), &OTHER_KEYS].concat())?;
    let mut per: Vec<bool> = axes.iter().map(|axis| axis.name == "players").collect();
    for item in goal.items("per")? {
        let name = item.text("per")?;
        match axes.iter().position(|axis| axis.name == name) {
            Some(axis) => per[axis] = true,
            None if name == "players" => {}
            None => {
                let error = item.span.error(format!("`per` names `{name}`, which is not an axis of the sweep"));
                return Err(error.help(suggest(name, axes.iter().map(|axis| &axis.name))));
            }
        }
    }
    Ok(per)
}

impl Goal {
    /// `table_sizes` are those of all the case's variants.
    pub(super) fn new(
        node: &Node,
        names: &Names<'_>,
        figures: &[Figure],
        table_sizes: &[usize],
    ) -> Result<Self, InputError> {
        let columns: Vec<String> = figures.iter().map(|figure| figure.column(names.info)).collect();
        let mut settings = Vec::new();
        let mut resolve = |name: &str| {
            if let Some(index) = columns.iter().position(|column| column == name) {
                return Ok(Meaning::Variable(Quantity::Figure(figures[index].clone())));
            }
            settings.push(names.setting(name, &columns)?);
            Ok(Meaning::Variable(Quantity::Setting(settings.len() - 1)))
        };
        let mut require = Vec::new();
        for item in node.items("require")? {
            let text = item.text("require")?;
            require.push((text.to_owned(), Expr::parse(text, &mut resolve).map_err(|error| item.span.refuse(error))?));
        }
        Ok(Self {
            objective: objective(node, figures, &columns)?,
            tolerance: node.read("tolerance", |node, key| node.number(key, &(0.0..=1.0)))?.unwrap_or(DEFAULT_TOLERANCE),
            seat_targets: node.read("seat_targets", |node, key| seat_targets(node, key, table_sizes))?,
            require,
            prefer: node.read("prefer", Node::text)?.map(str::to_owned),
            worst_case: node.read("worst_case", Node::flag)?.unwrap_or(false),
            settings,
        })
    }

    pub fn is_about_seats(&self) -> bool {
        self.objective == Objective::Minimize(Figure::SeatGap)
    }
}

fn objective(goal: &Node, figures: &[Figure], columns: &[String]) -> Result<Objective, InputError> {
    let mut given = goal.table("goal")?.iter().filter(|entry| OBJECTIVES.contains(&entry.key.as_str()));
    let Some(entry) = given.next() else { return Ok(Objective::Minimize(Figure::SeatGap)) };
    if let Some(second) = given.next() {
        let error = second.key_span.error(format!("the goal has both `{}` and `{}`", entry.key, second.key));
        return Err(error.help("keep one, and write the other under `require`"));
    }
    let figure = || entry.node.choice(&entry.key, columns).map(|index| figures[index].clone());
    match entry.key.as_str() {
        "minimize" => figure().map(Objective::Minimize),
        "maximize" => figure().map(Objective::Maximize),
        _ => {
            let targets = entry.node.table("target")?.iter().map(|target| {
                let index = columns.iter().position(|column| *column == target.key);
                let figure = figures[index.ok_or_else(|| target.unknown("column", columns))?].clone();
                Ok((figure, target.node.number(&target.key, &(-1e15..=1e15))?))
            });
            match targets.collect::<Result<Vec<_>, InputError>>()? {
                none if none.is_empty() => {
                    Err(entry.node.span.error("`target` is empty").help("write { rounds = 12 }"))
                }
                targets => Ok(Objective::Target(targets)),
            }
        }
    }
}

fn seat_targets(node: &Node, key: &str, table_sizes: &[usize]) -> Result<Vec<f64>, InputError> {
    let targets = node.list(key)?.iter().map(|item| item.number(key, &(0.0..=1.0))).collect::<Result<Vec<_>, _>>()?;
    if let Some(players) = table_sizes.iter().find(|&&players| players != targets.len()) {
        let error = node.span.error(format!("`{key}` has {} values for {players} seats", targets.len()));
        return Err(error.help("give one for each seat; other table sizes need a [[case]] each"));
    }
    let sum: f64 = targets.iter().sum();
    if (sum - 1.0).abs() > 0.011 {
        return Err(node.span.error(format!("`{key}` adds up to {sum:.2}")).help("win rates add up to 1"));
    }
    Ok(targets)
}
