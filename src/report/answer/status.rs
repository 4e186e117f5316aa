//! Whether the goal is met, and what would settle that.

use crate::language::tr;
use crate::report::numbers::{Scale, roughly};
use crate::report::terms::verdict_words;
use crate::report::view::View;
use crate::stats::Verdict;
use crate::tables::{Row, Sense, Status};
use crate::words::grouped;

pub(super) fn why_none(view: &View<'_>) -> String {
    match view.answer.status {
        Status::CannotJudge if view.answer.players == 1 && view.goal.sense == Sense::Fairness => tr!(
            "a solo game has no seats to balance. Give a [goal], such as minimize = \"rounds\"",
            "1人用ゲームには比べる席がありません。[goal] に minimize = \"rounds\" などを指定してください"
        ),
        Status::CannotJudge => tr!(
            "too many games were left unfinished, or none has the goal's figure",
            "終わらなかったゲームが多すぎるか、目標の数値を測れる案がありません"
        ),
        _ => tr!("none of the leaders meets {}", "上位案はどれも {} を満たしません", view.goal.require.join(" and ")),
    }
}

pub(super) fn status_words(view: &View<'_>) -> String {
    let goal = view.goal;
    let mut aims: Vec<String> = goal.require.clone();
    if goal.sense == Sense::Target {
        aims.insert(0, tr!("within {} of the target", "目標とのずれが{}以内", Scale::Percent.exact(goal.tolerance)));
    } else if goal.sense == Sense::Fairness || goal.prefer.is_some() {
        aims.insert(0, verdict_words(Verdict::Fair));
    }
    let aim = if goal.require.is_empty() {
        aims.join("")
    } else {
        tr!("on goal ({})", "条件どおり（{}）", aims.join(", "))
    };
    match (view.answer.status, &goal.prefer) {
        _ if aims.is_empty() => tr!("It did best over all the games played", "全ゲームを通じて最も良い成績でした"),
        (Status::Met, Some(prefer)) => tr!(
            "It is {aim}, with the lowest {prefer} of those shown to be",
            "{aim}と確認できた案のうち、{prefer} が最小です"
        ),
        (Status::Met, None) => tr!("It is {aim}", "この案は{aim}です"),
        (Status::NotMet, _) if view.has_choice() => {
            tr!("It is the best found, but it is not {aim}", "見つかった中では最良ですが、{aim}ではありません")
        }
        (Status::NotMet, _) => tr!("It is not {aim}", "{aim}ではありません"),
        _ => tr!("It is not yet shown to be {aim}", "{aim}かどうかは、まだ確認できていません"),
    }
}

/// What it would take to settle an undecided answer.
pub(super) fn advice(view: &View<'_>, row: Row<'_>) -> Option<String> {
    if view.answer.status != Status::Undecided {
        return None;
    }
    let Some(needed) = view.answer.games_to_decide.map(roughly) else {
        return Some(tr!(
            "It is so near the limit that no practical number of games would decide it.",
            "境界に近すぎるため、現実的なゲーム数では判定できません。"
        ));
    };
    let more = grouped(roughly((needed * view.answer.line_ups).saturating_sub(row.count("games")).max(1)));
    let setting = if view.answer.confirmed {
        format!("--set search.confirm_games={needed}")
    } else if view.case.race {
        tr!("a larger budget", "より大きい budget")
    } else {
        format!("--games {needed}")
    };
    Some(tr!(
        "About {more} more games of it should decide that: run again with {setting}.",
        "あと約{more}ゲームで判定できる見込みです。{setting} を指定して再実行してください。"
    ))
}
