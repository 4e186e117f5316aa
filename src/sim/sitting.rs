//! A game with a person in one seat.

use super::Series;
use super::chairs::Chairs;
use super::session::{Session, ending_words};
use crate::companion::{Companion, Refusal, normalised};
use crate::engine::play::{MAX_MOVES, conclude};
use crate::engine::{Agent, Fault, Game, GameInfo, Host, Luck, MAX_SEATS, Scores, Seat, Stream};

/// More moves than this are not numbered, but typed in words.
const MOST_LISTED: usize = 60;

/// A host that passes on only what the person may know.
#[derive(Clone)]
struct Listener {
    chance: Stream,
    seat: Seat,
    news: Vec<String>,
}

impl Host for Listener {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, line: String) {
        self.news.push(line);
    }

    fn hear_secret(&mut self, seat: Option<Seat>, line: String) {
        self.news.extend((seat == Some(self.seat)).then_some(line));
    }
}

/// All that an undo puts back. The dice are part of it, so the same move has the same result.
#[derive(Clone)]
struct Position<State> {
    state: State,
    host: Listener,
    chairs: Chairs,
    /// Secret moves by each seat since the last open one.
    secrets: [u32; MAX_SEATS],
    /// Each is told once the person has made as many secret moves as its maker had.
    withheld: Vec<(u32, String)>,
    moves_left: u32,
}

pub(super) struct Sitting<G: Game> {
    session: Session<G>,
    info: GameInfo,
    players: usize,
    adviser: String,
    now: Position<G::State>,
    history: Vec<Position<G::State>>,
}

impl<G: Game> Sitting<G> {
    pub fn new(session: Session<G>, info: &GameInfo, series: &Series, index: u64, seat: Seat) -> Result<Self, Fault> {
        let (key, seats, agents) = (series.key.child(index), series.line_up.seats(index), &series.setup.agents);
        let who = |(other, &agent): (Seat, &usize)| {
            format!("{other} is {}", if other == seat { "you" } else { &agents[agent].name })
        };
        let mut host =
            Listener { chance: key.chance(), seat, news: Seat::all(seats.len()).zip(&seats).map(who).collect() };
        let state = session.game.start(&mut host);
        let mut sitting = Self {
            now: Position {
                state,
                host,
                chairs: Chairs::new(&seats, key),
                secrets: [0; MAX_SEATS],
                withheld: Vec::new(),
                moves_left: MAX_MOVES,
            },
            session,
            info: info.clone(),
            players: seats.len(),
            adviser: agents.last().map(|agent| agent.name.clone()).unwrap_or_default(),
            history: Vec::new(),
        };
        sitting.play_the_others().map(|()| sitting)
    }

    fn legal(&self) -> Vec<G::Move> {
        let mut moves = Vec::new();
        self.session.game.legal_moves(&self.now.state, &mut moves);
        moves
    }

    fn words(&self, chosen: G::Move) -> String {
        let (game, state) = (&self.session.game, &self.now.state);
        let action =
            || self.info.actions.get(game.action(state, chosen).0).map_or("pass".to_owned(), |term| term.name.clone());
        Some(game.describe(state, chosen)).filter(|words| !words.is_empty()).unwrap_or_else(action)
    }

    fn apply(&mut self, seat: Seat, chosen: G::Move) {
        let (game, now) = (&self.session.game, &mut self.now);
        let words = Some(game.describe(&now.state, chosen)).filter(|words| !words.is_empty());
        let line = words.map(|words| format!("{seat} {words}"));
        let secret = game.is_secret(&now.state, chosen);
        if secret {
            now.secrets[seat.index()] += 1;
        } else {
            now.secrets = [0; MAX_SEATS];
        }
        now.withheld.extend(line.map(|line| (now.secrets[seat.index()], line)));
        let made = if secret { now.secrets[now.host.seat.index()] } else { u32::MAX };
        now.host.news.extend(now.withheld.extract_if(.., |(nth, _)| *nth <= made).map(|(_, line)| line));
        game.apply(&mut now.state, chosen, &mut now.host);
        now.moves_left -= 1;
    }

    /// Goes on until the person has a choice.
    fn play_the_others(&mut self) -> Result<(), Fault> {
        while let Some(seat) = self.session.game.turn(&self.now.state).filter(|_| self.now.moves_left > 0) {
            let chosen = match self.legal()[..] {
                _ if seat != self.now.host.seat => {
                    self.now.chairs.ask(&mut self.session.agents, &self.session.game, &self.now.state, seat)?
                }
                [only] => only,
                _ => return Ok(()),
            };
            self.apply(seat, chosen);
        }
        self.now.host.news.extend(self.now.withheld.drain(..).map(|(_, line)| line));
        conclude(&self.session.game, &self.now.state).map(drop)
    }

    /// The place among `moves` of the one that was typed: by its number, or by enough of its words.
    fn find(&self, typed: &str, moves: &[G::Move]) -> Result<usize, String> {
        let saved = typed.strip_prefix('#').and_then(|rest| rest.split(' ').next());
        if let Some(number) =
            saved.or((moves.len() <= MOST_LISTED).then_some(typed)).and_then(|text| text.parse::<usize>().ok())
        {
            let place = number.checked_sub(1).filter(|&place| place < moves.len());
            return place.ok_or_else(|| format!("there is no move {number}: they go from 1 to {}", moves.len()));
        }
        let listed: Vec<String> = moves.iter().map(|&listed| normalised(&self.words(listed))).collect();
        let fits = |words: &str| {
            let starts = |part: &str, word: &str| {
                if part.parse::<f64>().is_ok() { word == part } else { word.starts_with(part) }
            };
            typed.split(' ').all(|part| words.split(' ').any(|word| starts(part, word)))
        };
        let fitting: Vec<usize> = (0..moves.len()).filter(|&place| fits(&listed[place])).collect();
        match (listed.iter().position(|words| words == typed), &fitting[..]) {
            (Some(place), _) | (_, &[place]) => Ok(place),
            (_, []) => Err(format!("`{typed}` is not a legal move now")),
            (_, several) => Err(format!("`{typed}` fits {} moves: type more of it, or its number", several.len())),
        }
    }
}

impl<G: Game> Companion for Sitting<G> {
    fn help(&self) -> &'static str {
        "Type a move's number, or enough of its words."
    }

    fn enter(&mut self, typed: &str) -> Result<String, Refusal> {
        if self.is_over() {
            return Err(Refusal::Impossible("the game is over".to_owned()));
        }
        let moves = self.legal();
        let place = self.find(typed, &moves).map_err(Refusal::Impossible)?;
        let entry = format!("#{} {}", place + 1, normalised(&self.words(moves[place])));
        self.history.push(self.now.clone());
        self.apply(self.now.host.seat, moves[place]);
        self.play_the_others().map(|()| entry).map_err(Refusal::Fault)
    }

    fn take_back(&mut self) {
        if let Some(before) = self.history.pop() {
            // An outside bot cannot be wound back, so it starts afresh.
            self.session.agents.iter_mut().for_each(|agent| agent.end_game(&self.session.game, &self.now.state));
            self.now = before;
            self.now.host.news.clear();
        }
    }

    fn news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.now.host.news)
    }

    fn show(&self) -> String {
        let (game, state, seat) = (&self.session.game, &self.now.state, self.now.host.seat);
        if self.is_over() {
            return ending_words(game, state, self.players).join("\n");
        }
        // A score that changes with the guess at the hidden cards is a secret.
        let guesses: Vec<Scores> = (0..16)
            .map(|seed| {
                let mut guess = state.clone();
                game.resample_hidden(&mut guess, seat, &mut Stream::new(seed));
                Scores::of(game, &guess, self.players)
            })
            .collect();
        let score = |other: Seat| match guesses[0].0[other.index()] {
            score if guesses.iter().all(|guess| guess.0[other.index()] == score) => format!("{other}: {score}"),
            _ => format!("{other}: ?"),
        };
        let scores: Vec<String> = Seat::all(self.players).map(score).collect();
        let moves = self.legal();
        let listed = match moves[..] {
            [first, .., last] if moves.len() > MOST_LISTED => {
                format!("\n  {} moves, from `{}` to `{}`", moves.len(), self.words(first), self.words(last))
            }
            _ => {
                (1..).zip(&moves).map(|(number, &listed)| format!("\n  {number:>2}  {}", self.words(listed))).collect()
            }
        };
        let view =
            Some(game.view(state, seat)).filter(|view| !view.is_empty()).map_or(String::new(), |view| view + "\n");
        format!("{view}Scores: {}\nYour move, as {seat}:{listed}", scores.join(", "))
    }

    fn hint(&mut self) -> Result<String, Refusal> {
        let over = self.is_over();
        let Some(adviser) = self.session.agents.last_mut().filter(|_| !over) else {
            return Err(Refusal::Impossible("the game is over".to_owned()));
        };
        let mut luck = Luck::new(self.now.moves_left.into());
        let chosen = adviser.choose(&self.session.game, &self.now.state, self.now.host.seat, &mut luck);
        Ok(format!("Hint: {} {}", self.adviser, self.words(chosen.map_err(Refusal::Fault)?)))
    }

    fn is_over(&self) -> bool {
        self.now.moves_left == 0 || self.session.game.turn(&self.now.state).is_none()
    }
}
