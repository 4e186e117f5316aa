use lab_engine::{Contest, Game, Seat, Settings, StackedDeck, Value};

use super::betting::BettingPlan;
use super::cards::{Card, Count};
use super::config::Blackjack;
use super::info::info;
use super::odds::Chances;
use super::rules::{Move, State};
use super::table::Payout;

/// An infinite deck, so that a roll of 4 × (n - 1) is the card n.
fn played(changes: &[(&str, Value)], cards: &[u8], moves: &[Move]) -> (Blackjack, State) {
    let rules = Settings::defaults(&info().params).with("decks", 0);
    let game =
        Blackjack::new(1, &changes.iter().fold(rules, |rules, (name, value)| rules.with(name, value.clone()))).unwrap();
    let mut deck = StackedDeck::new(cards.iter().map(|card| 4 * (card - 1)));
    let mut state = game.start(&mut deck);
    moves.iter().for_each(|&chosen| game.apply(&mut state, chosen, &mut deck));
    assert_eq!(deck.remaining(), 0);
    (game, state)
}

#[test]
fn the_ace_bug_counts_1_5_10_as_26() {
    let count = [1, 5, 10].into_iter().fold(Count::default(), |count, pips| count.with(Card(pips)));
    assert_eq!((count.hasty, count.total()), (26, 16));
}

#[test]
fn a_player_who_busts_loses_even_if_the_dealer_has() {
    assert_eq!(played(&[], &[10, 10, 6, 6, 10, 10], &[Move::Bet(50), Move::Hit]).1.chips, 950);
}

#[test]
fn a_streak_raises_the_payout_which_is_rounded_down_exactly() {
    let rules = [("payout", 2.3.into()), ("streak_bonus", 0.25.into())];
    let moves = [Move::Bet(100), Move::Stand, Move::Bet(7), Move::Stand];
    assert_eq!(played(&rules, &[10, 10, 10, 7, 10, 10, 10, 7], &moves).1.chips, 1000 + 130 + 10);
}

#[test]
fn a_tie_loses_or_pushes() {
    let chips = |ties: &str| played(&[("ties", ties.into())], &[10, 10, 8, 8], &[Move::Bet(10), Move::Stand]).1.chips;
    assert_eq!([chips("lose"), chips("push")], [990, 1000]);
}

#[test]
fn bots_are_sent_the_contests_lines_with_no_final_newline() {
    let prompt = |shows: &str, cards: &[u8], moves: &[Move]| {
        let (game, state) = played(&[("dealer_shows", shows.into())], cards, moves);
        game.prompt(&state, Seat::FIRST)
    };
    assert_eq!(prompt("all", &[], &[]), "0 1000\n1\n0");
    let hand = |shows| prompt(shows, &[1, 9, 5, 2], &[Move::Bet(1)]);
    assert_eq!(["all", "one", "none"].map(hand), ["1 5\n1\n0\n400\n9 2", "1 5\n1\n0\n400\n9", "1 5\n1\n0"]);
}

#[test]
fn optimal_bets_wait_for_the_streak_that_gives_an_edge() {
    let even = Chances { win: 0.4, push: 0.0 };
    let plan = BettingPlan::new(&[(Payout::new(2.0), even), (Payout::new(3.0), even)], 10);
    // Nothing at first; after a win, 10 chips at 0.4 × 2 - 0.6 each.
    let (first, gain) = plan.at(2, 0, 100);
    assert_eq!([first, plan.at(1, 0, 100).0, plan.at(1, 1, 100).0, plan.at(1, 1, 3).0], [0, 0, 10, 3]);
    assert!((gain - 0.4 * 2.0).abs() < 1e-12, "{gain}");
}
