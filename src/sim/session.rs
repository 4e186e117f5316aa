//! A game and its agents, built and ready to play a series.

use super::block::{Block, Own};
use super::chairs::Chairs;
use super::tally::Recorder;
use super::{Series, Setup, Tally};
use crate::agents::{AnyAgent, Table};
use crate::engine::play::{ensure_legal, play_out};
use crate::engine::{Fault, Game, GameInfo, Host, Invalid, Outcome, Seat, Stream};

/// A fault, and the game that shows it.
#[derive(Clone, Debug)]
pub(crate) struct GameFault {
    pub game: u64,
    pub fault: Fault,
}

/// One game, told in its own words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Transcript {
    pub lines: Vec<String>,
    /// Why it stops short, if it does.
    pub fault: Option<String>,
}

/// A host that writes down the story.
#[derive(Clone)]
pub(super) struct Scribe {
    pub chance: Stream,
    pub lines: Vec<String>,
}

impl Host for Scribe {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, line: String) {
        self.lines.push(line);
    }
}

pub(super) struct Session<G: Game> {
    pub game: G,
    pub agents: Vec<AnyAgent<G>>,
}

impl<G: Game> Session<G> {
    pub fn new(game: G, info: &GameInfo, setup: &Setup) -> Result<Self, Invalid> {
        let table = Table { info, players: setup.players, rules: &setup.rules, folder: &setup.folder };
        let agents = setup.agents.iter().map(|spec| AnyAgent::new(&game, &table, spec)).collect::<Result<_, _>>()?;
        Ok(Self { game, agents })
    }

    pub fn play(self, block: Block<'_>) -> Result<Tally, GameFault> {
        if !self.agents.iter().all(|agent| matches!(agent, AnyAgent::Own(_))) {
            return block.play(&self.game, self.agents);
        }
        // With only the game's own agents, the loop compiles to one function with no dispatch.
        let own = |agent| if let AnyAgent::Own(bot) = agent { Some(Own(bot)) } else { None };
        match <[Own<G>; 1]>::try_from(self.agents.into_iter().filter_map(own).collect::<Vec<_>>()) {
            Ok(only) => block.play(&self.game, only),
            Err(several) => block.play(&self.game, several),
        }
    }

    pub fn replay(&mut self, series: &Series, index: u64) -> Transcript {
        let (game, key, seats) = (&self.game, series.key.child(index), series.line_up.seats(index));
        let who = |(seat, &agent): (Seat, &usize)| format!("{seat} is {}", series.setup.agents[agent].name);
        let mut scribe = Scribe { chance: key.chance(), lines: Seat::all(seats.len()).zip(&seats).map(who).collect() };
        let mut state = game.start(&mut scribe);
        let (mut moves, mut chairs) = (Vec::new(), Chairs::new(&seats, key));
        let mut forfeit = None;
        let outcome = play_out(game, &mut state, &mut scribe, |state, seat| {
            match chairs.ask(&mut self.agents, game, state, seat) {
                Ok(chosen) => ensure_legal(game, state, seat, chosen, &mut moves).map(|()| chosen),
                Err(fault) if fault.is_forfeit() => {
                    forfeit = Some(format!("The game is forfeited, and has no winner: {fault}"));
                    game.contest().and_then(|contest| contest.disqualification()).ok_or(fault)
                }
                Err(fault) => Err(fault),
            }
        });
        self.agents.iter_mut().for_each(|agent| agent.end_game(game, &state));
        let mut lines = scribe.lines;
        if let Some(forfeit) = forfeit {
            lines.push(forfeit);
            return Transcript { lines, fault: None };
        }
        if let Ok(outcome) = outcome {
            lines.extend(ending_words(game, &state, seats.len()));
            // A metric can fail too, and the replay must show it.
            if outcome != Outcome::Capped {
                game.measure(&state, &mut Recorder([].iter_mut()));
            }
        }
        Transcript { lines, fault: outcome.err().or_else(|| game.take_fault()).map(|fault| fault.to_string()) }
    }
}

/// The scores and the result, once no more moves will be played.
pub(crate) fn ending_words<G: Game>(game: &G, state: &G::State, players: usize) -> [String; 2] {
    let scores: Vec<_> = Seat::all(players).map(|seat| format!("{seat}: {}", game.score(state, seat))).collect();
    let outcome = if game.turn(state).is_some() { Outcome::Capped } else { game.outcome(state) };
    [format!("\nFinal scores after {} rounds: {}", game.rounds(state), scores.join(", ")), outcome_words(outcome)]
}

fn outcome_words(outcome: Outcome) -> String {
    let Outcome::Won(winners) = outcome else { return "The game is capped, and has no winner".to_owned() };
    let names: Vec<String> = winners.iter().map(|seat| seat.to_string()).collect();
    match names.len() {
        0 => "No seat wins".to_owned(),
        1 => format!("Winner: {}", names[0]),
        _ => format!("Shared win: {}", names.join(", ")),
    }
}
