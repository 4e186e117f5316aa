//! The report on real games: its words and its chart.

use lab_report::{Charts, Report};
use lab_text::language::Language;
use lab_text::words::printable;

use crate::charts::charts;
use crate::words::PlaytestFindings;

/// In the run's language.
pub(crate) fn report(findings: &PlaytestFindings<'_>) -> std::io::Result<Report> {
    findings.simulation.results.manifest.speak(|| {
        Ok(Report {
            text: printable(&findings.lines().join("\n")),
            charts: Charts::alone(charts(findings))?,
            language: Language::current(),
        })
    })
}
