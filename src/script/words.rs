//! Tells a script's cards and fields from slips.
//!
//! Trial games show the common ones. A rare one may never turn up, so it is known by how the script writes it.

use std::collections::BTreeSet;

use lab_engine::{ScriptWords, Value, WordRole};
use mlua::Table;

use super::game::ScriptGame;

/// What the games of `driver/trial_words.luau` have shown so far.
struct TrialWords(Table);

impl TrialWords {
    fn flag(&self, name: &str) -> bool {
        self.0.raw_get(name).unwrap_or(false)
    }

    fn has(&self, set: &str, word: &str) -> bool {
        self.0.raw_get::<Table>(set).and_then(|set| set.raw_get(word)).unwrap_or(false)
    }

    fn all(&self, set: &str) -> Vec<String> {
        let words = |set: Table| set.pairs::<String, bool>().flatten().map(|(word, _)| word).collect();
        self.0.raw_get(set).map(words).unwrap_or_default()
    }
}

impl ScriptWords for ScriptGame {
    fn knows(&self, word: &str, role: WordRole) -> bool {
        let mut go_on = false;
        while let Some(trial) = self.trial_words(go_on) {
            let is_known = match role {
                WordRole::InMove => self.can_be_in_move(word, &trial),
                WordRole::Field => self.can_be_field(word, &trial),
                WordRole::Data => self.is_written(word) || trial.has("in_moves", word) || trial.has("fields", word),
            };
            if is_known || trial.flag("is_over") {
                // An error of the script's is left to the run, which can name the game that shows it.
                return is_known || trial.flag("has_failed") && self.is_written(word);
            }
            go_on = true;
        }
        self.is_written(word)
    }

    fn known(&self, role: WordRole) -> Vec<String> {
        let Some(trial) = self.trial_words(false) else { return Vec::new() };
        let mut words = BTreeSet::new();
        if role != WordRole::Field {
            words.extend(trial.all("in_moves"));
            words.extend(self.cards().filter(|_| !trial.flag("has_every_move")).map(|(name, _)| name.to_owned()));
        }
        if role != WordRole::InMove {
            words.extend(trial.all("fields"));
            words.extend(self.cards().flat_map(|(_, card)| card.entries()).map(|(field, _)| field.to_owned()));
        }
        if role == WordRole::Data {
            words.extend(self.guarded.vm.lexicon.field_values.iter().cloned());
        }
        words.into_iter().collect()
    }

    fn find_seat_lists(&self, table_sizes: &[usize]) {
        let vm = &self.guarded.vm;
        if !vm.call(&vm.driver.has_seat_lists, &self.rules).unwrap_or(false) {
            for &players in table_sizes {
                // These rules may make some tables impossible, as a small deck does.
                vm.call::<()>(&vm.driver.find_seat_lists, (&self.rules, players)).ok();
            }
        }
    }
}

impl ScriptGame {
    fn trial_words(&self, go_on: bool) -> Option<TrialWords> {
        self.guarded.vm.call(&self.driver().trial_words, (&self.rules, go_on)).ok().map(TrialWords)
    }

    fn cards(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.settings.0.entries().flat_map(|(_, rule)| rule.entries())
    }

    fn is_written(&self, word: &str) -> bool {
        self.guarded.vm.lexicon.has(word) || has_key(&self.settings.0, word) || has_text(&self.settings.0, word)
    }

    fn can_be_in_move(&self, word: &str, trial: &TrialWords) -> bool {
        let lexicon = &self.guarded.vm.lexicon;
        if trial.has("in_moves", word) || trial.flag("has_every_move") {
            return trial.has("in_moves", word);
        }
        let is_likely = self.cards().any(|(name, _)| name == word)
            || has_text(&self.settings.0, word)
            || lexicon.loose_strings.contains(word)
            || lexicon.splits_strings && lexicon.within_strings.contains(word)
            || lexicon.is_among(word, |other| trial.has("in_moves", other));
        // Any other string or key may be a rare card, unless the games show it to be something else.
        let is_field = lexicon.fields.contains(word) || trial.has("fields", word) || trial.has("declared", word);
        let is_possible = lexicon.field_values.contains(word) && !trial.has("labels", word)
            || lexicon.keys.contains(word) && !is_field && !self.cards().any(|(_, card)| card.get(word).is_some());
        is_likely || is_possible && trial.flag("is_over")
    }

    fn can_be_field(&self, word: &str, trial: &TrialWords) -> bool {
        let lexicon = &self.guarded.vm.lexicon;
        let is_key = [&lexicon.keys, &lexicon.loose_strings].iter().any(|words| words.contains(word));
        trial.has("fields", word)
            || lexicon.fields.contains(word)
            || self.cards().any(|(_, card)| card.get(word).is_some())
            || is_key && !trial.has("declared", word)
    }
}

/// Whether the word is a text anywhere within.
fn has_text(value: &Value, word: &str) -> bool {
    value.as_text() == Some(word)
        || value.items().iter().any(|item| has_text(item, word))
        || value.entries().any(|(_, entry)| has_text(entry, word))
}

/// Whether the word is a key anywhere within.
fn has_key(value: &Value, word: &str) -> bool {
    value.entries().any(|(key, entry)| key == word || has_key(entry, word))
}
