//! What is said where trained players disagree, are beaten, or are too few to tell.

use lab_engine::Value;
use lab_results::{EstimateColumn, LearnedInfo, Row, TableName, schema};
use lab_stats::Estimate;
use lab_study::Measure;
use lab_text::language::tr;
use lab_text::shell::command_line;

use crate::design::StudiedVariant;
use crate::measures::scale_of;
use crate::numbers::{Scale, roughly};
use crate::view::View;

/// A player that is not good enough is advised to train this many times as long.
pub const LONGER_TRAINING: u64 = 3;

/// The least and the most that the trainings make of one figure.
struct FigureRange<'a> {
    column: &'a EstimateColumn,
    least: Estimate,
    most: Estimate,
}

impl<'a> View<'a> {
    /// The trainings of each learned player at its table.
    pub fn trained_players(&self) -> impl Iterator<Item = &'a [LearnedInfo]> + use<'a> {
        let (answer, settings) = (self.answer, self.case.baseline.get("agents"));
        let falls_back_on = move |name: &str| {
            let seated = answer.agents.iter().filter_map(|agent| settings?.get(agent));
            let mut fallbacks =
                seated.flat_map(|own| std::iter::successors(own.get("fallback"), |next| next.get("fallback")));
            fallbacks.any(|fallback| fallback.get("name").and_then(Value::as_text) == Some(name))
        };
        self.results.manifest.trainings().filter(move |own| {
            let LearnedInfo { case, record, file, agents, .. } = &own[0];
            let is_of_table = record.players == answer.players || file.is_some();
            // One that no seated agent is may be a fallback, or only an opponent in training or at another table.
            let is_named = |agent: &String| answer.agents.contains(agent) || falls_back_on(agent);
            *case == answer.case && is_of_table && agents.iter().any(is_named)
        })
    }

    fn trainings(&self) -> usize {
        self.trained_players().map(<[_]>::len).max().unwrap_or(0)
    }

    /// "the 3 trained players disagree: by who plays, seat 1's win rate runs from 41% to 78%".
    pub fn disagreement_words(&self, row: Row<'_>) -> String {
        let count = self.trainings();
        let opening = tr!("the {count} trained players disagree", "学習した{count}体のプレイヤーで結果が食い違います");
        self.spread_words(row).map_or(opening.clone(), |range| tr!("{opening}. {range}", "{opening}。{range}"))
    }

    /// Of the figure behind the goal that they differ most on, if that is by more than the dice.
    pub fn spread_words(&self, row: Row<'_>) -> Option<String> {
        let manifest = &self.results.manifest;
        let trainings = self.long(TableName::Trainings, row.variant());
        let range_of = |column: &'a EstimateColumn| {
            let mut each: Vec<Estimate> = trainings.rows().filter_map(|own| own.get(column)).collect();
            each.sort_by(|a, b| a.value.total_cmp(&b.value));
            let is_gap = manifest.figures.get(column)?.name.is_gap();
            (!is_gap && Estimate::disagree(&each)).then(|| FigureRange {
                column,
                least: each[0],
                most: each[each.len() - 1],
            })
        };
        // Seats that mirror each other differ only by rounding, and the first should speak for them.
        let width =
            |range: &FigureRange<'_>| std::cmp::Reverse(((range.most.value - range.least.value) * 1e6).round() as i64);
        let widest = manifest.columns_behind(self.goal).into_iter().filter_map(range_of).min_by_key(width)?;
        let figure = manifest.figures.get(widest.column)?;
        let [least, most] = [widest.least, widest.most].map(|end| scale_of(&figure.name, figure.unit).value(end));
        let name = figure.name.words();
        Some(tr!(
            "From one to another, {name} runs from {least} to {most}",
            "プレイヤーによって、{name}は{least}から{most}まで変わります"
        ))
    }

    pub fn beaten_words(&self) -> String {
        let gains = StudiedVariant::all(self).into_iter().filter_map(|studied| studied.one(Measure::ChallengerGain));
        let gain =
            gains.max_by(|a, b| a.low.total_cmp(&b.low)).map(|gain| Scale::Points.bare(gain)).unwrap_or_default();
        tr!(
            "a challenger wins {gain} more games in 100 than the trained players do in its place, which is enough to overturn their result",
            "挑戦者は、同じ席の学習プレイヤーより100ゲームあたり{gain}ゲーム多く勝ちます。これは結論を覆せるほどの差です"
        )
    }

    /// What would settle a question that its players leave open.
    pub fn advice_on_players(&self) -> Option<String> {
        let players: Vec<&[LearnedInfo]> = self.trained_players().collect();
        if let Some(file) = players.iter().find_map(|own| own[0].file.as_ref()) {
            return Some(tr!(
                "To settle it, remove `file = \"{file}\"`, so that new players are trained.",
                "結論を出すには、`file = \"{file}\"` を消して、新しいプレイヤーを学習させてください。"
            ));
        }
        let flags = |key: &str, value: &dyn Fn(&[LearnedInfo]) -> u64| {
            let of_player = |own: &&'a [LearnedInfo]| -> Vec<String> {
                own[0]
                    .agents
                    .iter()
                    .flat_map(|agent| {
                        ["--set".to_owned(), format!("agents.{}.{key}={}", lab_text::toml::key(agent), value(own))]
                    })
                    .collect()
            };
            command_line(players.iter().flat_map(of_player).collect::<Vec<_>>())
        };
        let Some(times) = self.answer.times_the_trainings().map(u64::from) else {
            let flags = flags("games", &|own| roughly(LONGER_TRAINING * own[0].record.games));
            return Some(tr!(
                "Better players may settle it: run again with {flags}, to train each {LONGER_TRAINING} times as long.",
                "もっと強いプレイヤーなら結論が出るかもしれません。{flags} を指定して再実行すると、{LONGER_TRAINING}倍の長さで学習します。"
            ));
        };
        let (count, flags) = (times * self.trainings() as u64, flags("trainings", &|own| times * own.len() as u64));
        let games = self.setting_for(roughly(self.focus()?.get(schema::GAMES) / self.answer.line_ups * times));
        Some(tr!(
            "More games would not settle it, but about {count} trainings should: run again with {flags} and {games}.",
            "ゲームを増やすだけでは決まりませんが、約{count}体を学習させれば判定できる見込みです。{flags} と {games} を指定して再実行してください。"
        ))
    }

    /// What its intervals leave out, if they do not rest on players that were trained apart.
    pub fn too_few_trainings(&self) -> Option<String> {
        if self.trainings() == 1 {
            return Some(tr!(
                "The ranges cover the dice alone, since there is only one trained player. Another training can differ by far more.",
                "学習プレイヤーが1体だけなので、区間に含まれるのは運によるぶれだけです。学習し直すと、それよりずっと大きく変わることがあります。"
            ));
        }
        let from = self.trained_players().find_map(|own| own[0].from.as_ref())?;
        Some(tr!(
            "All the trainings go on from {from}, so the ranges leave out the habits that they share. Remove `from` before you settle a rule.",
            "どの学習も {from} の続きなので、共通する癖は区間に含まれません。ルールを確定する前に、`from` を消して実行してください。"
        ))
    }
}
