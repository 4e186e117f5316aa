//! What an experiment is loaded from, in a form that can be stored and loaded again elsewhere.

use std::path::{Path, PathBuf};

use lab_text::language::tr;
use lab_text::toml;
use serde::{Deserialize, Serialize};

use super::document::TomlNode;
use super::files::{Binaries, Texts};
use super::keys::file_keys;
use super::source::{InputError, SourceFile};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanSource {
    /// As it was named on the command line.
    pub named: String,
    /// Where its paths start from.
    pub folder: PathBuf,
    /// The experiment's own name among `texts`.
    pub file: String,
    pub overrides: Vec<Override>,
    /// The files read so far.
    pub texts: Texts,
    #[serde(default, skip_serializing_if = "Binaries::is_empty")]
    pub binaries: Binaries,
}

/// A setting given on the command line. It overrides the file and its cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Override {
    /// The flag that gave it, for error messages.
    pub flag: String,
    /// `PATH=VALUE`.
    pub assignment: String,
}

impl PlanSource {
    /// An experiment file, or a script alone for its default experiment.
    pub fn of_file(path: &Path, overrides: Vec<Override>) -> Self {
        let (folder, file) = match (path.parent(), path.file_name()) {
            (Some(folder), Some(file)) => (folder.to_owned(), file.to_string_lossy().into_owned()),
            _ => (PathBuf::new(), path.to_string_lossy().into_owned()),
        };
        let named = path.display().to_string();
        if file.ends_with(lab_script::EXTENSION) {
            return Self { named, folder, ..Self::of_game(&file, overrides) };
        }
        Self { named, folder, file, overrides, texts: Texts::new(), binaries: Binaries::new() }
    }

    /// The experiment that names only this game or script.
    pub fn of_game(game: &str, overrides: Vec<Override>) -> Self {
        Self { overrides, ..Self::of_text("the command line", &format!("game = {}", toml::string(game))) }
    }

    pub fn of_text(name: &str, text: &str) -> Self {
        let texts = Texts::from([(name.to_owned(), text.into())]);
        Self {
            named: name.to_owned(),
            folder: PathBuf::new(),
            file: name.to_owned(),
            overrides: Vec::new(),
            texts,
            binaries: Binaries::new(),
        }
    }
}

impl Override {
    pub fn new(flag: &str, assignment: impl Into<String>) -> Self {
        Self { flag: flag.to_owned(), assignment: assignment.into() }
    }

    /// As it was typed.
    pub fn arguments(&self) -> [String; 2] {
        let value = self
            .assignment
            .split_once('=')
            .filter(|_| self.flag != "--set")
            .map_or(self.assignment.as_str(), |(_, value)| value);
        [self.flag.clone(), value.to_owned()]
    }

    pub(crate) fn parse(&self) -> Result<TomlNode, InputError> {
        let Some((path, value)) = self.assignment.split_once('=') else {
            let error =
                InputError::new(tr!("`{} {}` has no value", "`{} {}` に値がありません", self.flag, self.assignment));
            return Err(error.help(tr!(
                "write PATH=VALUE, such as `--set rules.display=5`",
                "`--set rules.display=5` のように、パス=値 の形で書いてください"
            )));
        };
        let parse = |value: &str| TomlNode::parse(&SourceFile::new(&self.flag, format!("{} = {value}", path.trim())));
        // A shell strips quotes, so a bare word is taken as text.
        let is_word = value.starts_with(char::is_alphabetic);
        let as_text = |error| if is_word { parse(&toml::string(value)) } else { Err(error) };
        let node = parse(value).or_else(as_text)?.with_paths_split(&self.flag)?;
        node.allow_keys(&self.flag, &file_keys())?;
        Ok(node)
    }
}
