//! Evaluation over ranges, for conditions that must hold across a whole interval.

use super::{Binary, Expr, Unary};

/// All the values that something might have. A condition that might go either way is 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub fn exactly(value: f64) -> Self {
        Self { low: value, high: value }
    }

    pub fn surely_true(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    pub fn surely_false(self) -> bool {
        self == Self::exactly(0.0)
    }

    pub fn abs(self) -> Self {
        Self { low: self.low.max(-self.high).max(0.0), high: self.high.max(-self.low) }
    }

    fn truth(surely: bool, possibly: bool) -> Self {
        Self { low: f64::from(surely), high: f64::from(possibly) }
    }

    fn not(self) -> Self {
        Self::truth(self.surely_false(), !self.surely_true())
    }

    /// The range of an operation whose extremes lie at the corners.
    fn corners(self, other: Self, op: Binary) -> Self {
        let mut range = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };
        for a in [self.low, self.high] {
            for b in [other.low, other.high] {
                match op.apply(a, b) {
                    Ok(x) if !x.is_nan() => range = Self { low: range.low.min(x), high: range.high.max(x) },
                    _ => return Self::UNKNOWN,
                }
            }
        }
        range
    }

    fn equal(self, other: Self) -> Self {
        Self::truth(self.low == self.high && self == other, self.low <= other.high && other.low <= self.high)
    }
}

impl<V> Expr<V> {
    /// A range that holds the value whenever each variable is within its own.
    pub fn bounds(&self, read: &impl Fn(&V) -> Bounds) -> Bounds {
        match self {
            Self::Constant(value) => Bounds::exactly(*value),
            Self::Variable(variable) => read(variable),
            Self::Unary(op, operand) => {
                let x = operand.bounds(read);
                match op {
                    Unary::Negate => Bounds { low: -x.high, high: -x.low },
                    Unary::Not => x.not(),
                    Unary::Abs => x.abs(),
                    Unary::CountBits if x.low == x.high => Bounds::exactly(op.apply(x.low)),
                    Unary::CountBits => Bounds { low: 0.0, high: 64.0 },
                }
            }
            Self::Binary(op, sides) => {
                let (a, b) = (sides[0].bounds(read), sides[1].bounds(read));
                let possibly = |x: Bounds| !x.surely_false();
                match op {
                    Binary::And => Bounds::truth(a.surely_true() && b.surely_true(), possibly(a) && possibly(b)),
                    Binary::Or => Bounds::truth(a.surely_true() || b.surely_true(), possibly(a) || possibly(b)),
                    Binary::Equal => a.equal(b),
                    Binary::Unequal => a.equal(b).not(),
                    Binary::Divide if !b.surely_true() => Bounds::UNKNOWN,
                    _ => a.corners(b, *op),
                }
            }
        }
    }

    /// For a condition that may not hold across its variables' ranges, how far it is from surely holding: as a plain
    /// difference between rates, and a relative one between larger numbers. It is 0 for one that surely holds.
    pub fn shortfall(&self, read: &impl Fn(&V) -> Bounds) -> f64 {
        /// A strict comparison of equals fails, if only just.
        const LEAST: f64 = 1e-9;
        if self.bounds(read).surely_true() {
            return 0.0;
        }
        let Self::Binary(op, sides) = self else { return 1.0 };
        let above = |a: usize, b: usize| {
            let high = sides[a].bounds(read).high;
            let low = sides[b].bounds(read).low;
            let distance = (high - low) / high.abs().max(low.abs()).max(1.0);
            if distance.is_nan() { 1.0 } else { distance.max(LEAST) }
        };
        match op {
            Binary::And => sides[0].shortfall(read) + sides[1].shortfall(read),
            Binary::Or => sides[0].shortfall(read).min(sides[1].shortfall(read)),
            Binary::Less | Binary::AtMost => above(0, 1),
            Binary::Greater | Binary::AtLeast => above(1, 0),
            Binary::Equal => above(0, 1).max(above(1, 0)),
            _ => 1.0,
        }
    }
}
