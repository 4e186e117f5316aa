use std::fmt::Display;
use std::ops::Range;

use lab_text::language::tr;

/// Why a game or an agent refuses its settings. The lab shows it at the setting's line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Invalid {
    /// The setting at fault, from the outermost key; a list item is its index.
    pub path: Vec<String>,
    /// The bytes at fault within the setting's text.
    pub within: Option<Range<usize>>,
    pub message: String,
    pub help: Option<String>,
}

impl Invalid {
    /// A refusal that names its cause.
    pub fn new(message: impl Into<String>) -> Self {
        Self { path: Vec::new(), within: None, message: message.into(), help: None }
    }

    /// Places the refusal under `key`. Call it from the innermost key outwards.
    #[must_use]
    pub fn under(mut self, key: impl Display) -> Self {
        self.path.insert(0, key.to_string());
        self
    }

    /// Says how to put it right.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn within(mut self, bytes: Range<usize>) -> Self {
        self.within = Some(bytes);
        self
    }
}

/// Why a game could not be played to its end. It stops the run.
// Boxed, so that a move or a fault fits in registers.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Fault(Box<Cause>);

#[derive(Clone, Debug)]
struct Cause {
    message: String,
    forfeit: bool,
}

impl Fault {
    /// A fault that names its cause.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Cause { message: message.into(), forfeit: false }))
    }

    /// An outside bot's failure, which costs only the game that it is playing.
    pub fn forfeit(message: String) -> Self {
        Self(Box::new(Cause { message, forfeit: true }))
    }

    pub fn is_forfeit(&self) -> bool {
        self.0.forfeit
    }
}

/// The known name that `unknown` is most likely a slip for.
pub fn nearest<'a>(unknown: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let typed: String = unknown.to_lowercase().chars().take(100).collect();
    known
        .iter()
        .map(|name| (strsim::damerau_levenshtein(&typed, &name.as_ref().to_lowercase()), name.as_ref()))
        .filter(|(distance, name)| *distance <= (name.chars().count() / 3).max(1))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// Help for an unknown name: the near match if there is one, and the valid names.
pub fn suggest<S: AsRef<str>>(unknown: &str, known: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 60;
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if known.is_empty() {
        return tr!("there are none to choose from here", "ここには選べるものがありません");
    }
    let near = nearest(unknown, &known);
    let more = if known.len() > MOST_LISTED { ", ..." } else { "" };
    let listed = format!("{}{more}", known[..known.len().min(MOST_LISTED)].join(", "));
    match near {
        Some(name) => tr!(
            "did you mean `{name}`? The choices are: {listed}",
            "`{name}` の間違いではありませんか？ 選べるもの: {listed}"
        ),
        None => tr!("the choices are: {listed}", "選べるもの: {listed}"),
    }
}
