//! Why something that was asked of the lab did not succeed.

use std::fmt;

use lab_experiment::InputError;
use lab_output::OutputError;
use lab_text::language::tr;
use miette::{GraphicalReportHandler, GraphicalTheme};

/// A failure. Its text names the cause, the place in the experiment if there is one, and the fix.
#[derive(Debug)]
pub struct Error(Repr);

#[derive(Debug)]
enum Repr {
    Input(InputError),
    RunTime(String),
    Interrupted(String),
}

/// What sort of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The experiment or the options must change.
    Input,
    /// A game failed, or a file could not be written.
    RunTime,
    /// The run was asked to stop.
    Interrupted,
}

impl Error {
    #[doc(hidden)]
    pub fn run_time(message: impl ToString) -> Self {
        Self(Repr::RunTime(message.to_string()))
    }

    pub(crate) fn interrupted(message: impl Into<String>) -> Self {
        Self(Repr::Interrupted(message.into()))
    }

    #[doc(hidden)]
    pub fn cannot_draw(cause: std::io::Error) -> Self {
        Self::run_time(tr!("cannot draw the charts: {cause}", "グラフを描けません: {cause}"))
    }

    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Repr::Input(_) => ErrorKind::Input,
            Repr::RunTime(_) => ErrorKind::RunTime,
            Repr::Interrupted(_) => ErrorKind::Interrupted,
        }
    }

    #[doc(hidden)]
    pub fn render(&self, theme: GraphicalTheme) -> String {
        match &self.0 {
            Repr::Input(error) => {
                let english_label = help_label(&theme, "help");
                // Two kanji are as wide as `help`, so the lines below stay aligned.
                let label = help_label(&theme, &tr!("help", "対処"));
                let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
                let mut text = String::new();
                handler
                    .render_report(&mut text, error)
                    .map_or_else(|_| error.to_string(), |()| text.trim_end().replacen(&english_label, &label, 1))
            }
            Repr::RunTime(message) | Repr::Interrupted(message) => message.trim_end().to_owned(),
        }
    }
}

/// As miette, which has no setting for the word, starts that line.
fn help_label(theme: &GraphicalTheme, word: &str) -> String {
    format!("\n{}", theme.styles.help.style(format!("  {word}: ")))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(GraphicalTheme::unicode_nocolor()))
    }
}

impl std::error::Error for Error {}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self(Repr::Input(error))
    }
}

impl From<OutputError> for Error {
    fn from(error: OutputError) -> Self {
        Self::run_time(tr!(
            "{error}\nFree some space or close any program that has these files open, then run the same command: the games played so far are kept.",
            "{error}\nディスクの空きを増やすか、これらのファイルを開いているプログラムを閉じてから、同じコマンドを実行してください。ここまでのゲームは保存されています。"
        ))
    }
}
