//! Teams, tags and metrics that did not turn out as the game or the goal has them.

use indexmap::IndexSet;
use lab_engine::{Rivalry, nearest};
use lab_results::{EstimateColumn, FigureName, Results, TableName};
use lab_text::language::tr;
use lab_text::words::Noun;

use crate::terms::first_few;
use crate::view::View;

const MOST_NAMED: usize = 12;

pub(super) fn warnings(results: &Results, views: &[View<'_>]) -> Vec<String> {
    // Whatever is missing from an unfinished run may yet have come.
    let rounds = results.manifest.column_of(&results.manifest.mean_length());
    let has_games = rounds.is_some_and(|rounds| results.rows(TableName::Summary).any(|row| row.get(rounds).is_some()));
    if !results.manifest.complete || !has_games {
        return Vec::new();
    }
    // Cases often share a goal, and so its faults.
    let mut warnings = IndexSet::new();
    warnings.extend(results.manifest.unseen.iter().filter_map(|column| unseen(results, column)));
    warnings.extend(views.iter().filter_map(mismatched_targets));
    warnings.extend(empty_patterns(results));
    warnings.extend(uncredited_cards(results));
    warnings.extend(split_teams(results));
    warnings.extend(lone_team(results, views));
    warnings.extend(without_values(results));
    warnings.into_iter().collect()
}

fn listed(names: &[&str]) -> String {
    first_few(&names.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>(), MOST_NAMED)
}

/// The near match, if there is one, and those that did occur.
fn alternatives(missing: &str, occurred: &[&str]) -> String {
    if occurred.is_empty() {
        return String::new();
    }
    let near =
        nearest(missing, occurred).map(|near| tr!(" Did you mean \"{near}\"?", "\"{near}\" の誤りではありませんか。"));
    tr!("{} These did occur: {}.", "{}実際に現れたのは {} です。", near.unwrap_or_default(), listed(occurred))
}

fn unseen(results: &Results, column: &EstimateColumn) -> Option<String> {
    let manifest = &results.manifest;
    Some(match &manifest.figures.get(column)?.name {
        FigureName::TeamWinRate { team } => tr!(
            "the goal names `{column}`, but no team \"{team}\" ever played, so it has no win rate.{}",
            "目標に `{column}` がありますが、チーム \"{team}\" は一度も現れなかったため、勝率がありません。{}",
            alternatives(team, &manifest.teams())
        ),
        FigureName::TagWinRate { tag, value } | FigureName::TagShare { tag, value } => tr!(
            "the goal names `{column}`, but {tag} was never \"{value}\": its share counts as 0, and it has no win rate.{}",
            "目標に `{column}` がありますが、{tag} が \"{value}\" になったことは一度もありません。割合は0として扱い、勝率はありません。{}",
            alternatives(value, &manifest.values_of(tag))
        ),
        FigureName::CardUse { card } => tr!(
            "the goal names `{column}`, but nobody ever took \"{card}\". Check its spelling.",
            "目標に `{column}` がありますが、\"{card}\" は一度も取られませんでした。綴りを確認してください。"
        ),
        _ => return None,
    })
}

/// The goal asks how often cards are taken, and the rules never say that one is.
fn uncredited_cards(results: &Results) -> Option<String> {
    let manifest = &results.manifest;
    let is_of_card = |column: &&EstimateColumn| {
        manifest.figures.get(*column).is_some_and(|it| matches!(it.name, FigureName::CardUse { .. }))
    };
    manifest.cases.iter().flat_map(|case| manifest.columns_behind(&case.goal)).find(is_of_card)?;
    let mut columns = manifest.figures.keys().filter(is_of_card);
    let is_taken =
        |column| results.rows(TableName::Summary).any(|row| row.point_estimate(column).is_some_and(|rate| rate > 0.0));
    (!columns.any(is_taken)).then(|| {
        tr!(
            "no card was ever taken, so every use rate is 0. A script must call `lab.card(seat, name)` when a seat gains or plays one.",
            "どのカードも取られなかったため、使用率はすべて0です。スクリプトでは、カードを得たり使ったりしたときに `lab.card(seat, name)` を呼んでください。"
        )
    })
}

fn mismatched_targets(view: &View<'_>) -> Option<String> {
    let targets = view.goal.team_targets.as_ref().filter(|_| !view.has_one_side())?;
    let named: Vec<&str> = targets.keys().map(String::as_str).collect();
    let without_gap = view.variants().into_iter().filter(|&row| view.figure(row, &FigureName::TeamGap).is_none());
    let mut played = without_gap.map(|row| view.team_rates(row).iter().map(|rate| rate.team).collect::<Vec<_>>());
    let played = played.find(|teams| !teams.is_empty())?;
    Some(tr!(
        "`team_targets` names {}, but the teams that played are {}, so they get no verdict. Name just those teams.",
        "`team_targets` にあるのは {} ですが、実際のチームは {} なので、判定できません。実際のチームを過不足なく書いてください。",
        listed(&named),
        listed(&played)
    ))
}

fn empty_patterns(results: &Results) -> Vec<String> {
    let manifest = &results.manifest;
    let mut columns = Vec::new();
    for (column, figure) in &manifest.figures {
        let is_of_a_value = matches!(
            figure.name,
            FigureName::TeamWinRate { .. } | FigureName::TagWinRate { .. } | FigureName::TagShare { .. }
        );
        columns.extend((is_of_a_value && !manifest.unseen.contains(column)).then_some(column.name()));
    }
    let bands = manifest.cases.iter().flat_map(|case| &case.goal.within);
    let warning = |pattern: &str| {
        tr!(
            "`within` has \"{pattern}\", which matched no column, so no variant can meet it.{}",
            "`within` の \"{pattern}\" にあてはまる列がないため、これを満たせる案はありません。{}",
            alternatives(pattern, &columns)
        )
    };
    bands.filter(|band| band.columns.is_empty()).map(|band| warning(&band.key)).collect()
}

fn split_teams(results: &Results) -> Option<String> {
    let games = Noun::Game.counted(Some(results.manifest.split_teams).filter(|&games| games > 0)?);
    Some(tr!(
        "in {games}, the rules named only part of a team as winners, and the whole team was given the win. If scores are personal and a team wins by their total, make `score` give that total, or write `winners`. A number from `winners` is a seat: for a team, give its name as text, as in `return \"1\"`.",
        "{games}で、ルール上の勝者がチームの一部だけだったため、チーム全員の勝ちとしました。得点が個人ごとで、チームの合計で勝敗を決めるなら、`score` で合計を返すか `winners` を書いてください。`winners` が返す数は席の番号です。チームは `return \"1\"` のように名前を文字列で返してください。"
    ))
}

fn lone_team(results: &Results, views: &[View<'_>]) -> Option<String> {
    let has_rivals = results.manifest.game.rivalry == Rivalry::Teams && views.iter().any(|view| !view.has_one_side());
    let [team] = results.manifest.teams()[..] else { return None };
    has_rivals.then(|| {
        tr!(
            "every seat was always on the team \"{team}\", so there is nothing to compare. Check `game.team`, or declare `game.cooperative = true` in its place.",
            "すべての席が常にチーム \"{team}\" だったため、比べる相手がいません。`game.team` を確認するか、代わりに `game.cooperative = true` を宣言してください。"
        )
    })
}

/// The tags and metrics that were nil in every game.
fn without_values(results: &Results) -> Vec<String> {
    let manifest = &results.manifest;
    let mut warnings = Vec::new();
    for tag in manifest.game.tags.iter().map(|tag| &tag.name).filter(|tag| manifest.values_of(tag).is_empty()) {
        warnings.push(tr!(
            "the tag \"{tag}\" never had a value. Does its function lack a `return`?",
            "タグ \"{tag}\" には一度も値がありませんでした。関数に `return` を書き忘れていませんか。"
        ));
    }
    let mut declared = IndexSet::new();
    let mut measured = IndexSet::new();
    for (column, figure) in &manifest.figures {
        let FigureName::Metric { metric, .. } = &figure.name else { continue };
        declared.insert(metric);
        if results.rows(TableName::Summary).any(|row| row.get(column).is_some()) {
            measured.insert(metric);
        }
    }
    for metric in declared.difference(&measured) {
        warnings.push(tr!(
            "the metric \"{metric}\" never had a value. Does its function lack a `return`?",
            "指標 \"{metric}\" には一度も値がありませんでした。関数に `return` を書き忘れていませんか。"
        ));
    }
    warnings
}
