//! A sandboxed Luau VM with one script loaded. Each thread keeps its own.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use lab_engine::{RawObservation, Seat, nearest};
use lab_expr::text_code;
use lab_text::language::{Language, tr};
use mlua::{Compiler, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table};

use super::advice::advised;
use super::ending::NumberedNames;
use super::frozen::Frozen;
use super::lexicon::Lexicon;
use super::natives;
use super::solver_chunk::{SOLVER, Solver};
use super::source::Script;
use super::watchdog::{TIME_LIMIT, Watchdog};

/// What a script may keep alive. Garbage can make up three times as much again before it is collected.
const MEMORY_LIMIT_MIB: usize = 64;
const WITH_GARBAGE: usize = 4;
/// Luau's own pace: it collects by the time that memory has doubled.
const USUAL_GOAL: i32 = 200;
/// A replay keeps no more lines than this from one call.
const MOST_LINES: usize = 1000;
const HELPERS: &str = include_str!("helpers.luau");
/// One chunk, so that each file can use the locals of those before it at no cost.
const DRIVER: &str = concat!(
    include_str!("driver/prelude.luau"),
    include_str!("driver/collector.luau"),
    include_str!("driver/calls.luau"),
    include_str!("driver/top_level.luau"),
    include_str!("driver/node.luau"),
    include_str!("driver/moves.luau"),
    include_str!("driver/ask.luau"),
    include_str!("driver/knowledge.luau"),
    include_str!("driver/ask_guess.luau"),
    include_str!("driver/steps.luau"),
    include_str!("driver/seat_lists.luau"),
    include_str!("driver/names.luau"),
    include_str!("driver/agents.luau"),
    include_str!("driver/unattended.luau"),
    include_str!("driver/results.luau"),
    include_str!("driver/descriptions.luau"),
    include_str!("driver/observation.luau"),
    include_str!("driver/tries.luau"),
    include_str!("driver/changes.luau"),
    include_str!("driver/trial_words.luau"),
    include_str!("driver/audit.luau"),
    include_str!("driver/audit_scores.luau"),
    include_str!("driver/parts.luau"),
    include_str!("driver/doubts.luau"),
    include_str!("driver/doubt_advice.luau"),
    include_str!("driver/internals.luau"),
    "return driver"
);
/// Globals that reach files, the collector or other environments, or that hold what cannot be copied.
const BANNED: [&str; 9] =
    ["coroutine", "debug", "require", "loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy"];

macro_rules! driver {
    ($($(#[$attribute:meta])* $function:ident),+) => {
        /// The functions of `driver/`.
        pub(crate) struct Driver { $($(#[$attribute])* pub $function: Function,)+ pub observation_buffer: mlua::Buffer, pub numbered_names: Table, table: Table }

        impl Driver {
            fn new(table: &Table) -> mlua::Result<Self> {
                Ok(Self { $($(#[$attribute])* $function: table.get(stringify!($function))?,)+ observation_buffer: table.get("observation_buffer")?, numbered_names: table.get("numbered_names")?, table: table.clone() })
            }
        }
    };
}
driver!(
    declare,
    start,
    step,
    run,
    clone,
    hide,
    choose,
    winners,
    rounds,
    score,
    describe,
    describe_to_others,
    keys,
    move_texts,
    actions,
    feature,
    ending,
    team,
    check,
    view,
    secret,
    components,
    listen,
    running,
    name_decks,
    read,
    mentions,
    has_seat_lists,
    find_seat_lists,
    trial_words,
    adopt,
    #[cfg(test)]
    compile,
    play_out,
    choose_among,
    add_reading_plan,
    observe,
    try_moves,
    may_keep_secrets,
    raw_observation,
    begin_doubts,
    sample_for_doubts,
    end_doubts,
    begin_audit,
    audit_game,
    audit_scores,
    end_audit
);

/// What a script sends to its host.
pub(crate) enum HostMessage {
    Line(String),
    Secret(Option<Seat>, String),
    Card(Seat, String),
}

pub(crate) struct Vm {
    pub lua: Lua,
    pub driver: Driver,
    /// The rules of its last game.
    pub last_rules: RefCell<Option<Frozen>>,
    pub lexicon: Lexicon,
    pub numbered_names: NumberedNames,
    /// False once a game has failed on a reused top level, or if one could without a sign.
    pub can_reuse_top_level: Cell<bool>,
    solver: OnceCell<mlua::Result<Solver>>,
    messages: Rc<RefCell<Vec<HostMessage>>>,
    watchdog: Watchdog,
    name: String,
    text: String,
    hash: u64,
}

fn inlining() -> Compiler {
    Compiler::new().set_optimization_level(2)
}

fn load_script<'a>(lua: &Lua, name: &str, text: &'a str) -> mlua::Chunk<'a> {
    lua.load(text).set_name(format!("={name}")).set_mode(mlua::ChunkMode::Text)
}

impl Vm {
    /// This thread's VM for the script. Nothing carries over in it from one game to the next.
    pub fn for_script(script: &Script) -> Result<Rc<Self>, String> {
        thread_local!(static LAST: RefCell<Option<Rc<Vm>>> = const { RefCell::new(None) });
        if let Some(vm) = LAST.with_borrow(Clone::clone).filter(|vm| vm.hash == script.hash) {
            return Ok(vm);
        }
        let vm = Rc::new(Self::new(script).map_err(|error| advised(root_cause(&error), &script.name, &script.text))?);
        LAST.set(Some(vm.clone()));
        Ok(vm)
    }

    fn new(script: &Script) -> mlua::Result<Self> {
        let libraries = StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::BIT | StdLib::UTF8 | StdLib::BUFFER;
        let lua = Lua::new_with(libraries | StdLib::COROUTINE | StdLib::DEBUG, LuaOptions::default())?;
        let for_driver = lua.create_table()?;
        for name in ["coroutine", "debug", "gcinfo"] {
            for_driver.set(name, lua.globals().raw_get::<mlua::Value>(name)?)?;
        }
        BANNED.into_iter().try_for_each(|name| lua.globals().raw_remove(name))?;
        natives::lend(&lua, &for_driver)?;
        let messages = Rc::new(RefCell::new(Vec::new()));
        let for_messages = messages.clone();
        let hear = lua.create_function(move |_, (kind, seat, text): (String, usize, mlua::String)| {
            let mut messages = for_messages.borrow_mut();
            if messages.len() < MOST_LINES {
                let (seat, text) =
                    (seat.checked_sub(1).map(Seat::new), text.to_string_lossy().chars().take(MOST_LINES).collect());
                messages.push(match (kind.as_str(), seat) {
                    ("card", Some(seat)) => HostMessage::Card(seat, text),
                    ("secret", seat) => HostMessage::Secret(seat, text),
                    _ => HostMessage::Line(text),
                });
            }
            Ok(())
        })?;
        // A function rather than a flag, since a VM outlives a change to the language of stored files and back.
        let tr = lua.create_function(|_, (english, japanese): (mlua::String, mlua::String)| {
            Ok(if Language::current() == Language::Japanese { japanese } else { english })
        })?;
        // Level 1 keeps functions apart, so that errors point at the right line.
        lua.set_compiler(Compiler::new().set_optimization_level(1).set_debug_level(1));
        // Only in a safe environment does Luau inline the libraries' functions.
        lua.globals().set_safeenv(true);
        let helpers_take = (for_driver.get::<Function>("random")?, hear, lua.globals(), &tr);
        let context: Table = lua.load(HELPERS).set_name("=lab").set_compiler(inlining()).call(helpers_take)?;
        lua.sandbox(true)?;
        let chunk = load_script(&lua, &script.name, &script.text).into_function()?;
        let (name, text) = (script.name.clone(), script.text.clone());
        let compile_for_reuse =
            move |lua: &Lua, ()| load_script(lua, &name, &text).set_compiler(inlining()).into_function();
        for_driver.set("compile_for_reuse", lua.create_function(compile_for_reuse)?)?;
        let name = script.name.clone();
        let location_of = lua.create_function(move |_, function: Function| {
            Ok(format!("{name}:{}", function.info().line_defined.unwrap_or(1)))
        })?;
        for_driver.set("location_of", location_of)?;
        for_driver.set("tr", tr)?;
        for_driver.set("most_values", RawObservation::MOST_VALUES)?;
        for_driver.set("asks", script.asks())?;
        for_driver.set("collect_with_goal", lua.create_function(collect_with_goal)?)?;
        for_driver
            .set("text_code", lua.create_function(|_, text: mlua::String| Ok(text_code(&text.to_string_lossy())))?)?;
        let near_match = |_: &Lua, (name, known): (String, Vec<String>)| Ok(nearest(&name, &known).map(str::to_owned));
        for_driver.set("near_match", lua.create_function(near_match)?)?;
        let lexicon = Lexicon::of(&script.text);
        for_driver.set("never_set", lua.create_table_from(lexicon.never_set().map(|name| (name, true)))?)?;
        let chunk_of_driver = lua.load(DRIVER).set_name("=lab").set_compiler(inlining());
        let driver = Driver::new(&chunk_of_driver.call((chunk, context, lua.globals(), for_driver))?)?;
        lua.set_memory_limit((WITH_GARBAGE * MEMORY_LIMIT_MIB) << 20)?;
        let name = script.name.clone();
        let watchdog = Watchdog::new(&lua, move |lua| {
            let line = |level| {
                lua.inspect_stack(level, |at| {
                    at.current_line().filter(|_| at.source().short_src.as_deref() == Some(&name))
                })
            };
            let line = (0..).map_while(line).flatten().next().map_or(String::new(), |line| format!(":{line}"));
            tr!(
                "{name}{line}: still running after {} seconds. Look for a loop that never ends",
                "{name}{line}: {}秒たっても処理が終わりません。無限ループがないか確認してください",
                TIME_LIMIT.as_secs()
            )
        })?;
        Ok(Self {
            lua,
            driver,
            last_rules: RefCell::default(),
            lexicon,
            numbered_names: NumberedNames::default(),
            can_reuse_top_level: Cell::new(!script.may_notice_freezing()),
            solver: OnceCell::new(),
            messages,
            watchdog,
            name: script.name.clone(),
            text: script.text.clone(),
            hash: script.hash,
        })
    }

    /// Runs Luau of the lab's own.
    pub fn evaluate(&self, source: &str) -> mlua::Result<Table> {
        self.lua.load(source).set_name("=lab").set_compiler(inlining()).eval()
    }

    /// It is loaded when it is first asked for.
    pub fn solver(&self) -> Result<&Solver, &mlua::Error> {
        let chunk = || self.lua.load(SOLVER).set_name("=lab").set_compiler(inlining());
        self.solver.get_or_init(|| Solver::new(&chunk().call(&self.driver.table)?)).as_ref()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What the script calls the table that it returns, for lines to paste into it. `None` if it gives it no name.
    pub fn table_name(&self) -> Option<&str> {
        let mut code = self.text.lines().map(|line| line.split("--").next().unwrap_or_default().trim());
        let name = code.rfind(|line| !line.is_empty())?.rsplit_once("return ")?.1.trim_end_matches(';').trim();
        Some(name).filter(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
    }

    /// Calls into the script, within the time limit.
    #[inline]
    pub fn call<R: FromLuaMulti>(&self, function: &Function, arguments: impl IntoLuaMulti) -> Result<R, String> {
        self.watchdog.time(|| function.call(arguments)).map_err(|error| self.explain(&error))
    }

    pub fn take_messages(&self) -> Vec<HostMessage> {
        self.messages.take()
    }

    #[cold]
    fn explain(&self, error: &mlua::Error) -> String {
        let cause = root_cause(error);
        // The limit is lifted for a moment, because even asking where the script was needs memory.
        let limit = self.lua.set_memory_limit(0).unwrap_or(0);
        let location =
            self.driver.running.call::<Option<String>>(()).ok().flatten().unwrap_or_else(|| self.name.clone());
        drop((self.lua.gc_collect(), self.lua.set_memory_limit(limit)));
        // At the limit, mlua has no room to build a message and passes nil instead.
        if cause == "<nil>" || cause.contains("not enough memory") {
            tr!(
                "{location}: the script ran out of its {MEMORY_LIMIT_MIB} MiB of memory in this function. Look for a table or text that never stops growing",
                "{location}: この関数で、スクリプトのメモリ（{MEMORY_LIMIT_MIB} MiB）を使い切りました。増え続けるテーブルや文字列がないか確認してください"
            )
        } else if cause.contains(&format!("{}:", self.name)) {
            advised(cause, &self.name, &self.text)
        } else {
            format!("{location}: {cause}")
        }
    }
}

/// Collects all garbage, and holds the next collection off until memory is about `goal` percent of what is left.
fn collect_with_goal(lua: &Lua, goal: i32) -> mlua::Result<()> {
    lua.gc_set_pause(goal);
    let collected = lua.gc_collect();
    lua.gc_set_pause(USUAL_GOAL);
    collected
}

fn root_cause(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_cause(cause),
        mlua::Error::RuntimeError(message)
        | mlua::Error::SyntaxError { message, .. }
        | mlua::Error::MemoryError(message) => {
            message.split("\nstack traceback:").next().unwrap_or_default().chars().take(2000).collect()
        }
        other => other.to_string(),
    }
}
