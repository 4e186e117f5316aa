//! Samples decisions from some games, to measure their size and to infer what the policy should read.

use lab_agents::learned::{Conditioning, Decider, DecisionSample, InputLayout, Policy, Purpose, SampleSet, Viewpoint};
use lab_engine::{Datum, Fault, SeatSet, Stream};
use lab_run::Stopped;
use lab_sim::{Controller, DecisionPoint, MAX_MOVES, SeatOutcome, SeedKey};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::context::TrainingContext;
use super::move_cap::{GameLengths, cap_for, raised_cap};

/// Random games that measure the size of a game.
const SIZING_GAMES: u64 = 16;
/// Random play may never end some games.
const MAX_SIZING_MOVES: u32 = 20_000;
const GAMES: u64 = 96;
/// A sample set has about this many decisions, or as many as hold this many values. With no guesses to make, it can
/// hold three times as many.
const SAMPLES: f64 = 1500.0;
const VALUES: f64 = 150_000.0;
/// Guesses at each sampled decision. What they all agree on, the seat may have seen.
const GUESSES: usize = 10;

/// The size and the kind of a game between random players.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct GameSize {
    /// Those with a choice, a game.
    pub decisions: f64,
    /// In a decision.
    pub values: f64,
    /// A game of training is cut short here. Training raises it if better play makes games longer.
    pub max_moves: u32,
    /// The legal moves of a decision.
    pub moves: f64,
    has_chance: bool,
    pub has_secrets: bool,
    pub sides: usize,
}

impl GameSize {
    pub fn has_luck(self) -> bool {
        self.has_chance || self.has_secrets
    }
}

/// Plays, and keeps some of the decisions.
struct DecisionSampler<'a> {
    /// `None` for random play.
    player: Option<(&'a Policy, Conditioning)>,
    layout: &'a InputLayout,
    decider: Decider,
    players: usize,
    luck: Stream,
    /// The chance that a decision is kept.
    keep_rate: f64,
    samples: Vec<DecisionSample>,
    counts: Counts,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Counts {
    decisions: usize,
    moves: usize,
    /// Those of the decisions that were kept.
    values: usize,
    sides: usize,
    has_secrets: bool,
}

impl Controller for DecisionSampler<'_> {
    fn begin(&mut self, sides: &[SeatSet]) -> Vec<usize> {
        self.counts.sides = sides.len();
        vec![0; self.players]
    }

    fn decide(&mut self, decision: &mut dyn DecisionPoint) -> Result<usize, Fault> {
        self.counts.has_secrets |= self.counts.decisions == 0 && decision.for_player().may_have_secrets();
        self.counts.decisions += 1;
        self.counts.moves += decision.move_count();
        if self.luck.happens(self.keep_rate) {
            self.keep(decision)?;
        }
        let Some((policy, conditioning)) = &self.player else { return Ok(self.luck.below(decision.move_count())) };
        let view = Viewpoint { layout: self.layout, conditioning, seat: decision.seat() };
        let drawn = self.decider.draw(policy, view, decision.for_player(), Purpose::Training, &mut self.luck)?;
        Ok(self.decider.move_index(drawn))
    }
}

impl DecisionSampler<'_> {
    fn keep(&mut self, decision: &mut dyn DecisionPoint) -> Result<(), Fault> {
        let first = decision.raw_observation_of_guess(self.luck.bits());
        let first = first.map_or_else(|| decision.raw_observation(), Ok)?;
        self.counts.values += first.size();
        let mut sample = DecisionSample::new(decision.seat(), !self.samples.is_empty(), first);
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
    /// Whether the same choices meet other dice.
    rerolls: bool,
}

struct GameDecisions {
    samples: Vec<DecisionSample>,
    counts: Counts,
    /// How it ended, for each seat.
    outcomes: Vec<SeatOutcome>,
    lengths: GameLengths,
}

impl SamplingRun<'_> {
    fn game(&self, key: SeedKey, policy: Option<&Policy>) -> Result<GameDecisions, Stopped> {
        let Self { context, layout, keep_rate, max_moves, rerolls } = *self;
        context.ensure_not_stopped()?;
        let mut luck = key.child(u64::MAX).chance();
        let setup = context.random_setup(&mut luck);
        let mut sampler = DecisionSampler {
            player: policy.map(|policy| (policy, layout.conditioning(&setup.rules))),
            layout,
            decider: Decider::default(),
            players: setup.players,
            luck,
            keep_rate,
            samples: Vec::new(),
            counts: Counts::default(),
        };
        let played = context.game.environment(setup, layout).and_then(|mut environment| {
            environment.play(if rerolls { key.child(1) } else { key }, max_moves, &mut sampler)
        });
        let episode = played.map_err(|fault| context.failed(&fault))?;
        let mut lengths = GameLengths::default();
        lengths.add(&episode);
        Ok(GameDecisions {
            samples: sampler.samples,
            counts: sampler.counts,
            outcomes: episode.seats.to_vec(),
            lengths,
        })
    }

    /// Three games in four are the policy's, if there is one.
    fn games(&self, key: SeedKey, games: u64, policy: Option<&Policy>) -> Result<Vec<GameDecisions>, Stopped> {
        let play = |game| self.game(key.child(game), policy.filter(|_| game % 4 != 0));
        (0..games).into_par_iter().map(play).collect::<Vec<_>>().into_iter().collect()
    }
}

pub(crate) fn measure_game_size(context: TrainingContext<'_>) -> Result<GameSize, Stopped> {
    let layout = &InputLayout::default();
    let key = context.key("pilot");
    let run = |keep_rate, max_moves| SamplingRun { context, layout, keep_rate, max_moves, rerolls: false };
    let mut counted = run(0.0, MAX_SIZING_MOVES).games(key, SIZING_GAMES, None)?;
    let replay = |game, _| Ok(run(0.0, MAX_MOVES).game(key.child(game), None)?.lengths);
    if let Some(cap) = raised_cap(MAX_SIZING_MOVES, counted.iter().map(|game| game.lengths), replay)? {
        counted = run(0.0, cap).games(key, SIZING_GAMES, None)?;
    }
    let decisions = counted.iter().map(|game| game.counts.decisions).sum::<usize>() as f64 / SIZING_GAMES as f64;
    let longest = counted.iter().filter_map(|game| game.lengths.longest).max();
    let max_moves = longest.map_or(MAX_SIZING_MOVES / 4, cap_for);
    let decisions = decisions.min(max_moves.into());

    let sized = run(2.0 / decisions.max(1.0), max_moves).games(key, SIZING_GAMES, None)?;
    let samples: usize = sized.iter().map(|game| game.samples.len()).sum();
    let values = sized.iter().map(|game| game.counts.values).sum::<usize>() as f64 / samples.max(1) as f64;
    let first = run(0.0, max_moves).games(key, SIZING_GAMES, None)?;
    let again = SamplingRun { rerolls: true, ..run(0.0, max_moves) }.games(key, SIZING_GAMES, None)?;
    let total = |count: fn(&Counts) -> usize| first.iter().map(|game| count(&game.counts)).sum::<usize>() as f64;
    Ok(GameSize {
        decisions,
        values,
        max_moves,
        moves: total(|counts| counts.moves) / total(|counts| counts.decisions).max(1.0),
        has_chance: first.iter().zip(&again).any(|(a, b)| a.counts != b.counts || a.outcomes != b.outcomes),
        has_secrets: first.iter().any(|game| game.counts.has_secrets),
        sides: first.iter().map(|game| game.counts.sides).max().unwrap_or(1),
    })
}

/// Random games, and with a `policy` three times as many of its own.
pub(crate) fn sample_decisions(
    context: TrainingContext<'_>,
    key: SeedKey,
    game_size: GameSize,
    layout: &InputLayout,
    policy: Option<&Policy>,
) -> Result<SampleSet, Stopped> {
    let values = if game_size.has_secrets { VALUES } else { 3.0 * VALUES };
    let wanted = SAMPLES.min(values / game_size.values.max(1.0));
    // Short games need more of them, and rare cards need many.
    let games = GAMES.max((wanted / game_size.decisions.max(1.0)) as u64);
    let keep_rate = wanted / (games as f64 * game_size.decisions.max(1.0));
    let sampled = SamplingRun { context, layout, keep_rate, max_moves: game_size.max_moves, rerolls: false }
        .games(key, games, policy)?;
    let info = context.game.info();
    let card = |(name, fields): (&str, &lab_engine::Value)| {
        let fields = fields.entries().filter(|(field, _)| *field != "copies");
        Some((
            name.to_owned(),
            Datum::table(fields.filter_map(|(field, value)| Some((field.into(), Datum::of(value)?)))),
        ))
    };
    Ok(SampleSet {
        samples: sampled.into_iter().flat_map(|game| game.samples).collect(),
        players: context.players(),
        actions: info.actions.iter().map(|action| action.name.clone()).collect(),
        cards: info.cards_with_fields(&context.job.setups[0].rules).filter_map(card).collect(),
    })
}
