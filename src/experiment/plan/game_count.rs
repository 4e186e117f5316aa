//! `games`: a number, or as many as the question needs.

use lab_engine::{Pace, Value};
use lab_text::language::tr;

use crate::input::document::TomlNode;
use crate::input::source::InputError;
use crate::limits;

const DEFAULT_GAMES: u64 = 100_000;
/// Over all of a variant's line-ups. Any table of up to six seats shares out the first look's games evenly.
const USUAL: Looks = Looks { first: 600, ceiling: 300_000 };
const FOR_SLOW_AGENTS: Looks = Looks { first: 60, ceiling: 3840 };
const FEWEST_ON_A_LINE_UP: u64 = 12;

/// Games for each variant and line-up.
#[derive(Clone, Copy, Debug)]
pub enum GameCount {
    Fixed(u64),
    Auto(Looks),
}

/// The numbers of games at which a trial may stop. Each is twice the last, up to the ceiling.
#[derive(Clone, Copy, Debug)]
pub struct Looks {
    pub first: u64,
    pub ceiling: u64,
}

impl Looks {
    fn all(self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(self.first), move |&games| self.after(games))
    }

    pub fn count(self) -> usize {
        self.all().count()
    }

    /// `None` at the ceiling.
    pub fn after(self, games: u64) -> Option<u64> {
        (games < self.ceiling).then(|| (2 * games).clamp(self.first, self.ceiling))
    }
}

impl GameCount {
    /// `ceiling` is `search.max_games`. `line_ups` are the most of any variant.
    pub(crate) fn new(
        node: Option<&TomlNode>,
        ceiling: Option<u64>,
        pace: impl FnOnce() -> Pace,
        line_ups: u64,
    ) -> Result<Self, InputError> {
        let Some(node) = node else { return Ok(Self::Fixed(DEFAULT_GAMES)) };
        if node.scalar().and_then(Value::as_text) != Some("auto") {
            let games = node.int("games", &(1..=limits::GAMES)).map_err(|error| match node.scalar() {
                Some(Value::Text(text)) if text.trim().parse::<u64>().is_err() => error.help(tr!(
                    "write a number such as 50_000, or \"auto\" to play until the question is decided",
                    "50_000 のような数か、結論が出るまでプレイする \"auto\" を書いてください"
                )),
                _ => error,
            });
            return Ok(Self::Fixed(games? as u64));
        }
        let in_all = if pace() == Pace::Slow { FOR_SLOW_AGENTS } else { USUAL };
        let each = |games: u64| games.div_ceil(line_ups).next_multiple_of(FEWEST_ON_A_LINE_UP);
        let ceiling = ceiling.unwrap_or(each(in_all.ceiling));
        Ok(Self::Auto(Looks { first: each(in_all.first).min(ceiling), ceiling }))
    }

    pub fn looks(self) -> Option<Looks> {
        if let Self::Auto(looks) = self { Some(looks) } else { None }
    }

    pub fn fewest(self) -> u64 {
        match self {
            Self::Fixed(games) => games,
            Self::Auto(looks) => looks.first,
        }
    }

    pub fn most(self) -> u64 {
        match self {
            Self::Fixed(games) => games,
            Self::Auto(looks) => looks.ceiling,
        }
    }
}
