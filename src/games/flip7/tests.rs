//! Stacked decks for the rules that implementations get wrong, and exact figures from elsewhere.

use std::collections::HashMap;

use lab_engine::{Game, Outcome, Seat, SeatSet, Settings, StackedDeck};

use super::cards::{Card, Counts};
use super::config::Flip7;
use super::info::info;
use super::state::{Decision, Move, State};

const PLUS_4: u8 = 14;
const X2: u8 = Card::DOUBLE.0;
const FREEZE: u8 = Card::FREEZE.0;
const THREE: u8 = Card::FLIP_THREE.0;
const CHANCE: u8 = Card::SECOND_CHANCE.0;
const A: Seat = Seat::new(0);
const B: Seat = Seat::new(1);
const C: Seat = Seat::new(2);

struct Table {
    game: Flip7,
    state: State,
    deck: StackedDeck,
}

fn rules() -> Settings {
    Settings::defaults(&info().params)
}

impl Table {
    fn with(rules: &Settings, players: usize, cards: &[u8]) -> Self {
        let (game, mut deck) = (Flip7::new(players, rules).unwrap(), StackedDeck::new(cards.iter().copied()));
        Self { state: game.start(&mut deck), game, deck }
    }

    fn new(players: usize, cards: &[u8]) -> Self {
        Self::with(&rules(), players, cards)
    }

    fn legal(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.legal_moves(&self.state, &mut moves);
        moves
    }

    /// Plays these moves, checking that each is legal and by the expected seat.
    #[track_caller]
    fn play(mut self, moves: &[(Seat, Move)]) -> Self {
        for &(seat, chosen) in moves {
            assert_eq!(self.game.turn(&self.state), Some(seat), "before {chosen:?}");
            assert!(self.legal().contains(&chosen), "{chosen:?} is not legal");
            self.game.apply(&mut self.state, chosen, &mut self.deck);
            self.game.check(&self.state).unwrap();
        }
        self
    }

    /// Checks that every stacked card was drawn, and what is being asked of whom.
    #[track_caller]
    fn asks(self, seat: Seat, decision: Decision) -> Self {
        assert_eq!((self.state.actor, self.state.decision, self.deck.remaining()), (seat, decision, 0));
        self
    }

    fn totals(&self) -> &[i32] {
        &self.state.totals[..self.game.players]
    }
}

#[test]
fn a_second_chance_save_does_not_end_a_flip_three() {
    let table = Table::new(2, &[5, 6, THREE, CHANCE, 6, 9]).play(&[(A, Move::Hit), (A, Move::FlipThree(B))]);
    let table = table.asks(B, Decision::HitOrStay);
    assert_eq!((table.state.hand_of(B).sum(), table.state.hand_of(B).second_chance()), (15, false));
}

#[test]
fn a_spare_second_chance_does_not_end_a_flip_three() {
    let table = Table::new(2, &[5, CHANCE, THREE, CHANCE, 7, 8]);
    let table = table.play(&[(A, Move::Hit), (A, Move::FlipThree(B)), (B, Move::Give(A))]).asks(B, Decision::HitOrStay);
    assert!(table.state.hand_of(A).second_chance());
    assert_eq!(table.state.hand_of(B).sum(), 15);
}

#[test]
fn a_freeze_in_the_opening_deal_stops_a_player_not_yet_dealt() {
    let table = Table::new(3, &[FREEZE, 9]).play(&[(A, Move::Freeze(B))]).asks(A, Decision::HitOrStay);
    assert_eq!(table.legal(), [Move::Hit], "no replacement is dealt, and an empty hand cannot stay");
    assert_eq!(table.state.active, SeatSet::only(A).with(C));
    assert_eq!(table.state.hand_of(C).sum(), 9);
}

#[test]
fn a_player_given_cards_in_the_opening_deal_is_not_dealt_again() {
    Table::new(2, &[THREE, 2, 3, 4]).play(&[(A, Move::FlipThree(B))]).asks(A, Decision::HitOrStay);
}

#[test]
fn a_spare_with_no_taker_is_discarded() {
    let table = Table::new(2, &[CHANCE, CHANCE, CHANCE]).play(&[(A, Move::Hit)]).asks(B, Decision::HitOrStay);
    assert_eq!(table.state.on_table().count(Card::SECOND_CHANCE), 2);
}

#[test]
fn one_second_chance_saves_only_once() {
    let table = Table::new(1, &[CHANCE, 8, 8, 8, 1]).play(&[(A, Move::Hit); 3]).asks(A, Decision::HitOrStay);
    assert_eq!((table.state.round, table.state.busts, table.totals()), (2, 1, &[0][..]));
}

#[test]
fn a_later_second_chance_saves_too() {
    let table = Table::new(1, &[CHANCE, 8, 8, CHANCE, 8]).play(&[(A, Move::Hit); 4]).asks(A, Decision::HitOrStay);
    assert_eq!((table.state.round, table.state.hand().sum()), (1, 8));
}

#[test]
fn x2_doubles_only_the_numbers_and_only_once() {
    let table = Table::with(&rules().with("modifier_copies", 2), 1, &[PLUS_4, 10, X2, X2, 1]);
    assert_eq!(table.play(&[(A, Move::Hit); 3]).play(&[(A, Move::Stay)]).totals(), [24]);
}

#[test]
fn everyone_not_bust_scores_after_a_seven() {
    let moves = [(A, Move::Hit), (B, Move::Hit), (C, Move::Hit), (A, Move::FlipThree(A))];
    let table =
        Table::new(3, &[THREE, 0, 1, 2, 12, 11, 3, 12, 10, THREE, 4, 5, 6, 7, 8, 9]).play(&[(A, Move::FlipThree(A))]);
    let table = table.play(&moves[..3]).play(&[moves[0], moves[3]]).asks(B, Decision::HitOrStay);
    assert_eq!(table.totals(), [21 + 15, 0, 21]);
}

#[test]
fn waiting_actions_are_dropped_when_the_round_ends() {
    let table = Table::new(1, &[1, 2, 3, 4, 5, 6, THREE, FREEZE, 7, 9]).play(&[(A, Move::Hit); 6]);
    let table = table.play(&[(A, Move::FlipThree(A))]).asks(A, Decision::HitOrStay);
    assert_eq!((table.state.round, table.totals()), (2, &[28 + 15][..]));
}

#[test]
fn waiting_actions_are_dropped_when_their_drawer_busts() {
    Table::new(2, &[5, 6, THREE, FREEZE, 6])
        .play(&[(A, Move::Hit), (A, Move::FlipThree(B))])
        .asks(A, Decision::HitOrStay);
}

#[test]
fn waiting_actions_resolve_in_draw_order_depth_first() {
    let table = Table::new(3, &[1, 2, 3, THREE, THREE, FREEZE, 4, FREEZE, 5, 6]);
    let moves =
        [(A, Move::Hit), (A, Move::FlipThree(B)), (B, Move::FlipThree(C)), (C, Move::Freeze(A)), (B, Move::Freeze(C))];
    assert_eq!(table.play(&moves).asks(B, Decision::HitOrStay).totals(), [1, 0, 14]);
}

#[test]
fn play_resumes_after_the_drawer_of_a_flip_three() {
    Table::new(3, &[1, 2, 3, THREE, 4, 5, 6])
        .play(&[(A, Move::Hit), (A, Move::FlipThree(C))])
        .asks(B, Decision::HitOrStay);
}

#[test]
fn a_reshuffle_leaves_out_the_cards_on_the_table() {
    let mut table = Table::new(3, &[12, 1, FREEZE, 12, 5]).play(&[(C, Move::Freeze(C)), (A, Move::Hit)]);
    // As if the rest of the pile had gone in earlier rounds.
    table.state.in_play = table.state.on_table();
    (table.state.in_pile, table.state.pile) = (Counts::default(), Counts::default().pile());
    let state = table.play(&[(B, Move::Hit)]).asks(B, Decision::HitOrStay).state;
    assert_eq!(state.pile.len(), 94 - 5);
    assert_eq!([12, 1, 5, FREEZE].map(|card| state.in_pile.count(Card(card))), [10, 0, 4, 2]);
}

#[test]
fn a_tie_at_the_target_means_everyone_plays_on() {
    let table = Table::with(&rules().with("target", 12), 3, &[12, 12, 11, 3, 9, 2]);
    let table = table.play(&[(A, Move::Stay), (B, Move::Stay), (C, Move::Stay)]).asks(B, Decision::HitOrStay);
    let table = table.play(&[(B, Move::Stay), (C, Move::Stay), (A, Move::Stay)]);
    assert_eq!(
        (table.game.turn(&table.state), table.game.outcome(&table.state)),
        (None, Outcome::Won(SeatSet::only(C)))
    );
}

#[test]
fn the_risk_in_three_cards_is_exact() {
    let mut table = Table::new(1, &[12]);
    let risk_with = |table: &mut Table, copies: fn(u8) -> u8| {
        table.state.in_pile = Counts::of(|card| copies(card.0));
        table.state.pile = table.state.in_pile.pile();
        table.state.risk_in_three(table.state.hand())
    };
    // Of 12, Second Chance, Freeze and x2, three cards hold the 12 with chance 3/4, and a third of
    // those times the Second Chance comes first.
    assert!((risk_with(&mut table, |card| matches!(card, 12 | CHANCE | FREEZE | X2).into()) - 0.5).abs() < 1e-12);
    // Of 5, 5, Freeze and x2, three cards hold both fives half of the time.
    assert!(
        (risk_with(&mut table, |card| if card == 5 { 2 } else { matches!(card, FREEZE | X2).into() }) - 0.5).abs()
            < 1e-12
    );
}

/// The best mean score of the rest of a solo round, by trying every card through the rules.
fn best_mean(game: &Flip7, state: &State, known: &mut HashMap<u32, f64>) -> f64 {
    if game.turn(state).is_none() {
        return state.banked(A).into();
    }
    let key = Card::all().fold(0, |held, card| held << 1 | u32::from(state.on_table().count(card)));
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let after = |card: Card| {
        let mut next = state.clone();
        game.apply(&mut next, Move::Hit, &mut StackedDeck::new([card.0]));
        f64::from(state.in_pile.count(card)) * best_mean(game, &next, known)
    };
    let hitting =
        Card::all().filter(|&card| state.in_pile.count(card) > 0).map(after).sum::<f64>() / state.pile.len() as f64;
    *known.entry(key).or_insert(hitting.max(state.hand().score().into()))
}

#[test]
fn one_optimal_solo_round_matches_eppies_exact_values() {
    let plain = rules().with("freeze_copies", 0).with("flip_three_copies", 0).with("second_chance_copies", 0);
    for (modifiers, expected) in [(0, 18.565_217_6), (1, 20.229_105_4)] {
        let game = Flip7::new(1, &plain.with("modifier_copies", modifiers).with("max_rounds", 1)).unwrap();
        let mut known = HashMap::new();
        let opening = |card: Card| {
            f64::from(game.deck.count(card))
                * best_mean(&game, &game.start(&mut StackedDeck::new([card.0])), &mut known)
        };
        let mean = Card::all().filter(|&card| game.deck.count(card) > 0).map(opening).sum::<f64>()
            / game.full_pile.len() as f64;
        assert!((mean - expected).abs() < 1e-7, "{mean}");
    }
}
