//! What a script can do for agents and checks, beyond what every game does.

use super::{
    Abstraction, Expandable, Expansion, Game, Invalid, Name, Observation, Obstacle, RawObservation, ScriptWords,
    Stream, Value,
};

/// Rules whose states and moves are data that can be read by name, and that are costly to call a move at a time.
pub trait Scripted<G: Game>: ScriptWords + Expandable {
    /// A field of the move, of its card, or of the state, as an expression sees it.
    fn read(&self, state: &G::State, chosen: G::Move, name: &str) -> f64;

    /// Whether the move is this text or number, or has it in a field.
    fn mentions(&self, state: &G::State, chosen: G::Move, word: &Value) -> bool;

    /// Every text in the legal moves but their actions, any of which may be a card.
    fn texts_in_moves(&self, state: &G::State) -> Vec<MoveText>;

    /// Rebuilds one of the lab's agents from its definition, for [`Playable::play_unattended`](super::Playable::play_unattended).
    fn adopt(&self, definition: &Value) -> Result<G::Bot, Invalid>;

    /// Has its games share one run of the script's top level, and says whether they will. They must be unattended.
    ///
    /// A game then goes as it would have, or fails. After a fault, rules that are built anew on this thread decline.
    fn reuse_top_level(&self) -> bool;

    /// The decisions that each line of an adopted priority list has made, and then its fallback.
    fn decisions(&self, adopted: &G::Bot) -> Vec<u64>;

    /// Plays up to this many moves, taking from `stream` just what [`Stream::pick`] and [`Game::apply`] would.
    fn play_at_random(&self, state: &mut G::State, stream: &mut Stream, most_moves: usize);

    /// The words that other seats hear for a move, where [`Game::describe`] would give too much away.
    fn describe_to_others(&self, state: &G::State, chosen: G::Move) -> Option<String>;

    /// What one of the script's agents picks when it is shown only these moves. `None` if it cannot cope with that.
    fn choose_among(&self, bot: &G::Bot, state: &G::State, moves: &[G::Move], seed: u64) -> Option<G::Move>;

    /// The decision as it truly is.
    fn raw_observation(&self, state: &G::State) -> Option<RawObservation>;

    /// The same with the deciding seat's guess in place of its secrets. `None` if the game has no secrets.
    fn raw_observation_of_guess(&self, state: &G::State, seed: u64) -> Option<RawObservation>;

    /// Reads the decision as `plan` says, from a guess if the script has `hide`.
    fn observe(&self, state: &G::State, plan: &ReadingPlan, seed: u64, observation: &mut Observation);

    /// Whether it has `hide`, or asks questions whose answers other seats may not hear.
    fn may_keep_secrets(&self, state: &G::State) -> bool;

    /// Plays the moves at these places among the legal ones, each on a copy of the guess that was last observed and with
    /// the chance that `seed` gives, and reads what it has done. It tries none if a guess would cost too much.
    fn try_moves(&self, state: &G::State, places: &[usize], seed: u64, tried: &mut Observation);

    /// All that can follow the present decision. Its moves are in the order of the legal ones.
    fn expand_state(&self, abstraction: &Abstraction, state: &G::State) -> Result<Expansion, Obstacle>;

    /// Looks for slips in a few games between these agents.
    fn audit(&self, agents: &[AuditedAgent]) -> Vec<AuditFinding>;

    /// Names the parts of the state that may be secret though the script does not say so, with the lines that would.
    /// `None` too if none of these agents could peek.
    fn unsettled_secrets(&self, agents: &[AuditedAgent]) -> Option<String>;
}

/// A text in a legal move.
#[derive(Clone, Copy)]
pub struct MoveText {
    /// The move's place among the legal ones.
    pub place: usize,
    /// The move's action and the field that the text is in, such as `buy card`.
    pub role: Name,
    pub text: Name,
}

/// An agent at a table that is audited.
pub struct AuditedAgent {
    pub name: String,
    /// A random player stands in for what the script cannot adopt.
    pub definition: Value,
    /// The most that it, or an agent that it hands decisions to, is given.
    pub access: StateAccess,
}

/// What the lab gives an agent of the state, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StateAccess {
    /// Only what the designer has written it to read.
    AsWritten,
    /// The seat's view.
    View,
    /// All that the game does not hide.
    Reads,
    /// The same, and copies to play on.
    Copies,
}

/// Something in a script that would give a wrong answer and no error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AuditFinding {
    Certain(String),
    /// It may be meant.
    Possible(String),
}

/// Which parts of a decision to read, and into which slots.
#[derive(Clone, Debug)]
pub struct ReadingPlan {
    /// Equal only for equal plans.
    pub id: u64,
    pub definition: Value,
}
