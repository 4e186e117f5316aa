//! A shard's folder: its ledger, and once it is complete, `shard.json`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use lab_experiment::{InputError, Plan, PlanSource};
use lab_output::{OutputError, wait_for_lock};
use lab_run::Share;
use lab_text::language::tr;
use serde::{Deserialize, Serialize};

use super::json::{read_json, write_json};

const FORMAT_VERSION: u64 = 1;
const FILE_NAME: &str = "shard.json";
const SHARDS: &str = "shards";
const MOST_NAMED: usize = 30;

/// It holds the whole experiment, so a merge needs no other file.
#[derive(Serialize, Deserialize)]
pub struct Shard {
    format_version: u64,
    pub lab_version: String,
    /// The run's name.
    pub name: String,
    pub identity: String,
    share: Share,
    #[serde(rename = "recipe")]
    pub source: PlanSource,
}

impl Shard {
    pub fn new(plan: &Plan, name: &str, identity: String, share: Share) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            lab_version: env!("CARGO_PKG_VERSION").to_owned(),
            name: name.to_owned(),
            identity,
            share,
            source: plan.source.clone(),
        }
    }

    pub fn folder_in(&self, results: &Path) -> PathBuf {
        results.join(SHARDS).join(format!("{}-of-{}", self.share.index, self.share.count))
    }

    /// Locks a shard's folder, for as long as the file is held, and marks it incomplete.
    pub fn claim(folder: &Path) -> Result<File, OutputError> {
        let claim = || {
            let taken =
                || std::io::Error::other(tr!("this shard is being played already", "このシャードはすでにプレイ中です"));
            let lock = wait_for_lock(&folder.join("lock"), || false)?.ok_or_else(taken)?;
            drop(fs::remove_file(folder.join(FILE_NAME)));
            Ok(lock)
        };
        claim().map_err(|cause| OutputError { path: folder.to_owned(), cause })
    }

    pub fn mark_complete(&self, folder: &Path) -> Result<(), OutputError> {
        write_json(&folder.join(FILE_NAME), self)
    }

    /// The first that can be read, whether or not the rest are there.
    pub fn any_in(dirs: &[PathBuf]) -> Option<Self> {
        let mut folders = dirs.iter().filter_map(|dir| complete_shards(dir).ok()).flatten();
        folders.find_map(|folder| read_json(&folder.join(FILE_NAME), FORMAT_VERSION).ok())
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
            let (this, other) = (folder.display(), place.display());
            let unlike = |what: String| {
                InputError::new(tr!(
                    "{this} is a shard of {what} than {other}",
                    "{this} は、{other} とは{what}が異なるシャードです"
                ))
            };
            if shard.identity != known.identity {
                return Err(unlike(tr!("another experiment", "実験")).help(tr!(
                    "play every shard from the same files, with the same flags and version of lab",
                    "すべてのシャードを、同じファイル、同じオプション、同じバージョンの lab でプレイしてください"
                )));
            } else if shard.share.count != known.share.count {
                return Err(unlike(tr!("another number of shards", "分割数")).help(tr!(
                    "give only the folders of one split, such as shards/*-of-3",
                    "shards/*-of-3 のように、同じ分割のフォルダだけを指定してください"
                )));
            }
        }
        let (shard, _) = first.ok_or_else(|| {
            InputError::new(tr!("none of these shards is complete", "完了しているシャードがありません")).help(tr!(
                "run the same `lab run --shard` commands again: they go on where they stopped",
                "同じ `lab run --shard` コマンドをもう一度実行してください。止まったところから再開します"
            ))
        })?;
        let count = shard.share.count.min(Share::MOST);
        let missing: Vec<_> =
            (1..=count).filter(|index| !folders.contains_key(index)).map(|index| format!("{index}/{count}")).collect();
        if let Some(example) = missing.first() {
            let more = if missing.len() > MOST_NAMED { ", ..." } else { "" };
            return Err(InputError::new(tr!(
                "missing or unfinished shards: {}{more}",
                "見つからない、または未完了のシャード: {}{more}",
                missing[..missing.len().min(MOST_NAMED)].join(", ")
            ))
            .help(tr!(
                "play each, as with `--shard {example}`, and give its folder too",
                "`--shard {example}` のようにそれぞれをプレイし、そのフォルダも指定してください"
            )));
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
        InputError::new(tr!("{} holds no shards", "{} にはシャードがありません", dir.display())).help(tr!(
            "give the results/NAME folders that `lab run --shard` wrote",
            "`lab run --shard` が書き出した results/NAME フォルダを指定してください"
        ))
    })?;
    let mut folders: Vec<_> =
        listed.flatten().map(|entry| entry.path()).filter(|folder| folder.join(FILE_NAME).exists()).collect();
    folders.sort();
    Ok(folders)
}
