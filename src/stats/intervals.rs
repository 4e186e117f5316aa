use std::collections::BTreeMap;

use super::{Confidence, Estimate};

/// Below this many games, a spread that happens to be small is not believed.
const FEW_GAMES: u64 = 30;
/// A count of fewer events than this is too skewed for an interval with equal arms.
const FEW_EVENTS: f64 = 100.0;

/// A rate from `hits` in `trials`: Wilson's interval with continuity correction.
///
/// Hits may be fractions, as in a shared win. That only lowers the variance, so the interval still holds.
pub fn rate(hits: f64, trials: f64, confidence: Confidence) -> Option<Estimate> {
    if trials <= 0.0 {
        return None;
    }
    let (value, z) = ((hits / trials).clamp(0.0, 1.0), confidence.z());
    let bound = |sign: f64| {
        let p = (value + sign * 0.5 / (trials * confidence.games_times())).clamp(0.0, 1.0);
        let spread = z * (p * (1.0 - p) * trials + z * z / 4.0).sqrt();
        (p * trials + z * z / 2.0 + sign * spread) / (trials + z * z)
    };
    Some(Estimate { value, low: bound(-1.0).clamp(0.0, value), high: bound(1.0).clamp(value, 1.0) })
}

/// Sums over games of a total t and a count c, whose ratio is to be estimated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub games: u64,
    pub t: f64,
    pub tt: f64,
    pub tc: f64,
    pub c: f64,
    pub cc: f64,
}

impl Moments {
    /// From each game's total and count.
    pub fn of(games: impl Iterator<Item = (f64, f64)>) -> Self {
        games.fold(Self { games: 0, t: 0.0, tt: 0.0, tc: 0.0, c: 0.0, cc: 0.0 }, |sums, (t, c)| Self {
            games: sums.games + 1,
            t: sums.t + t,
            tt: sums.tt + t * t,
            tc: sums.tc + t * c,
            c: sums.c + c,
            cc: sums.cc + c * c,
        })
    }

    /// Adds other games.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.t += other.t;
        self.tt += other.tt;
        self.tc += other.tc;
        self.c += other.c;
        self.cc += other.cc;
    }

    /// Whether the total is as uncertain as a count of few events is, though it is above 0.
    fn rests_on_few_events(&self) -> bool {
        self.t > 0.0 && self.ratio().is_some_and(|(_, residuals)| self.t * self.t < FEW_EVENTS * residuals)
    }

    /// The most that one game's total can have been, in units of the typical event `tt / t`. No total is below 0.
    ///
    /// Stored tallies keep only sums. If no event is smaller than s, the largest m has m(m - s) <= tt - st.
    fn largest_event(&self) -> f64 {
        let is_whole = |number: f64| (number - number.round()).abs() < 1e-9;
        let are_alike = is_whole(self.t * self.t / self.tt);
        if are_alike {
            return 1.0;
        }
        let smallest = if is_whole(self.t) && is_whole(self.tt) && self.tt > self.t { 1.0 } else { 0.0 };
        let largest = smallest / 2.0 + (smallest / 4.0 + self.tt - smallest * self.t).sqrt();
        largest * self.t / self.tt
    }

    /// The ratio, and the sum of the games' squared residuals from it.
    fn ratio(&self) -> Option<(f64, f64)> {
        let ratio = (self.c > 0.0).then(|| self.t / self.c)?;
        Some((ratio, (self.tt - 2.0 * ratio * self.tc + ratio * ratio * self.cc).max(0.0)))
    }
}

/// A mean, or a ratio of totals, with the game as the sampling unit.
pub fn mean(sums: Moments, confidence: Confidence) -> Option<Estimate> {
    let (value, residuals) = sums.ratio()?;
    let (games, degrees) = (sums.games as f64, sums.games.saturating_sub(1).max(1));
    let doubt = if sums.games < FEW_GAMES { (sums.c / games).powi(2) } else { 0.0 };
    let error = ((residuals + doubt) * games / degrees as f64).sqrt() / sums.c;
    Some(Estimate::around(value, confidence.t(degrees) * error))
}

/// A game's own metric. `constant` is its value if it never varied, and a count is one that was never below 0.
pub fn amount(sums: Moments, constant: Option<f64>, is_count: bool, confidence: Confidence) -> Option<Estimate> {
    let usual = mean(sums, confidence)?;
    if sums.tt == 0.0 {
        // Poisson's bound for no event, of size 1.
        return Some(Estimate {
            value: 0.0,
            low: 0.0,
            high: usual.high.max(gamma_quantile(1.0, confidence.z()) / sums.c),
        });
    }
    if let Some(constant) = constant.filter(|_| sums.games >= FEW_GAMES) {
        return Some(Estimate::exactly(constant));
    }
    if !is_count || !sums.rests_on_few_events() {
        return Some(Estimate { low: if is_count { usual.low.max(0.0) } else { usual.low }, ..usual });
    }
    // Fay and Feuer's gamma interval (1997): Poisson's, for as many equal events as would give this spread.
    let (value, residuals) = sums.ratio()?;
    let events = sums.t * sums.t / residuals;
    let bound = |events_at_most: f64, z: f64| value / events * gamma_quantile(events_at_most, z);
    let low = bound(events, -confidence.z()).min(value);
    // Its top allows for one more event, of the largest size.
    let largest = sums.largest_event();
    let scale = (events + largest * largest) / (events + largest);
    Some(Estimate {
        value,
        low: if sums.games < FEW_GAMES { low.min(usual.low).max(0.0) } else { low },
        high: (scale * bound((events + largest) / scale, confidence.z())).max(usual.high),
    })
}

/// Wilson and Hilferty's approximation, which needs only exactly rounded operations.
pub(crate) fn gamma_quantile(shape: f64, z: f64) -> f64 {
    let root = (1.0 - 1.0 / (9.0 * shape) + z / (3.0 * shape.sqrt())).max(0.0);
    shape * root * root * root
}

/// The mean of one value a game.
pub fn mean_of(values: impl Iterator<Item = f64>, confidence: Confidence) -> Option<Estimate> {
    mean(Moments::of(values.map(|value| (value, 1.0))), confidence)
}

/// A rate whose trials come several to a game, and so are not independent.
///
/// It is Wilson's interval on the number of independent trials that would give the same variance.
pub fn rate_of_ratio(sums: Moments, confidence: Confidence) -> Option<Estimate> {
    let (value, residuals) = sums.ratio()?;
    let (games, spread) = (sums.games as f64, value * (1.0 - value));
    let trials = if sums.games < FEW_GAMES || spread <= 0.0 || residuals <= 1e-9 * sums.cc {
        games
    } else {
        (spread * sums.c * sums.c / residuals).max(1.0)
    };
    rate(value * trials, trials, confidence).map(|estimate| Estimate { value, ..estimate })
}

/// The wins of each seat, turn or team, in the same games.
pub struct SideWins {
    pub wins: Vec<f64>,
    pub games: f64,
}

impl SideWins {
    /// One side's win rate, less another's and the `offset` that is intended. It gives each side z²/2 extra wins and is
    /// one game wider, which keeps it honest when games or wins are few.
    fn lead(&self, a: usize, b: usize, offset: f64, confidence: Confidence) -> Option<Estimate> {
        let (Self { wins, games }, z) = (self, confidence.z());
        let padded = |side: usize| (wins[side] + z * z / 2.0) / (games + z * z);
        let variance = padded(a) + padded(b) - (padded(a) - padded(b)).powi(2);
        let value = (wins[a] - wins[b]) / games - offset;
        let bounds = Estimate::around(
            padded(a) - padded(b) - offset,
            z * (variance / games).sqrt() + 1.0 / (games * confidence.games_times()),
        );
        (*games > 0.0).then(|| Estimate { value, low: bounds.low.min(value), high: bounds.high.max(value) })
    }
}

/// The best side's win rate minus the worst's, each taken as its miss from `targets` if there are any.
///
/// The interval comes from bounds on every pair of sides at once. `trainings` divide the same games, if several trained
/// players shared them. Their spread is taken pair by pair, since two that favour opposite seats do not agree.
pub fn gap(
    all: &SideWins,
    trainings: &[SideWins],
    targets: Option<&[f64]>,
    confidence: Confidence,
) -> Option<Estimate> {
    let sides = all.wins.len();
    let confidence = confidence.across(sides * sides.saturating_sub(1) / 2);
    let target = |side: usize| targets.and_then(|targets| targets.get(side)).copied().unwrap_or(0.0);
    let pair = |(a, b): (usize, usize)| {
        let offset = target(a) - target(b);
        let each: Vec<_> = trainings.iter().filter_map(|own| own.lead(a, b, offset, Confidence::SINGLE)).collect();
        let apart = all.lead(a, b, offset, confidence)?.across_trainings(&each, confidence).miss(0.0, 1.0);
        Some(apart.clamped(0.0, 1.0 + offset.abs()))
    };
    (0..sides).flat_map(|a| (0..a).map(move |b| (a, b))).filter_map(pair).reduce(Estimate::max)
}

/// The same as [`gap`], for rates that come from different games. Their intervals must hold all at once.
pub fn gap_of_rates(rates: &[Estimate], targets: &[f64]) -> Option<Estimate> {
    let pair = |(a, b): (usize, usize)| {
        let apart = Estimate {
            value: rates[a].value - rates[b].value,
            low: rates[a].low - rates[b].high,
            high: rates[a].high - rates[b].low,
        };
        apart.miss(targets[a] - targets[b], 1.0)
    };
    (0..rates.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(pair).reduce(Estimate::max)
}

/// `None` for so few games that even the least and the greatest would not bracket it often enough.
pub fn median(counts: &BTreeMap<u32, u64>, confidence: Confidence) -> Option<Estimate> {
    let all_on_one_side = 1.0 / (1u64 << counts.values().sum::<u64>().min(60)) as f64;
    quantile(counts, 0.5, confidence).filter(|_| all_on_one_side <= confidence.tail())
}

/// The least value that this `share` of a histogram is within, between the order statistics that bracket it.
pub fn quantile(counts: &BTreeMap<u32, u64>, share: f64, confidence: Confidence) -> Option<Estimate> {
    let total = counts.values().sum::<u64>() as f64;
    let at_rank = |rank: f64| {
        let mut seen = 0;
        let reached = counts.iter().find(|(_, count)| {
            seen += **count;
            seen as f64 >= rank.min(total)
        });
        reached.map(|(&value, _)| f64::from(value))
    };
    let (middle, reach) = (total * share, confidence.z() * (total * share * (1.0 - share)).sqrt());
    Some(Estimate {
        value: at_rank(middle)?,
        low: at_rank((middle - reach).floor())?,
        high: at_rank(middle + reach + 1.0)?,
    })
}
