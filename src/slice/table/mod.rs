//! The table of `lab slice`: the games of `games.parquet`, chosen by a condition and grouped by any of their fields.
//!
//! A [`Query`] becomes a `Cut`. The file is summed by it a batch at a time, the sums are held against the run's
//! summary, and only then do they become estimates.

mod audit;
mod batch;
mod condition;
mod cut;
mod fields;
mod figures;
mod file;
mod grouping;
mod sums;
mod table;

use std::path::Path;

use lab_experiment::{InputError, VariantId};
use lab_results::{Frame, Results};
use lab_text::language::{Language, tr};
use lab_text::words::{Noun, printable};

use cut::Cut;
use file::GameFile;

pub use condition::AbsentText;
pub use cut::{Key, Query};
pub use fields::{Subject, Topic};
pub use figures::{SliceFigure, Statistic};
pub use file::SliceError;
pub use sums::Counts;

/// The table, and what its reader must be told.
pub struct Slice {
    /// A row for each group.
    pub table: Frame,
    /// The columns that tell the groups apart.
    pub keys: Vec<Key>,
    pub figures: Vec<SliceFigure>,
    /// The figures that were asked to be shown, if any were.
    pub chosen: Vec<SliceFigure>,
    /// Whether the groups are of seats, and not of games.
    pub by_seat: bool,
    pub condition: Option<String>,
    /// What the condition looks at.
    pub condition_subjects: Vec<Subject>,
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
        let cut = Cut::new(results, &file, query)?;
        let sums = grouping::sum(&file, &cut)?;
        let unweighted = audit::check(results, &cut, &sums)?;
        let absent_texts = cut.condition.iter().flat_map(|condition| condition.absent_texts(&sums.texts)).collect();
        let all = sums.all_trials();
        let slice = Self {
            table: Language::stored(|| table::frame(&cut, &sums)),
            by_seat: cut.by_seat,
            condition: query.condition.clone(),
            condition_subjects: cut.condition_fields().map(|field| field.subject.clone()).collect(),
            is_search_only: cut.is_search_only,
            considered: all.considered,
            met: all.met,
            undecided: all.undecided,
            variants: sums.variants(),
            table_sizes: sums.table_sizes(),
            absent_texts,
            unweighted,
            keys: cut.keys,
            figures: cut.figures,
            chosen: cut.chosen,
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
