//! The solver on random small games, against plain brute force.

use lab_engine::{
    Abstraction, Branch, Expandable, ExpandedMove, Expansion, Finish, Obstacle, Opponents, Position, PositionKey, Seat,
    SeatSet, Side, Stream, Successor,
};

use super::{Limits, Method, OnThisThread, SolvedGame, solve_game};

/// For each position, its mover and its moves. A move's outcomes are equally likely: a position, or past those a finish.
struct Table(Vec<(Side, Vec<Vec<usize>>)>);

impl Table {
    fn random(luck: &mut Stream, size: usize, most_outcomes: usize, has_loops: bool) -> Self {
        let mut position = |own: usize| {
            let first = if has_loops { 0 } else { own + 1 };
            let mut moves = vec![Vec::new(); 1 + luck.below(3)];
            for outcomes in &mut moves {
                for _ in 0..=luck.below(most_outcomes) {
                    let ends = first == size || luck.below(size.max(8) / 2) == 0;
                    outcomes.push(if ends { size + luck.below(3) } else { first + luck.below((size - first).min(12)) });
                }
            }
            (luck.pick(&[Side::First, Side::Second]), moves)
        };
        Self((0..size).map(&mut position).collect())
    }

    fn successor(&self, index: usize) -> Successor {
        match index.checked_sub(self.0.len()) {
            Some(finish) => Successor::Finished(Finish::ALL[finish]),
            None => Successor::Open(Position { key: PositionKey(index as u64), bytes: Box::default() }),
        }
    }

    fn finishes(&self) -> Vec<f64> {
        vec![0.0; self.0.len()].into_iter().chain([1.0, -1.0, 0.0]).collect()
    }

    /// The best that the first side can get against the second's best reply, over every pair of fixed choices.
    fn brute_force(&self, choices: &mut Vec<usize>, side: Side, from: usize) -> f64 {
        let Some(next) = (from..self.0.len()).find(|&index| self.0[index].0 == side) else {
            return if side == Side::First { self.brute_force(choices, Side::Second, 0) } else { self.played(choices) };
        };
        let mut best = f64::MIN;
        for choice in 0..self.0[next].1.len() {
            choices[next] = choice;
            best = best.max(side.sign() * self.brute_force(choices, side, next + 1));
        }
        side.sign() * best
    }

    /// A game that has not ended after so many moves never does.
    fn played(&self, choices: &[usize]) -> f64 {
        let mut values = self.finishes();
        for _ in 0..600 {
            for (index, (_, moves)) in self.0.iter().enumerate() {
                let outcomes = &moves[choices[index]];
                values[index] = outcomes.iter().map(|&next| values[next]).sum::<f64>() / outcomes.len() as f64;
            }
        }
        values[0]
    }

    /// For a game with neither chance nor loops.
    fn minimax(&self) -> Vec<f64> {
        let mut values = self.finishes();
        for (index, (mover, moves)) in self.0.iter().enumerate().rev() {
            values[index] = mover.sign() * moves.iter().map(|next| mover.sign() * values[next[0]]).fold(-1.0, f64::max);
        }
        values
    }
}

impl Expandable for Table {
    fn opponents(&self) -> Result<Opponents, Obstacle> {
        Ok(Opponents { first: SeatSet::only(Seat::FIRST), teams: Vec::new() })
    }

    fn sample(&self, _: &Abstraction, _: u64) -> Result<Vec<Successor>, Obstacle> {
        Ok(vec![self.successor(0)])
    }

    fn expand(&self, _: &Abstraction, position: Option<&Position>) -> Result<Expansion, Obstacle> {
        let setup = (Side::First, vec![vec![0]]);
        let (mover, moves) = position.map_or(&setup, |position| &self.0[position.key.0 as usize]);
        let expanded = |(key, outcomes): (u64, &Vec<usize>)| {
            let branch = |&next| Branch { probability: 1.0 / outcomes.len() as f64, successor: self.successor(next) };
            ExpandedMove { key, branches: outcomes.iter().map(branch).collect() }
        };
        Ok(Expansion { mover: *mover, view: None, moves: (0..).zip(moves).map(expanded).collect() })
    }

    fn inspect(&self, abstraction: &Abstraction, position: Option<&Position>) -> Result<Expansion, Obstacle> {
        self.expand(abstraction, position)
    }

    fn move_words(&self, _: &Abstraction, _: &Position) -> Result<Vec<String>, Obstacle> {
        Ok((0..self.0[0].1.len()).map(|place| place.to_string()).collect())
    }
}

#[test]
fn it_agrees_with_brute_force_with_chance_and_with_loops() {
    let mut luck = Stream::new(1);
    let mut uncertain = 0;
    for game in 0..600 {
        let table = Table::random(&mut luck, 2 + game % 6, 1 + game / 6 % 3, game % 5 > 0);
        let exact = table.brute_force(&mut vec![0; table.0.len()], Side::First, 0);
        let found = solve_game(&OnThisThread(&table), 2, Limits::FULL).unwrap().play.lead();
        assert!((found - exact).abs() < 1e-5, "{found}, not {exact}, for {:?}", table.0);
        uncertain += usize::from(exact.fract().abs() > 0.01 && exact.fract().abs() < 0.99);
    }
    assert!(uncertain > 50, "{uncertain}");
}

/// Value iteration gives 0.5 here: it waits until its last step, and so never sees the loss that comes after the gamble.
#[test]
fn a_side_that_can_wait_for_ever_gains_nothing_by_it() {
    let waits_or_gambles = (Side::First, vec![vec![0], vec![3, 1]]);
    let table = Table(vec![waits_or_gambles, (Side::First, vec![vec![2]]), (Side::Second, vec![vec![4], vec![0]])]);
    assert_eq!(solve_game(&OnThisThread(&table), 2, Limits::FULL).unwrap().play.lead(), 0.0);
}

#[test]
fn a_proof_agrees_with_minimax_and_so_does_each_move_that_it_gives_after_being_stored() {
    let mut luck = Stream::new(2);
    let mut proved = 0;
    for _ in 0..60 {
        let table = Table::random(&mut luck, 120, 1, false);
        let limits = Limits { positions: 130, ..Limits::FULL };
        let Ok(solved) = solve_game(&OnThisThread(&table), 2, limits) else { continue };
        let solved = SolvedGame::from_bytes(&solved.to_bytes()).unwrap();
        let exact = table.minimax();
        assert_eq!(solved.play.lead(), exact[0]);
        proved += usize::from(solved.play.method == Method::Proof);
        for (index, (_, moves)) in table.0.iter().enumerate() {
            let Successor::Open(position) = table.successor(index) else { unreachable!() };
            let best = solved.first_best(&table, &table.expand(&solved.abstraction, Some(&position)).unwrap()).unwrap();
            assert_eq!(exact[moves[best][0]], exact[index]);
        }
    }
    assert!(proved > 20, "{proved}");
}
