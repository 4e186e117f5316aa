//! On Windows, a virus scanner or the search indexer holds each new file for a moment, and it cannot be moved meanwhile.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

/// They come to two seconds. A file that is held for longer is open in a program such as Excel.
const PAUSES_MS: [u64; 8] = [5, 15, 30, 100, 150, 300, 500, 900];

/// [`fs::rename`], which waits for a scanner.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    retried(|| fs::rename(&from, &to))
}

pub(crate) fn retried(action: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    retried_while(is_held, action)
}

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION`, `ERROR_LOCK_VIOLATION` or `ERROR_DIR_NOT_EMPTY`.
fn is_held(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33 | 145))
}

fn retried_while(may_pass: fn(&io::Error) -> bool, mut action: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in PAUSES_MS {
        match action() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(pause)),
            done => return done,
        }
    }
    action()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{NotFound, ResourceBusy};

    use super::retried_while;

    #[test]
    fn only_a_failure_that_may_pass_is_tried_again() {
        for (failures, succeeds, left) in [([ResourceBusy; 3], true, 0), ([ResourceBusy, NotFound, NotFound], false, 1)]
        {
            let mut failures = failures.into_iter();
            let action = || failures.next().map_or(Ok(()), |kind| Err(kind.into()));
            assert_eq!(retried_while(|error| error.kind() == ResourceBusy, action).is_ok(), succeeds);
            assert_eq!(failures.len(), left);
        }
    }
}
