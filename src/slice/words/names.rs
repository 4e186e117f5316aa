//! What the keys of a slice and their values are called, in the current language.

use crate::table::{Subject, Topic};
use lab_engine::Value;
use lab_experiment::{Stage, VariantId};
use lab_results::{CAPPED, FINISHED, FORFEITED, Results, TableName};
use lab_text::language::{local, tr};

pub(super) fn of_subject(results: &Results, subject: &Subject) -> String {
    let topic = match &subject.topic {
        Topic::Variant => tr!("variant", "案"),
        Topic::Case => tr!("case", "ケース"),
        Topic::Label => tr!("settings", "設定"),
        Topic::Stage => tr!("stage", "段階"),
        Topic::Robustness => tr!("robustness table", "別条件"),
        Topic::Players => local("players"),
        Topic::Setting(column) => of_setting(results, column),
        Topic::LineUp => tr!("line-up", "組み合わせ"),
        Topic::Game => tr!("game", "ゲーム番号"),
        Topic::Outcome => tr!("outcome", "終わり方"),
        Topic::Rounds => local("rounds"),
        Topic::Seat => tr!("seat", "席"),
        Topic::Agent => tr!("agent", "エージェント"),
        Topic::Team => tr!("team", "チーム"),
        Topic::Win => tr!("win", "勝ち"),
        Topic::Standing => tr!("standing", "得点"),
        Topic::Metric(name) | Topic::Tag(name) => local(&name.replace('_', " ")),
    };
    match subject.seat {
        Some(seat) => tr!("seat {} {topic}", "{}番手の{topic}", seat.number()),
        None => topic,
    }
}

fn of_setting(results: &Results, column: &str) -> String {
    let axes = || results.manifest.cases.iter().flat_map(|case| &case.axes);
    let axis = axes().find(|axis| axis.column == column).map(|axis| axis.words());
    let field = || axes().flat_map(|axis| axis.fields()).find(|field| field.column.as_deref() == Some(column));
    axis.or_else(|| Some(field()?.words())).unwrap_or_else(|| local(column.strip_prefix("rules.").unwrap_or(column)))
}

pub(super) fn of_value(topic: &Topic, value: Option<Value>) -> String {
    let Some(value) = value else {
        return if *topic == Topic::Robustness {
            tr!("(own table)", "（元の条件）")
        } else {
            tr!("(none)", "（なし）")
        };
    };
    let words = value.words();
    match (topic, words.as_str()) {
        (Topic::Outcome, FINISHED) => tr!("finished", "終了"),
        (Topic::Outcome, CAPPED) => tr!("capped", "打ち切り"),
        (Topic::Outcome, FORFEITED) => tr!("forfeited", "没収"),
        (Topic::Stage, name) if name == Stage::Search.name() => tr!("search", "探索"),
        (Topic::Stage, name) if name == Stage::RunOff.name() => tr!("run-off", "決選"),
        (Topic::Stage, name) if name == Stage::Confirmation.name() => tr!("confirmation", "確認"),
        (Topic::Stage, name) if name == Stage::Robustness.name() => tr!("robustness", "別条件"),
        (Topic::Agent, _) => words,
        _ => local(&words),
    }
}

/// "hard; target = 100".
pub(super) fn of_variant(results: &Results, variant: VariantId) -> String {
    let Some(row) = results.row(TableName::Summary, variant.0) else { return String::new() };
    let case = local(row.text("case"));
    let has_axes = results.manifest.cases.iter().any(|case| case.name == row.text("case") && !case.axes.is_empty());
    match (case.is_empty(), has_axes) {
        (true, _) => results.variant_words(row),
        (false, true) => format!("{case}; {}", results.variant_words(row)),
        (false, false) => case,
    }
}
