//! What the keys of a slice and their values are called, in the current language.

use lab_engine::Value;
use lab_experiment::{Stage, VariantId};
use lab_results::{Column, FromKeyword, GameOutcome, Results, TableName, schema};
use lab_text::language::{local, tr};

use crate::table::{FieldKind, FieldSubject};

pub(super) fn of_subject(results: &Results, subject: &FieldSubject) -> String {
    let kind = match &subject.kind {
        FieldKind::Variant => tr!("variant", "案"),
        FieldKind::Case => tr!("case", "ケース"),
        FieldKind::Label => tr!("settings", "設定"),
        FieldKind::Stage => tr!("stage", "段階"),
        FieldKind::Robustness => tr!("robustness table", "別条件"),
        FieldKind::Players => local("players"),
        FieldKind::Setting(column) => of_setting(results, column),
        FieldKind::Training => tr!("training", "学習"),
        FieldKind::LineUp => tr!("line-up", "組み合わせ"),
        FieldKind::Game => tr!("game", "ゲーム番号"),
        FieldKind::Outcome => tr!("outcome", "終わり方"),
        FieldKind::Rounds => results.manifest.mean_length().words(),
        FieldKind::Seat => tr!("seat", "席"),
        FieldKind::Agent => tr!("agent", "エージェント"),
        FieldKind::Team => tr!("team", "チーム"),
        FieldKind::Win => tr!("win", "勝ち"),
        FieldKind::Standing => tr!("standing", "得点"),
        FieldKind::Metric(name) | FieldKind::Tag(name) => local(&name.replace('_', " ")),
    };
    match subject.seat {
        Some(seat) => tr!("seat {} {kind}", "{}番手の{kind}", seat.number()),
        None => kind,
    }
}

fn of_setting(results: &Results, column: &str) -> String {
    let axes = || results.manifest.cases.iter().flat_map(|case| &case.axes);
    let axis = axes().find(|axis| axis.column.name() == column).map(|axis| axis.words());
    let field =
        || axes().flat_map(|axis| axis.fields()).find(|field| field.column.as_ref().map(Column::name) == Some(column));
    axis.or_else(|| Some(field()?.words())).unwrap_or_else(|| local(column.strip_prefix("rules.").unwrap_or(column)))
}

pub(super) fn of_value(kind: &FieldKind, value: Option<Value>) -> String {
    let Some(value) = value else {
        return if *kind == FieldKind::Robustness {
            tr!("(own table)", "（元の条件）")
        } else {
            tr!("(none)", "（なし）")
        };
    };
    let words = value.words();
    match kind {
        FieldKind::Outcome => match GameOutcome::from_keyword(&words) {
            Some(GameOutcome::Finished) => tr!("finished", "終了"),
            Some(GameOutcome::Capped) => tr!("capped", "打ち切り"),
            Some(GameOutcome::Forfeited) => tr!("forfeited", "没収"),
            None => local(&words),
        },
        FieldKind::Stage => match Stage::from_keyword(&words) {
            Some(Stage::Search) => tr!("search", "探索"),
            Some(Stage::RunOff) => tr!("run-off", "決選"),
            Some(Stage::Confirmation) => tr!("confirmation", "確認"),
            Some(Stage::Robustness) => tr!("robustness", "別条件"),
            Some(Stage::Study) | None => local(&words),
        },
        FieldKind::Agent => words,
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
