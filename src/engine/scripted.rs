//! What a script can do for agents and checks, beyond what every game does.

use super::{Game, Glimpse, Invalid, Sight, Stream, Value};

/// Rules whose states and moves are data that can be read by name, and that are costly to call a move at a time.
#[doc(hidden)]
pub trait Scripted<G: Game> {
    /// Whether the word comes anywhere in the script or its rules. One that does not must be a slip.
    fn knows(&self, word: &str) -> bool;

    /// A field of the move, of its card, or of the state, as an expression sees it.
    fn read(&self, state: &G::State, chosen: G::Move, name: &str) -> f64;

    /// Whether the move is this text or number, or has it in a field.
    fn mentions(&self, state: &G::State, chosen: G::Move, word: &Value) -> bool;

    /// Rebuilds one of the lab's agents from its portrait, for [`Game::play_unattended`].
    fn adopt(&self, portrait: &Value) -> Result<G::Bot, Invalid>;

    /// The decisions that each line of an adopted priority list has made, and then its fallback.
    fn decisions(&self, adopted: &G::Bot) -> Vec<u64>;

    /// Plays up to this many moves, taking from `stream` just what [`Stream::pick`] and [`Game::apply`] would.
    fn play_at_random(&self, state: &mut G::State, stream: &mut Stream, most_moves: usize);

    /// The words that other seats hear for a move, where [`Game::describe`] would give too much away.
    fn describe_to_others(&self, state: &G::State, chosen: G::Move) -> Option<String>;

    /// What one of the script's agents picks when it is shown only these moves. `None` if it cannot cope with that.
    fn choose_among(&self, bot: &G::Bot, state: &G::State, moves: &[G::Move], seed: u64) -> Option<G::Move>;

    /// The decision as it truly is.
    fn glimpse(&self, state: &G::State) -> Option<Glimpse>;

    /// The same with the deciding seat's guess in place of its secrets. `None` if the game has no secrets.
    fn glimpse_guess(&self, state: &G::State, seed: u64) -> Option<Glimpse>;

    /// Reads the decision as `reader` says, from a guess if it says so.
    fn look(&self, state: &G::State, reader: &Reader, seed: u64, sight: &mut Sight);

    /// Looks for slips in a few games between these agents.
    fn audit(&self, agents: &[Auditee]) -> Vec<Slip>;
}

/// An agent at a table that is audited.
#[doc(hidden)]
pub struct Auditee {
    pub name: String,
    /// A random player stands in for what the script cannot adopt.
    pub portrait: Value,
    /// Whether it plays on copies of the state.
    pub searches: bool,
}

/// Something in a script that would give a wrong answer and no error.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slip {
    Certain(String),
    /// It may be meant.
    Possible(String),
}

/// Which parts of a decision to read, and into which slots.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Reader {
    /// Equal only for equal portraits.
    pub id: u64,
    pub portrait: Value,
}
