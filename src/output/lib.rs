//! Where a run's files go, and how they get there whole.

mod folder;
mod kept;
mod list;
mod previous;

use lab_text::language::tr;
use std::fs::{self, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use folder::Folder;
pub use kept::{Kept, Reason};
use list::List;

const PARTIAL: &str = "partial";
pub const PREVIOUS: &str = "previous";
const LEDGER: &str = "ledger";
pub const MANIFEST: &str = "manifest.json";
pub const PER_GAME: &str = "games.parquet";

/// Locks a file, unless another program has. Where the file system has no locks, work goes on without one.
pub fn try_lock(file: &fs::File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Makes a file and locks it. While another program has it, calls `on_wait` again and again; `None` once that
/// returns false.
pub fn wait_for_lock(path: &Path, mut on_wait: impl FnMut() -> bool) -> io::Result<Option<fs::File>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = fs::File::options().write(true).create(true).truncate(false).open(path)?;
    while !try_lock(&lock) {
        if !on_wait() {
            return Ok(None);
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    Ok(Some(lock))
}

/// A file to be written. It streams itself to disk, because a table can be hundreds of megabytes.
pub trait Content {
    fn name(&self) -> &str;
    fn write_to(&self, out: &mut (dyn Write + Send)) -> io::Result<()>;
}

/// A file that is small enough to hold in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Content for File {
    fn name(&self) -> &str {
        &self.name
    }

    fn write_to(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        out.write_all(&self.bytes)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("cannot write to {}: {}", "{} に書き込めません: {}", path.display(), cause))]
pub struct OutputError {
    pub path: PathBuf,
    pub cause: std::io::Error,
}

/// Whether `name` is one file or folder name, which cannot lead anywhere else.
pub fn is_plain_name(name: &str) -> bool {
    !name.contains(['/', '\\']) && Path::new(name).file_name().is_some_and(|only| only == name)
}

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
    pub fn publish(&self, tables: &[impl Content], charts: &[impl Content]) -> Result<Kept, OutputError> {
        let folder = self.results.path();
        let mut results = self.results.stage(tables)?;
        let plots = self.plots.stage(charts)?;
        if self.per_game().exists() {
            results.take(PER_GAME, &self.per_game())?;
        }
        let mut kept = Kept::default();
        let mut last = List::read(folder);
        if !previous::same_figures(folder, &last, &results.list) {
            kept.add(previous::save(folder, last)?);
        } else if let Some(record) = last.files.remove(PER_GAME).filter(|_| folder.join(PER_GAME).exists()) {
            // An earlier run's rows for each game are still the games behind these figures.
            results.retain(PER_GAME, record);
        }
        kept.add(results.commit()?);
        kept.add(plots.commit()?);
        if folder.join(PARTIAL).is_dir() {
            kept.add(Folder::open(folder.join(PARTIAL))?.remove()?);
        }
        Ok(kept)
    }

    /// Writes an interrupted run's tables.
    pub fn publish_partial(&self, tables: &[impl Content]) -> Result<Partial, OutputError> {
        let folder = self.results.path().join(PARTIAL);
        let kept = Folder::open(folder.clone())?.replace(tables)?;
        Ok(Partial { folder, kept })
    }
}

/// Where an interrupted run's tables went.
pub struct Partial {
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

/// Stored JSON, whose `format_version` must be no newer than `known`.
pub fn parse_versioned<T: serde::de::DeserializeOwned>(bytes: &[u8], known: u64) -> Result<T, String> {
    let json: serde_json::Value = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    if let Some(newer) = json["format_version"].as_u64().filter(|&version| version > known) {
        return Err(tr!(
            "it has format version {newer}, from a newer lab; upgrade to read it",
            "新しい lab の形式（バージョン {newer}）で書かれています。読むには lab を更新してください"
        ));
    }
    serde_json::from_value(json).map_err(|error| error.to_string())
}

/// Writes a file whole or not at all.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), OutputError> {
    let draft = path.with_added_extension("part");
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    written.map_err(|cause| OutputError { path: path.to_owned(), cause })
}
