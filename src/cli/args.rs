use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::Failure;
use crate::experiment::{InputError, Override, Plan, Recipe, Stage};
use crate::sim::Catalog;
use crate::words::command_line;

/// A balancing lab for board-game designers
#[derive(Parser)]
#[command(name = "lab", version, after_help = "Start with: lab new my_game")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play an experiment, print the answer, and write tables and charts
    #[command(after_help = "Example: lab run experiments/tavern_bonus.toml --games 1000 --set rules.display=5")]
    Run(RunArgs),
    /// Validate an experiment and estimate its time, without writing anything
    Check(CheckArgs),
    /// List the games, or one game's parameters, cards, agents, metrics, actions and features
    Games {
        /// A game's name, such as tavern, or the path of a script
        name: Option<String>,
    },
    /// Write a starter game and experiment that run as they are
    #[command(after_help = "Examples: lab new my_game; lab new bonuses --game tavern")]
    New {
        /// The files' name: NAME.toml, and NAME.luau for a game of your own
        name: PathBuf,
        /// Write only an experiment, for this built-in game
        #[arg(long)]
        game: Option<String>,
    },
    /// Print one game of an experiment, move by move
    #[command(after_help = "Example: lab replay experiments/tavern_bonus.toml --variant 3106 --game 17")]
    Replay(ReplayArgs),
    /// Print the answer and redraw the charts from stored results, without playing
    #[command(after_help = "Example: lab report results/tavern_bonus")]
    Report(ReportArgs),
    /// Solve a small game exactly
    #[command(
        after_help = "Examples: lab solve second_best --set rules.veto=false; lab solve second_best --position B/WB/-/-/-/-/-/-"
    )]
    Solve(SolveArgs),
}

#[derive(Args)]
pub(super) struct Experiment {
    /// The experiment file, or a script alone for its default experiment
    pub file: PathBuf,
    /// Games for each variant, instead of the file's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,
    /// The seed, instead of the file's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Override any setting of the file, such as rules.display=5; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    pub exec: Exec,
}

#[derive(Args)]
pub(super) struct Exec {
    /// Let the experiment start the programs that its `process` agents name
    #[arg(long)]
    pub allow_exec: bool,
}

impl Exec {
    /// Loads an experiment, unless it would start programs without leave.
    pub fn load(&self, recipe: &Recipe, catalog: &Catalog) -> Result<Plan, Failure> {
        let plan = Plan::load(recipe, catalog)?;
        if !self.allow_exec && !plan.programs.is_empty() {
            let shown = |program: &Vec<String>| {
                let words = program.iter().map(|word| word.chars().flat_map(visible).collect::<String>());
                format!("\n  {}", command_line(words))
            };
            let programs: String = plan.programs.iter().map(shown).collect();
            return Err(InputError::new(format!("this experiment would start, with your rights:{programs}"))
                .help("if you trust that, run it again with --allow-exec")
                .into());
        }
        Ok(plan)
    }
}

/// A character that cannot hide its neighbours on a terminal.
fn visible(character: char) -> Vec<char> {
    if matches!(character, '"' | '\'' | '\\') { vec![character] } else { character.escape_debug().collect() }
}

impl Experiment {
    pub fn load(&self, catalog: &Catalog) -> Result<Plan, Failure> {
        let flags = [("--games", &self.games), ("--seed", &self.seed)]
            .into_iter()
            .filter_map(|(flag, value)| Some(Override::new(flag, format!("{}={}", &flag[2..], value.as_ref()?))));
        let sets = self.set.iter().map(|assignment| Override::new("--set", assignment));
        let plan = self.exec.load(&Recipe::of_file(&self.file, sets.chain(flags).collect()), catalog)?;
        super::warn(&plan.warnings);
        Ok(plan)
    }

    /// The arguments that name this very experiment.
    pub fn arguments(&self) -> Vec<String> {
        let flags =
            self.games.iter().map(|games| ("--games", games)).chain(self.seed.iter().map(|seed| ("--seed", seed)));
        let flags = flags.chain(self.set.iter().map(|set| ("--set", set)));
        let words = flags.flat_map(|(flag, value)| [flag.to_owned(), value.clone()]);
        std::iter::once(self.file.display().to_string())
            .chain(words)
            .chain(self.exec.allow_exec.then(|| "--allow-exec".to_owned()))
            .collect()
    }
}

#[derive(Args)]
pub(super) struct Threads {
    /// Threads to play on [default: all cores]. Results do not depend on it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn install(&self, work: impl FnOnce() -> Result<(), Failure> + Send) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .stack_size(8 << 20)
            .build();
        pool.map_err(|error| Failure::RunTime(format!("cannot start the threads: {error}. Try a lower --threads")))?
            .install(work)
    }
}

#[derive(Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pub experiment: Experiment,
    #[command(flatten)]
    pub threads: Threads,
    /// Where results/ and plots/ go
    #[arg(long, value_name = "ROOT", default_value = ".")]
    pub out: PathBuf,
    /// The folder name under results/ and plots/ [default: the file's name]
    #[arg(long)]
    pub name: Option<String>,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
    /// Forget the games of earlier runs, and play them all again
    #[arg(long)]
    pub fresh: bool,
    /// Exit with status 1 unless the goal is shown to be met
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    pub experiment: Experiment,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub(super) struct ReplayArgs {
    #[command(flatten)]
    pub experiment: Experiment,
    /// The variant's number in summary.csv, from 0
    #[arg(long, value_name = "V", default_value_t = 0)]
    pub variant: usize,
    /// The game's number, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub game: u64,
    /// Which stage's game
    #[arg(long, value_enum, default_value = "search")]
    pub stage: Stage,
    /// The line-up of a round robin, from 0
    #[arg(long, value_name = "L", default_value_t = 0)]
    pub lineup: usize,
    /// The name of a robustness table [default for that stage: the first]
    #[arg(long, value_name = "NAME")]
    pub robustness: Option<String>,
}

#[derive(Args)]
pub(super) struct ReportArgs {
    /// A results/NAME folder
    pub dir: PathBuf,
    /// Draw into ROOT/plots/NAME, instead of beside the results
    #[arg(long, value_name = "ROOT")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct SolveArgs {
    /// A game with a solver, such as second_best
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
