//! A game with its type erased.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lab_agents::learned::InputLayout;
use lab_agents::{AgentSpec, registry};
use lab_engine::{
    AgentKind, AuditFinding, AuditedAgent, Expandable, Fault, Game, GameInfo, Invalid, Pace, Playable, RulesOnly, Seat,
    Settings, StateAccess, Stream,
};
use lab_solve::Solver;
use lab_solve::script::SolvedGames;

use super::block::Block;
use super::environment::{Environment, GameEnvironment};
use super::interactive::{Interactive, InteractiveGame};
use super::seats::Roster;
use super::simulator::Simulator;
use super::survey::Surveys;
use super::{
    Advisor, CardOutcome, GameFault, GameRows, Restriction, Series, Setup, Survey, TakingSurvey, Tally, TracedGame,
    Transcript,
};

type BuildSimulator = dyn Fn(&GameInfo, &Setup, Roster) -> Result<Box<dyn AnySimulator>, Invalid> + Send + Sync;

/// A game of the catalog: its description, and how to build its rules.
#[derive(Clone)]
pub struct Entry {
    info: Arc<GameInfo>,
    kinds: Arc<[AgentKind]>,
    build_simulator: Arc<BuildSimulator>,
    /// `None` for rules that need no survey.
    surveys: Option<Arc<Surveys>>,
    solved_games: Arc<SolvedGames>,
    solver: Option<Solver>,
    advisor: Option<Advisor>,
    build: Option<fn() -> &'static str>,
}

impl Entry {
    /// `build` makes the rules from the number of players and the checked `[rules]`.
    pub fn new<G: Game + 'static>(
        info: GameInfo,
        build: impl Fn(usize, &Settings) -> Result<G, Invalid> + Send + Sync + 'static,
    ) -> Self {
        Self::playable(info, move |players, rules| build(players, rules).map(RulesOnly))
    }

    /// The same for a game that has fast paths or a protocol of its own.
    pub fn playable<G: Playable>(
        info: GameInfo,
        build: impl Fn(usize, &Settings) -> Result<G, Invalid> + Send + Sync + 'static,
    ) -> Self {
        let solved_games = Arc::<SolvedGames>::default();
        let for_agents = solved_games.clone();
        let build_simulator = move |info: &GameInfo, setup: &Setup, roster| -> Result<Box<dyn AnySimulator>, Invalid> {
            let game = build(setup.players, &setup.rules).map_err(|invalid| invalid.under("rules"))?;
            Ok(Box::new(Simulator::new(game, info, setup, roster, &for_agents)?))
        };
        Self {
            kinds: registry::kinds(&info).into(),
            info: Arc::new(info),
            build_simulator: Arc::new(build_simulator),
            surveys: (!G::PLAYS_ROUNDS_IN_SEAT_ORDER).then(Arc::default),
            solved_games,
            solver: None,
            advisor: None,
            build: None,
        }
    }

    pub fn solved_by(self, solver: Solver) -> Self {
        Self { solver: Some(solver), ..self }
    }

    pub fn advised_by(self, advisor: Advisor) -> Self {
        Self { advisor: Some(advisor), ..self }
    }

    /// For a game whose version may stay the same when its rules change. `build` names the program that it is part of.
    #[doc(hidden)]
    pub fn of_build(self, build: fn() -> &'static str) -> Self {
        Self { build: Some(build), ..self }
    }

    /// What the keys of its cached games and players end in. Nothing, for a game that is known by its version.
    #[doc(hidden)]
    pub fn build_suffix(&self) -> String {
        self.build.map_or_else(String::new, |build| format!("-{}", build()))
    }

    pub fn advisor(&self) -> Option<Advisor> {
        self.advisor
    }

    pub fn solver(&self) -> Option<Solver> {
        self.solver
    }

    /// Those that its `perfect` agents play by.
    pub fn solved_games(&self) -> &SolvedGames {
        &self.solved_games
    }

    /// Lends a script's rules to a solver. `None` for any other game, or for rules that cannot be built.
    pub fn with_expandable<T>(&self, setup: &Setup, work: impl FnOnce(&dyn Expandable) -> T) -> Option<T> {
        (self.build_simulator)(&self.info, setup, Roster::nobody()).ok()?.expandable().map(work)
    }

    pub fn info(&self) -> &GameInfo {
        &self.info
    }

    /// Every kind of agent that can play it.
    pub fn kinds(&self) -> &[AgentKind] {
        &self.kinds
    }

    /// That of the slowest among the rules and the agents.
    pub fn pace(&self, setup: &Setup) -> Pace {
        setup.agents.iter().map(|agent| agent.pace(&self.kinds)).fold(self.info.pace, Pace::max)
    }

    pub fn validate(&self, setup: &Setup) -> Result<(), Invalid> {
        (self.build_simulator)(&self.info, setup, Roster::everyone(setup)).map(drop)
    }

    /// What a few random games show of these rules. They are played once for each table size and set of rules.
    pub fn survey(&self, setup: &Setup) -> Survey {
        let Some(surveys) = &self.surveys else { return Survey::plain(setup.players) };
        surveys.get_or_make(setup, || match (self.build_simulator)(&self.info, setup, Roster::nobody()) {
            Ok(simulator) => simulator.survey(&self.info, setup.players),
            // Its first game says why.
            Err(_) => Survey::plain(setup.players),
        })
    }

    /// Sets up one game, and plays none of it.
    pub fn try_start(&self, setup: &Setup) -> Result<(), Fault> {
        let built = (self.build_simulator)(&self.info, setup, Roster::everyone(setup));
        built.map_err(|invalid| Fault::new(invalid.message))?.try_start()
    }

    /// The rules, and the agents of the series' line-up. A failure is put down to `game`.
    fn simulator(&self, series: &Series, game: u64) -> Result<Box<dyn AnySimulator>, GameFault> {
        let built = (self.build_simulator)(&self.info, &series.setup, Roster::of(&series.line_up));
        built.map_err(|invalid| GameFault { game, fault: Fault::new(invalid.message) })
    }

    pub fn play(&self, series: &Series, games: Range<u64>, stop: &AtomicBool) -> Result<Tally, GameFault> {
        self.play_with_rows(series, games, stop, None)
    }

    pub fn play_with_rows(
        &self,
        series: &Series,
        games: Range<u64>,
        stop: &AtomicBool,
        mut rows: Option<&mut GameRows>,
    ) -> Result<Tally, GameFault> {
        let start_draw = self.survey(&series.setup).turn_order.draw();
        let play = |simulator: Box<dyn AnySimulator>, rows: Option<&mut GameRows>| {
            simulator.play(Block { info: &self.info, series, games: games.clone(), stop, start_draw, rows })
        };
        let simulator = self.simulator(series, games.start)?;
        let reuses_top_level = simulator.reuse_top_level(&series.setup);
        let played = play(simulator, rows.as_deref_mut());
        if played.is_ok() || !reuses_top_level {
            return played;
        }
        // The script may only have written to its top level, which it is free to do.
        rows.iter_mut().for_each(|rows| **rows = GameRows::default());
        play(self.simulator(series, games.start)?, rows)
    }

    /// Watches each of `games`, and hands it over, until `take` has had enough.
    pub fn trace(
        &self,
        series: &Series,
        games: Range<u64>,
        mut take: impl FnMut(u64, TracedGame) -> ControlFlow<()>,
    ) -> Result<(), GameFault> {
        let mut simulator = self.simulator(series, games.start)?;
        for game in games {
            let traced = simulator.trace(&self.info, series, game).map_err(|fault| GameFault { game, fault })?;
            if take(game, traced).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Watches how cards are taken in these games. Moves are tried on copies only if `may_copy`.
    pub fn survey_taking(
        &self,
        series: &Series,
        mut games: Range<u64>,
        may_copy: bool,
        survey: &mut TakingSurvey,
    ) -> Result<(), Fault> {
        let mut simulator = self.simulator(series, games.start).map_err(|failed| failed.fault)?;
        games.try_for_each(|game| simulator.survey_taking(series, game, may_copy, survey))
    }

    /// Plays each of `games` with cards refused by lot, and hands over what became of each card that was on offer.
    pub fn play_restricted(
        &self,
        series: &Series,
        mut games: Range<u64>,
        restriction: Restriction<'_>,
        mut take: impl FnMut(Vec<CardOutcome>),
    ) -> Result<(), Fault> {
        let mut simulator = self.simulator(series, games.start).map_err(|failed| failed.fault)?;
        games.try_for_each(|game| simulator.play_restricted(&self.info, series, game, restriction).map(&mut take))
    }

    /// Whether playing on a copy of the state leaves the real game alone.
    pub fn can_copy_states(&self, setup: &Setup) -> bool {
        let searching = setup.with_agents(vec![self.agent(registry::GREEDY.name)]);
        !self.audit(&searching).iter().any(|finding| matches!(finding, AuditFinding::Certain(_)))
    }

    /// The rules and all the agents of `setup`, for games that are observed with this layout.
    pub fn environment(&self, setup: &Setup, layout: &InputLayout) -> Result<Box<dyn Environment>, Fault> {
        let built = (self.build_simulator)(&self.info, setup, Roster::everyone(setup));
        Ok(built.map_err(|invalid| Fault::new(invalid.message))?.environment(self.info.clone(), setup.players, layout))
    }

    /// A game with a person in `seat`. The last of the setup's agents gives the hints.
    pub fn interactive(&self, series: &Series, game: u64, seat: Seat) -> Result<Box<dyn Interactive>, Fault> {
        let built = (self.build_simulator)(&self.info, &series.setup, Roster::everyone(&series.setup));
        built.map_err(|invalid| Fault::new(invalid.message))?.interactive(&self.info, series, game, seat)
    }

    /// An agent of this kind with its defaults. The kind must be one that needs no settings.
    pub fn agent(&self, kind: &str) -> AgentSpec {
        let params = self.kinds.iter().find(|known| known.name == kind).map_or(&[][..], |known| &known.params);
        AgentSpec { name: kind.to_owned(), settings: Settings::defaults(params).with("kind", kind) }
    }

    pub fn replay(&self, series: &Series, game: u64) -> Result<Transcript, GameFault> {
        Ok(self.simulator(series, game)?.replay(&self.info, series, game))
    }

    /// Looks for slips in a script, at a table with these rules and agents.
    pub fn audit(&self, setup: &Setup) -> Vec<AuditFinding> {
        let built = (self.build_simulator)(&self.info, setup, Roster::everyone(setup));
        built.map(|simulator| simulator.audit(&self.info, setup)).unwrap_or_default()
    }

    /// Why nobody who could peek may play a script at this table, if its secrets are in doubt.
    pub fn unsettled_secrets(&self, setup: &Setup) -> Option<String> {
        (self.build_simulator)(&self.info, setup, Roster::everyone(setup)).ok()?.unsettled_secrets(&self.info, setup)
    }

    /// Runs the conformance checks on `games`, and counts those that finished.
    pub fn conform(&self, series: &Series, mut games: Range<u64>) -> Result<u64, GameFault> {
        let mut simulator = self.simulator(series, games.start)?;
        games.try_fold(0, |finished, game| {
            let ended = simulator.conform(&self.info, series, game).map_err(|fault| GameFault { game, fault })?;
            Ok(finished + u64::from(ended))
        })
    }
}

/// A [`Simulator`] of any game.
trait AnySimulator {
    fn try_start(&self) -> Result<(), Fault>;
    fn expandable(&self) -> Option<&dyn Expandable>;
    fn survey(&self, info: &GameInfo, players: usize) -> Survey;
    fn reuse_top_level(&self, setup: &Setup) -> bool;
    fn play(self: Box<Self>, block: Block<'_>) -> Result<Tally, GameFault>;
    fn replay(&mut self, info: &GameInfo, series: &Series, game: u64) -> Transcript;
    fn trace(&mut self, info: &GameInfo, series: &Series, game: u64) -> Result<TracedGame, Fault>;
    fn survey_taking(
        &mut self,
        series: &Series,
        game: u64,
        may_copy: bool,
        survey: &mut TakingSurvey,
    ) -> Result<(), Fault>;
    fn play_restricted(
        &mut self,
        info: &GameInfo,
        series: &Series,
        game: u64,
        restriction: Restriction<'_>,
    ) -> Result<Vec<CardOutcome>, Fault>;
    fn conform(&mut self, info: &GameInfo, series: &Series, game: u64) -> Result<bool, Fault>;
    fn audit(&self, info: &GameInfo, setup: &Setup) -> Vec<AuditFinding>;
    fn unsettled_secrets(&self, info: &GameInfo, setup: &Setup) -> Option<String>;
    fn environment(self: Box<Self>, info: Arc<GameInfo>, players: usize, layout: &InputLayout) -> Box<dyn Environment>;
    fn interactive(
        self: Box<Self>,
        info: &GameInfo,
        series: &Series,
        game: u64,
        seat: Seat,
    ) -> Result<Box<dyn Interactive>, Fault>;
}

impl<G: Playable> AnySimulator for Simulator<G> {
    fn try_start(&self) -> Result<(), Fault> {
        self.game.start(&mut Stream::new(0));
        self.game.take_fault().map_or(Ok(()), Err)
    }

    fn expandable(&self) -> Option<&dyn Expandable> {
        Some(self.game.as_script()?)
    }

    fn survey(&self, info: &GameInfo, players: usize) -> Survey {
        Survey::of(&self.game, info, players)
    }

    fn reuse_top_level(&self, setup: &Setup) -> bool {
        Simulator::reuse_top_level(self, setup)
    }

    fn play(self: Box<Self>, block: Block<'_>) -> Result<Tally, GameFault> {
        Simulator::play(*self, block)
    }

    fn replay(&mut self, info: &GameInfo, series: &Series, game: u64) -> Transcript {
        Simulator::replay(self, info, series, game)
    }

    fn trace(&mut self, info: &GameInfo, series: &Series, game: u64) -> Result<TracedGame, Fault> {
        Simulator::trace(self, info, series, game)
    }

    fn survey_taking(
        &mut self,
        series: &Series,
        game: u64,
        may_copy: bool,
        survey: &mut TakingSurvey,
    ) -> Result<(), Fault> {
        Simulator::survey_taking(self, series, game, may_copy, survey)
    }

    fn play_restricted(
        &mut self,
        info: &GameInfo,
        series: &Series,
        game: u64,
        restriction: Restriction<'_>,
    ) -> Result<Vec<CardOutcome>, Fault> {
        Simulator::play_restricted(self, info, series, game, restriction)
    }

    fn conform(&mut self, info: &GameInfo, series: &Series, game: u64) -> Result<bool, Fault> {
        Simulator::conform(self, info, series, game)
    }

    fn environment(self: Box<Self>, info: Arc<GameInfo>, players: usize, layout: &InputLayout) -> Box<dyn Environment> {
        Box::new(GameEnvironment::new(*self, info, players, layout))
    }

    fn audit(&self, info: &GameInfo, setup: &Setup) -> Vec<AuditFinding> {
        let Some(script) = self.game.as_script() else { return Vec::new() };
        script.audit(&audited_agents(&self.game, info, setup))
    }

    fn unsettled_secrets(&self, info: &GameInfo, setup: &Setup) -> Option<String> {
        self.game.as_script()?.unsettled_secrets(&audited_agents(&self.game, info, setup))
    }

    fn interactive(
        self: Box<Self>,
        info: &GameInfo,
        series: &Series,
        game: u64,
        seat: Seat,
    ) -> Result<Box<dyn Interactive>, Fault> {
        Ok(Box::new(InteractiveGame::new(*self, info, series, game, seat)?))
    }
}

fn audited_agents(game: &impl Playable, info: &GameInfo, setup: &Setup) -> Vec<AuditedAgent> {
    // A player that is yet to be trained copies the state only if that turns out to be safe.
    let least = if setup.seated_players().any(|player| player.policy.looks_ahead()) {
        StateAccess::Copies
    } else {
        StateAccess::AsWritten
    };
    let audited = setup.agents.iter().filter_map(|agent| agent.for_audit(game, info));
    audited
        .map(|agent| AuditedAgent {
            access: if agent.access == StateAccess::Reads { least.max(agent.access) } else { agent.access },
            ..agent
        })
        .collect()
}
