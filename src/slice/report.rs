//! The report on a slice: its words and its charts.

use lab_report::{Charts, Report};
use lab_results::Results;
use lab_text::language::Language;
use lab_text::words::printable;

use crate::charts::charts;
use crate::table::Slice;
use crate::words::{SliceView, lines, warnings};

/// In the run's language.
pub(crate) fn report(results: &Results, slice: &Slice) -> std::io::Result<Report> {
    results.manifest.speak(|| {
        let view = SliceView::new(results, slice);
        let mut charts = Charts::alone(charts(&view))?;
        charts.warnings.splice(..0, warnings(slice).iter().map(|warning| printable(warning)));
        Ok(Report { text: printable(&lines(&view).join("\n")), charts, language: Language::current() })
    })
}
