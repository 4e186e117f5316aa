//! The rows of the `design` table.

use lab_stats::Estimate;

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

    pub(crate) fn at(self, at: f64) -> Self {
        Self { at: Some(at), ..self }
    }
}
