//! What a playout is worth to each seat.

use lab_engine::{MAX_SEATS, Playable, Scores, Seat, Sides};

use super::evaluator::Rewards;

/// What the lead counts for in a finished game, beside the win. It is too little to trade a win for, but it tells
/// moves apart that have been tried too seldom for their wins to.
const LEAD_WEIGHT: f64 = 0.01;

/// Judges the playouts of one decision.
pub(super) trait RewardFunction {
    /// Whether it must see every move. If not, a script can play the random ones without leaving its VM.
    const WATCHES: bool = false;

    /// A playout starts from this guess.
    fn begin<G: Playable>(&mut self, _game: &G, _state: &G::State) {}

    /// A move of the playout has led here.
    fn watch<G: Playable>(&mut self, _game: &G, _state: &G::State) {}

    /// The playout has stopped here, at the end of the game or at the horizon.
    fn rewards<G: Playable>(&mut self, game: &G, end: &G::State) -> Rewards;

    /// How far apart good and bad rewards lie. Exploration is in proportion to it.
    fn range(&self) -> f64 {
        1.0
    }
}

/// The changes in standing so far, which say what a large change is in this game.
#[derive(Default)]
pub(super) struct Swings {
    total: f64,
    count: f64,
}

impl Swings {
    /// Counts a change, and gives it as a figure from 0 to 1. No change is a half.
    #[inline]
    pub fn progress(&mut self, change: f64) -> f64 {
        self.total += change.abs();
        self.count += 1.0;
        0.5 + 0.5 * change / (change.abs() + self.total / self.count).max(f64::MIN_POSITIVE)
    }
}

/// Gives a seat its side's share of the win or, short of the end, the progress of its side's lead.
pub(super) struct Competitive {
    /// Those at the end of the latest playout.
    sides: Sides,
    leads_before: [f64; MAX_SEATS],
    rounds_before: u32,
    swings: Swings,
}

impl Competitive {
    /// `sides` are those of `guessed`.
    pub fn new<G: Playable>(game: &G, guessed: G::State, sides: Sides, rounds_before: u32) -> Self {
        let standings = Scores::of(game, &guessed, sides.players()).by_side(&sides);
        let mut leads_before = [0.0; MAX_SEATS];
        for seat in Seat::all(sides.players()) {
            leads_before[seat.index()] = standings.lead(seat);
        }
        Self { sides, leads_before, rounds_before, swings: Swings::default() }
    }
}

impl RewardFunction for Competitive {
    fn rewards<G: Playable>(&mut self, game: &G, end: &G::State) -> Rewards {
        let players = self.sides.players();
        let outcome = game.turn(end).is_none().then(|| game.outcome(end));
        self.sides.read_teams(game, end);
        let standings = Scores::of(game, end, players).by_side(&self.sides);
        let mut rewards = [0.0; MAX_SEATS];
        for seat in Seat::all(players) {
            let progress = self.swings.progress(standings.lead(seat) - self.leads_before[seat.index()]);
            rewards[seat.index()] = match outcome.map(|outcome| self.sides.share(outcome, seat)) {
                // Alone, nearly every game is a win, so its score and its speed count too.
                Some(share) if players == 1 => {
                    let speed = 1.0 / (1.0 + f64::from(game.rounds(end).saturating_sub(self.rounds_before)) / 4.0);
                    (share + progress + share * speed) / 2.5
                }
                Some(share) => share + LEAD_WEIGHT * progress,
                None => progress,
            };
        }
        rewards
    }
}
