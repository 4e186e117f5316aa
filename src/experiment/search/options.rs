//! `[search]`: which variants are played, and how games are shared among them.

use lab_text::language::tr;

use crate::input::assign::Ranges;
use crate::input::document::TomlNode;
use crate::input::source::InputError;
use crate::limits;
use crate::settings::resolved::Resolved;
use crate::sweep::formula::Formula;
use crate::sweep::point::Point;
use crate::sweep::space::Space;

const KEYS: [&str; 7] = ["method", "budget", "sample", "where", "confirm", "confirm_games", "max_games"];
const DEFAULT_LEADERS: usize = 10;
/// An optimiser has told its leaders apart already, and they need the games to be shown to meet the goal.
const DEFAULT_OPTIMISED_LEADERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Every variant plays the same number of games.
    Grid,
    /// Games go to the variants still in contention.
    Race { budget: u64 },
    /// A model of the games so far proposes the variants to play next.
    Optimize { budget: u64 },
}

impl Method {
    pub fn optimises(self) -> bool {
        matches!(self, Self::Optimize { .. })
    }
}

#[derive(Clone, Debug)]
pub struct SearchOptions {
    pub method: Method,
    /// How many leaders are replayed on fresh games.
    pub confirm: usize,
    /// Fresh games for each of them, when the file says.
    pub confirm_games: Option<u64>,
    /// The ceiling of `games = "auto"`, when the file says.
    pub(crate) max_games: Option<u64>,
    pub sample: Option<usize>,
    /// `where`.
    pub(crate) conditions: Vec<Formula>,
}

impl SearchOptions {
    pub(crate) fn new(node: &TomlNode, space: &Space, warnings: &mut Vec<String>) -> Result<Self, InputError> {
        node.allow_keys("search", &KEYS)?;
        let conditions = node.items("where")?.iter().map(|item| Formula::parse(item, "where", space));
        let method = method(node)?;
        let usual_leaders = if method.optimises() { DEFAULT_OPTIMISED_LEADERS } else { DEFAULT_LEADERS };
        let options = Self {
            method,
            confirm: count(node, "confirm", 0, 1000)?.map_or(usual_leaders, |leaders| leaders as usize),
            confirm_games: count(node, "confirm_games", 1, limits::GAMES)?,
            max_games: count(node, "max_games", 1, limits::GAMES)?,
            sample: count(node, "sample", 1, limits::VARIANTS as i64)?.map(|variants| variants as usize),
            conditions: conditions.collect::<Result<_, _>>()?,
        };
        if let (Method::Grid, Some(budget)) = (options.method, node.get("budget")) {
            let idle = tr!(
                "`budget` does nothing in a grid, where every variant plays `games`. Add `method = \"race\"` to use it",
                "総当たり（grid）ではどの案も `games` の回数だけ遊ぶため、`budget` は使われません。使うには `method = \"race\"` を足してください"
            );
            warnings.push(budget.span.warning(&idle));
        }
        if let Some(sample) = node.get("sample").filter(|_| method.optimises()) {
            warnings.push(sample.span.warning(&tr!(
                "`sample` does nothing here: the optimiser picks its own variants",
                "最適化では試す案を自動で選ぶため、`sample` は使われません"
            )));
        }
        if let (0, Some(games)) = (options.confirm, node.get("confirm_games")) {
            warnings.push(games.span.warning(&tr!(
                "`confirm_games` does nothing while `confirm` is 0",
                "`confirm` が 0 のとき、`confirm_games` は使われません"
            )));
        }
        Ok(options)
    }

    /// Whether a point passes `where`. It need not be playable to be asked.
    pub(crate) fn allows(&self, space: &Space, point: &Point) -> Result<bool, InputError> {
        if self.conditions.is_empty() {
            return Ok(true);
        }
        self.allows_settings(space, &space.resolve(point, None, Ranges::Ignored)?)
    }

    pub(crate) fn allows_settings(&self, space: &Space, resolved: &Resolved) -> Result<bool, InputError> {
        for condition in &self.conditions {
            if condition.eval(space, resolved)? == 0.0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn count(search: &TomlNode, key: &str, least: i64, most: i64) -> Result<Option<u64>, InputError> {
    search.read(key, |node, key| Ok(node.int(key, &(least..=most))? as u64))
}

fn method(search: &TomlNode) -> Result<Method, InputError> {
    const NAMES: [&str; 3] = ["grid", "race", "optimize"];
    let name = NAMES[search.read("method", |node, key| node.choice(key, &NAMES))?.unwrap_or(0)];
    let lacks_budget = |what: &str, usual: &str| {
        let error = search
            .get("method")
            .unwrap_or(search)
            .span
            .error(tr!("{what} needs a `budget`", "{what}には `budget` が必要です"));
        Err(error.help(tr!(
            "add the total number of games, such as `budget = {usual}`",
            "`budget = {usual}` のように、全体のゲーム数を足してください"
        )))
    };
    match (name, count(search, "budget", 1, limits::GAMES)?) {
        ("race", Some(budget)) => Ok(Method::Race { budget }),
        ("race", None) => lacks_budget(&tr!("a race", "レース"), "4_000_000"),
        ("optimize", Some(budget)) => Ok(Method::Optimize { budget }),
        ("optimize", None) => lacks_budget(&tr!("the optimiser", "最適化"), "300_000"),
        _ => Ok(Method::Grid),
    }
}
