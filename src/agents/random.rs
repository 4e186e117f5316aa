use super::AnyAgent;
use lab_engine::{Agent, Fault, Game, Luck, Seat};
use lab_text::language::tr;
use lab_text::words::seat_words;

/// Plays any legal move, each as likely.
pub struct Random<G: Game> {
    moves: Vec<G::Move>,
}

impl<G: Game> Default for Random<G> {
    fn default() -> Self {
        Self { moves: Vec::new() }
    }
}

impl<G: Game> Agent<G> for Random<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        list_moves(game, state, seat, &mut self.moves).map(|moves| luck.stream().pick(moves))
    }
}

/// Any agent, but with a chance of a random move at each decision.
pub struct Blundering<G: Game> {
    pub chance: f64,
    pub agent: AnyAgent<G>,
    pub random: Random<G>,
}

impl<G: Game> Agent<G> for Blundering<G> {
    #[inline(never)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        if luck.stream().happens(self.chance) {
            self.random.choose(game, state, seat, luck)
        } else {
            self.agent.choose(game, state, seat, luck)
        }
    }
}

/// Fills `moves` with the legal ones, of which there must be at least one.
#[inline]
pub(crate) fn list_moves<'a, G: Game>(
    game: &G,
    state: &G::State,
    seat: Seat,
    moves: &'a mut Vec<G::Move>,
) -> Result<&'a [G::Move], Fault> {
    moves.clear();
    game.legal_moves(state, moves);
    if moves.is_empty() {
        Err(Fault::new(tr!(
            "it is the turn of {seat}, which has no legal move",
            "{seat}の手番ですが、選べる手がありません",
            seat = seat_words(seat.number())
        )))
    } else {
        Ok(moves)
    }
}
