//! What the keys of a slice and their values are called, in the current language.

use lab_engine::Value;
use lab_experiment::{Stage, VariantId};
use lab_results::{Column, FromKeyword, GameOutcome, Results, TableName, schema};
use lab_text::language::{local, tr};

use crate::table::{Subject, Topic};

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
    let axis = axes().find(|axis| axis.column.name() == column).map(|axis| axis.words());
    let field =
        || axes().flat_map(|axis| axis.fields()).find(|field| field.column.as_ref().map(Column::name) == Some(column));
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
    match topic {
        Topic::Outcome => match GameOutcome::from_keyword(&words) {
            Some(GameOutcome::Finished) => tr!("finished", "終了"),
            Some(GameOutcome::Capped) => tr!("capped", "打ち切り"),
            Some(GameOutcome::Forfeited) => tr!("forfeited", "没収"),
            None => local(&words),
        },
        Topic::Stage => match Stage::from_keyword(&words) {
            Some(Stage::Search) => tr!("search", "探索"),
            Some(Stage::RunOff) => tr!("run-off", "決選"),
            Some(Stage::Confirmation) => tr!("confirmation", "確認"),
            Some(Stage::Robustness) => tr!("robustness", "別条件"),
            Some(Stage::Study) | None => local(&words),
        },
        Topic::Agent => words,
        _ => local(&words),
    }
}

/// "hard; target = 100".
pub(super) fn of_variant(results: &Results, variant: VariantId) -> String {
    let Some(row) = results.row(TableName::Summary, variant.0) else { return String::new() };
    let case = local(row.get(schema::CASE));
    let has_axes =
        results.manifest.cases.iter().any(|case| case.name == row.get(schema::CASE) && !case.axes.is_empty());
    match (case.is_empty(), has_axes) {
        (true, _) => results.variant_words(row),
        (false, true) => format!("{case}; {}", results.variant_words(row)),
        (false, false) => case,
    }
}
