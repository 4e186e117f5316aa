//! Moves that are refused to a seat in the middle of a game.

use std::cell::RefCell;
use std::rc::Rc;

use lab_engine::Playable;

/// The moves that the seat now deciding must do without, by their keys. A table's agents share it with whoever sets it.
#[derive(Clone, Default)]
pub struct BarredMoves(Rc<RefCell<Vec<u64>>>);

impl BarredMoves {
    pub fn set(&self, keys: impl Iterator<Item = u64>) {
        let mut barred = self.0.borrow_mut();
        barred.clear();
        barred.extend(keys);
    }

    pub(crate) fn covers<G: Playable>(&self, game: &G, state: &G::State, listed: G::Move) -> bool {
        let barred = self.0.borrow();
        !barred.is_empty() && barred.contains(&game.move_key(state, listed))
    }
}
