//! `avoid`: cards and actions that an agent never chooses while it has another move.

use super::AnyAgent;
use super::priority::Vocabulary;
use super::random::list_moves;
use lab_engine::{ActionId, Agent, Fault, Game, Invalid, Kind, Luck, Param, Seat, Value, suggest};
use lab_text::language::tr;

pub(crate) const PARAM: &str = "avoid";

pub(crate) fn param() -> Param {
    Param::optional(
        PARAM,
        Kind::Text.list(0..=1000),
        "cards or actions that it never chooses while it has another move",
    )
}

#[derive(Clone, Default)]
pub(crate) struct Avoided {
    pub names: Vec<String>,
    actions: Vec<ActionId>,
    /// What a script's move must not have in its fields.
    words: Vec<Value>,
}

impl Avoided {
    /// These, and `names` too.
    pub fn and(&self, names: &[&str], vocabulary: Vocabulary<'_>) -> Result<Self, Invalid> {
        let actions = &vocabulary.info.actions;
        let mut all = self.clone();
        for (index, &name) in names.iter().enumerate() {
            let name = vocabulary.info.in_own_words(name);
            if let Some(action) = actions.iter().position(|action| action.name == name) {
                all.actions.push(ActionId(action));
            } else if vocabulary.knows(name) {
                all.words.push(name.into());
            } else {
                let known = actions.iter().map(|action| action.name.as_str()).chain(vocabulary.cards.iter().copied());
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
    fn covers<G: Game>(&self, game: &G, state: &G::State, listed: G::Move) -> bool {
        !self.actions.is_empty() && self.actions.contains(&game.action(state, listed))
            || game.as_script().is_some_and(|script| self.words.iter().any(|word| script.mentions(state, listed, word)))
    }

    /// Takes the avoided ones out of the legal `moves`, unless they are all there is.
    #[inline(always)]
    pub fn narrow<G: Game>(&self, game: &G, state: &G::State, moves: &mut Vec<G::Move>) {
        if !self.is_empty() && !moves.iter().all(|&listed| self.covers(game, state, listed)) {
            moves.retain(|&listed| !self.covers(game, state, listed));
        }
    }
}

/// Any agent, held to its list. The lab's own agents look for their best among the other moves themselves. A script's
/// is shown only those. Whatever still picks an avoided move gets another at random.
pub struct Avoiding<G: Game> {
    avoided: Avoided,
    pub agent: AnyAgent<G>,
    allowed: Vec<G::Move>,
}

impl<G: Game> Avoiding<G> {
    pub(crate) fn new(avoided: Avoided, agent: AnyAgent<G>) -> Self {
        Self { avoided, agent, allowed: Vec::new() }
    }
}

impl<G: Game> Agent<G> for Avoiding<G> {
    #[inline(never)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        let chosen = self.agent.choose(game, state, seat, luck)?;
        if !self.avoided.covers(game, state, chosen) {
            return Ok(chosen);
        }
        list_moves(game, state, seat, &mut self.allowed)?;
        self.avoided.narrow(game, state, &mut self.allowed);
        if self.allowed.contains(&chosen) {
            return Ok(chosen);
        }
        let second = match (&self.agent, game.as_script()) {
            (AnyAgent::Own(bot), Some(script)) => script.choose_among(bot, state, &self.allowed, luck.stream().bits()),
            _ => None,
        };
        Ok(second.unwrap_or_else(|| luck.stream().pick(&self.allowed)))
    }
}
