//! The search with evaluators other than random rollouts, on a subtraction game. Whoever leaves a multiple of four wins.

use lab_engine::{Fault, Game, Host, MAX_SEATS, NoBot, Outcome, Playable, Seat, SeatSet, Stream, WinCondition};

use super::evaluator::{Evaluator, MoveLog, Rewards};
use super::search::{SearchSettings, TreeSearch};
use crate::avoid::Avoided;

struct Subtraction;

#[derive(Clone)]
struct Heap {
    stones: u32,
    mover: usize,
}

impl Playable for Subtraction {}

impl Game for Subtraction {
    type State = Heap;
    type Move = u32;
    type Bot = NoBot;

    fn start(&self, _: &mut impl Host) -> Heap {
        Heap { stones: 100, mover: 0 }
    }

    fn turn(&self, heap: &Heap) -> Option<Seat> {
        (heap.stones > 0).then(|| Seat::new(heap.mover))
    }

    fn legal_moves(&self, heap: &Heap, moves: &mut impl Extend<u32>) {
        moves.extend(1..=heap.stones.min(3));
    }

    fn apply(&self, heap: &mut Heap, taken: u32, _: &mut impl Host) {
        *heap = Heap { stones: heap.stones - taken, mover: 1 - heap.mover };
    }

    fn outcome(&self, heap: &Heap) -> Outcome {
        Outcome::Won(SeatSet::only(Seat::new(1 - heap.mover)))
    }

    fn rounds(&self, _: &Heap) -> u32 {
        0
    }

    fn score(&self, _: &Heap, _: Seat) -> f64 {
        0.0
    }

    fn describe(&self, _: &Heap, taken: u32) -> String {
        format!("takes {taken}")
    }
}

struct Oracle {
    knows_values: bool,
    prior: Option<Vec<f64>>,
}

impl Evaluator<Subtraction> for Oracle {
    fn has_prior(&self) -> bool {
        self.prior.is_some()
    }

    fn prior(&mut self, _: &Subtraction, _: &Heap, _: Seat, _: &[u32]) -> Result<Vec<f64>, Fault> {
        Ok(self.prior.clone().unwrap())
    }

    fn value(
        &mut self,
        _: &Subtraction,
        heap: &mut Heap,
        _: usize,
        _: &mut Stream,
        _: MoveLog<'_>,
    ) -> Result<Rewards, Fault> {
        let mut rewards = [0.0; MAX_SEATS];
        let winner = if heap.stones.is_multiple_of(4) { 1 - heap.mover } else { heap.mover };
        rewards[winner] = f64::from(self.knows_values);
        Ok(rewards)
    }
}

fn best_move(stones: u32, knows_values: bool, prior: Option<[f64; 3]>) -> u32 {
    let settings = SearchSettings { kind: "test", simulations: 200, max_depth: 60, exploration: 0.7 };
    let mut search = TreeSearch::new(settings, WinCondition::default(), 2, Avoided::default());
    let oracle = |_: &mut Stream| Oracle { knows_values, prior: prior.map(Vec::from) };
    search.best_move(&Subtraction, &Heap { stones, mover: 0 }, Seat::new(0), &mut Stream::new(1), oracle).unwrap()
}

#[test]
fn exact_values_give_the_winning_move_far_from_the_end() {
    assert_eq!([101, 102, 103].map(|stones| best_move(stones, true, None)), [1, 2, 3]);
}

#[test]
fn the_prior_decides_until_the_values_say_otherwise() {
    let likes_two = Some([0.15, 0.7, 0.15]);
    assert_eq!(best_move(101, false, likes_two), 2);
    assert_eq!(best_move(101, true, likes_two), 1);
}
