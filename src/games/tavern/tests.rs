use lab_engine::{Game, Seat, Settings, Stream};

use super::board::Space;
use super::config::Tavern;
use super::info::info;
use super::state::{Action, Decision, Move, State};

fn start(players: usize, bonus: i64) -> (Tavern, State, Stream) {
    let game = Tavern::new(players, &Settings::defaults(&info().params).with("bonus", bonus)).unwrap();
    let mut chance = Stream::new(1);
    let state = game.start(&mut chance);
    (game, state, chance)
}

fn legal(game: &Tavern, state: &State) -> Vec<Move> {
    let mut moves = Vec::new();
    game.legal_moves(state, &mut moves);
    moves
}

#[test]
fn the_default_decks_have_the_listed_sizes() {
    let decks = start(4, 0).0.decks;
    let sizes =
        [&decks.customers.pile, &decks.tiles.pile, &decks.marketing.pile, &decks.specials.pile].map(|pile| pile.len());
    assert_eq!(sizes, [30, 25, 20, 12]);
}

#[test]
fn bonus_3106_gives_an_ingredient_a_tile_nothing_and_both() {
    let (game, mut state, mut chance) = start(4, 3106);
    let mut asked = Vec::new();
    while state.round == 0 {
        asked.push((state.actor.number(), state.decision));
        let first = legal(&game, &state)[0];
        game.apply(&mut state, first, &mut chance);
    }
    assert_eq!(asked, [(1, Decision::Gain), (2, Decision::Lay), (4, Decision::Gain), (4, Decision::Lay)]);
    assert_eq!(Seat::all(4).map(|seat| game.score(&state, seat)).collect::<Vec<_>>(), [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn the_picker_develops_twice_and_the_others_once() {
    let (game, mut state, mut chance) = start(3, 0);
    game.apply(&mut state, Move::Pick(Action::Develop), &mut chance);
    let mut builders = Vec::new();
    while state.decision == Decision::Lay {
        builders.push(state.actor.number());
        let first = legal(&game, &state)[0];
        game.apply(&mut state, first, &mut chance);
    }
    assert_eq!(builders, [1, 1, 2, 3]);
    assert_eq!(state.actor.number(), 2);
    assert!(!legal(&game, &state).contains(&Move::Pick(Action::Develop)));
}

#[test]
fn a_tile_holds_one_pawn_and_the_start_panel_any_number() {
    let (game, mut state, mut chance) = start(2, 0);
    game.apply(&mut state, Move::Pick(Action::Move), &mut chance);
    let taken = legal(&game, &state)[0];
    game.apply(&mut state, taken, &mut chance);
    let moves = legal(&game, &state);
    assert_eq!(moves.len(), 4);
    assert!(!moves.contains(&taken) && moves.contains(&Move::Walk(Space::START)));
}
