//! The values of a tag in one variant: how often each occurs and wins, and what the games show of that.
//!
//! Whatever is claimed of one value among many rests on intervals that hold for all of them at once.

use std::collections::HashMap;

use lab_results::{FigureName, Frame, Row, TableName, TagInfo, schema};
use lab_stats::{Confidence, Estimate, Verdict};

use super::terms::tag_words;
use super::view::View;

/// Evening out the seats matters once it moves a win rate by this much, and by more than chance.
const LEAST_SEAT_EFFECT: f64 = 0.005;
/// A value that came up this often for each seat, and missed one, did not miss it by chance.
const PLAYS_TO_REACH_A_SEAT: u64 = 10;

pub(crate) struct TagValue<'a> {
    /// As the game names it.
    pub name: &'a str,
    pub share: Estimate,
    /// Over all the seats that had it, wherever they were.
    pub raw_rate: Option<Estimate>,
    /// With every seat counting alike. Only the games of the search have one.
    evened_rate: Option<Estimate>,
    /// Whether it mostly sits in some seats, and that changes its win rate.
    pub is_skewed: bool,
    /// Whether it never sits in some seats, so that nothing can even them out.
    pub keeps_to_seats: bool,
}

/// A value's win rate, as it is judged.
#[derive(Clone, Copy)]
pub(crate) struct Rated<'a> {
    pub name: &'a str,
    /// As it is shown.
    pub rate: Estimate,
    /// Wide enough to hold for every value at once.
    pub bounds: Estimate,
}

pub(crate) struct Extremes<'a> {
    pub strongest: Rated<'a>,
    pub weakest: Rated<'a>,
}

pub(crate) struct VariantTag<'a> {
    pub tag: &'a TagInfo,
    /// Those that occurred, in their natural order.
    pub values: Vec<TagValue<'a>>,
    /// Highest first. It is empty where win rates tell nothing.
    pub rated: Vec<Rated<'a>>,
    /// The range that `within` sets for the win rates.
    pub band: Option<(f64, f64)>,
    /// Its rows of the `tags` table.
    pub searched: Frame,
    tolerance: f64,
}

impl<'a> View<'a> {
    /// Every tag that had a value in a variant. `row` is its row of a wide table.
    pub fn tags(&self, row: Row<'_>) -> Vec<VariantTag<'a>> {
        self.results.manifest.game.tags.iter().filter_map(|tag| self.tag(tag, row)).collect()
    }

    /// `None` if it had no value in the variant.
    pub fn tag(&self, tag: &'a TagInfo, row: Row<'_>) -> Option<VariantTag<'a>> {
        let searched = self.long(TableName::Tags, row.variant()).with_text(schema::TAG, &tag.name);
        let by_value: HashMap<&str, Row<'_>> =
            searched.rows().map(|long| (long.get(schema::TAG_VALUE), long)).collect();
        let mut values = Vec::new();
        for name in self.results.manifest.values_of(&tag.name) {
            let share = self.figure(row, &FigureName::TagShare { tag: tag.name.clone(), value: name.to_owned() });
            let Some(share) = share.filter(|share| share.value > 0.0) else { continue };
            let of_seats = by_value.get(name).filter(|_| tag.per_seat && self.answer.players > 1);
            let evened_rate = of_seats.and_then(|long| long.get(schema::EVENED_WIN_RATE));
            let plays = of_seats.map_or(0, |long| long.get(schema::GAMES));
            values.push(TagValue {
                name,
                share,
                raw_rate: self.figure(row, &FigureName::TagWinRate { tag: tag.name.clone(), value: name.to_owned() }),
                evened_rate,
                is_skewed: of_seats.is_some_and(|&long| is_skewed(long)),
                keeps_to_seats: evened_rate.is_none() && plays >= PLAYS_TO_REACH_A_SEAT * self.answer.players as u64,
            });
        }
        let rated = rated(tag, &values, self.confidence_of(row));
        let band = self.band_of(tag);
        (!values.is_empty()).then_some(VariantTag {
            tag,
            values,
            rated,
            band,
            searched,
            tolerance: self.goal.tolerance,
        })
    }

    /// The range of `within` that covers the win rate of every value.
    fn band_of(&self, tag: &TagInfo) -> Option<(f64, f64)> {
        let manifest = &self.results.manifest;
        let win_rate = |value: &str| FigureName::TagWinRate { tag: tag.name.clone(), value: value.to_owned() };
        let values = manifest.values_of(&tag.name);
        let columns: Vec<_> = values.into_iter().map(|value| manifest.column_of(&win_rate(value))).collect();
        let band =
            self.goal.within.iter().find(|band| {
                columns.iter().all(|&column| column.is_some_and(|column| band.columns.contains(column)))
            })?;
        Some((band.low, band.high))
    }
}

/// `long` is a row of the `tags` table.
fn is_skewed(long: Row<'_>) -> bool {
    let (Some(raw), Some(evened)) = (long.get(schema::WIN_RATE), long.get(schema::EVENED_WIN_RATE)) else {
        return false;
    };
    let margin = |rate: Estimate| (rate.high - rate.low) / 2.0;
    (raw.value - evened.value).abs() > margin(raw).max(margin(evened)).max(LEAST_SEAT_EFFECT)
}

/// `confidence` is that of the raw rates.
fn rated<'a>(tag: &TagInfo, values: &[TagValue<'a>], confidence: Confidence) -> Vec<Rated<'a>> {
    let evens_out = values.iter().any(|value| value.is_skewed);
    let mut rated = Vec::new();
    for value in values {
        let (rate, own) = match (value.evened_rate, value.raw_rate) {
            (Some(evened), _) if evens_out => (evened, Confidence::SINGLE),
            (_, Some(raw)) => (raw, confidence),
            (_, None) => continue,
        };
        rated.push(Rated { name: value.name, rate, bounds: rate.widened(own, own.across(values.len())) });
    }
    rated.sort_by(|a, b| b.rate.value.total_cmp(&a.rate.value));
    let all = |rates: &[f64]| rated.iter().all(|value| rates.contains(&value.rate.value));
    // An ending is a win or a loss by its nature.
    let tells_nothing = if tag.per_seat { all(&[0.0]) || all(&[1.0]) } else { all(&[0.0, 1.0]) };
    if tells_nothing { Vec::new() } else { rated }
}

impl<'a> VariantTag<'a> {
    pub fn words(&self) -> String {
        tag_words(&self.tag.name)
    }

    /// Whether `rated` has the seats evened out.
    pub fn is_evened(&self) -> bool {
        !self.rated.is_empty() && self.values.iter().any(|value| value.is_skewed)
    }

    /// The commonest first.
    pub fn by_share(&self) -> Vec<&TagValue<'a>> {
        let mut values: Vec<_> = self.values.iter().collect();
        values.sort_by(|a, b| b.share.value.total_cmp(&a.share.value));
        values
    }

    pub fn rate_of(&self, value: &str) -> Option<Estimate> {
        self.rated.iter().find(|rated| rated.name == value).map(|rated| rated.rate)
    }

    /// The win rate of all the seats that had any value.
    pub fn mean_rate(&self) -> f64 {
        let wins = self.values.iter().filter_map(|value| Some(value.share.value * value.raw_rate?.value));
        wins.sum::<f64>() / self.values.iter().map(|value| value.share.value).sum::<f64>()
    }

    /// The value that is surest to be high and the one surest to be low, if the games tell them apart. A rare
    /// value has a wide interval, and so is neither by luck.
    pub fn extremes(&self) -> Option<Extremes<'a>> {
        let strongest = *self.rated.iter().max_by(|a, b| a.bounds.low.total_cmp(&b.bounds.low))?;
        let weakest = *self.rated.iter().min_by(|a, b| a.bounds.high.total_cmp(&b.bounds.high))?;
        (strongest.bounds.low > weakest.bounds.high).then_some(Extremes { strongest, weakest })
    }

    /// The other values that cannot be told apart from this one.
    pub fn level_with(&self, value: Rated<'_>) -> Vec<&'a str> {
        let overlaps =
            |other: &&Rated<'_>| other.bounds.low <= value.bounds.high && value.bounds.low <= other.bounds.high;
        self.rated.iter().filter(overlaps).map(|other| other.name).filter(|&name| name != value.name).collect()
    }

    /// The highest win rate minus the lowest.
    pub fn gap(&self) -> Option<Estimate> {
        let bounds: Vec<_> = self.rated.iter().map(|value| value.bounds).collect();
        lab_stats::gap_of_rates(&bounds, &vec![0.0; bounds.len()])
            .map(|gap| Estimate { high: gap.high.min(1.0), ..gap })
    }

    /// Whether all the win rates are within the band, or with none, within the tolerance of each other.
    pub fn evenness(&self) -> Option<Verdict> {
        let Some((low, high)) = self.band else { return self.gap().map(|gap| gap.verdict(self.tolerance)) };
        let possible = |bounds: Estimate| Estimate { low: bounds.low.max(0.0), high: bounds.high.min(1.0), ..bounds };
        let misses = self.rated.iter().map(|value| possible(value.bounds).beyond(low, high));
        misses.reduce(Estimate::max).map(|miss| miss.verdict(0.0))
    }

    /// At most this many of `rated`, in its order: those surest to be high, and those surest to be low.
    pub fn both_ends(&self, most: usize) -> Vec<Rated<'a>> {
        let mut others = self.rated.clone();
        others.sort_by(|a, b| b.bounds.low.total_cmp(&a.bounds.low));
        let mut kept: Vec<_> = others.drain(..others.len().min(most / 2)).collect();
        others.sort_by(|a, b| a.bounds.high.total_cmp(&b.bounds.high));
        kept.extend(others.into_iter().take(most / 2));
        kept.sort_by(|a, b| b.rate.value.total_cmp(&a.rate.value));
        kept
    }
}
