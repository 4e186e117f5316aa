//! What a learned player is made of: the [`Layout`] of what it reads, and the [`Network`] that weighs it.
//! `learn/` trains one, and `agents/learned/` seats it. `docs/learned.md` gives the method.

mod briefing;
mod column;
mod file;
mod growth;
mod layout;
mod lists;
mod network;
mod player;
mod prompt;
mod record;
mod row;
mod sample;
mod scale;

pub(crate) use briefing::Briefing;
pub(crate) use file::{Unreadable, pack, unpack};
pub(crate) use growth::Survey;
pub(crate) use layout::{ItemId, ItemKind, Layout, Part, SlotId};
pub(crate) use network::{Gradient, Network, Thought};
pub(crate) use player::{Origin, Player};
pub(crate) use prompt::Prompt;
pub(crate) use record::{Habit, Habits, Opponent, Record, Score, Trend};
pub(crate) use row::{Row, WIDTH};
pub(crate) use sample::Sample;
