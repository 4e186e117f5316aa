//! How far to trust an answer. Each doubt that could change the decision is a sentence of its own.

use lab_results::{RobustnessCheck, Row, Status, Survival, TargetRange};
use lab_stats::Verdict;
use lab_text::language::{agent_name, local, tr};

use super::status::advice;
use super::tuning;
use crate::measures::scale_of;
use crate::numbers::Scale;
use crate::passage::Passage::{self, Aside, Doubt, Line};
use crate::terms::{comma_list, first_few};
use crate::view::View;
use crate::warnings::{of_trained_players, weak_agents};

const MOST_NAMED: usize = 3;

pub(super) fn of_recommendation(view: &View<'_>, best: Row<'_>) -> Vec<Passage> {
    let mut doubts = Vec::new();
    doubts.extend(fixed_bots(view));
    doubts.extend(view.too_few_trainings());
    // Rules that are kept, though they miss the goal, make no claim to hold anywhere.
    doubts.extend(fails_elsewhere(view).filter(|_| !view.changes_nothing() || view.answer.status != Status::NotMet));
    doubts.extend(spoiled(view, best));
    doubts.extend(weak_players(view, &weak_agents(view)));
    if !view.answer.confirmed && !view.changes_nothing() {
        doubts.push(tr!(
            "It was not replayed on fresh games, so this figure flatters it: the best of many is partly luck.",
            "新しいゲームで再確認していないため、この数値は実際より良く見えます。多数の中の1位には運も含まれます。"
        ));
    }
    doubts.extend(view.edge_advice().into_iter().filter(|_| !view.case.optimised));
    let mut lines: Vec<Passage> =
        unfair_turn_order(view, best).into_iter().chain(doubts.into_iter().map(Doubt)).collect();
    lines.extend(tuning::outlook(view));
    lines.extend(advice(view, best).map(Aside));
    lines
}

/// Where nothing is recommended, a weak agent may be there to be beaten. It is a doubt only if all are weak.
pub(crate) fn of_figures(view: &View<'_>) -> Vec<Passage> {
    let weak = weak_agents(view);
    let all_weak = weak_players(view, &weak).filter(|_| weak.len() == view.answer.agents.len());
    [fixed_bots(view), view.too_few_trainings(), all_weak].into_iter().flatten().map(Doubt).collect()
}

/// Whom a recommendation was checked with, unless a doubt has said that already.
pub(super) fn basis(view: &View<'_>) -> Option<Passage> {
    let checks = &view.answer.robustness;
    let is_settled = |check: &&RobustnessCheck| check.survival == Survival::Survives;
    let holds = names(checks.iter().filter(is_settled));
    let unsettled = names(checks.iter().filter(|check| check.survival == Survival::Undecided));
    let agents = view.agent_words();
    Some(Aside(if checks.iter().any(|check| check.survival == Survival::Fails) {
        return None;
    } else if !unsettled.is_empty() {
        tr!("It is not yet shown to hold for {unsettled}.", "{unsettled}でも通用するかは、まだ確認できていません。")
    } else if !holds.is_empty() && view.answer.status != Status::Met && view.goal.limit().is_some() {
        tr!("It meets the goal for {holds}.", "{holds}では目標を満たします。")
    } else if !holds.is_empty() {
        tr!("It also holds for {holds}.", "{holds}でも通用します。")
    } else {
        tr!(
            "It was checked only with these bots ({agents}), and people may play otherwise.",
            "確かめたのはこのボット（{agents}）だけです。人が遊ぶと異なることがあります。"
        )
    }))
}

fn names<'a>(checks: impl Iterator<Item = &'a RobustnessCheck>) -> String {
    first_few(&checks.map(|check| tr!("“{}”", "「{}」", local(&check.name))).collect::<Vec<_>>(), MOST_NAMED)
}

fn fixed_bots(view: &View<'_>) -> Option<String> {
    let bots = comma_list(&view.answer.fixed_bots.iter().map(|bot| agent_name(bot)).collect::<Vec<_>>());
    (!bots.is_empty()).then(|| {
        tr!(
            "Do not price cards by this: a fixed bot ({bots}) takes what its rules say, whatever a card is worth. Seat `learned` instead.",
            "この結果でカードの値段を決めないでください。固定のボット（{bots}）は、カードの価値に関係なく決められたとおりに取ります。代わりに `learned` を使ってください。"
        )
    })
}

fn is_trained(view: &View<'_>, agent: &str) -> bool {
    view.results.manifest.learned.iter().flat_map(|player| &player.agents).any(|name| name == agent)
}

fn fails_elsewhere(view: &View<'_>) -> Option<String> {
    let checks = &view.answer.robustness;
    let tried: Vec<_> = checks.iter().filter(|check| !matches!(check.survival, Survival::CannotApply(_))).collect();
    let failed: Vec<_> = tried.iter().copied().filter(|check| check.survival == Survival::Fails).collect();
    let count = failed.len();
    let listed = names(failed.iter().copied());
    Some(match failed[..] {
        [] => return None,
        [_, _, ..]
            if count == tried.len()
                && failed.iter().all(|check| check.is_of_players)
                && view.answer.status != Status::NotMet =>
        {
            tr!(
                "It holds only for this bot: it fails for all {count} other ways of playing that were tried.",
                "通用するのはこのボットだけです。試したほかの{count}通りの遊び方では、すべて目標に届きません。"
            )
        }
        _ if failed.iter().all(|check| check.is_of_players) => {
            tr!(
                "It depends on how people play: it fails for {listed}.",
                "遊び方によって結果が変わります。{listed}では通用しません。"
            )
        }
        _ => tr!(
            "It does not hold everywhere: it fails for {listed}.",
            "条件によって結果が変わります。{listed}では通用しません。"
        ),
    })
}

/// The figures that the baseline has within their aims, and that the recommendation is shown to put outside.
fn spoiled(view: &View<'_>, best: Row<'_>) -> Option<String> {
    let baseline = view.baseline()?;
    let mut spoiled = Vec::new();
    for TargetRange { column, name, unit, low, high, .. } in view.target_ranges() {
        let Some((before, after)) = baseline.get(column).zip(best.get(column)) else { continue };
        if before.beyond(low, high).value <= 0.0 && after.beyond(low, high).low > 0.0 {
            let scale = scale_of(name, unit);
            spoiled.push(tr!(
                "{} from {} to {}",
                "{}（{}から{}）",
                name.words(),
                scale.value(before),
                scale.value(after)
            ));
        }
    }
    let listed = first_few(&spoiled, MOST_NAMED);
    (!spoiled.is_empty())
        .then(|| tr!("It spoils what was fine before: {listed}.", "元は問題のなかった数値が外れます: {listed}。"))
}

/// When the goal is about something else, and the choices are of rules.
fn unfair_turn_order(view: &View<'_>, best: Row<'_>) -> Option<Passage> {
    let side_kind = view.main_side_kind();
    let changes_rules = view.answer.changes.iter().any(|change| change.path[0] == "rules");
    let sweeps_rules = view.case.choices().any(|axis| axis.path.first().is_some_and(|root| root == "rules"));
    if !(changes_rules || sweeps_rules && view.changes_nothing()) || view.goal_side_kind() == Some(side_kind) {
        return None;
    }
    let after = view.balance(side_kind, best).filter(|balance| balance.verdict == Some(Verdict::Unfair))?;
    let before = view.baseline().and_then(|row| view.balance(side_kind, row));
    let verdict = after.verdict_words().to_lowercase();
    let finding = after.finding();
    let mut words = if view.changes_nothing() {
        tr!(
            "As written, {verdict}: {finding}. The goal did not ask about that.",
            "元の設定では{verdict}。{finding}。これは目標に含まれていません。"
        )
    } else if before.as_ref().is_some_and(|before| before.verdict == Some(Verdict::Unfair)) {
        tr!(
            "As written, {verdict}, and that stays so: {finding}.",
            "元の設定でも{verdict}。この案でもそれは変わりません。{finding}。"
        )
    } else {
        tr!("With it, {verdict}: {finding}.", "この案では{verdict}。{finding}。")
    };
    let gaps = before.and_then(|before| before.gap).zip(after.gap);
    let is_less_fair = view.answer.less_fair.contains(&best.variant());
    let Some((before, after)) = gaps.filter(|(before, after)| is_less_fair || after.minus(*before).low > 0.0) else {
        return Some(Line(words));
    };
    let [before, after] = [before, after].map(|gap| Scale::Points.value(gap));
    words += &tr!(" It widens that gap from {before} to {after}.", "差は{before}から{after}に広がります。");
    if is_less_fair && view.answer.status == Status::Met {
        words += &tr!(
            " No change was found that is shown to meet the goal without widening it.",
            "差を広げずに目標を満たすと確認できた案は、見つかりませんでした。"
        );
    }
    Some(Doubt(words))
}

fn weak_players(view: &View<'_>, weak: &[&str]) -> Option<String> {
    let agents = comma_list(&weak.iter().map(|agent| agent_name(agent)).collect::<Vec<_>>());
    Some(match weak {
        [] => return None,
        _ if weak.iter().all(|agent| is_trained(view, agent)) => match &of_trained_players(view.results)[..] {
            [only] => tr!("Take care: {only}.", "{only}。"),
            _ => tr!(
                "It rests on players that may not have mastered the game ({agents}), so longer training could change it.",
                "まだ上達しきっていない可能性のあるプレイヤー（{agents}）による結果です。学習を延ばすと変わるかもしれません。"
            ),
        },
        _ => tr!(
            "It rests on weak bots ({agents}), so it may not hold for good players. Try `learned` in their place.",
            "弱いボット（{agents}）による結果なので、上手なプレイヤーには当てはまらないかもしれません。代わりに `learned` を試してください。"
        ),
    })
}
