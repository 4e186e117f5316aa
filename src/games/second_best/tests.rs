//! The published figures, and the reference data beside the checkout (`cargo test -- --ignored`).

use std::collections::HashMap;
use std::sync::Arc;

use lab_engine::{Game, Settings, Stream};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::board::{Board, Colour, Symmetry};
use super::config::SecondBest;
use super::info::info;
use super::rules::Rules;
use super::solved::{POSITIONS, Solved};
use super::state::{Move, Phase, State};

fn settings() -> Settings {
    Settings::defaults(&info().params)
}

fn standard() -> Arc<Solved> {
    Solved::shared(Rules::new(&settings()))
}

#[test]
fn the_totals_hold_under_each_variant() {
    for (rules, start, totals, longest) in [
        (settings(), "L42", [3_842_910, 3_056_738, 1_299_100, 164_279], 140),
        (settings().with("veto", false), "W15", [4_334_969, 2_563_295, 1_299_100, 165_663], 70),
        (settings().with("veto_sole_move", false), "L42", [3_842_857, 3_056_694, 1_299_100, 164_376], 140),
        (settings().with("double_line", "mover_loses"), "L41", [5_111_110, 3_049_758, 0, 202_159], 135),
    ] {
        let solved = Solved::shared(Rules::new(&rules));
        let census = solved.census();
        assert_eq!(solved.label(Board::EMPTY, Colour::Black), start);
        assert_eq!([census.all.win, census.all.lose, census.all.both, census.all.draw], totals);
        assert_eq!((census.all.positions, census.by_distance.len() - 1), (POSITIONS, longest));
    }
}

/// Sequences of standing moves, through the game's own rules with every proposal accepted.
fn perft(game: &SecondBest, state: &State, depth: u32) -> u64 {
    if depth == 0 || game.turn(state).is_none() {
        return (depth == 0).into();
    }
    let mut moves = Vec::new();
    game.legal_moves(state, &mut moves);
    let after = |chosen| {
        let (mut next, mut host) = (state.clone(), Stream::new(0));
        [chosen, Move::Accept].into_iter().for_each(|chosen| game.apply(&mut next, chosen, &mut host));
        perft(game, &next, depth - 1)
    };
    moves.into_iter().map(after).sum()
}

#[test]
fn perft_holds_to_depth_7() {
    let game = SecondBest::new(2, &settings()).unwrap();
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|depth| perft(&game, &game.start(&mut Stream::new(0)), depth));
    assert_eq!(counts, [8, 64, 512, 4088, 32_480, 253_176, 1_954_512]);
}

#[test]
fn a_veto_stops_a_winning_move_and_bans_only_that_one() {
    let (game, mut host) = (SecondBest::new(2, &settings()).unwrap(), Stream::new(0));
    let mut state = State { board: Board::parse("BB/-/W/-/-/-/W/-").unwrap(), plies: 4, vetoes: 0, phase: Phase::Open };
    let winning = Move::Step(state.board.steps(Colour::Black)[0]);
    game.apply(&mut state, winning, &mut host);
    assert_eq!(game.turn(&state).map(|seat| seat.number()), Some(2));
    game.apply(&mut state, Move::Veto, &mut host);
    let mut moves = Vec::new();
    game.legal_moves(&state, &mut moves);
    assert!(moves.len() == 7 && !moves.contains(&winning));
    game.apply(&mut state, moves[0], &mut host);
    assert_eq!((state.plies, state.phase), (5, Phase::Open), "the second choice stands");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_read_back_as_written(text in "([BW]{1,3}|-|-|[BWxあ-]{0,4})(/([BW]{1,3}|-|-)){6,8}") {
        if let Ok(board) = Board::parse(&text) {
            prop_assert_eq!(board.to_string(), text);
        }
    }
}

fn reference(name: &str) -> Vec<HashMap<String, String>> {
    let path = format!("{}/../../../shared/data/second_best/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let rows: Vec<_> = csv::Reader::from_path(&path).expect(&path).deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}

fn numbers<const N: usize>(row: &HashMap<String, String>, columns: [&str; N]) -> [u64; N] {
    columns.map(|column| row[column].parse().unwrap())
}

/// One board for each number in use.
fn boards(solved: &Solved) -> Vec<(usize, Board)> {
    let (index, mut boards) = (&solved.positions.index, Vec::new());
    index.shapes.iter().for_each(|shape| index.each_in(shape, |number, board| boards.push((number, board))));
    boards
}

#[test]
#[ignore = "reads the reference data"]
fn the_counts_by_stones_and_by_distance_match_the_data() {
    let solved = standard();
    let (census, rules) = (solved.census(), solved.positions.rules);
    let (mut unreduced, mut reachable) = ([0; 17], [0; 17]);
    for (_, board) in boards(&solved) {
        unreduced[board.stones() as usize] +=
            16 / Symmetry::all().filter(|&symmetry| board.turned(symmetry) == board).count() as u64;
    }
    let (mut seen, mut next) = (vec![false; solved.positions.index.size], vec![(Board::EMPTY, Colour::Black)]);
    while let Some((board, mover)) = next.pop() {
        if !std::mem::replace(&mut seen[solved.positions.number(board, mover)], true) {
            reachable[board.stones() as usize] += 1;
            let steps = board.steps(mover).into_iter().filter(|_| rules.winner(board, mover).is_none());
            next.extend(steps.map(|step| (board.after(mover, step), mover.other())));
        }
    }
    let columns =
        ["boards_without_symmetry", "positions", "win", "lose", "both", "draw", "sum_of_distances", "reachable"];
    let ours = (0..17)
        .zip(census.by_stones)
        .map(|(n, t)| [unreduced[n], t.positions, t.win, t.lose, t.both, t.draw, t.sum_of_distances, reachable[n]]);
    assert_eq!(
        ours.collect::<Vec<_>>(),
        reference("by_stones").iter().take(17).map(|row| numbers(row, columns)).collect::<Vec<_>>()
    );
    assert_eq!(
        census.by_distance,
        reference("by_distance").iter().map(|row| numbers(row, ["win", "lose"])).collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "reads the reference data"]
fn the_openings_and_sample_positions_match_the_data() {
    let (solved, samples, openings) = (standard(), reference("positions"), reference("openings"));
    assert_eq!(samples.len(), 1000);
    for row in samples.iter().chain(&openings) {
        let (board, mover) = (Board::parse(&row["board"]).unwrap(), Colour::parse(&row["to_move"]).unwrap());
        assert_eq!(solved.label(board, mover), row["value"], "{board}");
        if let Some(moves) =
            row.get("legal_moves").filter(|_| solved.positions.rules.judge_lines(board, mover).is_none())
        {
            assert_eq!(board.steps(mover).len().to_string(), *moves, "{board}");
        }
    }
    let ours: Vec<_> =
        solved.openings(4).iter().map(|opening| (opening.board.to_string(), opening.sequences)).collect();
    assert_eq!(
        ours,
        openings.iter().map(|row| (row["board"].clone(), numbers(row, ["sequences"])[0])).collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "reads the reference data"]
fn perft_matches_the_data_at_every_depth() {
    let solved = standard();
    let (positions, boards) = (&solved.positions, boards(&solved));
    for (rules, column) in
        [(settings(), "sequences"), (settings().with("veto_sole_move", false), "sequences_if_sole_move_is_played")]
    {
        let (rules, mut ways) = (Rules::new(&rules), vec![0u64; positions.index.size]);
        ways[positions.number(Board::EMPTY, Colour::Black)] = 1;
        for row in reference("perft") {
            let before = std::mem::replace(&mut ways, vec![0; positions.index.size]);
            for &(number, board) in boards.iter().filter(|(number, _)| before[*number] > 0) {
                let mover = Colour::after(board.stones());
                if rules.winner(board, mover).is_none() {
                    board.each_step(mover, |step| {
                        ways[positions.number(board.after(mover, step), mover.other())] += before[number]
                    });
                }
            }
            assert_eq!([ways.iter().sum::<u64>()], numbers(&row, [column]), "depth {}", row["depth"]);
        }
    }
}
