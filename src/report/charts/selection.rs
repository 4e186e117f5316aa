//! Which charts a run gets, and what their files are called.

use lab_results::{Results, Sense};
use lab_study::MOST_QUESTIONS;

use super::kinds::Chart;
use super::{answers, cards, design, effects, perfect_play, sides, standings, sweep, tables, tags, tuning};
use crate::crosstab::Digest;
use crate::design::Topic;
use crate::view::View;

/// The part of the page that a chart belongs in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PageSection {
    /// All the answers at once.
    Digest,
    Answer,
    Design(Topic),
}

/// A chart, before it is drawn.
pub(super) struct Planned {
    pub name: String,
    pub section: PageSection,
    pub question: usize,
    pub chart: Chart,
}

impl Planned {
    /// A chart that no page shows.
    pub fn alone(name: String, chart: Chart) -> Self {
        Self { name, section: PageSection::Answer, question: 0, chart }
    }
}

type Maker = fn(&View<'_>) -> Option<Chart>;
type CaseMaker = fn(&[View<'_>]) -> Option<Chart>;

/// The charts of a question, by the stem of their files.
const OF_QUESTION: [(&str, PageSection, Maker); 19] = [
    ("exact", PageSection::Answer, perfect_play::results_of_run),
    ("openings", PageSection::Answer, perfect_play::openings_of_run),
    ("changes", PageSection::Answer, tuning::changes),
    ("teams", PageSection::Answer, sides::teams),
    ("seats", PageSection::Answer, sides::seats),
    ("leaders", PageSection::Answer, standings::leaders),
    ("robustness", PageSection::Answer, standings::robustness),
    ("sweep", PageSection::Answer, sweep::overview),
    ("effects", PageSection::Answer, effects::effects),
    ("agents", PageSection::Answer, tables::agents),
    ("matchups", PageSection::Answer, tables::matchups),
    ("length", PageSection::Design(Topic::Length), tables::length),
    ("margins", PageSection::Design(Topic::Length), design::margins),
    ("runaway", PageSection::Design(Topic::Runaway), design::runaway),
    ("scores", PageSection::Design(Topic::Runaway), design::scores),
    ("actions", PageSection::Design(Topic::Actions), design::actions),
    ("cards", PageSection::Design(Topic::Cards), cards::chart),
    ("skill", PageSection::Design(Topic::Skill), design::skill),
    ("components", PageSection::Design(Topic::Components), design::components),
];
const OF_CASE: [(&str, CaseMaker); 2] = [("table_size", tables::by_table_size), ("grid", sweep::case_grid)];

/// Beside a table of answers, more charts of single questions than this would bury it.
const MOST_BESIDE_A_TABLE: usize = 16;

/// Whether a chart shows what the question's goal asks about. These are drawn however many there are.
fn is_essential(stem: &str, view: &View<'_>) -> bool {
    match stem {
        "exact" | "sweep" | "robustness" | "agents" => true,
        "changes" => view.case.optimised,
        "seats" | "teams" => view.goal.sense == Sense::Fairness,
        _ => false,
    }
}

/// Files are numbered rather than named after cases, so that users' text never reaches a path.
pub(super) fn numbered(stem: &str, index: usize, count: usize) -> String {
    if count > 1 { format!("{stem}_{}", index + 1) } else { stem.to_owned() }
}

fn question_charts(views: &[View<'_>], only_essential: bool) -> Vec<Planned> {
    let mut charts = Vec::new();
    for (question, view) in views.iter().enumerate().take(MOST_QUESTIONS) {
        for (stem, section, make) in OF_QUESTION {
            if only_essential && !is_essential(stem, view) {
                continue;
            }
            let name = numbered(stem, question, views.len());
            charts.extend(make(view).map(|chart| Planned { name, section, question, chart }));
        }
        // A goal on tags is nearly always written with `within`.
        let has_tag_charts = !only_essential || !view.goal.within.is_empty();
        for (stem, chart) in if has_tag_charts { tags::charts(view) } else { Vec::new() } {
            charts.push(Planned {
                name: numbered(&stem, question, views.len()),
                section: PageSection::Answer,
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
            charts.extend(make(case).map(|chart| Planned { name, section: PageSection::Answer, question, chart }));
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
        charts.extend(chart.map(|chart| Planned { name, section: PageSection::Digest, question: 0, chart }));
    }
    charts
}

pub(super) struct RunCharts {
    pub planned: Vec<Planned>,
    pub questions: usize,
    /// Whether the charts of the tables of answers cover every question.
    pub shows_every_answer: bool,
}

impl RunCharts {
    pub fn of(results: &Results) -> Self {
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
        Self { planned, questions: views.len(), shows_every_answer }
    }
}
