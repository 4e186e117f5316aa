use crate::engine::{Agent, Fault, Game, Luck, Seat};

/// Plays any legal move, each as likely.
pub(crate) struct Random<G: Game> {
    moves: Vec<G::Move>,
}

impl<G: Game> Default for Random<G> {
    fn default() -> Self {
        Self { moves: Vec::new() }
    }
}

impl<G: Game> Agent<G> for Random<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        self.moves.clear();
        game.legal_moves(state, &mut self.moves);
        if self.moves.is_empty() {
            return Err(Fault::new(format!("it is the turn of {seat}, which has no legal move")));
        }
        Ok(luck.stream().pick(&self.moves))
    }
}
