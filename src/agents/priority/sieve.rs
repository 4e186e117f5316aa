//! Finds the lines that may yield a move, a bit for each, with no branch that depends on the cards.
//!
//! It takes over the conditions that are a chain of `and` or of `or` over quick features and numbers.

use std::hint::select_unpredictable;

use super::line::{Feature, Line, each_move};
use lab_engine::{FeatureId, Playable};
use lab_expr::{Binary, Expr, Unary};

/// It covers this many lines, from the first.
pub(super) const LINES: usize = u64::BITS as usize;
const FEATURES: usize = 5;

struct Test {
    feature: FeatureId,
    low: f64,
    high: f64,
    /// The line that is settled by the feature being in this closed range, and by its being outside.
    inside: u64,
    outside: u64,
}

pub(super) struct Sieve {
    by_feature: [Vec<Test>; FEATURES],
    /// The lines that hold unless a test settles them. The others, chains of `or`, hold only if one does.
    presumed: u64,
    /// The lines of each action. With over 64 actions, some share an entry.
    by_action: [u64; 64],
}

impl Sieve {
    pub fn new<G: Playable>(lines: &mut [Line]) -> Self {
        let mut sieve = Self { by_feature: Default::default(), presumed: u64::MAX, by_action: [0; 64] };
        for (index, line) in lines.iter_mut().enumerate().take(LINES) {
            let bit = 1 << index;
            sieve.by_action[line.action.0 % 64] |= bit;
            let chain = |value| Some((value, tests::<G>(line.condition.as_ref()?, value, bit)?));
            if let Some((value, tests)) = chain(true).or_else(|| chain(false)) {
                tests.into_iter().for_each(|test| sieve.by_feature[test.feature.0].push(test));
                sieve.presumed ^= if value { bit } else { 0 };
                line.condition = None;
            }
        }
        sieve
    }

    /// The lines that have a legal move, and that no test rules out.
    #[inline(always)]
    pub fn lines<G: Playable>(&self, game: &G, state: &G::State) -> u64 {
        let mut open = 0;
        each_move(game, state, |listed| open |= self.by_action[game.action(state, listed).0 % 64]);
        // Written out, so that each feature is compiled in place.
        let settled = self.settled::<G, 0>(game, state)
            | self.settled::<G, 1>(game, state)
            | self.settled::<G, 2>(game, state)
            | self.settled::<G, 3>(game, state)
            | self.settled::<G, 4>(game, state);
        open & (self.presumed ^ settled)
    }

    #[inline(always)]
    fn settled<G: Playable, const FEATURE: usize>(&self, game: &G, state: &G::State) -> u64 {
        let tests = self.by_feature[FEATURE].split_first().filter(|_| FEATURE < G::QUICK_FEATURES);
        let Some((first, rest)) = tests else { return 0 };
        let value = game.feature(state, FeatureId(FEATURE));
        first.settles(value) | if rest.is_empty() { 0 } else { settles_any(rest, value) }
    }
}

#[cold]
fn settles_any(tests: &[Test], value: f64) -> u64 {
    tests.iter().fold(0, |settled, test| settled | test.settles(value))
}

impl Test {
    #[inline(always)]
    fn settles(&self, value: f64) -> u64 {
        select_unpredictable((self.low <= value) & (value <= self.high), self.inside, self.outside)
    }
}

/// Tests of which any one shows that the condition of `line` has this `value`.
fn tests<G: Playable>(condition: &Expr<Feature>, value: bool, line: u64) -> Option<Vec<Test>> {
    const BIG: f64 = f64::INFINITY;
    let chain = if value { Binary::Or } else { Binary::And };
    let (feature, op, limit) = match condition {
        Expr::Variable(Feature::OfState(feature)) => (*feature, Binary::Unequal, 0.0),
        Expr::Unary(Unary::Not, operand) => return tests::<G>(operand, !value, line),
        Expr::Binary(op, sides) if *op == chain => {
            let [left, right] = [0, 1].map(|side| tests::<G>(&sides[side], value, line));
            return Some(left?.into_iter().chain(right?).collect());
        }
        Expr::Binary(op, sides) => match **sides {
            [Expr::Variable(Feature::OfState(feature)), Expr::Constant(limit)] => (feature, *op, limit),
            _ => return None,
        },
        _ => return None,
    };
    let (low, high, true_inside) = match op {
        Binary::AtMost => (-BIG, limit, true),
        Binary::Greater => (-BIG, limit, false),
        Binary::AtLeast => (limit, BIG, true),
        Binary::Less => (limit, BIG, false),
        Binary::Equal => (limit, limit, true),
        Binary::Unequal => (limit, limit, false),
        _ => return None,
    };
    let (inside, outside) = if true_inside == value { (line, 0) } else { (0, line) };
    (feature.0 < G::QUICK_FEATURES.min(FEATURES)).then(|| vec![Test { feature, low, high, inside, outside }])
}
