//! Whether the goal is met, and what would settle that.

use lab_results::{NoVerdict, Row, Sense, Status, schema};
use lab_stats::Verdict;
use lab_text::language::tr;
use lab_text::words::grouped;

use crate::numbers::roughly;
use crate::terms::{nobody_won, verdict_words};
use crate::view::View;

/// What a variant must meet, whatever its rank.
pub(super) fn conditions(view: &View<'_>) -> Vec<String> {
    let bands = view.band_conditions().into_iter().filter(|_| view.goal.sense != Sense::Within);
    view.goal.require.iter().map(|text| view.expression_words(text)).chain(bands).collect()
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
            if view.span().is_none()
                && view
                    .variants()
                    .iter()
                    .any(|&row| view.figure(row, &view.results.manifest.mean_length()).is_some()) =>
        {
            tr!("none has a figure for the goal ({})", "目標の数値（{}）を測れる案がありません", view.goal.words())
        }
        Status::CannotJudge => tr!(
            "too many games were left unfinished, or none has the goal's figure",
            "終わらなかったゲームが多すぎるか、目標の数値を測れる案がありません"
        ),
        _ if view.first_passed_over().is_some() => {
            tr!("the game as written does not meet {}", "元の設定は {} を満たしません", conditions(view).join(" and "))
        }
        _ => tr!("none of the leaders meets {}", "上位案はどれも {} を満たしません", conditions(view).join(" and ")),
    }
}

/// Whether the goal asks for fairness, and the games can say.
fn asks_for_fairness(view: &View<'_>) -> bool {
    let is_implied = view.goal.prefer.is_some() && view.goal.limit().is_none();
    (view.goal.sense == Sense::Fairness || is_implied) && view.answer.no_verdict.is_none()
}

/// Whether the goal has anything to meet, rather than only a figure to push.
pub(super) fn has_target(view: &View<'_>) -> bool {
    asks_for_fairness(view) || matches!(view.goal.sense, Sense::Target | Sense::Within) || !conditions(view).is_empty()
}

/// Whether the recommendation, or the only variant, meets the goal.
pub(super) fn status_words(view: &View<'_>) -> String {
    let conditions = conditions(view);
    let is_fairness = asks_for_fairness(view);
    let has_target = has_target(view);
    if view.answer.status == Status::CannotJudge && view.answer.no_verdict == Some(NoVerdict::Beaten) {
        return tr!(
            "Whether it meets the goal is not known: {}",
            "目標を満たすかどうかは分かりません。{}",
            view.beaten_words()
        );
    } else if let Some(row) = view.focus().filter(|_| view.answer.disagreement.is_some()) {
        return tr!(
            "Whether it meets the goal is not known: {}",
            "目標を満たすかどうかは分かりません。{}",
            view.disagreement_words(row)
        );
    } else if view.answer.status == Status::CannotJudge {
        return tr!("It ranks first, but gets no verdict", "順位は1位ですが、判定はできません");
    } else if !has_target && view.goal.prefer.is_some() {
        return tr!("It is the one that you prefer", "希望に最も合う案です");
    } else if !has_target && view.avoids_harm() {
        return tr!(
            "Of the changes that do no harm, it did best",
            "どの条件でも悪くならない案の中で、最も良い成績でした"
        );
    } else if !has_target {
        return tr!(
            "It did best over all the games played, the search's included",
            "探索も含めた全ゲームを通じて、最も良い成績でした"
        );
    }
    let is_only_fairness = is_fairness && conditions.is_empty();
    let listed: Vec<String> = is_fairness.then(|| verdict_words(Verdict::Fair)).into_iter().chain(conditions).collect();
    let goal = if listed.is_empty() {
        tr!("the goal", "目標")
    } else {
        tr!("the goal ({})", "目標（{}）", listed.join(", "))
    };
    match view.answer.status {
        Status::NotMet if view.changes_nothing() && is_only_fairness => {
            tr!("So the game stays unfair", "そのため、ゲームは不公平なままです")
        }
        Status::NotMet if view.changes_nothing() => {
            tr!("So the game still misses {goal}", "そのため、{goal}には届かないままです")
        }
        Status::Undecided if view.changes_nothing() && is_only_fairness => {
            tr!("The game as written is not yet shown to be fair", "元の設定が公平かどうかは、まだ確認できていません")
        }
        Status::Undecided if view.changes_nothing() => tr!(
            "The game as written is not yet shown to meet {goal}",
            "元の設定が{goal}を満たすかどうかは、まだ確認できていません"
        ),
        Status::Met if view.changes_nothing() && !is_only_fairness => {
            tr!("The game as written meets {goal}", "元の設定で{goal}を満たします")
        }
        Status::Met if is_only_fairness && view.goal.sense != Sense::Fairness => {
            tr!(
                "For these bots turn order is fair, as `prefer` demands",
                "このボットでは、`prefer` の前提どおり手番順は公平です"
            )
        }
        Status::Met if is_only_fairness && view.is_of_a_crowd() => {
            tr!("For this crowd it is fair", "この混成では公平になります")
        }
        Status::Met if is_only_fairness => tr!("For these bots it is fair", "このボットでは公平になります"),
        Status::Met => tr!("It meets {goal}", "{goal}を満たします"),
        Status::NotMet if is_only_fairness => {
            tr!("It is the best found, but it is not fair", "見つかった中では最良ですが、公平ではありません")
        }
        Status::NotMet if view.has_choice() => {
            tr!("It is the best found, but it does not meet {goal}", "見つかった中では最良ですが、{goal}には届きません")
        }
        Status::NotMet => tr!("It does not meet {goal}", "{goal}に届いていません"),
        _ if is_only_fairness => tr!("It is not yet shown to be fair", "公平かどうかは、まだ確認できていません"),
        _ => tr!("It is not yet shown to meet {goal}", "{goal}を満たすかどうかは、まだ確認できていません"),
    }
}

/// What `prefer` did, unless harm or fairness may have come before it.
pub(super) fn preference(view: &View<'_>) -> Option<String> {
    let prefer = view.goal.prefer.as_ref().filter(|_| view.answer.status == Status::Met)?;
    let prefer = view.expression_words(prefer);
    if !view.answer.less_fair.is_empty() || view.avoids_harm() {
        return None;
    }
    Some(tr!(
        "Of the variants shown to meet the goal, it has the lowest {prefer}.",
        "目標を満たすと確認できた案のうち、{prefer}が最小です。"
    ))
}

/// What it would take to settle an undecided answer.
pub(super) fn advice(view: &View<'_>, row: Row<'_>) -> Option<String> {
    if view.answer.status != Status::Undecided {
        return None;
    }
    if view.answer.disagreement.is_some() {
        return view.advice_on_players();
    }
    let played = row.get(schema::GAMES);
    let stopped = if view.case.max_games.is_some_and(|ceiling| played == ceiling * view.answer.line_ups) {
        tr!("Not decided at the ceiling of {} games. ", "上限の{}ゲームでも判定できませんでした。", grouped(played))
    } else {
        String::new()
    };
    let Some(needed) = view.answer.games_to_decide.map(roughly) else {
        return Some(tr!(
            "{stopped}It is so near the limit that no practical number of games would decide it.",
            "{stopped}境界に近すぎるため、現実的なゲーム数では判定できません。"
        ));
    };
    let more = grouped(roughly((needed * view.answer.line_ups).saturating_sub(played).max(1)));
    let setting = view.setting_for(needed);
    Some(tr!(
        "{stopped}About {more} more games of it should decide that: run again with {setting}.",
        "{stopped}あと約{more}ゲームで判定できる見込みです。{setting} を指定して再実行してください。"
    ))
}
