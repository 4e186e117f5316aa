//! `[goal]`: what makes one variant better than another.

pub(crate) mod allowed_range;
pub(crate) mod columns;
mod fair_shares;
pub(crate) mod figure;
pub(crate) mod metric_names;

use lab_engine::{GameInfo, Invalid, Rivalry, Unit, suggest};
use lab_expr::{Bounds, Expr, Meaning, Texts};
use lab_text::language::tr;
use lab_text::words::write_as_fraction;

use self::allowed_range::AllowedRange;
use self::columns::KnownColumns;
use self::fair_shares::{TeamTargets, seat_targets, team_targets};
use self::figure::Figure;
use crate::input::document::TomlNode;
use crate::input::expect::KeyKind;
use crate::input::source::InputError;
use crate::settings::resolved::Resolved;
use crate::sweep::axis::Axis;
use crate::sweep::formula::{Formula, Operand};
use crate::sweep::space::Space;

const OBJECTIVES: [&str; 4] = ["minimize", "maximize", "target", "show"];
const OTHER_KEYS: [&str; 8] =
    ["within", "tolerance", "seat_targets", "team_targets", "per", "require", "prefer", "worst_case"];
/// The keys that choose among variants, and so need something to rank them by.
const CHOOSING_KEYS: [&str; 4] = ["within", "require", "prefer", "worst_case"];
const DEFAULT_TOLERANCE: f64 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub enum Objective {
    Minimize(Figure),
    Maximize(Figure),
    Target(Vec<(Figure, f64)>),
    /// Deepest inside the ranges of `within`. Beside another objective, they are constraints instead.
    Within,
    /// Only a picture of this figure is wanted, so nothing is recommended.
    Show(Figure),
}

/// What a name in `require` stands for.
#[derive(Clone, Debug)]
pub enum ConstraintVariable {
    Figure(Figure),
    /// A position in [`GoalInputs::settings`].
    Setting(usize),
}

/// One condition of `require`.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// As the file has it.
    pub text: String,
    pub expr: Expr<ConstraintVariable>,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub objective: Objective,
    pub tolerance: f64,
    pub seat_targets: Option<Vec<f64>>,
    pub team_targets: Option<TeamTargets>,
    pub within: Vec<AllowedRange>,
    /// `require`.
    pub constraints: Vec<Constraint>,
    pub prefer: Option<String>,
    pub(crate) preference: Option<Formula>,
    pub worst_case: bool,
    /// The settings that `require` names.
    pub(crate) settings: Vec<Operand>,
    /// Every figure that it names. A team or a value among them may never occur.
    pub named: Vec<Figure>,
}

/// What the goal needs to know of a variant's settings.
#[derive(Clone, Debug, Default)]
pub struct GoalInputs {
    /// The value of `prefer`, or 0.
    pub preference: f64,
    /// The values of the settings that `require` names.
    pub settings: Box<[f64]>,
}

/// Marks the axes that are answered separately for each value.
pub(crate) fn mark_per_axes(goal: &TomlNode, axes: &mut [Axis]) -> Result<(), InputError> {
    goal.allow_keys("goal", &[OBJECTIVES.as_slice(), &OTHER_KEYS].concat())?;
    axes.iter_mut().for_each(|axis| axis.per = axis.name == "players");
    for item in goal.items("per")? {
        let name = item.text("per")?;
        match axes.iter().position(|axis| axis.name == name) {
            Some(axis) => axes[axis].per = true,
            None if name == "players" => {}
            None => {
                let error = item.span.error(tr!(
                    "`per` names `{name}`, which is not an axis of the sweep",
                    "`per` の `{name}` は、[sweep] の軸ではありません"
                ));
                return Err(error.help(suggest(name, axes.iter().map(|axis| &axis.name))));
            }
        }
    }
    Ok(())
}

impl Goal {
    /// `table_sizes` are those of all the case's variants.
    pub(crate) fn new(
        node: &TomlNode,
        space: &Space,
        columns: &KnownColumns<'_>,
        table_sizes: &[usize],
    ) -> Result<Self, InputError> {
        let rivalry = space.game.info().rivalry;
        let mut named = Vec::new();
        let mut settings = Vec::new();
        let mut resolve = |name: &str| {
            if let Some(figure) = columns.find(name) {
                named.push(figure.clone());
                return Ok(Meaning::Variable(ConstraintVariable::Figure(figure)));
            }
            settings.push(Operand::named(space, name, &columns.names())?);
            Ok(Meaning::Variable(ConstraintVariable::Setting(settings.len() - 1)))
        };
        let mut constraints = Vec::new();
        for item in node.items("require")? {
            let text = item.text("require")?;
            let expr = Expr::parse(text, &mut resolve).map_err(|error| item.span.refuse(error))?;
            constraints.push(Constraint { text: text.to_owned(), expr });
        }
        for (item, constraint) in node.items("require")?.iter().zip(&constraints) {
            constraint.check(space, &settings).map_err(|error| item.span.refuse(error))?;
        }
        let objective = objective(node, columns)?;
        let within = node.read("within", |node, key| allowed_ranges(node, key, columns))?.unwrap_or_default();
        named.extend(objective.figures());
        named.extend(within.iter().filter_map(|range| columns.find(&range.key)));
        named.extend(within.iter().flat_map(AllowedRange::turns).cloned());
        if objective == Objective::Within {
            ensure_targets_are_used(node, &named)?;
        }
        Ok(Self {
            objective,
            tolerance: node.read("tolerance", |node, key| node.number(key, &(0.0..=1.0)))?.unwrap_or(DEFAULT_TOLERANCE),
            seat_targets: node.read("seat_targets", |node, key| seat_targets(node, key, rivalry, table_sizes))?,
            team_targets: node.read("team_targets", |node, key| team_targets(node, key, rivalry))?,
            within,
            constraints,
            prefer: node.read("prefer", TomlNode::text)?.map(str::to_owned),
            preference: node.read("prefer", |node, key| Formula::parse(node, key, space))?,
            worst_case: node.read("worst_case", TomlNode::flag)?.unwrap_or(false),
            settings,
            named,
        })
    }

    /// Whether it has any use for [`GoalInputs`].
    pub(crate) fn reads_settings(&self) -> bool {
        self.preference.is_some() || !self.settings.is_empty()
    }

    pub(crate) fn goal_inputs(&self, space: &Space, resolved: &Resolved) -> Result<GoalInputs, InputError> {
        let preference = self.preference.as_ref().map(|formula| formula.eval(space, resolved)).transpose()?;
        let settings = self.settings.iter().map(|operand| operand.value(space, resolved)).collect();
        Ok(GoalInputs { preference: preference.unwrap_or(0.0), settings })
    }

    /// Whether it asks how often cards are taken.
    pub fn is_about_cards(&self) -> bool {
        self.named.iter().any(|figure| matches!(figure, Figure::CardUse(_)))
            || self.within.iter().any(AllowedRange::is_of_cards)
    }

    /// Whether it is to even out the seats, the turns or the teams.
    pub fn is_about_fairness(&self) -> bool {
        matches!(&self.objective, Objective::Minimize(figure) if figure.is_gap())
    }

    pub fn only_shows(&self) -> bool {
        matches!(self.objective, Objective::Show(_))
    }

    /// The most that the objective's figure may be, if it has a limit.
    pub fn limit(&self) -> Option<f64> {
        match self.objective {
            Objective::Within => Some(0.0),
            Objective::Target(_) => Some(self.tolerance),
            _ => self.is_about_fairness().then_some(self.tolerance),
        }
    }

    /// Refuses to choose among variants with nothing to rank them by. `race` is the key that asks for one.
    pub(crate) fn ensure_can_choose(&self, goal: &TomlNode, race: Option<&TomlNode>) -> Result<(), InputError> {
        let choosing = CHOOSING_KEYS.into_iter().find_map(|key| goal.get(key)).or(race);
        match choosing.filter(|_| self.only_shows()) {
            Some(node) => {
                let help = tr!(
                    "say what is best under [goal], with `target`, `within`, `minimize` or `maximize`, and no `show`",
                    "[goal] の下で `show` を使わず、`target`、`within`、`minimize`、`maximize` のどれかで何を目指すかを書いてください"
                );
                Err(node
                    .span
                    .error(tr!(
                        "this chooses among the variants, but the goal only shows a figure",
                        "これは案を選ぶための設定ですが、目標は数値を表示するだけになっています"
                    ))
                    .help(help))
            }
            None => Ok(()),
        }
    }
}

impl Constraint {
    fn check(&self, space: &Space, settings: &[Operand]) -> Result<(), Invalid> {
        let info = space.game.info();
        self.expr.check_texts(&self.text, &|variable| match variable {
            ConstraintVariable::Figure(figure) => Texts { name: figure.column(info), values: Vec::new() },
            ConstraintVariable::Setting(index) => settings[*index].texts(space),
        })?;
        self.expr.check_rates(&|variable| match variable {
            ConstraintVariable::Figure(figure) => rate_range(figure, info),
            ConstraintVariable::Setting(_) => None,
        })
    }
}

/// A gap stops short of 1, so that `seat_gap < 1` is taken for a percentage too.
fn rate_range(figure: &Figure, info: &GameInfo) -> Option<Bounds> {
    let high = if figure.column(info).ends_with("_gap") { 1.0_f64.next_down() } else { 1.0 };
    (figure.unit(info) == Unit::Rate).then_some(Bounds { low: 0.0, high })
}

impl Objective {
    fn figures(&self) -> Vec<Figure> {
        match self {
            Self::Minimize(figure) | Self::Maximize(figure) | Self::Show(figure) => vec![figure.clone()],
            Self::Target(targets) => targets.iter().map(|(figure, _)| figure.clone()).collect(),
            Self::Within => Vec::new(),
        }
    }
}

/// `named` has every figure that the goal looks at.
fn ensure_targets_are_used(goal: &TomlNode, named: &[Figure]) -> Result<(), InputError> {
    for (key, column, gap) in
        [("seat_targets", "seat_gap", Figure::SeatGap), ("team_targets", "team_gap", Figure::TeamGap)]
    {
        if let Some(given) = goal.get(key).filter(|_| !named.contains(&gap) && !named.contains(&Figure::FairnessGap)) {
            let error = given.span.error(tr!(
                "`{key}` would be ignored, since the goal is only to be `within` its ranges",
                "目標が `within` の範囲に収めることだけなので、`{key}` は使われません"
            ));
            return Err(error.help(tr!(
                "to ask for both, add `minimize = \"{column}\"`",
                "両方を求めるなら、`minimize = \"{column}\"` を足してください"
            )));
        }
    }
    Ok(())
}

fn objective(goal: &TomlNode, columns: &KnownColumns<'_>) -> Result<Objective, InputError> {
    let mut given = goal.table("goal")?.iter().filter(|entry| OBJECTIVES.contains(&entry.key.as_str()));
    let Some(entry) = given.next() else {
        return Ok(match columns.info.rivalry {
            _ if goal.get("within").is_some() => Objective::Within,
            // No win rate is the right one for every co-operative game.
            Rivalry::Cooperative => Objective::Show(Figure::WinRate),
            Rivalry::Seats | Rivalry::Teams => Objective::Minimize(Figure::FairnessGap),
        });
    };
    if let Some(second) = given.next() {
        let error = second.key_span.error(tr!(
            "the goal has both `{}` and `{}`",
            "目標に `{}` と `{}` の両方があります",
            entry.key,
            second.key
        ));
        return Err(error.help(tr!(
            "keep one, and write the other under `require`",
            "片方だけを残し、もう片方は `require` に書いてください"
        )));
    }
    match entry.key.as_str() {
        "minimize" => figure(&entry.node, &entry.key, columns).map(|figure| {
            // This is how files ask for a fair game, which one that its start player wins is not.
            Objective::Minimize(if figure == Figure::side_gap(columns.info) { Figure::FairnessGap } else { figure })
        }),
        "maximize" => figure(&entry.node, &entry.key, columns).map(Objective::Maximize),
        "show" => figure(&entry.node, &entry.key, columns).map(Objective::Show),
        _ => targets(&entry.node, columns).map(Objective::Target),
    }
}

fn figure(node: &TomlNode, key: &str, columns: &KnownColumns<'_>) -> Result<Figure, InputError> {
    let column = node.text(key)?;
    columns.find(column).ok_or_else(|| {
        let error = node.span.error(tr!(
            "`{key}` names `{column}`, which is not a column",
            "`{key}` の `{column}` という列は結果にありません"
        ));
        error.help(if column.contains('*') { pattern_help() } else { suggest(column, columns.names()) })
    })
}

fn pattern_help() -> String {
    tr!(
        "`*` works in `within`, as in within = {{ \"character_*_win_rate\" = [0.45, 0.55] }}",
        "`*` は `within` で使えます。例: within = {{ \"character_*_win_rate\" = [0.45, 0.55] }}"
    )
}

fn targets(node: &TomlNode, columns: &KnownColumns<'_>) -> Result<Vec<(Figure, f64)>, InputError> {
    let mut targets = Vec::new();
    for target in node.table("target")? {
        let figure = columns.find(&target.key).ok_or_else(|| {
            let unknown = target.unknown(KeyKind::Column, columns.names());
            if target.key.contains('*') { unknown.help(pattern_help()) } else { unknown }
        })?;
        let value = target.node.number(&target.key, &(-1e15..=1e15))?;
        if figure.unit(columns.info) == Unit::Rate && !(0.0..=1.0).contains(&value) {
            let error = target.node.span.error(tr!(
                "`{}` is a rate, which runs from 0 to 1",
                "`{}` は割合なので、0 から 1 までの値です",
                target.key
            ));
            return Err(error.help(write_as_fraction(value)));
        }
        targets.push((figure, value));
    }
    if targets.is_empty() {
        Err(node
            .span
            .error(tr!("`target` is empty", "`target` が空です"))
            .help(tr!("write {{ rounds = 12 }}", "{{ rounds = 12 }} のように書いてください")))
    } else {
        Ok(targets)
    }
}

fn allowed_ranges(node: &TomlNode, key: &str, columns: &KnownColumns<'_>) -> Result<Vec<AllowedRange>, InputError> {
    let entries = node.table(key)?;
    if entries.is_empty() {
        return Err(node
            .span
            .error(tr!("`within` is empty", "`within` が空です"))
            .help(tr!("write {{ rounds = [10, 14] }}", "{{ rounds = [10, 14] }} のように書いてください")));
    }
    entries.iter().map(|entry| AllowedRange::parse(entry, columns)).collect()
}
