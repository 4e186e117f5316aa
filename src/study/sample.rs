//! Plays the sample, and keeps of each game only what the measurements need.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use lab_engine::{Pace, Scores, Seat};
use lab_experiment::{Plan, Replicate, Stage, Trial, VariantId};
use lab_run::{Stopped, seconds_each};
use lab_sim::{Entry, Series, Trace, TracedGame};
use rayon::prelude::*;

use super::series::{Batch, StudySeries};
use super::tie_break::{POINTS, PointSizes, in_whole_points};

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
    /// Its `scores` are those at the start and after each stage.
    pub trace: Trace,
    /// The rounds behind those stages, up to [`STAGES`].
    pub steps: usize,
    pub lead_changes: usize,
    /// The same for each size of point, since only the whole sample shows whether the scores have a tie-break.
    lead_changes_in_points: [usize; POINTS.len()],
}

impl SampledGame {
    fn new(batch: &Batch, series: &Series, index: u64, mut trace: Trace) -> Self {
        let Batch { line_up, replicate, .. } = *batch;
        let (game, seats) = (replicate.game_of_trial(index, series.setup.trainings()), series.seats(index));
        let lead_changes = |scores: &mut dyn Iterator<Item = Scores>| {
            let leaders: Vec<Seat> = scores.filter_map(|scores| scores.by_side(&trace.sides).leader()).collect();
            leaders.windows(2).filter(|pair| pair[0] != pair[1]).count()
        };
        let in_points =
            POINTS.map(|point| lead_changes(&mut trace.scores.iter().map(|scores| in_whole_points(scores, point))));
        let lead_changes = lead_changes(&mut trace.scores.iter().cloned());
        let steps = trace.scores.len() - 1;
        trace.scores = (0..=STAGES).map(|stage| trace.scores[stage * steps / STAGES].clone()).collect();
        Self {
            line_up,
            replicate,
            game,
            seats,
            trace,
            steps: steps.min(STAGES),
            lead_changes,
            lead_changes_in_points: in_points,
        }
    }

    /// `place` is that of the size of a whole point, in [`POINTS`].
    fn drop_tie_break(&mut self, place: usize) {
        self.lead_changes = self.lead_changes_in_points[place];
        self.trace.scores.iter_mut().for_each(|scores| *scores = in_whole_points(scores, POINTS[place]));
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

    trainings: u32,
}

impl GameSample {
    pub fn gather(plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Self, Stopped> {
        let mut sample = Self { players: plan.variant(variant).players, ..Self::default() };
        let Some(series) = StudySeries::new(plan, variant) else { return Ok(sample) };
        sample.trainings = series.trainings();
        if let Some(place) = sample.play(plan, variant, &series, stop)?.whole_point() {
            sample.games.iter_mut().for_each(|game| game.drop_tie_break(place));
        }
        Ok(sample)
    }

    fn play(
        &mut self,
        plan: &Plan,
        variant: VariantId,
        series: &StudySeries,
        stop: &AtomicBool,
    ) -> Result<PointSizes, Stopped> {
        let size = SampleSize::at(plan.game.pace(&series.first().setup));
        let batches = series.batches(size.wanted(plan, variant), size.batch);
        let mut waiting = &batches[..];
        let mut moves_left = MOST_MOVES;
        let mut longest_batch = 0;
        let mut point_sizes = PointSizes::default();
        // Bots that forfeit every game tell nothing, however few moves they take.
        while !waiting.is_empty() && (!self.games.is_empty() || batches.len() - waiting.len() < BATCHES) {
            // No more are begun than are likely to fit, and only one until their length is known.
            let fitting = moves_left.checked_div(longest_batch).unwrap_or(1).clamp(1, BATCHES);
            let group = waiting.split_off(..fitting.min(waiting.len())).unwrap_or_default();
            let play = |batch: &Batch| watch(&plan.game, variant, batch, series.of(batch), moves_left, stop);
            for batch in group.par_iter().map(play).collect::<Vec<_>>() {
                let batch = batch?;
                longest_batch = longest_batch.max(batch.iter().map(|played| played.moves).sum());
                for played in batch {
                    self.games.extend(played.sampled);
                    point_sizes.merge(&played.point_sizes);
                    moves_left = moves_left.saturating_sub(played.moves);
                    if moves_left == 0 {
                        return Ok(point_sizes);
                    }
                }
            }
        }
        Ok(point_sizes)
    }

    /// Each training's own games. There are none unless several shared them.
    pub fn by_training(&self) -> impl Iterator<Item = Self> {
        Replicate::all(self.trainings).filter(|_| self.trainings > 1).map(|replicate| Self {
            games: self.games.iter().filter(|game| game.replicate == replicate).cloned().collect(),
            ..*self
        })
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
    point_sizes: PointSizes,
    /// `None` if it was not finished.
    sampled: Option<SampledGame>,
}

/// It stops early once it has used up `moves_left`.
fn watch(
    game: &Entry,
    variant: VariantId,
    batch: &Batch,
    series: &Series,
    mut moves_left: usize,
    stop: &AtomicBool,
) -> Result<Vec<BatchGame>, Stopped> {
    Stopped::check(stop)?;
    let mut played = Vec::new();
    let keep = |index, TracedGame { moves, trace }: TracedGame| {
        let point_sizes = trace.as_ref().map(|trace| PointSizes::of(&trace.scores)).unwrap_or_default();
        played.push(BatchGame {
            moves,
            point_sizes,
            sampled: trace.map(|trace| SampledGame::new(batch, series, index, trace)),
        });
        moves_left = moves_left.saturating_sub(moves);
        if moves_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let (trial, line_up) = (Trial::new(variant, Stage::Study).in_replicate(batch.replicate), batch.line_up);
    game.trace(series, batch.games.clone(), keep).map_err(|fault| Stopped::Fault { trial, line_up, fault })?;
    Ok(played)
}
