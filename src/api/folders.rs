//! Opening the folders that results go to.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use lab_experiment::{InputError, Plan};
use lab_output::{Destination, OutputError, folder_name_fault};
use lab_report::Report;
use lab_run::{Ledger, Progress};
use lab_text::language::tr;
use lab_text::words::{Noun, printable};

use super::error::Error;

/// `ROOT/results/NAME` and `ROOT/plots/NAME`.
#[derive(Clone)]
pub struct RunLocation {
    pub root: PathBuf,
    pub name: String,
}

/// A report, and the folders that it and its tables are in.
pub struct SavedReport {
    pub report: Report,
    pub tables: PathBuf,
    pub plots: PathBuf,
}

impl SavedReport {
    pub fn at(destination: &Destination, report: Report) -> Self {
        Self { report, tables: destination.results.path().into(), plots: destination.plots.path().into() }
    }
}

impl RunLocation {
    pub fn plain_name(&self) -> Result<&str, InputError> {
        let Some(fault) = folder_name_fault(&self.name) else { return Ok(&self.name) };
        let name = printable(&self.name);
        let error = InputError::new(tr!(
            "`{name}` cannot be the name of a run: {fault}",
            "`{name}` は実行結果の名前に使えません: {fault}"
        ));
        Err(error.help(tr!(
            "give --name a plain folder name, such as trial_2, or rename the file that the run is named after. --out chooses where it goes",
            "--name に trial_2 のようなフォルダ名を指定するか、名前の元になるファイルの名前を変えてください。保存先は --out で選べます"
        )))
    }

    /// Waits for any other run that is using the folders.
    pub fn open(&self, progress: &dyn Progress, interrupt: &AtomicBool) -> Result<Destination, Error> {
        let name = self.plain_name()?;
        let mut noted = false;
        let keep_waiting = || {
            if !std::mem::replace(&mut noted, true) {
                progress.note(&tr!(
                    "Another run is using results/{name}. Waiting for it to finish; --name gives this one its own folder.",
                    "別の実行が results/{name} を使用中のため、終わるのを待っています。--name を付けると、別のフォルダで実行できます。"
                ));
            }
            !interrupt.load(Ordering::Relaxed)
        };
        let destination = Destination::open(&self.root, name, keep_waiting).map_err(unwritable)?;
        destination.ok_or_else(|| Error::interrupted(tr!("Interrupted.", "中断しました。")))
    }
}

/// A folder that cannot be written before anything is played is the user's to choose again.
pub(crate) fn unwritable(error: OutputError) -> InputError {
    InputError::new(error.to_string())
        .help(tr!("choose a folder that you can write to, with --out", "書き込めるフォルダを --out で指定してください"))
}

pub(crate) fn failed_at(path: &Path) -> impl FnOnce(std::io::Error) -> OutputError {
    move |cause| OutputError { path: path.to_owned(), cause }
}

/// `fresh` empties it.
pub(crate) fn open_ledger(folder: &Path, plan: &Plan, fresh: bool, progress: &dyn Progress) -> Result<Ledger, Error> {
    let ledger = Ledger::open(folder, plan, fresh).map_err(failed_at(folder))?;
    if ledger.damaged > 0 {
        let records = Noun::DamagedRecord.counted(ledger.damaged as u64);
        progress.warn(&tr!(
            "dropped {records} from {}; those games are played again",
            "{} から、{records}を除きました。その分のゲームはプレイし直します",
            ledger.path().display()
        ));
    }
    Ok(ledger)
}

/// A path without its leading `./`.
pub fn display_path(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}
