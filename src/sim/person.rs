//! A game with a person in one seat.

use super::driver::{MAX_MOVES, Observer, Via, drive, legal_moves};
use super::ending::tell_ending;
use super::menu::{MOST_LISTED, Menu};
use super::replay::{introductions, move_line, move_words};
use super::seats::Seats;
use super::simulator::Simulator;
use super::teller::{Teller, comma, scripted_move, scripted_view};
use super::{Companion, Refusal, Series, normalised};
use lab_engine::{Agent, Fault, Game, GameInfo, Host, Luck, MAX_SEATS, Scores, Seat, Stream};
use lab_text::language::{Language, local, tr};

/// Guesses at the hidden cards, to see which scores rest on them.
const GUESSES: u64 = 16;

/// Another seat's secret move. It is told once the person has made as many secret moves.
#[derive(Clone)]
struct Withheld {
    secret_moves: u32,
    line: String,
}

/// Pauses the game when the person has a choice, and passes on only what they may know.
#[derive(Clone)]
struct Person<Move> {
    seat: Seat,
    /// The move that they have typed, until it is played.
    typed: Option<Move>,
    chance: Stream,
    teller: Teller,
    news: Vec<String>,
    /// Secret moves by each seat since the last open one.
    secret_moves: [u32; MAX_SEATS],
    withheld: Vec<Withheld>,
    /// Of the whole game, where the driver counts only from the last pause.
    moves_left: u32,
}

impl<Move> Host for Person<Move> {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, line: String) {
        self.news.push(self.teller.pass_on(line));
    }

    fn narrate(&mut self, line: impl FnOnce() -> String) {
        self.news.push(self.teller.say(line));
    }

    fn hear_secret(&mut self, seat: Option<Seat>, line: String) {
        if seat == Some(self.seat) {
            self.hear(line);
        }
    }
}

impl<G: Game> Observer<G> for Person<G::Move> {
    fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        ask: impl FnOnce() -> Result<G::Move, Fault>,
    ) -> Result<Option<G::Move>, Fault> {
        if self.moves_left == 0 {
            return Ok(None);
        }
        let chosen = if seat != self.seat {
            ask()?
        } else if let Some(typed) = self.typed.take() {
            typed
        } else if let [only] = legal_moves(game, state)[..] {
            only
        } else {
            return Ok(None);
        };
        let veiled =
            game.as_script().filter(|_| seat != self.seat).and_then(|script| script.describe_to_others(state, chosen));
        let line = self.teller.say(|| match veiled {
            Some(words) => Some(Teller::move_line(seat, &scripted_move(words))),
            None => move_line(game, state, seat, chosen),
        });
        self.hear_move(seat, line, game.is_secret(state, chosen));
        self.moves_left -= 1;
        Ok(Some(chosen))
    }
}

impl<Move> Person<Move> {
    fn hear_move(&mut self, mover: Seat, line: Option<String>, secret: bool) {
        if !secret {
            self.secret_moves = [0; MAX_SEATS];
            self.reveal_all();
            self.news.extend(line);
            return;
        }
        self.secret_moves[mover.index()] += 1;
        let secret_moves = self.secret_moves[mover.index()];
        self.withheld.extend(line.map(|line| Withheld { secret_moves, line }));
        let own = self.secret_moves[self.seat.index()];
        let due = self.withheld.extract_if(.., |withheld| withheld.secret_moves <= own);
        self.news.extend(due.map(|withheld| withheld.line));
    }

    fn reveal_all(&mut self) {
        self.news.extend(self.withheld.drain(..).map(|withheld| withheld.line));
    }
}

/// All that an undo puts back. The dice are part of it, so the same move has the same result.
#[derive(Clone)]
struct Position<State, Move> {
    state: State,
    person: Person<Move>,
    seats: Seats,
    /// Empty until the game is over.
    ending: Vec<String>,
}

pub(crate) struct GameWithPerson<G: Game> {
    /// Its last agent gives the hints.
    simulator: Simulator<G>,
    info: GameInfo,
    players: usize,
    adviser: String,
    now: Position<G::State, G::Move>,
    history: Vec<Position<G::State, G::Move>>,
}

impl<G: Game> GameWithPerson<G> {
    pub fn new(
        simulator: Simulator<G>,
        info: &GameInfo,
        series: &Series,
        index: u64,
        seat: Seat,
    ) -> Result<Self, Fault> {
        let teller = Teller::new(info);
        let mut person = Person {
            seat,
            typed: None,
            chance: series.key.child(index).chance(),
            news: teller.say(|| introductions(series, index, Some(seat))),
            teller,
            secret_moves: [0; MAX_SEATS],
            withheld: Vec::new(),
            moves_left: MAX_MOVES,
        };
        let state = simulator.game.start(&mut person);
        let mut game = Self {
            now: Position { state, person, seats: simulator.roster.seats(series, index), ending: Vec::new() },
            simulator,
            info: info.clone(),
            players: series.setup.players,
            adviser: series.setup.agents.last().map(|agent| agent.name.clone()).unwrap_or_default(),
            history: Vec::new(),
        };
        game.play_until_a_choice()?;
        Ok(game)
    }

    fn play_until_a_choice(&mut self) -> Result<(), Fault> {
        let Position { state, person, seats, .. } = &mut self.now;
        let outcome = drive(&self.simulator.game, state, &mut self.simulator.agents, seats, person, Via::Apply)?;
        if !self.is_over() {
            return Ok(());
        }
        let Position { state, person, ending, .. } = &mut self.now;
        person.reveal_all();
        person.teller.say(|| tell_ending(&self.simulator.game, state, &self.info, self.players, outcome, ending))
    }

    fn say<T>(&self, write: impl FnOnce() -> T) -> T {
        self.now.person.teller.say(write)
    }

    fn legal(&self) -> Vec<G::Move> {
        legal_moves(&self.simulator.game, &self.now.state)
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

    /// The place among `moves` of the one that was typed.
    fn find(&self, typed: &str, moves: &[G::Move]) -> Result<usize, String> {
        let listed = || moves.iter().map(|&listed| normalised(&self.words(listed))).collect::<Vec<_>>();
        Menu { english: Language::stored(listed), shown: self.say(listed) }.find(typed)
    }

    /// A score that changes with the guess at the hidden cards is a secret.
    fn known_scores(&self) -> String {
        let game = &self.simulator.game;
        let mut guesses = Vec::new();
        for seed in 0..GUESSES {
            let mut guess = self.now.state.clone();
            game.resample_hidden(&mut guess, self.now.person.seat, &mut Stream::new(seed));
            guesses.push(Scores::of(game, &guess, self.players));
        }
        let mut scores = Vec::new();
        for seat in Seat::all(self.players) {
            let score = guesses[0].0[seat.index()];
            let known = guesses.iter().all(|guess| guess.0[seat.index()] == score);
            scores.push(format!("{}: {}", seat.words(), if known { score.to_string() } else { "?".to_owned() }));
        }
        scores.join(&comma())
    }

    fn move_list(&self) -> String {
        let moves = self.legal();
        match moves[..] {
            [first, .., last] if moves.len() > MOST_LISTED => {
                tr!(
                    "\n  {} moves, from `{}` to `{}`",
                    "\n  {}通り（`{}` から `{}` まで）",
                    moves.len(),
                    self.words(first),
                    self.words(last)
                )
            }
            _ => (1..).zip(moves).map(|(number, listed)| format!("\n  {number:>2}  {}", self.words(listed))).collect(),
        }
    }
}

fn already_over() -> Refusal {
    Refusal::Impossible(tr!("the game is over", "ゲームは終了しています"))
}

impl<G: Game> Companion for GameWithPerson<G> {
    fn help(&self) -> String {
        tr!(
            "Type a move's number, or enough of its words.",
            "手の番号か、手の言葉（ほかと区別できる一部でも可）を入力してください。"
        )
    }

    fn enter(&mut self, typed: &str) -> Result<String, Refusal> {
        if self.is_over() {
            return Err(already_over());
        }
        let moves = self.legal();
        let place = self.find(typed, &moves).map_err(Refusal::Impossible)?;
        let entry = format!("#{} {}", place + 1, normalised(&Language::stored(|| self.words(moves[place]))));
        self.history.push(self.now.clone());
        self.now.person.typed = Some(moves[place]);
        self.play_until_a_choice().map_err(Refusal::Fault)?;
        Ok(entry)
    }

    fn take_back(&mut self) {
        if let Some(before) = self.history.pop() {
            // An outside bot cannot be wound back, so it starts afresh.
            self.simulator.end_game(&self.now.state);
            self.now = before;
            self.now.person.news.clear();
        }
    }

    fn news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.now.person.news)
    }

    fn show(&self) -> String {
        let game = &self.simulator.game;
        if self.is_over() {
            return self.now.ending.join("\n");
        }
        let seat = self.now.person.seat;
        let mut view = self.say(|| {
            let view = game.view(&self.now.state, seat);
            if game.as_script().is_some() { scripted_view(view) } else { view }
        });
        if !view.is_empty() {
            view.push('\n');
        }
        let (scores, seat, moves) = (self.known_scores(), seat.words(), self.say(|| self.move_list()));
        tr!(
            "{view}Scores: {scores}\nYour move, as {seat}:{moves}",
            "{view}得点: {scores}\nあなた（{seat}）の手番です:{moves}"
        )
    }

    fn hint(&mut self) -> Result<String, Refusal> {
        if self.is_over() {
            return Err(already_over());
        }
        let adviser = self.simulator.agents.last_mut().ok_or_else(already_over)?;
        let mut luck = Luck::new(self.now.person.moves_left.into());
        let chosen = adviser.choose(&self.simulator.game, &self.now.state, self.now.person.seat, &mut luck);
        let chosen = chosen.map_err(Refusal::Fault)?;
        Ok(self.say(|| tr!("Hint: {} {}", "ヒント: {}なら「{}」", local(&self.adviser), self.words(chosen))))
    }

    fn is_over(&self) -> bool {
        self.now.person.moves_left == 0 || self.simulator.game.turn(&self.now.state).is_none()
    }
}
