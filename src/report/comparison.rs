//! What differs between two runs.

use lab_results::Results;

use lab_text::language::tr;

use super::edited_cards::EditedCard;
use super::figure_change::FigureChange;

/// Of more edited cards than this, the rest are only counted.
pub(crate) const MOST_CARDS: usize = 12;

/// The baselines of one question in the two runs.
pub(crate) struct BaselinePair {
    pub name: String,
    pub cards: Vec<EditedCard>,
    /// The game's own figures.
    pub changes: Vec<FigureChange>,
}

pub(crate) struct RunComparison<'a> {
    pub after: &'a Results,
    /// The settings that differ, as "rules.display: 4 → 5".
    pub settings: Vec<String>,
    pub pairs: Vec<BaselinePair>,
}

impl BaselinePair {
    /// What happened to an edited card, or else to the game.
    pub fn finding(&self) -> String {
        self.cards.iter().find_map(EditedCard::finding).unwrap_or_else(|| self.of_the_game())
    }

    pub fn of_the_game(&self) -> String {
        match (self.changes.iter().filter(|change| change.shown).count(), self.changes.len()) {
            (0, _) if !self.cards.is_empty() => tr!(
                "No figure of the game as a whole is shown to have changed",
                "ゲーム全体の指標には、変化が確認できたものはありません"
            ),
            (0, _) => tr!("No figure is shown to have changed", "変化が確認できた指標はありません"),
            (shown, all) => tr!(
                "Shown to have changed: {shown} of {all} figures",
                "{all}個の指標のうち{shown}個で変化が確認できました"
            ),
        }
    }
}
