//! The rulebook.

use std::hint::select_unpredictable;

use super::Flip7;
use super::cards::{Card, Counts};
use super::hand::Hand;
use super::state::{Decision, Flipping, Move, SEVEN, State, Waiting};
use crate::engine::{Host, Seat, SeatSet};

/// What a flipped card leaves to be done.
#[derive(Clone, Copy, PartialEq)]
enum Flipped {
    Nothing,
    /// An action waits to be aimed.
    Action,
    /// The drawer must give a Second Chance away.
    Spare,
}

impl Flip7 {
    #[inline(always)]
    pub(super) fn begin(&self, state: &mut State, host: &mut impl Host) {
        self.begin_round(state, Seat::FIRST, host);
        self.carry_on(state, host);
    }

    #[inline(always)]
    pub(super) fn play(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        let seat = state.actor;
        // A plain turn leaves nothing waiting, so the next active player can go at once.
        let plain = match chosen {
            Move::Hit => match self.flip(state, seat, host) {
                Flipped::Spare => return ask(state, seat, Decision::Give),
                flipped => flipped == Flipped::Nothing,
            },
            Move::Stay => {
                bank(state, seat, 0, host);
                true
            }
            Move::Freeze(target) => {
                bank(state, target, 0, host);
                false
            }
            Move::FlipThree(target) => {
                state.flipping = Flipping { seat: target, left: 3, older: state.waiting.len() as u8 };
                false
            }
            Move::Give(taker) => {
                let hand = &mut state.hands[taker.index()];
                *hand = hand.with(Card::SECOND_CHANCE);
                false
            }
        };
        match state.active.first_after(seat) {
            Some(next) if plain => (state.actor, state.last_turn) = (next, next),
            _ => self.carry_on(state, host),
        }
    }

    /// The seat that has reached the target and leads alone.
    #[inline(always)]
    pub(super) fn winner(&self, state: &State) -> Option<Seat> {
        if state.top < self.target {
            return None;
        }
        let mut leaders = Seat::all(self.players).filter(|&seat| state.banked(seat) == state.top);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    /// Goes on to the next decision: a Flip Three, then waiting actions, the opening pass, turns, and
    /// at last a new round.
    #[inline(always)]
    fn carry_on(&self, state: &mut State, host: &mut impl Host) {
        loop {
            if state.active.is_empty() {
                if self.winner(state).is_some() || state.round == self.max_rounds {
                    state.decision = Decision::Over;
                    return;
                }
                self.begin_round(state, state.first.next(self.players), host);
            } else if self.resolve_actions(state, host) {
                return;
            }
            if self.deal(state, host)
                && let Some(next) = state.active.first_after(state.last_turn)
            {
                state.last_turn = next;
                return ask(state, next, Decision::HitOrStay);
            }
        }
    }

    /// Finishes a Flip Three, then finds the next action to aim. True when a decision is asked for.
    #[inline(always)]
    fn resolve_actions(&self, state: &mut State, host: &mut impl Host) -> bool {
        let seat = state.flipping.seat;
        while state.flipping.left > 0 && state.active.contains(seat) {
            state.flipping.left -= 1;
            if self.flip(state, seat, host) == Flipped::Spare {
                ask(state, seat, Decision::Give);
                return true;
            }
        }
        state.flipping = Flipping::default();
        while let Some(Waiting { drawer, decision }) = state.waiting.pop() {
            if state.active.contains(drawer) {
                ask(state, drawer, decision);
                return true;
            }
        }
        false
    }

    /// The rest of the opening pass. False when it stops at an action. It cannot turn up a spare, since
    /// a player who holds a Second Chance is not dealt to.
    #[inline(always)]
    fn deal(&self, state: &mut State, host: &mut impl Host) -> bool {
        while let Some(seat) = state.to_deal.first_from(state.first) {
            state.to_deal = state.to_deal.without(seat);
            let is_due = state.active.contains(seat) && !state.hand_of(seat).may_stay();
            if is_due && self.flip(state, seat, host) == Flipped::Action {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn begin_round(&self, state: &mut State, first: Seat, host: &mut impl Host) {
        state.round += 1;
        host.narrate(|| {
            let totals: Vec<_> = Seat::all(self.players).map(|seat| state.banked(seat).to_string()).collect();
            format!("\nRound {} (banked: {})", state.round, totals.join(", "))
        });
        // Small tables clear a fixed few hands, which needs no loop.
        let (few, rest) = state.hands.split_at_mut(4);
        few.fill(Hand::default());
        if self.players > few.len() {
            rest.fill(Hand::default());
        }
        (state.active, state.to_deal) = (SeatSet::all(self.players), SeatSet::all(self.players));
        state.on_table = Counts::default();
        state.flipping = Flipping::default();
        state.waiting.clear();
        state.first = first;
        state.last_turn = Seat::new(first.index().checked_sub(1).unwrap_or(self.players - 1));
    }

    /// Gives `seat` one card.
    #[inline(always)]
    fn flip(&self, state: &mut State, seat: Seat, host: &mut impl Host) -> Flipped {
        if state.pile.is_empty() {
            self.reshuffle(state, host);
        }
        let Some(card) = state.pile.draw("deck", host).map(|id| Card(id.0)) else {
            host.narrate(|| "no card is left, so the round ends".to_owned());
            self.end_round(state, host);
            return Flipped::Nothing;
        };
        host.narrate(|| format!("{seat} flips {card}"));
        host.credit(seat, || card.to_string());
        state.in_pile.remove(card);
        state.on_table.add(card);
        if matches!(card, Card::FREEZE | Card::FLIP_THREE) {
            put_by(state, seat, card);
            return Flipped::Action;
        }
        let hand = &mut state.hands[seat.index()];
        if hand.repeats(card) {
            if hand.second_chance() {
                host.narrate(|| format!("{seat} uses its Second Chance"));
                *hand = hand.without_second_chance();
                state.on_table.remove(card);
                state.on_table.remove(Card::SECOND_CHANCE);
            } else {
                host.narrate(|| format!("{seat} busts"));
                state.busts += 1;
                state.active = state.active.without(seat);
            }
            return Flipped::Nothing;
        }
        *hand = hand.with(card);
        if hand.has_spare() {
            *hand = hand.without_second_chance();
            if state.takers().next().is_some() {
                return Flipped::Spare;
            }
            host.narrate(|| "nobody can take the spare Second Chance, so it is discarded".to_owned());
            state.on_table.remove(card);
        } else if hand.count() == SEVEN {
            host.narrate(|| format!("{seat} has seven numbers, which ends the round"));
            state.sevens += 1;
            self.end_round(state, host);
        }
        Flipped::Nothing
    }

    /// Everyone still in banks.
    #[cold]
    fn end_round(&self, state: &mut State, host: &mut impl Host) {
        for seat in state.still_in() {
            bank(state, seat, if state.hand_of(seat).count() == SEVEN { self.seven_bonus } else { 0 }, host);
        }
    }

    #[inline(never)]
    fn reshuffle(&self, state: &mut State, host: &mut impl Host) {
        state.in_pile = self.deck.without(&state.on_table);
        state.pile = state.in_pile.pile();
        host.narrate(|| format!("the {} discards are shuffled", state.pile.len()));
    }
}

#[inline(always)]
fn ask(state: &mut State, seat: Seat, decision: Decision) {
    (state.actor, state.decision) = (seat, decision);
}

#[inline(always)]
fn bank(state: &mut State, seat: Seat, bonus: i32, host: &mut impl Host) {
    let points = state.hand_of(seat).score() + bonus;
    state.totals[seat.index()] += points;
    state.top = state.top.max(state.banked(seat));
    state.active = state.active.without(seat);
    host.narrate(|| format!("{seat} banks {points}, for {}", state.banked(seat)));
}

/// Puts a Freeze or Flip Three by, to be aimed after any that the same Flip Three turned up.
#[inline(always)]
fn put_by(state: &mut State, drawer: Seat, card: Card) {
    let decision = select_unpredictable(card == Card::FREEZE, Decision::Freeze, Decision::FlipThree);
    state.waiting.push(Waiting { drawer, decision });
    if state.waiting.len() > usize::from(state.flipping.older) + 1 {
        state.waiting[usize::from(state.flipping.older)..].rotate_right(1);
    }
}
