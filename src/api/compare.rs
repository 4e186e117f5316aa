//! Reports on stored results, for which nothing is played.

use std::path::Path;

use lab_experiment::InputError;
use lab_output::{Folder, PREVIOUS, plots_for};
use lab_report::Report;
use lab_results::{Results, differences, table_files};
use lab_run::Progress;
use lab_text::language::{Language, tr};

use super::error::Error;
use super::folders::{RunLocation, SavedReport, unwritable};
use super::kept_files::warn_of_kept_files;
use super::options::RunOptions;

/// Draws the report of the `results` folder again: under `root` if that is given, or else where it belongs.
pub fn redraw(
    folder: &Path,
    root: Option<&Path>,
    language: Option<Language>,
    progress: &dyn Progress,
) -> Result<SavedReport, Error> {
    let mut results = Results::read(folder)?;
    results.manifest.lang = language.unwrap_or(results.manifest.lang);
    let elsewhere = root.map(|root| root.join("plots").join(folder.file_name().unwrap_or_default()));
    let plots = Folder::open(elsewhere.unwrap_or_else(|| plots_for(folder))).map_err(unwritable)?;
    let report = Report::new(&results).map_err(Error::cannot_draw)?;
    warn_of_kept_files(&plots.replace(&report.charts.files)?, report.language, progress);
    Ok(SavedReport { report, tables: folder.into(), plots: plots.path().into() })
}

/// What changed from the results in `first` to those in `second`. With no second, from its last run to its latest.
pub fn compare(
    first: &Path,
    second: Option<&Path>,
    root: &Path,
    name: Option<&str>,
    language: Option<Language>,
    options: &RunOptions<'_>,
) -> Result<SavedReport, Error> {
    let before_folder = if second.is_some() { first.to_owned() } else { first.join(PREVIOUS) };
    let after_folder = second.unwrap_or(first);
    let mut before = Results::read(&before_folder)?;
    let mut after = Results::read(after_folder)?;
    for results in [&mut before, &mut after] {
        results.manifest.lang = language.unwrap_or(results.manifest.lang);
    }
    let [old_game, new_game] = [&before, &after].map(|results| &results.manifest.game.title);
    if old_game != new_game {
        options.progress.warn(&tr!(
            "these are runs of different games, {old_game} and {new_game}",
            "別々のゲーム（{old_game} と {new_game}）の結果を比べています"
        ));
    }
    let table = Language::stored(|| differences(&before, &after));
    if table.rows().len() == 0 {
        return Err(InputError::new(tr!(
            "these runs have no finished games to compare",
            "これらの結果には、比べられる終了済みのゲームがありません"
        ))
        .help(tr!("run both to the end first", "先に両方を最後まで実行してください"))
        .into());
    }
    let usual_name = || format!("{}_vs_{}", folder_name(&before_folder), folder_name(after_folder));
    let location = RunLocation { root: root.into(), name: name.map_or_else(usual_name, str::to_owned) };
    let destination = location.open(options.progress, options.interrupt)?;
    let report = lab_report::compare(&before, &after, &table).map_err(Error::cannot_draw)?;
    let files = table_files("differences", &table);
    warn_of_kept_files(&destination.publish(&files, &report.charts.files)?, report.language, options.progress);
    Ok(SavedReport::at(&destination, report))
}

pub fn folder_name(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
