//! Things in the results that a designer should not miss.

use indexmap::IndexMap;

use super::numbers::Scale;
use crate::language::tr;
use crate::tables::{Results, TableName};
use crate::words::counted;

const HIGH_TIE_RATE: f64 = 0.1;

pub(crate) fn warnings(results: &Results) -> Vec<String> {
    [unfinished_and_ties(results), outside_bots(results)].concat()
}

fn unfinished_and_ties(results: &Results) -> Vec<String> {
    let no_winner = tr!(
        "They have no winner, and a variant with over 1% is not recommended.",
        "これらに勝者はなく、1%を超える案は推奨されません。"
    );
    let capped = tr!(
        "{no_winner} Check that the agents can end the game, or raise the limit on rounds.",
        "{no_winner}エージェントがゲームを終えられるか確認するか、ラウンド数の上限を上げてください。"
    );
    let ties = tr!(
        "Ties are shared out evenly, which can make seats look fairer than they feel. Consider a tie-break.",
        "引き分けは等分されるため、実感より公平に見えることがあります。タイブレークを検討してください。"
    );
    let checks = [
        ("capped_rate", 0.0, tr!("were capped before they ended", "終わる前に打ち切られました"), capped),
        ("forfeit_rate", 0.0, tr!("were forfeited", "没収になりました"), no_winner),
        ("tie_rate", HIGH_TIE_RATE, tr!("were ties", "引き分けでした"), ties),
    ];
    let warning = |(column, limit, what, advice): (&str, f64, String, String)| {
        // A handful of games can show a high rate by luck, so the whole interval must be above the limit.
        let rates = results.rows(TableName::Summary).filter_map(|row| Some((row.variant().0, row.estimate(column)?)));
        let over: Vec<_> =
            rates.filter(|(_, rate)| if limit > 0.0 { rate.low > limit } else { rate.value > 0.0 }).collect();
        let (variant, worst) = over.iter().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        let others = match over.len() as u64 - 1 {
            0 => String::new(),
            more => tr!(" (it also affects {})", "（ほか{}でも同様）", counted(more, "other variant")),
        };
        let share = if worst.value < 0.001 { tr!("under 0.1%", "0.1%未満") } else { Scale::Percent.value(*worst) };
        Some(tr!(
            "{share} of the games of variant {variant} {what}{others}. {advice}",
            "案{variant}のゲームの{share}が{what}{others}。{advice}"
        ))
    };
    checks.into_iter().filter_map(warning).collect()
}

fn outside_bots(results: &Results) -> Vec<String> {
    let mut forfeits = IndexMap::<&str, (u64, &str)>::new();
    for row in results.rows(TableName::Forfeits) {
        forfeits.entry(row.text("agent")).or_insert((0, row.text("reason"))).0 += row.count("forfeits");
    }
    let forfeit = |(count, reason)| {
        tr!(
            "{} forfeited. In the first, {reason}",
            "{}が没収になりました。最初の理由: {reason}",
            counted(count, "game")
        )
    };
    let unrepeatable = (!results.manifest.repeatable).then(|| {
        tr!(
            "outside bots played, so this run is unrepeatable: the same seed may give other games",
            "外部ボットが参加したため、この実行は再現できません。同じシードでも結果が変わることがあります"
        )
    });
    forfeits.into_values().map(forfeit).chain(unrepeatable).collect()
}
