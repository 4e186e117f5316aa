//! A game with a person in one seat: what they are shown, and what their typing means.

use lab_engine::{Fault, MAX_SEATS, Scores, Seat};
use lab_sim::{Entry, Event, Interactive, KeyboardGame, Refusal, Series, Translator, comma, normalised};
use lab_text::language::{Language, local, tr};

use super::menu::{MOST_LISTED, Menu};

/// Guesses at the hidden cards, to see which scores rest on them.
const GUESSES: u64 = 16;

/// Another seat's secret move. It is told once the person has made as many secret moves.
#[derive(Clone)]
struct Withheld {
    secret_moves: u32,
    line: String,
}

/// Simultaneous picks since the last open move.
#[derive(Clone, Default)]
struct SecretMoves {
    by_seat: [u32; MAX_SEATS],
    withheld: Vec<Withheld>,
}

pub(crate) struct GameWithPerson {
    game: Box<dyn Interactive>,
    seat: Seat,
    players: usize,
    teller: Translator,
    /// The name of the agent that gives the hints.
    adviser: String,
    news: Vec<String>,
    secret_moves: SecretMoves,
    /// Those before each of the person's moves.
    history: Vec<SecretMoves>,
}

impl GameWithPerson {
    /// The last of the setup's agents gives the hints.
    pub fn new(entry: &Entry, series: &Series, game: u64, seat: Seat) -> Result<Self, Fault> {
        let mut seated = Self {
            game: entry.interactive(series, game, seat)?,
            seat,
            players: series.setup.players,
            teller: Translator::new(entry.info()),
            adviser: series.setup.agents.last().map(|agent| agent.name.clone()).unwrap_or_default(),
            news: Vec::new(),
            secret_moves: SecretMoves::default(),
            history: Vec::new(),
        };
        seated.collect_events();
        Ok(seated)
    }

    fn collect_events(&mut self) {
        for event in self.game.events() {
            match event {
                Event::Line(line) => self.news.push(line),
                Event::Move { mover, line, is_secret: true } => self.record_secret_move(mover, line),
                Event::Move { line, is_secret: false, .. } => {
                    self.reveal_all();
                    self.news.extend(line);
                }
            }
        }
        if self.is_over() {
            self.reveal_all();
        }
    }

    fn record_secret_move(&mut self, mover: Seat, line: Option<String>) {
        let SecretMoves { by_seat, withheld } = &mut self.secret_moves;
        by_seat[mover.index()] += 1;
        withheld.extend(line.map(|line| Withheld { secret_moves: by_seat[mover.index()], line }));
        let due = withheld.extract_if(.., |withheld| withheld.secret_moves <= by_seat[self.seat.index()]);
        self.news.extend(due.map(|withheld| withheld.line));
    }

    fn reveal_all(&mut self) {
        self.news.extend(std::mem::take(&mut self.secret_moves).withheld.into_iter().map(|withheld| withheld.line));
    }

    /// A score that changes with the guess at the hidden cards is a secret.
    fn known_scores(&self) -> String {
        let guesses: Vec<Scores> = (0..GUESSES).map(|seed| self.game.guessed_scores(seed)).collect();
        let mut scores = Vec::new();
        for seat in Seat::all(self.players) {
            let score = guesses[0].0[seat.index()];
            let known = guesses.iter().all(|guess| guess.0[seat.index()] == score);
            scores.push(format!("{}: {}", seat.words(), if known { score.to_string() } else { "?".to_owned() }));
        }
        scores.join(&comma())
    }

    fn move_list(&self) -> String {
        let moves = self.game.moves();
        match &moves[..] {
            [first, .., last] if moves.len() > MOST_LISTED => {
                tr!(
                    "\n  {} moves, from `{first}` to `{last}`",
                    "\n  {}通り（`{first}` から `{last}` まで）",
                    moves.len()
                )
            }
            _ => (1..).zip(moves).map(|(number, words)| format!("\n  {number:>2}  {words}")).collect(),
        }
    }

    fn ensure_not_over(&self) -> Result<(), Refusal> {
        if self.is_over() {
            Err(Refusal::Impossible(tr!("the game is over", "ゲームは終了しています")))
        } else {
            Ok(())
        }
    }
}

impl KeyboardGame for GameWithPerson {
    fn help(&self) -> String {
        tr!(
            "Type a move's number, or enough of its words.",
            "手の番号か、手の言葉（ほかと区別できる一部でも可）を入力してください。"
        )
    }

    fn enter(&mut self, typed: &str) -> Result<String, Refusal> {
        self.ensure_not_over()?;
        let listed = || self.game.moves().iter().map(|words| normalised(words)).collect::<Vec<_>>();
        let menu = Menu { english: Language::stored(listed), shown: self.teller.say(listed) };
        let index = menu.find(typed).map_err(Refusal::Impossible)?;
        self.history.push(self.secret_moves.clone());
        let played = self.game.play(index);
        self.collect_events();
        played.map_err(Refusal::Fault)?;
        Ok(format!("#{} {}", index + 1, menu.english[index]))
    }

    fn take_back(&mut self) {
        if let Some(before) = self.history.pop() {
            self.game.undo();
            self.secret_moves = before;
            self.news.clear();
        }
    }

    fn news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    fn show(&self) -> String {
        if let Some(ending) = self.game.ending() {
            return ending.join("\n");
        }
        let mut view = self.teller.say(|| self.game.view());
        if !view.is_empty() {
            view.push('\n');
        }
        let (scores, seat, moves) = (self.known_scores(), self.seat.words(), self.teller.say(|| self.move_list()));
        tr!(
            "{view}Scores: {scores}\nYour move, as {seat}:{moves}",
            "{view}得点: {scores}\nあなた（{seat}）の手番です:{moves}"
        )
    }

    fn hint(&mut self) -> Result<String, Refusal> {
        self.ensure_not_over()?;
        let words = self.game.hint().map_err(Refusal::Fault)?;
        Ok(self.teller.say(|| tr!("Hint: {} {words}", "ヒント: {}なら「{words}」", local(&self.adviser))))
    }

    fn is_over(&self) -> bool {
        self.game.ending().is_some()
    }
}
