//! Agents that may play too badly for their games to say much.

use lab_agents::registry::RANDOM;
use lab_results::Results;
use lab_study::{MOST_QUESTIONS, Measure};
use lab_text::language::{local, tr};

use crate::design::{StudiedVariant, Topic};
use crate::learned::{is_unready, left_out_words, player_warnings, rough_percent};
use crate::numbers::Scale;
use crate::view::View;

/// A searcher does little better than `random` if it is shown to take less than this share of what is left to win.
const LITTLE_BETTER: f64 = 0.25;
/// It loses heavily if it is shown to win less than this share of what the game's own bot wins in its place.
const HEAVILY: f64 = 0.6;

pub(crate) fn of_trained_players(results: &Results) -> Vec<String> {
    let mut warnings = Vec::new();
    for trainings in results.manifest.trainings() {
        // The training that there is most to say of speaks for the rest.
        let each = trainings
            .iter()
            .rev()
            .map(|own| player_warnings(own.agents.first().map_or("", String::as_str), &own.record));
        warnings.extend(each.max_by_key(Vec::len).unwrap_or_default());
    }
    warnings.dedup();
    warnings
}

pub(super) fn warnings(results: &Results, views: &[View<'_>]) -> Vec<String> {
    let mut warnings = of_trained_players(results);

    for (searcher, failed) in &results.manifest.failed_comparisons {
        let searcher = local(searcher);
        warnings.extend(failed.iter().map(|failed| {
            let why = left_out_words(failed);
            tr!(
                "how well {searcher} plays is not fully checked. {why}",
                "{searcher} の強さは十分に確認できていません。{why}"
            )
        }));
    }
    for studied in views.iter().take(MOST_QUESTIONS).flat_map(StudiedVariant::all) {
        let searchers = studied.items(Measure::AgainstRandom);
        warnings.extend(searchers.into_iter().filter_map(|(name, _)| weak_searcher(&studied, name)));
    }
    warnings
}

fn weak_searcher(of: &StudiedVariant<'_>, name: &str) -> Option<String> {
    let advice = tr!(
        "Its games may not show how the game is played well. Try `learned` in its place",
        "上手なプレイを表していない可能性があります。代わりに `learned` を試してください"
    );
    let against_bot = of.item(Measure::AgainstOwnBot, name).zip(of.item(Measure::AgainstOwnBotPar, name));
    if let Some((rate, par)) = against_bot.filter(|(rate, par)| rate.high < HEAVILY * par.low) {
        let bot = local(of.view.results.manifest.own_bot.as_deref()?);
        let name = local(name);
        let rate = Scale::Percent.full(rate);
        let par = rough_percent(par.value);
        return Some(tr!(
            "{name} does far worse than the game's own bot: it wins {rate} where {bot} would win {par}. {advice}",
            "{name} はゲーム付属のボットよりずっと弱く、{bot} なら{par}勝つ状況で勝率{rate}です。{advice}"
        ));
    }
    let rate = of.item(Measure::AgainstRandom, name)?;
    let par = of.item(Measure::AgainstRandomPar, name)?;
    (rate.high < par.low + LITTLE_BETTER * (1.0 - par.low)).then(|| {
        let rate = Scale::Percent.full(rate);
        let par = rough_percent(par.value);
        let name = local(name);
        tr!(
            "{name} does little better than random moves: it wins {rate} where they would win {par}. {advice}",
            "{name} はランダムな手とほとんど変わらず、ランダムなら{par}勝つ状況で勝率{rate}です。{advice}"
        )
    })
}

/// The seated agents that move at random, that a warning is about, or that a challenger beats.
pub(crate) fn weak_agents<'a>(view: &View<'a>) -> Vec<&'a str> {
    let studied = StudiedVariant::all(view);
    let is_beaten = studied.iter().any(|of| Topic::Challenge.finding(of).is_some_and(|finding| finding.alarm));
    let is_weak = |name: &&str| {
        let kind = view.case.baseline.get("agents").and_then(|agents| agents.get(name)?.get("kind")?.as_text());
        let mut trained = view
            .results
            .manifest
            .learned
            .iter()
            .filter(|it| it.case == view.answer.case && it.agents.iter().any(|own| own == name));
        is_beaten
            || kind.unwrap_or(name) == RANDOM.name
            || studied.iter().any(|of| weak_searcher(of, name).is_some())
            || trained.any(|learned| is_unready(&learned.record))
    };
    view.answer.agents.iter().map(String::as_str).filter(is_weak).collect()
}
