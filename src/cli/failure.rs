use std::io::IsTerminal;
use std::process::ExitCode;

use miette::{GraphicalReportHandler, GraphicalTheme};

use super::note;
use crate::experiment::InputError;
use crate::output::OutputError;

/// Why a command did not succeed. Each kind has its exit status.
pub(super) enum Failure {
    Input(InputError),
    RunTime(String),
    Interrupted(String),
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        Self::RunTime(format!(
            "{error}\nFree some space or close any program that has these files open, then run the same command: the games played so far are kept."
        ))
    }
}

pub(super) fn colour_wanted() -> bool {
    std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (text, status) = match self {
            Self::Input(error) => {
                let theme = if colour_wanted() { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
                let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
                let mut text = String::new();
                (handler.render_report(&mut text, &error).map_or_else(|_| format!("error: {error}"), |()| text), 2)
            }
            Self::RunTime(message) => (format!("error: {message}"), 1),
            Self::Interrupted(message) => (message, 130),
        };
        note(text.trim_end());
        ExitCode::from(status)
    }
}
