//! The command line: it parses, calls and prints.

mod args;
mod check;
mod command;
mod console;
mod examples;
mod games;
mod interrupt;
mod japanese_help;
mod language;
mod new;
mod play;
mod print;
mod progress;
mod replay;
mod report;
mod run;
mod slice;
mod solve;
mod train;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use lab_api::{Catalog, Error};
use lab_text::language::Language;

use command::{Cli, Command};

/// Runs the `lab` command line over the games of `catalog`. `arguments` starts with the program's name.
///
/// The exit status is 0 when done, 1 for a failure at run time or a goal not shown to be met under
/// `--strict`, 2 for bad input, and 130 when interrupted.
pub fn main(catalog: &Catalog, arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(help) if help.kind() == ErrorKind::DisplayHelp && language::of_help(&arguments) == Language::Japanese => {
            return exit_status(console::say(&japanese_help::translated(&help.render().to_string())));
        }
        Err(error) => {
            drop(error.print());
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    language::choose(&cli.command);
    interrupt::listen(matches!(cli.command, Command::Run(_) | Command::Merge(_) | Command::Train(_)));
    exit_status(cli.command.threads().install(|| execute(cli.command, catalog)))
}

fn exit_status(outcome: Result<(), Error>) -> ExitCode {
    outcome.map_or_else(|error| console::fail(&error), |()| ExitCode::SUCCESS)
}

fn execute(command: Command, catalog: &Catalog) -> Result<(), Error> {
    let _bots = lab_agents::BotSession;
    match command {
        Command::Run(args) => run::run(&args, catalog),
        Command::Check(args) => check::check(&args, catalog),
        Command::Train(args) => train::train(&args, catalog),
        Command::Games { name, .. } => games::games(name.as_deref(), catalog),
        Command::New { name: None, .. } => examples::write(),
        Command::New { name: Some(name), game, language, .. } => {
            new::new(&name, game.as_deref(), language.lang, catalog)
        }
        Command::Replay(args) => replay::replay(&args, catalog),
        Command::Solve(args) => solve::solve(&args, catalog),
        Command::Report(args) => report::report(&args),
        Command::Compare(args) => report::compare(&args),
        Command::Slice(args) => slice::slice(&args),
        Command::Merge(args) => run::merge(&args, catalog),
        Command::Task(args) => run::task(&args, catalog),
        Command::Play(mut args) => {
            // It must stay out of the recipe in the log, so that a saved game resumes in either language.
            args.experiment.language.lang = None;
            play::play(&args, catalog)
        }
        Command::Advise(args) => play::advise(&args, catalog),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lab", &mut script);
            console::say(&String::from_utf8_lossy(&script))
        }
    }
}
