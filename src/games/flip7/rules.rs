//! The rulebook, in the order of play.
//!
//! It asks for each decision as it comes. When there is no answer yet, every step returns `None`, and the
//! next call starts again from whatever the state has waiting.

use lab_engine::{Choose, Host, Seat, SeatSet};
use lab_sim::comma;
use lab_text::language::tr;

use super::cards::Card;
use super::config::Flip7;
use super::hand::Hand;
use super::state::{Decision, Flipping, Move, SEVEN, State, Waiting};

/// Whether a step of the round came to its end.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Done,
    /// It turned up an action to aim, or a spare Second Chance to give away.
    Interrupted,
}

impl Flip7 {
    /// The seat that has reached the target and leads alone.
    #[inline(always)]
    pub(super) fn winner(&self, state: &State) -> Option<Seat> {
        if state.top < self.target {
            return None;
        }
        let mut leaders = Seat::all(self.players).filter(|&seat| state.banked(seat) == state.top);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    #[inline(always)]
    pub(super) fn begin_round(&self, state: &mut State, host: &mut impl Host) {
        state.round += 1;
        host.narrate(|| {
            let totals: Vec<_> = Seat::all(self.players).map(|seat| state.banked(seat).to_string()).collect();
            tr!("\nRound {} (banked: {})", "\nラウンド{}（合計点: {}）", state.round, totals.join(&comma()))
        });
        // Small tables clear a fixed few hands, which needs no loop.
        let (few, rest) = state.hands.split_at_mut(4);
        few.fill(Hand::default());
        if self.players > few.len() {
            rest.fill(Hand::default());
        }
        (state.active, state.to_deal) = (SeatSet::all(self.players), self.players as u8);
        state.in_play = state.in_pile;
        (state.last_turn, state.first) = (state.first, state.first.next(self.players));
    }

    #[inline(always)]
    pub(super) fn play<H: Host>(
        &self,
        state: &mut State,
        host: &mut H,
        mut choose: impl Choose<Flip7, H>,
    ) -> Option<()> {
        while state.decision != Decision::Over {
            self.resolve_actions(state, host, &mut choose)?;
            while self.deal(state, host) == Progress::Done && self.turns(state, host, &mut choose)? == Progress::Done {
                if self.winner(state).is_some() || state.round == self.max_rounds {
                    state.decision = Decision::Over;
                    break;
                }
                self.begin_round(state, host);
            }
        }
        Some(())
    }

    /// The rest of the opening pass. An action may have given a player a card already.
    #[inline(always)]
    fn deal(&self, state: &mut State, host: &mut impl Host) -> Progress {
        let untouched = usize::from(state.to_deal) == self.players;
        while state.to_deal > 0 {
            let seat = state.last_turn.next(self.players);
            (state.last_turn, state.to_deal) = (seat, state.to_deal - 1);
            let is_due = untouched || (state.active.contains(seat) && !state.hand_of(seat).may_stay());
            if is_due && self.flip(state, seat, host) == Progress::Interrupted {
                return Progress::Interrupted;
            }
        }
        Progress::Done
    }

    /// Players hit or stay in turn, until nobody is still in.
    #[inline(always)]
    fn turns<H: Host>(&self, state: &mut State, host: &mut H, choose: &mut impl Choose<Flip7, H>) -> Option<Progress> {
        let mut last = state.last_turn;
        while let Some(seat) = state.active.first_after(last) {
            let chosen = ask(state, seat, Decision::HitOrStay, host, choose)?;
            (last, state.last_turn) = (seat, seat);
            if chosen != Move::Hit {
                bank(state, seat, 0, host);
            } else if self.flip(state, seat, host) == Progress::Interrupted {
                return Some(Progress::Interrupted);
            }
        }
        Some(Progress::Done)
    }

    /// A spare Second Chance comes first, then the rest of a Flip Three, and then the next waiting action.
    #[inline(always)]
    fn resolve_actions<H: Host>(
        &self,
        state: &mut State,
        host: &mut H,
        choose: &mut impl Choose<Flip7, H>,
    ) -> Option<()> {
        loop {
            let seat = state.flipping.seat;
            while state.spare.is_none() && state.flipping.left > 0 && state.active.contains(seat) {
                state.flipping.left -= 1;
                self.flip(state, seat, host);
            }
            if let Some(giver) = state.spare {
                let Move::Give(taker) = ask(state, giver, Decision::Give, host, choose)? else { return None };
                state.hands[taker.index()] = state.hand_of(taker).with(Card::SECOND_CHANCE);
                state.spare = None;
                continue;
            }
            state.flipping = Flipping::default();
            let Some(&Waiting { drawer, freezes }) = state.waiting.last() else { return Some(()) };
            if state.active.contains(drawer) {
                let decision = if freezes { Decision::Freeze } else { Decision::FlipThree };
                let older = state.waiting.len() as u8 - 1;
                match ask(state, drawer, decision, host, choose)? {
                    Move::Freeze(target) => bank(state, target, 0, host),
                    Move::FlipThree(target) => state.flipping = Flipping { seat: target, left: 3, older },
                    _ => return None,
                }
            }
            state.waiting.pop();
        }
    }

    /// Gives `seat` one card.
    #[inline(always)]
    fn flip(&self, state: &mut State, seat: Seat, host: &mut impl Host) -> Progress {
        if state.pile.is_empty() {
            state.shuffle_discards(&self.deck);
            host.narrate(|| tr!("the {} discards are shuffled", "捨て札{}枚を切り直す", state.pile.len()));
        }
        let Some(card) = state.pile.draw("deck", host).map(|id| Card(id.0)) else {
            host.narrate(|| tr!("no card is left, so the round ends", "カードが尽きたので、ラウンド終了"));
            self.end_round(state, host);
            return Progress::Done;
        };
        host.narrate(|| tr!("{seat} flips {card}", "{seat}: {card}をめくる", seat = seat.words(), card = card.words()));
        host.credit(seat, || card.to_string());
        state.in_pile.remove(card);
        if matches!(card, Card::FREEZE | Card::FLIP_THREE) {
            put_by(state, seat, card);
            return Progress::Interrupted;
        }
        let hand = &mut state.hands[seat.index()];
        if hand.repeats(card) {
            if hand.second_chance() {
                host.narrate(|| {
                    tr!("{seat} uses its Second Chance", "{seat}: セカンドチャンスを使う", seat = seat.words())
                });
                *hand = hand.without_second_chance();
                state.in_play.remove(card);
                state.in_play.remove(Card::SECOND_CHANCE);
            } else {
                host.narrate(|| tr!("{seat} busts", "{seat}: バースト", seat = seat.words()));
                state.busts += 1;
                state.active = state.active.without(seat);
            }
            return Progress::Done;
        }
        *hand = hand.with(card);
        if hand.has_spare() {
            *hand = hand.without_second_chance();
            if state.takers().next().is_some() {
                state.spare = Some(seat);
                return Progress::Interrupted;
            }
            host.narrate(|| {
                tr!(
                    "nobody can take the spare Second Chance, so it is discarded",
                    "余ったセカンドチャンスは、受け取れる人がいないので捨てる"
                )
            });
            state.in_play.remove(card);
        } else if hand.count() == SEVEN {
            host.narrate(|| {
                tr!(
                    "{seat} has seven numbers, which ends the round",
                    "{seat}: 数字が7枚そろい、ラウンド終了",
                    seat = seat.words()
                )
            });
            state.sevens += 1;
            self.end_round(state, host);
        }
        Progress::Done
    }

    /// Everyone still in banks.
    #[inline(always)]
    fn end_round(&self, state: &mut State, host: &mut impl Host) {
        for seat in state.still_in() {
            bank(state, seat, if state.hand_of(seat).count() == SEVEN { self.seven_bonus } else { 0 }, host);
        }
    }
}

#[inline(always)]
fn ask<H>(
    state: &mut State,
    seat: Seat,
    decision: Decision,
    host: &mut H,
    choose: &mut impl Choose<Flip7, H>,
) -> Option<Move> {
    (state.actor, state.decision) = (seat, decision);
    choose(state, seat, host)
}

#[inline(always)]
fn bank(state: &mut State, seat: Seat, bonus: i32, host: &mut impl Host) {
    let points = state.hand_of(seat).score() + bonus;
    state.totals[seat.index()] += points;
    state.top = state.top.max(state.banked(seat));
    state.active = state.active.without(seat);
    host.narrate(|| {
        tr!(
            "{seat} banks {points}, for {}",
            "{seat}: {points}点を獲得（合計{}点）",
            state.banked(seat),
            seat = seat.words()
        )
    });
}

/// Puts a Freeze or Flip Three by, to be aimed after any that the same Flip Three turned up.
#[inline(always)]
fn put_by(state: &mut State, drawer: Seat, card: Card) {
    state.waiting.push(Waiting { drawer, freezes: card == Card::FREEZE });
    if state.waiting.len() > usize::from(state.flipping.older) + 1 {
        state.waiting[usize::from(state.flipping.older)..].rotate_right(1);
    }
}
