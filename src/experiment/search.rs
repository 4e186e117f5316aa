//! `[search]`: which variants are played, and how games are shared among them.

use std::collections::HashSet;

use rayon::prelude::*;

use super::document::Node;
use super::limits;
use super::source::InputError;
use super::sweep::Axis;
use crate::engine::Stream;

const KEYS: [&str; 6] = ["method", "budget", "sample", "where", "confirm", "confirm_games"];
const DEFAULT_LEADERS: usize = 10;
/// How many combinations `sample` may draw before it gives up on finding ones that pass `where`.
const MOST_DRAWS: usize = 2 * limits::VARIANTS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Every variant plays the same number of games.
    Grid,
    /// Games go to the variants still in contention.
    Race { budget: u64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub method: Method,
    /// How many leaders are replayed on fresh games.
    pub confirm: usize,
    /// Fresh games for each of them, when the file says.
    pub confirm_games: Option<u64>,
    pub sample: Option<usize>,
}

/// One value of each axis, by position.
pub(super) type Choices = Box<[u64]>;

impl Search {
    pub(super) fn new(node: &Node) -> Result<Self, InputError> {
        node.allow_keys("search", &KEYS)?;
        let count = |key, least, most| node.read(key, |node, key| Ok(node.int(key, &(least..=most))? as u64));
        let racing = node.read("method", |node, key| node.choice(key, &["grid", "race"]))? == Some(1);
        let method = match (racing, count("budget", 1, limits::GAMES)?) {
            (false, _) => Method::Grid,
            (true, Some(budget)) => Method::Race { budget },
            (true, None) => {
                let error = node.get("method").unwrap_or(node).span.error("a race needs a `budget`");
                return Err(error.help("add the total number of games, such as `budget = 4_000_000`"));
            }
        };
        Ok(Self {
            method,
            confirm: count("confirm", 0, 1000)?.map_or(DEFAULT_LEADERS, |leaders| leaders as usize),
            confirm_games: count("confirm_games", 1, limits::GAMES)?,
            sample: count("sample", 1, limits::VARIANTS as i64)?.map(|variants| variants as usize),
        })
    }

    /// The combinations to play, in sweep order: all that are `allowed`, or a sample of them.
    pub(super) fn choose(
        &self,
        axes: &[Axis],
        mut stream: Stream,
        allowed: impl Fn(&[u64]) -> Result<bool, InputError> + Sync,
    ) -> Result<Vec<Choices>, InputError> {
        let keep_allowed = |drawn: Vec<Choices>| {
            let verdicts: Vec<_> = drawn.par_iter().map(|choices| allowed(choices)).collect();
            let kept = drawn.into_iter().zip(verdicts).map(|(choices, verdict)| Ok(verdict?.then_some(choices)));
            kept.filter_map(Result::transpose).collect::<Result<Vec<_>, InputError>>()
        };
        let size = axes.iter().fold(1u64, |size, axis| size.saturating_mul(axis.len()));
        let Some(wanted) = self.sample.filter(|&wanted| (wanted as u64) < size) else {
            if let Some(longest) = axes.iter().max_by_key(|axis| axis.len()).filter(|_| size > limits::VARIANTS as u64)
            {
                let count = if size == u64::MAX { "too many".to_owned() } else { size.to_string() };
                let error =
                    longest.span.error(format!("the sweep has {count} variants; the limit is {}", limits::VARIANTS));
                return Err(error.help("narrow it, or draw some at random with `sample = 5000` under [search]"));
            }
            return keep_allowed((0..size).map(|index| combination(axes, index)).collect());
        };
        let (mut seen, mut kept) = (HashSet::new(), Vec::new());
        let limit = size.min(MOST_DRAWS as u64) as usize;
        while kept.len() < wanted && seen.len() < limit {
            let batch = (wanted - kept.len()).max(256).min(limit - seen.len());
            let draw = || axes.iter().map(|axis| stream.below(axis.len() as usize) as u64).collect::<Choices>();
            let fresh = std::iter::repeat_with(draw).filter(|choices| seen.insert(choices.clone()));
            kept.extend(keep_allowed(fresh.take(batch).collect())?);
        }
        kept.truncate(wanted);
        kept.sort_unstable();
        Ok(kept)
    }
}

/// The combination at `index` of the product, the last axis fastest.
fn combination(axes: &[Axis], mut index: u64) -> Choices {
    let mut choices = vec![0; axes.len()];
    for (choice, axis) in choices.iter_mut().zip(axes).rev() {
        (*choice, index) = (index % axis.len(), index / axis.len());
    }
    choices.into()
}
