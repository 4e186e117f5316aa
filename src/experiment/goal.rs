//! `[goal]`: what makes one variant better than another.

use super::axis::Axis;
use super::document::Node;
use super::figure::Figure;
use super::formula::{Formula, setting_named};
use super::keys::Path;
use super::source::InputError;
use super::space::Space;
use crate::engine::suggest;
use crate::expr::{Expr, Meaning};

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
    pub(super) preference: Option<Formula>,
    pub worst_case: bool,
    /// The settings that `require` names.
    pub(super) settings: Vec<Path>,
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
        space: &Space,
        figures: &[Figure],
        table_sizes: &[usize],
    ) -> Result<Self, InputError> {
        let columns: Vec<String> = figures.iter().map(|figure| figure.column(space.game.info())).collect();
        let mut settings = Vec::new();
        let mut resolve = |name: &str| {
            if let Some(index) = columns.iter().position(|column| column == name) {
                return Ok(Meaning::Variable(Quantity::Figure(figures[index].clone())));
            }
            settings.push(setting_named(space, name, &columns)?);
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
            preference: node.read("prefer", |node, key| Formula::parse(node, key, space))?,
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
