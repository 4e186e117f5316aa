//! The lowest and the highest that the goal's figure gets among a question's variants.

use lab_results::Row;
use lab_stats::Estimate;
use lab_text::language::tr;

use super::numbers::{Figures, capitalised};
use super::view::View;

#[derive(Clone, Copy)]
pub(crate) struct SpanEnd<'a> {
    pub row: Row<'a>,
    pub figure: Estimate,
}

impl<'a> View<'a> {
    /// The lowest first. `None` if no variant has the figure.
    pub fn span(&self) -> Option<[SpanEnd<'a>; 2]> {
        let variants = self.variants();
        let ends = || variants.iter().filter_map(|&row| Some(SpanEnd { row, figure: self.goal_figure(row)? }));
        let order = |a: &SpanEnd<'_>, b: &SpanEnd<'_>| a.figure.value.total_cmp(&b.figure.value);
        Some([ends().min_by(order)?, ends().max_by(order)?])
    }

    /// "Win rate runs from 12% with rescues = 22 to 99% with rescues = 10".
    pub fn span_words(&self, figures: Figures) -> String {
        let subject = capitalised(&self.goal.words());
        let Some([lowest, highest]) = self.span() else {
            return tr!("{subject} is unknown: no variant has it", "{subject}を測れた案はありません");
        };
        let low = figures(self.scale(), lowest.figure);
        if lowest.figure.value == highest.figure.value {
            return tr!("{subject}: {low} in every variant that has it", "{subject}は、測れたどの案でも{low}です");
        }
        tr!(
            "{subject}: from {low} with {}, to {} with {}",
            "{subject}は、最低が「{}」の{low}、最高が「{2}」の{1}です",
            self.label(lowest.row),
            figures(self.scale(), highest.figure),
            self.label(highest.row)
        )
    }
}
