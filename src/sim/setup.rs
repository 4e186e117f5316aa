use std::sync::Arc;

use lab_agents::AgentSpec;
use lab_agents::learned::{TrainedPlayer, TrainedPlayers};
use lab_engine::{GameInfo, Kind, Name, Settings};

use super::{LineUp, Seating, SeedKey};

/// An agent's place in [`Setup::agents`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub u16);

impl AgentId {
    pub fn all(agents: usize) -> impl Iterator<Item = Self> + Clone {
        (0..agents as u16).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Everything that decides how games are played, apart from chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub players: usize,
    pub rules: Settings,
    /// The distinct agents at the table, in order of first mention.
    pub agents: Vec<AgentSpec>,
    /// `table.agents`, as positions in `agents`.
    pub list: Vec<usize>,
    pub seating: Seating,
    /// The experiment file's folder, where outside bots run.
    pub folder: Arc<std::path::Path>,
    pub trained: TrainedPlayers,
    /// Whether the tally counts who takes each card. The games are the same either way, but slower.
    pub counts_cards: bool,
    /// Whether its agents can be barred from moves in the middle of a game. That too makes them slower.
    pub bars_moves: bool,
}

impl Setup {
    /// The same rules and table size, with these agents in rotation.
    pub fn with_agents(&self, agents: Vec<AgentSpec>) -> Self {
        Self { list: (0..agents.len()).collect(), agents, seating: Seating::Rotate, ..self.clone() }
    }

    pub(crate) fn has(&self, agent: AgentId) -> bool {
        agent.index() < self.agents.len()
    }

    /// How many line-ups there are. Each plays the experiment's number of games.
    pub fn line_up_count(&self) -> u64 {
        self.seating.line_up_count(self.agents.len(), self.players)
    }

    pub fn line_ups(&self) -> Vec<LineUp> {
        self.seating.line_ups(&self.list, self.agents.len(), self.players)
    }

    /// Whether some seat has other agents, or other opponents, than the next. Agents with the same settings are alike.
    pub fn mixes_seat_and_skill(&self) -> bool {
        let first_alike = |&agent: &usize| {
            self.agents.iter().position(|other| other.settings == self.agents[agent].settings).unwrap_or(agent)
        };
        !LineUp::new(self.seating, self.list.iter().map(first_alike).collect(), self.players).treats_seats_alike()
    }

    /// The same, with no trained player using a search.
    pub fn without_search(&self) -> Self {
        let quick = |player: &Arc<TrainedPlayer>| {
            if player.policy.style.simulations > 0 { Arc::new(player.without_search()) } else { player.clone() }
        };
        let players = self.trained.0.iter().map(|(config, player)| (config.clone(), quick(player)));
        Self { trained: TrainedPlayers(players.collect()), ..self.clone() }
    }

    /// How many sets of trained players share its games.
    pub fn trainings(&self) -> u32 {
        self.agents.iter().map(AgentSpec::trainings).max().unwrap_or(1)
    }

    /// The trained players that take any decision.
    pub fn seated_players(&self) -> impl Iterator<Item = &Arc<TrainedPlayer>> {
        self.agents
            .iter()
            .flat_map(AgentSpec::with_fallbacks)
            .filter_map(|agent| self.trained.player(&agent.training()?))
    }

    /// The columns of the game's own metrics.
    pub fn metric_count(&self, info: &GameInfo) -> usize {
        info.metrics.iter().map(|metric| if metric.per_seat { self.players } else { 1 }).sum()
    }

    /// The cards of its decks that have any copies.
    pub fn cards(&self, info: &GameInfo) -> Vec<Name> {
        let decks = info.params.iter().filter(|param| matches!(param.kind, Kind::Deck(_)));
        decks.flat_map(|deck| self.rules.cards(&deck.name)).map(|(name, _)| name.into()).collect()
    }
}

/// An endless numbered series of games: a setup, one of its line-ups, and the seeds.
#[derive(Clone, Debug)]
pub struct Series {
    pub setup: Arc<Setup>,
    pub line_up: LineUp,
    pub key: SeedKey,
}

impl Series {
    /// The agent in each seat of a game, as a position in the setup's agents.
    pub fn seats(&self, game: u64) -> Vec<usize> {
        self.line_up.seats(game, self.key.child(game))
    }

    /// The same seeds, at the first line-up of another table.
    pub fn with_setup(&self, setup: Setup) -> Self {
        Self { line_up: setup.line_ups().swap_remove(0), setup: Arc::new(setup), key: self.key }
    }
}
