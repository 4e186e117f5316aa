//! Things in the results that a designer should not miss.

use super::numbers::Scale;
use crate::tables::{Results, TableName};
use crate::words::counted;

const HIGH_TIE_RATE: f64 = 0.1;

pub(crate) fn warnings(results: &Results) -> Vec<String> {
    let checks = [
        (
            "capped_rate",
            0.0,
            "were capped before they ended",
            "They have no winner, and a variant with over 1% is not recommended. Check that the agents can end the game, or raise the limit on rounds.",
        ),
        ("forfeit_rate", 0.0, "were forfeited", "They have no winner, and a variant with over 1% is not recommended."),
        (
            "tie_rate",
            HIGH_TIE_RATE,
            "were ties",
            "Ties are shared out evenly, which can make seats look fairer than they feel. Consider a tie-break.",
        ),
    ];
    let warning = |(column, limit, what, advice): (&str, f64, &str, &str)| {
        // A handful of games can show a high rate by luck, so the whole interval must be above the limit.
        let rates = results.rows(TableName::Summary).filter_map(|row| Some((row.variant(), row.estimate(column)?)));
        let over: Vec<_> =
            rates.filter(|(_, rate)| if limit > 0.0 { rate.low > limit } else { rate.value > 0.0 }).collect();
        let (variant, worst) = over.iter().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        let others = match over.len() as u64 - 1 {
            0 => String::new(),
            more => format!(" (it also affects {})", counted(more, "other variant")),
        };
        let share = if worst.value < 0.001 { "under 0.1%".to_owned() } else { Scale::Percent.value(*worst) };
        Some(format!("{share} of the games of variant {} {what}{others}. {advice}", variant.0))
    };
    let mut forfeits = indexmap::IndexMap::<&str, (u64, &str)>::new();
    for row in results.rows(TableName::Forfeits) {
        forfeits.entry(row.text("agent")).or_insert((0, row.text("reason"))).0 += row.count("forfeits");
    }
    let forfeits = forfeits
        .into_values()
        .map(|(count, reason)| format!("{} forfeited. In the first, {reason}", counted(count, "game")));
    let unrepeatable = (!results.manifest.repeatable)
        .then(|| "outside bots played, so this run is unrepeatable: the same seed may give other games".to_owned());
    checks.into_iter().filter_map(warning).chain(forfeits).chain(unrepeatable).collect()
}
