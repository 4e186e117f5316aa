//! A game as a reinforcement-learning environment, whose decisions a [`Controller`] makes from observations. Training
//! and matches are built on it, and need no game's type.

use std::sync::Arc;

use arrayvec::ArrayVec;
use lab_agents::learned::{Decision, Encoder, GameDecision, InputLayout, raw_observation};
use lab_engine::{
    Fault, GameInfo, Host, MAX_SEATS, Outcome, Playable, RawObservation, Rivalry, Scores, Seat, SeatSet, Sides, Stream,
};
use lab_text::language::tr;

use super::driver::{Observer, Via};
use super::seats::Seats;
use super::simulator::Simulator;
use super::{GameResult, SeedKey, Victory};

/// A decision with more than one legal move.
pub trait DecisionPoint {
    /// As a learned player meets it, with the environment's layout.
    fn for_player(&mut self) -> &mut dyn Decision;
    fn seat(&self) -> Seat;
    fn move_count(&self) -> usize;
    fn raw_observation(&mut self) -> Result<RawObservation, Fault>;
    /// `None` in a game that keeps no secrets in what a player reads.
    fn raw_observation_of_guess(&mut self, seed: u64) -> Option<RawObservation>;
    /// The index among the legal moves of the one that the seat's agent chooses. It can be asked once.
    fn ask_agent(&mut self) -> Result<usize, Fault>;
}

pub trait Controller {
    /// Hears the sides that a game starts with. It gives each seat's agent, as an index in the setup's.
    fn begin(&mut self, sides: &[SeatSet]) -> Vec<usize>;

    /// Whether it decides for this seat. If not, the seat's agent is asked for every move, even a forced one.
    fn controls(&self, _seat: Seat) -> bool {
        true
    }

    /// An index among the legal moves.
    fn decide(&mut self, decision: &mut dyn DecisionPoint) -> Result<usize, Fault>;
}

/// How a game went for one seat.
#[derive(Clone, Copy, PartialEq)]
pub struct SeatOutcome {
    /// Its side's share of the win. It is 0 in a game that was cut short.
    pub share: f32,
    /// Its side's standing, less the best of the others'.
    pub lead: f32,
}

/// How a game went.
pub struct Episode {
    pub seats: ArrayVec<SeatOutcome, MAX_SEATS>,
    /// `None` if the game was cut short.
    pub victory: Option<Victory>,
    /// Forced ones included.
    pub moves: u32,
}

/// A game's rules and some agents, of any type.
pub trait Environment {
    fn play(&mut self, key: SeedKey, max_moves: u32, controller: &mut dyn Controller) -> Result<Episode, Fault>;
}

pub(crate) struct GameEnvironment<G: Playable> {
    simulator: Simulator<G>,
    info: Arc<GameInfo>,
    players: usize,
    encoder: Encoder,
}

impl<G: Playable> GameEnvironment<G> {
    pub fn new(simulator: Simulator<G>, info: Arc<GameInfo>, players: usize, layout: &InputLayout) -> Self {
        Self { simulator, encoder: Encoder::new(layout, &info, players), info, players }
    }
}

impl<G: Playable> Environment for GameEnvironment<G> {
    fn play(&mut self, key: SeedKey, max_moves: u32, controller: &mut dyn Controller) -> Result<Episode, Fault> {
        let Self { simulator, info, players, encoder } = self;
        let mut chance = key.chance();
        let mut state = simulator.game.start(&mut chance);
        let mut seats = Seats::empty();
        seats.fill(
            &controller.begin(&starting_sides(&Sides::of(&simulator.game, &state, info.win_condition(), *players))),
            key,
        );
        let mut host = ControlledHost { chance, controller, info, encoder, moves_left: max_moves, legal: Vec::new() };
        let outcome = simulator.play_out(&mut state, seats, &mut host, Via::PlayOn)?;

        let game = &simulator.game;
        let result = match outcome {
            Outcome::Won(winners) => Some(GameResult::of(game, &state, info, *players, winners)?),
            Outcome::Capped => None,
        };
        let victory = result.as_ref().map(|result| result.victory);
        let sides =
            result.map_or_else(|| Sides::of(game, &state, info.win_condition(), *players), |result| result.sides);
        let standings = Scores::of(game, &state, *players).by_side(&sides);
        let of_seat =
            |seat| SeatOutcome { share: sides.share(outcome, seat) as f32, lead: standings.lead(seat) as f32 };
        let seats = Seat::all(*players).map(of_seat).collect();
        let episode = Episode { seats, victory, moves: max_moves - host.moves_left };
        game.take_fault().map_or(Ok(episode), Err)
    }
}

/// The sides; but single seats where all start on one team, and rivals come later.
fn starting_sides(sides: &Sides) -> ArrayVec<SeatSet, MAX_SEATS> {
    if sides.rivalry() == Rivalry::Teams && sides.iter().count() == 1 {
        Seat::all(sides.players()).map(SeatSet::only).collect()
    } else {
        sides.iter().collect()
    }
}

struct ControlledHost<'a, G: Playable> {
    chance: Stream,
    controller: &'a mut dyn Controller,
    info: &'a GameInfo,
    encoder: &'a Encoder,
    moves_left: u32,
    legal: Vec<G::Move>,
}

impl<G: Playable> Host for ControlledHost<'_, G> {
    #[inline]
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }
}

impl<G: Playable> Observer<G> for ControlledHost<'_, G> {
    #[inline(always)]
    fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        ask: impl FnOnce() -> Result<G::Move, Fault>,
    ) -> Result<Option<G::Move>, Fault> {
        let mut ask = Some(ask);
        self.consult(game, state, seat, &mut || {
            ask.take()
                .ok_or_else(|| Fault::new(tr!("an agent was asked twice", "エージェントに同じ手を2回尋ねました")))?(
            )
        })
    }
}

type Ask<'a, G> = &'a mut dyn FnMut() -> Result<<G as lab_engine::Game>::Move, Fault>;

impl<G: Playable> ControlledHost<'_, G> {
    #[inline(never)]
    fn consult(&mut self, game: &G, state: &G::State, seat: Seat, ask: Ask<'_, G>) -> Result<Option<G::Move>, Fault> {
        let Some(left) = self.moves_left.checked_sub(1) else { return Ok(None) };
        self.moves_left = left;
        if !self.controller.controls(seat) {
            return ask().map(Some);
        }
        self.legal.clear();
        game.legal_moves(state, &mut self.legal);
        let index = match self.legal.len() {
            0 => {
                return Err(Fault::new(tr!(
                    "it is the turn of {seat}, which has no legal move",
                    "{seat}の手番ですが、選べる手がありません",
                    seat = seat.words()
                )));
            }
            1 => 0,
            _ => self.controller.decide(&mut PendingDecision {
                decision: GameDecision { encoder: self.encoder, game, state, seat, moves: &self.legal },
                info: self.info,
                ask,
            })?,
        };
        Ok(Some(self.legal[index]))
    }
}

struct PendingDecision<'a, 'b, G: Playable> {
    decision: GameDecision<'a, G>,
    info: &'a GameInfo,
    ask: Ask<'b, G>,
}

impl<G: Playable> DecisionPoint for PendingDecision<'_, '_, G> {
    fn seat(&self) -> Seat {
        self.decision.seat
    }

    fn move_count(&self) -> usize {
        self.decision.moves.len()
    }

    fn for_player(&mut self) -> &mut dyn Decision {
        &mut self.decision
    }

    fn raw_observation(&mut self) -> Result<RawObservation, Fault> {
        raw_observation(self.decision.game, self.info, self.decision.state, self.decision.moves)
            .ok_or_else(|| Fault::new(tr!("the state cannot be read", "ゲームの状態を読み取れません")))
    }

    fn raw_observation_of_guess(&mut self, seed: u64) -> Option<RawObservation> {
        self.decision.game.as_script()?.raw_observation_of_guess(self.decision.state, seed)
    }

    fn ask_agent(&mut self) -> Result<usize, Fault> {
        let chosen = (self.ask)()?;
        let index = self.decision.moves.iter().position(|&legal| legal == chosen);
        index.ok_or_else(|| {
            Fault::new(tr!(
                "{} chose {chosen:?}, which is not legal",
                "{}が選んだ {chosen:?} は、選べない手です",
                self.decision.seat.words()
            ))
        })
    }
}
