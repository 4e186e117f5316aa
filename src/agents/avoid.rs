//! `avoid`: cards and actions that an agent never chooses while it has another move.

use crate::AgentSpec;
use crate::vocabulary::Vocabulary;
use lab_engine::{ActionId, Invalid, Kind, Param, Playable, Value, suggest};
use lab_text::language::tr;

pub(crate) const PARAM: &str = "avoid";

pub(crate) fn param() -> Param {
    Param::optional(
        PARAM,
        Kind::Text.list(0..=1000),
        "cards or actions that it never chooses while it has another move",
    )
}

/// The cards and actions that an agent must do without.
pub(crate) fn names(spec: &AgentSpec) -> impl Iterator<Item = &str> {
    spec.settings.0.get(PARAM).map_or(&[][..], Value::items).iter().filter_map(Value::as_text)
}

#[derive(Clone, Default)]
pub(crate) struct Avoided {
    pub names: Vec<String>,
    actions: Vec<ActionId>,
    /// What a script's move must not have in its fields.
    words: Vec<Value>,
}

impl Avoided {
    /// These, and those of `spec` too. `cards` gives names to suggest.
    pub fn and<'a>(
        &self,
        spec: &AgentSpec,
        vocabulary: Vocabulary<'_>,
        cards: impl Fn() -> Vec<&'a str>,
    ) -> Result<Self, Invalid> {
        let actions = &vocabulary.info.actions;
        let mut all = self.clone();
        for (index, name) in names(spec).enumerate() {
            let name = vocabulary.info.in_own_words(name);
            if let Some(action) = actions.iter().position(|action| action.name == name) {
                all.actions.push(ActionId(action));
            } else if vocabulary.knows(name) {
                all.words.push(name.into());
            } else {
                // Only a script's moves can be told by their cards.
                let cards = if vocabulary.knows.is_some() { cards() } else { Vec::new() };
                let known = actions.iter().map(|action| action.name.as_str()).chain(cards.iter().copied());
                let refusal = Invalid::new(tr!(
                    "the game has no card or action `{name}` to avoid",
                    "避けるよう指定された `{name}` というカードやアクションは、このゲームにありません"
                ));
                return Err(refusal.help(suggest(name, known)).under(index).under(PARAM));
            }
            all.names.push(name.to_owned());
        }
        Ok(all)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    #[inline(never)]
    pub fn covers<G: Playable>(&self, game: &G, state: &G::State, listed: G::Move) -> bool {
        !self.actions.is_empty() && self.actions.contains(&game.action(state, listed))
            || game.as_script().is_some_and(|script| self.words.iter().any(|word| script.mentions(state, listed, word)))
    }

    /// Takes the avoided ones out of the legal `moves`, unless they are all there is.
    #[inline(always)]
    pub fn narrow<G: Playable>(&self, game: &G, state: &G::State, moves: &mut Vec<G::Move>) {
        if !self.is_empty() && !moves.iter().all(|&listed| self.covers(game, state, listed)) {
            moves.retain(|&listed| !self.covers(game, state, listed));
        }
    }
}
