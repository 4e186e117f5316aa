//! The ledger: a cache of tallies, so that no game is played twice.
//!
//! It is an append-only file with a [`line`] for each block of games. The format's version is in the file's
//! name. A file of version 1 is imported into the present one when it is opened.

mod fingerprint;
mod line;
mod v1;
mod v2;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use lab_experiment::Plan;
use lab_sim::{Setup, Tally};

use self::line::{Games, LedgerLine};
use self::v2::StoredTally;

pub(crate) use fingerprint::Fingerprint;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LedgerKind {
    Repeatable,
    /// Nothing can tell whether an outside bot has changed, so its games are kept apart, and no later run takes them up.
    /// Only a merge or a cluster reads them.
    Unrepeatable,
}

impl LedgerKind {
    fn of(plan: &Plan) -> Self {
        if plan.programs.is_empty() { Self::Repeatable } else { Self::Unrepeatable }
    }

    fn path_in(self, folder: &Path, version: Version) -> PathBuf {
        folder.join(match (self, version) {
            (Self::Repeatable, Version::One) => "tallies-v1.log",
            (Self::Repeatable, Version::Two) => "tallies-v2.log",
            (Self::Unrepeatable, Version::One) => "unrepeatable-v1.log",
            (Self::Unrepeatable, Version::Two) => "unrepeatable-v2.log",
        })
    }
}

/// Where the line of some games lies in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct IndexEntry {
    games: Games,
    offset: u64,
    length: usize,
}

impl IndexEntry {
    fn start(&self) -> u64 {
        self.games.start.into()
    }

    fn end(&self) -> u64 {
        self.games.end.into()
    }
}

/// The first stretch of some wanted games.
pub(crate) enum Stretch {
    Stored(Box<Tally>),
    /// They must be played, up to this game.
    MissingUntil(u64),
}

pub struct Ledger {
    path: PathBuf,
    kind: LedgerKind,
    file: Mutex<File>,
    /// Sorted. It covers earlier runs and other ledgers only: one run never asks for the same games twice.
    records: RwLock<Vec<IndexEntry>>,
    /// Records that were torn or corrupt, and have been dropped.
    pub damaged: usize,
}

impl Ledger {
    /// Opens the ledger in `folder`, which the caller has locked. `fresh` empties it.
    pub fn open(folder: &Path, plan: &Plan, fresh: bool) -> io::Result<Self> {
        let kind = LedgerKind::of(plan);
        let path = kind.path_in(folder, Version::Two);
        let old = kind.path_in(folder, Version::One);
        if fresh || kind == LedgerKind::Unrepeatable {
            if old.try_exists()? {
                fs::remove_file(&old)?;
            }
            File::create(&path)?;
        }
        let (records, damaged) = index_and_repair(&path)?;
        let mut ledger =
            Self { file: Mutex::new(open_to_append(&path)?), path, kind, records: records.into(), damaged };
        if old.try_exists()? {
            // The old file goes only once its games are on the disk in the new one. After a kill, the next run
            // imports those that are still missing.
            ledger.damaged += ledger.import_file(&old, Version::One)?;
            ledger.file().sync_all()?;
            fs::remove_file(&old)?;
        }
        Ok(ledger)
    }

    /// Ends a run that is complete.
    pub fn close(self) -> io::Result<()> {
        drop(self.file);
        if self.kind == LedgerKind::Unrepeatable { fs::remove_file(self.path) } else { Ok(()) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Imports the sound records of the ledger in another `folder`, of either version, and leaves it as it is.
    pub fn import(&self, folder: &Path, plan: &Plan) -> io::Result<()> {
        let old = LedgerKind::of(plan).path_in(folder, Version::One);
        let has_old = old.try_exists()?;
        if has_old {
            self.import_file(&old, Version::One)?;
        }
        match self.import_file(&LedgerKind::of(plan).path_in(folder, Version::Two), Version::Two) {
            Err(error) if has_old && error.kind() == ErrorKind::NotFound => Ok(()),
            taken => taken.map(drop),
        }
    }

    /// Appends the sound records of another file, apart from those that it has. Says how many were damaged.
    fn import_file(&self, path: &Path, version: Version) -> io::Result<usize> {
        let mut records = self.records.write().unwrap_or_else(PoisonError::into_inner);
        let file = self.file();
        let mut offset = file.metadata()?.len();
        let mut writer = BufWriter::new(&*file);
        let mut added = Vec::new();
        let mut unreadable = 0;
        let damaged = for_each_line(File::open(path)?, |line, _| {
            if records.binary_search_by_key(&line.games, |record| record.games).is_ok() {
                return Ok(());
            }
            let Some(text) = in_present_version(line, version) else {
                unreadable += 1;
                return Ok(());
            };
            added.push(IndexEntry { games: line.games, offset, length: text.len() });
            offset += text.len() as u64;
            writer.write_all(text.as_bytes())
        })?;
        writer.flush()?;
        records.append(&mut added);
        records.sort_unstable();
        Ok(damaged + unreadable)
    }

    /// The longest stored stretch that begins `games` and stays within them, or how far none does.
    pub(crate) fn first_stretch(&self, fingerprint: Fingerprint, games: &Range<u64>, setup: &Setup) -> Stretch {
        let records = self.records.read().unwrap_or_else(PoisonError::into_inner);
        let first =
            records.partition_point(|record| (record.games.fingerprint, record.start()) < (fingerprint, games.start));
        let mut within = records[first..]
            .iter()
            .take_while(|record| record.games.fingerprint == fingerprint && record.start() < games.end)
            .filter(|record| record.end() <= games.end);
        let longest = within.clone().take_while(|record| record.start() == games.start).last();
        if let Some(tally) = longest.and_then(|record| self.read(record, setup)) {
            return Stretch::Stored(Box::new(tally));
        }
        let next = within.find(|record| record.start() > games.start);
        Stretch::MissingUntil(next.map_or(games.end, IndexEntry::start))
    }

    fn read(&self, record: &IndexEntry, setup: &Setup) -> Option<Tally> {
        let mut bytes = vec![0; record.length];
        let mut file = self.file();
        file.seek(SeekFrom::Start(record.offset)).ok()?;
        file.read_exact(&mut bytes).ok()?;
        drop(file);
        let stored: StoredTally = serde_json::from_str(LedgerLine::parse(&bytes)?.tally).ok()?;
        stored.into_tally(setup).filter(|tally| tally.games == record.end() - record.start())
    }

    /// Records the tally of the games from `start`.
    pub(crate) fn append(&self, fingerprint: Fingerprint, start: u64, tally: &Tally) -> io::Result<()> {
        let number = |game: u64| u32::try_from(game).map_err(io::Error::other);
        let games = Games { fingerprint, start: number(start)?, end: number(start + tally.games)? };
        let text = LedgerLine { games, tally: &serde_json::to_string(&StoredTally::new(tally))? }.text();
        self.file().write_all(text.as_bytes())
    }
}

/// The text of a line from a file of this version. `None` if its tally cannot be upgraded.
fn in_present_version(line: &LedgerLine<'_>, version: Version) -> Option<String> {
    match version {
        Version::One => Some(LedgerLine { games: line.games, tally: &v1::upgrade(line.tally)? }.text()),
        Version::Two => Some(line.text()),
    }
}

fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// The sorted records of a ledger's file, and how many damaged lines have been dropped from it.
fn index_and_repair(path: &Path) -> io::Result<(Vec<IndexEntry>, usize)> {
    let mut records = Vec::new();
    // The offsets skip damaged lines, so they are those of the mended file.
    let mut offset = 0;
    let damaged = for_each_line(open_to_append(path)?, |line, bytes| {
        records.push(IndexEntry { games: line.games, offset, length: bytes.len() });
        offset += bytes.len() as u64;
        Ok(())
    })?;
    if damaged > 0 {
        let mended = path.with_extension("mended");
        let mut copy = BufWriter::new(File::create(&mended)?);
        for_each_line(File::open(path)?, |_, bytes| copy.write_all(bytes))?;
        copy.into_inner()?.sync_all()?;
        lab_output::rename(mended, path)?;
    }
    records.sort_unstable();
    Ok((records, damaged))
}

/// Calls `visit` with each sound line and its bytes, and says how many others there were.
fn for_each_line(file: File, mut visit: impl FnMut(&LedgerLine<'_>, &[u8]) -> io::Result<()>) -> io::Result<usize> {
    let mut reader = BufReader::new(file);
    let mut bytes = Vec::new();
    let mut damaged = 0;
    while reader.read_until(b'\n', &mut bytes)? > 0 {
        match LedgerLine::parse(&bytes) {
            Some(line) => visit(&line, &bytes)?,
            None => damaged += 1,
        }
        bytes.clear();
    }
    Ok(damaged)
}
