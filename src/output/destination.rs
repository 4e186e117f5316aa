//! The folders of a run's results and charts.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::OutputError;
use super::file::FileContent;
use super::file_list::FileList;
use super::folder::Folder;
use super::kept::Kept;
use super::lock::wait_for_lock;
use super::names::{LEDGER, MANIFEST, PARTIAL, PER_GAME};
use super::previous;

/// `results/NAME` and `plots/NAME`, held by one run at a time.
pub struct Destination {
    pub results: Folder,
    pub plots: Folder,
    pub ledger: PathBuf,
    _lock: fs::File,
}

impl Destination {
    pub fn ledger_of(root: &Path, name: &str) -> PathBuf {
        root.join("results").join(name).join(LEDGER)
    }

    /// The names of the runs under `root`.
    pub fn runs_in(root: &Path) -> impl Iterator<Item = String> {
        let folders = fs::read_dir(root.join("results")).into_iter().flatten().flatten();
        folders.filter_map(|run| run.file_name().into_string().ok())
    }

    /// Whether `results/NAME` has the tables of a run, finished or not.
    pub fn holds_a_run(root: &Path, name: &str) -> bool {
        [MANIFEST, PARTIAL].iter().any(|sign| root.join("results").join(name).join(sign).exists())
    }

    /// Calls `on_wait` again and again while another run holds the folder, until it returns false.
    pub fn open(root: &Path, name: &str, on_wait: impl FnMut() -> bool) -> Result<Option<Self>, OutputError> {
        let results = root.join("results").join(name);
        let ledger = Self::ledger_of(root, name);
        let failed = |cause| OutputError { path: results.clone(), cause };
        let Some(lock) = wait_for_lock(&ledger.join("lock"), on_wait).map_err(failed)? else { return Ok(None) };
        // What an interrupted run left of it cannot be read.
        drop(fs::remove_file(ledger.join(PER_GAME)));
        let plots = Folder::open(root.join("plots").join(name))?;
        Ok(Some(Self { results: Folder::open(results)?, plots, ledger, _lock: lock }))
    }

    /// Where to write a row for each game. It grows while the games are played, and
    /// [`Destination::publish`] moves it into place.
    pub fn per_game(&self) -> PathBuf {
        self.ledger.join(PER_GAME)
    }

    /// Replaces the results and charts. Results with other figures than these move to `previous/`.
    pub fn publish(&self, tables: &[impl FileContent], charts: &[impl FileContent]) -> Result<Kept, OutputError> {
        self.publish_run(tables, charts, false)
    }

    /// The same for a run. Other games can give the same figures, so an earlier run's rows for each game stay only if
    /// these are `the_same_games`.
    pub fn publish_run(
        &self,
        tables: &[impl FileContent],
        charts: &[impl FileContent],
        the_same_games: bool,
    ) -> Result<Kept, OutputError> {
        let folder = self.results.path();
        let mut results = self.results.stage(tables)?;
        let plots = self.plots.stage(charts)?;
        if self.per_game().exists() {
            results.take(PER_GAME, &self.per_game())?;
        }
        let mut kept = Kept::default();
        let mut last = FileList::read(folder);
        let has_rows = last.files.contains_key(PER_GAME) && folder.join(PER_GAME).exists();
        if !previous::same_figures(folder, &last, &results.list) || (has_rows && !the_same_games) {
            kept.add(previous::save(folder, last)?);
        } else if let Some(listed) = last.files.remove(PER_GAME).filter(|_| has_rows) {
            results.retain(PER_GAME, listed);
        }
        kept.add(results.commit()?);
        kept.add(plots.commit()?);
        if folder.join(PARTIAL).is_dir() {
            kept.add(Folder::open(folder.join(PARTIAL))?.remove()?);
        }
        Ok(kept)
    }

    /// Writes an interrupted run's tables.
    pub fn publish_partial(&self, tables: &[impl FileContent]) -> Result<PartialResults, OutputError> {
        let folder = self.results.path().join(PARTIAL);
        let kept = Folder::open(folder.clone())?.replace(tables)?;
        Ok(PartialResults { folder, kept })
    }
}

/// Where an interrupted run's tables went.
pub struct PartialResults {
    pub folder: PathBuf,
    pub kept: Kept,
}

/// Where the charts of a results folder belong: `plots/NAME` for `results/NAME`, else inside it.
pub fn plots_for(results: &Path) -> PathBuf {
    let named = results.file_name().map_or_else(|| results.canonicalize().ok(), |_| Some(results.to_owned()));
    let beside = named.and_then(|path| {
        let parent = path.parent().filter(|parent| parent.ends_with("results"))?;
        Some(parent.with_file_name("plots").join(path.file_name()?))
    });
    beside.unwrap_or_else(|| results.join("plots"))
}

/// The `--name` and `--out` that send a run of the `experiment` file to the folder `results`.
pub fn flags_for(results: &Path, experiment: &Path) -> Vec<String> {
    let results =
        if results.file_name().is_some() { results.to_owned() } else { results.canonicalize().unwrap_or_default() };
    let mut flags = Vec::new();
    let name = results.file_name().filter(|&name| experiment.file_stem() != Some(name));
    if let Some(name) = name.map(|name| name.to_string_lossy()) {
        // Apart from its flag, it would be taken for another.
        flags.extend(if name.starts_with('-') {
            vec![format!("--name={name}")]
        } else {
            vec!["--name".to_owned(), name.into_owned()]
        });
    }
    let root = results.parent().filter(|parent| parent.ends_with("results")).and_then(Path::parent);
    let root = root.map(|root| root.strip_prefix(".").unwrap_or(root)).filter(|root| !root.as_os_str().is_empty());
    flags.extend(root.into_iter().flat_map(|root| ["--out".to_owned(), root.display().to_string()]));
    flags
}
