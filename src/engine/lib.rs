//! The contracts between games, agents and the rest of the lab.
//!
//! A [`Game`] holds the rules, an [`Agent`] only chooses, and a [`Host`] supplies chance. A
//! [`GameInfo`] tells the lab which parameters, agents and metrics the game has.

mod agent;
mod contest;
mod error;
mod game;
mod host;
mod info;
mod name;
mod params;
mod pile;
mod scores;
mod scripted;
mod seat;
mod sides;
mod sight;
mod stream;
mod value;
mod vectorised;

pub use agent::{Agent, NoBot};
pub use contest::{Contest, Lifetime};
pub use error::{Fault, Invalid};
pub use error::{nearest, suggest};
pub use game::apply_each;
pub use game::{Choose, Game, Measures, Outcome};
pub use host::{Host, StackedDeck};
pub use info::glossary;
pub use info::{ActionId, AgentKind, FeatureId, GameInfo, Metric, Pace, Tag, TagId, Term, Unit};
pub use name::Name;
pub use params::{Field, Kind, Param, Settings};
pub use pile::{CardId, Pile};
pub use scores::Scores;
pub use scripted::{Auditee, Reader, Scripted, Slip};
pub use seat::{MAX_SEATS, Seat, SeatSet};
pub use sides::Rivalry;
pub use sides::Sides;
pub use sight::{Atom, Datum, Glimpse, Sight, SlotValue};
pub use stream::{Luck, Stream};
pub use value::Value;
pub use vectorised::vectorised;
