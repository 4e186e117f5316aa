//! `previous/`: the last results whose figures differ from the present ones.

use std::collections::BTreeSet;
use std::path::Path;

use super::error::OutputError;
use super::file_list::{FileList, ListedHash};
use super::folder::{Folder, hash_of_plain_file};
use super::kept::{Kept, KeptFile, KeptReason};
use super::names::{MANIFEST, PER_GAME, PREVIOUS};

/// The table that a file is a form of. The manifest is none: it also holds the title and the language.
/// Nor are the rows for each game, which a run may leave out.
fn table_of(name: &str) -> Option<&str> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    (name != MANIFEST && name != PER_GAME).then_some(stem)
}

fn tables(list: &FileList) -> BTreeSet<&str> {
    list.files.keys().filter_map(|name| table_of(name)).collect()
}

/// Whether the files of `next` hold the same figures as those that the lab `last` wrote in `folder`.
///
/// One form of a table is proof enough, since Excel may have saved the CSV, and another release may
/// encode the Parquet differently.
pub(crate) fn same_figures(folder: &Path, last: &FileList, next: &FileList) -> bool {
    let mut unchanged = BTreeSet::new();
    for (name, listed) in &last.files {
        let Some(table) = table_of(name) else { continue };
        let hash = match listed {
            ListedHash::Hashed(hash) => Some(hash.clone()),
            ListedHash::Unhashed => hash_of_plain_file(&folder.join(name)),
        };
        if hash.is_some_and(|hash| next.has(name, &hash)) {
            unchanged.insert(table);
        }
    }
    unchanged == tables(last) && unchanged == tables(next)
}

/// Puts the `last` files of `folder` in its `previous/`, but for those that a user is known to have changed:
/// they are set aside for good when `folder` is replaced.
pub(crate) fn save(folder: &Path, last: FileList) -> Result<Kept, OutputError> {
    let mut files = last.files;
    files.retain(|name, listed| {
        hash_of_plain_file(&folder.join(name))
            .is_some_and(|hash| *listed == ListedHash::Unhashed || *listed == ListedHash::Hashed(hash))
    });
    if !files.keys().any(|name| table_of(name).is_some()) {
        return Ok(Kept::default());
    }
    let previous = Folder::open(folder.join(PREVIOUS))?;
    let mut staged = previous.begin()?;
    let mut kept = Kept::default();
    for (name, listed) in files {
        staged.link(&name, &folder.join(&name), listed.clone())?;
        if listed == ListedHash::Unhashed {
            kept.files.push(KeptFile { name, folder: previous.path().to_owned(), reason: KeptReason::MaybeEdited });
        }
    }
    kept.add(staged.commit()?);
    Ok(kept)
}
