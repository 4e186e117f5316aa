//! A script as a [`Game`]. The state lives in the VM; Rust holds a handle, whose turn it is, and how
//! many moves there are.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use lab_engine::{
    ActionId, Agent, Fault, FeatureId, Game, GameInfo, Host, Invalid, Kind, Luck, Measures, Name, Outcome, Playable,
    Scripted, Seat, SeatSet, Settings, Stream, TagId, Value,
};
use lab_text::language::tr;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Table, Value as Luau};

use super::ending::{Ending, EndingLayout};
use super::frozen::Frozen;
use super::natives::{lend_streams, uniform};
use super::source::Script;
use super::vm::{HostMessage, Vm};

/// Moves that the driver plays in one call when it is unattended.
pub(crate) const STRETCH: u32 = 100;

/// The VM, and the first thing that went wrong in it. After that, nothing more is called.
pub(crate) struct GuardedVm {
    pub vm: Rc<Vm>,
    fault: RefCell<Option<Fault>>,
}

impl GuardedVm {
    #[inline]
    pub fn call<R: FromLuaMulti + Default>(&self, function: &Function, arguments: impl IntoLuaMulti) -> R {
        if self.has_failed() {
            return R::default();
        }
        self.vm.call(function, arguments).unwrap_or_else(|message| {
            self.fail(message);
            R::default()
        })
    }

    #[cold]
    pub fn fail(&self, message: String) {
        self.fault.replace(Some(Fault::new(message)));
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.fault.borrow().is_some()
    }

    /// Runs `work` with the host's chance, and passes on what the script says.
    #[inline]
    fn hosted<T>(&self, host: &mut impl Host, work: impl FnOnce(f64) -> T) -> T {
        let listen = |to: (bool, bool)| self.vm.call::<()>(&self.vm.driver.listen, to).is_ok();
        let listening = (host.listens() || host.counts_cards()) && listen((host.listens(), host.counts_cards()));
        let result = work(uniform((host.roll("script", 1 << 53) as u64) << 11));
        if listening && listen((false, false)) {
            for message in self.vm.take_messages() {
                match message {
                    HostMessage::Line(line) => host.hear(line),
                    HostMessage::Secret(seat, line) => host.hear_secret(seat, line),
                    HostMessage::Card(seat, card) => host.count_card(seat, &card),
                }
            }
        }
        result
    }
}

pub(crate) struct ScriptGame {
    pub guarded: Rc<GuardedVm>,
    info: Arc<GameInfo>,
    pub players: usize,
    pub settings: Settings,
    /// The same, in the VM.
    pub rules: Luau,
    /// Those of a script whose moves never change.
    fixed_keys: Option<OnceCell<Vec<u64>>>,
    ending_layout: EndingLayout,
    /// The same, in the VM.
    ending_plan: OnceCell<Option<Luau>>,
    pub reuses_top_level: Cell<bool>,
}

/// An index in the list of legal moves, from 1 as in Luau.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MoveIndex(pub u32);

/// Whose turn it is, from 1 or 0 for nobody's, and how many moves they have.
type Turn = (u8, u32);

pub(crate) struct State {
    guarded: Rc<GuardedVm>,
    /// `None` only after a fault.
    node: Option<Table>,
    turn: Turn,
    /// Moves and answers so far, other than those of a search's playout.
    decisions: u32,
    /// For each legal move, worked out when first asked for.
    keys: OnceCell<Vec<u64>>,
    actions: OnceCell<Vec<usize>>,
    /// Once the game is over. It holds `None` only after a fault.
    ending: OnceCell<Option<Ending>>,
}

impl State {
    #[inline]
    pub fn moved_on(&mut self, turn: Turn) {
        self.turn = turn;
        self.keys.take();
        self.actions.take();
        self.ending.take();
    }

    /// If it has been read.
    #[inline]
    fn known_ending(&self) -> Option<&Ending> {
        self.ending.get()?.as_ref()
    }

    #[inline]
    pub fn node(&self) -> Option<&Table> {
        self.node.as_ref()
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let node = self.guarded.call(&self.guarded.vm.driver.clone, self.node());
        Self {
            guarded: self.guarded.clone(),
            node,
            turn: self.turn,
            decisions: self.decisions,
            keys: self.keys.clone(),
            actions: self.actions.clone(),
            ending: OnceCell::new(),
        }
    }
}

impl ScriptGame {
    pub fn new(
        script: &Script,
        info: &Arc<GameInfo>,
        has_fixed_moves: bool,
        players: usize,
        settings: &Settings,
    ) -> Result<Self, Invalid> {
        let guarded =
            Rc::new(GuardedVm { vm: Vm::for_script(script).map_err(Invalid::new)?, fault: RefCell::default() });
        let settings = settings.with("players", players as i64);
        let frozen = guarded.frozen_after(&settings.0, guarded.vm.last_rules.take())?;
        let rules = frozen.luau.clone();
        guarded.vm.last_rules.replace(Some(frozen));
        let decks = info.params.iter().filter(|param| matches!(param.kind, Kind::Deck(_)));
        guarded.call::<()>(&guarded.vm.driver.name_decks, decks.map(|deck| deck.name.as_str()).collect::<Vec<_>>());
        Ok(Self {
            guarded,
            info: info.clone(),
            players,
            settings,
            rules,
            fixed_keys: has_fixed_moves.then(OnceCell::new),
            ending_layout: EndingLayout::new(info, players),
            ending_plan: OnceCell::new(),
            reuses_top_level: Cell::new(false),
        })
    }

    #[inline]
    pub fn driver(&self) -> &super::vm::Driver {
        &self.guarded.vm.driver
    }

    /// `None` if the script counts none.
    fn counted_rounds(&self, state: &State) -> Option<u32> {
        let asked = || self.guarded.call(&self.driver().rounds, state.node());
        state.known_ending().map_or_else(asked, Ending::rounds).map(|rounds| rounds as u32)
    }

    fn name_at(&self, ending: &Ending, place: usize) -> Option<Name> {
        ending.name(place, &self.guarded.vm.numbered_names, &self.driver().numbered_names)
    }

    fn ending<'s>(&self, state: &'s State) -> Option<&'s Ending> {
        let read = || {
            let plan = self.ending_plan.get_or_init(|| self.guarded.frozen(&self.ending_layout.plan(&self.info)).ok());
            let written: Option<mlua::Buffer> = self.guarded.call(&self.driver().ending, (state.node(), plan.as_ref()));
            self.ending_layout.read(written?)
        };
        state.ending.get_or_init(read).as_ref()
    }
}

impl GuardedVm {
    pub fn frozen(&self, value: &Value) -> Result<Luau, Invalid> {
        Ok(self.frozen_after(value, None)?.luau)
    }

    fn frozen_after(&self, value: &Value, earlier: Option<Frozen>) -> Result<Frozen, Invalid> {
        Frozen::new(&self.vm.lua, value, earlier).map_err(|error| {
            Invalid::new(tr!(
                "the script cannot take these settings: {error}",
                "この設定はスクリプトに渡せません: {error}"
            ))
        })
    }
}

impl Game for ScriptGame {
    type State = State;
    type Move = MoveIndex;
    type Bot = ScriptAgent;

    fn start(&self, host: &mut impl Host) -> State {
        let start = |seed| self.guarded.call(&self.driver().start, (&self.rules, seed, self.reuses_top_level.get()));
        let (node, seat, moves) = self.guarded.hosted(host, start);
        State {
            guarded: self.guarded.clone(),
            node,
            turn: (seat, moves),
            decisions: 0,
            keys: OnceCell::new(),
            actions: OnceCell::new(),
            ending: OnceCell::new(),
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Option<Seat> {
        state.turn.0.checked_sub(1).filter(|_| !self.guarded.has_failed()).map(|index| Seat::new(index.into()))
    }

    #[inline]
    fn legal_moves(&self, state: &State, moves: &mut impl Extend<MoveIndex>) {
        moves.extend((0..state.turn.1).map(|index| MoveIndex(index + 1)));
    }

    #[inline]
    fn apply(&self, state: &mut State, chosen: MoveIndex, host: &mut impl Host) {
        let turn =
            self.guarded.hosted(host, |seed| self.guarded.call(&self.driver().step, (state.node(), chosen.0, seed)));
        state.decisions += 1;
        state.moved_on(turn);
    }

    fn outcome(&self, state: &State) -> Outcome {
        let asked = || self.guarded.call(&self.driver().winners, state.node());
        let winners = state.known_ending().map_or_else(asked, Ending::winners);
        Outcome::Won(Seat::all(self.players).filter(|seat| winners >> seat.index() & 1 == 1).collect::<SeatSet>())
    }

    fn team(&self, state: &State, seat: Seat) -> Option<Name> {
        if let Some(ending) = state.known_ending() {
            return self.name_at(ending, EndingLayout::team(seat));
        }
        let text: Option<mlua::String> = self.guarded.call(&self.driver().team, (state.node(), seat.number()));
        text.map(|text| String::from_utf8_lossy(&text.as_bytes()).as_ref().into())
    }

    fn seat_tag(&self, state: &State, tag: TagId, seat: Seat) -> Option<Name> {
        self.name_at(self.ending(state)?, self.ending_layout.tag(tag, seat))
    }

    fn game_tag(&self, state: &State, tag: TagId) -> Option<Name> {
        self.seat_tag(state, tag, Seat::FIRST)
    }

    fn rounds(&self, state: &State) -> u32 {
        self.counted_rounds(state).unwrap_or(0)
    }

    fn score(&self, state: &State, seat: Seat) -> f64 {
        self.guarded.call(&self.driver().score, (state.node(), seat.number()))
    }

    fn describe(&self, state: &State, chosen: MoveIndex) -> String {
        let words: Option<mlua::String> = self.guarded.call(&self.driver().describe, (state.node(), chosen.0));
        words.map(|words| words.to_string_lossy()).unwrap_or_default()
    }

    fn view(&self, state: &State, seat: Seat) -> String {
        let words: Option<mlua::String> = self.guarded.call(&self.driver().view, (state.node(), seat.number()));
        words.map(|words| words.to_string_lossy()).unwrap_or_default()
    }

    fn is_secret(&self, state: &State, chosen: MoveIndex) -> bool {
        self.guarded.call(&self.driver().secret, (state.node(), chosen.0))
    }

    fn components(&self, state: &State, count: &mut impl FnMut(&str, u32)) {
        let counts: std::collections::BTreeMap<String, f64> =
            self.guarded.call(&self.driver().components, state.node());
        counts.iter().for_each(|(name, &in_use)| count(name, in_use as u32));
    }

    fn bot(&self, _kind: &str, settings: &Settings) -> Result<ScriptAgent, Invalid> {
        Ok(ScriptAgent { in_vm: self.guarded.frozen(&settings.0)?, counts: None })
    }

    fn measure(&self, state: &State, measures: &mut impl Measures) {
        let ending = self.ending(state);
        for place in self.ending_layout.metrics() {
            match ending.and_then(|ending| ending.number(place)) {
                Some(value) => measures.value(value),
                None => measures.ratio(0.0, 0),
            }
        }
    }

    fn action(&self, state: &State, chosen: MoveIndex) -> ActionId {
        let actions = state.actions.get_or_init(|| self.guarded.call(&self.driver().actions, state.node()));
        ActionId(actions.get(chosen.0 as usize - 1).map_or(0, |index| index - 1))
    }

    fn feature(&self, state: &State, feature: FeatureId) -> f64 {
        self.guarded.call(&self.driver().feature, (state.node(), self.info.features[feature.0].name.as_str()))
    }

    fn move_feature(&self, state: &State, chosen: MoveIndex, feature: FeatureId) -> f64 {
        self.guarded
            .call(&self.driver().feature, (state.node(), self.info.move_features[feature.0].name.as_str(), chosen.0))
    }

    fn move_key(&self, state: &State, chosen: MoveIndex) -> u64 {
        let keys = self.fixed_keys.as_ref().unwrap_or(&state.keys).get_or_init(|| {
            let words: Vec<mlua::String> = self.guarded.call(&self.driver().keys, state.node());
            words.iter().map(|words| xxhash_rust::xxh3::xxh3_64(&words.as_bytes())).collect()
        });
        keys.get(chosen.0 as usize - 1).copied().unwrap_or(chosen.0.into())
    }

    fn resample_hidden(&self, state: &mut State, seat: Seat, host: &mut impl Host) {
        let turn = self
            .guarded
            .hosted(host, |seed| self.guarded.call(&self.driver().hide, (state.node(), seat.number(), seed)));
        state.moved_on(turn);
    }

    fn check(&self, state: &State) -> Result<(), String> {
        self.guarded.call::<()>(&self.driver().check, state.node());
        self.take_fault().map_or(Ok(()), |fault| Err(fault.to_string()))
    }
}

impl Playable for ScriptGame {
    const PLAYS_UNATTENDED: bool = true;

    fn play_unattended(
        &self,
        state: &mut State,
        seats: &[(Option<&ScriptAgent>, Stream)],
        chance: &Stream,
        most_moves: u32,
    ) {
        lend_streams([chance].into_iter().chain(seats.iter().map(|(_, stream)| stream)).cloned());
        let agents = seats.iter().map(|(agent, _)| agent.map(|agent| &agent.in_vm));
        let mut agents = agents.collect::<mlua::Variadic<_>>();
        let mut left = most_moves;
        // In short stretches, since the time limit applies to each call.
        while left > 0 && self.turn(state).is_some() {
            let stretch = left.min(STRETCH);
            let (seat, moves, decisions): (_, _, u32) =
                self.guarded.call(&self.driver().run, (state.node(), stretch, std::mem::take(&mut agents)));
            state.decisions += decisions;
            state.moved_on((seat, moves));
            left -= stretch;
        }
        // A run asks for all of it.
        if self.turn(state).is_none() {
            self.ending(state);
        }
    }

    fn as_script(&self) -> Option<&dyn Scripted<Self>> {
        Some(self)
    }

    fn has_rounds(&self, state: &State) -> bool {
        // A script that has failed cannot say.
        self.counted_rounds(state).is_some() || self.guarded.has_failed()
    }

    fn length(&self, state: &State) -> u32 {
        self.counted_rounds(state).unwrap_or(state.decisions)
    }

    fn take_fault(&self) -> Option<Fault> {
        let fault = self.guarded.fault.take()?;
        if self.reuses_top_level.get() {
            self.guarded.vm.can_reuse_top_level.set(false);
        }
        Some(fault)
    }
}

/// An agent that the script defines, or one of the lab's that it has adopted. Those only play unattended.
pub(crate) struct ScriptAgent {
    /// Its settings, with its kind among them, or else the adopted agent's function.
    pub in_vm: Luau,
    /// The decisions of each line of an adopted priority list.
    pub counts: Option<Table>,
}

impl Agent<ScriptGame> for ScriptAgent {
    fn choose(&mut self, game: &ScriptGame, state: &State, _: Seat, luck: &mut Luck) -> Result<MoveIndex, Fault> {
        let vm = &game.guarded.vm;
        vm.call(&vm.driver.choose, (state.node(), &self.in_vm, uniform(luck.stream().bits())))
            .map(MoveIndex)
            .map_err(Fault::new)
    }
}
