//! The rows of the `design` table.

use lab_stats::{Confidence, Estimate};

/// What a row of the `design` table measures. `docs/report.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    Margin,
    MarginWithin,
    WinnerBehind,
    LeaderWins,
    LeaderWinsShuffled,
    LeadChanges,
    WinnerScore,
    OthersScore,
    ActionOffered,
    ActionUsed,
    ActionChosen,

    ComponentsUsual,
    ComponentsEnough,
    ComponentsMost,
    Doubling,
    DoublingEven,
    BanCost,
    ChallengerWinRate,
    ChallengerPar,
    ChallengerGain,
    ChallengerShift,
    ChallengerMoves,
    ChallengedMoves,
    AgainstRandom,
    AgainstRandomPar,
    AgainstOwnBot,
    AgainstOwnBotPar,
}

impl Measure {
    /// Those that rest on other games than the sample's, or than one rung's of the ladder.
    pub const APART: [Self; 12] = [
        Self::DoublingEven,
        Self::BanCost,
        Self::ChallengerWinRate,
        Self::ChallengerPar,
        Self::ChallengerGain,
        Self::ChallengerShift,
        Self::ChallengerMoves,
        Self::ChallengedMoves,
        Self::AgainstRandom,
        Self::AgainstRandomPar,
        Self::AgainstOwnBot,
        Self::AgainstOwnBotPar,
    ];

    fn is_a_share(self) -> bool {
        use Measure::{
            ActionChosen, ActionOffered, ActionUsed, LeaderWins, LeaderWinsShuffled, MarginWithin, WinnerBehind,
        };
        matches!(
            self,
            MarginWithin | WinnerBehind | LeaderWins | LeaderWinsShuffled | ActionOffered | ActionUsed | ActionChosen
        )
    }

    /// As the table stores it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One row of the table.
pub struct MeasureEstimate {
    pub measure: Measure,
    /// The action, card or component, if it is about one.
    pub item: String,
    /// The stage, share or number of playouts, if it is one of a series.
    pub at: Option<f64>,
    /// The games that it rests on.
    pub games: u64,
    pub estimate: Estimate,
}

impl MeasureEstimate {
    pub(crate) fn new(measure: Measure, games: usize, estimate: Option<Estimate>) -> Option<Self> {
        Some(Self { measure, item: String::new(), at: None, games: games as u64, estimate: estimate? })
    }

    pub(crate) fn of(self, item: &str) -> Self {
        Self { item: item.to_owned(), ..self }
    }

    /// Widened by how the same measurement differs among the trainings.
    pub(crate) fn across_trainings(self, trainings: &[Vec<Self>]) -> Self {
        let is_the_same = |other: &&Self| (other.measure, &other.item, other.at) == (self.measure, &self.item, self.at);
        let each: Vec<Estimate> =
            trainings.iter().filter_map(|own| Some(own.iter().find(is_the_same)?.estimate)).collect();
        let least = if each.iter().all(|own| own.low >= 0.0) { 0.0 } else { f64::NEG_INFINITY };
        let most = if self.measure.is_a_share() { 1.0 } else { f64::INFINITY };
        let widened = self.estimate.across_trainings(&each, Confidence::SINGLE);
        // The most that was seen is a fact, and no estimate.
        let is_kept = each.len() < 2 || self.measure == Measure::ComponentsMost;
        Self { estimate: if is_kept { self.estimate } else { widened.clamped(least, most) }, ..self }
    }

    pub(crate) fn at(self, at: f64) -> Self {
        Self { at: Some(at), ..self }
    }
}
