//! The answer to one question, in plain words.

use unicode_width::UnicodeWidthStr;

use super::numbers::{Scale, capitalised, roughly};
use super::view::{View, label, numbered_label};
use crate::language::{local, tr};
use crate::run::{RobustnessCheck, Status, Survival};
use crate::tables::{Results, Row, Sense, TableName};
use crate::words::{counted, grouped};

const MOST_AGENTS: usize = 8;

/// How much is said of one question.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Detail {
    Brief,
    Shared,
    Whole,
}

#[derive(serde::Serialize)]
#[serde(tag = "kind", content = "body", rename_all = "snake_case")]
pub(super) enum Passage {
    /// What a reader in a hurry should see.
    Lead(String),
    Line(String),
    /// It adds to the line before.
    Aside(String),
    Rows(Vec<Vec<String>>),
    Gap,
}

use Passage::{Aside, Gap, Lead, Line, Rows};

pub(super) fn overview(results: &Results) -> String {
    let searched = results.manifest.games_by_stage.get("search").copied().unwrap_or(0);
    let (games, variants) =
        (counted(searched, "game"), counted(results.rows(TableName::Summary).count() as u64, "variant"));
    let checks = match results.manifest.games_played.saturating_sub(searched) {
        0 => String::new(),
        more => tr!(", and {} more to check the leaders", "、上位案の確認にさらに{}ゲーム", grouped(more)),
    };
    tr!(
        "{games} over {variants}{checks}. Ranges are 95% intervals.",
        "{variants}で{games}{checks}を実行しました。かっこ内は95%区間です。"
    )
}

pub(super) fn passages(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    if !view.results.manifest.complete {
        return vec![Lead(tr!(
            "This run was interrupted, so it has no answer. Run it again to finish.",
            "実行が中断されたため、結論はありません。もう一度実行すると続きから再開します。"
        ))];
    }
    let mut passages = if view.has_choice() { choice(view, detail) } else { single(view, detail) };
    passages.extend(robustness(view).into_iter().chain(dead_rules(view)));
    passages
}

fn goal_figure(view: &View<'_>, row: Row<'_>) -> String {
    view.goal_figure(row).map_or(tr!("unknown", "不明"), |figure| view.scale().full(figure))
}

fn goal_words(view: &View<'_>, row: Row<'_>) -> String {
    tr!("{} {}", "{}は{}です", view.goal_words(), goal_figure(view, row))
}

fn sentence(words: &str) -> String {
    tr!("{words}.", "{words}。")
}

/// How fair the seats of a variant are, for a sentence that begins with `subject`.
fn fairness(view: &View<'_>, subject: &str, row: Row<'_>, detail: Detail) -> Vec<Passage> {
    let (Some(finding), Some(gap)) = (view.seat_finding(row), row.estimate("seat_gap")) else { return Vec::new() };
    let (gap, tolerance) = (Scale::Points.full(gap), Scale::Points.exact(view.goal.tolerance));
    let verdict = match row.text("verdict") {
        "fair" => tr!("{subject} is fair", "{subject}は公平です"),
        "unfair" => tr!("{subject} is unfair", "{subject}は不公平です"),
        _ => tr!("{subject} is not shown to be fair or unfair", "{subject}は、公平とも不公平ともまだ言えません"),
    };
    if detail == Detail::Brief {
        return vec![Lead(tr!("{verdict}: seat gap {gap}.", "{verdict}。席の勝率差は{gap}です。"))];
    }
    vec![
        Lead(tr!("{verdict}: {finding}.", "{verdict}。{finding}。")),
        Aside(tr!(
            "The gap between the best and worst seat is {gap}; up to {tolerance} is fair.",
            "最も有利な席と不利な席の差は{gap}です。{tolerance}以内なら公平とみなします。"
        )),
    ]
}

fn single(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    let Some(row) = view.focus() else { return Vec::new() };
    let mut lines = fairness(view, &tr!("Turn order", "手番順"), row, detail);
    if view.goal.sense != Sense::Fairness || view.goal.column != view.goal.table_column {
        lines.push(Lead(sentence(&capitalised(&goal_words(view, row)))));
    }
    let has_conditions = view.goal.sense == Sense::Target || !view.goal.require.is_empty();
    if has_conditions && view.answer.status != Status::CannotJudge {
        lines.push(Line(sentence(&status_words(view))));
    }
    if detail > Detail::Brief || has_conditions {
        lines.extend(advice(view, row).map(Line));
    }
    let agents = view.agents(row).into_iter().take(MOST_AGENTS);
    let agents: Vec<_> = agents.map(|(name, rate)| vec![name.to_owned(), Scale::Percent.full(rate)]).collect();
    if detail == Detail::Brief && !agents.is_empty() {
        let top: Vec<_> = agents.iter().take(2).map(|cells| cells.join(" ")).collect();
        lines.push(Line(tr!("Highest win rates: {}.", "勝率の上位: {}。", top.join(", "))));
    } else if !agents.is_empty() {
        lines.extend([Line(tr!("Win rates:", "勝率:")), Rows(agents)]);
    }
    let Some(rounds) = row.estimate("rounds") else {
        lines.push(Lead(tr!(
            "No game was finished, so there is nothing to judge.",
            "最後まで進んだゲームがないため、判定できません。"
        )));
        return lines;
    };
    if view.goal.table_column != "rounds" && (detail > Detail::Brief || lines.is_empty()) {
        let (mean, range) = (Scale::Plain.bare(rounds), Scale::Plain.range(rounds));
        lines.push(Line(tr!(
            "A game lasts {mean} rounds on average ({range}).",
            "1ゲームは平均{mean}ラウンド（{range}）です。"
        )));
    }
    if detail == Detail::Whole {
        let metrics = view.results.manifest.game.metrics.iter();
        let shown = metrics.filter_map(|(name, &unit)| {
            Some(vec![local(&name.replace('_', " ")), Scale::from(unit).full(row.estimate(name)?)])
        });
        lines.push(Rows(shown.collect()));
    }
    lines
}

fn choice(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = Vec::new();
    if let Some(row) = view.baseline() {
        let subject = tr!("The baseline ({})", "基準案（{}）", label(row));
        if view.goal.column == "seat_gap" {
            lines.extend(fairness(view, &subject, row, detail));
        } else {
            lines.push(Line(sentence(&format!("{subject}: {}", goal_words(view, row)))));
        }
    }
    let Some(best) = view.recommended() else {
        lines.push(Lead(tr!("No variant is recommended: {}.", "推奨できる案はありません。{}。", why_none(view))));
        return lines;
    };
    if detail == Detail::Whole && !lines.is_empty() {
        lines.push(Gap);
    }
    lines.push(Lead(tr!("Recommended: {}", "推奨案: {}", numbered_label(best))));
    lines.push(Aside(tr!("{}: {}.", "{}。{}。", status_words(view), goal_words(view, best))));
    if detail > Detail::Brief && view.goal.sense == Sense::Fairness {
        let seats: Vec<_> = view.seats(best).into_iter().map(|(_, rate)| Scale::Percent.value(rate)).collect();
        lines.push(Aside(tr!("From seat 1, the seats win {}.", "勝率は1番席から順に {} です。", seats.join(", "))));
    }
    if !view.answer.confirmed {
        lines.push(Aside(tr!(
            "It was not replayed on fresh games, so this figure flatters it: the best of many is partly luck.",
            "新しいゲームで再確認していないため、この数値は実際より良く見えます。多数の中の1位には運も含まれます。"
        )));
    }
    lines.extend(advice(view, best).map(Aside));
    lines.extend(rivals(view, best, detail));
    lines
}

fn why_none(view: &View<'_>) -> String {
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

fn status_words(view: &View<'_>) -> String {
    let goal = view.goal;
    let mut aims: Vec<String> = goal.require.clone();
    if goal.sense == Sense::Target {
        aims.insert(0, tr!("within {} of the target", "目標とのずれが{}以内", Scale::Percent.exact(goal.tolerance)));
    } else if goal.sense == Sense::Fairness || goal.prefer.is_some() {
        aims.insert(0, local("fair"));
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
fn advice(view: &View<'_>, row: Row<'_>) -> Option<String> {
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
    let setting = match (view.answer.confirmed, view.case.race) {
        (true, _) => format!("--set search.confirm_games={needed}"),
        (false, false) => format!("--games {needed}"),
        (false, true) => tr!("a larger budget", "より大きい budget"),
    };
    Some(tr!(
        "About {more} more games of it should decide that: run again with {setting}.",
        "あと約{more}ゲームで判定できる見込みです。{setting} を指定して再実行してください。"
    ))
}

fn rivals(view: &View<'_>, best: Row<'_>, detail: Detail) -> Vec<Passage> {
    const MOST_NAMED: usize = 6;
    let tied = &view.answer.tied;
    let is_runner_up = |row: &Row<'_>| row.variant() != best.variant() && Some(row.variant()) != view.answer.baseline;
    let room = match detail {
        Detail::Whole => 4,
        Detail::Shared => 2,
        Detail::Brief => 0,
    };
    let shown: Vec<_> = view.finalists().into_iter().filter(is_runner_up).take(room).collect();
    let mut lines = Vec::new();
    if !shown.is_empty() {
        let mark = |row: Row<'_>| if tied.contains(&row.variant()) { "=" } else { " " }.to_owned();
        lines.extend((detail == Detail::Whole).then_some(Gap));
        lines.push(Line(tr!(
            "Runners-up by {} (= marks those that cannot be told apart from it):",
            "{}で見た次点（= は推奨案と区別できない案）:",
            view.goal_words()
        )));
        lines.push(Rows(
            shown.iter().map(|&row| vec![mark(row), goal_figure(view, row), numbered_label(row)]).collect(),
        ));
    }
    let unshown: Vec<_> = tied.iter().filter(|&&id| shown.iter().all(|row| row.variant() != id)).collect();
    if tied.is_empty() && view.goal.prefer.is_none() && view.goal.require.is_empty() {
        lines.push(Aside(tr!(
            "Every other variant that could be judged is shown to be worse.",
            "判定できた他の案は、すべてこれより劣ります。"
        )));
    } else if !unshown.is_empty() {
        let labels: Vec<_> = unshown.iter().take(MOST_NAMED).filter_map(|&&id| view.searched(id).map(label)).collect();
        let numbers: Vec<_> = unshown.iter().take(MOST_NAMED).map(|id| id.0.to_string()).collect();
        let named = Some(labels.join(" | ")).filter(|named| named.width() <= 70).unwrap_or(tr!(
            "variants {}",
            "案 {}",
            numbers.join(", ")
        ));
        let more = match unshown.len().saturating_sub(MOST_NAMED) as u64 {
            0 => String::new(),
            more => tr!(
                ", and {} more with too few games to rule out",
                "、ほかにゲーム数が足りず除外できない{}案",
                grouped(more)
            ),
        };
        lines.push(Aside(if shown.is_empty() {
            tr!("Not told apart from it: {named}{more}.", "推奨案と区別できない案: {named}{more}。")
        } else {
            tr!("Also not told apart from it: {named}{more}.", "このほか区別できない案: {named}{more}。")
        }));
    }
    lines
}

fn robustness(view: &View<'_>) -> Vec<Passage> {
    let (checks, Some(best)) = (&view.answer.robustness, view.answer.recommended) else { return Vec::new() };
    let any = |survival: Survival| checks.iter().any(|check| check.survival == survival);
    let heading = match (any(Survival::Fails), any(Survival::Undecided), any(Survival::Survives)) {
        _ if checks.is_empty() => return Vec::new(),
        (true, _, _) => tr!(
            "Robustness: it does not survive every other table.",
            "頑健性: 条件を変えると通用しない場合があります。"
        ),
        (_, true, _) => tr!(
            "Robustness: it is not shown to survive every other table.",
            "頑健性: すべての条件で通用するとは、まだ言えません。"
        ),
        (_, _, true) => tr!(
            "Robustness: it survives every other table that applies.",
            "頑健性: 適用できるすべての条件で通用します。"
        ),
        _ => tr!("Robustness: none of the other tables applies to it.", "頑健性: 適用できる別の条件がありません。"),
    };
    let rows = view.long(TableName::Robustness, best);
    let line = |check: &RobustnessCheck| {
        let row = rows.iter().find(|row| row.text("robustness") == check.name);
        let figure = row.and_then(|row| row.estimate(&view.goal.table_column));
        let figure = figure.map_or(String::new(), |figure| view.scale().full(figure));
        let detail = if let Survival::CannotApply(reason) = &check.survival { reason.clone() } else { figure };
        vec![check.name.clone(), local(check.survival.word()), detail]
    };
    vec![Line(heading), Rows(checks.iter().map(line).collect())]
}

/// Priority lines that decided nothing in any of the question's variants.
fn dead_rules(view: &View<'_>) -> Vec<Passage> {
    let mut fired = indexmap::IndexMap::<_, u64>::new();
    let is_ours = |row: &Row<'_>| row.count("line") > 0 && view.answer.variants.binary_search(&row.variant()).is_ok();
    for row in view.results.rows(TableName::Priority).filter(is_ours) {
        *fired.entry((row.text("agent"), row.count("line"), row.text("rule"))).or_default() += row.count("fired");
    }
    let dead = fired.into_iter().filter(|(_, fired)| *fired == 0).take(5);
    let line = |((agent, line, rule), _)| {
        Line(tr!(
            "Line {line} of {agent} never fired: {rule}",
            "{agent} の{line}行目は一度も使われませんでした: {rule}"
        ))
    };
    dead.map(line).collect()
}
