//! Loading an experiment.

use std::path::Path;

use lab_experiment::{InputError, Override, Plan, PlanSource};
use lab_text::language::tr;
use lab_text::shell::command_line;

use super::catalog::Catalog;
use super::error::Error;

/// An experiment whose every variant has been checked, ready to [run](Experiment::run).
#[derive(Clone)]
pub struct Experiment {
    #[doc(hidden)]
    pub plan: Plan,
}

impl Experiment {
    /// Settings that are accepted, but are probably not what was meant.
    pub fn warnings(&self) -> &[String] {
        &self.plan.warnings
    }
}

/// Loads experiments on the games of a [`Catalog`].
#[derive(Clone)]
#[must_use]
pub struct Loader<'a> {
    #[doc(hidden)]
    pub catalog: &'a Catalog,
    overrides: Vec<Override>,
    allow_exec: bool,
}

impl<'a> Loader<'a> {
    /// One that overrides nothing, and lets no outside bot start.
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, overrides: Vec::new(), allow_exec: false }
    }

    /// Overrides a setting as `--set` does: `"rules.display=5"`.
    pub fn set(self, assignment: &str) -> Self {
        self.overriding(Override::new("--set", assignment))
    }

    #[doc(hidden)]
    pub fn overriding(mut self, setting: Override) -> Self {
        self.overrides.push(setting);
        self
    }

    /// Whether an experiment may start the programs that its `process` agents name.
    pub fn allow_exec(self, allow_exec: bool) -> Self {
        Self { allow_exec, ..self }
    }

    /// Loads an experiment file, or a script alone for its default experiment.
    ///
    /// # Errors
    /// When it is invalid, or would start a program without leave.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<Experiment, Error> {
        self.recipe(&PlanSource::of_file(path.as_ref(), self.overrides.clone()))
    }

    /// Loads an experiment from its TOML. Paths in it start from the current folder.
    ///
    /// # Errors
    /// When it is invalid, or would start a program without leave.
    pub fn text(&self, toml: &str) -> Result<Experiment, Error> {
        self.recipe(&PlanSource { overrides: self.overrides.clone(), ..PlanSource::of_text("experiment", toml) })
    }

    /// Loads one that was stored whole, with its own overrides.
    #[doc(hidden)]
    pub fn recipe(&self, recipe: &PlanSource) -> Result<Experiment, Error> {
        let plan = Plan::load(recipe, &self.catalog.0)?;
        if !self.allow_exec && !plan.programs.is_empty() {
            let programs: String = plan.programs.iter().map(|program| format!("\n  {}", shown(program))).collect();
            let error = InputError::new(tr!(
                "this experiment would start, with your rights:{programs}",
                "この実験は、あなたの権限で次のプログラムを起動します:{programs}"
            ));
            return Err(error
                .help(tr!(
                    "if you trust that, run it again with --allow-exec",
                    "信頼できる場合は、--allow-exec を付けてもう一度実行してください"
                ))
                .into());
        }
        Ok(Experiment { plan })
    }
}

/// A command in which no character can hide its neighbours on a terminal.
fn shown(program: &[String]) -> String {
    let visible = |character: char| match character {
        '"' | '\'' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    let words: Vec<String> = program.iter().map(|word| word.chars().map(visible).collect()).collect();
    let (name, arguments) = words.split_at(words.len().min(1));
    format!("{} {}", command_line(name), command_line(arguments)).trim_end().to_owned()
}
