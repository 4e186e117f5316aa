//! `lab play` and `lab advise`.

use std::io::{BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use lab_api::{Catalog, Error, Loader, Trainings};
use lab_experiment::{Override, PlanSource, Trial, VariantId};
use lab_play::{GameSpec, IfSaved, LoggedGame, ProposedVariant, Undoable, replay_log};
use lab_sim::{Refusal, normalised};
use lab_text::language::{Language, tr};
use lab_text::words::Noun;

use super::args::{ExperimentArgs, LanguageFlag};
use super::console::say;
use super::progress::ConsoleProgress;

#[derive(Args)]
pub(super) struct LogArgs {
    /// Where the game is saved [default: NAME.play.log or GAME.advise.log, here]
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Set the saved game aside, and begin another
    #[arg(long)]
    pub new: bool,
    /// Print the saved game from its start, and change nothing
    #[arg(long, conflicts_with = "new")]
    pub replay: bool,
}

#[derive(Args)]
pub(super) struct PlayArgs {
    #[command(flatten)]
    pub experiment: ExperimentArgs,
    /// Your seat, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    pub seat: Option<usize>,
    /// The variant's number in summary.csv [default: the baseline]
    #[arg(long, value_name = "V")]
    pub variant: Option<usize>,
    /// The game's number, which fixes the deal [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub game: Option<u64>,
    /// The line-up of a round robin, from 0 [default: 0 with --game, or else a new one each time]
    #[arg(long, value_name = "L")]
    pub lineup: Option<usize>,
    #[command(flatten)]
    pub log: LogArgs,
}

#[derive(Args)]
pub(super) struct AdviseArgs {
    /// The game: flip7
    pub game: String,
    /// Players at the table; seat 1 is dealt the first card [default: the game's usual number]
    #[arg(long, value_name = "N")]
    pub players: Option<String>,
    /// Change a rule, such as rules.target=150; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub language: LanguageFlag,
    #[command(flatten)]
    pub log: LogArgs,
}

pub(super) fn play(args: &PlayArgs, catalog: &Catalog) -> Result<(), Error> {
    // A log holds its own players.
    let experiment = if args.log.replay {
        args.experiment.load(catalog)
    } else {
        args.experiment.load_to_play(catalog, args.variant.unwrap_or(0), Trainings::First)
    };
    let plan = experiment?.plan;
    let baseline = plan.variants.iter().position(|variant| variant.baseline).unwrap_or(0);
    let clock = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64 % 1_000_000_000);
    let variant = args.variant.unwrap_or(baseline);
    let line_ups = plan.variants.get(variant).and_then(|_| plan.series(Trial::searched(VariantId(variant))).ok());
    let any_line_up = line_ups.filter(|_| args.game.is_none()).map_or(0, |all| clock as usize % all.len());
    let spec = GameSpec {
        proposal: ProposedVariant::of(&plan, VariantId(variant)),
        recipe: without_language_flags(plan.source),
        variant,
        game: args.game.unwrap_or(clock),
        line_up: Some(args.lineup.unwrap_or(any_line_up)),
        seat: Some(args.seat.unwrap_or(1)),
    };
    let fits = |saved: &GameSpec| {
        let unless_given = GameSpec {
            variant: args.variant.unwrap_or(saved.variant),
            proposal: if args.variant.is_some() { spec.proposal.clone() } else { saved.proposal.clone() },
            game: args.game.unwrap_or(saved.game),
            line_up: args.lineup.or(saved.line_up),
            seat: args.seat.or(saved.seat),
            ..spec.clone()
        };
        saved.seat.is_some() && in_any_language(&unless_given) == in_any_language(saved)
    };
    let log = Path::new(args.experiment.file.file_name().unwrap_or_default()).with_extension("play.log");
    play_logged(&spec, &fits, &args.log, &log, &args.experiment.exec.loader(catalog))
}

pub(super) fn advise(args: &AdviseArgs, catalog: &Catalog) -> Result<(), Error> {
    let players =
        args.players.iter().map(|players| Override::new("--players", format!("players={}", normalised(players))));
    let overrides: Vec<_> = args.set.iter().map(|set| Override::new("--set", set)).chain(players).collect();
    let spec = GameSpec {
        recipe: without_language_flags(PlanSource::of_game(&args.game, overrides)),
        variant: 0,
        proposal: None,
        game: 0,
        line_up: None,
        seat: None,
    };
    let fits = |saved: &GameSpec| {
        *saved == spec || (spec.recipe.overrides.is_empty() && saved.recipe.texts == spec.recipe.texts)
    };
    let log = PathBuf::from(format!("{}.advise.log", args.game));
    play_logged(&spec, &fits, &args.log, &log, &Loader::new(catalog))
}

fn sets_language(assignment: &str) -> bool {
    assignment.split_once('=').is_some_and(|(key, _)| key.trim() == "lang")
}

/// The language is no part of a game, so a log does not keep it.
fn without_language_flags(mut recipe: PlanSource) -> PlanSource {
    recipe.overrides.retain(|given| !sets_language(&given.assignment));
    recipe
}

/// What must be the same for a game to be resumed: all but `lang`, whether in a flag or in the experiment.
fn in_any_language(spec: &GameSpec) -> GameSpec {
    let mut recipe = without_language_flags(spec.recipe.clone());
    if let Some(text) = recipe.texts.get_mut(&recipe.file) {
        let others: Vec<&str> = text.lines().filter(|line| !sets_language(line)).collect();
        *text = others.join("\n").as_str().into();
    }
    GameSpec { recipe, ..spec.clone() }
}

/// Resumes the game in the log if it `fits` what was asked for, or else begins `spec`.
fn play_logged(
    spec: &GameSpec,
    fits: &dyn Fn(&GameSpec) -> bool,
    args: &LogArgs,
    usual_log: &Path,
    loader: &Loader<'_>,
) -> Result<(), Error> {
    let log = args.log.as_deref().unwrap_or(usual_log);
    if args.replay {
        return print_position(&mut replay_log(log, loader)?);
    }
    let if_saved = if args.new { IfSaved::SetAside } else { IfSaved::Resume(fits) };
    let logged = LoggedGame::open(log, spec, if_saved, loader, &ConsoleProgress::new(true))?;
    say(&match logged.resumed_after {
        Some(lines) => {
            let lines = match Language::current() {
                Language::English => Noun::Line.counted(lines as u64),
                Language::Japanese => format!("{lines}行"),
            };
            tr!("Resumed {} after {lines}.", "{} の続きから再開します（入力済み{lines}）。", log.display())
        }
        None => tr!("A new game, saved in {}.", "新しいゲームです。{} に保存します。", log.display()),
    })?;
    converse(logged)
}

fn print_position(game: &mut Undoable) -> Result<(), Error> {
    let news: String = game.inner.news().into_iter().map(|line| line + "\n").collect();
    say(&format!("{news}\n{}", game.inner.show().trim_start()))
}

fn converse(mut logged: LoggedGame) -> Result<(), Error> {
    let commands = tr!(
        "Also: hint, undo, redo, help, quit. Every entry is saved at once.",
        "ほかに hint（ヒント）、undo（取り消し）、redo（やり直し）、help（説明）、quit（終了）が使えます。入力はすぐに保存されます。"
    );
    let help = format!("{}\n{commands}", logged.game.inner.help());
    say(&help)?;
    print_position(&mut logged.game)?;
    while let Some(line) = prompt() {
        let answer = match line.as_str() {
            "quit" | "q" | "exit" => break,
            "" => Ok(logged.game.inner.show()),
            "help" => Ok(help.clone()),
            "hint" | "?" => logged.game.inner.hint(),
            typed => match logged.game.enter(typed) {
                Ok(entry) => {
                    logged.save(&entry)?;
                    print_position(&mut logged.game)?;
                    continue;
                }
                Err(refusal) => Err(refusal),
            },
        };
        match answer {
            Ok(text) => say(&text)?,
            Err(Refusal::Impossible(reason)) => say(&tr!("Refused: {reason}.", "入力できません: {reason}。"))?,
            Err(Refusal::Fault(fault)) => return Err(Error::run_time(fault)),
        }
    }
    Ok(())
}

/// The next line typed, or `None` at the end of the input.
fn prompt() -> Option<String> {
    let mut input = std::io::stdin().lock();
    if input.is_terminal() {
        drop(write!(std::io::stderr(), "> "));
    }
    let mut line = Vec::new();
    input.read_until(b'\n', &mut line).ok().filter(|&bytes| bytes > 0)?;
    Some(normalised(&String::from_utf8_lossy(&line)).trim_start_matches('\u{feff}').to_owned())
}
