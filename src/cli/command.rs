//! The commands, with their help and examples. Each one's own flags are in its file.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::args::{LanguageFlag, Threads};
use super::check::CheckArgs;
use super::play::{AdviseArgs, PlayArgs};
use super::replay::ReplayArgs;
use super::report::{CompareArgs, ReportArgs};
use super::run::{MergeArgs, RunArgs, TaskArgs};
use super::slice::SliceArgs;
use super::solve::SolveArgs;
use super::train::TrainArgs;

/// A balancing lab for board-game designers
#[derive(Parser)]
#[command(
    name = "lab",
    version,
    after_help = "Start with:\n  lab new my_game\n  lab run my_game.toml --open\n\n日本語: lab --help --lang ja"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

macro_rules! examples {
    ($($example:literal),+) => { concat!("Examples:", $("\n  lab ", $example),+) };
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play an experiment, print the answer, and write tables, charts and a report
    #[command(after_help = examples!(
        "run experiments/tavern_bonus.toml --open",
        "run my_game.toml --games 1000 --set rules.goal=60 --name longer",
        "run my_game.toml --shard 1/3",
        "run my_game.toml --on slurm --shards 50 -- --partition=short --time=30"
    ))]
    Run(RunArgs),
    /// Validate an experiment and estimate its time, without writing anything
    #[command(after_help = examples!("check my_game.toml"))]
    Check(CheckArgs),
    /// Train a learned player, say how it plays, and save it
    #[command(after_help = examples!("train my_game.toml", "train my_game.toml --agent ace --save ace.bot"))]
    Train(TrainArgs),
    /// List the games, or one game's parameters, cards, agents, metrics, actions and features
    #[command(after_help = examples!("games", "games tavern", "games my_game.luau"))]
    Games {
        /// A game's name, such as tavern, or the path of a script
        name: Option<String>,
        #[command(flatten)]
        language: LanguageFlag,
    },
    /// Write a starter game and experiment that run as they are
    #[command(after_help = examples!("new my_game", "new bonuses --game tavern", "new --examples"))]
    New {
        /// The files' name: NAME.toml, and NAME.luau for a game of your own
        #[arg(required_unless_present = "examples")]
        name: Option<PathBuf>,
        /// Write the folder of example experiments instead
        #[arg(long, conflicts_with_all = ["name", "game"])]
        examples: bool,
        /// Write only an experiment, for this built-in game
        #[arg(long)]
        game: Option<String>,
        #[command(flatten)]
        language: LanguageFlag,
    },
    /// Print one game of an experiment, move by move
    #[command(after_help = examples!("replay experiments/tavern_bonus.toml --variant 3106 --game 17"))]
    Replay(ReplayArgs),
    /// Print the answer, and redraw the charts and the report from stored results, without playing
    #[command(after_help = examples!("report results/tavern_bonus --lang ja --open"))]
    Report(ReportArgs),
    /// Show what a change did to each figure, or set real games beside the simulation
    #[command(after_help = examples!(
        "compare results/my_game results/longer",
        "compare results/my_game",
        "compare results/my_game playtests.xlsx"
    ))]
    Compare(CompareArgs),
    /// Group the games that `lab run --per-game` stored, and get win rates and means
    #[command(after_help = examples!(
        "slice results/my_game --by character",
        "slice results/my_game --by rules.goal,ending --where \"rounds >= 10 and seat1_agent == 'greedy'\"",
        "slice results/my_game --by seat --show standing"
    ))]
    Slice(SliceArgs),
    /// Join shards, play the confirmation, and report
    #[command(after_help = examples!("merge a/results/my_game b/results/my_game --out ."))]
    Merge(MergeArgs),
    /// Solve a small game exactly
    #[command(after_help = examples!(
        "solve my_game.luau",
        "solve my_game.toml",
        "solve second_best --set rules.veto=false",
        "solve second_best --position B/WB/-/-/-/-/-/-",
        "solve blackjack --set rules.dealer_shows=one --json"
    ))]
    Solve(SolveArgs),
    /// Take a seat against an experiment's agents
    #[command(after_help = examples!("play my_game.toml --seat 2", "play my_game.toml --replay"))]
    Play(PlayArgs),
    /// Type the cards as they fall at a real table, and get advice
    #[command(after_help = examples!("advise flip7 --players 3", "advise flip7 --replay"))]
    Advise(AdviseArgs),
    /// Print the script that completes commands and flags in a shell
    #[command(after_help = examples!("completions bash > ~/.local/share/bash-completion/completions/lab", "completions fish | source"))]
    Completions { shell: clap_complete::Shell },
    /// One task of a job array
    #[command(hide = true)]
    Task(TaskArgs),
}

impl Command {
    pub fn threads(&self) -> Threads {
        match self {
            Self::Run(args) => args.threads,
            Self::Check(args) => args.threads,
            Self::Train(args) => args.threads,
            Self::Solve(args) => args.threads,
            Self::Slice(args) => args.threads,
            Self::Merge(args) => args.threads,
            Self::Task(args) => args.threads,
            _ => Threads::default(),
        }
    }
}
