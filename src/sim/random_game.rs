//! Plays the beginning of a game with random moves, to see who decides. No agent is asked, so none can tell.

use lab_engine::{Playable, Seat, Stream};

use super::driver::legal_moves;

/// A game that goes on by random moves.
pub(crate) struct RandomGame<'a, G: Playable> {
    game: &'a G,
    pub state: G::State,
    pub chance: Stream,
    pub choices: Stream,
}

impl<'a, G: Playable> RandomGame<'a, G> {
    pub fn new(game: &'a G, mut chance: Stream, choices: Stream) -> Self {
        Self { game, state: game.start(&mut chance), chance, choices }
    }

    /// Who decides next, or `None` once the game is over.
    pub fn seat(&self) -> Option<Seat> {
        self.game.turn(&self.state)
    }

    pub fn legal_moves(&self) -> Vec<G::Move> {
        self.seat().map_or(Vec::new(), |_| legal_moves(self.game, &self.state))
    }

    /// `None` once the game is over.
    pub fn pick(&mut self) -> Option<G::Move> {
        let moves = self.legal_moves();
        (!moves.is_empty()).then(|| self.choices.pick(&moves))
    }

    pub fn apply(&mut self, chosen: G::Move) {
        self.game.apply(&mut self.state, chosen, &mut self.chance);
    }

    /// Makes one decision, unless the game is over.
    pub fn step(&mut self) {
        if let Some(chosen) = self.pick() {
            self.apply(chosen);
        }
    }

    pub fn after(mut self, decisions: usize) -> Self {
        (0..decisions).for_each(|_| self.step());
        self
    }

    /// The seat of each decision from here. A move is made only when the next seat is asked for.
    pub fn deciders(mut self) -> impl Iterator<Item = Seat> {
        (0..).map_while(move |made: usize| {
            if made > 0 {
                self.step();
            }
            self.seat()
        })
    }
}
