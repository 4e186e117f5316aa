//! Things in the results that a designer should not miss.

use super::numbers::Scale;
use crate::language::tr;
use crate::stats::Estimate;
use crate::tables::{Results, Row, TableName};
use crate::words::Noun;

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
        RateCheck {
            column: "capped_rate",
            limit: None,
            what: tr!("were capped before they ended", "終わる前に打ち切られました"),
            advice: capped,
        },
        RateCheck {
            column: "forfeit_rate",
            limit: None,
            what: tr!("were forfeited", "没収になりました"),
            advice: no_winner,
        },
        RateCheck {
            column: "tie_rate",
            limit: Some(HIGH_TIE_RATE),
            what: tr!("were ties", "引き分けでした"),
            advice: ties,
        },
    ];
    checks.iter().filter_map(|check| check.warning(results)).collect()
}

/// A share of the games that is worth a warning when it is high.
struct RateCheck {
    column: &'static str,
    /// `None` if a single such game is too many.
    limit: Option<f64>,
    what: String,
    advice: String,
}

impl RateCheck {
    fn is_exceeded(&self, rate: Estimate) -> bool {
        // A handful of games can show a high rate by luck, so the whole interval must be above the limit.
        self.limit.map_or(rate.value > 0.0, |limit| rate.low > limit)
    }

    fn warning(&self, results: &Results) -> Option<String> {
        let rate = |row: &Row<'_>| row.estimate(self.column);
        let value = |row: &Row<'_>| rate(row).map_or(0.0, |rate| rate.value);
        let rows = results.rows(TableName::Summary);
        let over: Vec<_> = rows.filter(|row| rate(row).is_some_and(|rate| self.is_exceeded(rate))).collect();
        let worst = over.iter().max_by(|a, b| value(a).total_cmp(&value(b)))?;
        let others = match over.len() as u64 - 1 {
            0 => String::new(),
            more => tr!(" (it also affects {})", "（ほか{}でも同様）", Noun::OtherVariant.counted(more)),
        };
        let share =
            if value(worst) < 0.001 { tr!("under 0.1%", "0.1%未満") } else { Scale::Percent.value(rate(worst)?) };
        let variant = worst.variant().0;
        let Self { what, advice, .. } = self;
        Some(tr!(
            "{share} of the games of variant {variant} {what}{others}. {advice}",
            "案{variant}のゲームの{share}が{what}{others}。{advice}"
        ))
    }
}

fn outside_bots(results: &Results) -> Vec<String> {
    let mut warnings = Vec::new();
    for of_agent in results.table(TableName::Forfeits).groups(&["agent"]) {
        let games = Noun::Game.counted(of_agent.total("forfeits"));
        let reason = of_agent.row(0).map_or("", |first| first.text("reason"));
        warnings
            .push(tr!("{games} forfeited. In the first, {reason}", "{games}が没収になりました。最初の理由: {reason}"));
    }
    if !results.manifest.repeatable {
        warnings.push(tr!(
            "outside bots played, so this run is unrepeatable: the same seed may give other games",
            "外部ボットが参加したため、この実行は再現できません。同じシードでも結果が変わることがあります"
        ));
    }
    warnings
}
