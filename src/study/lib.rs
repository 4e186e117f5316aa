//! The design report's measurements. They watch a bounded sample of games of the featured variants, move
//! by move, so a sweep pays nothing for them.
//!
//! They measure sides: seats, teams as they are at the end of each game, or the whole table.

mod association;
mod bans;
mod challenge;
mod leader;
mod sample;
mod searchers;
mod skill;
mod usage;

use indexmap::IndexSet;

use lab_engine::Fault;
use lab_experiment::{Plan, Stage, Trial, VariantId};
use lab_learn::PlayerCache;
use lab_run::Stopped;
use lab_search::Answer;
use lab_sim::Series;
use lab_stats::Estimate;
use lab_text::language::tr;
use sample::Sample;
use searchers::Searchers;
pub use searchers::own_bot;

/// Later questions are in the tables only: they get no study and no charts.
pub const MOST_QUESTIONS: usize = 12;

/// What a row of the `design` table measures. `docs/report.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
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
    EffectBeyondScore,
    ComponentsUsual,
    ComponentsEnough,
    ComponentsMost,
    Doubling,
    DoublingEven,
    BanCost,
    UnbannedWinRate,
    CardTaken,
    ActionTaken,
    ChallengerWinRate,
    ChallengerPar,
    ChallengerMoves,
    ChallengedMoves,
    AgainstRandom,
    AgainstRandomPar,
    AgainstOwnBot,
    AgainstOwnBotPar,
}

impl Measure {
    /// Those that rest on other games than the sample's, or than one rung's of the ladder.
    pub const APART: [Self; 13] = [
        Self::DoublingEven,
        Self::BanCost,
        Self::UnbannedWinRate,
        Self::CardTaken,
        Self::ActionTaken,
        Self::ChallengerWinRate,
        Self::ChallengerPar,
        Self::ChallengerMoves,
        Self::ChallengedMoves,
        Self::AgainstRandom,
        Self::AgainstRandomPar,
        Self::AgainstOwnBot,
        Self::AgainstOwnBotPar,
    ];

    /// As the table stores it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

pub struct Reading {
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
pub enum HighlightKind {
    Typical,
    Longest,
    Lopsided,
}

/// A game of the study that is worth watching.
pub struct Highlight {
    pub kind: HighlightKind,
    pub line_up: usize,
    pub game: u64,
    pub rounds: u32,
    pub margin: Option<f64>,
}

pub struct Study {
    pub variant: VariantId,
    pub readings: Vec<Reading>,
    pub highlights: Vec<Highlight>,
}

/// Studies the baseline and the recommended variant of each question.
pub fn study(plan: &Plan, answers: &[Answer], school: &PlayerCache<'_>) -> Result<Vec<Study>, Stopped> {
    let featured: IndexSet<VariantId> = answers.iter().take(MOST_QUESTIONS).flat_map(Answer::featured).collect();
    let mut searchers = Searchers::default();
    let mut studies = Vec::new();
    for variant in featured {
        let mut study = study_variant(plan, variant, school)?;
        study.readings.extend(searchers.readings(plan, variant, school.stop)?);
        studies.push(study);
    }
    Ok(studies)
}

fn study_variant(plan: &Plan, variant: VariantId, school: &PlayerCache<'_>) -> Result<Study, Stopped> {
    let info = plan.game.info();
    let sample = Sample::gather(plan, variant, school.stop)?;
    let mut readings = leader::readings(&sample, info);
    readings.extend(usage::readings(&sample, info));
    let bans = bans::readings(plan, variant, school)?;
    // What a ban costs is a cause, so an association would add nothing but doubt.
    if !bans.iter().any(|reading| reading.measure == Measure::CardTaken || sample.cards.is_empty()) {
        readings.extend(association::readings(&sample, info));
    }
    readings.extend(bans);
    readings.extend(challenge::readings(plan, variant, school)?);
    readings.extend(skill::readings(plan, variant, school.stop)?);
    Ok(Study { variant, readings, highlights: leader::highlights(&sample) })
}

/// The first series of a variant's study.
fn series_of(plan: &Plan, variant: VariantId) -> Option<Series> {
    plan.series(Trial { variant, robustness: None, stage: Stage::Study }).ok()?.into_iter().next()
}

/// Says where a fault came from, since its game has no replay.
fn explained(stopped: Stopped, purpose: &str) -> Stopped {
    match stopped {
        Stopped::Aside(fault) => Stopped::Aside(Fault::new(tr!(
            "{fault}\nThat was a game {purpose}",
            "{fault}\nこれは、{purpose}ゲームで起きました"
        ))),
        other => other,
    }
}
