//! What priority rules can do and ask in Creative Tavern.

use lab_engine::{FeatureId, Seat, terms};

use super::board::Space;
use super::config::Tavern;
use super::pantry::Ingredient;
use super::state::{Action, Move, State};

terms! {
    pub(super) enum MoveKind {
        PickCook = "pick_cook": "pick the cook action",
        PickHarvest = "pick_harvest": "pick the harvest action",
        PickMove = "pick_move": "pick the move action",
        PickResearch = "pick_research": "pick the research action",
        PickDevelop = "pick_develop": "pick the develop action",
        Serve = "serve": "serve a customer; the earliest laid comes first",
        Pass = "pass": "serve nobody",
        Walk = "move": "move to a face-up tile, or stay on one; in reading order",
        GoHome = "go_home": "go to the start panel",
        Lay = "develop": "lay the drawn tile; in reading order",
        Gain = "gain": "take an ingredient of choice; in the order grain, greens, fish, meat, fruit",
        Play = "play": "play a marketing card; the older comes first",
        Keep = "keep": "play no marketing card",
        Pay = "pay": "pay one ingredient for a marketing card",
        Discard = "discard": "discard one ingredient",
    }
}

terms! {
    pub(super) enum Feature {
        Round = "round": "the round, from 1; 0 while bonuses are taken",
        SeatNumber = "seat": "my seat, from 1",
        Score = "score": "my points",
        Lead = "lead": "my points minus the best opponent's",
        Picker = "picker": "1 if I picked this action",
        Hand = "hand": "ingredients I hold",
        Grain = "grain": "grain I hold",
        Greens = "greens": "greens I hold",
        Fish = "fish": "fish I hold",
        Meat = "meat": "meat I hold",
        Fruit = "fruit": "fruit I hold",
        Cards = "cards": "marketing cards I hold",
        CanServe = "can_serve": "1 if I can serve a face-up customer",
        BestPoints = "best_points": "points of the richest customer I can serve, or 0",
        OnTile = "on_tile": "1 if my pawn is on a face-up tile",
        CustomersLeft = "customers_left": "customers still in the deck",
        TilesLeft = "tiles_left": "tiles still in the deck",
    }
}

terms! {
    pub(super) enum MoveFeature {
        Points = "points": "serve, play: the card's points",
        Cost = "cost": "serve, play: ingredients to pay",
        Need = "need": "gain, pay, discard: (asked for - held) × customers asking; move: its sum over the yield",
        Held = "held": "gain, pay, discard: how many of that kind I hold",
        Yield = "yield": "move, play: ingredients it gives, a special counting as one",
        Distance = "distance": "move, go_home, develop: spaces from my pawn, along rows and columns",
        Stays = "stays": "move: 1 if my pawn is there already",
    }
}

impl MoveKind {
    pub(super) fn of(chosen: Move) -> Self {
        match chosen {
            Move::Pick(Action::Cook) => Self::PickCook,
            Move::Pick(Action::Harvest) => Self::PickHarvest,
            Move::Pick(Action::Move) => Self::PickMove,
            Move::Pick(Action::Research) => Self::PickResearch,
            Move::Pick(Action::Develop) => Self::PickDevelop,
            Move::Serve(_) => Self::Serve,
            Move::Pass => Self::Pass,
            Move::Walk(Space::START) => Self::GoHome,
            Move::Walk(_) => Self::Walk,
            Move::Lay(_) => Self::Lay,
            Move::Gain(_) => Self::Gain,
            Move::Play(_) => Self::Play,
            Move::Keep => Self::Keep,
            Move::Pay(_) => Self::Pay,
            Move::Discard(_) => Self::Discard,
        }
    }
}

impl Tavern {
    pub(super) fn state_feature(&self, state: &State, feature: FeatureId) -> i32 {
        let me = state.me();
        let holds = |name| Ingredient::named(name).map_or(0, |kind| me.hand.count(kind).into());
        match Feature::at(feature.0) {
            Feature::Round => state.round as i32,
            Feature::SeatNumber => state.actor.number() as i32,
            Feature::Score => me.score,
            Feature::Lead => {
                let opponents = Seat::all(self.players).filter(|&seat| seat != state.actor);
                me.score - opponents.map(|seat| state.player(seat).score).max().unwrap_or(0)
            }
            Feature::Picker => (state.round > 0 && state.is_picker()).into(),
            Feature::Hand => me.hand.size().into(),
            Feature::Grain => holds("grain"),
            Feature::Greens => holds("greens"),
            Feature::Fish => holds("fish"),
            Feature::Meat => holds("meat"),
            Feature::Fruit => holds("fruit"),
            Feature::Cards => me.held.into(),
            Feature::CanServe => state.display.richest_for(me.hand).is_some().into(),
            Feature::BestPoints => state.display.richest_for(me.hand).map_or(0, |slot| state.display.points(slot)),
            Feature::OnTile => state.on_face_up_tile().into(),
            Feature::CustomersLeft => state.customers.len() as i32,
            Feature::TilesLeft => state.tiles.len() as i32,
        }
    }

    /// A feature that does not apply to the move is 0.
    pub(super) fn feature_of_move(&self, state: &State, chosen: Move, feature: FeatureId) -> i32 {
        let me = state.me();
        let card = |position: u8| &self.decks.marketing[me.marketing[usize::from(position)]];
        let tile = |space: Space| &self.decks.tiles[state.tiles_at[space.index()]];
        match (MoveFeature::at(feature.0), chosen) {
            (MoveFeature::Points, Move::Serve(slot)) => state.display.points(slot),
            (MoveFeature::Points, Move::Play(position)) => card(position).points,
            (MoveFeature::Cost, Move::Serve(slot)) => state.display.order(slot).size().into(),
            (MoveFeature::Cost, Move::Play(position)) => card(position).cost.into(),
            (MoveFeature::Distance, Move::Walk(space) | Move::Lay(space)) => me.pawn.distance(space).into(),
            (_, Move::Walk(Space::START)) => 0,
            (MoveFeature::Need, Move::Walk(space)) => tile(space).offer.worth(state.needs()),
            (MoveFeature::Need, Move::Gain(kind) | Move::Pay(kind) | Move::Discard(kind)) => state.needs().of(kind),
            (MoveFeature::Held, Move::Gain(kind) | Move::Pay(kind) | Move::Discard(kind)) => me.hand.count(kind).into(),
            (MoveFeature::Yield, Move::Walk(space)) => {
                i32::from(tile(space).produce.size()) + i32::from(tile(space).special)
            }
            (MoveFeature::Yield, Move::Play(position)) => {
                i32::from(card(position).choices) + i32::from(card(position).special)
            }
            (MoveFeature::Stays, Move::Walk(space)) => (space == me.pawn).into(),
            _ => 0,
        }
    }
}
