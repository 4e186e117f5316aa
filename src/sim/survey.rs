//! What must be known of a set of rules before its games are counted, and which no game declares.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use lab_engine::{GameInfo, Playable, Stream};

use super::Setup;
use super::random_game::RandomGame;
use super::turn_order::TurnOrder;

/// A game that has counted no round after this many decisions is taken to have none.
const MOST_DECISIONS_BEFORE_A_ROUND: usize = 1000;

#[derive(Clone, Debug)]
pub struct Survey {
    pub turn_order: TurnOrder,
    /// If not, a game's length is its number of decisions.
    pub has_rounds: bool,
}

impl Survey {
    /// Of rules that count their rounds, and whose seats play in order.
    pub(crate) fn plain(players: usize) -> Self {
        Self { turn_order: TurnOrder::by_seat(players), has_rounds: true }
    }

    /// What tells these counts from others in the ledger. It is empty for rules that are counted the plain way.
    pub fn stored_text(&self) -> String {
        let turns = self.turn_order.draw().map(|draw| format!(" {}", draw.stored_text()));
        turns.unwrap_or_default() + if self.has_rounds { "" } else { " decisions" }
    }

    pub(crate) fn of<G: Playable>(game: &G, info: &GameInfo, players: usize) -> Self {
        let has_rounds = has_rounds(game);
        // The audit and the run report faults, each with the game that shows it.
        game.take_fault();
        let turn_order =
            if info.rivalry.has_one_side(players) { TurnOrder::by_seat(players) } else { TurnOrder::of(game, players) };
        game.take_fault();
        Self { turn_order, has_rounds }
    }
}

fn has_rounds<G: Playable>(game: &G) -> bool {
    let mut played = RandomGame::new(game, Stream::new(0), Stream::new(1));
    for _ in 0..MOST_DECISIONS_BEFORE_A_ROUND {
        if played.seat().is_none() || game.has_rounds(&played.state) {
            break;
        }
        played.step();
    }
    game.has_rounds(&played.state)
}

/// The surveys made so far, by a hash of the table size and the rules.
#[derive(Default)]
pub(crate) struct Surveys(Mutex<HashMap<u128, Survey>>);

impl Surveys {
    pub fn get_or_make(&self, setup: &Setup, make: impl FnOnce() -> Survey) -> Survey {
        let key = xxhash_rust::xxh3::xxh3_128(format!("{} {}", setup.players, setup.rules.0).as_bytes());
        let made = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = made().get(&key).cloned();
        known.unwrap_or_else(|| {
            let survey = make();
            made().insert(key, survey.clone());
            survey
        })
    }
}
