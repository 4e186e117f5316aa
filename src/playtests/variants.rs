//! Which variant stands for the simulation at each number of players.

use std::collections::BTreeMap;

use lab_engine::{Invalid, suggest};
use lab_experiment::VariantId;
use lab_results::{Results, Row, TableName, schema};
use lab_text::language::tr;
use lab_text::shell::command_line;
use lab_text::words::Noun;

/// Variants that a message lists.
const MOST_LISTED: usize = 12;

#[derive(Clone, Copy)]
pub enum VariantChoice<'a> {
    Baseline,
    BaselineOfCase(&'a str),
    /// With the variants that differ from it only in their number of players.
    Variant(usize),
}

/// A row of the summary for each number of players.
pub(crate) fn choose<'a>(results: &'a Results, choice: VariantChoice<'_>) -> Result<BTreeMap<usize, Row<'a>>, Invalid> {
    let candidates = match choice {
        VariantChoice::Baseline => baselines(results, None)?,
        VariantChoice::BaselineOfCase(name) => baselines(results, Some(name))?,
        VariantChoice::Variant(number) => like_variant(results, number)?,
    };
    let mut chosen = BTreeMap::new();
    for (players, rows) in candidates {
        let [only] = rows[..] else { return Err(several_baselines(results, players, &rows)) };
        chosen.insert(players, only);
    }
    if chosen.is_empty() {
        return Err(Invalid::new(tr!("this run has no baseline", "この実行結果には基準案がありません")).help(tr!(
            "choose a variant of summary.csv with --variant N",
            "summary.csv の案を --variant N で選んでください"
        )));
    }
    Ok(chosen)
}

type Candidates<'a> = BTreeMap<usize, Vec<Row<'a>>>;

fn summary_row(results: &Results, variant: VariantId) -> Option<Row<'_>> {
    results.row(TableName::Summary, variant.0)
}

fn baselines<'a>(results: &'a Results, case: Option<&str>) -> Result<Candidates<'a>, Invalid> {
    let manifest = &results.manifest;
    let names = || manifest.cases.iter().map(|case| &case.name).filter(|name| !name.is_empty());
    if let Some(unknown) = case.filter(|&wanted| names().all(|name| name != wanted)) {
        return Err(Invalid::new(tr!(
            "this run has no case `{unknown}`",
            "この実行結果にケース `{unknown}` はありません"
        ))
        .help(suggest(unknown, names())));
    }
    let mut candidates = Candidates::new();
    for answer in &manifest.answers {
        if case.is_none_or(|wanted| manifest.cases[answer.case].name == wanted)
            && let Some(row) = answer.baseline.and_then(|variant| summary_row(results, variant))
        {
            candidates.entry(answer.players).or_default().push(row);
        }
    }
    // Each value of a `per` axis has a baseline, but only one of them is the game as written.
    let written: Vec<Row<'_>> = results.rows(TableName::Summary).filter(|row| row.get(schema::BASELINE)).collect();
    let is_as_written = |row: &Row<'_>| written.iter().any(|&baseline| have_same_settings(results, baseline, *row));
    for rows in candidates.values_mut().filter(|rows| rows.iter().any(is_as_written)) {
        rows.retain(is_as_written);
    }
    Ok(candidates)
}

fn like_variant(results: &Results, number: usize) -> Result<Candidates<'_>, Invalid> {
    let wanted = summary_row(results, VariantId(number)).ok_or_else(|| {
        let last = results.rows(TableName::Summary).len().saturating_sub(1);
        Invalid::new(tr!("this run has no variant {number}", "この実行結果に案 {number} はありません"))
            .help(tr!("summary.csv has 0 to {last}", "summary.csv にあるのは 0〜{last} です"))
    })?;
    let mut candidates = Candidates::new();
    for answer in &results.manifest.answers {
        let mut rows = answer.variants.iter().filter_map(|&variant| summary_row(results, variant));
        if answer.variants.contains(&VariantId(number)) {
            candidates.insert(answer.players, vec![wanted]);
        } else if let Some(row) = rows.find(|&row| have_same_settings(results, wanted, row)) {
            candidates.entry(answer.players).or_insert(vec![row]);
        }
    }
    Ok(candidates)
}

/// Apart from the number of players.
fn have_same_settings(results: &Results, a: Row<'_>, b: Row<'_>) -> bool {
    let case =
        results.manifest.cases.iter().find(|case| case.name == a.get(schema::CASE) && case.name == b.get(schema::CASE));
    case.is_some_and(|case| {
        let mut settings = case.axes.iter().filter(|axis| !axis.is_players());
        settings.all(|axis| a.get(&axis.column) == b.get(&axis.column))
    })
}

fn several_baselines(results: &Results, players: usize, rows: &[Row<'_>]) -> Invalid {
    let mut help = vec![tr!(
        "say which the real games were played with:",
        "実際のゲームをどの案でプレイしたかを指定してください:"
    )];
    for row in rows.iter().take(MOST_LISTED) {
        let case = row.get(schema::CASE);
        let is_alone_in_case = rows.iter().filter(|other| other.get(schema::CASE) == case).count() == 1;
        help.push(if is_alone_in_case {
            command_line(["--case", case])
        } else {
            format!("--variant {} ({})", row.variant().0, format!("{case} {}", results.variant_words(*row)).trim())
        });
    }
    if rows.len() > MOST_LISTED {
        help.push(tr!("and {} more, in summary.csv", "ほか{}案（summary.csv にあります）", rows.len() - MOST_LISTED));
    }
    let table = Noun::Player.counted(players as u64);
    Invalid::new(tr!(
        "this run has {} baselines for {table}",
        "この実行結果には、{table}の基準案が{}案あります",
        rows.len()
    ))
    .help(help.join("\n"))
}
