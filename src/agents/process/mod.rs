//! The `process` agent: a bot in any language, run as a child process with no shell.

mod child;
mod idle;
mod json_lines;
mod pipe;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::kind::{BuildRequest, Built};
use crate::moves::list_moves;
use crate::{AgentContext, AgentSpec};
use crate::{AnyAgent, GeneralKind, Needs, SeatedAgent};
pub use child::exit_with_bots;
use child::{Child, Line, Silence};
pub use idle::BotSession;
use idle::Program;
use json_lines::JsonLines;
use lab_engine::{Agent, Fault, GameInfo, Kind, Lifetime, Luck, Pace, Param, Playable, Seat};
use lab_text::language::{Language, tr};

pub(crate) const KIND: GeneralKind = GeneralKind {
    name: "process",
    help: "an outside bot, in any language",
    params,
    pace: Pace::Slow,
    needs: Needs::Program,
    revision: 1,
};

pub(crate) fn build<G: Playable>(request: BuildRequest<'_, G>) -> Built<G> {
    Ok(AnyAgent::other(Process::<G>::new(request.context, request.spec)))
}

fn params(_: &GameInfo) -> Vec<Param> {
    vec![
        Param::required(
            "command",
            Kind::Text.list(1..=100),
            &tr!(
                "the program and its arguments; it needs --allow-exec",
                "プログラムとその引数。--allow-exec が必要です"
            ),
        ),
        Param::int(
            "move_ms",
            1000,
            1..=3_600_000,
            &tr!(
                "milliseconds for each answer, after which it forfeits",
                "1回の応答の制限時間（ミリ秒）。超えると没収負けになります"
            ),
        ),
        Param::int(
            "start_ms",
            4000,
            0..=3_600_000,
            &tr!("extra milliseconds for the first answer of a process", "起動後の最初の応答に追加する時間（ミリ秒）"),
        ),
    ]
}

struct Bot {
    child: Child,
    /// Whether it has been told of the game in progress.
    playing: bool,
}

struct Process<G: Playable> {
    program: Program,
    move_limit: Duration,
    start_limit: Duration,
    json: JsonLines,
    /// Each seat has a process of its own, so that none sees another's cards.
    bots: BTreeMap<Seat, Bot>,
    moves: Vec<G::Move>,
}

impl<G: Playable> Process<G> {
    fn new(at: &AgentContext<'_>, spec: &AgentSpec) -> Self {
        let limit = |name| Duration::from_millis(spec.settings.int(name));
        let program = Program {
            agent: spec.name.clone(),
            command: spec.settings.texts("command").map(str::to_owned).collect(),
            folder: std::path::absolute(at.folder.join(".")).unwrap_or_default(),
            exit_limit: limit("move_ms") + limit("start_ms"),
        };
        Self {
            program,
            move_limit: limit("move_ms"),
            start_limit: limit("start_ms"),
            json: JsonLines { info: at.info.clone(), players: at.players, rules: at.rules.0.clone() },
            bots: BTreeMap::new(),
            moves: Vec::new(),
        }
    }
}

impl<G: Playable> Drop for Process<G> {
    fn drop(&mut self) {
        // One in the middle of a game could not tell that the game was given up, and is killed.
        for (seat, bot) in std::mem::take(&mut self.bots).into_iter().filter(|(_, bot)| !bot.playing) {
            idle::keep(&self.program, seat, bot.child);
        }
    }
}

fn start(Program { command, folder, .. }: &Program) -> Result<Child, Fault> {
    let named = Path::new(&command[0]);
    let program = if named.components().count() > 1 { &folder.join(named) } else { named };
    let mut launch = Command::new(program);
    launch.args(&command[1..]).current_dir(folder);
    Child::start(launch).map_err(|error| {
        Fault::new(tr!(
            "cannot start `{}`: {error}. `command` is a program on the PATH, or a path from the experiment file \
             such as \"./bot\", then each argument as an item of its own",
            "`{}` を起動できません: {error}。`command` には、PATH にあるプログラムか、\"./bot\" のような実験ファイルからのパスを書き、続けて引数を1つずつ別の項目として書いてください",
            command[0]
        ))
    })
}

impl<G: Playable> Agent<G> for Process<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        let (bot, limit) = match self.bots.entry(seat) {
            Entry::Occupied(bot) => (bot.into_mut(), self.move_limit),
            Entry::Vacant(slot) => {
                let (child, limit) = match idle::take(&self.program, seat) {
                    Some(child) => (child, self.move_limit),
                    None => (start(&self.program)?, self.move_limit + self.start_limit),
                };
                (slot.insert(Bot { child, playing: false }), limit)
            }
        };
        let (contest, moves) = (game.contest(), list_moves(game, state, seat, &mut self.moves)?);
        let once = contest.is_some_and(|contest| contest.lifetime() == Lifetime::Decision);
        if !std::mem::replace(&mut bot.playing, true) && contest.is_none() {
            bot.child.tell(self.json.start(seat));
        }
        let question = match contest {
            Some(contest) => Language::stored(|| contest.prompt(state, seat)),
            None => self.json.turn(game, state, seat, moves, luck.stream()),
        };
        let deadline = Instant::now() + limit;
        let line = if once { bot.child.ask_once(question, deadline) } else { bot.child.ask(&question, deadline) };
        let read = |line: &str| match contest {
            Some(contest) => contest.read(state, seat, line),
            None => json_lines::read(line, moves),
        };
        // The reason for a forfeit goes in the ledger and the tables, so it is English for everyone.
        let chosen = match line {
            Ok(Line { is_stray: true, .. }) => {
                Err("printed an extra line, before it was asked for a move (print one line for each turn, and anything else to stderr)".to_owned())
            }
            Ok(line) => read(&line.text).ok_or_else(|| "printed something that is no move".to_owned()),
            Err(Silence::Stopped) => Err("stopped without an answer".to_owned()),
            Err(Silence::Flooded) => Err("flooded its output".to_owned()),
            Err(Silence::TimedOut) => {
                Err(format!("gave no answer within {} ms (`move_ms` and `start_ms` set that)", limit.as_millis()))
            }
        };
        let chosen = chosen
            .map_err(|what| Fault::forfeit(format!("`{}` {what}; {}", self.program.agent, bot.child.last_output())));
        if once || chosen.is_err() {
            self.bots.remove(&seat);
        }
        chosen
    }
}

impl<G: Playable> SeatedAgent<G> for Process<G> {
    fn end_game(&mut self, game: &G, state: &G::State) {
        if game.contest().is_some() {
            return self.bots.clear();
        }
        for bot in self.bots.values_mut().filter(|bot| bot.playing) {
            bot.child.tell(self.json.end(game, state));
            bot.playing = false;
        }
    }
}
