//! The solver on tic-tac-toe, against known figures and against plain minimax.

use std::collections::BTreeSet;

use super::{ChoiceRule, Exact, Graph, solve};

const LINES: [usize; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A position is nine bits for the side to move, then nine for the other side. All are in one layer, so
/// that the rounds do the work.
struct TicTacToe(Vec<usize>);

fn has_line(marks: usize) -> bool {
    LINES.iter().any(|line| marks & line == *line)
}

fn moves(position: usize) -> Vec<usize> {
    let (mine, theirs) = (position & 0o777, position >> 9);
    let free = (0..9).map(|square| 1 << square).filter(|mark| (mine | theirs) & mark == 0);
    free.map(|mark| theirs | (mine | mark) << 9).collect()
}

fn reachable() -> TicTacToe {
    let (mut seen, mut next) = (BTreeSet::new(), vec![0]);
    while let Some(position) = next.pop() {
        if seen.insert(position) && !has_line(position >> 9) {
            next.extend(moves(position));
        }
    }
    TicTacToe(seen.into_iter().collect())
}

impl Graph for TicTacToe {
    type Position = usize;

    fn size(&self) -> usize {
        1 << 18
    }

    fn layers(&self) -> Vec<Vec<usize>> {
        vec![(0..7).collect()]
    }

    fn each_in(&self, group: usize, mut visit: impl FnMut(usize, usize)) {
        self.0.iter().skip(group).step_by(7).for_each(|&position| visit(position, position));
    }

    fn ended(&self, position: usize) -> Option<Exact> {
        if has_line(position >> 9) { Some(Exact::Loss(0)) } else { moves(position).is_empty().then_some(Exact::Draw) }
    }

    fn each_move(&self, position: usize, visit: impl FnMut(usize)) {
        moves(position).into_iter().for_each(visit);
    }
}

fn minimax(game: &TicTacToe, position: usize, choice: ChoiceRule) -> Exact {
    game.ended(position).unwrap_or_else(|| {
        let mut values: Vec<_> =
            moves(position).into_iter().map(|next| minimax(game, next, choice).for_the_mover()).collect();
        values.sort_by_key(|value| -value.rank_key());
        let fallback = if choice.worst_stands { *values.last().unwrap() } else { Exact::Loss(0) };
        values.get(choice.rank - 1).copied().unwrap_or(fallback)
    })
}

#[test]
fn tic_tac_toe_has_5478_positions_and_is_drawn() {
    let game = reachable();
    let values = solve(&game, ChoiceRule { rank: 1, worst_stands: false }, |_| ());
    let count = |value| game.0.iter().filter(|&&position| values.get(position) == value).count();
    assert_eq!((game.0.len(), count(Exact::Loss(0)), values.get(0)), (5478, 626 + 316, Exact::Draw));
    // Answering the centre with an edge loses; a corner holds.
    assert_eq!([0o002, 0o001].map(|reply| values.get(0o020 | reply << 9)), [Exact::Win(5), Exact::Draw]);
}

#[test]
fn the_kth_best_move_matches_minimax_in_every_position() {
    let game = reachable();
    for choice in (1..=3).flat_map(|rank| [false, true].map(|worst_stands| ChoiceRule { rank, worst_stands })) {
        let values = solve(&game, choice, |_| ());
        for &position in &game.0 {
            assert_eq!(values.get(position), minimax(&game, position, choice), "{position:o} under {choice:?}");
        }
    }
}
