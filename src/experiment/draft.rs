//! Settings while patches are being laid over them.

use std::sync::Arc;

use super::assign::{Ranges, empty_table, incomplete_card, missing, set};
use super::cast::{Cast, Casting};
use super::expect::{self, KeyKind, Mistake};
use super::patch::{Patch, REPLACE_DECKS};
use super::resolved::Resolved;
use super::source::InputError;
use lab_engine::{GameInfo, Invalid, Settings, Value};
use lab_sim::Entry;
use lab_text::language::tr;
use lab_text::words::either;

/// Cloning it is cheap, and a clone pays only for what it then changes.
#[derive(Clone)]
pub(crate) struct Draft {
    players: Value,
    rules: Value,
    casting: Arc<Casting>,
    /// What `casting` came to, unless it has changed since.
    cast: Option<Arc<Cast>>,
}

impl Draft {
    /// The game's defaults, under these patches.
    pub fn new(info: &GameInfo, patches: &[&Patch], ranges: Ranges) -> Result<Self, InputError> {
        let mut rules = Settings::defaults(&info.params).0;
        if let Some(decks) = patches.iter().rev().find_map(|patch| patch.emptied_decks.as_ref()) {
            decks.iter().for_each(|deck| set(&mut rules, deck, empty_table()));
            set(&mut rules, REPLACE_DECKS, Value::list(decks.iter().map(String::as_str)));
        }
        let players = Value::Int(info.usual_players as i64);
        let mut draft = Self { players, rules, casting: Arc::new(Casting::new()), cast: None };
        patches.iter().try_for_each(|patch| draft.apply(info, patch, ranges))?;
        Ok(draft)
    }

    pub fn apply(&mut self, info: &GameInfo, patch: &Patch, ranges: Ranges) -> Result<(), InputError> {
        if let Some(players) = &patch.players {
            self.players = players.clone();
        }
        for (name, edit) in &patch.rules {
            let applied = edit.apply(name, &info.params, &mut self.rules, KeyKind::Rule, ranges);
            patch.origin.placed(applied.map_err(|mistake| mistake.under("rules")))?;
        }
        if Casting::is_changed_by(patch) {
            Arc::make_mut(&mut self.casting).apply(patch);
            self.cast = None;
        }
        Ok(())
    }

    /// Checks what had to wait for the last patch.
    pub fn finish(&mut self, game: &Entry, ranges: Ranges) -> Result<Resolved, Mistake> {
        let info = game.info();
        let allowed = match ranges {
            Ranges::Checked => *info.players.start() as i64..=*info.players.end() as i64,
            Ranges::Ignored => i64::MIN..=i64::MAX,
        };
        let players = expect::int(&self.players, "players", &allowed).map_err(|wrong| wrong.under("players"))?;
        if ranges == Ranges::Checked && info.players_except.contains(&(players as usize)) {
            let refusal =
                Invalid::new(tr!("this game is not for {players} players", "このゲームは{players}人では遊べません"));
            return Err(refusal
                .help(tr!("it is for {}", "遊べる人数は {} です", either(info.table_sizes())))
                .under("players")
                .into());
        }
        self.ensure_rules_complete(info).map_err(|lacking| lacking.under("rules"))?;
        let cast = match &self.cast {
            Some(unchanged) => unchanged.clone(),
            None => self.cast.insert(Arc::new(self.casting.finish(game, ranges)?)).clone(),
        };
        Ok(Resolved { players, rules: self.rules.clone(), cast })
    }

    fn ensure_rules_complete(&self, info: &GameInfo) -> Result<(), Invalid> {
        if let Some(param) = missing(&info.params, &self.rules) {
            return Err(Invalid::new(tr!("the rule `{}` must be set", "ルール `{}` の設定が必要です", param.name)));
        }
        let incomplete = info.params.iter().find_map(|param| incomplete_card(param, self.rules.get(&param.name)?));
        incomplete.map_or(Ok(()), Err)
    }
}
