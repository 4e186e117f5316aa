//! `avoid`: cards and actions that an agent never chooses while it has another move.

use crate::vocabulary::Vocabulary;
use crate::{AgentContext, AgentSpec, BarredMoves};
use indexmap::IndexSet;
use lab_engine::{ActionId, Invalid, Kind, Param, Playable, Value, WordRole, suggest};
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
    /// Cards, or whatever else a script's move may have in its fields.
    words: Vec<Value>,
    /// `None` unless the games bar moves as they go.
    pub barred: Option<BarredMoves>,
}

impl Avoided {
    pub fn barring(barred: Option<&BarredMoves>) -> Self {
        Self { barred: barred.cloned(), ..Self::default() }
    }

    /// These, and those of `spec` too.
    pub fn and<G: Playable>(&self, spec: &AgentSpec, game: &G, context: &AgentContext<'_>) -> Result<Self, Invalid> {
        let info = context.info;
        let mut all = self.clone();
        for (index, name) in names(spec).enumerate() {
            let name = info.in_own_words(name);
            if let Some(action) = info.actions.iter().position(|action| action.name == name) {
                all.actions.push(ActionId(action));
            } else if Vocabulary::of(game, info).knows(name, WordRole::InMove) || game.choosable_cards().contains(&name)
            {
                all.words.push(name.into());
            } else {
                return Err(cannot_avoid(name, game, context).under(index).under(PARAM));
            }
            all.names.push(name.to_owned());
        }
        Ok(all)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.barred.is_none()
    }

    #[inline(never)]
    pub fn covers<G: Playable>(&self, game: &G, state: &G::State, listed: G::Move) -> bool {
        self.barred.as_ref().is_some_and(|barred| barred.covers(game, state, listed))
            || !self.actions.is_empty() && self.actions.contains(&game.action(state, listed))
            || self.words.iter().any(|word| match game.as_script() {
                Some(script) => script.mentions(state, listed, word),
                None => game.chosen_card(state, listed) == word.as_text(),
            })
    }

    /// Takes the avoided ones out of the legal `moves`, unless they are all there is.
    #[inline(always)]
    pub fn narrow<G: Playable>(&self, game: &G, state: &G::State, moves: &mut Vec<G::Move>) {
        if !self.is_empty() && !moves.iter().all(|&listed| self.covers(game, state, listed)) {
            moves.retain(|&listed| !self.covers(game, state, listed));
        }
    }
}

fn cannot_avoid<G: Playable>(name: &str, game: &G, context: &AgentContext<'_>) -> Invalid {
    let info = context.info;
    let mut known: IndexSet<String> = info.actions.iter().map(|action| action.name.clone()).collect();
    known.extend(Vocabulary::of(game, info).known(WordRole::InMove));
    known.extend(game.choosable_cards().into_iter().map(str::to_owned));
    let why = if info.cards(context.rules).any(|card| card == name) {
        tr!(
            "no move chooses the card `{name}`, so no player can avoid it. To play without it, set its `copies` to 0",
            "カード `{name}` を選ぶ手はないため、プレイヤーが避けることはできません。このカードを抜くには、`copies` を 0 にしてください"
        )
    } else if game.as_script().is_none() && game.choosable_cards().is_empty() {
        tr!(
            "no move of this game chooses a card, so only actions can be avoided, and `{name}` is none",
            "このゲームにはカードを選ぶ手がないため、避けられるのはアクションだけです。`{name}` はアクションではありません"
        )
    } else {
        tr!(
            "the game has no card or action `{name}` to avoid",
            "避けるよう指定された `{name}` というカードやアクションは、このゲームにありません"
        )
    };
    Invalid::new(why).help(suggest(name, known))
}
