//! Plays the games of one fully specified setup, and counts what happened.
//!
//! [`driver`] plays every game. What differs is who watches: nobody in a [`block`], a narrator in a
//! [`replay`], the study's [`trace`], the [`conformance`] checks, the controller of an [`environment`], or a person,
//! in an [`interactive`] game.
//!
//! This is where a game's type is erased: everything above deals in [`Entry`], once a block.

mod block;
mod card_takers;
mod conformance;
mod driver;
mod ending;
mod entry;
mod environment;
mod interactive;
mod keyboard_game;
mod random_game;
mod registry;
mod replay;
mod restricted;
mod result;
mod row;
mod seating;
mod seating_wins;
mod seats;
mod seeds;
mod seen;
mod setup;
mod simulator;
mod sparse;
mod survey;
mod taking;
mod tally;
mod trace;
mod translator;
mod turn_order;
mod wins;

pub use driver::{GameFault, MAX_MOVES};
pub use ending::ending_words;
pub use entry::Entry;
pub use environment::{Controller, DecisionPoint, Episode, SeatOutcome};
pub use interactive::{Event, Interactive};
pub use keyboard_game::{Advisor, KeyboardGame, Refusal, normalised};
pub use registry::GameRegistry;
pub use replay::Transcript;
pub use restricted::{CardFate, CardOutcome, Restriction};
pub use result::{GameResult, Victory, WHOLE_WIN};
pub use row::{GameEnd, GameRow, GameRows, Measurement};
pub use seating::{LineUp, Seating};
pub use seeds::SeedKey;
pub use seen::SeenNames;
pub use setup::{AgentId, Series, Setup};
pub use sparse::Sparse;
pub use survey::Survey;
pub use taking::{Taking, TakingSurvey};
pub use tally::{Forfeits, Ratio, Tally};
pub use trace::{ActionUse, Trace, TracedGame};
pub use translator::{Translator, comma};
pub use turn_order::{StartDraw, TurnOrder};
pub use wins::{Group, Wins};
