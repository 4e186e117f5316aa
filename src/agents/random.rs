//! The `random` agent.

use lab_engine::{Agent, Fault, Luck, Pace, Playable, Seat};

use crate::kind::{BuildRequest, Built};
use crate::moves::list_moves;
use crate::{AnyAgent, GeneralKind, Needs, SeatedAgent, Unattended};

pub(crate) const KIND: GeneralKind = GeneralKind {
    name: "random",
    help: "any legal move, each as likely",
    params: |_| Vec::new(),
    pace: Pace::Fast,
    needs: Needs::Nothing,
    revision: 1,
};

pub(crate) fn build<G: Playable>(_: BuildRequest<'_, G>) -> Built<G> {
    Ok(AnyAgent::other(Random::<G> { moves: Vec::new() }))
}

struct Random<G: Playable> {
    moves: Vec<G::Move>,
}

impl<G: Playable> Agent<G> for Random<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        list_moves(game, state, seat, &mut self.moves).map(|moves| luck.stream().pick(moves))
    }
}

impl<G: Playable> SeatedAgent<G> for Random<G> {
    fn unattended(&self) -> Unattended<'_, G::Bot> {
        Unattended::Random
    }
}
