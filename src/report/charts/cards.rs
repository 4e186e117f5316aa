//! Every card's value beside its peers', with the outliers named.

use lab_results::{Row, schema};
use lab_study::{CardAlarm, CardNote};
use lab_text::language::{local, tr};
use lab_text::words::Noun;
use plotters::style::RGBColor;

use super::kinds::{Chart, Dot, DotRow, Dots, Legend, Scatter, ScatterPoint, Shape};
use super::palette::{BLUE, GREY, INK, ORANGE, RED};
use super::with_intervals;
use crate::design::{StudiedVariant, TestedCards, excess};
use crate::numbers::Scale;
use crate::view::View;

/// With more cards than this, only the outliers and the two ends are named.
const MOST_IN_ROWS: usize = 24;
const MOST_NAMED: usize = 8;

fn colour(card: Row<'_>) -> RGBColor {
    match (card.get(schema::ALARM), card.get(schema::NOTE)) {
        (Some(CardAlarm::TooStrong), _) => RED,
        (Some(CardAlarm::Unwanted), _) => ORANGE,
        (None, Some(CardNote::Disputed)) => INK,
        (None, _) => BLUE,
    }
}

fn legend(cards: &[Row<'_>]) -> Legend {
    let keys = [
        (RED, tr!("too strong", "強すぎる")),
        (ORANGE, tr!("unwanted", "不人気")),
        (INK, tr!("the trained players disagree", "学習プレイヤー間で食い違う")),
        (BLUE, tr!("no alarm", "注意なし")),
    ];
    let used = keys.into_iter().filter(|(own, _)| cards.iter().any(|&card| colour(card) == *own));
    used.chain([(GREY, tr!("line: level with its peers", "線: 同格のカードと同じ"))]).collect()
}

fn title(cards: &TestedCards<'_>) -> Option<String> {
    let name = |card: &Row<'_>| local(card.get(schema::CARD));
    Some(if let Some(top) = cards.with_alarm(CardAlarm::TooStrong).first() {
        let more = Scale::Points.bare(excess(*top)?);
        tr!(
            "“{}” is too strong: it is worth {more} more wins in 100 games than its peers",
            "「{}」は強すぎます（同格のカードより100ゲームあたり{more}勝多い）",
            name(top)
        )
    } else if let Some(last) = cards.with_alarm(CardAlarm::Unwanted).last() {
        tr!(
            "No card is shown to be too strong, but “{}” is unwanted",
            "強すぎるカードは確認できませんが、「{}」は不人気です",
            name(last)
        )
    } else {
        tr!("No card is shown to be too strong or unwanted", "強すぎるカードや不人気なカードは確認できません")
    })
}

pub(super) fn chart(view: &View<'_>) -> Option<Chart> {
    let studied = StudiedVariant::all(view).pop()?;
    let tested = studied.cards()?;
    let cards = tested.judged();
    let axis = with_intervals(&tr!(
        "wins in 100 games that it is worth beyond its peers",
        "同格のカードと比べた価値（100ゲームあたりの勝ち数）"
    ));
    let label = |card: Row<'_>| local(card.get(schema::CARD));
    let shape = if cards.len() <= MOST_IN_ROWS {
        let row = |&card: &Row<'_>| {
            let dots = vec![Dot { estimate: excess(card)?.times(100.0), colour: colour(card) }];
            Some(DotRow { label: label(card), strong: colour(card) != BLUE, dots })
        };
        let rows = cards.iter().filter_map(row).collect();
        Shape::Dots(Dots { rows, axis, scale: Scale::Plain, band: None, reference: Some(0.0), legend: legend(&cards) })
    } else {
        let mut names_left = MOST_NAMED;
        let point = |&card: &Row<'_>| {
            let is_at_an_end =
                [cards.first(), cards.last()].into_iter().flatten().any(|end| label(*end) == label(card));
            let is_named = is_at_an_end || colour(card) != BLUE && names_left > 0;
            names_left = names_left.saturating_sub(is_named.into());
            Some(ScatterPoint {
                x: card.get(schema::TAKE_RATE)?.value * 100.0,
                y: excess(card)?.times(100.0),
                colour: colour(card),
                name: is_named.then(|| label(card)),
            })
        };
        let x_axis = tr!("how often it is taken when on offer (%)", "選べたときに取られる割合（%）");
        Shape::Scatter(Scatter {
            points: cards.iter().filter_map(point).collect(),
            x_axis,
            y_axis: axis,
            legend: legend(&cards),
        })
    };
    let mut basis =
        tr!("{} cards in {}", "{}種類のカードを{}で検証", cards.len(), Noun::Game.counted(tested.test.games));
    let left_out = tested.with_note(CardNote::Untested).len() + tested.with_note(CardNote::NoPeers).len();
    if left_out > 0 {
        basis +=
            &tr!("; {left_out} more are untested or have no peers", "。ほか{left_out}種類は未検証か、同格のカードなし");
    }
    Some(view.chart(&view.about(studied.row, &title(&tested)?), &basis, shape))
}
