//! Conditions that only compare features of the state with numbers, which most do.
//!
//! They compile to a flat list of range tests that jump to one another, so no tree is walked in play.

use super::line::Feature;
use crate::engine::{FeatureId, Game};
use crate::expr::{Binary, Expr, Unary};

const PASS: usize = usize::MAX;
const FAIL: usize = usize::MAX - 1;

struct Test {
    feature: FeatureId,
    low: f64,
    high: f64,
    /// Where to go when the feature is in the closed range, and when it is not.
    inside: usize,
    outside: usize,
}

pub(super) struct Gate {
    tests: Vec<Test>,
    first: usize,
}

impl Gate {
    pub const OPEN: Self = Self { tests: Vec::new(), first: PASS };

    /// `None` if the condition is not of this simple kind.
    pub fn new(condition: &Expr<Feature>) -> Option<Self> {
        let mut gate = Self::OPEN;
        gate.first = gate.add(condition, PASS, FAIL)?;
        Some(gate)
    }

    /// Adds tests that lead to `yes` or `no`, and gives the first of them.
    fn add(&mut self, condition: &Expr<Feature>, yes: usize, no: usize) -> Option<usize> {
        const BIG: f64 = f64::INFINITY;
        let (feature, op, limit) = match condition {
            Expr::Variable(Feature::OfState(feature)) => (*feature, Binary::Unequal, 0.0),
            Expr::Unary(Unary::Not, operand) => return self.add(operand, no, yes),
            Expr::Binary(Binary::And, sides) => {
                let right = self.add(&sides[1], yes, no)?;
                return self.add(&sides[0], right, no);
            }
            Expr::Binary(Binary::Or, sides) => {
                let right = self.add(&sides[1], yes, no)?;
                return self.add(&sides[0], yes, right);
            }
            Expr::Binary(op, sides) => match **sides {
                [Expr::Variable(Feature::OfState(feature)), Expr::Constant(limit)] => (feature, *op, limit),
                _ => return None,
            },
            _ => return None,
        };
        let (low, high, inside, outside) = match op {
            Binary::AtMost => (-BIG, limit, yes, no),
            Binary::Greater => (-BIG, limit, no, yes),
            Binary::AtLeast => (limit, BIG, yes, no),
            Binary::Less => (limit, BIG, no, yes),
            Binary::Equal => (limit, limit, yes, no),
            Binary::Unequal => (limit, limit, no, yes),
            _ => return None,
        };
        self.tests.push(Test { feature, low, high, inside, outside });
        Some(self.tests.len() - 1)
    }

    #[inline(always)]
    pub fn passes<G: Game>(&self, game: &G, state: &G::State) -> bool {
        let mut next = self.first;
        while let Some(test) = self.tests.get(next) {
            let value = game.feature(state, test.feature);
            next =
                std::hint::select_unpredictable((test.low <= value) & (value <= test.high), test.inside, test.outside);
        }
        next == PASS
    }
}
