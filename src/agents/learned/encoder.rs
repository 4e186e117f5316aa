//! Makes the observation of a decision, as a layout says. A script is read as data, and a Rust game through its
//! features. Either is read from the deciding seat's guess, so no layout can reach a secret.

use std::cell::Cell;

use lab_engine::{
    Atom, Datum, FeatureId, GameInfo, Host, Observation, Playable, RawObservation, ReadingPlan, Seat, SlotValue,
    Stream, Term, WinCondition,
};
use rustc_hash::FxHashMap;

use super::layout::InputLayout;
use super::layout_node::LayoutNode;
use super::slot::SlotId;

pub struct Encoder {
    pub(super) reading_plan: ReadingPlan,
    features: Vec<(FeatureId, SlotId)>,
    move_features: Vec<(FeatureId, SlotId)>,
    /// By [`ActionId`](lab_engine::ActionId).
    actions: Vec<Option<SlotId>>,
    /// By [`Game::move_key`](lab_engine::Game::move_key).
    keys: FxHashMap<u64, SlotId>,
    pub(super) condition: WinCondition,
    pub(super) players: usize,
    /// False once a Rust game has said that it has none. Its state then need not be copied.
    pub(super) may_have_secrets: Cell<bool>,
}

/// Deals a guess, and hears whether the game needs one.
struct GuessHost<'a> {
    stream: Stream,
    may_have_secrets: &'a Cell<bool>,
}

impl Host for GuessHost<'_> {
    #[inline]
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.stream.roll(die, sides)
    }

    fn hear_of_no_secrets(&mut self) {
        self.may_have_secrets.set(false);
    }
}

fn feature_slots(node: &LayoutNode, terms: &[Term]) -> Vec<(FeatureId, SlotId)> {
    let slot = |term: &Term| node.field("features")?.field(&term.name)?.number;
    terms.iter().enumerate().filter_map(|(index, term)| Some((FeatureId(index), slot(term)?))).collect()
}

fn names<'a>(layout: &'a InputLayout, field: &str) -> impl Iterator<Item = (&'a str, SlotId)> + use<'a> {
    let node = layout.of_move.field("move").and_then(|node| node.field(field));
    node.into_iter().flat_map(|node| &node.names).filter_map(|(name, slot)| Some((name.as_text()?, *slot)))
}

impl Encoder {
    pub fn new(layout: &InputLayout, info: &GameInfo, players: usize) -> Self {
        let slot_of =
            |action: &Term| names(layout, "action").find(|(name, _)| *name == action.name).map(|(_, slot)| slot);
        Self {
            reading_plan: layout.reading_plan().clone(),
            features: feature_slots(&layout.position, &info.features),
            move_features: feature_slots(&layout.of_move, &info.move_features),
            actions: info.actions.iter().map(slot_of).collect(),
            keys: names(layout, InputLayout::NAMELESS)
                .filter_map(|(key, slot)| Some((key.parse().ok()?, slot)))
                .collect(),
            condition: info.win_condition(),
            players,
            may_have_secrets: Cell::new(true),
        }
    }

    /// `None` if the game has no secrets.
    pub(super) fn guess<G: Playable>(&self, game: &G, state: &G::State, seat: Seat, seed: u64) -> Option<G::State> {
        self.may_have_secrets.get().then(|| {
            let mut host = GuessHost { stream: Stream::new(seed), may_have_secrets: &self.may_have_secrets };
            let mut guess = state.clone();
            game.resample_hidden(&mut guess, seat, &mut host);
            guess
        })
    }

    /// Observes a decision of a Rust game. `moves` are the legal ones, and `seed` is for a guess.
    pub(super) fn read_features<G: Playable>(
        &self,
        game: &G,
        state: &G::State,
        seat: Seat,
        moves: &[G::Move],
        seed: u64,
        observation: &mut Observation,
    ) {
        let guess = self.guess(game, state, seat, seed);
        let state = guess.as_ref().unwrap_or(state);
        let entry = |slot: SlotId, value: f64| SlotValue { slot: slot.0, value: value as f32 };
        observation.0.clear();
        observation.0.extend(self.features.iter().map(|&(feature, slot)| entry(slot, game.feature(state, feature))));
        for &listed in moves {
            observation.0.push(Observation::NEXT_MOVE);
            let action = self.actions.get(game.action(state, listed).0).copied().flatten();
            let key = self.keys.get(&game.move_key(state, listed)).copied();
            observation.0.extend(action.into_iter().chain(key).map(|slot| entry(slot, 1.0)));
            for &(feature, slot) in &self.move_features {
                observation.0.push(entry(slot, game.move_feature(state, listed, feature)));
            }
        }
    }
}

/// The whole of a decision. `None` after a fault.
pub fn raw_observation<G: Playable>(
    game: &G,
    info: &GameInfo,
    state: &G::State,
    moves: &[G::Move],
) -> Option<RawObservation> {
    if let Some(script) = game.as_script() {
        return script.raw_observation(state);
    }
    let of_move = |&listed: &G::Move| {
        let action = info.actions.get(game.action(state, listed).0).map(|action| ("action", action.name.clone()));
        let names = action.into_iter().chain([(InputLayout::NAMELESS, game.move_key(state, listed).to_string())]);
        let named = Datum::table(names.map(|(field, name)| (field.into(), Datum::Atom(name.as_str().into()))));
        let features = features(&info.move_features, |feature| game.move_feature(state, listed, feature));
        Datum::table([("move".into(), named), ("features".into(), features)])
    };
    let position =
        Datum::table([("features".into(), features(&info.features, |feature| game.feature(state, feature)))]);
    Some(RawObservation { position, moves: moves.iter().map(of_move).collect() })
}

fn features(terms: &[Term], value: impl Fn(FeatureId) -> f64) -> Datum {
    let entry = |(index, term): (usize, &Term)| {
        Some((term.name.as_str().into(), Datum::Atom(Atom::number(value(FeatureId(index)))?)))
    };
    Datum::table(terms.iter().enumerate().filter_map(entry))
}
