//! Groups the stored games of a run. Nothing is played.

use std::path::PathBuf;

use lab_api::{Error, RunLocation, RunOptions, SavedReport, display_path, folder_name, warn_of_kept_files};
use lab_experiment::InputError;
use lab_output::{Destination, PER_GAME};
use lab_results::{Results, table_files};
use lab_text::language::{Language, tr};
use lab_text::words::printable;

use crate::report::report;
use crate::table::{Query, Slice, SliceError};

pub struct Slicing {
    /// The `results/NAME` of a run.
    pub folder: PathBuf,
    pub query: Query,
    /// Instead of the run's.
    pub language: Option<Language>,
    pub root: PathBuf,
    /// Instead of `NAME_slice`.
    pub name: Option<String>,
}

impl Slicing {
    pub fn run(&self, options: &RunOptions<'_>) -> Result<SavedReport, Error> {
        let mut results = Results::read(&self.folder)?;
        results.manifest.lang = self.language.unwrap_or(results.manifest.lang);
        let place = self.place()?;
        let slice = Slice::new(&results, &self.folder.join(PER_GAME), &self.query)
            .map_err(|error| self.explain(error, &results))?;
        let report = report(&results, &slice).map_err(Error::cannot_draw)?;
        let destination = place.open(options.progress, options.interrupt)?;
        let files = table_files("slice", &slice.table);
        warn_of_kept_files(&destination.publish(&files, &report.charts.files)?, report.language, options.progress);
        Ok(SavedReport::at(&destination, report))
    }

    fn place(&self) -> Result<RunLocation, InputError> {
        let name = self.name.clone().unwrap_or_else(|| format!("{}_slice", folder_name(&self.folder)));
        let place = RunLocation { root: self.root.clone(), name };
        if Destination::holds_a_run(&place.root, place.plain_name()?) {
            let error = InputError::new(tr!(
                "results/{} holds the results of a run",
                "results/{} には実行結果があります",
                place.name
            ));
            return Err(error.help(tr!(
                "give the slice a folder of its own, with --name",
                "--name で、この集計用に別のフォルダを指定してください"
            )));
        }
        Ok(place)
    }

    fn explain(&self, error: SliceError, results: &Results) -> InputError {
        let file = display_path(&self.folder.join(PER_GAME));
        let message = match error {
            SliceError::Query(error) => return error,
            SliceError::NoFile => tr!(
                "there is no {file}: a run keeps a row for each game only with --per-game",
                "{file} がありません。ゲームごとの記録は、--per-game を付けて実行したときだけ保存されます"
            ),
            SliceError::Unreadable(cause) => tr!(
                "cannot read {file}, which may be damaged: {cause}",
                "{file} を読めません。壊れている可能性があります: {cause}"
            ),
            SliceError::OfAnotherRun => {
                tr!(
                    "{file} does not hold the games of the summary beside it: it is from another run, or damaged",
                    "{file} のゲームが、同じフォルダの集計表と一致しません。別の実行のものか、壊れています"
                )
            }
        };
        let command = results.run_command(&["--per-game"]);
        InputError::new(printable(&message))
            .help(printable(&tr!("write it with: {command}", "次のコマンドで作成できます: {command}")))
    }
}
