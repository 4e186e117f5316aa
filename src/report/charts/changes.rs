//! Charts of what changed between two runs.

use lab_text::language::{local, tr};

use super::kinds::{Chart, Dot, DotRow, Dots, Heading, Shape};
use super::palette::{GREY, INK, RED};
use super::with_intervals;
use crate::comparison::{BaselinePair, MOST_CARDS, RunComparison};
use crate::edited_cards::EditedCard;
use crate::figure_change::FigureChange;
use crate::numbers::Scale;

/// Rates move by their difference, and amounts by a percentage of what they were, so that all fit one axis.
fn row(change: &FigureChange) -> Option<DotRow> {
    let is_amount = change.scale == Scale::Plain;
    let base = if is_amount { Some(change.before.value.abs()).filter(|&base| base > 0.0)? } else { 1.0 };
    Some(DotRow {
        label: format!(
            "{}: {} → {}",
            change.words,
            change.scale.value(change.before),
            change.scale.value(change.after)
        ),
        strong: change.shown,
        dots: vec![Dot {
            estimate: change.difference.times(100.0 / base),
            colour: if change.shown { RED } else { GREY },
        }],
    })
}

pub(super) fn charts(comparison: &RunComparison<'_>) -> Vec<(String, Chart)> {
    let manifest = &comparison.after.manifest;
    let chart = |(number, pair): (usize, &BaselinePair)| {
        let dots = Dots {
            rows: pair
                .cards
                .iter()
                .take(MOST_CARDS)
                .flat_map(EditedCard::changes)
                .chain(&pair.changes)
                .filter_map(row)
                .collect(),
            axis: with_intervals(&tr!(
                "change: of a rate, in 100; of an amount, in % of what it was",
                "変化（率はその差、量は元の値に対する%）"
            )),
            scale: Scale::Plain,
            band: None,
            reference: Some(0.0),
            legend: vec![
                (RED, tr!("shown to have changed", "変化を確認")),
                (GREY, tr!("not shown to", "変化は未確認")),
                (INK, tr!("line: no change", "線: 変化なし")),
            ],
        };
        let about =
            [local(&manifest.game.title), pair.name.clone()].into_iter().chain(comparison.settings.iter().cloned());
        let heading = Heading {
            kicker: manifest.title_words(),
            title: pair.finding(),
            subtitle: about.collect::<Vec<_>>().join(" · "),
            footer: manifest.game.caveat.as_deref().map(local),
        };
        let name = if comparison.pairs.len() > 1 { format!("changes_{number}") } else { "changes".to_owned() };
        (name, Chart { heading, shape: Shape::Dots(dots) })
    };
    (1..).zip(&comparison.pairs).map(chart).collect()
}
