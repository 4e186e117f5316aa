//! Plays the sample, and keeps of each game only what the measurements need.

use std::sync::atomic::{AtomicBool, Ordering};

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use crate::engine::{Outcome, Pace, Seat};
use crate::experiment::{Plan, Stage, Trial, VariantId};
use crate::run::Stopped;
use crate::sim::Trace;

/// A game is cut into this many stages, by its rounds.
pub(super) const STAGES: usize = 10;
/// Long games end the sample early, once it has this many moves.
const MOST_MOMENTS: usize = 1_000_000;
/// Games are played in this many batches at a time, whatever the number of threads.
const BATCHES: usize = 32;

pub(super) struct Watched {
    pub line_up: usize,
    pub game: u64,
    /// The agent in each seat.
    pub seats: Vec<usize>,
    /// Its `scores` are those at the start and after each stage, and its cards are numbered as the sample's.
    pub trace: Trace,
    /// The rounds behind those stages, up to [`STAGES`].
    pub steps: usize,
    pub lead_changes: usize,
}

impl Watched {
    fn new(line_up: usize, game: u64, seats: Vec<usize>, mut trace: Trace) -> Self {
        let leaders: Vec<Seat> = trace.scores.iter().filter_map(|scores| scores.leader()).collect();
        let steps = trace.scores.len() - 1;
        trace.scores = (0..=STAGES).map(|stage| trace.scores[stage * steps / STAGES].clone()).collect();
        trace.moments.shrink_to_fit();
        let lead_changes = leaders.windows(2).filter(|pair| pair[0] != pair[1]).count();
        Self { line_up, game, seats, trace, steps: steps.min(STAGES), lead_changes }
    }

    pub fn share(&self, seat: Seat) -> f64 {
        Outcome::Won(self.trace.winners).share(seat)
    }

    /// The winner's score minus the best of the others'.
    pub fn margin(&self) -> f64 {
        self.trace.winners.iter().next().map_or(0.0, |winner| self.trace.scores[STAGES].lead(winner))
    }
}

#[derive(Default)]
pub(super) struct Sample {
    pub players: usize,
    /// The finished games only.
    pub games: Vec<Watched>,
    pub cards: IndexSet<String>,
    /// Each game's peak of each component.
    pub peaks: IndexMap<String, Vec<u32>>,
}

impl Sample {
    pub fn gather(plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Self, Stopped> {
        let trial = Trial { variant, robustness: None, stage: Stage::Study };
        let all = plan.series(trial).unwrap_or_default();
        let mut sample = Self { players: plan.variant(variant).players, ..Self::default() };
        let (usual, batch) = match all.first().map(|series| series.setup.pace(&plan.game)) {
            Some(Pace::Fast) => (5000, 24),
            Some(Pace::Moderate) => (2000, 8),
            _ => (100, 1),
        };
        let line_ups = all.len() as u64;
        let wanted = plan.report.games.unwrap_or(usual.min(plan.case_of(variant).games * line_ups));
        // Line-ups take turns, a batch each.
        let batches = (0..wanted.div_ceil(batch)).filter(|_| line_ups > 0).map(|index| {
            let first = index / line_ups * batch;
            ((index % line_ups) as usize, first..first + batch.min(wanted - index * batch))
        });
        let mut moments = 0;
        for group in batches.collect::<Vec<_>>().chunks(BATCHES) {
            let watch = |(line_up, games): &(usize, std::ops::Range<u64>)| {
                if stop.load(Ordering::Relaxed) {
                    return Err(Stopped::Interrupted);
                }
                let (series, mut watched) = (&all[*line_up], Vec::new());
                let keep = |game, trace| watched.push(Watched::new(*line_up, game, series.line_up.seats(game), trace));
                let played = plan.game.trace(series, games.clone(), keep);
                played.map(|()| watched).map_err(|fault| Stopped::Fault { trial, line_up: *line_up, fault })
            };
            let before = sample.games.len();
            for watched in group.par_iter().map(watch).collect::<Vec<_>>() {
                watched?.into_iter().for_each(|game| sample.add(game));
            }
            moments += sample.games[before..].iter().map(|game| game.trace.moments.len()).sum::<usize>();
            // Games that never end are the longest of all, and tell nothing.
            if moments > MOST_MOMENTS || sample.games.len() == before {
                break;
            }
        }
        Ok(sample)
    }

    fn add(&mut self, mut game: Watched) {
        let numbers: Vec<_> =
            std::mem::take(&mut game.trace.cards).into_iter().map(|card| self.cards.insert_full(card).0).collect();
        for moment in &mut game.trace.moments {
            moment.card = moment.card.and_then(|card| numbers[usize::from(card)].try_into().ok());
        }
        for (component, peak) in std::mem::take(&mut game.trace.peaks) {
            self.peaks.entry(component).or_default().push(peak);
        }
        self.games.push(game);
    }
}
