use super::{Game, Seat};

/// A programming contest's own protocol, so that bots written for it play unchanged.
pub trait Contest<G: Game> {
    /// How long one process of a bot lives.
    fn lifetime(&self) -> Lifetime;

    /// The exact text that the bot in `seat` is sent.
    fn prompt(&self, state: &G::State, seat: Seat) -> String;

    /// The legal move that a bot's line stands for, or `None` if it does not parse.
    fn read(&self, state: &G::State, seat: Seat, line: &str) -> Option<G::Move>;

    /// What the contest's referee plays for a bot that has failed, if its rules go on after that.
    fn disqualification(&self) -> Option<G::Move> {
        None
    }
}

/// When an outside bot is started afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// For each decision. Its input ends after the prompt.
    Decision,
    /// For each game.
    Game,
}
