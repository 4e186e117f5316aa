//! Answers go to stdout, and everything else to stderr.
//!
//! Any text may hold a user's, so none of it can steer the terminal. Only the colours of an error are escapes.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::ExitCode;
use std::sync::Mutex;

use lab_api::{Error, ErrorKind};
use lab_text::language::tr;
use lab_text::words::printable;
use miette::GraphicalTheme;

/// Prints an answer. A reader that has gone away, as with `| head`, is no failure.
pub(super) fn say(text: &str) -> Result<(), Error> {
    match writeln!(std::io::stdout(), "{}", printable(text)) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::run_time(tr!("cannot print the answer: {error}", "結果を表示できません: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn note(text: &str) {
    drop(writeln!(std::io::stderr(), "{}", printable(text)));
}

/// It says each warning once, however many cases or stages raise it.
pub(super) fn warn(warning: &str) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| said.insert(warning.to_owned())) {
        note(&tr!("warning: {warning}", "警告: {warning}"));
    }
}

/// Prints a failure, and gives the exit status of its kind.
pub(super) fn fail(error: &Error) -> ExitCode {
    let plain = error.render(GraphicalTheme::unicode_nocolor());
    let harmless = printable(&plain);
    // Once it is coloured, a user's escapes could not be told from the lab's.
    let text = if harmless == plain { error.render(GraphicalTheme::unicode()) } else { harmless };
    let (prefix, status) = match error.kind() {
        ErrorKind::RunTime => (tr!("error: ", "エラー: "), 1),
        ErrorKind::Input => (String::new(), 2),
        ErrorKind::Interrupted => (String::new(), 130),
    };
    // It drops the colours where they are not wanted, and makes them work in a console of Windows.
    drop(writeln!(anstream::stderr(), "{prefix}{text}"));
    ExitCode::from(status)
}
