//! Numbers as people read them.

use lab_engine::Unit;
use lab_stats::Estimate;
use lab_text::language::tr;

const MOST_DECIMALS: usize = 6;

/// Rounded up to two significant digits.
pub fn roughly(count: u64) -> u64 {
    let step = 10u64.pow(count.max(10).ilog10() - 1);
    count.div_ceil(step) * step
}

/// With up to this many decimals, and no trailing zeros.
pub fn trimmed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".to_owned() } else { text.to_owned() }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// How much of an estimate a sentence gives: [`Scale::value`] or [`Scale::full`].
pub type Figures = fn(Scale, Estimate) -> String;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Plain,
    Percent,
    /// A difference between percentages. Readers are not told "points", which in a game are for winning.
    Points,
}

impl From<Unit> for Scale {
    fn from(unit: Unit) -> Self {
        if unit == Unit::Rate { Self::Percent } else { Self::Plain }
    }
}

impl Scale {
    pub fn factor(self) -> f64 {
        if self == Self::Plain { 1.0 } else { 100.0 }
    }

    /// The scale of a difference between two of these.
    pub fn of_differences(self) -> Self {
        if self == Self::Plain { self } else { Self::Points }
    }

    fn suffix(self) -> String {
        match self {
            Self::Plain => String::new(),
            Self::Percent => "%".to_owned(),
            Self::Points => tr!(" in 100", "%"),
        }
    }

    /// As many decimals as the interval's width warrants, and as a small figure needs to show at all.
    fn decimals(self, estimate: Estimate) -> usize {
        let width = (estimate.high - estimate.low) * self.factor();
        let usual = match self {
            Self::Plain => [2.0, 0.2, 0.02].iter().take_while(|&&coarse| width < coarse).count().max(1),
            _ => 1 + usize::from(width < 0.15),
        };
        let may_be_either_sign = estimate.low < 0.0 && estimate.high > 0.0;
        let shows = |&decimals: &usize| trimmed(estimate.value * self.factor(), decimals) != "0";
        (usual..=MOST_DECIMALS).find(shows).filter(|_| !may_be_either_sign).unwrap_or(usual)
    }

    /// A round figure such as a tolerance: "2 in 100".
    pub fn exact(self, value: f64) -> String {
        format!("{}{}", trimmed(value * self.factor(), 6), self.suffix())
    }

    /// The estimate alone, without its unit.
    pub fn bare(self, estimate: Estimate) -> String {
        trimmed(estimate.value * self.factor(), self.decimals(estimate))
    }

    /// "27.9%".
    pub fn value(self, estimate: Estimate) -> String {
        format!("{}{}", self.bare(estimate), self.suffix())
    }

    /// "27.7 to 28.1", rounded outwards so that it never claims more than the games show.
    pub fn range(self, estimate: Estimate) -> String {
        let decimals = self.decimals(estimate);
        let steps = 10f64.powi(decimals as i32);
        let low = estimate.low * self.factor() * steps;
        let high = estimate.high * self.factor() * steps;
        let low = (low + 1e-9).floor() / steps;
        let high = (high - 1e-9).ceil() / steps;
        tr!("{} to {}", "{}〜{}", trimmed(low, decimals), trimmed(high, decimals))
    }

    /// "27.9% (27.7 to 28.1)".
    pub fn full(self, estimate: Estimate) -> String {
        if estimate.low == estimate.high {
            self.value(estimate)
        } else {
            tr!("{} ({})", "{}（{}）", self.value(estimate), self.range(estimate))
        }
    }

    /// "±0.2": the longer arm of the interval.
    pub fn margin(self, estimate: Estimate) -> String {
        let arm = (estimate.high - estimate.value).max(estimate.value - estimate.low);
        format!("±{}", trimmed(arm * self.factor(), self.decimals(estimate)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_figure_is_not_rounded_to_nothing() {
        assert_eq!(
            Scale::Percent.full(Estimate { value: 0.00002, low: 0.00001, high: 0.00004 }),
            "0.002% (0.001 to 0.004)"
        );
        assert_eq!(Scale::Plain.value(Estimate { value: 0.0003, low: 0.0, high: 0.002 }), "0.0003");
        assert_eq!(Scale::Points.value(Estimate { value: 0.0001, low: -0.02, high: 0.02 }), "0 in 100");
    }
}
