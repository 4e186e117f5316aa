//! Games in which a [`Coach`] has a say in every decision, as data. Training is built on them, and needs no game's type.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::driver::{Observer, Via};
use super::favoured::candidates;
use super::seats::Seats;
use super::simulator::Simulator;
use super::{GameResult, SeedKey};
use lab_agents::learned::Layout;
use lab_agents::learned::{Encoder, raw_observation};
use lab_engine::{
    Fault, GameInfo, Host, MAX_SEATS, Observation, Outcome, Playable, RawObservation, Scores, Seat, SeatSet, Sides,
    Stream,
};
use lab_text::language::tr;

/// A decision with more than one legal move.
pub trait Decision {
    fn seat(&self) -> Seat;
    fn move_count(&self) -> usize;
    /// What the practice's layout reads of it. `seed` is for a guess.
    fn look(&mut self, seed: u64, observation: &mut Observation) -> Result<(), Fault>;
    fn raw_observation(&mut self) -> Result<RawObservation, Fault>;
    /// `None` in a game that keeps no secrets in what a player reads.
    fn raw_observation_of_guess(&mut self, seed: u64) -> Option<RawObservation>;
    /// The place among the legal moves of the one that the seat's agent chooses. It can be asked once.
    fn ask_agent(&mut self) -> Result<usize, Fault>;
}

pub trait Coach {
    /// Hears the sides that a game starts with. It gives each seat's agent, as a place in the setup's.
    fn begin(&mut self, sides: &[SeatSet]) -> Vec<usize>;

    /// A place among the legal moves.
    fn decide(&mut self, decision: &mut dyn Decision) -> Result<usize, Fault>;
}

/// How a game went for one seat.
#[derive(Clone, Copy)]
pub struct SeatEnding {
    /// Its side's share of the win. It is 0 in a game that was cut short.
    pub share: f32,
    /// Its side's standing, less the best of the others'.
    pub lead: f32,
}

pub struct Ending {
    pub seats: ArrayVec<SeatEnding, MAX_SEATS>,
    pub is_finished: bool,
    /// Forced ones included.
    pub moves: u32,
}

/// A game's rules and some agents, of any type.
pub trait Practice {
    fn play(&mut self, key: SeedKey, most_moves: u32, coach: &mut dyn Coach) -> Result<Ending, Fault>;
}

pub(crate) struct PracticeOf<G: Playable> {
    simulator: Simulator<G>,
    info: Arc<GameInfo>,
    players: usize,
    encoder: Encoder,
}

impl<G: Playable> PracticeOf<G> {
    pub fn new(simulator: Simulator<G>, info: Arc<GameInfo>, players: usize, layout: &Layout) -> Self {
        Self { simulator, encoder: Encoder::new(layout, &info), info, players }
    }
}

impl<G: Playable> Practice for PracticeOf<G> {
    fn play(&mut self, key: SeedKey, most_moves: u32, coach: &mut dyn Coach) -> Result<Ending, Fault> {
        let Self { simulator, info, players, encoder } = self;
        let mut chance = key.chance();
        let mut state = simulator.game.start(&mut chance);
        let mut seats = Seats::empty();
        seats.fill(&coach.begin(&candidates(&Sides::of(&simulator.game, &state, info.rivalry, *players))), key);
        let mut watcher = Watcher { chance, coach, info, encoder, moves_left: most_moves, legal: Vec::new() };
        let outcome = simulator.play_out(&mut state, seats, &mut watcher, Via::PlayOn)?;

        let game = &simulator.game;
        let sides = match outcome {
            Outcome::Won(winners) => GameResult::of(game, &state, info, *players, winners)?.sides,
            Outcome::Capped => Sides::of(game, &state, info.rivalry, *players),
        };
        let standings = Scores::of(game, &state, *players).by_side(&sides);
        let ending = |seat| SeatEnding { share: sides.share(outcome, seat) as f32, lead: standings.lead(seat) as f32 };
        let seats = Seat::all(*players).map(ending).collect();
        let ending = Ending { seats, is_finished: outcome != Outcome::Capped, moves: most_moves - watcher.moves_left };
        game.take_fault().map_or(Ok(ending), Err)
    }
}

struct Watcher<'a, G: Playable> {
    chance: Stream,
    coach: &'a mut dyn Coach,
    info: &'a GameInfo,
    encoder: &'a Encoder,
    moves_left: u32,
    legal: Vec<G::Move>,
}

impl<G: Playable> Host for Watcher<'_, G> {
    #[inline]
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }
}

impl<G: Playable> Observer<G> for Watcher<'_, G> {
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

impl<G: Playable> Watcher<'_, G> {
    #[inline(never)]
    fn consult(&mut self, game: &G, state: &G::State, seat: Seat, ask: Ask<'_, G>) -> Result<Option<G::Move>, Fault> {
        let Some(left) = self.moves_left.checked_sub(1) else { return Ok(None) };
        self.moves_left = left;
        self.legal.clear();
        game.legal_moves(state, &mut self.legal);
        let place = match self.legal.len() {
            0 => {
                return Err(Fault::new(tr!(
                    "it is the turn of {seat}, which has no legal move",
                    "{seat}の手番ですが、選べる手がありません",
                    seat = seat.words()
                )));
            }
            1 => 0,
            _ => self.coach.decide(&mut Open {
                game,
                state,
                seat,
                legal: &self.legal,
                info: self.info,
                encoder: self.encoder,
                ask,
            })?,
        };
        Ok(Some(self.legal[place]))
    }
}

struct Open<'a, 'b, G: Playable> {
    game: &'a G,
    state: &'a G::State,
    seat: Seat,
    legal: &'a [G::Move],
    info: &'a GameInfo,
    encoder: &'a Encoder,
    ask: Ask<'b, G>,
}

impl<G: Playable> Decision for Open<'_, '_, G> {
    fn seat(&self) -> Seat {
        self.seat
    }

    fn move_count(&self) -> usize {
        self.legal.len()
    }

    fn look(&mut self, seed: u64, observation: &mut Observation) -> Result<(), Fault> {
        self.encoder.look(self.game, self.state, self.legal, seed, observation)
    }

    fn raw_observation(&mut self) -> Result<RawObservation, Fault> {
        raw_observation(self.game, self.info, self.state, self.legal)
            .ok_or_else(|| Fault::new(tr!("the state cannot be read", "ゲームの状態を読み取れません")))
    }

    fn raw_observation_of_guess(&mut self, seed: u64) -> Option<RawObservation> {
        self.game.as_script()?.raw_observation_of_guess(self.state, seed)
    }

    fn ask_agent(&mut self) -> Result<usize, Fault> {
        let chosen = (self.ask)()?;
        let place = self.legal.iter().position(|&legal| legal == chosen);
        place.ok_or_else(|| {
            Fault::new(tr!(
                "{} chose {chosen:?}, which is not legal",
                "{}が選んだ {chosen:?} は、選べない手です",
                self.seat.words()
            ))
        })
    }
}
