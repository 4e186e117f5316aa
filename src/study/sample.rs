//! Plays the sample, and keeps of each game only what the measurements need.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};

use indexmap::IndexSet;
use lab_engine::{Outcome, Pace, Seat};
use lab_experiment::{Plan, Replicate, Stage, Trial, VariantId};
use lab_run::{Stopped, seconds_each};
use lab_sim::{Entry, Series, Trace, TracedGame};
use rayon::prelude::*;

/// A game is cut into this many stages, by its rounds.
pub(crate) const STAGES: usize = 10;
/// The sample ends with the game that brings it to this many moves. Those of unfinished games count too.
const MOST_MOVES: usize = 1_000_000;
/// Games are played in up to this many batches at a time, whatever the number of threads.
const BATCHES: usize = 32;

/// A finished game of the sample.
#[derive(Clone)]
pub(crate) struct SampledGame {
    pub line_up: usize,
    pub replicate: Replicate,
    /// Its number in the trial.
    pub game: u64,
    /// The agent in each seat.
    pub seats: Vec<usize>,
    /// Its `scores` are those at the start and after each stage, and its cards are numbered as the sample's.
    pub trace: Trace,
    /// The rounds behind those stages, up to [`STAGES`].
    pub steps: usize,
    pub lead_changes: usize,
}

impl SampledGame {
    fn new(batch: &Batch, series: &Series, index: u64, mut trace: Trace) -> Self {
        let Batch { line_up, replicate, .. } = *batch;
        let (game, seats) = (replicate.game_of_trial(index, series.setup.trainings()), series.seats(index));
        let leaders: Vec<Seat> =
            trace.scores.iter().filter_map(|scores| scores.clone().by_side(&trace.sides).leader()).collect();
        let steps = trace.scores.len() - 1;
        trace.scores = (0..=STAGES).map(|stage| trace.scores[stage * steps / STAGES].clone()).collect();
        trace.events.shrink_to_fit();
        let lead_changes = leaders.windows(2).filter(|pair| pair[0] != pair[1]).count();
        Self { line_up, replicate, game, seats, trace, steps: steps.min(STAGES), lead_changes }
    }

    pub fn share(&self, seat: Seat) -> f64 {
        self.trace.sides.share(Outcome::Won(self.trace.winners), seat)
    }

    /// The winning side's final lead. Players who are all on one side have none over each other.
    pub fn margin(&self) -> Option<f64> {
        let Trace { sides, winners, scores, .. } = &self.trace;
        if sides.allies(Seat::FIRST).len() == sides.players() && sides.players() > 1 {
            return None;
        }
        Some(winners.iter().next().map_or(0.0, |winner| scores[STAGES].clone().by_side(sides).lead(winner)))
    }
}

#[derive(Default)]
pub(crate) struct GameSample {
    pub players: usize,
    /// The finished games only.
    pub games: Vec<SampledGame>,
    pub cards: IndexSet<String>,
    trainings: u32,
}

impl GameSample {
    pub fn gather(plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Self, Stopped> {
        let trial = Trial::new(variant, Stage::Study);
        let trainings = plan.trainings(trial);
        let all: Vec<Vec<Series>> =
            Replicate::all(trainings).map(|own| plan.series(trial.in_replicate(own)).unwrap_or_default()).collect();
        let mut sample = Self { players: plan.variant(variant).players, trainings, ..Self::default() };
        let Some(first) = all[0].first() else { return Ok(sample) };
        let size = SampleSize::at(plan.game.pace(&first.setup));
        let batches = Batch::all(size.wanted(plan, variant), size.batch, all[0].len() as u64, trainings);
        let mut waiting = &batches[..];
        let mut moves_left = MOST_MOVES;
        let mut longest_batch = 0;
        // Bots that forfeit every game tell nothing, however few moves they take.
        while !waiting.is_empty() && (!sample.games.is_empty() || batches.len() - waiting.len() < BATCHES) {
            // No more are begun than are likely to fit, and only one until their length is known.
            let fitting = moves_left.checked_div(longest_batch).unwrap_or(1).clamp(1, BATCHES);
            let group = waiting.split_off(..fitting.min(waiting.len())).unwrap_or_default();
            let play = |batch: &Batch| batch.play(&plan.game, trial, &all, moves_left, stop);
            for batch in group.par_iter().map(play).collect::<Vec<_>>() {
                let batch = batch?;
                longest_batch = longest_batch.max(batch.iter().map(|played| played.moves).sum());
                for BatchGame { moves, sampled } in batch {
                    sampled.into_iter().for_each(|game| sample.add(game));
                    moves_left = moves_left.saturating_sub(moves);
                    if moves_left == 0 {
                        return Ok(sample);
                    }
                }
            }
        }
        Ok(sample)
    }

    /// Each training's own games. There are none unless several shared them.
    pub fn by_training(&self) -> impl Iterator<Item = Self> {
        Replicate::all(self.trainings).filter(|_| self.trainings > 1).map(|replicate| Self {
            games: self.games.iter().filter(|game| game.replicate == replicate).cloned().collect(),
            cards: self.cards.clone(),
            ..*self
        })
    }

    fn add(&mut self, mut game: SampledGame) {
        let numbers: Vec<_> =
            std::mem::take(&mut game.trace.cards).into_iter().map(|card| self.cards.insert_full(card).0).collect();
        for event in &mut game.trace.events {
            event.card = event.card.and_then(|card| numbers[usize::from(card)].try_into().ok());
        }

        self.games.push(game);
    }
}

/// Numbers of games.
struct SampleSize {
    usual: u64,
    batch: u64,
}

/// About how many CPU-seconds a variant's sample takes.
pub(crate) fn seconds(plan: &Plan, variant: VariantId, series: &Series) -> f64 {
    let wanted = SampleSize::at(plan.game.pace(&series.setup)).wanted(plan, variant);
    if wanted == 0 {
        return 0.0;
    }
    let (mut games, mut moves) = (0, 0);
    let mut count = |_, traced: TracedGame| {
        (games, moves) = (games + 1, moves + traced.moves);
        ControlFlow::Continue(())
    };
    let each = seconds_each(|range| plan.game.trace(series, range, &mut count).is_ok());
    each * wanted.min((MOST_MOVES * games / moves.max(1)) as u64) as f64
}

impl SampleSize {
    fn wanted(&self, plan: &Plan, variant: VariantId) -> u64 {
        let played = plan.case_of(variant).games.most() * plan.variant(variant).line_ups;
        plan.report.games.unwrap_or(self.usual.min(played))
    }

    fn at(pace: Pace) -> Self {
        match pace {
            Pace::Fast => Self { usual: 5000, batch: 24 },
            Pace::Moderate => Self { usual: 2000, batch: 8 },
            Pace::Slow => Self { usual: 100, batch: 1 },
        }
    }
}

struct BatchGame {
    moves: usize,
    /// `None` if it was not finished.
    sampled: Option<SampledGame>,
}

/// Games of one line-up, watched on one thread.
struct Batch {
    line_up: usize,
    replicate: Replicate,
    games: Range<u64>,
}

impl Batch {
    /// Trainings and line-ups take turns, a batch each, until there are `wanted` games.
    fn all(wanted: u64, size: u64, line_ups: u64, trainings: u32) -> Vec<Self> {
        let batch = |index: u64| {
            let (replicate, own) = Replicate::of_game(index, trainings);
            let first = own / line_ups * size;
            Self {
                replicate,
                line_up: (own % line_ups) as usize,
                games: first..first + size.min(wanted - index * size),
            }
        };
        (0..wanted.div_ceil(size)).map(batch).collect()
    }

    /// It stops early once it has used up `moves_left`.
    fn play(
        &self,
        game: &Entry,
        trial: Trial,
        all: &[Vec<Series>],
        mut moves_left: usize,
        stop: &AtomicBool,
    ) -> Result<Vec<BatchGame>, Stopped> {
        if stop.load(Ordering::Relaxed) {
            return Err(Stopped::Interrupted);
        }
        let line_up = self.line_up;
        let (trial, series) = (trial.in_replicate(self.replicate), &all[self.replicate.index()][line_up]);
        let mut played = Vec::new();
        let keep = |index, TracedGame { moves, trace }: TracedGame| {
            let sampled = trace.map(|trace| SampledGame::new(self, series, index, trace));
            played.push(BatchGame { moves, sampled });
            moves_left = moves_left.saturating_sub(moves);
            if moves_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        game.trace(series, self.games.clone(), keep).map_err(|fault| Stopped::Fault { trial, line_up, fault })?;
        Ok(played)
    }
}
