//! `lab report` and `lab compare`, and the telling of any results.

use std::path::Path;

use super::args::{CompareArgs, ReportArgs};
use super::kept::tell_kept;
use super::run::open_destination;
use super::{Failure, say, warn};
use crate::experiment::InputError;
use crate::language::tr;
use crate::output::{Folder, OutputError, PREVIOUS, plots_for};
use crate::report::{self, Charts, PAGE, Report};
use crate::tables::{Results, differences, table_files};
use crate::words::Noun;

pub(super) fn report(args: &ReportArgs) -> Result<(), Failure> {
    let mut results = Results::read(&args.dir)?;
    results.manifest.lang = args.lang.unwrap_or(results.manifest.lang);
    let elsewhere = args.out.as_ref().map(|root| root.join("plots").join(args.dir.file_name().unwrap_or_default()));
    let plots = Folder::open(elsewhere.unwrap_or_else(|| plots_for(&args.dir))).map_err(unwritable)?;
    let report = Report::new(&results).map_err(cannot_draw)?;
    tell_kept(&plots.replace(&report.charts.files)?, report.language);
    tell(&report, &args.dir, plots.path(), args.open)
}

pub(super) fn compare(args: &CompareArgs) -> Result<(), Failure> {
    let folders = match &args.after {
        Some(after) => [args.before.clone(), after.clone()],
        None => [args.before.join(PREVIOUS), args.before.clone()],
    };
    let (before, after) = (Results::read(&folders[0])?, Results::read(&folders[1])?);
    let games = [&before, &after].map(|results| &results.manifest.game.title);
    if games[0] != games[1] {
        warn(&[format!("these are runs of different games, {} and {}", games[0], games[1])]);
    }
    let table = differences(&before, &after);
    if table.rows().len() == 0 {
        return Err(InputError::new("these runs have no finished games to compare")
            .help("run both to the end first")
            .into());
    }
    let [old, new] = folders.map(|folder| {
        let whole = folder.canonicalize().unwrap_or(folder);
        whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
    });
    let destination = open_destination(&args.out, &args.name.clone().unwrap_or(format!("{old}_vs_{new}")))?;
    let report = report::compare(&before, &after, &table).map_err(cannot_draw)?;
    let files = table_files("differences", &table);
    tell_kept(&destination.publish(&files, &report.charts.files)?, report.language);
    tell(&report, destination.results.path(), destination.plots.path(), false)
}

pub(super) fn unwritable(error: OutputError) -> InputError {
    InputError::new(error.to_string()).help("choose a folder that you can write to, with --out")
}

pub(super) fn cannot_draw(error: std::io::Error) -> Failure {
    Failure::RunTime(format!("cannot draw the charts: {error}"))
}

pub(super) fn tidy(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}

pub(super) fn tell(report: &Report, tables: &Path, plots: &Path, open: bool) -> Result<(), Failure> {
    warn(&report.charts.warnings);
    let places = report.language.speak(&[], || places(&report.charts, tables, plots));
    say(&format!("{}\n{places}", report.text))?;
    let page = plots.join(PAGE);
    if open && let Err(error) = std::path::absolute(&page).and_then(open::that_detached) {
        warn(&[format!("cannot start a browser ({error}); open {} yourself", tidy(&page))]);
    }
    Ok(())
}

/// Where the report, the charts and the tables are.
pub(super) fn places(charts: &Charts, tables: &Path, plots: &Path) -> String {
    let names = || charts.files.iter().map(|file| file.name.as_str());
    let pictures: Vec<&str> = names().filter(|name| name.ends_with(".png")).collect();
    let listed = if (1..=6).contains(&pictures.len()) {
        pictures.join(", ")
    } else {
        Noun::Chart.counted(pictures.len() as u64)
    };
    let page = names()
        .find(|&name| name == PAGE)
        .map_or(String::new(), |page| tr!("Report: {}\n", "レポート: {}\n", tidy(&plots.join(page))));
    tr!("{page}Charts: {} ({listed})\nTables: {}", "{page}グラフ: {}（{listed}）\n表: {}", tidy(plots), tidy(tables))
}
