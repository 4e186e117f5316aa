//! The design report's measurements. They watch a bounded sample of games of the featured variants, move
//! by move, so a sweep pays nothing for them.
//!
//! They measure sides: seats, teams as they are at the end of each game, or the whole table.

mod association;
mod leader;
mod sample;
mod skill;
#[cfg(test)]
mod tests;
mod usage;

use std::sync::atomic::AtomicBool;

use indexmap::IndexSet;

use crate::experiment::{Plan, VariantId};
use crate::run::Stopped;
use crate::search::Answer;
use crate::stats::Estimate;
use sample::Sample;

/// Later questions are in the tables only: they get no study and no charts.
pub(crate) const MOST_QUESTIONS: usize = 12;

/// What a row of the `design` table measures. `docs/report.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Measure {
    Margin,
    MarginWithin,
    LeaderWins,
    LeaderWinsShuffled,
    LeadChanges,
    WinnerScore,
    OthersScore,
    ActionOffered,
    ActionUsed,
    ActionChosen,
    CardEffect,
    ActionEffect,
    ComponentsUsual,
    ComponentsEnough,
    ComponentsMost,
    Doubling,
    DoublingEven,
}

impl Measure {
    /// As the table stores it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

pub(crate) struct Reading {
    pub measure: Measure,
    /// The action, card or component, if it is about one.
    pub item: String,
    /// The stage, share or number of playouts, if it is one of a series.
    pub at: Option<f64>,
    /// The games that it rests on.
    pub games: u64,
    pub estimate: Estimate,
}

impl Reading {
    fn new(measure: Measure, games: usize, estimate: Option<Estimate>) -> Option<Self> {
        Some(Self { measure, item: String::new(), at: None, games: games as u64, estimate: estimate? })
    }

    fn of(self, item: &str) -> Self {
        Self { item: item.to_owned(), ..self }
    }

    fn at(self, at: f64) -> Self {
        Self { at: Some(at), ..self }
    }
}

/// Why a game is worth watching.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum HighlightKind {
    Typical,
    Longest,
    Lopsided,
}

/// A game of the study that is worth watching.
pub(crate) struct Highlight {
    pub kind: HighlightKind,
    pub line_up: usize,
    pub game: u64,
    pub rounds: u32,
    pub margin: Option<f64>,
}

pub(crate) struct Study {
    pub variant: VariantId,
    pub readings: Vec<Reading>,
    pub highlights: Vec<Highlight>,
}

/// Studies the baseline and the recommended variant of each question.
pub(crate) fn study(plan: &Plan, answers: &[Answer], stop: &AtomicBool) -> Result<Vec<Study>, Stopped> {
    let featured: IndexSet<VariantId> = answers.iter().take(MOST_QUESTIONS).flat_map(Answer::featured).collect();
    featured.into_iter().map(|variant| study_variant(plan, variant, stop)).collect()
}

fn study_variant(plan: &Plan, variant: VariantId, stop: &AtomicBool) -> Result<Study, Stopped> {
    let sample = Sample::gather(plan, variant, stop)?;
    let mut readings = leader::readings(&sample, plan.game.info());
    readings.extend(usage::readings(&sample, plan.game.info()));
    readings.extend(association::readings(&sample, plan.game.info()));
    readings.extend(skill::readings(plan, variant, stop)?);
    Ok(Study { variant, readings, highlights: leader::highlights(&sample) })
}
