//! The ledger: a cache of tallies, so that no game is played twice.
//!
//! It is an append-only file with a record on each line:
//!
//! ```text
//! CRC32 FINGERPRINT START END TALLY
//! ```
//!
//! The checksum and the fingerprint are hexadecimal, the games are `START..END`, and the tally is JSON.
//! The checksum covers the rest of the line. The format's version is in the file's name.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};

use crate::engine::{GameInfo, Value};
use crate::experiment::Plan;
use crate::sim::{Series, Setup, Tally};

const FILE_NAME: &str = "tallies-v1.log";
/// An outside bot can change at any time, so its games are kept apart, and only until their run is complete.
const UNREPEATABLE: &str = "unrepeatable-v1.log";

/// A hash of everything that affects the games of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint([u64; 2]);

impl Fingerprint {
    /// The fingerprints of series that share one setup.
    pub fn all(info: &GameInfo, series: &[Series]) -> Vec<Self> {
        let Some(setup) = series.first().map(|series| &series.setup) else { return Vec::new() };
        let agents = Value::list(setup.agents.iter().map(|agent| agent.settings.0.clone()));
        let versions = [info.version, crate::agents::VERSION.into(), Tally::VERSION.into()];
        // As JSON, which is several times quicker to write than `Display` is.
        let shared = serde_json::to_vec(&(&info.name, versions, setup.players, &setup.rules.0, agents));
        let shared = xxhash_rust::xxh3::xxh3_128(&shared.expect("settings are plain data with text keys"));
        let of = |series: &Series| {
            let identity = format!("{shared} {} {}", series.key.0, series.line_up);
            Self::from(xxhash_rust::xxh3::xxh3_128(identity.as_bytes()))
        };
        series.iter().map(of).collect()
    }

    /// The text that shards' identities hash. It must never change.
    pub fn stored_text(self) -> String {
        let Self([high, low]) = self;
        format!("Fingerprint([{high}, {low}])")
    }
}

impl From<u128> for Fingerprint {
    fn from(hash: u128) -> Self {
        Self([(hash >> 64) as u64, hash as u64])
    }
}

/// Where the tally of some games lies in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Record {
    fingerprint: Fingerprint,
    start: u32,
    end: u32,
    offset: u64,
    length: u32,
}

/// The first stretch of some wanted games.
pub(super) enum Stretch {
    Stored(Box<Tally>),
    /// They must be played, up to this game.
    MissingUntil(u64),
}

pub(crate) struct Ledger {
    path: PathBuf,
    file: Mutex<File>,
    /// Sorted. It covers earlier runs and other ledgers only: one run never asks for the same games twice.
    records: RwLock<Vec<Record>>,
    /// Records that were torn or corrupt, and have been dropped.
    pub damaged: usize,
}

impl Ledger {
    fn path_in(folder: &Path, plan: &Plan) -> PathBuf {
        folder.join(if plan.programs.is_empty() { FILE_NAME } else { UNREPEATABLE })
    }

    /// Opens the ledger in `folder`, which the caller has locked. `fresh` empties it.
    pub fn open(folder: &Path, plan: &Plan, fresh: bool) -> io::Result<Self> {
        let path = Self::path_in(folder, plan);
        let open = || File::options().read(true).append(true).create(true).open(&path);
        if fresh {
            File::create(&path)?;
        }
        let (mut records, damaged) = scan(open()?, |_, _| Ok(()))?;
        if damaged > 0 {
            let mended = path.with_extension("mended");
            let mut copy = BufWriter::new(File::create(&mended)?);
            (records, _) = scan(open()?, |_, line| copy.write_all(line))?;
            copy.into_inner()?.sync_all()?;
            fs::rename(mended, &path)?;
        }
        records.sort_unstable();
        Ok(Self { file: Mutex::new(open()?), path, records: records.into(), damaged })
    }

    /// Ends a run that is complete.
    pub fn close(self) -> io::Result<()> {
        drop(self.file);
        if self.path.ends_with(UNREPEATABLE) { fs::remove_file(self.path) } else { Ok(()) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes in the sound records of the ledger in another `folder`, apart from those that it has.
    pub fn absorb(&self, folder: &Path, plan: &Plan) -> io::Result<()> {
        let mut records = self.records.write().unwrap_or_else(PoisonError::into_inner);
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut offset, mut writer, mut added) = (file.metadata()?.len(), BufWriter::new(&*file), Vec::new());
        let games = |record: &Record| (record.fingerprint, record.start, record.end);
        scan(File::open(Self::path_in(folder, plan))?, |record, line| {
            if records.binary_search_by_key(&games(record), games).is_err() {
                added.push(Record { offset, ..*record });
                offset += line.len() as u64;
                writer.write_all(line)?;
            }
            Ok(())
        })?;
        writer.flush()?;
        records.append(&mut added);
        records.sort_unstable();
        Ok(())
    }

    /// The longest stored stretch that begins `games` and stays within them, or how far none does.
    pub(super) fn first_stretch(&self, fingerprint: Fingerprint, games: &Range<u64>, setup: &Setup) -> Stretch {
        let records = self.records.read().unwrap_or_else(PoisonError::into_inner);
        let first = records.partition_point(|r| (r.fingerprint, u64::from(r.start)) < (fingerprint, games.start));
        let within =
            records[first..].iter().take_while(|r| r.fingerprint == fingerprint && games.end > u64::from(r.start));
        let mut usable = within.filter(|record| games.end >= u64::from(record.end));
        let longest = usable.clone().take_while(|record| games.start == u64::from(record.start)).last();
        match longest.and_then(|record| self.read(record)).filter(|tally| tally.is_possible(setup)) {
            Some(tally) => Stretch::Stored(Box::new(tally)),
            None => Stretch::MissingUntil(
                usable.find(|r| games.start < u64::from(r.start)).map_or(games.end, |r| u64::from(r.start)),
            ),
        }
    }

    fn read(&self, record: &Record) -> Option<Tally> {
        let mut line = vec![0; record.length as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(record.offset)).and_then(|_| file.read_exact(&mut line)).ok()?;
        drop(file);
        let tally: Tally = serde_json::from_str(parse(&line, record.offset)?.1).ok()?;
        (tally.games == u64::from(record.end - record.start)).then_some(tally)
    }

    /// Records the tally of the games from `start`.
    pub(super) fn append(&self, Fingerprint([high, low]): Fingerprint, start: u64, tally: &Tally) -> io::Result<()> {
        let body = format!("{high:016x}{low:016x} {start} {} {}", start + tally.games, serde_json::to_string(tally)?);
        let line = format!("{:08x} {body}\n", crc32fast::hash(body.as_bytes()));
        self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes())
    }
}

/// The sound records, placed as if the damaged ones were gone, and how many those are.
fn scan(file: File, mut keep: impl FnMut(&Record, &[u8]) -> io::Result<()>) -> io::Result<(Vec<Record>, usize)> {
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let (mut records, mut damaged, mut offset) = (Vec::new(), 0, 0);
    while reader.read_until(b'\n', &mut line)? > 0 {
        if let Some((record, _)) = parse(&line, offset) {
            keep(&record, &line)?;
            records.push(record);
            offset += line.len() as u64;
        } else {
            damaged += 1;
        }
        line.clear();
    }
    Ok((records, damaged))
}

/// A sound line's record, and the text of its tally.
fn parse(line: &[u8], offset: u64) -> Option<(Record, &str)> {
    let (checksum, body) = std::str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
    if u32::from_str_radix(checksum, 16).ok()? != crc32fast::hash(body.as_bytes()) {
        return None;
    }
    let mut fields = body.splitn(4, ' ');
    let fingerprint = u128::from_str_radix(fields.next()?, 16).ok()?.into();
    let (start, end) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let record = Record { fingerprint, start, end, offset, length: line.len().try_into().ok()? };
    (start < end).then_some((record, fields.next()?))
}
