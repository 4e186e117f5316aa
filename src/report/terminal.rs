//! The answer on one screen.

use lab_results::Results;
use lab_study::MOST_QUESTIONS;
use lab_text::language::{local, tr};
use lab_text::words::printable;
use unicode_width::UnicodeWidthStr;

use super::answer::{overview, passages};
use super::crosstab::Digest;
use super::passage::{Detail, Passage};
use super::perfect_play::ExactAnswer;
use super::view::View;
use super::{PAGE, learned};

/// With more questions than this, each gets a brief answer.
const MOST_IN_FULL: usize = 2;

pub(crate) fn answer(results: &Results) -> String {
    let manifest = &results.manifest;
    let views = View::all(results);
    let mut lines = vec![manifest.heading()];
    lines.extend(manifest.game.caveat.as_deref().map(local));
    lines.push(overview(results));
    lines.extend(Digest::of(&views).map_or_else(|| paragraphs(&views), |digest| digest.lines()));
    lines.extend(learned::player_summaries(results).iter().map(|summary| format!("\n{}", summary.text())));
    lines.push(String::new());
    printable(&lines.join("\n"))
}

/// The answer to a question that was solved and not played.
pub fn exact_text(answer: &ExactAnswer<'_>) -> String {
    printable(&answer.passages().into_iter().flat_map(laid_out).collect::<Vec<_>>().join("\n"))
}

fn paragraphs(views: &[View<'_>]) -> Vec<String> {
    let detail = match views.len() {
        1 => Detail::Whole,
        count if count <= MOST_IN_FULL => Detail::Shared,
        _ => Detail::Brief,
    };
    let mut lines = Vec::new();
    for view in views.iter().take(MOST_QUESTIONS) {
        lines.push(format!("\n[{}]", view.heading().join("; ")));
        lines.extend(passages(view, detail).into_iter().flat_map(laid_out));
    }
    if let Some(more) = views.len().checked_sub(MOST_QUESTIONS).filter(|&more| more > 0) {
        lines.push(tr!(
            "\n{more} more answers are in {PAGE} and answers.csv.",
            "\nほか{more}件の結論は {PAGE} と answers.csv にあります。"
        ));
    }
    lines
}

fn laid_out(passage: Passage) -> Vec<String> {
    match passage {
        Passage::Lead(text) | Passage::Line(text) | Passage::Alarm(text) => vec![text],
        Passage::Doubt(text) => vec![format!("! {text}")],
        Passage::Aside(text) => vec![format!("  {text}")],
        Passage::Rows(rows) => aligned(&rows),
        Passage::List(items) => items.iter().map(|item| format!("  - {item}")).collect(),
        Passage::Code(code) => code.lines().map(|line| format!("    {line}")).collect(),
        Passage::Gap => vec![String::new()],
    }
}

/// Indented rows with their columns lined up, wide characters included.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let pad = |(column, cell): (usize, &String)| format!("  {cell}{}", " ".repeat(width(column) - cell.width()));
    rows.iter().map(|row| row.iter().enumerate().map(pad).collect::<String>().trim_end().to_owned()).collect()
}
