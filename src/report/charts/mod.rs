//! Charts. `kinds` draws general shapes; the other modules choose what to show in them.

mod changes;
mod design;
mod effects;
mod exact;
mod fonts;
mod kinds;
mod palette;
mod standings;
mod sweep;
mod tables;

use rayon::prelude::*;

use super::compare::Comparison;
use super::view::View;
use crate::language::{local, tr};
use crate::output::File;
use crate::solve::ExactChart;
use crate::study::MOST_QUESTIONS;
use crate::tables::Results;
use crate::words::counted;
use kinds::{Chart, Heading, Shape};

/// Every chart of a run, as SVG and PNG.
pub(crate) struct Charts {
    pub files: Vec<File>,
    pub warnings: Vec<String>,
    /// What the page needs to know of each.
    pub(super) drawn: Vec<Drawn>,
}

pub(super) struct Drawn {
    pub kind: &'static str,
    /// The question that it is about; for a chart of a whole case, the first.
    pub question: usize,
    pub finding: String,
    /// The stem of its files.
    name: String,
}

type Maker = fn(&View<'_>) -> Option<Chart>;
type CaseMaker = fn(&[View<'_>]) -> Option<Chart>;

impl Charts {
    pub(super) fn draw(results: &Results) -> std::io::Result<Self> {
        let of_question: [(&str, Maker); 15] = [
            ("seats", standings::seats),
            ("leaders", standings::leaders),
            ("robustness", standings::robustness),
            ("sweep", sweep::overview),
            ("effects", effects::effects),
            ("agents", tables::agents),
            ("matchups", tables::matchups),
            ("length", tables::length),
            ("margins", design::margins),
            ("runaway", design::runaway),
            ("scores", design::scores),
            ("actions", design::actions),
            ("cards", design::cards),
            ("skill", design::skill),
            ("components", design::components),
        ];
        let of_case: [(&str, CaseMaker); 2] = [("table_size", tables::by_table_size), ("grid", sweep::case_grid)];
        // Files are numbered rather than named after cases, so that users' text never reaches a path.
        let numbered =
            |name: &str, index: usize, count| if count > 1 { format!("{name}_{}", index + 1) } else { name.into() };
        let views = View::all(results);
        let mut charts = Vec::new();
        let mut add = |kind, name, question, chart: Option<Chart>| {
            charts.extend(chart.map(|chart| placed(kind, name, question, chart)))
        };
        for (index, view) in views.iter().enumerate().take(MOST_QUESTIONS) {
            of_question
                .iter()
                .for_each(|(kind, make)| add(kind, numbered(kind, index, views.len()), index, make(view)));
        }
        let (cases, mut first) = (results.manifest.cases.len(), 0);
        for (index, case) in views.chunk_by(|a, b| a.answer.case == b.answer.case).enumerate().take(MOST_QUESTIONS) {
            of_case.iter().for_each(|(kind, make)| add(kind, numbered(kind, index, cases), first, make(case)));
            first += case.len();
        }

        let (mut drawn, questions) = (Self::render(charts)?, views.len());
        drawn.warnings.extend((questions > MOST_QUESTIONS).then(|| {
            tr!(
                "only the first {MOST_QUESTIONS} of {questions} questions have charts of their own",
                "{questions}件の問いのうち、グラフがあるのは最初の{MOST_QUESTIONS}件だけです"
            )
        }));
        Ok(drawn)
    }

    pub fn exact(game: &str, charts: &[ExactChart]) -> std::io::Result<Self> {
        Self::render(
            charts
                .iter()
                .map(|chart| placed(chart.name, chart.name.to_owned(), 0, exact::chart(game, chart)))
                .collect(),
        )
    }

    /// What changed between two runs.
    pub(super) fn changes(comparison: &Comparison<'_>) -> std::io::Result<Self> {
        Self::render(
            changes::charts(comparison).into_iter().map(|(name, chart)| placed("changes", name, 0, chart)).collect(),
        )
    }

    pub(super) fn svg(&self, chart: &Drawn) -> String {
        let file = self.files.iter().find(|file| file.name.strip_suffix(".svg") == Some(&chart.name));
        file.map(|file| String::from_utf8_lossy(&file.bytes).into_owned()).unwrap_or_default()
    }

    fn render(charts: Vec<(Drawn, Chart)>) -> std::io::Result<Self> {
        let (drawn, charts): (Vec<_>, Vec<_>) = charts.into_iter().unzip();
        let svgs = charts.iter().map(Chart::svg).collect::<std::io::Result<Vec<_>>>()?;
        let (rasteriser, missing) = fonts::Rasteriser::for_text(svgs.iter().flat_map(|svg| svg.chars()));
        let pngs = svgs.par_iter().map(|svg| rasteriser.png(svg)).collect::<std::io::Result<Vec<_>>>()?;
        let files = drawn.iter().zip(svgs).zip(pngs).flat_map(|((Drawn { name, .. }, svg), png)| {
            [File { name: format!("{name}.png"), bytes: png }, File { name: format!("{name}.svg"), bytes: svg.into() }]
        });
        let mut warnings = Vec::new();
        if !missing.is_empty() {
            warnings.push(tr!(
                "no installed font has {}, so the PNG charts show boxes there. Install Noto Sans CJK JP (Debian and Ubuntu: fonts-noto-cjk) or another font that has them, then run `lab report`",
"「{}」を表示できるフォントがないため、PNGでは四角になります。Noto Sans CJK JP（Debian と Ubuntu では fonts-noto-cjk）などを入れてから `lab report` を実行してください",
                missing.iter().take(10).collect::<String>()
            ));
        }
        Ok(Self { files: files.collect(), warnings, drawn })
    }
}

fn placed(kind: &'static str, name: String, question: usize, chart: Chart) -> (Drawn, Chart) {
    (Drawn { kind, question, finding: chart.heading.title.clone(), name }, chart)
}

fn with_intervals(axis: &str) -> String {
    tr!("{axis}, with 95% intervals", "{axis}と95%区間")
}

impl View<'_> {
    /// A chart of this question. `finding` is its title, and `basis` says which games it rests on.
    fn chart(&self, finding: &str, basis: &str, shape: Shape) -> Chart {
        let heading = self.heading();
        self.chart_about(finding, &heading.iter().map(String::as_str).chain([basis]).collect::<Vec<_>>(), shape)
    }

    fn chart_about(&self, finding: &str, about: &[&str], shape: Shape) -> Chart {
        let manifest = &self.results.manifest;
        let game = local(&manifest.game.title);
        let parts = [game.as_str()].into_iter().chain(about.iter().copied()).filter(|part| !part.is_empty());
        let heading = Heading {
            kicker: manifest.title.clone(),
            title: finding.to_owned(),
            subtitle: parts.collect::<Vec<_>>().join(" · "),
            footer: manifest.game.caveat.as_deref().map(local),
        };
        Chart { heading, shape }
    }

    /// "363,650 fresh games each", for rows that are reported side by side.
    fn games_each(&self, games: u64) -> String {
        let noun = if self.answer.confirmed { "fresh game" } else { "game" };
        if self.has_choice() { tr!("{} each", "各{}", counted(games, noun)) } else { counted(games, noun) }
    }
}
