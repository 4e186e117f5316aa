//! What a variant's tags show.

use lab_results::{FigureName, NoVerdict, Row, schema};
use lab_stats::{Confidence, Estimate, Verdict};
use lab_text::language::{local, tr};

use super::figures::sentence;
use crate::numbers::Scale;
use crate::passage::Passage::{Aside, Lead, Line, Rows};
use crate::passage::{Detail, Passage};
use crate::sides::Side;
use crate::tags::{Rated, VariantTag};
use crate::terms::first_few;
use crate::view::View;

/// Values in one sentence.
const MOST_NAMED: usize = 6;
/// Values in a table.
const MOST_LISTED: usize = 8;

/// For the one variant of a question. Each tag gets a paragraph, and the tags of seats come first.
pub(super) fn in_full(view: &View<'_>, row: Row<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = Vec::new();
    for tag in view.tags(row) {
        match verdict(&tag) {
            Some(verdict) if tag.tag.per_seat => lines.push(Lead(verdict)),
            verdict => lines.extend(verdict.map(Line)),
        }
        if tag.tag.per_seat && !tag.rated.is_empty() {
            lines.extend(evenness(view, &tag).filter(|_| detail > Detail::Brief).map(Aside));
        } else if detail >= Detail::Whole && !tag.rated.is_empty() {
            lines.extend(table(&tag));
        } else {
            lines.push(Line(sentence(&tag.shares(MOST_NAMED))));
        }
        lines.extend(notes(view, &tag, row, detail).into_iter().map(Aside));
    }
    lines
}

/// For one variant of several, under the line that names it.
pub(super) fn as_asides(view: &View<'_>, row: Row<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = Vec::new();
    for tag in view.tags(row) {
        lines.extend(verdict(&tag));
        if !tag.tag.per_seat || tag.rated.is_empty() {
            lines.push(sentence(&tag.shares(MOST_NAMED)));
        }
        lines.extend(notes(view, &tag, row, detail));
    }
    lines.into_iter().map(Aside).collect()
}

/// Whether the values win evenly, and which are strongest and weakest. `None` without win rates.
fn verdict(tag: &VariantTag<'_>) -> Option<String> {
    let strength = tag.strength(Scale::full)?;
    let name = tag.words();
    // The goal's own words say whether the raw rates are within its range.
    let is_judged_here = tag.tag.per_seat && (tag.band.is_none() || tag.is_evened());
    let opening = match tag.evenness().filter(|_| is_judged_here) {
        Some(Verdict::Fair) => tr!("Win rates by {name} are even", "{name}別の勝率は互角です"),
        Some(Verdict::Unfair) => tr!("Win rates by {name} are uneven", "{name}別の勝率には偏りがあります"),
        Some(Verdict::Undecided) => tr!(
            "Win rates by {name} are not shown to be even or uneven",
            "{name}別の勝率が互角かどうかは、まだ言えません"
        ),
        None => return Some(tr!("By {name}, {strength}.", "{name}別に見ると、{strength}。")),
    };
    Some(tr!("{opening}: {strength}.", "{opening}。{strength}。"))
}

/// What counts as even.
fn evenness(view: &View<'_>, tag: &VariantTag<'_>) -> Option<String> {
    if let Some((low, high)) = tag.band {
        let low = Scale::Percent.exact(low);
        let high = Scale::Percent.exact(high);
        return tag.is_evened().then(|| tr!("From {low} to {high} is even.", "{low}〜{high}なら互角とみなします。"));
    }
    let tolerance = Scale::Points.exact(view.goal.tolerance);
    let gap = tag.gap()?;
    // The gap's own estimate would be set by the rarest values, so only what is sure of it is given.
    Some(if gap.low > view.goal.tolerance {
        let least = Scale::Points.exact((gap.low * 1e3).floor() / 1e3);
        tr!(
            "They are at least {least} apart; up to {tolerance} is even.",
            "差は少なくとも{least}あります。{tolerance}以内なら互角とみなします。"
        )
    } else {
        let most = Scale::Points.exact((gap.high * 1e3).ceil() / 1e3);
        tr!(
            "They are at most {most} apart; up to {tolerance} is even.",
            "差は大きくても{most}です。{tolerance}以内なら互角とみなします。"
        )
    })
}

/// Each value's share and win rate.
fn table(tag: &VariantTag<'_>) -> Vec<Passage> {
    let mut rows = vec![vec![tag.words(), tr!("share of games", "ゲームの割合"), FigureName::WinRate.words()]];
    for value in tag.by_share().into_iter().take(MOST_LISTED) {
        let rate = tag.rate_of(value.name).map(|rate| Scale::Percent.full(rate)).unwrap_or_default();
        rows.push(vec![local(value.name), Scale::Percent.full(value.share), rate]);
    }
    let more = tag.values.len().saturating_sub(MOST_LISTED);
    let left_out =
        (more > 0).then(|| Aside(tr!("and {more} more, in tags.csv", "ほか{more}種類は tags.csv にあります")));
    [Rows(rows)].into_iter().chain(left_out).collect()
}

/// What could change the reading of the verdict is always said, and the rest where there is room.
fn notes(view: &View<'_>, tag: &VariantTag<'_>, row: Row<'_>, detail: Detail) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(skew(tag));
    notes.extend(fixed_seats(view, tag));
    notes.extend(band_off_centre(tag));
    if detail == Detail::Brief {
        return notes;
    }
    if let Some(ends) = tag.extremes() {
        notes.extend([ends.strongest, ends.weakest].into_iter().filter_map(|end| close_calls(tag, end)));
    }
    if tag.tag.per_seat {
        notes.extend(view.tag_matchups(tag, row).map(|matchups| sentence(&matchups.finding(Scale::full))));
    } else {
        notes.extend(favoured_side(view, tag, row));
    }
    notes
}

/// With uneven teams, for one, even values do not win 50%.
fn band_off_centre(tag: &VariantTag<'_>) -> Option<String> {
    let (low, high) = tag.band.filter(|_| tag.tag.per_seat && tag.rated.len() > 1)?;
    let is_above = tag.rated.iter().all(|value| value.rate.low > high);
    let is_below = tag.rated.iter().all(|value| value.rate.high < low);
    let mean = tag.rated.iter().map(|value| value.rate.value).sum::<f64>() / tag.rated.len() as f64;
    let mean = Scale::Percent.exact((100.0 * mean).round() / 100.0);
    (is_above || is_below).then(|| {
        tr!(
            "All of them miss the range on the same side. To even them out, centre the range on their mean, {mean}.",
            "すべてが同じ側で範囲を外れています。互角にしたいなら、範囲の中心を平均の{mean}に合わせてください。"
        )
    })
}

fn close_calls(tag: &VariantTag<'_>, end: Rated<'_>) -> Option<String> {
    let level: Vec<_> = tag.level_with(end).into_iter().map(|value| tag.value_words(value)).collect();
    let end = tag.value_words(end.name);
    let listed = first_few(&level, MOST_NAMED);
    (!level.is_empty()).then(|| tr!("Not told apart from {end}: {listed}.", "{end}と区別できないもの: {listed}。"))
}

/// Says so if the rates have the seats evened out, with the value that this changes most.
fn skew(tag: &VariantTag<'_>) -> Option<String> {
    let skewed = tag.values.iter().filter(|value| value.is_skewed);
    let rates = skewed.filter_map(|value| Some((value.name, value.raw_rate?, tag.rate_of(value.name)?)));
    let shift = |(_, raw, evened): &(&str, Estimate, Estimate)| (raw.value - evened.value).abs();
    let (value, raw, evened) = rates.max_by(|a, b| shift(a).total_cmp(&shift(b)))?;
    let value = tag.value_words(value);
    let raw = Scale::Percent.value(raw);
    let evened = Scale::Percent.value(evened);
    Some(tr!(
        "These rates count every seat alike, since {value} has some seats more often than others: it wins {raw} as played, and {evened} with seats evened out.",
        "{value}は座る席に偏りがあるため、どの席も同じ重みで数えた勝率で比べています。そのままの勝率は{raw}、席の影響を除くと{evened}です。"
    ))
}

fn fixed_seats(view: &View<'_>, tag: &VariantTag<'_>) -> Option<String> {
    let fixed = tag.values.iter().filter(|value| value.keeps_to_seats);
    let fixed: Vec<_> = fixed.map(|value| tag.value_words(value.name)).collect();
    // In a game of one side, every seat has the same result.
    if fixed.is_empty() || tag.rated.is_empty() || view.has_one_side() {
        return None;
    }
    Some(tr!(
        "Some seats never have {}, so these rates include turn order.",
        "{}が一度も座らない席があるため、この勝率には手番順の影響も含まれます。",
        first_few(&fixed, MOST_NAMED)
    ))
}

/// A value of a game's tag with which one side does better than it should, and than it usually does.
struct Favour<'a> {
    value: &'a str,
    side: &'a Side,
    rate: Estimate,
    /// The least that the rate is shown to be above both.
    least_excess: f64,
}

fn favoured_side(view: &View<'_>, tag: &VariantTag<'_>, row: Row<'_>) -> Option<String> {
    let searched = view.searched(row.variant())?;
    let sides: Vec<_> = view.balances(searched).into_iter().flat_map(|balance| balance.sides).collect();
    if view.no_verdict(searched) == Some(NoVerdict::UndeclaredTeams) {
        return None;
    }
    let confidence = Confidence::SINGLE.across(tag.searched.rows().len() * sides.len());
    let mut favours = Vec::new();
    for long in tag.searched.rows() {
        for side in &sides {
            let Some(rate) = side.figure.long_column().and_then(|column| long.get(&column)) else { continue };
            let least_excess = rate.at(confidence).low - side.rate.value.max(side.fair_share);
            // A side that always wins with a value is not favoured by it: that value is how it wins.
            if least_excess > view.goal.tolerance / 2.0 && rate.value < 1.0 {
                favours.push(Favour { value: long.get(schema::TAG_VALUE), side, rate, least_excess });
            }
        }
    }
    favours.sort_by(|a, b| b.least_excess.total_cmp(&a.least_excess));
    let (Favour { value, side, rate, .. }, others) = favours.split_first()?;
    let value = tag.value_words(value);
    let name = &side.name;
    let rate = Scale::Percent.full(*rate);
    let usual = Scale::Percent.value(side.rate);
    let mut words = tr!(
        "With {value}, {name} is favoured: it wins {rate}, against {usual} in all games.",
        "{value}では{name}が有利で、勝率は{rate}です（全体では{usual}）。"
    );
    let also = |other: &Favour<'_>| tr!("{1} with {0}", "{}では{}", tag.value_words(other.value), other.side.name);
    if !others.is_empty() {
        let others: Vec<_> = others.iter().map(also).collect();
        words += &tr!(" Also favoured: {}.", "ほかに有利なのは、{}です。", first_few(&others, MOST_NAMED / 2));
    }
    Some(words)
}
