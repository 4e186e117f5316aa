//! Charts. `kinds` draws general shapes; the other modules choose what to show in them.

mod answers;
mod changes;
mod design;
mod effects;
mod exact;
mod fonts;
pub mod kinds;
pub mod palette;
mod plotted;
mod sides;
mod standings;
mod sweep;
mod tables;
mod tags;
mod tuning;

use std::iter::zip;

use lab_output::File;
use lab_results::{Results, Sense};
use lab_solve::ExactChart;
use lab_study::MOST_QUESTIONS;
use lab_text::language::{local, tr};
use lab_text::words::Noun;
use rayon::prelude::*;

use super::compare::Comparison;
use super::crosstab::Digest;
use super::design::Topic;
use super::view::View;
use kinds::{Chart, Heading, Shape};

/// Every chart of a run, as SVG and PNG.
pub struct Charts {
    pub files: Vec<File>,
    pub warnings: Vec<String>,
    /// What the page needs to know of each.
    pub(crate) drawn: Vec<Drawn>,
}

pub(crate) struct Drawn {
    pub subject: Subject,
    /// The question that it is about; for a chart of a whole case, the first.
    pub question: usize,
    pub finding: String,
    /// `None` if it must be scrolled there.
    pub svg_for_a_phone: Option<String>,
    /// The stem of its files.
    name: String,
}

/// The part of the page that a chart belongs in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    /// All the answers at once.
    Digest,
    Answer,
    Design(Topic),
}

/// A chart, before it is drawn.
struct Planned {
    name: String,
    subject: Subject,
    question: usize,
    chart: Chart,
}

impl Planned {
    /// A chart that no page shows.
    fn alone(name: String, chart: Chart) -> Self {
        Self { name, subject: Subject::Answer, question: 0, chart }
    }
}

type Maker = fn(&View<'_>) -> Option<Chart>;
type CaseMaker = fn(&[View<'_>]) -> Option<Chart>;

/// The charts of a question, by the stem of their files.
const OF_QUESTION: [(&str, Subject, Maker); 18] = [
    ("changes", Subject::Answer, tuning::changes),
    ("teams", Subject::Answer, sides::teams),
    ("seats", Subject::Answer, sides::seats),
    ("leaders", Subject::Answer, standings::leaders),
    ("robustness", Subject::Answer, standings::robustness),
    ("sweep", Subject::Answer, sweep::overview),
    ("effects", Subject::Answer, effects::effects),
    ("agents", Subject::Answer, tables::agents),
    ("matchups", Subject::Answer, tables::matchups),
    ("bans", Subject::Design(Topic::Bans), design::bans),
    ("length", Subject::Design(Topic::Length), tables::length),
    ("margins", Subject::Design(Topic::Length), design::margins),
    ("runaway", Subject::Design(Topic::Runaway), design::runaway),
    ("scores", Subject::Design(Topic::Runaway), design::scores),
    ("actions", Subject::Design(Topic::Actions), design::actions),
    ("cards", Subject::Design(Topic::Cards), design::cards),
    ("skill", Subject::Design(Topic::Skill), design::skill),
    ("components", Subject::Design(Topic::Components), design::components),
];
const OF_CASE: [(&str, CaseMaker); 2] = [("table_size", tables::by_table_size), ("grid", sweep::case_grid)];

/// Beside a table of answers, more charts of single questions than this would bury it.
const MOST_BESIDE_A_TABLE: usize = 16;

/// Whether a chart shows what the question's goal asks about. These are drawn however many there are.
fn is_essential(stem: &str, view: &View<'_>) -> bool {
    match stem {
        "sweep" | "robustness" | "agents" => true,
        "changes" => view.case.optimised,
        "seats" | "teams" => view.goal.sense == Sense::Fairness,
        _ => false,
    }
}

/// Files are numbered rather than named after cases, so that users' text never reaches a path.
fn numbered(stem: &str, index: usize, count: usize) -> String {
    if count > 1 { format!("{stem}_{}", index + 1) } else { stem.to_owned() }
}

fn question_charts(views: &[View<'_>], only_essential: bool) -> Vec<Planned> {
    let mut charts = Vec::new();
    for (question, view) in views.iter().enumerate().take(MOST_QUESTIONS) {
        for (stem, subject, make) in OF_QUESTION {
            if only_essential && !is_essential(stem, view) {
                continue;
            }
            let name = numbered(stem, question, views.len());
            charts.extend(make(view).map(|chart| Planned { name, subject, question, chart }));
        }
        // A goal on tags is nearly always written with `within`.
        let has_tag_charts = !only_essential || !view.goal.within.is_empty();
        for (stem, chart) in if has_tag_charts { tags::charts(view) } else { Vec::new() } {
            charts.push(Planned {
                name: numbered(&stem, question, views.len()),
                subject: Subject::Answer,
                question,
                chart,
            });
        }
    }
    charts
}

fn case_charts(views: &[View<'_>], cases: usize) -> Vec<Planned> {
    let mut charts = Vec::new();
    let mut question = 0;
    for (index, case) in views.chunk_by(|a, b| a.answer.case == b.answer.case).enumerate().take(MOST_QUESTIONS) {
        for (stem, make) in OF_CASE {
            let name = numbered(stem, index, cases);
            charts.extend(make(case).map(|chart| Planned { name, subject: Subject::Answer, question, chart }));
        }
        question += case.len();
    }
    charts
}

/// A single question needs none, since its `sweep` chart is the same picture.
fn digest_charts(views: &[View<'_>], digest: &Digest) -> Vec<Planned> {
    let [view, _, ..] = views else { return Vec::new() };
    let mut charts = Vec::new();
    for (index, table) in digest.tables.iter().enumerate().take(MOST_QUESTIONS) {
        let name = numbered("answers", index, digest.tables.len());
        let chart = answers::chart(view, digest, table);
        charts.extend(chart.map(|chart| Planned { name, subject: Subject::Digest, question: 0, chart }));
    }
    charts
}

impl Charts {
    pub(crate) fn draw(results: &Results) -> std::io::Result<Self> {
        let views = View::all(results);
        let digest = Digest::of(&views);
        let mut planned = digest.as_ref().map(|digest| digest_charts(&views, digest)).unwrap_or_default();
        let shows_every_answer = digest.as_ref().is_some_and(|digest| digest.tables.len() == planned.len());
        let mut of_questions = question_charts(&views, false);
        if digest.is_some() && of_questions.len() > MOST_BESIDE_A_TABLE {
            of_questions = question_charts(&views, true);
        }
        planned.extend(of_questions);
        planned.extend(case_charts(&views, results.manifest.cases.len()));
        planned.retain(|planned| planned.chart.tells_something());
        let mut charts = Self::render(planned)?;
        let questions = views.len();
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

    /// What changed between two runs.
    pub(crate) fn changes(comparison: &Comparison<'_>) -> std::io::Result<Self> {
        Self::render(changes::charts(comparison).into_iter().map(|(name, chart)| Planned::alone(name, chart)).collect())
    }

    /// Charts that no page shows, each by the stem of its files.
    pub fn alone(charts: Vec<(String, Chart)>) -> std::io::Result<Self> {
        Self::render(charts.into_iter().map(|(name, chart)| Planned::alone(name, chart)).collect())
    }

    pub(crate) fn svg(&self, chart: &Drawn) -> String {
        let file = self.files.iter().find(|file| file.name.strip_suffix(".svg") == Some(&chart.name));
        file.map(|file| String::from_utf8_lossy(&file.bytes).into_owned()).unwrap_or_default()
    }

    fn render(planned: Vec<Planned>) -> std::io::Result<Self> {
        let svgs = planned.iter().map(|planned| planned.chart.svg()).collect::<std::io::Result<Vec<_>>>()?;
        let (rasteriser, missing) = fonts::Rasteriser::for_text(svgs.iter().flat_map(|svg| svg.chars()));
        let pngs = svgs.par_iter().map(|svg| rasteriser.png(svg)).collect::<std::io::Result<Vec<_>>>()?;
        let mut files = Vec::new();
        let mut drawn = Vec::new();
        for (Planned { name, subject, question, chart }, (svg, png)) in zip(planned, zip(svgs, pngs)) {
            files.push(File { name: format!("{name}.png"), bytes: png });
            files.push(File { name: format!("{name}.svg"), bytes: svg.into() });
            let svg_for_a_phone = chart.svg_for_a_phone()?;
            drawn.push(Drawn { subject, question, finding: chart.heading.title, svg_for_a_phone, name });
        }
        let mut warnings = Vec::new();
        if !missing.is_empty() {
            warnings.push(tr!(
                "no installed font has {}, so the PNG charts show boxes there. Install Noto Sans CJK JP (Debian and Ubuntu: fonts-noto-cjk) or another font that has them, then run `lab report`",
"「{}」を表示できるフォントがないため、PNGでは四角になります。Noto Sans CJK JP（Debian と Ubuntu では fonts-noto-cjk）などを入れてから `lab report` を実行してください",
                missing.iter().take(10).collect::<String>()
            ));
        }
        Ok(Self { files, warnings, drawn })
    }
}

pub fn with_intervals(axis: &str) -> String {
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
        let noun = if self.answer.confirmed { Noun::FreshGame } else { Noun::Game };
        if self.has_choice() { tr!("{} each", "各{}", noun.counted(games)) } else { noun.counted(games) }
    }
}
