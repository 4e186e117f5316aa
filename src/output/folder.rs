//! A folder whose files are replaced as a set, or not at all.
//!
//! New files are written to `.incoming/`. Renaming that to `.ready/` is the moment of no return: from
//! then on, whoever opens the folder finishes moving them in. `.files` lists what the lab wrote, so
//! that nothing else in the folder is ever removed.

use std::fs;
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Content, File, OutputError, is_plain_name};

const INCOMING: &str = ".incoming";
const READY: &str = ".ready";
const LIST: &str = ".files";
const NOTHING: &[File] = &[];

pub(crate) struct Folder(PathBuf);

pub(super) fn unless_absent(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn listed(folder: &Path) -> Vec<String> {
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
    list.lines().filter(|name| is_plain_name(name)).map(str::to_owned).collect()
}

impl Folder {
    /// Creates the folder, finishes any replacement that was cut short, and proves that it can be written.
    pub fn open(path: PathBuf) -> Result<Self, OutputError> {
        let folder = Self(path);
        folder.attempt(|path| fs::create_dir_all(path).and_then(|()| folder.move_in()))?;
        folder.stage(NOTHING)?;
        folder.attempt(|path| fs::remove_dir_all(path.join(INCOMING)))?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    fn attempt(&self, action: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), OutputError> {
        action(&self.0).map_err(|cause| OutputError { path: self.0.clone(), cause })
    }

    /// The files that the lab last wrote here, as far as they can be read.
    pub fn files(&self) -> Vec<File> {
        listed(&self.0)
            .into_iter()
            .filter_map(|name| Some(File { bytes: fs::read(self.0.join(&name)).ok()?, name }))
            .collect()
    }

    pub fn has_staged(&self, file: &File) -> bool {
        fs::read(self.0.join(INCOMING).join(&file.name)).is_ok_and(|staged| staged == file.bytes)
    }

    /// Writes `files` out of sight.
    pub fn stage(&self, files: &[impl Content]) -> Result<(), OutputError> {
        let incoming = self.0.join(INCOMING);
        let write = |content: &dyn Content| {
            let mut out = BufWriter::new(fs::File::create(incoming.join(content.name()))?);
            content.write_to(&mut out)?;
            out.into_inner()?.sync_all()
        };
        let staged = self.attempt(|path| {
            unless_absent(fs::remove_dir_all(&incoming))?;
            fs::create_dir(&incoming)?;
            if let Some(file) = files.iter().find(|file| path.join(file.name()).is_dir()) {
                return Err(io::Error::other(format!("{} is a folder", file.name())));
            }
            files.iter().try_for_each(|file| write(file))?;
            let list: String = files.iter().map(|file| format!("{}\n", file.name())).collect();
            write(&File { name: LIST.to_owned(), bytes: list.into() })
        });
        // On a full disk, give the space back.
        staged.inspect_err(|_| drop(fs::remove_dir_all(&incoming)))
    }

    /// Puts the staged files in place of the last ones.
    pub fn commit(&self) -> Result<(), OutputError> {
        self.attempt(|path| fs::rename(path.join(INCOMING), path.join(READY)).and_then(|()| self.move_in()))
    }

    pub fn replace(&self, files: &[impl Content]) -> Result<(), OutputError> {
        self.stage(files).and_then(|()| self.commit())
    }

    /// Removes the lab's files, and the folder too if that empties it.
    pub fn remove(self) -> Result<(), OutputError> {
        self.replace(NOTHING)?;
        self.attempt(|path| fs::remove_file(path.join(LIST)))?;
        drop(fs::remove_dir(&self.0));
        Ok(())
    }

    /// Safe to repeat from any point: the new list goes in last.
    fn move_in(&self) -> io::Result<()> {
        let ready = self.0.join(READY);
        if ready.join(LIST).exists() {
            let new = listed(&ready);
            for stale in listed(&self.0).iter().filter(|name| !new.contains(name)) {
                unless_absent(fs::remove_file(self.0.join(stale)))?;
            }
            for name in new.iter().map(String::as_str).chain([LIST]) {
                unless_absent(fs::rename(ready.join(name), self.0.join(name)))?;
            }
        }
        unless_absent(fs::remove_dir_all(ready))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(names: &[&str], text: &str) -> Vec<File> {
        names.iter().map(|&name| File { name: name.to_owned(), bytes: text.into() }).collect()
    }

    #[test]
    fn a_replacement_cut_short_is_either_dropped_or_finished() {
        let root = tempfile::tempdir().unwrap();
        let open = || Folder::open(root.path().to_owned()).unwrap();
        open().replace(&files(&["a", "b"], "old")).unwrap();
        fs::write(root.path().join("notes"), "mine").unwrap();

        open().stage(&files(&["a", "c"], "new")).unwrap();
        assert_eq!(open().files(), files(&["a", "b"], "old"));

        open().stage(&files(&["a", "c"], "new")).unwrap();
        fs::rename(root.path().join(INCOMING), root.path().join(READY)).unwrap();
        fs::rename(root.path().join(READY).join("a"), root.path().join("a")).unwrap();
        assert_eq!(open().files(), files(&["a", "c"], "new"));
        assert!(!root.path().join("b").exists() && root.path().join("notes").exists());
    }
}
