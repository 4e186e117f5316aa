//! Things in the results that a designer should not miss.

mod declarations;
mod players;

use lab_engine::Rivalry;
use lab_results::{EstimateColumn, FigureName, NoVerdict, Results, Row, TableName, schema};
use lab_text::language::tr;
use lab_text::words::Noun;

use super::numbers::Scale;
use super::view::View;

pub(crate) use players::{of_trained_players, weak_agents};

const HIGH_TIE_RATE: f64 = 0.1;
/// So few capped games cannot move a win rate by as much as is shown of it.
const NEGLIGIBLE: f64 = 0.0005;

pub fn warnings(results: &Results) -> Vec<String> {
    let views = View::all(results);
    let of_games = [unfinished(results), ties(results, &views), outside_bots(results)].concat();
    [of_games, declarations::warnings(results, &views), players::warnings(results, &views)].concat()
}

fn unfinished(results: &Results) -> Vec<String> {
    let no_winner = tr!(
        "They have no winner, and a variant with over 1% is not recommended.",
        "これらに勝者はなく、1%を超える案は推奨されません。"
    );
    let capped = tr!(
        "{no_winner} Check that the agents can end the game, or raise the limit on rounds.",
        "{no_winner}エージェントがゲームを終えられるか確認するか、ラウンド数の上限を上げてください。"
    );
    let forfeited = tr!(
        "{no_winner} In the agents' win rates, a forfeit counts as a loss for its agent.",
        "{no_winner}エージェントの勝率では、没収されたエージェントの負けとして数えます。"
    );
    let checks = [
        RateCheck {
            column: results.manifest.column_of(&FigureName::CappedRate),
            limit: Some(NEGLIGIBLE),
            what: tr!("were capped before they ended", "終わる前に打ち切られました"),
            advice: capped,
        },
        RateCheck {
            column: results.manifest.column_of(&FigureName::ForfeitRate),
            limit: None,
            what: tr!("were forfeited", "没収になりました"),
            advice: forfeited,
        },
    ];
    checks.iter().filter_map(|check| check.warning(results.rows(TableName::Summary))).collect()
}

fn ties(results: &Results, views: &[View<'_>]) -> Vec<String> {
    let rivalry = results.manifest.game.rivalry;
    let advice = if rivalry == Rivalry::Teams {
        tr!(
            "Ties are shared out evenly, which can make teams look more even than they feel. Consider a tie-break.",
            "引き分けは等分されるため、実感より互角に見えることがあります。タイブレークを検討してください。"
        )
    } else {
        tr!(
            "Ties are shared out evenly, which can make seats look fairer than they feel. Consider a tie-break.",
            "引き分けは等分されるため、実感より公平に見えることがあります。タイブレークを検討してください。"
        )
    };
    let mut check = RateCheck {
        column: results.manifest.column_of(&FigureName::TieRate),
        limit: Some(HIGH_TIE_RATE),
        what: tr!("were ties", "引き分けでした"),
        advice,
    };
    let mut rows = Vec::new();
    let mut could_be_teams = false;
    for view in views {
        // The wins of undeclared teams are no ties, and the answer says so.
        let featured = view.answer.featured().into_iter().filter_map(|id| view.searched(id));
        let mut own = if view.picks() { featured.collect() } else { view.variants() };
        own.retain(|&row| view.no_verdict(row) != Some(NoVerdict::UndeclaredTeams));
        could_be_teams |= view.answer.players > 2 && own.iter().any(|&row| check.is_exceeded(row));
        rows.extend(own);
    }
    if could_be_teams && rivalry == Rivalry::Seats {
        check.advice += &tr!(
            " If seats win as teams, declare `game.team`.",
            "チームで勝つゲームなら `game.team` を宣言してください。"
        );
    }
    rows.sort_by_cached_key(|row| row.variant());
    check.warning(rows.into_iter()).into_iter().collect()
}

/// A share of the games that is worth a warning when it is high.
struct RateCheck<'a> {
    column: Option<&'a EstimateColumn>,
    /// `None` if a single such game is too many.
    limit: Option<f64>,
    what: String,
    advice: String,
}

impl RateCheck<'_> {
    fn is_exceeded(&self, row: Row<'_>) -> bool {
        let Some(rate) = self.column.and_then(|column| row.get(column)) else { return false };
        // A handful of games can show a high rate by luck, so the whole interval must be above the limit.
        self.limit.map_or(rate.value > 0.0, |limit| rate.low > limit)
    }

    fn warning<'a>(&self, rows: impl Iterator<Item = Row<'a>>) -> Option<String> {
        let rate = |row: &Row<'_>| row.get(self.column?);
        let value = |row: &Row<'_>| rate(row).map_or(0.0, |rate| rate.value);
        let over: Vec<_> = rows.filter(|&row| self.is_exceeded(row)).collect();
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
    for of_agent in results.table(TableName::Forfeits).groups(&[schema::AGENT.name()]) {
        let games = Noun::Game.counted(of_agent.total(schema::FORFEITS));
        let reason = of_agent.row(0).map_or("", |first| first.get(schema::REASON));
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
