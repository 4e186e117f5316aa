//! `lab new`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use lab_api::{Catalog, Error};
use lab_engine::{GameInfo, Kind};
use lab_experiment::InputError;
use lab_output::folder_name_fault;
use lab_script::EXTENSION;
use lab_text::language::{Language, local, tr};
use lab_text::shell::command_line;
use lab_text::toml;

use super::console::say;

const GAME: &str = include_str!("../../templates/starter.luau");
const EXPERIMENT: &str = include_str!("../../templates/starter.toml");
const TYPES: &str = include_str!("../../templates/lab.d.luau");
/// A starter sweeps at most this many values of one parameter.
const MOST_VALUES: i64 = 4096;

pub(super) fn new(name: &Path, game: Option<&str>, language: Option<Language>, catalog: &Catalog) -> Result<(), Error> {
    let no_name = || {
        InputError::new(tr!("`{}` is no file name", "`{}` はファイル名に使えません", name.display()))
            .help(tr!("try `lab new my_game`", "`lab new my_game` のように指定してください"))
    };
    let stem = name.file_name().ok_or_else(no_name)?.to_string_lossy();
    let stem = stem.trim_end_matches(".toml").trim_end_matches(EXTENSION);
    // It is the name of the experiment's runs too.
    if let Some(fault) = folder_name_fault(stem) {
        let error = InputError::new(tr!(
            "`{stem}` cannot be a file's name: {fault}",
            "`{stem}` はファイル名に使えません: {fault}"
        ));
        return Err(error.help(tr!("choose another name", "別の名前にしてください")).into());
    }
    let (script, experiment) = (format!("{stem}{EXTENSION}"), name.with_file_name(format!("{stem}.toml")));
    // So that the command it suggests next is in the same language.
    let first_line = if language == Some(Language::Japanese) { "lang = \"ja\"\n" } else { "" };
    let mut files: Vec<(PathBuf, String)> = Vec::new();
    if let Some(game) = game {
        let starter = built_in_starter(catalog.0.find(game).map_err(InputError::from)?.info());
        files.push((experiment.clone(), format!("{first_line}{starter}")));
    } else {
        files.push((name.with_file_name(&script), GAME.to_owned()));
        let starter = EXPERIMENT.replace("\"starter.luau\"", &toml::string(&script));
        let starter = starter.replace("Is turn order fair?", &tr!("Is turn order fair?", "手番順は公平か"));
        files.push((experiment.clone(), format!("{first_line}{starter}")));
        let types = name.with_file_name("lab.d.luau");
        files.extend((!types.exists()).then(|| (types, TYPES.to_owned())));
    }
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.exists()) {
        return Err(InputError::new(tr!("{} exists already", "{} はすでにあります", taken.display()))
            .help(tr!("choose another name", "別の名前にしてください"))
            .into());
    }
    for (path, text) in &files {
        write_new(path, text.as_bytes()).map_err(|error| cannot_write(path, &error))?;
    }
    let written: Vec<String> = files.iter().map(|(path, _)| path.display().to_string()).collect();
    say(&tr!(
        "Wrote {}.\nNext: lab run {}",
        "{} を作成しました。\n次に実行するコマンド: lab run {}",
        written.join(", "),
        command_line([experiment.display().to_string()])
    ))
}

/// It fails if the file exists.
pub(super) fn write_new(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    File::create_new(path)?.write_all(bytes)
}

pub(super) fn cannot_write(path: &Path, error: &std::io::Error) -> InputError {
    InputError::new(tr!("cannot write {}: {error}", "{} に書き込めません: {error}", path.display()))
        .help(tr!("choose a folder that you can write to", "書き込めるフォルダを選んでください"))
}

/// An experiment that sweeps the game's first whole-number or packed parameter, with the others at hand.
fn built_in_starter(info: &GameInfo) -> String {
    let sweep = info.params.iter().find_map(|param| {
        let (from, to, step) = match (&param.kind, param.default.as_ref()?.as_int()?) {
            (Kind::Packed(fields), _) => (0, ((1 << fields.len()) - 1).min(MOST_VALUES - 1), 1),
            (Kind::Int(range), usual) => {
                let from = (usual / 2).max(*range.start());
                let step = (usual / 8).max(1);
                let furthest = (usual + usual / 2 + 1).min(*range.end());
                (from, furthest - (furthest - from) % step, step)
            }
            _ => return None,
        };
        Some(format!("rules.{} = {{ from = {from}, to = {to}, step = {step} }}\n", param.name))
    });
    let plain = info.params.iter().filter(|param| !matches!(param.kind, Kind::Deck(_)));
    let rules: String = plain
        .filter_map(|param| {
            Some(format!("# {} = {}  # {}\n", toml::key(&param.name), param.default.as_ref()?.to_toml(), param.help))
        })
        .collect();
    let question = || tr!("{}: is turn order fair?", "{}: 手番順は公平か", local(&info.title));
    let title = toml::string(&Language::current().speak(&info.glossary(), question));
    let name = &info.name;
    format!(
        "# `lab games {name}` lists every rule, card and agent.\ntitle = {title}\ngame = \"{name}\"\nplayers = {}\n\
         games = \"auto\"  # the leaders are replayed until the question is decided\n\n\
         [rules]\n{rules}\n[table]\nagents = [\"{}\"]  # one name fills every seat\n\n\
         [sweep]  # the values to try\n{}\n\
         [search]  # games go to the variants still in contention\nmethod = \"race\"\nbudget = 4_000_000\n",
        info.usual_players,
        info.default_agent,
        sweep.unwrap_or_default(),
    )
}
