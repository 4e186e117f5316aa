//! What is on the table, and whose decision it is.

use arrayvec::ArrayVec;
use lab_engine::{CardId, MAX_SEATS, Seat, SeatSet};

use super::cards::{Card, Cards, Counts, MAX_ACTION_COPIES};
use super::config::Flip7;
use super::hand::Hand;

pub(super) const SEVEN: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Hit,
    Stay,
    Freeze(Seat),
    FlipThree(Seat),
    /// Give away a spare Second Chance.
    Give(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    HitOrStay,
    Freeze,
    FlipThree,
    Give,
    Over,
}

/// A Freeze or Flip Three that its drawer has yet to aim.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waiting {
    pub drawer: Seat,
    pub freezes: bool,
}

/// A Flip Three in progress.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flipping {
    pub seat: Seat,
    pub left: u8,
    /// How many actions were waiting when it began. Those it turns up go before them.
    pub older: u8,
}

#[derive(Clone, Debug)]
pub struct State {
    pub(super) pile: Cards,
    pub(super) in_pile: Counts,
    /// The cards in the pile or on the table. The discards are the rest.
    pub(super) in_play: Counts,
    pub(super) hands: [Hand; MAX_SEATS],
    pub(super) totals: [i32; MAX_SEATS],
    /// The highest of `totals`.
    pub(super) top: i32,
    pub(super) active: SeatSet,
    /// How many seats the opening pass has yet to reach.
    pub(super) to_deal: u8,
    pub(super) round: u32,
    pub(super) first: Seat,
    /// Who was last dealt to, or had a turn.
    pub(super) last_turn: Seat,
    pub(super) actor: Seat,
    pub(super) decision: Decision,
    /// Who has a spare Second Chance to give away.
    pub(super) spare: Option<Seat>,
    pub(super) flipping: Flipping,
    /// The next to be aimed is last.
    pub(super) waiting: ArrayVec<Waiting, { 2 * MAX_ACTION_COPIES }>,
    pub(super) busts: u32,
    pub(super) sevens: u32,
}

impl State {
    #[inline(always)]
    pub(super) fn new(rules: &Flip7) -> Self {
        Self {
            pile: rules.full_pile,
            in_pile: rules.deck,
            in_play: rules.deck,
            hands: [Hand::default(); MAX_SEATS],
            totals: [0; MAX_SEATS],
            top: 0,
            active: SeatSet::EMPTY,
            to_deal: 0,
            round: 0,
            first: Seat::new(rules.players - 1),
            last_turn: Seat::FIRST,
            actor: Seat::FIRST,
            decision: Decision::HitOrStay,
            spare: None,
            flipping: Flipping::default(),
            waiting: ArrayVec::new(),
            busts: 0,
            sevens: 0,
        }
    }

    /// The cards drawn this round and not discarded.
    pub(super) fn on_table(&self) -> Counts {
        self.in_play.without(&self.in_pile)
    }

    /// Makes a new pile of the discards, when the pile is empty.
    #[inline(never)]
    pub(super) fn shuffle_discards(&mut self, deck: &Counts) {
        (self.in_pile, self.in_play) = (deck.without(&self.in_play), *deck);
        self.pile = self.in_pile.pile();
    }

    /// The hand of the seat that is deciding.
    #[inline(always)]
    pub(super) fn hand(&self) -> &Hand {
        self.hand_of(self.actor)
    }

    #[inline(always)]
    pub(super) fn hand_of(&self, seat: Seat) -> &Hand {
        &self.hands[seat.index()]
    }

    #[inline(always)]
    pub(super) fn banked(&self, seat: Seat) -> i32 {
        self.totals[seat.index()]
    }

    /// The active players, from the round's first.
    #[inline(always)]
    pub(super) fn still_in(&self) -> impl Iterator<Item = Seat> + use<> {
        self.active.iter_from(self.first)
    }

    /// The active players who could take a spare Second Chance.
    pub(super) fn takers(&self) -> impl Iterator<Item = Seat> {
        self.still_in().filter(|&seat| !self.hand_of(seat).second_chance())
    }

    pub(super) fn list_targets(&self, moves: &mut impl Extend<Move>) {
        match self.decision {
            Decision::Freeze => moves.extend(self.still_in().map(Move::Freeze)),
            Decision::FlipThree => moves.extend(self.still_in().map(Move::FlipThree)),
            Decision::Give => moves.extend(self.takers().map(Move::Give)),
            Decision::HitOrStay | Decision::Over => {}
        }
    }

    pub(super) fn check(&self, rules: &Flip7) -> Result<(), String> {
        let on_table = self.on_table();
        for card in Card::all() {
            let piled = self.pile.cards().iter().filter(|&&id| id == CardId(card.0)).count();
            let holds = |hand: &&Hand| match card.number() {
                Some(_) => hand.repeats(card),
                None => {
                    (card == Card::SECOND_CHANCE && hand.second_chance()) || (card == Card::DOUBLE && hand.doubled())
                }
            };
            let (held, out) = (self.hands.iter().filter(holds).count(), usize::from(on_table.count(card)));
            if piled != usize::from(self.in_pile.count(card))
                || held > out
                || piled + out > rules.deck.count(card).into()
            {
                return Err(format!("a {card} is lost or doubled"));
            }
        }
        Ok(())
    }
}
