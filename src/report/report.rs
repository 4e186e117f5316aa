//! The report on a run.

use lab_output::File;
use lab_results::Results;
use lab_text::language::Language;

use crate::charts::Charts;
use crate::warnings::warnings;
use crate::{PAGE, design, page, terminal, view};

pub struct Report {
    /// For the terminal.
    pub text: String,
    /// With the page among its files, and every warning.
    pub charts: Charts,
    pub language: Language,
}

impl Report {
    /// In the run's language.
    pub fn new(results: &Results) -> std::io::Result<Self> {
        results.manifest.speak(|| {
            let mut charts = Charts::draw(results)?;
            let (text, mut warnings) = (terminal::answer(results), warnings(results));
            warnings.retain(|warning| !text.contains(warning));
            let page = page::html(results, &charts, &warnings).map_err(std::io::Error::other)?;
            charts.files.push(File { name: PAGE.to_owned(), bytes: page.into() });
            charts.warnings.splice(..0, warnings);
            Ok(Self { text, charts, language: Language::current() })
        })
    }
}

/// The answer as the terminal has it, in the run's language. Nothing is drawn for it.
pub fn answer(results: &Results) -> String {
    results.manifest.speak(|| terminal::answer(results))
}

/// The alarms on a run's first question.
pub fn alarms(results: &Results) -> Vec<String> {
    design::alarms(&view::View::all(results)[0])
}
