//! What must hold at each position of a game, and at its end.

use lab_engine::{Fault, GameInfo, Host, Measures, Outcome, Playable, Seat, SeatSet, Stream};
use lab_text::language::tr;

use super::require::require;
use crate::driver::{Observer, Via, legal_moves};
use crate::replay::Narrator;
use crate::simulator::Simulator;
use crate::{GameResult, SeedKey, Series};

/// The move at which a game is forked, to see that its clone plays on alike.
const FORK_AT: u64 = 5;

/// Says whether the game finished rather than being capped.
pub(super) fn check<G: Playable>(
    simulator: &mut Simulator<G>,
    info: &GameInfo,
    series: &Series,
    index: u64,
) -> Result<bool, Fault> {
    let key = series.key.child(index);
    let players = series.setup.players;
    let mut inspector = Inspector { info, players, key, chance: key.chance(), played: 0, fork: None };
    let mut state = simulator.game.start(&mut inspector);
    let outcome = simulator.play_out(&mut state, simulator.roster.seats(series, index), &mut inspector, Via::PlayOn)?;
    simulator.game.check(&state).map_err(Fault::new)?;
    if let Some(fork) = inspector.fork {
        check_clone(simulator, series, index, fork)?;
    }

    let Outcome::Won(winners) = outcome else { return Ok(false) };
    require(
        winners.iter().all(|seat| SeatSet::all(players).contains(seat)),
        &tr!("a winner is not at the table", "卓にいないプレイヤーが勝者になっています"),
    )?;
    GameResult::of(&simulator.game, &state, info, players, winners)?;
    let mut reported = FiniteMetrics(0);
    simulator.game.measure(&state, &mut reported);
    simulator.game.take_fault().map_or(Ok(()), Err)?;
    require(
        reported.0 == series.setup.metric_count(info),
        &tr!("a listed metric is missing, extra or not finite", "指標に過不足があるか、有限でない値があります"),
    )?;
    Ok(true)
}

fn check_clone<G: Playable>(
    simulator: &mut Simulator<G>,
    series: &Series,
    index: u64,
    original: G::State,
) -> Result<(), Fault> {
    let clone = original.clone();
    let mut play_on = |mut state: G::State| {
        let mut narrator = Narrator::new(series.key.child(index).child(u64::MAX).chance());
        let outcome = simulator.play_out(&mut state, simulator.roster.seats(series, index), &mut narrator, Via::PlayOn);
        outcome.map(|outcome| (outcome, narrator.lines))
    };
    require(
        play_on(original)? == play_on(clone)?,
        &tr!("a clone of the state played on differently", "状態を複製して続けると、違う展開になりました"),
    )
}

/// Checks each position at which a seat decides.
struct Inspector<'a, State> {
    info: &'a GameInfo,
    players: usize,
    key: SeedKey,
    chance: Stream,
    played: u64,
    /// The position at [`FORK_AT`], or the last of a shorter game.
    fork: Option<State>,
}

impl<State> Host for Inspector<'_, State> {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }
}

impl<G: Playable> Observer<G> for Inspector<'_, G::State> {
    const CHECKS_MOVES: bool = true;

    fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        ask: impl FnOnce() -> Result<G::Move, Fault>,
    ) -> Result<Option<G::Move>, Fault> {
        require(
            seat.index() < self.players,
            &tr!("it is the turn of a seat that is not at the table", "卓にいないプレイヤーの手番になっています"),
        )?;
        let chosen = ask()?;
        check_moves(game, state, self.info)?;
        check_hiding(game, state, seat, self.key.child(self.played).chance())?;
        if self.played <= FORK_AT {
            self.fork = Some(state.clone());
        }
        self.played += 1;
        game.check(state).map_err(Fault::new)?;
        Ok(Some(chosen))
    }
}

fn check_moves<G: Playable>(game: &G, state: &G::State, info: &GameInfo) -> Result<(), Fault> {
    let repeated = move_keys(game, state).windows(2).any(|pair| pair[0] == pair[1]);
    require(!repeated, &tr!("a legal move is listed twice", "選べる手の中に、同じ手が2つあります"))?;
    let actions = info.actions.len().max(1);
    let all_named = legal_moves(game, state).into_iter().all(|legal| game.action(state, legal).0 < actions);
    require(all_named, &tr!("a move belongs to no listed action", "どのアクションにも当てはまらない手があります"))
}

fn check_hiding<G: Playable>(game: &G, state: &G::State, seat: Seat, mut chance: Stream) -> Result<(), Fault> {
    let mut guess = state.clone();
    game.resample_hidden(&mut guess, seat, &mut chance);
    require(
        game.turn(&guess) == Some(seat),
        &tr!(
            "hiding what a seat cannot see changed whose turn it is",
            "見えない情報を隠すと、手番のプレイヤーが変わりました"
        ),
    )?;
    let same_moves = move_keys(game, &guess) == move_keys(game, state);
    require(
        same_moves,
        &tr!(
            "hiding what a seat cannot see changed its own legal moves",
            "見えない情報を隠すと、そのプレイヤーの選べる手が変わりました"
        ),
    )?;
    game.check(&guess).map_err(Fault::new)
}

/// The keys of the legal moves, sorted.
fn move_keys<G: Playable>(game: &G, state: &G::State) -> Vec<u64> {
    let mut keys: Vec<u64> = legal_moves(game, state).into_iter().map(|legal| game.move_key(state, legal)).collect();
    keys.sort_unstable();
    keys
}

/// Counts the metrics that are finite.
struct FiniteMetrics(usize);

impl Measures for FiniteMetrics {
    fn ratio(&mut self, total: f64, _count: u32) {
        self.0 += usize::from(total.is_finite());
    }
}
