//! Which moves are legal.

use super::board::{Area, Space};
use super::config::Tavern;
use super::pantry::Ingredient;
use super::state::{Action, Decision, Move, State};

impl Tavern {
    pub(super) fn list_moves(&self, state: &State, moves: &mut impl Extend<Move>) {
        let me = state.me();
        match state.decision {
            Decision::Pick => {
                moves.extend(Action::ALL.into_iter().filter(|&action| !state.taken.contains(action)).map(Move::Pick));
            }
            Decision::Serve => {
                let servable = state.display.slots().filter(|&slot| me.hand.covers(state.display.order(slot)));
                moves.extend(servable.map(Move::Serve).chain([Move::Pass]));
            }
            Decision::Walk => moves.extend(self.tiles_in_reach(state).chain([Space::START]).map(Move::Walk)),
            Decision::Lay => moves.extend(state.building_sites().map(Move::Lay)),
            Decision::Gain => moves.extend(Ingredient::all().map(Move::Gain)),
            Decision::Play => {
                let affordable = (0..me.held).filter(|&position| self.can_pay_for(state, position));
                moves.extend(affordable.map(Move::Play).chain([Move::Keep]));
            }
            Decision::Pay => moves.extend(me.hand.kinds().map(Move::Pay)),
            Decision::Discard => moves.extend(me.hand.kinds().map(Move::Discard)),
            Decision::Over => {}
        }
    }

    /// The face-up tiles that the acting player may move to or stay on.
    #[inline(always)]
    pub(super) fn tiles_in_reach(&self, state: &State) -> Area {
        let (here, steps) = (state.me().pawn, self.move_range + u8::from(state.is_picker()));
        let mut reach = if steps == 0 { Area::of(here) } else { Area::around(here) & state.laid };
        for _ in 1..steps {
            reach = reach.grown() & state.laid;
        }
        (reach & state.face_up) - (state.pawns - Area::of(here))
    }

    #[inline(always)]
    pub(super) fn can_pay_for(&self, state: &State, position: u8) -> bool {
        let card = state.me().marketing[usize::from(position)];
        i16::from(self.decks.marketing[card].cost) <= state.me().hand.size()
    }
}
