//! Draws charts, as SVG and PNG.

use std::iter::zip;

use lab_output::File;
use lab_results::Results;
use lab_solve::ExactChart;
use lab_study::MOST_QUESTIONS;
use lab_text::language::tr;
use rayon::prelude::*;

use super::kinds::Chart;
use super::selection::{PageSection, Planned, RunCharts, numbered};
use super::{changes, exact, fonts, perfect_play};
use crate::comparison::RunComparison;
use crate::perfect_play::ExactAnswer;

/// Every chart of a run, as SVG and PNG.
pub struct Charts {
    pub files: Vec<File>,
    pub warnings: Vec<String>,
    /// What the page needs to know of each.
    pub(crate) rendered: Vec<RenderedChart>,
}

pub(crate) struct RenderedChart {
    pub section: PageSection,
    /// The question that it is about; for a chart of a whole case, the first.
    pub question: usize,
    pub finding: String,
    /// `None` if it must be scrolled there.
    pub svg_for_a_phone: Option<String>,
    /// The stem of its files.
    name: String,
}

impl Charts {
    pub(crate) fn draw(results: &Results) -> std::io::Result<Self> {
        let RunCharts { planned, questions, shows_every_answer } = RunCharts::of(results);
        let mut charts = Self::render(planned)?;
        if questions > MOST_QUESTIONS && !shows_every_answer {
            charts.warnings.push(tr!(
                "only the first {MOST_QUESTIONS} of {questions} questions have charts of their own",
                "{questions}件の問いのうち、グラフがあるのは最初の{MOST_QUESTIONS}件だけです"
            ));
        }
        Ok(charts)
    }

    pub fn exact(game: &str, charts: &[ExactChart]) -> std::io::Result<Self> {
        Self::render(
            charts.iter().map(|chart| Planned::alone(chart.name.to_owned(), exact::chart(game, chart))).collect(),
        )
    }

    /// For the questions of a script that was solved and not played.
    pub fn solved(game: &str, answers: &[ExactAnswer<'_>]) -> std::io::Result<Self> {
        let mut planned = Vec::new();
        for (index, answer) in answers.iter().enumerate().take(MOST_QUESTIONS) {
            let alone = |stem, chart| Planned::alone(numbered(stem, index, answers.len()), chart);
            planned.push(alone("exact", perfect_play::results(game, answer)));
            planned.extend(perfect_play::openings(game, answer).map(|chart| alone("openings", chart)));
        }
        Self::render(planned)
    }

    /// What changed between two runs.
    pub(crate) fn changes(comparison: &RunComparison<'_>) -> std::io::Result<Self> {
        Self::render(changes::charts(comparison).into_iter().map(|(name, chart)| Planned::alone(name, chart)).collect())
    }

    /// Charts that no page shows, each by the stem of its files.
    pub fn alone(charts: Vec<(String, Chart)>) -> std::io::Result<Self> {
        Self::render(charts.into_iter().map(|(name, chart)| Planned::alone(name, chart)).collect())
    }

    pub(crate) fn svg(&self, chart: &RenderedChart) -> String {
        let file = self.files.iter().find(|file| file.name.strip_suffix(".svg") == Some(&chart.name));
        file.map(|file| String::from_utf8_lossy(&file.bytes).into_owned()).unwrap_or_default()
    }

    fn render(planned: Vec<Planned>) -> std::io::Result<Self> {
        let svgs = planned.iter().map(|planned| planned.chart.svg()).collect::<std::io::Result<Vec<_>>>()?;
        let (rasteriser, missing) = fonts::Rasteriser::for_text(svgs.iter().flat_map(|svg| svg.chars()));
        let pngs = svgs.par_iter().map(|svg| rasteriser.png(svg)).collect::<std::io::Result<Vec<_>>>()?;
        let mut files = Vec::new();
        let mut rendered = Vec::new();
        for (Planned { name, section, question, chart }, (svg, png)) in zip(planned, zip(svgs, pngs)) {
            files.push(File { name: format!("{name}.png"), bytes: png });
            files.push(File { name: format!("{name}.svg"), bytes: svg.into() });
            let svg_for_a_phone = chart.svg_for_a_phone()?;
            rendered.push(RenderedChart { section, question, finding: chart.heading.title, svg_for_a_phone, name });
        }
        let mut warnings = Vec::new();
        if !missing.is_empty() {
            warnings.push(tr!(
                "no installed font has {}, so the PNG charts show boxes there. Install Noto Sans CJK JP (Debian and Ubuntu: fonts-noto-cjk) or another font that has them, then run `lab report`",
"「{}」を表示できるフォントがないため、PNGでは四角になります。Noto Sans CJK JP（Debian と Ubuntu では fonts-noto-cjk）などを入れてから `lab report` を実行してください",
                missing.iter().take(10).collect::<String>()
            ));
        }
        Ok(Self { files, warnings, rendered })
    }
}
