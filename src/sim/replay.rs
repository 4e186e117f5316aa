//! One game, told in its own words.

use lab_engine::{Fault, GameInfo, Host, Outcome, Playable, Seat, Stream};
use lab_text::language::{agent_name, tr};

use super::Series;
use super::driver::{Observer, Via};
use super::ending::tell_ending;
use super::simulator::Simulator;
use super::tally::Recorder;
use super::translator::{Translator, scripted_move};

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub lines: Vec<String>,
    /// Why it stops short, if it does.
    pub fault: Option<String>,
}

/// Writes down the story: what the rules say, and each move.
pub(crate) struct Narrator {
    chance: Stream,
    translator: Translator,
    pub lines: Vec<String>,
    /// What an outside bot did to forfeit the game.
    forfeit: Option<Fault>,
}

impl Narrator {
    pub fn new(chance: Stream) -> Self {
        Self { chance, translator: Translator::default(), lines: Vec::new(), forfeit: None }
    }
}

impl Host for Narrator {
    #[inline]
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, line: String) {
        self.lines.push(self.translator.pass_on(line));
    }

    fn narrate(&mut self, line: impl FnOnce() -> String) {
        self.lines.push(self.translator.say(line));
    }
}

impl<G: Playable> Observer<G> for Narrator {
    const CHECKS_MOVES: bool = true;

    fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        ask: impl FnOnce() -> Result<G::Move, Fault>,
    ) -> Result<Option<G::Move>, Fault> {
        let chosen = match ask() {
            // A contest's story goes on, as its referee would have it.
            Err(fault) if fault.is_forfeit() => {
                self.forfeit = Some(fault.clone());
                game.contest().and_then(|contest| contest.disqualification()).ok_or(fault)?
            }
            asked => asked?,
        };
        self.lines.extend(self.translator.say(|| move_line(game, state, seat, chosen)));
        Ok(Some(chosen))
    }
}

impl<G: Playable> Simulator<G> {
    pub fn replay(&mut self, info: &GameInfo, series: &Series, index: u64) -> Transcript {
        self.tell(info, series, index, &Translator::new(info))
    }

    pub(crate) fn tell(&mut self, info: &GameInfo, series: &Series, index: u64, translator: &Translator) -> Transcript {
        let mut narrator =
            Narrator { translator: translator.clone(), ..Narrator::new(series.key.child(index).chance()) };
        narrator.lines = translator.say(|| introductions(series, index, None));
        let mut state = self.game.start(&mut narrator);
        let outcome = self.play_out(&mut state, self.roster.seats(series, index), &mut narrator, Via::PlayOn);
        let mut lines = narrator.lines;
        if let Some(forfeit) = narrator.forfeit {
            lines.push(tr!(
                "The game is forfeited, and has no winner: {forfeit}",
                "没収試合のため、勝者なし: {forfeit}"
            ));
            return Transcript { lines, fault: None };
        }
        let told = outcome.and_then(|outcome| {
            translator.say(|| tell_ending(&self.game, &state, info, series.setup.players, outcome, &mut lines))?;
            // A metric can fail too, and the replay must show it.
            if outcome != Outcome::Capped {
                self.game.measure(&state, &mut Recorder([].iter_mut()));
            }
            Ok(())
        });
        let fault = told.err().or_else(|| self.game.take_fault());
        Transcript { lines, fault: fault.map(|fault| fault.to_string()) }
    }
}

/// Who is in each seat of a game.
pub(crate) fn introductions(series: &Series, index: u64, person: Option<Seat>) -> Vec<String> {
    let introduce = |(seat, agent): (Seat, usize)| {
        let name =
            if person == Some(seat) { tr!("you", "あなた") } else { agent_name(&series.setup.agents[agent].name) };
        tr!("{seat} is {name}", "{seat}は{name}", seat = seat.words())
    };
    Seat::all(series.setup.players).zip(series.seats(index)).map(introduce).collect()
}

/// A move's line of the story, unless the rules leave it out.
pub(crate) fn move_line<G: Playable>(game: &G, state: &G::State, seat: Seat, chosen: G::Move) -> Option<String> {
    let words = move_words(game, state, chosen);
    (!words.is_empty()).then(|| Translator::move_line(seat, &words))
}

pub(crate) fn move_words<G: Playable>(game: &G, state: &G::State, chosen: G::Move) -> String {
    let words = game.describe(state, chosen);
    if game.as_script().is_some() { scripted_move(words) } else { words }
}
