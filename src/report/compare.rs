//! Two runs side by side, in words.

use indexmap::IndexMap;
use lab_engine::Value;
use lab_results::{FigureName, Frame, Results, Row, TableName, schema};
use lab_study::MOST_QUESTIONS;
use lab_text::language::{Language, local, tr};
use lab_text::words::printable;

use super::comparison::{BaselinePair, MOST_CARDS, RunComparison};
use super::edited_cards::{Baseline, edited_cards};
use super::figure_change::FigureChange;
use super::terminal::aligned;
use super::{Charts, Report};

const MOST_SETTINGS: usize = 12;

fn leaves(path: &str, value: &Value, found: &mut IndexMap<String, String>) {
    if !matches!(value, Value::Table(_)) {
        found.insert(path.trim_start_matches('.').to_owned(), value.words());
    }
    value.entries().for_each(|(key, value)| leaves(&format!("{path}.{key}"), value, found));
}

/// But for those of the cards in `pairs`.
fn changed_settings(before: &Results, after: &Results, pairs: &[BaselinePair]) -> Vec<String> {
    let [old, new] = [before, after].map(|results| {
        let mut found = IndexMap::from([("game".to_owned(), results.manifest.game.name.clone())]);
        results.manifest.cases.iter().for_each(|case| leaves(&case.name, &case.baseline, &mut found));
        found
    });
    let paths: indexmap::IndexSet<_> = new
        .keys()
        .chain(old.keys())
        .filter(|path| {
            old.get(*path) != new.get(*path)
                && !pairs.iter().flat_map(|pair| &pair.cards).any(|card| path.contains(&card.path))
        })
        .collect();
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
        let pairs: Vec<_> =
            baselines.iter().take(MOST_QUESTIONS).filter_map(|figures| pair(before, after, figures)).collect();
        let comparison = RunComparison { after, settings: changed_settings(before, after, &pairs), pairs };
        Ok(Report {
            text: printable(&words(&comparison).join("\n")),
            charts: Charts::changes(&comparison)?,
            language: Language::current(),
        })
    })
}

/// `figures` are the rows of one variant in the table of differences.
fn pair(before: &Results, after: &Results, figures: &Frame) -> Option<BaselinePair> {
    let variant = after.row(TableName::Summary, figures.row(0)?.variant().0)?;
    let earlier = before.row(TableName::Summary, figures.row(0)?.get(schema::VARIANT_BEFORE).0)?;
    // A big deck would bury the game's own figures.
    let is_idle_card = |change: &FigureChange, row: Row<'_>| {
        let figure = after.manifest.figures.get(row.get(schema::FIGURE));
        !change.shown && figure.is_some_and(|figure| matches!(figure.name, FigureName::CardUse { .. }))
    };
    Some(BaselinePair {
        cards: edited_cards(Baseline { results: before, row: earlier }, Baseline { results: after, row: variant }),
        name: format!("{} {}", variant.get(schema::CASE), after.variant_words(variant)).trim().to_owned(),
        changes: figures
            .rows()
            .filter_map(|row| change(after, row).filter(|change| !is_idle_card(change, row)))
            .collect(),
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
    let with_cards: Vec<&BaselinePair> = comparison.pairs.iter().filter(|pair| !pair.cards.is_empty()).collect();
    for pair in &with_cards {
        lines.push(if comparison.pairs.len() > 1 {
            tr!("Edited [{}]:", "変更したカード [{}]:", pair.name)
        } else {
            tr!("Edited:", "変更したカード:")
        });
        lines.extend(pair.cards.iter().take(MOST_CARDS).flat_map(|card| card.lines()).map(|line| format!("  {line}")));
        let more = pair.cards.len().saturating_sub(MOST_CARDS);
        lines.extend((more > 0).then(|| {
            tr!("  and {more} more cards, in each run's cards.csv", "  ほか{more}種類は、各実行の cards.csv にあります")
        }));
    }
    lines.extend(match (comparison.settings.is_empty(), with_cards.is_empty()) {
        (true, true) => Some(tr!("The settings are the same.", "設定は同じです。")),
        (true, false) => None,
        (false, true) => Some(tr!("What differs:", "設定の違い:")),
        (false, false) => Some(tr!("What else differs:", "ほかの設定の違い:")),
    });
    lines.extend(comparison.settings.iter().map(|setting| format!("  {setting}")));
    for pair in &comparison.pairs {
        lines.push(format!(
            "\n[{}]\n{}",
            pair.name,
            if pair.changes.iter().any(|change| change.shown) {
                tr!("{} (marked *).", "{}（* 印）。", pair.of_the_game())
            } else {
                tr!("{}.", "{}。", pair.of_the_game())
            }
        ));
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
