//! A slice, from its query to its table.

use std::path::Path;

use lab_experiment::{InputError, VariantId};
use lab_results::{Frame, Results};
use lab_text::language::{Language, tr};
use lab_text::words::{Noun, printable};

use super::condition::AbsentText;
use super::fields::FieldSubject;
use super::figures::SliceFigure;
use super::file::{GameFile, SliceError};
use super::plan::{GroupKey, Query, SlicePlan};
use super::sums::Counts;
use super::{audit, grouping, groups};

/// The table, and what its reader must be told.
pub struct Slice {
    /// A row for each group.
    pub table: Frame,
    /// The columns that tell the groups apart.
    pub keys: Vec<GroupKey>,
    pub figures: Vec<SliceFigure>,
    /// The figures that were asked to be shown, if any were.
    pub chosen: Vec<SliceFigure>,
    /// Whether the groups are of seats, and not of games.
    pub by_seat: bool,
    pub condition: Option<String>,
    /// What the condition looks at.
    pub condition_subjects: Vec<FieldSubject>,
    pub is_search_only: bool,
    /// The games that the condition was put to.
    pub considered: u64,
    /// Those that met it.
    pub met: Counts,
    /// Games for which, or for a seat of which, it was neither true nor false.
    pub undecided: u64,
    /// The variants, and the numbers of players, that had a game which met it. Each is in order.
    pub variants: Vec<VariantId>,
    pub table_sizes: Vec<usize>,
    pub absent_texts: Vec<AbsentText>,
    /// Metrics that are ratios, but whose counts the file lacks.
    pub unweighted: Vec<String>,
}

impl Slice {
    /// `games` is the `games.parquet` of `results`.
    pub fn new(results: &Results, games: &Path, query: &Query) -> Result<Self, SliceError> {
        let file = GameFile::open(games)?;
        if file.games() != results.manifest.games_played {
            return Err(SliceError::OfAnotherRun);
        }
        let plan = SlicePlan::new(results, &file, query)?;
        let sums = grouping::sum(&file, &plan)?;
        let unweighted = audit::check(results, &plan, &sums)?;
        let absent_texts = plan.condition.iter().flat_map(|condition| condition.absent_texts(&sums.texts)).collect();
        let all = sums.all_trials();
        let slice = Self {
            table: Language::stored(|| groups::frame(&plan, &sums)),
            by_seat: plan.by_seat,
            condition: query.condition.clone(),
            condition_subjects: plan.condition_fields().map(|field| field.subject.clone()).collect(),
            is_search_only: plan.is_search_only,
            considered: all.considered,
            met: all.met,
            undecided: all.undecided,
            variants: sums.variants(),
            table_sizes: sums.table_sizes(),
            absent_texts,
            unweighted,
            keys: plan.keys,
            figures: plan.figures,
            chosen: plan.chosen,
        };
        if slice.met.games == 0 { Err(slice.nothing_met().into()) } else { Ok(slice) }
    }

    fn nothing_met(&self) -> InputError {
        let condition = self.condition.as_deref().unwrap_or_default();
        let message = tr!(
            "none of the {} meets `{condition}`",
            "{}の中に、`{condition}` を満たすものがありません",
            Noun::Game.counted(self.considered)
        );
        let help = match self.absent_texts.first() {
            Some(absent) => tr!(
                "`{}` is never '{}'; {}",
                "`{}` が '{}' になることはありません。{}",
                absent.name,
                absent.text,
                absent.suggestion()
            ),
            None if self.undecided > 0 => tr!(
                "in {} it comes upon an empty cell, text in place of a number, or a division by zero. \
                 `--by NAME` shows what a column holds",
                "{}で、空のセル、数の代わりの文字列、またはゼロでの割り算に当たりました。列の中身は `--by NAME` で確認できます",
                Noun::Game.counted(self.undecided)
            ),
            None => tr!(
                "loosen it; `--by NAME` shows what a column holds",
                "条件をゆるめてください。列の中身は `--by NAME` で確認できます"
            ),
        };
        InputError::new(printable(&message)).help(printable(&help))
    }
}
