//! Settings while patches are being laid over them.

use std::sync::Arc;

use lab_engine::{GameInfo, Invalid, Settings, Value};
use lab_sim::Entry;
use lab_text::language::tr;
use lab_text::words::either;

use super::agents::{AgentsBuilder, ResolvedAgents};
use super::patch::{Patch, REPLACE_DECKS};
use super::resolved::Resolved;
use crate::input::assign::{Ranges, empty_table, incomplete_card, missing, set};
use crate::input::expect::{self, KeyKind, SettingError};
use crate::input::source::InputError;

/// Cloning it is cheap, and a clone pays only for what it then changes.
#[derive(Clone)]
pub(crate) struct SettingsBuilder {
    players: Value,
    rules: Value,
    agents: Arc<AgentsBuilder>,
    /// What `agents` came to, unless it has changed since.
    resolved_agents: Option<Arc<ResolvedAgents>>,
}

impl SettingsBuilder {
    /// The game's defaults, under these patches.
    pub fn new(info: &GameInfo, patches: &[&Patch], ranges: Ranges) -> Result<Self, InputError> {
        let mut rules = Settings::defaults(&info.params).0;
        if let Some(decks) = patches.iter().rev().find_map(|patch| patch.emptied_decks.as_ref()) {
            decks.iter().for_each(|deck| set(&mut rules, deck, empty_table()));
            set(&mut rules, REPLACE_DECKS, Value::list(decks.iter().map(String::as_str)));
        }
        let players = Value::Int(info.usual_players as i64);
        let mut builder = Self { players, rules, agents: Arc::new(AgentsBuilder::new()), resolved_agents: None };
        patches.iter().try_for_each(|patch| builder.apply(info, patch, ranges))?;
        Ok(builder)
    }

    pub fn apply(&mut self, info: &GameInfo, patch: &Patch, ranges: Ranges) -> Result<(), InputError> {
        if let Some(players) = &patch.players {
            self.players = players.clone();
        }
        for (name, edit) in &patch.rules {
            let applied = edit.apply(name, &info.params, &mut self.rules, KeyKind::Rule, ranges);
            patch.origin.placed(applied.map_err(|error| error.under("rules")))?;
        }
        if AgentsBuilder::is_changed_by(patch) {
            Arc::make_mut(&mut self.agents).apply(patch);
            self.resolved_agents = None;
        }
        Ok(())
    }

    /// Checks what had to wait for the last patch.
    pub fn finish(&mut self, game: &Entry, ranges: Ranges) -> Result<Resolved, SettingError> {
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
        let agents = match &self.resolved_agents {
            Some(unchanged) => unchanged.clone(),
            None => self.resolved_agents.insert(Arc::new(self.agents.finish(game, ranges)?)).clone(),
        };
        Ok(Resolved { players, rules: self.rules.clone(), agents })
    }

    fn ensure_rules_complete(&self, info: &GameInfo) -> Result<(), Invalid> {
        if let Some(param) = missing(&info.params, &self.rules) {
            return Err(Invalid::new(tr!("the rule `{}` must be set", "ルール `{}` の設定が必要です", param.name)));
        }
        let incomplete = info.params.iter().find_map(|param| incomplete_card(param, self.rules.get(&param.name)?));
        incomplete.map_or(Ok(()), Err)
    }
}
