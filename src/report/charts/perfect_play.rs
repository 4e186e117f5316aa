//! Charts of a solved script.

use lab_engine::Side;
use lab_stats::{Estimate, Verdict};
use lab_text::language::tr;

use super::kinds::{Chart, Dot, DotRow, Dots, Heading, LevelBars, Shape};
use super::palette::{BAND, BLUE, GREY, ORANGE, RED, SKY};
use crate::learned::move_words;
use crate::numbers::{Scale, capitalised};
use crate::perfect_play::{ExactAnswer, ExactVariant, bears_on_the_goal, side_words};
use crate::terms::first_few;
use crate::view::View;

const MOST_ROWS: usize = 30;

fn row(label: String, rate: f64, colour: plotters::style::RGBColor, strong: bool) -> DotRow {
    DotRow { label, strong, dots: vec![Dot { estimate: Estimate::exactly(rate), colour }] }
}

fn chart(game: &str, title: String, about: String, shape: Shape) -> Chart {
    let subtitle = format!("{game} · {}{about}", tr!("solved exactly", "厳密解"));
    Chart { heading: Heading { kicker: None, title, subtitle, footer: None }, shape }
}

/// "the first 30 of 49", after a dot.
fn left_out(shown: usize, all: usize) -> String {
    if shown < all { tr!(" · the best {shown} of {all}", " · {all}件中の上位{shown}件") } else { String::new() }
}

/// Each variant's result, or each side's if there is only one variant.
pub(super) fn results(game: &str, answer: &ExactAnswer<'_>) -> Chart {
    let ExactVariant { result, .. } = answer.focus();
    let fairest = answer.fairest().map(|it| it.result.variant);
    let of_variant = |it: &&ExactVariant<'_>| {
        let is_fairest = fairest == Some(it.result.variant);
        let colour = if is_fairest {
            RED
        } else if it.is_baseline {
            GREY
        } else {
            SKY
        };
        row(it.label.clone(), it.result.play.win_rate(Side::First), colour, is_fairest)
    };
    let of_side = |(side, colour)| row(side_words(&result.play, side), result.play.win_rate(side), colour, false);
    let sides = [(Side::First, BLUE), (Side::Second, ORANGE)];
    let listed = answer.listed(MOST_ROWS);
    let is_even_fair =
        |it: &ExactVariant<'_>| it.result.gap.is_some_and(|gap| (gap - it.result.play.lead().abs()).abs() < 1e-6);
    let has_fair_line = answer.variants.iter().all(is_even_fair);
    let half = answer.tolerance / 2.0;
    let mut dots = Dots {
        rows: listed.iter().map(of_variant).collect(),
        axis: answer.rate_words(),
        scale: Scale::Percent,
        band: has_fair_line.then_some((0.5 - half, 0.5 + half)),
        reference: has_fair_line.then_some(0.5),
        legend: Vec::from_iter(has_fair_line.then(|| (BAND, tr!("fair", "公平な範囲")))),
    };
    let about = left_out(listed.len(), answer.variants.len());
    if let Some(words) = answer.fairest_words() {
        let is_fair = answer.fairest().and_then(|it| it.result.verdict(answer.tolerance)) == Some(Verdict::Fair);
        let title =
            if is_fair { words } else { tr!("None is fair. {words}", "公平な案はありません。{words}") };
        dots.legend.extend([(RED, tr!("fairest", "最も公平")), (GREY, tr!("as written", "元の設定"))]);
        return chart(game, title, about, Shape::Dots(dots));
    } else if listed.len() == 1 && !result.play.has_one_side() {
        dots.rows = sides.map(of_side).into();
        dots.axis = tr!("Share of the wins, with a draw as half", "勝率（引き分けは半分と数えます）");
    }
    chart(game, answer.finding(), about, Shape::LevelBars(LevelBars(Dots { reference: None, ..dots })))
}

/// What each opening move leaves its maker.
pub(super) fn openings(game: &str, answer: &ExactAnswer<'_>) -> Option<Chart> {
    let play = &answer.focus().result.play;
    let opener = side_words(play, play.opener?);
    let (best, all) = (play.best_openings().len(), play.openings.len());
    let rate = |lead: f64| if play.has_one_side() { lead } else { (1.0 + lead) / 2.0 };
    let shown = play.openings.iter().take(MOST_ROWS).enumerate();
    let rows = shown.map(|(place, it)| {
        row(move_words(&it.words), rate(it.lead), if place < best { BLUE } else { SKY }, place < best)
    });
    let dots = Dots {
        rows: rows.collect(),
        axis: capitalised(&tr!("{opener}'s share of the wins after it", "その手の後の{opener}の勝率")),
        scale: Scale::Percent,
        band: None,
        reference: None,
        legend: Vec::new(),
    };
    let title = tr!(
        "The best opening for {opener}: {}",
        "{opener}の最善の初手: {}",
        first_few(&play.best_openings().iter().map(|it| move_words(&it.words)).collect::<Vec<_>>(), 3)
    );
    let variant = if answer.variants.len() > 1 { format!(" · {}", answer.focus().label) } else { String::new() };
    (best < all)
        .then(|| chart(game, title, variant + &left_out(dots.rows.len(), all), Shape::LevelBars(LevelBars(dots))))
}

pub(super) fn results_of_run(view: &View<'_>) -> Option<Chart> {
    bears_on_the_goal(view).then_some(())?;
    Some(results(&view.results.manifest.heading(), &ExactAnswer::of(view)?))
}

pub(super) fn openings_of_run(view: &View<'_>) -> Option<Chart> {
    bears_on_the_goal(view).then_some(())?;
    openings(&view.results.manifest.heading(), &ExactAnswer::of(view)?)
}
