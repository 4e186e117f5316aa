//! Whom to aim an action at. Ties go to the earliest from the round's first player.

use std::hint::select_unpredictable;

use lab_engine::{Luck, Param, Seat, Settings};

use super::state::{Decision, Move, State};

#[derive(Clone, Copy, PartialEq)]
enum Policy {
    Leader,
    Risk,
    Random,
}

pub(super) struct Targeting {
    policy: Policy,
    bust_above: f64,
    self_below: f64,
    freeze_self_above: f64,
}

/// The active opponent with the most banked among those that pass `test`.
#[inline(always)]
fn richest_opponent(state: &State, test: impl Fn(Seat) -> bool) -> Option<Seat> {
    let richer = |best: Seat, seat: Seat| select_unpredictable(state.banked(seat) > state.banked(best), seat, best);
    state.active.without(state.actor).iter_from(state.first).filter(|&seat| test(seat)).reduce(richer)
}

/// A spare Second Chance goes to whoever has the least banked.
pub(super) fn give_spare(state: &State) -> Move {
    Move::Give(state.takers().min_by_key(|&seat| state.banked(seat)).unwrap_or(state.actor))
}

impl Targeting {
    pub fn params() -> [Param; 4] {
        [
            Param::choice("targeting", &["leader", "risk", "random"], "whom Freeze and Flip Three go to"),
            Param::number("bust_above", 0.8, 0.0..=1.0, "risk: Flip Three prefers an opponent this likely to bust"),
            Param::number(
                "self_below",
                0.0,
                0.0..=1.0,
                "Flip Three goes to oneself when less likely than this to bust",
            ),
            Param::number(
                "freeze_self_above",
                0.5,
                0.0..=1.0,
                "leader, risk: the leader freezes itself above this risk",
            ),
        ]
    }

    pub fn new(settings: &Settings) -> Self {
        Self {
            policy: match settings.text("targeting") {
                "risk" => Policy::Risk,
                "random" => Policy::Random,
                _ => Policy::Leader,
            },
            bust_above: settings.number("bust_above"),
            self_below: settings.number("self_below"),
            freeze_self_above: settings.number("freeze_self_above"),
        }
    }

    #[inline(always)]
    pub fn aim(&self, state: &State, luck: &mut Luck) -> Move {
        match state.decision {
            Decision::Freeze => Move::Freeze(self.freeze(state, luck)),
            Decision::FlipThree => Move::FlipThree(self.flip_three(state, luck)),
            _ => give_spare(state),
        }
    }

    #[inline(always)]
    fn usual_target(&self, state: &State, luck: &mut Luck) -> Seat {
        let target = match self.policy {
            Policy::Random => state.still_in().nth(luck.stream().below(state.active.len())),
            Policy::Leader | Policy::Risk => richest_opponent(state, |_| true),
        };
        target.unwrap_or(state.actor)
    }

    #[inline(always)]
    fn freeze(&self, state: &State, luck: &mut Luck) -> Seat {
        let (me, target) = (state.actor, self.usual_target(state, luck));
        let protects_lead =
            (state.banked(me) > state.banked(target)) & (state.risk(state.hand()) > self.freeze_self_above);
        select_unpredictable(protects_lead & (self.policy != Policy::Random), me, target)
    }

    #[inline(always)]
    fn flip_three(&self, state: &State, luck: &mut Luck) -> Seat {
        if self.self_below > 0.0 && state.risk_in_three(state.hand()) < self.self_below {
            return state.actor;
        }
        let likely_to_bust = |seat| state.risk_in_three(state.hand_of(seat)) > self.bust_above;
        let victim = if self.policy == Policy::Risk { richest_opponent(state, likely_to_bust) } else { None };
        victim.unwrap_or_else(|| self.usual_target(state, luck))
    }
}
