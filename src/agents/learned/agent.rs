//! The `learned` agent: it seats a [`TrainedPlayer`] that the lab has trained.

use std::sync::Arc;

use lab_engine::{Agent, Fault, GameInfo, Kind, Luck, Pace, Param, Playable, Seat};
use lab_text::language::tr;

use super::training_config::{MOST_TRAININGS, TRAININGS};
use super::{Conditioning, Decider, Encoder, GameDecision, TrainedPlayer, TrainingConfig, Viewpoint};
use crate::kind::{BuildRequest, Built};
use crate::moves::list_moves;
use crate::{AgentContext, AnyAgent, BarredMoves, GeneralKind, Needs, SeatedAgent};

pub(crate) const KIND: GeneralKind = GeneralKind {
    name: "learned",
    help: "a player that the lab trains itself, from the rules alone",
    params,
    pace: Pace::Moderate,
    needs: Needs::Training,
    revision: 2,
};

fn params(_: &GameInfo) -> Vec<Param> {
    vec![
        Param::optional("games", Kind::Int(100..=1_000_000_000), "games of training; by default, what suits the game"),
        Param::optional(
            TRAININGS,
            Kind::Int(1..=MOST_TRAININGS.into()),
            "players trained apart, who share the games; by default 3",
        ),
        Param::optional("against", Kind::Agent.list(1..=50), "agents to learn to beat; by default, a league of itself"),
        Param::optional("file", Kind::Text, "a player that `lab train` saved, to play instead of training one"),
        Param::optional("from", Kind::Text, "a player that `lab train` saved, to go on training after an edit"),
    ]
}

pub(crate) fn build<G: Playable>(request: BuildRequest<'_, G>) -> Built<G> {
    Ok(AnyAgent::other(Learned::<G>::new(request.context, &TrainingConfig::of(request.spec), &request.avoided.names)))
}

struct Learned<G: Playable> {
    /// `None` before training, when an experiment is only being checked.
    loaded: Option<LoadedPlayer>,
    decider: Decider,
    barred: Option<BarredMoves>,
    moves: Vec<G::Move>,
}

struct LoadedPlayer {
    player: Arc<TrainedPlayer>,
    encoder: Encoder,
    conditioning: Conditioning,
}

impl<G: Playable> Learned<G> {
    fn new(at: &AgentContext<'_>, config: &TrainingConfig, avoided: &[String]) -> Self {
        let loaded = at.trained.player(config).map(|player| {
            let layout = &player.layout;
            let bans = avoided.iter().filter_map(|name| layout.item_named(name));
            let conditioning = layout.conditioning(at.rules).with_bans(layout, bans);
            LoadedPlayer { player: player.clone(), encoder: Encoder::new(layout, at.info, at.players), conditioning }
        });
        Self { loaded, decider: Decider::default(), barred: at.barred.cloned(), moves: Vec::new() }
    }
}

impl<G: Playable> Agent<G> for Learned<G> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        let LoadedPlayer { player, encoder, conditioning } = self.loaded.as_ref().ok_or_else(|| {
            Fault::new(tr!(
                "this `learned` agent has not been trained",
                "この `learned` エージェントはまだ学習していません"
            ))
        })?;
        let moves = list_moves(game, state, seat, &mut self.moves)?;
        if let [only] = moves {
            return Ok(*only);
        }
        if let Some(barred) = &self.barred {
            self.decider.barred.clear();
            self.decider.barred.extend(moves.iter().map(|&listed| barred.covers(game, state, listed)));
        }
        let view = Viewpoint { layout: &player.layout, conditioning, seat };
        let mut decision = GameDecision { encoder, game, state, seat, moves };
        Ok(moves[self.decider.play(&player.policy, view, &mut decision, luck.stream())?])
    }
}

impl<G: Playable> SeatedAgent<G> for Learned<G> {}
