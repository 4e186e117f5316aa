//! Answers go to stdout, and everything else to stderr.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use miette::GraphicalTheme;

use crate::api::{Error, ErrorKind};

/// Prints an answer. A reader that has gone away, as with `| head`, is no failure.
pub(super) fn say(text: &str) -> Result<(), Error> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::run_time(format!("cannot print the answer: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn note(text: &str) {
    drop(writeln!(std::io::stderr(), "{text}"));
}

pub(super) fn warn(warning: &str) {
    note(&format!("warning: {warning}"));
}

/// Prints a failure, and gives the exit status of its kind.
pub(super) fn fail(error: &Error) -> ExitCode {
    let colour = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let text = error.render(if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() });
    let (prefix, status) = match error.kind() {
        ErrorKind::RunTime => ("error: ", 1),
        ErrorKind::Input => ("", 2),
        ErrorKind::Interrupted => ("", 130),
    };
    note(&format!("{prefix}{text}"));
    ExitCode::from(status)
}
