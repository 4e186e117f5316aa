//! Ctrl-C, and the signals that ask a program to stop.

use std::sync::atomic::{AtomicBool, Ordering};

/// Raised by the first Ctrl-C, for commands that wind down by themselves.
pub(super) static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// With `wind_down`, only a second Ctrl-C ends the program at once. Without a handler, one still loses nothing.
pub(super) fn listen(wind_down: bool) {
    drop(ctrlc::set_handler(move || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) || !wind_down {
            crate::agents::exit_with_bots(130);
        }
    }));
}
