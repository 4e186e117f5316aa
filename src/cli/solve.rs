//! `lab solve`.

use std::path::PathBuf;

use clap::Args;
use lab_api::{Catalog, Error, SolveCommand};
use lab_experiment::Override;

use super::args::{LanguageFlag, Threads};
use super::console::say;
use super::print::print_report;
use super::progress::ConsoleProgress;

#[derive(Args)]
pub(super) struct SolveArgs {
    /// A script, an experiment on one, or second_best or blackjack
    pub game: String,
    /// Change a rule, such as rules.veto=false; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// In second_best, value this position and its moves, and write nothing
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Whose turn it is, where the position does not say
    #[arg(long, value_name = "B|W", requires = "position")]
    pub to_move: Option<String>,
    /// Print JSON instead of words
    #[arg(long)]
    pub json: bool,
    /// Where results/ and plots/ go
    #[arg(long, value_name = "ROOT", default_value = ".")]
    pub out: PathBuf,
    /// The folder name under results/ and plots/ [default: GAME_solved]
    #[arg(long)]
    pub name: Option<String>,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    pub language: LanguageFlag,
    #[command(flatten)]
    pub threads: Threads,
}

impl SolveArgs {
    pub fn overrides(&self) -> Vec<Override> {
        let sets = self.set.iter().map(|assignment| Override::new("--set", assignment));
        sets.chain(self.language.as_override()).collect()
    }
}

pub(super) fn solve(args: &SolveArgs, catalog: &Catalog) -> Result<(), Error> {
    let command = SolveCommand {
        game: &args.game,
        overrides: args.overrides(),
        position: args.position.as_deref(),
        to_move: args.to_move.as_deref(),
        root: args.out.clone(),
        name: args.name.clone(),
    };
    let solved = command.solve(catalog, &ConsoleProgress::new(args.quiet).options())?;
    match &solved.saved_report {
        _ if args.json => say(&solved.json),
        Some(saved_report) => print_report(saved_report, false),
        None => say(&solved.text),
    }
}
