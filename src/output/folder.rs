//! A folder whose files are replaced as a set, or not at all.
//!
//! New files are written to `.incoming/`. Renaming that to `.ready/` is the moment of no return: from
//! then on, whoever opens the folder finishes moving them in. A file is only ever replaced or removed if
//! the folder's list shows it to be as the lab wrote it, or if its bytes live on; any other is set aside.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use lab_text::language::tr;

use super::error::OutputError;
use super::file::FileContent;
use super::file_list::{FILE_LIST, FileHash, FileList, HashingWriter, ListedHash};
use super::kept::{Kept, KeptReason};
use super::names::PREVIOUS;
use super::retry::{rename, retried};

const INCOMING: &str = ".incoming";
const READY: &str = ".ready";

pub struct Folder {
    path: PathBuf,
    /// What finishing an earlier replacement set aside. It is reported with the next one.
    kept_on_opening: Kept,
}

fn unless_absent(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// `None` for a link, a folder, or a file that is missing or cannot be read.
pub(crate) fn hash_of_plain_file(path: &Path) -> Option<FileHash> {
    let is_plain = path.symlink_metadata().ok()?.is_file();
    if is_plain { FileHash::of_file(path).ok() } else { None }
}

impl Folder {
    /// Creates the folder, finishes any replacement that was cut short, and proves that it can be written.
    pub fn open(path: PathBuf) -> Result<Self, OutputError> {
        let mut folder = Self { path, kept_on_opening: Kept::default() };
        folder.attempt(|| fs::create_dir_all(&folder.path))?;
        folder.kept_on_opening = folder.attempt(|| folder.move_in())?;
        folder.empty_stage()?.write_list()?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn attempt<T>(&self, action: impl FnOnce() -> io::Result<T>) -> Result<T, OutputError> {
        action().map_err(|cause| OutputError { path: self.path.clone(), cause })
    }

    /// Starts a replacement, with no files so far.
    pub(crate) fn begin(&self) -> Result<StagedFiles<'_>, OutputError> {
        // Windows cannot replace a file that Excel has open. Renaming each to itself finds that out before any has moved.
        for name in FileList::read(&self.path).files.keys() {
            let path = self.path.join(name);
            unless_absent(rename(&path, &path)).map_err(|cause| OutputError { path, cause })?;
        }
        self.empty_stage()
    }

    fn empty_stage(&self) -> Result<StagedFiles<'_>, OutputError> {
        let incoming = self.path.join(INCOMING);
        self.attempt(|| {
            unless_absent(retried(|| fs::remove_dir_all(&incoming)))?;
            fs::create_dir(&incoming)
        })?;
        Ok(StagedFiles { folder: self, incoming, list: FileList::empty() })
    }

    /// Writes `files` out of sight.
    pub(crate) fn stage(&self, files: &[impl FileContent]) -> Result<StagedFiles<'_>, OutputError> {
        let mut staged = self.begin()?;
        for file in files {
            staged.write(file)?;
        }
        Ok(staged)
    }

    pub fn replace(&self, files: &[impl FileContent]) -> Result<Kept, OutputError> {
        self.stage(files)?.commit()
    }

    /// Removes the lab's files, and the folder too if that empties it.
    pub(crate) fn remove(self) -> Result<Kept, OutputError> {
        let kept = self.begin()?.commit()?;
        self.attempt(|| retried(|| fs::remove_file(self.path.join(FILE_LIST))))?;
        drop(fs::remove_dir(&self.path));
        Ok(kept)
    }

    /// Safe to repeat from any point: the new list goes in last.
    fn move_in(&self) -> io::Result<Kept> {
        let ready = self.path.join(READY);
        let mut kept = Kept::default();
        if ready.join(FILE_LIST).exists() {
            let old = FileList::read(&self.path);
            let new = FileList::read(&ready);
            let stale: Vec<&String> = old.files.keys().filter(|name| !new.files.contains_key(*name)).collect();
            let waiting: Vec<&String> = new.files.keys().filter(|name| ready.join(name).exists()).collect();

            let in_the_way = stale.iter().chain(&waiting);
            let to_keep = in_the_way.filter_map(|&name| Some((name.clone(), self.reason_to_keep(name, &old, &new)?)));
            kept = Kept::set_aside(&self.path, to_keep.collect())?;
            for name in stale {
                unless_absent(retried(|| fs::remove_file(self.path.join(name))))?;
            }
            for name in waiting {
                rename(ready.join(name), self.path.join(name))?;
            }
            rename(ready.join(FILE_LIST), self.path.join(FILE_LIST))?;
        }
        unless_absent(retried(|| fs::remove_dir_all(&ready)))?;
        Ok(kept)
    }

    /// `None` if nothing is lost when the file of this name goes.
    fn reason_to_keep(&self, name: &str, old: &FileList, new: &FileList) -> Option<KeptReason> {
        let path = self.path.join(name);
        if path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return None;
        }
        let Some(hash) = hash_of_plain_file(&path) else { return Some(KeptReason::Foreign) };
        if old.has(name, &hash) || new.has(name, &hash) {
            return None;
        }
        match old.files.get(name) {
            None => Some(KeptReason::Foreign),
            Some(ListedHash::Hashed(_)) => Some(KeptReason::Edited),
            Some(ListedHash::Unhashed) => {
                let in_previous = hash_of_plain_file(&self.path.join(PREVIOUS).join(name));
                (in_previous != Some(hash)).then_some(KeptReason::MaybeEdited)
            }
        }
    }
}

/// A folder's next files, out of sight. Dropping them leaves the folder as it was.
pub(crate) struct StagedFiles<'a> {
    folder: &'a Folder,
    incoming: PathBuf,
    pub list: FileList,
}

impl StagedFiles<'_> {
    fn write(&mut self, content: &impl FileContent) -> Result<(), OutputError> {
        let name = content.name();
        let hash = self.folder.attempt(|| {
            if self.folder.path.join(name).is_dir() {
                return Err(io::Error::other(tr!("{name} is a folder", "{name} はフォルダです")));
            }
            let file = fs::File::create(self.incoming.join(name))?;
            let mut out = BufWriter::with_capacity(1 << 16, HashingWriter::new(&file));
            content.write_to(&mut out)?;
            out.flush()?;
            file.sync_all()?;
            Ok(out.get_ref().hash())
        })?;
        self.list.files.insert(name.to_owned(), ListedHash::Hashed(hash));
        Ok(())
    }

    /// Takes a finished file away from where it was written.
    pub fn take(&mut self, name: &str, source: &Path) -> Result<(), OutputError> {
        let hash = self.folder.attempt(|| FileHash::of_file(source))?;
        self.folder.attempt(|| rename(source, self.incoming.join(name)))?;
        self.list.files.insert(name.to_owned(), ListedHash::Hashed(hash));
        Ok(())
    }

    /// Adds a file of another folder, which stays whole until it is itself replaced.
    pub fn link(&mut self, name: &str, source: &Path, listed: ListedHash) -> Result<(), OutputError> {
        let target = self.incoming.join(name);
        // Memory sticks and some shared drives have no links.
        let copy = |_| {
            let mut file = fs::File::create_new(&target)?;
            io::copy(&mut fs::File::open(source)?, &mut file)?;
            file.sync_all()
        };
        self.folder.attempt(|| fs::hard_link(source, &target).or_else(copy))?;
        self.list.files.insert(name.to_owned(), listed);
        Ok(())
    }

    /// Lets one of the folder's present files stay where it is.
    pub fn retain(&mut self, name: &str, listed: ListedHash) {
        self.list.files.entry(name.to_owned()).or_insert(listed);
    }

    fn write_list(&self) -> Result<(), OutputError> {
        self.folder.attempt(|| self.list.write(&self.incoming))
    }

    /// Puts these files in place of the last ones.
    pub fn commit(self) -> Result<Kept, OutputError> {
        let folder = self.folder;
        self.write_list()?;
        folder.attempt(|| rename(&self.incoming, folder.path.join(READY)))?;
        let mut kept = folder.kept_on_opening.clone();
        kept.add(folder.attempt(|| folder.move_in())?);
        Ok(kept)
    }
}

impl Drop for StagedFiles<'_> {
    /// On a full disk, this gives the space back.
    fn drop(&mut self) {
        drop(fs::remove_dir_all(&self.incoming));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::file::File;
    use crate::kept::KeptFile;

    fn files(names: &[&str], text: &str) -> Vec<File> {
        names.iter().map(|&name| File { name: name.to_owned(), bytes: text.into() }).collect()
    }

    fn open(root: &Path) -> Folder {
        Folder::open(root.to_owned()).unwrap()
    }

    fn texts(root: &Path, names: &[&str]) -> Vec<String> {
        names.iter().map(|name| fs::read_to_string(root.join(name)).unwrap_or_default()).collect()
    }

    /// Writes `a` and `b`, and leaves their replacement by `a` and `c` as a kill would: staged but no more.
    fn killed_after_staging(root: &Path) {
        let folder = open(root);
        assert_eq!(folder.replace(&files(&["a", "b"], "old")).unwrap(), Kept::default());
        let staged = folder.stage(&files(&["a", "c"], "new")).unwrap();
        staged.write_list().unwrap();
        std::mem::forget(staged);
    }

    #[test]
    fn a_replacement_cut_short_early_is_dropped() {
        let root = tempfile::tempdir().unwrap();
        killed_after_staging(root.path());
        open(root.path());
        assert_eq!(texts(root.path(), &["a", "b", "c"]), ["old", "old", ""]);
    }

    #[test]
    fn a_replacement_cut_short_late_is_finished_and_keeps_what_was_edited_meanwhile() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path();
        killed_after_staging(root);
        fs::rename(root.join(INCOMING), root.join(READY)).unwrap();
        fs::rename(root.join(READY).join("a"), root.join("a")).unwrap();
        fs::write(root.join("b"), "mine").unwrap();

        let folder = open(root);
        assert_eq!(texts(root, &["a", "b", "c", "kept-1/b"]), ["new", "", "new", "mine"]);
        let expected = KeptFile { name: "b".to_owned(), folder: root.join("kept-1"), reason: KeptReason::Edited };
        assert_eq!(folder.replace(&files(&["a"], "newer")).unwrap().files, [expected]);
    }

    #[test]
    fn a_list_that_cannot_be_trusted_loses_no_file() {
        for list in ["{ torn", r#"{ "format_version": 99, "files": { "a": null } }"#, "../a\n"] {
            let temporary = tempfile::tempdir().unwrap();
            let root = temporary.path().join("inner");
            let folder = open(&root);
            fs::write(root.join(FILE_LIST), list).unwrap();
            fs::write(root.join("a"), "inside").unwrap();
            fs::write(root.join("../a"), "outside").unwrap();
            assert_eq!(folder.replace(&files(&["a"], "new")).unwrap().files[0].reason, KeptReason::Foreign);
            assert_eq!(texts(&root, &["a", "kept-1/a", "../a"]), ["new", "inside", "outside"]);
        }
    }
}
