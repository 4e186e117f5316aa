//! `lab solve`.

use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use lab_api::{Catalog, Error, SolveCommand};
use lab_solve::SolveRequest;

use super::args::Threads;
use super::console::say;
use super::print::print_report;
use super::progress::ConsoleProgress;

#[derive(Args)]
pub(super) struct SolveArgs {
    /// A game with a solver, second_best or blackjack
    pub game: String,
    /// Change a rule, such as rules.veto=false; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Value this position and its moves, and write nothing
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
    pub threads: Threads,
}

pub(super) fn solve(args: &SolveArgs, catalog: &Catalog) -> Result<(), Error> {
    let bar = if args.quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
    let style = ProgressStyle::with_template("solving {wide_bar} {human_pos}/{human_len} positions");
    bar.set_style(style.unwrap_or(ProgressStyle::default_bar()));
    let progress = |done, all| {
        bar.set_length(all);
        bar.set_position(done);
    };
    let command = SolveCommand {
        game: &args.game,
        rules: &args.set,
        request: SolveRequest {
            position: args.position.as_deref(),
            to_move: args.to_move.as_deref(),
            progress: &progress,
        },
        root: args.out.clone(),
        name: args.name.clone(),
    };
    let solved = command.solve(catalog, &ConsoleProgress::new(true).options());
    bar.finish_and_clear();
    let solved = solved?;
    match &solved.saved_report {
        _ if args.json => say(&solved.json),
        Some(saved_report) => print_report(saved_report, false),
        None => say(&solved.text),
    }
}
