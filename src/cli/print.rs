//! Prints a report, and says where its files are.

use lab_api::{Error, SavedReport, display_path};
use lab_report::PAGE;
use lab_text::language::{Glossary, tr};
use lab_text::words::Noun;

use super::console::{say, warn};

/// More charts than this are counted rather than named.
const MOST_NAMED: usize = 6;

/// `open` starts a browser on the page.
pub(super) fn print_report(saved_report: &SavedReport, open: bool) -> Result<(), Error> {
    let report = &saved_report.report;
    report.charts.warnings.iter().for_each(|warning| warn(warning));
    say(&format!("{}\n{}", report.text, report.language.speak(&Glossary::default(), || file_locations(saved_report))))?;
    let page = saved_report.plots.join(PAGE);
    if open && let Err(error) = std::path::absolute(&page).and_then(open::that_detached) {
        warn(&tr!(
            "cannot start a browser ({error}); open {} yourself",
            "ブラウザを起動できません（{error}）。{} を直接開いてください",
            display_path(&page)
        ));
    }
    Ok(())
}

fn file_locations(SavedReport { report, tables, plots }: &SavedReport) -> String {
    let names = || report.charts.files.iter().map(|file| file.name.as_str());
    let pictures: Vec<&str> = names().filter(|name| name.ends_with(".png")).collect();
    let named = (1..=MOST_NAMED).contains(&pictures.len());
    let listed = if named { pictures.join(", ") } else { Noun::Chart.counted(pictures.len() as u64) };
    let has_page = names().any(|name| name == PAGE);
    let page = if has_page {
        tr!("Report: {}\n", "レポート: {}\n", display_path(&plots.join(PAGE)))
    } else {
        String::new()
    };
    tr!(
        "{page}Charts: {} ({listed})\nTables: {}",
        "{page}グラフ: {}（{listed}）\n表: {}",
        display_path(plots),
        display_path(tables)
    )
}
