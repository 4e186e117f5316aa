//! Whether the goal is met, and what would settle that.

use crate::language::tr;
use crate::report::numbers::{Scale, roughly};
use crate::report::terms::{nobody_won, verdict_words};
use crate::report::view::View;
use crate::stats::Verdict;
use crate::tables::{NoVerdict, Row, Sense, Status};
use crate::words::grouped;

/// What a variant must meet, whatever its rank.
pub(super) fn conditions(view: &View<'_>) -> Vec<String> {
    let bands = view.band_conditions().into_iter().filter(|_| view.goal.sense != Sense::Within);
    view.goal.require.iter().cloned().chain(bands).collect()
}

pub(super) fn why_none(view: &View<'_>) -> String {
    let lacks_sides = view.has_one_side() && view.goal.sense == Sense::Fairness;
    match view.answer.status {
        Status::CannotJudge if lacks_sides && view.answer.players == 1 => tr!(
            "a solo game has no seats to balance. Give a [goal], such as minimize = \"rounds\"",
            "1人用ゲームには比べる席がありません。[goal] に minimize = \"rounds\" などを指定してください"
        ),
        Status::CannotJudge if lacks_sides => tr!(
            "a co-operative game has no seats to balance. Give a [goal], such as target = {{ win_rate = 0.5 }}",
            "協力ゲームには比べる席がありません。[goal] に target = {{ win_rate = 0.5 }} などを指定してください"
        ),
        Status::CannotJudge
            if view.goal.sense == Sense::Fairness && view.answer.no_verdict == Some(NoVerdict::NobodyWins) =>
        {
            nobody_won()
        }
        Status::CannotJudge
            if view.span().is_none() && view.variants().iter().any(|row| row.estimate("rounds").is_some()) =>
        {
            tr!("none has a figure for the goal ({})", "目標の数値（{}）を測れる案がありません", view.goal.words())
        }
        Status::CannotJudge => tr!(
            "too many games were left unfinished, or none has the goal's figure",
            "終わらなかったゲームが多すぎるか、目標の数値を測れる案がありません"
        ),
        _ => tr!("none of the leaders meets {}", "上位案はどれも {} を満たしません", conditions(view).join(" and ")),
    }
}

/// What the goal's own figure should be, if it has a limit and the games can say.
fn main_aim(view: &View<'_>) -> Option<String> {
    let goal = view.goal;
    match goal.sense {
        Sense::Target => {
            Some(tr!("within {} of the target", "目標とのずれが{}以内", Scale::Percent.exact(goal.tolerance)))
        }
        Sense::Within if goal.within.len() == 1 => Some(tr!("within the range", "目標範囲内")),
        Sense::Within => Some(tr!("within all the ranges", "すべて目標範囲内")),
        _ if view.answer.no_verdict.is_some() => None,
        _ => (goal.sense == Sense::Fairness || goal.prefer.is_some()).then(|| verdict_words(Verdict::Fair)),
    }
}

pub(super) fn status_words(view: &View<'_>) -> String {
    let goal = view.goal;
    let conditions = conditions(view);
    let aims: Vec<String> = main_aim(view).into_iter().chain(conditions.iter().cloned()).collect();
    let aim = if conditions.is_empty() {
        aims.join("")
    } else {
        tr!("on goal ({})", "条件どおり（{}）", aims.join(", "))
    };
    match (view.answer.status, &goal.prefer) {
        (Status::CannotJudge, _) => tr!("It ranks first, but gets no verdict", "順位は1位ですが、判定はできません"),
        (_, Some(prefer)) if aims.is_empty() => tr!("It has the lowest {prefer}", "{prefer} が最小の案です"),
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
