use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

use super::{ActionId, Fault, FeatureId, Host, Invalid, Luck, Name, Seat, SeatSet, Settings, TagId};
use lab_text::language::tr;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These seats share the win. The set is empty when everyone lost, as to a dealer. A team wins if any of its
    /// seats is here.
    Won(SeatSet),
    /// It was stopped at a limit, and has no winner.
    Capped,
}

impl Outcome {
    /// This seat's share of the win in a game without teams: 1/k in a k-way tie.
    pub fn share(self, seat: Seat) -> f64 {
        match self {
            Self::Won(winners) if winners.contains(seat) => 1.0 / winners.len() as f64,
            _ => 0.0,
        }
    }
}

/// The rules of a game, with its parameters and table size fixed.
///
/// A game is a series of decisions, each by one seat. Anything that needs no decision happens inside
/// [`Game::start`] or [`Game::apply`]. Simultaneous moves are decisions in a row, kept in the state
/// until the last is made and hidden by [`Game::resample_hidden`].
///
/// Faster ways to play the same rules, and protocols for outside bots, are in [`Playable`](super::Playable).
pub trait Game: Sized {
    /// Everything that changes during a game. Search clones it often.
    type State: Clone;
    /// One decision.
    type Move: Copy + Eq + Hash + Debug;
    /// The game's own agents, usually an enum; [`NoBot`] if it has none.
    type Bot: Agent<Self>;

    /// Whether the rules end every game by themselves, whatever the agents do. If not, the lab counts
    /// decisions and caps a game at 100,000.
    const ALWAYS_ENDS: bool = false;

    /// Sets up a game, as far as the first decision.
    fn start(&self, host: &mut impl Host) -> Self::State;

    /// Who decides next, or `None` once the game is over.
    fn turn(&self, state: &Self::State) -> Option<Seat>;

    /// Adds the legal moves, at least one, of a game that is not over.
    fn legal_moves(&self, state: &Self::State, moves: &mut impl Extend<Self::Move>);

    /// Plays a legal move, and carries on as far as the next decision.
    fn apply(&self, state: &mut Self::State, chosen: Self::Move, host: &mut impl Host);

    /// The result of a game that is over.
    fn outcome(&self, state: &Self::State) -> Outcome;

    /// The team of a seat, in a game of [`Rivalry::Teams`](super::Rivalry::Teams).
    ///
    /// Results go by the teams at the end, when every seat must have one. Search also asks during the game, of a
    /// state whose hidden parts it has guessed. `None` then means that the seat has no team yet.
    fn team(&self, _state: &Self::State, _seat: Seat) -> Option<Name> {
        None
    }

    /// A seat's value of one of [`GameInfo::tags`](super::GameInfo::tags), in a finished game. `None` leaves the
    /// seat out of that tag.
    fn seat_tag(&self, _state: &Self::State, _tag: TagId, _seat: Seat) -> Option<Name> {
        None
    }

    /// The same for a tag [of the game](super::Tag::of_game).
    fn game_tag(&self, _state: &Self::State, _tag: TagId) -> Option<Name> {
        None
    }

    /// How many rounds have begun.
    fn rounds(&self, state: &Self::State) -> u32;

    /// The current score of a seat. Higher is better, unless [`GameInfo::lowest_wins`](super::GameInfo::lowest_wins).
    fn score(&self, state: &Self::State, seat: Seat) -> f64;

    /// A legal move in the game's words, to follow "seat 2": "serves stew". A replay leaves out a
    /// move whose words are empty.
    fn describe(&self, state: &Self::State, chosen: Self::Move) -> String;

    /// What `seat` can see, in lines for a person or an outside bot. When it is empty, they get the
    /// scores and features alone.
    fn view(&self, _state: &Self::State, _seat: Seat) -> String {
        String::new()
    }

    /// Whether this is a simultaneous pick, which a person in another seat learns of only after making theirs.
    fn is_secret(&self, _state: &Self::State, _chosen: Self::Move) -> bool {
        false
    }

    /// Calls `count` with each kind of component, and how many are in use now.
    fn components(&self, _state: &Self::State, _count: &mut impl FnMut(&str, u32)) {}

    /// Builds one of the agents listed in [`GameInfo::agents`](super::GameInfo::agents).
    ///
    /// # Errors
    /// When the settings, each valid alone, make no sense together.
    fn bot(&self, kind: &str, _settings: &Settings) -> Result<Self::Bot, Invalid> {
        Err(Invalid::new(tr!(
            "the game lists the agent `{kind}` but does not build it",
            "ゲームの一覧にはエージェント `{kind}` がありますが、それを作る処理がありません"
        )))
    }

    /// Reports each of [`GameInfo::metrics`](super::GameInfo::metrics), in order, for a finished game.
    fn measure(&self, _state: &Self::State, _measures: &mut impl Measures) {}

    /// Which of [`GameInfo::actions`](super::GameInfo::actions) a legal move is.
    fn action(&self, _state: &Self::State, _chosen: Self::Move) -> ActionId {
        ActionId(0)
    }

    /// One of [`GameInfo::features`](super::GameInfo::features), as the deciding seat sees it.
    fn feature(&self, _state: &Self::State, _feature: FeatureId) -> f64 {
        0.0
    }

    /// One of [`GameInfo::move_features`](super::GameInfo::move_features), for a legal move.
    fn move_feature(&self, _state: &Self::State, _chosen: Self::Move, _feature: FeatureId) -> f64 {
        0.0
    }

    /// A number for a legal move that is the same for the same move in any state, so that search can
    /// recognise it again. The default suits any game whose moves are not positions in a list.
    fn move_key(&self, _state: &Self::State, chosen: Self::Move) -> u64 {
        BuildHasherDefault::<LastingHasher>::default().hash_one(chosen)
    }

    /// Replaces all that `seat` cannot see with a fresh guess, which must not depend on the truth.
    fn resample_hidden(&self, _state: &mut Self::State, _seat: Seat, host: &mut impl Host) {
        host.hear_of_no_secrets();
    }

    /// Checks what must always hold, such as that no card is lost. The conformance suite calls it
    /// after every move.
    ///
    /// # Errors
    /// Says what does not hold.
    fn check(&self, _state: &Self::State) -> Result<(), String> {
        Ok(())
    }
}

/// Something that chooses moves.
///
/// One agent may hold several seats, and plays many games in a row. A choice must depend only on the
/// current game and on `luck`, or results would change with the number of threads.
pub trait Agent<G: Game> {
    /// A legal move for `seat`, whose turn it is. It must not rest on what the seat cannot see.
    ///
    /// # Errors
    /// When the agent cannot decide, as when a priority rule divides by zero.
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault>;

    /// For an agent made of rules: how often each has decided so far, then how often none did.
    fn rule_counts(&self) -> &[u64] {
        &[]
    }
}

/// The [`Game::Bot`] of a game with no agents of its own.
#[derive(Clone, Copy, Debug)]
pub enum NoBot {}

impl<G: Game> Agent<G> for NoBot {
    fn choose(&mut self, _: &G, _: &G::State, _: Seat, _: &mut Luck) -> Result<G::Move, Fault> {
        match *self {}
    }
}

/// Saved players know moves by their keys, and the standard hasher may change with Rust.
#[derive(Default)]
struct LastingHasher(u64);

impl Hasher for LastingHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxhash_rust::xxh3::xxh3_64_with_seed(bytes, self.0);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Receives the metrics of one game.
pub trait Measures {
    /// A metric that is a total over a count, such as busts over hands. Its column is the sum of the
    /// totals over the sum of the counts, so `ratio(0.0, 0)` leaves this game out. Totals are kept to about a
    /// millionth, up to ±10^8.
    fn ratio(&mut self, total: f64, count: u32);

    /// A metric whose column is the mean over games.
    #[inline]
    fn value(&mut self, value: f64) {
        self.ratio(value, 1);
    }
}
