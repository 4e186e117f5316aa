//! Samples decisions from some games, to measure their size and to infer what the network should read.

use lab_agents::learned::{Activations, Conditioning, DecisionSample, Input, InputLayout, Network, SampleSet};
use lab_engine::{Fault, Observation, SeatSet, Stream};
use lab_run::Stopped;
use lab_sim::{Controller, DecisionPoint, MAX_MOVES, SeedKey};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::context::TrainingContext;
use super::move_cap::{GameLengths, cap_for, raised_cap};

/// Random games that measure the size of a game.
const SIZING_GAMES: u64 = 16;
/// Random play may never end some games.
const MAX_SIZING_MOVES: u32 = 20_000;
const GAMES: u64 = 96;
/// A sample set has about this many decisions, or as many as hold this many values.
const SAMPLES: f64 = 1500.0;
const VALUES: f64 = 500_000.0;
/// Guesses at each sampled decision. What they all agree on, the seat may have seen.
const GUESSES: usize = 12;

/// The size of a game between random players.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct GameSize {
    /// Those with a choice, a game.
    pub decisions: f64,
    /// In a decision.
    pub values: f64,
    /// A game of training is cut short here. Training raises it if better play makes games longer.
    #[serde(rename = "most_moves")]
    pub max_moves: u32,
}

/// Plays, and keeps some of the decisions.
struct DecisionSampler<'a> {
    /// `None` for random play.
    player: Option<(&'a Network, Conditioning)>,
    layout: &'a InputLayout,
    players: usize,
    luck: Stream,
    /// The chance that a decision is kept.
    keep_rate: f64,
    samples: Vec<DecisionSample>,
    decisions: usize,
    values: usize,
}

impl Controller for DecisionSampler<'_> {
    fn begin(&mut self, _: &[SeatSet]) -> Vec<usize> {
        vec![0; self.players]
    }

    fn decide(&mut self, decision: &mut dyn DecisionPoint) -> Result<usize, Fault> {
        self.decisions += 1;
        if self.luck.happens(self.keep_rate) {
            self.keep(decision)?;
        }
        let Some((network, conditioning)) = &self.player else { return Ok(self.luck.below(decision.move_count())) };
        let mut observation = Observation::default();
        let mut input = Input::default();
        let mut activations = Activations::default();
        decision.observe(self.luck.bits(), &mut observation)?;
        input.encode(self.layout, &observation, decision.seat(), conditioning);
        network.forward(&input, &mut activations);
        Ok(input.move_index(activations.sample(&mut self.luck)))
    }
}

impl DecisionSampler<'_> {
    fn keep(&mut self, decision: &mut dyn DecisionPoint) -> Result<(), Fault> {
        let first = decision.raw_observation_of_guess(self.luck.bits());
        let first = first.map_or_else(|| decision.raw_observation(), Ok)?;
        self.values += first.size();
        let mut sample = DecisionSample::new(decision.seat(), first);
        for guess in (1..GUESSES).map_while(|_| decision.raw_observation_of_guess(self.luck.bits())) {
            sample.compare(&guess);
        }
        self.samples.push(sample);
        Ok(())
    }
}

/// What the sampled games are played with.
struct SamplingRun<'a> {
    context: TrainingContext<'a>,
    layout: &'a InputLayout,
    keep_rate: f64,
    max_moves: u32,
}

struct GameDecisions {
    samples: Vec<DecisionSample>,
    decisions: usize,
    values: usize,
    lengths: GameLengths,
}

impl SamplingRun<'_> {
    fn game(&self, key: SeedKey, network: Option<&Network>) -> Result<GameDecisions, Stopped> {
        let Self { context, layout, keep_rate, max_moves } = *self;
        context.ensure_not_stopped()?;
        let mut luck = key.child(u64::MAX).chance();
        let setup = context.random_setup(&mut luck);
        let mut sampler = DecisionSampler {
            player: network.map(|network| (network, layout.conditioning(&setup.rules))),
            layout,
            players: setup.players,
            luck,
            keep_rate,
            samples: Vec::new(),
            decisions: 0,
            values: 0,
        };
        let played = context
            .game
            .environment(setup, layout)
            .and_then(|mut environment| environment.play(key, max_moves, &mut sampler));
        let DecisionSampler { samples, decisions, values, .. } = sampler;
        let mut lengths = GameLengths::default();
        lengths.add(&played.map_err(|fault| context.failed(&fault))?);
        Ok(GameDecisions { samples, decisions, values, lengths })
    }

    /// Three games in four are the network's, if there is one.
    fn games(&self, key: SeedKey, games: u64, network: Option<&Network>) -> Result<Vec<GameDecisions>, Stopped> {
        let play = |game| self.game(key.child(game), network.filter(|_| game % 4 != 0));
        (0..games).into_par_iter().map(play).collect::<Vec<_>>().into_iter().collect()
    }
}

pub(crate) fn measure_game_size(context: TrainingContext<'_>) -> Result<GameSize, Stopped> {
    let layout = &InputLayout::default();
    let key = context.key("pilot");
    let run = |keep_rate, max_moves| SamplingRun { context, layout, keep_rate, max_moves };
    let mut counted = run(0.0, MAX_SIZING_MOVES).games(key, SIZING_GAMES, None)?;
    let replay = |game, _| Ok(run(0.0, MAX_MOVES).game(key.child(game), None)?.lengths);
    if let Some(cap) = raised_cap(MAX_SIZING_MOVES, counted.iter().map(|game| game.lengths), replay)? {
        counted = run(0.0, cap).games(key, SIZING_GAMES, None)?;
    }
    let decisions = counted.iter().map(|game| game.decisions).sum::<usize>() as f64 / SIZING_GAMES as f64;
    let longest = counted.iter().filter_map(|game| game.lengths.longest).max();
    let max_moves = longest.map_or(MAX_SIZING_MOVES / 4, cap_for);
    let decisions = decisions.min(max_moves.into());

    let sized = run(2.0 / decisions.max(1.0), max_moves).games(key, SIZING_GAMES, None)?;
    let samples: usize = sized.iter().map(|game| game.samples.len()).sum();
    let values = sized.iter().map(|game| game.values).sum::<usize>() as f64 / samples.max(1) as f64;
    Ok(GameSize { decisions, values, max_moves })
}

/// Random games, and with a `network` three times as many of its own.
pub(crate) fn sample_decisions(
    context: TrainingContext<'_>,
    key: SeedKey,
    game_size: GameSize,
    layout: &InputLayout,
    network: Option<&Network>,
) -> Result<SampleSet, Stopped> {
    let wanted = SAMPLES.min(VALUES / game_size.values.max(1.0));
    // Short games need more of them, and rare cards need many.
    let games = GAMES.max((wanted / game_size.decisions.max(1.0)) as u64);
    let keep_rate = wanted / (games as f64 * game_size.decisions.max(1.0));
    let sampled =
        SamplingRun { context, layout, keep_rate, max_moves: game_size.max_moves }.games(key, games, network)?;
    let info = context.game.info();
    Ok(SampleSet {
        samples: sampled.into_iter().flat_map(|game| game.samples).collect(),
        players: context.players(),
        actions: info.actions.iter().map(|action| action.name.clone()).collect(),
        cards: info.cards(&context.job.setups[0].rules).map(str::to_owned).collect(),
    })
}
