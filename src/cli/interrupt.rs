//! Ctrl-C, and the signals that ask a program to stop.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

/// Raised by the first Ctrl-C, for commands that wind down by themselves.
pub(super) static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// With `wind_down`, only a second Ctrl-C ends the program at once. Without a handler, one still loses nothing.
pub(super) fn listen(wind_down: bool) {
    // Two listeners would take one Ctrl-C for two.
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| drop(install(wind_down)));
}

fn interrupt(wind_down: bool) {
    if INTERRUPTED.swap(true, Ordering::Relaxed) || !wind_down {
        lab_cluster::cancel_all_jobs();
        lab_agents::exit_with_bots(130);
    }
}

#[cfg(windows)]
fn install(wind_down: bool) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(move || interrupt(wind_down))
}

#[cfg(unix)]
fn install(wind_down: bool) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    if !hang_ups_are_ignored() {
        signals.add_signal(SIGHUP)?;
    }
    let watch = move || {
        for signal in signals.forever() {
            // A closing terminal can hang up twice, once itself and once through its shell.
            let repeated_hang_up = signal == SIGHUP && INTERRUPTED.load(Ordering::Relaxed);
            if !repeated_hang_up {
                interrupt(wind_down);
            }
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Whether the program was started as `nohup` starts it. Asking the system takes `unsafe`, but a child
/// inherits the setting, and survives its own hang-up only then.
#[cfg(unix)]
fn hang_ups_are_ignored() -> bool {
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).env_clear().output();
    probe.is_ok_and(|probe| probe.status.success())
}
