//! Charts. `kinds` draws general shapes; the other modules choose what to show in them.

mod exact;
mod fonts;
mod kinds;
mod palette;
mod standings;
mod sweep;
mod tables;

use rayon::prelude::*;

use super::view::View;
use crate::output::File;
use crate::solve::ExactChart;
use crate::tables::Results;
use crate::words::counted;
use kinds::{Chart, Heading, Shape};

/// Later questions are in the tables only.
const MOST_QUESTIONS: usize = 12;

/// Every chart of a run, as SVG and PNG.
pub(crate) struct Charts {
    pub files: Vec<File>,
    pub warnings: Vec<String>,
}

type Maker = fn(&View<'_>) -> Option<Chart>;
type CaseMaker = fn(&[View<'_>]) -> Option<Chart>;

impl Charts {
    pub fn draw(results: &Results) -> std::io::Result<Self> {
        let of_question: [(&str, Maker); 8] = [
            ("seats", standings::seats),
            ("leaders", standings::leaders),
            ("robustness", standings::robustness),
            ("sweep", sweep::overview),
            ("effects", sweep::effects),
            ("agents", tables::agents),
            ("matchups", tables::matchups),
            ("length", tables::length),
        ];
        let of_case: [(&str, CaseMaker); 2] = [("table_size", tables::by_table_size), ("grid", sweep::case_grid)];
        // Files are numbered rather than named after cases, so that users' text never reaches a path.
        let numbered =
            |name: &str, index: usize, count| if count > 1 { format!("{name}_{}", index + 1) } else { name.into() };
        let views = View::all(results);
        let mut charts = Vec::new();
        for (index, view) in views.iter().enumerate().take(MOST_QUESTIONS) {
            charts.extend(
                of_question.iter().filter_map(|(name, make)| Some((numbered(name, index, views.len()), make(view)?))),
            );
        }
        for (index, case) in views.chunk_by(|a, b| a.answer.case == b.answer.case).enumerate().take(MOST_QUESTIONS) {
            let cases = results.manifest.cases.len();
            charts.extend(of_case.iter().filter_map(|(name, make)| Some((numbered(name, index, cases), make(case)?))));
        }

        let mut drawn = Self::render(&charts)?;
        if views.len() > MOST_QUESTIONS {
            drawn
                .warnings
                .push(format!("only the first {MOST_QUESTIONS} of {} questions have charts of their own", views.len()));
        }
        Ok(drawn)
    }

    pub fn exact(game: &str, charts: &[ExactChart]) -> std::io::Result<Self> {
        Self::render(&charts.iter().map(|chart| (chart.name.to_owned(), exact::chart(game, chart))).collect::<Vec<_>>())
    }

    fn render(charts: &[(String, Chart)]) -> std::io::Result<Self> {
        let svgs = charts.iter().map(|(_, chart)| chart.svg()).collect::<std::io::Result<Vec<_>>>()?;
        let (rasteriser, missing) = fonts::Rasteriser::for_text(svgs.iter().flat_map(|svg| svg.chars()));
        let pngs = svgs.par_iter().map(|svg| rasteriser.png(svg)).collect::<std::io::Result<Vec<_>>>()?;
        let files = charts.iter().zip(svgs).zip(pngs).flat_map(|(((name, _), svg), png)| {
            [File { name: format!("{name}.png"), bytes: png }, File { name: format!("{name}.svg"), bytes: svg.into() }]
        });
        let mut warnings = Vec::new();
        if !missing.is_empty() {
            warnings.push(format!(
                "no installed font has {}, so the PNG charts show boxes there. Install Noto Sans CJK JP (Debian and Ubuntu: fonts-noto-cjk) or another font that has them, then run `lab report`",
                missing.iter().take(10).collect::<String>()
            ));
        }
        Ok(Self { files: files.collect(), warnings })
    }
}

impl View<'_> {
    /// A chart of this question. `finding` is its title, and `basis` says which games it rests on.
    fn chart(&self, finding: &str, basis: &str, shape: Shape) -> Chart {
        let table = self.table_words();
        let label = Some(self.answer.label.as_str()).filter(|label| !table.starts_with(label));
        self.chart_about(finding, &label.into_iter().chain([table.as_str(), basis]).collect::<Vec<_>>(), shape)
    }

    fn chart_about(&self, finding: &str, about: &[&str], shape: Shape) -> Chart {
        let manifest = &self.results.manifest;
        let parts =
            [manifest.game.title.as_str()].into_iter().chain(about.iter().copied()).filter(|part| !part.is_empty());
        let heading = Heading {
            kicker: manifest.title.clone(),
            title: finding.to_owned(),
            subtitle: parts.collect::<Vec<_>>().join(" · "),
            footer: manifest.game.caveat.clone(),
        };
        Chart { heading, shape }
    }

    /// "363,650 fresh games each", for rows that are reported side by side.
    fn games_each(&self, games: u64) -> String {
        let noun = if self.answer.confirmed { "fresh game" } else { "game" };
        format!("{}{}", counted(games, noun), if self.has_choice() { " each" } else { "" })
    }
}
