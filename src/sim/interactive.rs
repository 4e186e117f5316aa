//! A game that pauses whenever one seat has a choice, so that a person can make it.

use lab_engine::{Agent, Fault, GameInfo, Host, Luck, Playable, Scores, Seat, Stream};
use lab_text::language::{local, tr};

use super::Series;
use super::driver::{MAX_MOVES, Observer, Via, drive, legal_moves};
use super::ending::tell_ending;
use super::replay::{introductions, move_line, move_words};
use super::seats::Seats;
use super::simulator::Simulator;
use super::translator::{Translator, scripted_move, scripted_view};

/// Something that has happened, in the reader's words.
pub enum Event {
    /// What the rules have said, to everyone or to the person alone.
    Line(String),
    Move {
        mover: Seat,
        /// `None` if the story leaves the move out.
        line: Option<String>,
        /// Whether it is a simultaneous pick.
        is_secret: bool,
    },
}

/// Such a game, of any type. Words are in the language of the moment.
pub trait Interactive {
    /// What has happened since this was last asked.
    fn events(&mut self) -> Vec<Event>;
    /// The person's legal moves.
    fn moves(&self) -> Vec<String>;
    /// Plays the move at this place among them, and goes on to the next choice.
    fn play(&mut self, place: usize) -> Result<(), Fault>;
    /// Goes back to before the last `play`. The dice do too, so the same move has the same result.
    fn undo(&mut self);
    fn view(&self) -> String;
    /// The scores, with a guess from this seed in place of what the person cannot see.
    fn guessed_scores(&self, seed: u64) -> Scores;
    /// The move that the last of the setup's agents would make.
    fn hint(&mut self) -> Result<String, Fault>;
    /// The last lines of the story, once the game is over.
    fn ending(&self) -> Option<&[String]>;
}

struct Pauser<'a, Move> {
    seat: Seat,
    /// The person's move, until it is played.
    chosen: Option<Move>,
    chance: &'a mut Stream,
    moves_left: &'a mut u32,
    translator: &'a Translator,
    events: &'a mut Vec<Event>,
}

impl<Move> Host for Pauser<'_, Move> {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, line: String) {
        self.events.push(Event::Line(self.translator.pass_on(line)));
    }

    fn narrate(&mut self, line: impl FnOnce() -> String) {
        self.events.push(Event::Line(self.translator.say(line)));
    }

    fn hear_secret(&mut self, seat: Option<Seat>, line: String) {
        if seat == Some(self.seat) {
            self.hear(line);
        }
    }
}

impl<G: Playable> Observer<G> for Pauser<'_, G::Move> {
    fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        ask: impl FnOnce() -> Result<G::Move, Fault>,
    ) -> Result<Option<G::Move>, Fault> {
        if *self.moves_left == 0 {
            return Ok(None);
        }
        let chosen = if seat != self.seat {
            ask()?
        } else if let Some(chosen) = self.chosen.take() {
            chosen
        } else if let [only] = legal_moves(game, state)[..] {
            only
        } else {
            return Ok(None);
        };
        let for_others =
            game.as_script().filter(|_| seat != self.seat).and_then(|script| script.describe_to_others(state, chosen));
        let line = self.translator.say(|| match for_others {
            Some(words) => Some(Translator::move_line(seat, &scripted_move(words))),
            None => move_line(game, state, seat, chosen),
        });
        self.events.push(Event::Move { mover: seat, line, is_secret: game.is_secret(state, chosen) });
        *self.moves_left -= 1;
        Ok(Some(chosen))
    }
}

/// All that an undo puts back.
#[derive(Clone)]
struct Snapshot<State> {
    state: State,
    chance: Stream,
    seats: Seats,
    /// Of the whole game, where the driver counts only from the last pause.
    moves_left: u32,
    ending: Option<Vec<String>>,
}

pub(crate) struct InteractiveGame<G: Playable> {
    simulator: Simulator<G>,
    info: GameInfo,
    players: usize,
    seat: Seat,
    translator: Translator,
    events: Vec<Event>,
    now: Snapshot<G::State>,
    history: Vec<Snapshot<G::State>>,
}

impl<G: Playable> InteractiveGame<G> {
    pub fn new(
        simulator: Simulator<G>,
        info: &GameInfo,
        series: &Series,
        index: u64,
        seat: Seat,
    ) -> Result<Self, Fault> {
        let translator = Translator::new(info);
        let mut events =
            translator.say(|| introductions(series, index, Some(seat))).into_iter().map(Event::Line).collect();
        let (mut chance, mut moves_left) = (series.key.child(index).chance(), MAX_MOVES);
        let state = simulator.game.start(&mut Pauser::<G::Move> {
            seat,
            chosen: None,
            chance: &mut chance,
            moves_left: &mut moves_left,
            translator: &translator,
            events: &mut events,
        });
        let now = Snapshot { state, chance, seats: simulator.roster.seats(series, index), moves_left, ending: None };
        let players = series.setup.players;
        let mut game =
            Self { simulator, info: info.clone(), players, seat, translator, events, now, history: Vec::new() };
        game.play_until_a_choice(None)?;
        Ok(game)
    }

    fn play_until_a_choice(&mut self, chosen: Option<G::Move>) -> Result<(), Fault> {
        let Snapshot { state, chance, seats, moves_left, ending } = &mut self.now;
        let Simulator { game, agents, .. } = &mut self.simulator;
        let translator = &self.translator;
        let mut pauser = Pauser { seat: self.seat, chosen, chance, moves_left, translator, events: &mut self.events };
        let outcome = drive(game, state, agents, seats, &mut pauser, Via::Apply)?;
        if *moves_left > 0 && game.turn(state).is_some() {
            return Ok(());
        }
        translator.say(|| tell_ending(game, state, &self.info, self.players, outcome, ending.insert(Vec::new())))
    }

    /// A move that the story leaves out goes by its action's name.
    fn words(&self, chosen: G::Move) -> String {
        let game = &self.simulator.game;
        let words = move_words(game, &self.now.state, chosen);
        if !words.is_empty() {
            return words;
        }
        let action = self.info.actions.get(game.action(&self.now.state, chosen).0);
        action.map_or_else(|| tr!("pass", "パス"), |action| local(&action.name))
    }
}

impl<G: Playable> Interactive for InteractiveGame<G> {
    fn events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn moves(&self) -> Vec<String> {
        legal_moves(&self.simulator.game, &self.now.state).into_iter().map(|listed| self.words(listed)).collect()
    }

    fn play(&mut self, place: usize) -> Result<(), Fault> {
        self.history.push(self.now.clone());
        self.play_until_a_choice(Some(legal_moves(&self.simulator.game, &self.now.state)[place]))
    }

    fn undo(&mut self) {
        if let Some(before) = self.history.pop() {
            // An outside bot cannot be wound back, so it starts afresh.
            self.simulator.end_game(&self.now.state);
            self.now = before;
            self.events.clear();
        }
    }

    fn view(&self) -> String {
        let game = &self.simulator.game;
        let view = game.view(&self.now.state, self.seat);
        if game.as_script().is_some() { scripted_view(view) } else { view }
    }

    fn guessed_scores(&self, seed: u64) -> Scores {
        let game = &self.simulator.game;
        let mut guess = self.now.state.clone();
        game.resample_hidden(&mut guess, self.seat, &mut Stream::new(seed));
        Scores::of(game, &guess, self.players)
    }

    fn hint(&mut self) -> Result<String, Fault> {
        let adviser = self.simulator.agents.last_mut().expect("every setup has an agent");
        let mut luck = Luck::new(self.now.moves_left.into());
        let chosen = adviser.choose(&self.simulator.game, &self.now.state, self.seat, &mut luck)?;
        Ok(self.translator.say(|| self.words(chosen)))
    }

    fn ending(&self) -> Option<&[String]> {
        self.now.ending.as_deref()
    }
}
