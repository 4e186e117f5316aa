//! Which language the user has asked for. It is settled before anything is loaded, so that a refusal is in it too.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::ValueEnum;
use lab_cluster::{Shard, Wave};
use lab_experiment::PlanSource;
use lab_output::MANIFEST;
use lab_text::language::Language;

use super::args::ExperimentArgs;
use super::command::Command;

/// Sets the language of messages: by `--lang`, else `--set`, else the experiment or its results, else `LAB_LANG`.
pub(super) fn choose(command: &Command) {
    asked_in(command).or_else(of_environment).unwrap_or_default().use_for_messages();
}

/// A request for help is not parsed, so its words are searched for `--lang`.
pub(super) fn of_help(arguments: &[OsString]) -> Language {
    let words: Vec<&str> = arguments.iter().filter_map(|word| word.to_str()).flat_map(|word| word.split('=')).collect();
    let asked = words.windows(2).find(|pair| pair[0] == "--lang").and_then(|pair| named(pair[1]));
    asked.or_else(of_environment).unwrap_or_default()
}

fn of_environment() -> Option<Language> {
    named(&std::env::var("LAB_LANG").ok()?)
}

fn asked_in(command: &Command) -> Option<Language> {
    match command {
        Command::Run(args) => of_experiment(&args.experiment),
        Command::Check(args) => of_experiment(&args.experiment),
        Command::Train(args) => of_experiment(&args.experiment),
        Command::Replay(args) => of_experiment(&args.experiment),
        Command::Play(args) => of_experiment(&args.experiment),
        Command::Advise(args) => args.language.lang.or_else(|| last_assigned(args.set.iter())),
        Command::Games { language, .. } | Command::New { language, .. } => language.lang,
        Command::Report(args) => args.lang.or_else(|| of_results(&args.dir)),
        Command::Slice(args) => args.lang.or_else(|| of_results(&args.dir)),
        Command::Compare(args) => {
            let latest = args.after.as_deref().filter(|after| after.is_dir()).unwrap_or(&args.before);
            args.lang.or_else(|| of_results(latest))
        }
        Command::Merge(args) => args.language.lang.or_else(|| of_recipe(&Shard::any_in(&args.dirs)?.source)),
        Command::Task(args) => of_recipe(&Wave::read(&args.dir).ok()?.source),
        Command::Solve(args) if Path::new(&args.game).extension().is_some() => {
            of_recipe(&PlanSource::of_file(Path::new(&args.game), args.overrides()))
        }
        // The built-in games' solvers have no Japanese, and would mix the two.
        Command::Solve(_) | Command::Completions { .. } => Some(Language::English),
    }
}

fn of_experiment(args: &ExperimentArgs) -> Option<Language> {
    of_recipe(&PlanSource::of_file(&args.file, args.overrides()))
}

fn of_recipe(recipe: &PlanSource) -> Option<Language> {
    let in_file = || match recipe.texts.get(&recipe.file) {
        Some(text) => in_toml(text),
        None => in_toml(&read(&recipe.folder.join(&recipe.file))?),
    };
    last_assigned(recipe.overrides.iter().map(|setting| &setting.assignment)).or_else(in_file)
}

/// A manifest says English even if nobody asked for that, so then `LAB_LANG` decides, as it did for the run.
fn of_results(folder: &Path) -> Option<Language> {
    #[derive(serde::Deserialize)]
    struct Manifest {
        lang: Language,
    }
    let manifest: Manifest = serde_json::from_str(&read(&folder.join(MANIFEST))?).ok()?;
    Some(manifest.lang).filter(|&language| language != Language::English)
}

/// As much as can be made out. A pipe is left alone, since it can be read only once.
fn read(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    path.is_file().then(|| File::open(path))?.ok()?.take(lab_sheet::MOST_BYTES).read_to_end(&mut bytes).ok()?;
    Some(lab_sheet::decode(&bytes, None).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).replace('\0', "")))
}

fn in_toml(text: &str) -> Option<Language> {
    match text.parse::<toml::Table>() {
        Ok(table) => named(table.get("lang")?.as_str()?),
        Err(_) => text.lines().find_map(assigned),
    }
}

fn last_assigned<'a>(assignments: impl DoubleEndedIterator<Item = &'a String>) -> Option<Language> {
    assignments.rev().find_map(|assignment| assigned(assignment))
}

/// Reads `lang = "ja"` whatever its quotes are, since they may be the very mistake to be reported.
fn assigned(line: &str) -> Option<Language> {
    let (key, value) = line.split('#').next()?.split_once(['=', '＝'])?;
    let [key, value] = [key, value].map(|text| text.trim_matches(|c: char| !c.is_alphanumeric()));
    named(value).filter(|_| key == "lang")
}

fn named(code: &str) -> Option<Language> {
    Language::from_str(code, true).ok()
}
