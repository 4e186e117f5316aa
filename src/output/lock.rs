//! File locks, which keep two programs from writing the same files.

use std::fs::{self, TryLockError};
use std::io;
use std::path::Path;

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
