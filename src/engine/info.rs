use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Kind, Param, Rivalry, Settings, Value, WinCondition};
use lab_text::language::Glossary;

/// What the lab must know about a game before any rules are chosen.
///
/// Start from [`GameInfo::new`] and fill in the fields that apply.
#[derive(Clone, Debug)]
pub struct GameInfo {
    /// What experiment files write as `game`.
    pub name: String,
    /// What charts call it.
    pub title: String,
    /// One line for `lab games`.
    pub summary: String,
    /// A limit on what results mean, printed with every answer and chart.
    pub caveat: Option<String>,
    /// Changes whenever the rules or the game's agents do, so that stored games are not reused.
    pub version: u64,
    /// From 1. Changes whenever the lab's own agents are shown its state differently, which spares the games of its own.
    pub reading_version: u32,
    /// The table sizes it allows.
    pub players: RangeInclusive<usize>,
    /// Sizes within that range which it does not allow, as 3 in a game for two or four.
    pub players_except: Vec<usize>,
    /// The table size when a file gives none.
    pub usual_players: usize,
    /// Whether seats play for themselves, in teams, or all together.
    pub rivalry: Rivalry,
    /// Whether a lower [`Game::score`](super::Game::score) is better, as in golf.
    pub lowest_wins: bool,
    /// The facts that results are split by, by [`TagId`].
    pub tags: Vec<Tag>,
    /// What `[rules]` accepts.
    pub params: Vec<Param>,
    /// The game's own agents.
    pub agents: Vec<AgentKind>,
    /// The kind of agent in every seat when a file names none.
    pub default_agent: String,
    /// What [`Game::measure`](super::Game::measure) reports, in that order.
    pub metrics: Vec<Metric>,
    /// The kinds of move, by [`ActionId`].
    pub actions: Vec<Term>,
    /// What priority rules can ask about a state, by [`FeatureId`].
    pub features: Vec<Term>,
    /// What priority rules can ask about a move, by [`FeatureId`].
    pub move_features: Vec<Term>,
    /// How quickly the rules run.
    pub pace: Pace,
    /// What readers should see for the name of a card, a setting, a metric, an action or an agent, by that name.
    pub names: Vec<(String, String)>,
    /// How a rulebook would give a setting's value, such as "stay once your numbers add up to {value}". Each is
    /// under `RULE`, `DECK.FIELD`, `PACKED.FIELD` or `KIND.SETTING`, and `{owner}` is the card, the seat or the agent.
    pub sentences: Vec<(String, String)>,
    /// Japanese for its title, caveat, names and sentences, by their English.
    pub japanese: Vec<(String, String)>,
}

impl GameInfo {
    /// The game's own agents that are not slow and need no settings, the default one first.
    pub fn quick_agents(&self) -> Vec<&str> {
        let quick = self.agents.iter().filter(|kind| kind.pace != Pace::Slow);
        let ready = quick.filter(|kind| kind.params.iter().all(|param| param.default.is_some()));
        let mut names: Vec<&str> = ready.map(|kind| kind.name.as_str()).collect();
        names.sort_by_key(|&name| name != self.default_agent);
        names
    }

    /// A game with no parameters, played by `random` at its largest table.
    pub fn new(name: &str, title: &str, players: RangeInclusive<usize>) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            summary: String::new(),
            caveat: None,
            version: 1,
            reading_version: 1,
            usual_players: *players.end(),
            players,
            players_except: Vec::new(),
            rivalry: Rivalry::Seats,
            lowest_wins: false,
            tags: Vec::new(),
            params: Vec::new(),
            agents: Vec::new(),
            default_agent: "random".to_owned(),
            metrics: Vec::new(),
            actions: Vec::new(),
            features: Vec::new(),
            move_features: Vec::new(),
            pace: Pace::Fast,
            names: Vec::new(),
            sentences: Vec::new(),
            japanese: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn win_condition(&self) -> WinCondition {
        WinCondition { rivalry: self.rivalry, lowest_wins: self.lowest_wins }
    }

    /// Every table size that it allows, from the smallest.
    pub fn table_sizes(&self) -> impl Iterator<Item = usize> {
        self.players.clone().filter(|size| !self.players_except.contains(size))
    }

    /// The names in the decks of these rules.
    pub fn cards<'a>(&'a self, rules: &'a Settings) -> impl Iterator<Item = &'a str> {
        self.cards_with_fields(rules).map(|(name, _)| name)
    }

    #[doc(hidden)]
    pub fn cards_with_fields<'a>(&'a self, rules: &'a Settings) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let decks = self.params.iter().filter(|param| matches!(param.kind, Kind::Deck(_)));
        decks.filter_map(|deck| rules.0.get(&deck.name)).flat_map(Value::entries)
    }

    /// The game's own name for one that a Japanese report has printed. Any other name stays as it is.
    pub fn in_own_words<'a>(&'a self, name: &'a str) -> &'a str {
        lab_text::language::untranslated(&self.japanese, name)
    }

    pub fn glossary(&self) -> Glossary {
        Glossary { japanese: self.japanese.clone(), names: self.names.clone(), sentences: self.sentences.clone() }
    }

    pub fn tag_ids(&self) -> impl Iterator<Item = TagId> + Clone + use<> {
        (0..self.tags.len()).map(TagId::new)
    }

    pub fn tag(&self, id: TagId) -> &Tag {
        &self.tags[id.index()]
    }
}

/// [`GameInfo::japanese`], or its like, from a list in the source.
pub fn glossary(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(english, japanese)| (english.to_owned(), japanese.to_owned())).collect()
}

/// Roughly how long a game takes. It sizes the blocks of work and never affects a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// Microseconds.
    Fast,
    /// Up to a millisecond or so.
    Moderate,
    /// Longer, as with search.
    Slow,
}

/// A kind of agent, and the parameters it takes.
#[derive(Clone, Debug)]
pub struct AgentKind {
    pub name: String,
    pub help: String,
    pub params: Vec<Param>,
    pub pace: Pace,
}

impl AgentKind {
    /// A kind that decides quickly.
    pub fn new(name: &str, help: &str, params: Vec<Param>) -> Self {
        Self { name: name.to_owned(), help: help.to_owned(), params, pace: Pace::Fast }
    }

    /// Says how long a game with this agent takes.
    #[must_use]
    pub fn paced(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }
}

/// How a figure is shown and bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// A plain number.
    Amount,
    /// A share from 0 to 1, shown as a percentage.
    Rate,
}

/// Something that a game measures once it has finished. It becomes a column of the results.
#[derive(Clone, Debug)]
pub struct Metric {
    pub term: Term,
    pub unit: Unit,
    pub per_seat: bool,
    pub is_ratio: bool,
}

impl Metric {
    /// One figure a game.
    pub fn new(name: &str, unit: Unit, help: &str) -> Self {
        Self { term: Term::new(name, help), unit, per_seat: false, is_ratio: false }
    }

    /// One figure for each seat instead, in columns `seat1_NAME` and so on.
    #[must_use]
    pub fn per_seat(self) -> Self {
        Self { per_seat: true, ..self }
    }

    /// Says that it comes from [`Measures::ratio`](super::Measures::ratio), with a count that varies. `games.parquet`
    /// then keeps the count too, so that `lab slice` weights the games as the summary does.
    #[must_use]
    pub fn ratio(self) -> Self {
        Self { is_ratio: true, ..self }
    }
}

/// A fact that results are split by. Its values are not declared: they are whatever finished games report, up to
/// [`Tag::MOST_VALUES`] of them.
#[derive(Clone, Debug)]
pub struct Tag {
    pub term: Term,
    pub per_seat: bool,
}

impl Tag {
    /// The most values that one tag may have in a case, and the most names of teams. Each value gets columns,
    /// and each pair of values a matchup.
    pub const MOST_VALUES: usize = 100;

    /// A fact about each seat, such as its character, from [`Game::seat_tag`](super::Game::seat_tag).
    pub fn of_seat(name: &str, help: &str) -> Self {
        Self { term: Term::new(name, help), per_seat: true }
    }

    /// A fact about the whole game, such as how it ended, from [`Game::game_tag`](super::Game::game_tag).
    pub fn of_game(name: &str, help: &str) -> Self {
        Self { term: Term::new(name, help), per_seat: false }
    }

    pub fn name(&self) -> &str {
        &self.term.name
    }
}

/// A position in [`GameInfo::tags`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TagId(u16);

impl TagId {
    /// The tag at `index`, counted from 0.
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// The position, counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A name that users may write, with its meaning.
#[derive(Clone, Debug)]
pub struct Term {
    pub name: String,
    pub help: String,
    /// Whether the lab has added it, in case the game needs it.
    pub is_implied: bool,
}

impl Term {
    /// A name and its meaning.
    pub fn new(name: &str, help: &str) -> Self {
        Self { name: name.to_owned(), help: help.to_owned(), is_implied: false }
    }
}

/// A position in [`GameInfo::actions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionId(pub usize);

/// A position in [`GameInfo::features`] or [`GameInfo::move_features`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FeatureId(pub usize);

/// Declares an enum together with the [`Term`] of each variant, so that the two cannot drift apart.
#[macro_export]
macro_rules! terms {
    ($visibility:vis enum $name:ident { $($variant:ident = $term:literal : $help:literal,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name { $($variant,)+ }

        impl $name {
            $visibility fn terms() -> Vec<$crate::Term> {
                vec![$($crate::Term::new($term, $help),)+]
            }

            #[allow(dead_code, reason = "actions are only ever turned into indices")]
            #[inline(always)]
            fn at(index: usize) -> Self {
                match index {
                    $(index if index == Self::$variant as usize => Self::$variant,)+
                    _ => unreachable!("ids come from `terms`"),
                }
            }
        }
    };
}
