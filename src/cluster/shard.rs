//! A shard's folder: its ledger, and once it is complete, `shard.json`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{read_json, write_json};
use crate::experiment::{InputError, Plan, Recipe};
use crate::output::OutputError;
use crate::run::Share;

const FORMAT_VERSION: u64 = 1;
const FILE_NAME: &str = "shard.json";
const SHARDS: &str = "shards";
const MOST_NAMED: usize = 30;

/// It holds the whole experiment, so a merge needs no other file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Shard {
    format_version: u64,
    pub lab_version: String,
    /// The run's name.
    pub name: String,
    pub identity: String,
    share: Share,
    pub recipe: Recipe,
}

/// The hold on a shard's folder, for as long as it lives.
pub(crate) struct Claim {
    pub was_complete: bool,
    _lock: File,
}

impl Shard {
    pub fn new(plan: &Plan, name: &str, identity: String, share: Share) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            lab_version: env!("CARGO_PKG_VERSION").to_owned(),
            name: name.to_owned(),
            identity,
            share,
            recipe: plan.recipe.clone(),
        }
    }

    pub fn folder_in(&self, results: &Path) -> PathBuf {
        results.join(SHARDS).join(format!("{}-of-{}", self.share.index, self.share.count))
    }

    /// Locks a shard's folder and marks it incomplete.
    pub fn claim(folder: &Path) -> Result<Claim, OutputError> {
        let claim = || {
            let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")))?;
            lock.try_lock().map_err(|_| std::io::Error::other("this shard is being played already"))?;
            Ok(Claim { was_complete: fs::remove_file(folder.join(FILE_NAME)).is_ok(), _lock: lock })
        };
        claim().map_err(|cause| OutputError { path: folder.to_owned(), cause })
    }

    pub fn mark_complete(&self, folder: &Path) -> Result<(), OutputError> {
        write_json(&folder.join(FILE_NAME), self)
    }

    /// One of the shards in `dirs`, and a folder for each share. They must be all of one experiment's.
    pub fn gather(dirs: &[PathBuf]) -> Result<(Self, Vec<PathBuf>), InputError> {
        let mut first: Option<(Self, PathBuf)> = None;
        let mut folders = BTreeMap::new();
        for folder in dirs.iter().map(|dir| complete_shards(dir)).collect::<Result<Vec<_>, _>>()?.concat() {
            let shard: Self = read_json(&folder.join(FILE_NAME), FORMAT_VERSION)?;
            folders.entry(shard.share.index).or_insert(folder.clone());
            let Some((known, place)) = &first else {
                first = Some((shard, folder));
                continue;
            };
            let unlike =
                |what| InputError::new(format!("{} is a shard of {what} than {}", folder.display(), place.display()));
            if shard.identity != known.identity {
                return Err(unlike("another experiment")
                    .help("play every shard from the same files, with the same flags and version of lab"));
            } else if shard.share.count != known.share.count {
                return Err(unlike("another number of shards")
                    .help("give only the folders of one split, such as shards/*-of-3"));
            }
        }
        let (shard, _) = first.ok_or_else(|| {
            InputError::new("none of these shards is complete")
                .help("run the same `lab run --shard` commands again: they go on where they stopped")
        })?;
        let count = shard.share.count.min(Share::MOST);
        let missing: Vec<_> =
            (1..=count).filter(|index| !folders.contains_key(index)).map(|index| format!("{index}/{count}")).collect();
        if let Some(example) = missing.first() {
            let more = if missing.len() > MOST_NAMED { ", ..." } else { "" };
            return Err(InputError::new(format!(
                "missing or unfinished shards: {}{more}",
                missing[..missing.len().min(MOST_NAMED)].join(", ")
            ))
            .help(format!("play each, as with `--shard {example}`, and give its folder too")));
        }
        Ok((shard, folders.into_values().collect()))
    }
}

/// The complete shards in a results folder, or that folder if it is a shard's own.
fn complete_shards(dir: &Path) -> Result<Vec<PathBuf>, InputError> {
    if dir.join(FILE_NAME).exists() {
        return Ok(vec![dir.to_owned()]);
    }
    let listed = fs::read_dir(dir.join(SHARDS)).map_err(|_| {
        InputError::new(format!("{} holds no shards", dir.display()))
            .help("give the results/NAME folders that `lab run --shard` wrote")
    })?;
    let mut folders: Vec<_> =
        listed.flatten().map(|entry| entry.path()).filter(|folder| folder.join(FILE_NAME).exists()).collect();
    folders.sort();
    Ok(folders)
}
