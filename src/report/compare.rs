//! Two runs side by side, in words.

use indexmap::IndexMap;
use lab_engine::Value;
use lab_results::{Frame, Results, Row, TableName, schema};
use lab_study::MOST_QUESTIONS;
use lab_text::language::{Language, local, tr};
use lab_text::words::printable;

use super::comparison::{BaselinePair, FigureChange, RunComparison};
use super::terminal::aligned;
use super::{Charts, Report};

const MOST_SETTINGS: usize = 12;

fn leaves(path: &str, value: &Value, found: &mut IndexMap<String, String>) {
    if !matches!(value, Value::Table(_)) {
        found.insert(path.trim_start_matches('.').to_owned(), value.words());
    }
    value.entries().for_each(|(key, value)| leaves(&format!("{path}.{key}"), value, found));
}

fn changed_settings(before: &Results, after: &Results) -> Vec<String> {
    let [old, new] = [before, after].map(|results| {
        let mut found = IndexMap::from([("game".to_owned(), results.manifest.game.name.clone())]);
        results.manifest.cases.iter().for_each(|case| leaves(&case.name, &case.baseline, &mut found));
        found
    });
    let paths: indexmap::IndexSet<_> =
        new.keys().chain(old.keys()).filter(|path| old.get(*path) != new.get(*path)).collect();
    let words =
        |settings: &IndexMap<String, String>, path| settings.get(path).cloned().unwrap_or_else(|| tr!("none", "なし"));
    let mut changed: Vec<_> =
        paths.into_iter().map(|path| format!("{path}: {} → {}", words(&old, path), words(&new, path))).collect();
    if before.manifest.game.version != after.manifest.game.version {
        changed.insert(0, tr!("the game's code has changed", "ゲームのコードが変わりました"));
    }
    if changed.len() > MOST_SETTINGS {
        let more = changed.split_off(MOST_SETTINGS).len();
        changed.push(tr!("and {more} more", "ほか{more}件"));
    }
    changed
}

/// `differences` is the table of these two.
pub fn compare(before: &Results, after: &Results, differences: &Frame) -> std::io::Result<Report> {
    after.manifest.speak(|| {
        let baselines = differences.with_flag(schema::BASELINE).groups(&[schema::VARIANT.name()]);
        let pairs = baselines.iter().take(MOST_QUESTIONS).filter_map(|figures| pair(after, figures)).collect();
        let comparison = RunComparison { after, settings: changed_settings(before, after), pairs };
        Ok(Report {
            text: printable(&words(&comparison).join("\n")),
            charts: Charts::changes(&comparison)?,
            language: Language::current(),
        })
    })
}

/// `figures` are the rows of one variant in the table of differences.
fn pair(after: &Results, figures: &Frame) -> Option<BaselinePair> {
    let variant = after.row(TableName::Summary, figures.row(0)?.variant().0)?;
    Some(BaselinePair {
        name: format!("{} {}", variant.get(schema::CASE), after.variant_words(variant)).trim().to_owned(),
        changes: figures.rows().filter_map(|row| change(after, row)).collect(),
    })
}

/// `None` for a figure that is zero in both runs.
fn change(after: &Results, row: Row<'_>) -> Option<FigureChange> {
    let figure = after.manifest.figures.get(row.get(schema::FIGURE))?;
    let change = FigureChange {
        words: figure.name.words(),
        scale: figure.unit.into(),
        before: row.get(schema::BEFORE)?,
        after: row.get(schema::AFTER)?,
        difference: row.get(schema::DIFFERENCE)?,
        shown: row.get(schema::CHANGED),
    };
    (change.before.value != 0.0 || change.after.value != 0.0).then_some(change)
}

fn words(comparison: &RunComparison<'_>) -> Vec<String> {
    let mut lines = vec![comparison.after.manifest.heading()];
    lines.push(if comparison.settings.is_empty() {
        tr!("The settings are the same.", "設定は同じです。")
    } else {
        tr!("What differs:", "設定の違い:")
    });
    lines.extend(comparison.settings.iter().map(|setting| format!("  {setting}")));
    for pair in &comparison.pairs {
        lines.push(format!("\n[{}]\n{}", pair.name, tr!("{} (marked *).", "{}（* 印）。", pair.finding())));
        let heading = vec![
            String::new(),
            String::new(),
            tr!("before", "変更前"),
            tr!("after", "変更後"),
            tr!("difference", "差"),
        ];
        let row = |change: &FigureChange| {
            let mark = if change.shown { "*" } else { "" }.to_owned();
            vec![
                mark,
                change.words.clone(),
                change.scale.value(change.before),
                change.scale.value(change.after),
                change.signed(),
            ]
        };
        lines.extend(aligned(&[heading].into_iter().chain(pair.changes.iter().map(row)).collect::<Vec<_>>()));
    }
    lines.push(tr!(
        "\nThe 95% intervals hold for all of a variant's figures at once.",
        "\n95%区間は、1つの案のすべての指標について同時に成り立ちます。"
    ));
    lines.extend(comparison.after.manifest.game.caveat.as_deref().map(local));
    lines
}
