//! Where a run's files go, and how they get there whole.

mod folder;

use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};

pub(crate) use folder::Folder;

const PARTIAL: &str = "partial";
const PREVIOUS: &str = "previous";
const LEDGER: &str = "ledger";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write to {}: {cause}", path.display())]
pub(crate) struct OutputError {
    pub path: PathBuf,
    pub cause: std::io::Error,
}

/// Whether `name` is one file or folder name, which cannot lead anywhere else.
pub(crate) fn is_plain_name(name: &str) -> bool {
    !name.contains(['/', '\\']) && Path::new(name).file_name().is_some_and(|only| only == name)
}

/// `results/NAME` and `plots/NAME`, held by one run at a time.
pub(crate) struct Destination {
    pub results: Folder,
    pub plots: Folder,
    pub ledger: PathBuf,
    _lock: fs::File,
}

impl Destination {
    /// Calls `on_wait` again and again while another run holds the folder, until it returns false.
    pub fn open(root: &Path, name: &str, mut on_wait: impl FnMut() -> bool) -> Result<Option<Self>, OutputError> {
        let results = root.join("results").join(name);
        let ledger = results.join(LEDGER);
        let failed = |cause| OutputError { path: results.clone(), cause };
        let lock = fs::create_dir_all(&ledger).and_then(|()| fs::File::create(ledger.join("lock"))).map_err(failed)?;
        loop {
            match lock.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(cause)) => return Err(failed(cause)),
                Err(TryLockError::WouldBlock) if on_wait() => std::thread::sleep(std::time::Duration::from_millis(50)),
                Err(TryLockError::WouldBlock) => return Ok(None),
            }
        }
        let plots = Folder::open(root.join("plots").join(name))?;
        Ok(Some(Self { results: Folder::open(results)?, plots, ledger, _lock: lock }))
    }

    fn subfolder(&self, name: &str) -> Result<Folder, OutputError> {
        Folder::open(self.results.path().join(name))
    }

    /// Replaces the results and charts. Results that differ from these move to `previous/`.
    pub fn publish(&self, tables: &[File], charts: &[File]) -> Result<(), OutputError> {
        self.results.stage(tables)?;
        self.plots.stage(charts)?;
        let last = self.results.files();
        // CSV is left out of the comparison, so that a table saved from Excel is no new run.
        let changed = |file: &File| !file.name.ends_with(".csv");
        if last.iter().any(|file| changed(file) && !tables.contains(file)) {
            self.subfolder(PREVIOUS)?.replace(&last)?;
        }
        self.results.commit()?;
        self.plots.commit()?;
        if self.results.path().join(PARTIAL).exists() { self.subfolder(PARTIAL)?.remove() } else { Ok(()) }
    }

    /// Writes an interrupted run's tables, and says where.
    pub fn publish_partial(&self, tables: &[File]) -> Result<PathBuf, OutputError> {
        let partial = self.subfolder(PARTIAL)?;
        partial.replace(tables).map(|()| partial.path().to_owned())
    }
}

/// Where the charts of a results folder belong: `plots/NAME` for `results/NAME`, else inside it.
pub(crate) fn plots_for(results: &Path) -> PathBuf {
    let named = results.file_name().map_or_else(|| results.canonicalize().ok(), |_| Some(results.to_owned()));
    let beside = named.and_then(|path| {
        let parent = path.parent().filter(|parent| parent.ends_with("results"))?;
        Some(parent.with_file_name("plots").join(path.file_name()?))
    });
    beside.unwrap_or_else(|| results.join("plots"))
}
