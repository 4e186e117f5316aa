use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::block::Block;
use super::session::Session;
use super::sitting::Sitting;
use super::{GameFault, GameRow, Series, Setup, Tally, Trace, Transcript};
use crate::agents::AgentSpec;
use crate::companion::{Advisor, Companion};
use crate::engine::{AgentKind, Fault, Game, GameInfo, Invalid, Seat, Settings};
use crate::solve::Solver;

/// The games that experiment files can name.
#[derive(Clone, Default)]
pub struct Catalog(Vec<Entry>);

impl Catalog {
    /// Adds a game, in place of any of the same name.
    #[must_use]
    pub fn with(mut self, entry: Entry) -> Self {
        self.0.retain(|other| other.info().name != entry.info().name);
        self.0.push(entry);
        self
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The refusal for a game that lacks something, which names the games that `have` it.
    pub(crate) fn lacks(&self, what: &str, game: &Entry, have: fn(&Entry) -> bool) -> Invalid {
        let others: Vec<&str> =
            self.0.iter().filter(|entry| have(entry)).map(|entry| entry.info().name.as_str()).collect();
        Invalid::new(format!("`{}` has no {what}", game.info().name))
            .help(format!("these have one: {}", others.join(", ")))
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Entry, Invalid> {
        self.0.iter().find(|entry| entry.info().name == name).ok_or_else(|| {
            let names = self.0.iter().map(|entry| &entry.info().name);
            Invalid::new(format!("unknown game `{name}`")).help(crate::engine::suggest(name, names))
        })
    }
}

type Open = dyn Fn(&GameInfo, &Setup) -> Result<Box<dyn AnySession>, Invalid> + Send + Sync;

/// A game of the [`Catalog`]: its description, and how to build its rules.
#[derive(Clone)]
pub struct Entry {
    info: Arc<GameInfo>,
    kinds: Arc<[AgentKind]>,
    open: Arc<Open>,
    solver: Option<Solver>,
    advisor: Option<Advisor>,
}

impl Entry {
    /// `build` makes the rules from the number of players and the checked `[rules]`.
    pub fn new<G: Game + 'static>(
        info: GameInfo,
        build: impl Fn(usize, &Settings) -> Result<G, Invalid> + Send + Sync + 'static,
    ) -> Self {
        let open = move |info: &GameInfo, setup: &Setup| -> Result<Box<dyn AnySession>, Invalid> {
            let game = build(setup.players, &setup.rules).map_err(|invalid| invalid.under("rules"))?;
            Ok(Box::new(Session::new(game, info, setup)?))
        };
        Self {
            kinds: crate::agents::kinds(&info).into(),
            info: Arc::new(info),
            open: Arc::new(open),
            solver: None,
            advisor: None,
        }
    }

    pub(crate) fn solved_by(self, solver: Solver) -> Self {
        Self { solver: Some(solver), ..self }
    }

    pub(crate) fn advised_by(self, advisor: Advisor) -> Self {
        Self { advisor: Some(advisor), ..self }
    }

    pub(crate) fn advisor(&self) -> Option<Advisor> {
        self.advisor
    }

    pub(crate) fn solver(&self) -> Option<Solver> {
        self.solver
    }

    pub(crate) fn info(&self) -> &GameInfo {
        &self.info
    }

    /// Every kind of agent that can play it.
    pub(crate) fn kinds(&self) -> &[AgentKind] {
        &self.kinds
    }

    pub(crate) fn validate(&self, setup: &Setup) -> Result<(), Invalid> {
        (self.open)(&self.info, setup).map(drop)
    }

    fn session(&self, series: &Series, game: u64) -> Result<Box<dyn AnySession>, GameFault> {
        (self.open)(&self.info, &series.setup).map_err(|invalid| GameFault { game, fault: Fault::new(invalid.message) })
    }

    pub(crate) fn play(&self, series: &Series, games: Range<u64>, stop: &AtomicBool) -> Result<Tally, GameFault> {
        self.play_with_rows(series, games, stop, None)
    }

    pub(crate) fn play_with_rows(
        &self,
        series: &Series,
        games: Range<u64>,
        stop: &AtomicBool,
        rows: Option<&mut Vec<GameRow>>,
    ) -> Result<Tally, GameFault> {
        self.session(series, games.start)?.play(Block { info: &self.info, series, games, stop, rows })
    }

    /// Watches each of `games`, and hands over those that finish.
    pub(crate) fn trace(
        &self,
        series: &Series,
        games: Range<u64>,
        mut take: impl FnMut(u64, Trace),
    ) -> Result<(), GameFault> {
        let mut session = self.session(series, games.start)?;
        for game in games {
            if let Some(trace) = session.trace(&self.info, series, game).map_err(|fault| GameFault { game, fault })? {
                take(game, trace);
            }
        }
        Ok(())
    }

    /// A game with a person in `seat`. The last of the setup's agents gives the hints.
    pub(crate) fn sit(&self, series: &Series, game: u64, seat: Seat) -> Result<Box<dyn Companion>, Fault> {
        self.session(series, game).map_err(|failed| failed.fault)?.sit(&self.info, series, game, seat)
    }

    /// An agent of this kind with its defaults. The kind must be one that needs no settings.
    pub(crate) fn agent(&self, kind: &str) -> AgentSpec {
        let params = self.kinds.iter().find(|known| known.name == kind).map_or(&[][..], |known| &known.params);
        AgentSpec { name: kind.to_owned(), settings: Settings::defaults(params).with("kind", kind) }
    }

    pub(crate) fn replay(&self, series: &Series, game: u64) -> Result<Transcript, GameFault> {
        Ok(self.session(series, game)?.replay(series, game))
    }

    /// Runs the conformance checks on `games`, and counts those that finished.
    pub(crate) fn conform(&self, series: &Series, mut games: Range<u64>) -> Result<u64, GameFault> {
        let mut session = self.session(series, games.start)?;
        games.try_fold(0, |finished, game| {
            let ended = session.conform(&self.info, series, game).map_err(|fault| GameFault { game, fault })?;
            Ok(finished + u64::from(ended))
        })
    }
}

/// A [`Session`] of any game.
trait AnySession {
    fn play(self: Box<Self>, block: Block<'_>) -> Result<Tally, GameFault>;
    fn replay(&mut self, series: &Series, game: u64) -> Transcript;
    fn trace(&mut self, info: &GameInfo, series: &Series, game: u64) -> Result<Option<Trace>, Fault>;
    fn conform(&mut self, info: &GameInfo, series: &Series, game: u64) -> Result<bool, Fault>;
    fn sit(
        self: Box<Self>,
        info: &GameInfo,
        series: &Series,
        game: u64,
        seat: Seat,
    ) -> Result<Box<dyn Companion>, Fault>;
}

impl<G: Game + 'static> AnySession for Session<G> {
    fn play(self: Box<Self>, block: Block<'_>) -> Result<Tally, GameFault> {
        Session::play(*self, block)
    }

    fn replay(&mut self, series: &Series, game: u64) -> Transcript {
        Session::replay(self, series, game)
    }

    fn trace(&mut self, info: &GameInfo, series: &Series, game: u64) -> Result<Option<Trace>, Fault> {
        Session::trace(self, info, series, game)
    }

    fn conform(&mut self, info: &GameInfo, series: &Series, game: u64) -> Result<bool, Fault> {
        Session::conform(self, info, series, game)
    }

    fn sit(
        self: Box<Self>,
        info: &GameInfo,
        series: &Series,
        game: u64,
        seat: Seat,
    ) -> Result<Box<dyn Companion>, Fault> {
        Ok(Box::new(Sitting::new(*self, info, series, game, seat)?))
    }
}
