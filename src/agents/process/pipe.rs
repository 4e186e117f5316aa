//! What each system can tell of a pipe, without reading from it.

pub(super) use system::{has_input, wait_for_input, wait_until_read};

#[cfg(unix)]
mod system {
    use std::io::{PipeReader, PipeWriter};
    use std::os::fd::AsFd;
    use std::sync::Weak;
    use std::time::Duration;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

    const LONGEST_PAUSE: Duration = Duration::from_millis(2);

    fn is_readable(pipe: &PipeReader, within: PollTimeout) -> bool {
        poll(&mut [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)], within) == Ok(1)
    }

    /// Whether a read would return at once.
    pub fn has_input(pipe: &PipeReader) -> bool {
        is_readable(pipe, PollTimeout::ZERO)
    }

    /// False if it cannot tell.
    pub fn wait_for_input(pipe: &PipeReader) -> bool {
        is_readable(pipe, PollTimeout::NONE)
    }

    /// Returns once the pipe is empty, or its `other_end` is dropped. Nothing signals that, so it looks again and again.
    pub fn wait_until_read(_: &PipeWriter, other_end: &Weak<PipeReader>) {
        let mut pause = Duration::from_micros(10);
        while other_end.upgrade().is_some_and(|pipe| has_input(&pipe)) {
            std::thread::sleep(pause);
            pause = (pause + pause / 4).min(LONGEST_PAUSE);
        }
    }
}

/// Here a write goes straight to the read that waits for it, so nothing lies unseen in a pipe.
#[cfg(windows)]
mod system {
    use std::fs::File;
    use std::io::{PipeReader, PipeWriter};
    use std::os::windows::io::OwnedHandle;
    use std::sync::Weak;

    pub fn has_input(_: &PipeReader) -> bool {
        false
    }

    pub fn wait_for_input(_: &PipeReader) -> bool {
        false
    }

    /// `FlushFileBuffers` returns once a pipe is empty or broken.
    pub fn wait_until_read(pipe: &PipeWriter, _: &Weak<PipeReader>) {
        drop(pipe.try_clone().and_then(|pipe| File::from(OwnedHandle::from(pipe)).sync_all()));
    }
}
