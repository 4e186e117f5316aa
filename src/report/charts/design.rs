//! Charts of the design report. Each sets the baseline and the recommended variant side by side.

use lab_stats::Estimate;
use lab_study::Measure;
use lab_text::language::{local, tr};
use lab_text::words::Noun;
use plotters::style::RGBColor;

use super::kinds::{Chart, Curve, CurveLine, Dot, DotRow, Dots, Legend, Shape};
use super::palette::{self, BLUE, INK};

use super::with_intervals;
use crate::design::{Contestants, StudiedVariant, Topic};
use crate::numbers::Scale;
use crate::view::View;

fn colour(of: &StudiedVariant<'_>) -> RGBColor {
    if of.view.has_choice() { palette::of_role(of.view.role(of.row)) } else { BLUE }
}

/// The title is about the last variant: the recommended one, if there is one.
fn chart(studied: &[StudiedVariant<'_>], finding: &str, shape: Shape) -> Option<Chart> {
    let basis = tr!("{} studied", "{}を調査", Noun::Game.counted(studied.last()?.games()));
    chart_from(studied, finding, &basis, shape)
}

fn chart_from(studied: &[StudiedVariant<'_>], finding: &str, basis: &str, shape: Shape) -> Option<Chart> {
    let last = studied.last()?;
    Some(last.view.chart(&last.view.about(last.row, finding.trim_end_matches(['.', '。'])), basis, shape))
}

fn topic_chart(studied: &[StudiedVariant<'_>], topic: Topic, shape: Shape) -> Option<Chart> {
    chart(studied, &topic.finding(studied.last()?)?.sentence, shape)
}

/// A line for each variant and measure; a second measure is paler. `stretch` scales the horizontal axis.
fn curve(
    studied: &[StudiedVariant<'_>],
    measures: &[(Measure, String)],
    stretch: f64,
    axes: [String; 2],
    scale: Scale,
) -> Option<Curve> {
    let mut lines = Vec::new();
    let mut legend = Legend::new();
    for of in studied {
        for ((measure, words), strength) in measures.iter().zip([1.0, 0.45]) {
            let points = of.series(*measure);
            let colour = palette::tint(colour(of), strength);
            let role = of.view.has_choice().then(|| of.view.role(of.row).words());
            let key: Vec<String> = role.into_iter().chain([words.clone()]).filter(|part| !part.is_empty()).collect();
            legend.extend((!points.is_empty() && !key.is_empty()).then(|| (colour, key.join(": "))));
            lines.push(CurveLine {
                colour,
                points: points
                    .into_iter()
                    .map(|(at, estimate)| ((at * stretch * 1e6).round() / 1e6, estimate))
                    .collect(),
            });
        }
    }
    let [x_axis, y_axis] = axes;
    let curve = Curve { lines, marks: Vec::new(), x_axis, y_axis: with_intervals(&y_axis), scale, band: None, legend };
    curve.lines.iter().any(|line| !line.points.is_empty()).then_some(curve)
}

fn dots(
    studied: &[StudiedVariant<'_>],
    names: &[&str],
    of: impl Fn(&StudiedVariant<'_>, &str) -> Option<Estimate>,
    axis: &str,
    scale: Scale,
) -> Option<Dots> {
    let row = |name: &&str| DotRow {
        label: local(name),
        strong: false,
        dots: studied.iter().filter_map(|one| Some(Dot { estimate: of(one, name)?, colour: colour(one) })).collect(),
    };
    let legend = studied.iter().filter_map(|of| Some((colour(of), of.name()?))).collect();
    let rows = names.iter().map(row).collect();
    (!names.is_empty()).then(|| Dots {
        rows,
        axis: with_intervals(axis),
        scale,
        band: None,
        reference: Some(0.0),
        legend,
    })
}

fn names(items: Vec<(&str, Estimate)>) -> Vec<&str> {
    items.into_iter().map(|(name, _)| name).collect()
}

fn progress() -> String {
    tr!("how far the game has gone (%)", "ゲームの進行度（%）")
}

pub(super) fn margins(view: &View<'_>) -> Option<Chart> {
    let studied = StudiedVariant::all(view);
    let margin = Scale::Plain.full(studied.last()?.one(Measure::Margin)?);
    let [axis, finding] = if Contestants::of(view) == Contestants::Teams {
        [
            tr!("the winning team's margin", "勝ったチームと2位のチームの点差"),
            tr!("The winning team's mean margin is {margin}", "勝ったチームと2位のチームの平均点差は{margin}です"),
        ]
    } else {
        [
            tr!("the winner's margin", "勝者と2位の点差"),
            tr!("The winner's mean margin is {margin}", "勝者と2位の平均点差は{margin}です"),
        ]
    };
    let axes = [axis, tr!("share of games won by no more", "点差がこれ以下のゲームの割合")];
    let curve = curve(&studied, &[(Measure::MarginWithin, String::new())], 1.0, axes, Scale::Percent)?;
    chart(&studied, &finding, Shape::Curve(curve))
}

pub(super) fn runaway(view: &View<'_>) -> Option<Chart> {
    let studied = StudiedVariant::all(view);
    let measures = [
        (Measure::LeaderWins, tr!("real games", "実際のゲーム")),
        (
            Measure::LeaderWinsShuffled,
            tr!("if a lead did not affect later scoring", "リードがその後の得点に影響しない場合"),
        ),
    ];
    let leader = Contestants::of(view).leader();
    let axes = [progress(), tr!("how often the {leader} goes on to win", "その時点の{leader}が勝つ割合")];
    let halfway = |measure| studied.last()?.halfway(measure).map(|rate| Scale::Percent.value(rate));
    let real = halfway(Measure::LeaderWins)?;
    let shuffled = halfway(Measure::LeaderWinsShuffled)?;
    let finding = tr!(
        "{}: the halfway {leader} wins {real}, and would win {shuffled} if a lead did not affect later scoring",
        "{}。中間時点の{leader}の勝率は{real}で、リードがその後の得点に影響しない場合は{shuffled}です",
        studied.last()?.runaway_verdict()?
    );
    chart(&studied, &finding, Shape::Curve(curve(&studied, &measures, 100.0, axes, Scale::Percent)?))
}

pub(super) fn scores(view: &View<'_>) -> Option<Chart> {
    let studied = StudiedVariant::all(view);
    let who = Contestants::of(view);
    let [winners, others] = match who {
        Contestants::Seats => [tr!("those who go on to win", "最終的な勝者"), tr!("the others", "それ以外")],
        Contestants::Teams => [tr!("teams that go on to win", "最終的に勝つチーム"), tr!("the others", "それ以外")],
        Contestants::OneSide => [tr!("games won", "勝ったゲーム"), tr!("games lost", "負けたゲーム")],
    };
    let measures = [(Measure::WinnerScore, winners), (Measure::OthersScore, others)];
    let curve = curve(&studied, &measures, 100.0, [progress(), tr!("mean score", "平均得点")], Scale::Plain)?;
    let end = |measure| studied.last()?.series(measure).pop().map(|(_, score)| Scale::Plain.bare(score));
    let finding = match measures.map(|(measure, _)| end(measure)) {
        [Some(won), Some(lost)] if who == Contestants::OneSide => tr!(
            "Games won end on {won} on average, and games lost on {lost}",
            "最終得点の平均は、勝ったゲームが{won}、負けたゲームが{lost}です"
        ),
        [Some(winners), Some(others)] if who == Contestants::Teams => tr!(
            "Winning teams end on {winners} on average, the others on {others}",
            "最終得点の平均は、勝ったチームが{winners}、それ以外が{others}です"
        ),
        [Some(winners), Some(others)] => tr!(
            "Winners end on {winners} on average, the others on {others}",
            "最終得点の平均は、勝者が{winners}、それ以外が{others}です"
        ),
        [one, other] => tr!("The mean final score is {}", "最終得点の平均は{}です", one.or(other)?),
    };
    chart(&studied, &finding, Shape::Curve(curve))
}

pub(super) fn actions(view: &View<'_>) -> Option<Chart> {
    let studied = StudiedVariant::all(view);
    let names = names(studied.last()?.items(Measure::ActionUsed));
    let axis = tr!("games in which it is used", "使われたゲームの割合");
    let dots = dots(&studied, &names, |of, name| of.item(Measure::ActionUsed, name), &axis, Scale::Percent)?;
    topic_chart(&studied, Topic::Actions, Shape::Dots(dots))
}

pub(super) fn skill(view: &View<'_>) -> Option<Chart> {
    let studied = StudiedVariant::all(view);
    let ladder = studied.last()?.series(Measure::Doubling);
    let rungs: Vec<String> =
        ladder.iter().map(|(playouts, _)| tr!("{playouts} playouts", "{playouts}プレイアウト")).collect();
    let rate = |of: &StudiedVariant<'_>, rung: &str| {
        Some(of.series(Measure::Doubling).get(rungs.iter().position(|known| known == rung)?)?.1)
    };
    let axis = match Contestants::of(view) {
        Contestants::Seats => tr!("win rate against players with half as many", "半分のプレイアウトの相手に対する勝率"),
        Contestants::Teams => tr!("win rate against teams with half as many", "半分のプレイアウトのチームに対する勝率"),
        Contestants::OneSide => tr!("win rate", "勝率"),
    };
    let mut dots = dots(&studied, &rungs.iter().map(String::as_str).collect::<Vec<_>>(), rate, &axis, Scale::Percent)?;
    dots.reference = studied.last()?.even_share();
    dots.legend.extend(dots.reference.map(|_| (INK, tr!("line: an even share", "線: 均等な勝率"))));
    topic_chart(&studied, Topic::Skill, Shape::Dots(dots))
}

pub(super) fn components(view: &View<'_>) -> Option<Chart> {
    let studied = StudiedVariant::all(view);
    let names = names(studied.last()?.items(Measure::ComponentsEnough));
    let axis = tr!("enough for 99% of games", "99%のゲームで足りる数");
    let dots = dots(&studied, &names, |of, name| of.item(Measure::ComponentsEnough, name), &axis, Scale::Plain)?;
    topic_chart(&studied, Topic::Components, Shape::Dots(dots))
}
