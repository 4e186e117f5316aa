//! The games that a program has.

use lab_engine::Invalid;
use lab_text::language::tr;

use super::Entry;

/// The games that experiment files can name.
#[derive(Clone, Default)]
pub struct GameRegistry(Vec<Entry>);

impl GameRegistry {
    /// Adds a game, in place of any of the same name.
    #[must_use]
    pub fn with(mut self, entry: Entry) -> Self {
        self.0.retain(|other| other.info().name != entry.info().name);
        self.0.push(entry);
        self
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The refusal for a game that lacks something, which names the games that `have` it.
    pub fn lacks(&self, what: &str, game: &Entry, have: fn(&Entry) -> bool) -> Invalid {
        let others: Vec<&str> =
            self.0.iter().filter(|entry| have(entry)).map(|entry| entry.info().name.as_str()).collect();
        Invalid::new(tr!("`{}` has no {what}", "`{}` には{what}がありません", game.info().name)).help(tr!(
            "these have one: {}",
            "使えるゲーム: {}",
            others.join(", ")
        ))
    }

    pub fn find(&self, name: &str) -> Result<&Entry, Invalid> {
        let found = self.0.iter().find(|entry| entry.info().name == name).ok_or_else(|| {
            let names = self.0.iter().map(|entry| &entry.info().name);
            Invalid::new(tr!("unknown game `{name}`", "`{name}` というゲームはありません"))
                .help(lab_engine::suggest(name, names))
        })?;
        lab_agents::registry::check_names(found.info())?;
        Ok(found)
    }
}
