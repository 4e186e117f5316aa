//! The rulebook of a match.

use lab_engine::Host;
use lab_text::language::tr;

use super::cards::{Card, Count, Hand, Shoe, spaced};
use super::config::Blackjack;
use super::table::{Payout, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Bet(u32),
    Hit,
    Stand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Betting,
    Playing,
    Over,
}

#[derive(Clone, Debug)]
pub struct State {
    pub(super) phase: Phase,
    /// The bet in play is still among them.
    pub(super) chips: u32,
    /// From 1.
    pub(super) hand: u32,
    pub(super) streak: u32,
    pub(super) bet: u32,
    pub(super) shoe: Shoe,
    pub(super) player: Hand,
    pub(super) dealer: Hand,
    pub(super) wins: u32,
    pub(super) staked: u32,
}

impl Blackjack {
    pub(super) fn set_up(&self) -> State {
        State {
            phase: Phase::Betting,
            chips: self.chips,
            hand: 1,
            streak: 0,
            bet: 0,
            shoe: self.table.shoe,
            player: Hand::default(),
            dealer: Hand::default(),
            wins: 0,
            staked: 0,
        }
    }

    pub(super) fn highest_bet(&self, state: &State) -> u32 {
        self.max_bet.min(state.chips)
    }

    pub(super) fn payout(&self, streak: u32) -> Payout {
        self.payout.plus(self.streak_bonus, streak)
    }

    pub(super) fn face_up<'a>(&self, state: &'a State) -> &'a [Card] {
        &state.dealer.cards[..self.table.shown(state.dealer.cards.len())]
    }

    /// The dealer's hand and the shoe, as far as the player can tell.
    pub(super) fn as_seen(&self, state: &State) -> (Count, Shoe) {
        let shown = self.face_up(state);
        let shoe = shown.iter().chain(&state.player.cards).fold(self.table.shoe, |shoe, &card| shoe.without(card));
        (shown.iter().fold(Count::default(), |count, &card| count.with(card)), shoe)
    }

    pub(super) fn play(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        match chosen {
            Move::Bet(bet) => {
                (state.bet, state.shoe, state.phase) = (bet, self.table.shoe, Phase::Playing);
                (state.player, state.dealer) = Default::default();
                for _ in 0..2 {
                    state.player.add(state.shoe.draw(host));
                    state.dealer.add(state.shoe.draw(host));
                }
            }
            Move::Hit => {
                self.dealer_keeps_step(state, host);
                state.player.add(state.shoe.draw(host));
            }
            Move::Stand => {
                while self.table.dealer_draws(state.dealer.count) {
                    state.dealer.add(state.shoe.draw(host));
                }
            }
        }
        if chosen == Move::Stand || state.player.count.is_bust() {
            self.settle(state, host);
        } else {
            host.narrate(|| format!("  {}", self.hands_words(state, self.face_up(state))));
        }
    }

    fn dealer_keeps_step(&self, state: &mut State, host: &mut impl Host) {
        if self.table.in_step && self.table.dealer_draws(state.dealer.count) {
            state.dealer.add(state.shoe.draw(host));
        }
    }

    fn settle(&self, state: &mut State, host: &mut impl Host) {
        let verdict = self.table.judge(state.player.count.total(), state.dealer.count.total());
        let (returned, streak) = match verdict {
            Verdict::Win => (self.payout(state.streak).on(state.bet), state.streak + 1),
            Verdict::Push => (state.bet, state.streak),
            Verdict::Loss => (0, 0),
        };
        (state.chips, state.streak) = (state.chips - state.bet + returned, streak);
        state.wins += u32::from(verdict == Verdict::Win);
        state.staked += state.bet;
        host.narrate(|| {
            let hands = self.hands_words(state, &state.dealer.cards);
            let words = match verdict {
                Verdict::Win => tr!("won", "勝ち"),
                Verdict::Push => tr!("pushed", "引き分け"),
                Verdict::Loss => tr!("lost", "負け"),
            };
            tr!(
                "  {hands}\nHand {} is {words}, leaving {} chips\n",
                "  {hands}\nハンド{}は{words}。チップは{}枚\n",
                state.hand,
                state.chips
            )
        });
        if state.chips == 0 || state.hand == self.hands {
            state.phase = Phase::Over;
        } else {
            (state.phase, state.hand) = (Phase::Betting, state.hand + 1);
        }
    }

    /// Deals the dealer's face-down cards afresh, one for each hit as far as it would have drawn.
    pub(super) fn redeal_hidden(&self, state: &mut State, host: &mut impl Host) {
        let shown = self.table.shown(state.dealer.cards.len());
        if state.phase != Phase::Playing || shown == state.dealer.cards.len() {
            return;
        }
        state.shoe = self.as_seen(state).1;
        let before = std::mem::take(&mut state.dealer);
        before.cards[..shown].iter().for_each(|&card| state.dealer.add(card));
        (shown..2).for_each(|_| state.dealer.add(state.shoe.draw(host)));
        (2..state.player.cards.len()).for_each(|_| self.dealer_keeps_step(state, host));
    }

    pub(super) fn hands_words(&self, state: &State, dealer: &[Card]) -> String {
        let player =
            tr!("the player holds {} ({})", "手札は {}（{}）", spaced(&state.player.cards), state.player.count.words());
        let count = dealer.iter().fold(Count::default(), |count, &card| count.with(card));
        if dealer.is_empty() {
            player
        } else {
            tr!("{player}; the dealer shows {} ({})", "{player}、ディーラーは {}（{}）", spaced(dealer), count.words())
        }
    }
}
