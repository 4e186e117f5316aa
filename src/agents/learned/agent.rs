//! The `learned` agent: it seats a [`Player`] that the lab has trained.

use std::sync::Arc;

use super::Eyes;
use crate::learned::{Briefing, Player, Prompt, Thought};
use crate::random::list_moves;
use crate::{AgentContext, AgentSpec};
use lab_engine::{Agent, AgentKind, Fault, Game, Kind, Luck, Pace, Param, Seat, Sight, Value};
use lab_text::language::tr;

pub const KIND: &str = "learned";

pub(crate) fn kind() -> AgentKind {
    let params = vec![
        Param::optional("games", Kind::Int(100..=1_000_000_000), "games of training; by default, what suits the game"),
        Param::optional("against", Kind::Agent.list(1..=50), "agents to learn to beat; by default, a league of itself"),
        Param::optional("file", Kind::Text, "a player that `lab train` saved, to play instead of training one"),
    ];
    AgentKind::new(KIND, "a player that the lab trains itself, from the rules alone", params).paced(Pace::Moderate)
}

/// How a `learned` agent comes by its player. Agents that differ in nothing of this share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Schooling {
    pub games: Option<u64>,
    pub against: Vec<AgentSpec>,
    pub file: Option<String>,
}

/// The players that the learned agents of a table play with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trained(pub Vec<(Schooling, Arc<Player>)>);

impl Schooling {
    /// As inline TOML.
    pub fn text(&self) -> String {
        let games = Value::list(self.games.map(|games| games as i64));
        let against = Value::list(self.against.iter().map(|agent| agent.settings.0.clone()));
        Value::list([games, against, Value::list(self.file.as_deref())]).to_string()
    }
}

impl Trained {
    pub fn player(&self, schooling: &Schooling) -> Option<&Arc<Player>> {
        self.0.iter().find(|(known, _)| known == schooling).map(|(_, player)| player)
    }
}

pub struct Learned<G: Game> {
    /// `None` before training, when an experiment is only being checked.
    seated: Option<Seated>,
    sight: Sight,
    prompt: Prompt,
    thought: Thought,
    moves: Vec<G::Move>,
}

struct Seated {
    player: Arc<Player>,
    eyes: Eyes,
    briefing: Briefing,
}

impl<G: Game> Learned<G> {
    pub fn new(at: &AgentContext<'_>, schooling: &Schooling, avoided: &[String]) -> Self {
        let seated = at.trained.player(schooling).map(|player| {
            let layout = &player.layout;
            let bans = avoided.iter().filter_map(|name| layout.item_named(name));
            let briefing = layout.briefing(at.rules).banning(layout, bans);
            Seated { player: player.clone(), eyes: Eyes::new(layout, at.info), briefing }
        });
        Self {
            seated,
            sight: Sight::default(),
            prompt: Prompt::default(),
            thought: Thought::default(),
            moves: Vec::new(),
        }
    }
}

impl<G: Game> Agent<G> for Learned<G> {
    #[inline(never)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        let Seated { player, eyes, briefing } = self.seated.as_ref().ok_or_else(|| {
            Fault::new(tr!(
                "this `learned` agent has not been trained",
                "この `learned` エージェントはまだ学習していません"
            ))
        })?;
        let moves = list_moves(game, state, seat, &mut self.moves)?;
        if let [only] = moves {
            return Ok(*only);
        }
        let stream = luck.stream();
        eyes.look(game, state, moves, stream.bits(), &mut self.sight)?;
        self.prompt.pose(&player.layout, &self.sight, seat, briefing);
        player.network.think(&self.prompt, &mut self.thought);
        Ok(moves[self.prompt.place_of(self.thought.decide(stream))])
    }
}
