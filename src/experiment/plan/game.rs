//! Finds the game that an experiment names: one of the catalog, or a script.

use std::path::Path;

use lab_engine::Settings;
use lab_script::EXTENSION;
use lab_sim::{Entry, GameRegistry};
use lab_text::language::tr;

use crate::goal::metric_names::ensure_metric_names_free;
use crate::input::files::{Binaries, Files, Texts};
use crate::input::source::InputError;

/// A script's path starts from the current folder.
pub fn find_game(name: &str, catalog: &GameRegistry) -> Result<Entry, InputError> {
    game_among(name, &mut Files::new(Path::new(""), Texts::new(), Binaries::new()), catalog)
}

pub(crate) fn game_among(name: &str, files: &mut Files, catalog: &GameRegistry) -> Result<Entry, InputError> {
    let game = built_in_or_script(name, files, catalog)?;
    let info = game.info();
    ensure_metric_names_free(info, info.cards(&Settings::defaults(&info.params)))?;
    Ok(game)
}

fn built_in_or_script(name: &str, files: &mut Files, catalog: &GameRegistry) -> Result<Entry, InputError> {
    match catalog.find(name) {
        Ok(entry) => Ok(entry.clone()),
        Err(_) if name.ends_with(EXTENSION) => load_script(name, files),
        Err(unknown) => {
            let help = tr!(
                "{}. A script's name ends in {EXTENSION}",
                "{}。スクリプトなら、名前の末尾は {EXTENSION} です",
                unknown.help.clone().unwrap_or_default()
            );
            Err(unknown.help(help).into())
        }
    }
}

fn load_script(path: &str, files: &mut Files) -> Result<Entry, InputError> {
    let source = files.read(path)?;
    let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
    lab_script::load(&name, source.text()).map_err(|invalid| match invalid.within.clone() {
        Some(line) => source.span(line).error(invalid.message),
        None => invalid.into(),
    })
}
