//! The contracts between games, agents and the rest of the lab.
//!
//! A [`Game`] holds the rules, an [`Agent`] only chooses, and a [`Host`] supplies chance. A
//! [`GameInfo`] tells the lab which parameters, agents and metrics the game has.

mod card;
mod contest;
mod error;
mod expansion;
mod game;
mod host;
mod info;
mod name;
mod observation;
mod params;
mod pile;
mod playable;
mod rivalry;
mod rules_only;
mod scores;
mod script_words;
mod scripted;
mod seat;
mod sides;
mod stream;
mod value;
mod vectorised;
mod win_condition;

pub use card::CardId;
pub use contest::{Contest, Lifetime};
pub use error::{Fault, Invalid};
pub use error::{nearest, suggest};
pub use expansion::{
    Abstraction, Branch, Expandable, ExpandedMove, Expansion, Finish, Obstacle, Opponents, Position, PositionKey, Side,
    Successor,
};
pub use game::{Agent, Game, Measures, NoBot, Outcome};
pub use host::{Host, StackedDeck};
pub use info::glossary;
pub use info::{ActionId, AgentKind, FeatureId, GameInfo, Metric, Pace, Tag, TagId, Term, Unit};
pub use name::Name;
pub use observation::{Atom, Datum, Observation, RawObservation, SlotValue, TriedMove};
pub use params::{Field, Kind, Param, Settings};
pub use pile::Pile;
pub use playable::{Choose, Playable, apply_each};
pub use rivalry::Rivalry;
pub use rules_only::RulesOnly;
pub use scores::Scores;
pub use script_words::{ScriptWords, WordRole};
pub use scripted::{AuditFinding, AuditedAgent, MoveText, ReadingPlan, Scripted, StateAccess};
pub use seat::{MAX_SEATS, Seat, SeatSet};
pub use sides::Sides;
pub use stream::{Luck, Stream};
pub use value::Value;
pub use vectorised::vectorised;
pub use win_condition::WinCondition;
