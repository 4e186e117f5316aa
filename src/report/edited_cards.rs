//! The cards that differ between two runs, and what the edit did to each.

use indexmap::IndexSet;
use lab_engine::Value;
use lab_results::{EstimateColumn, FigureName, Results, Row, TableName, schema};
use lab_stats::{Confidence, Estimate};
use lab_study::CardAlarm;
use lab_text::language::{local, tr};

use super::figure_change::FigureChange;
use super::numbers::Scale;
use super::terms::comma_list;

/// A baseline, in its run.
#[derive(Clone, Copy)]
pub(crate) struct Baseline<'a> {
    pub results: &'a Results,
    pub row: Row<'a>,
}

impl<'a> Baseline<'a> {
    fn rules(self) -> Option<&'a Value> {
        self.results.manifest.cases.iter().find(|case| case.name == self.row.get(schema::CASE))?.baseline.get("rules")
    }

    /// Each deck's name with each of its cards' names. A deck is a table of tables that have `copies`.
    fn cards(self) -> impl Iterator<Item = [&'a str; 2]> {
        let decks = self.rules().into_iter().flat_map(Value::entries);
        decks.flat_map(|(deck, cards)| {
            cards.entries().filter(|(_, card)| card.get("copies").is_some()).map(move |(name, _)| [deck, name])
        })
    }

    fn fields(self, [deck, card]: [&str; 2]) -> Option<&'a Value> {
        self.rules()?.get(deck)?.get(card)
    }

    fn figure(self, card: [&str; 2], column: &EstimateColumn) -> Option<Estimate> {
        self.tested(card)?.get(column)
    }

    /// `None` unless it was judged beside its peers.
    fn is_too_strong(self, card: [&str; 2]) -> Option<bool> {
        let row = self.tested(card).filter(|row| row.get(schema::NOTE).is_none())?;
        Some(row.get(schema::ALARM) == Some(CardAlarm::TooStrong))
    }

    fn tested(self, [deck, card]: [&str; 2]) -> Option<Row<'a>> {
        let is_own = |row: &Row<'_>| {
            row.variant() == self.row.variant() && row.get(schema::CARD) == card && row.get(schema::DECK) == deck
        };
        self.results.rows(TableName::Cards).find(is_own)
    }

    /// The summary's, which rests on more games, if it has one.
    fn use_rate(self, card: [&str; 2]) -> Option<Estimate> {
        let of_summary = self.results.manifest.column_of(&FigureName::CardUse { card: card[1].to_owned() });
        of_summary
            .and_then(|column| self.row.get(column))
            .filter(|rate| rate.value > 0.0)
            .or_else(|| self.figure(card, schema::USE_RATE))
    }
}

pub(crate) struct EditedCard {
    /// What the paths of its fields start with: `rules.cards.village.`
    pub path: String,
    pub name: String,
    /// "cost 3 → 4".
    edit: String,
    use_rate: Option<FigureChange>,
    value: Option<FigureChange>,
    /// "is still too strong", if it was or is.
    standing: Option<String>,
    /// Its use rate and its value, if it is new.
    as_new: Option<[Estimate; 2]>,
}

/// Their intervals hold for all at once.
pub(crate) fn edited_cards(before: Baseline<'_>, after: Baseline<'_>) -> Vec<EditedCard> {
    let mut edited: IndexSet<[&str; 2]> = after.cards().chain(before.cards()).collect();
    edited.retain(|&card| before.fields(card) != after.fields(card));
    let confidence = Confidence::SINGLE.across(2 * edited.len());
    let describe = |&card: &[&str; 2]| {
        let name = local(card[1]);
        let change = |words: String, scale, [before, after]: [Option<Estimate>; 2]| {
            let difference = after?.minus(before?).at(confidence);
            Some(FigureChange {
                words,
                scale,
                before: before?,
                after: after?,
                difference,
                shown: difference.low > 0.0 || difference.high < 0.0,
            })
        };
        let [use_rates, values] =
            [[before, after].map(|run| run.use_rate(card)), [before, after].map(|run| run.figure(card, schema::VALUE))];
        EditedCard {
            path: format!("rules.{}.{}.", card[0], card[1]),
            edit: edit_words(before.fields(card), after.fields(card)),
            use_rate: change(tr!("players who take {name}", "{name}を取る人の割合"), Scale::Percent, use_rates),
            value: change(tr!("value of {name}", "{name}の価値"), Scale::Points, values),
            standing: match [before, after].map(|run| run.is_too_strong(card)) {
                [Some(true), Some(true)] => Some(tr!("is still too strong", "まだ強すぎます")),
                [_, Some(true)] => Some(tr!("is now too strong", "強すぎるカードになりました")),
                [Some(true), Some(false)] => {
                    Some(tr!("is no longer shown to be too strong", "強すぎるとは言えなくなりました"))
                }
                _ => None,
            },
            as_new: use_rates[1].zip(values[1]).filter(|_| before.fields(card).is_none()).map(Into::into),
            name,
        }
    };
    let mut cards: Vec<EditedCard> = edited.iter().map(describe).collect();
    cards.sort_by_key(|card| !card.changes().any(|change| change.shown));
    cards
}

fn edit_words(before: Option<&Value>, after: Option<&Value>) -> String {
    let (Some(before), Some(after)) = (before, after) else {
        return if after.is_some() { tr!("a new card", "新しいカード") } else { tr!("removed", "削除") };
    };
    let words = |fields: &Value, field: &str| fields.get(field).map_or_else(|| tr!("none", "なし"), Value::words);
    let fields: IndexSet<&str> = after.entries().chain(before.entries()).map(|(field, _)| field).collect();
    let changed = fields.into_iter().filter(|field| before.get(field) != after.get(field));
    comma_list(
        &changed
            .map(|field| format!("{} {} → {}", local(field), words(before, field), words(after, field)))
            .collect::<Vec<_>>(),
    )
}

impl EditedCard {
    pub fn changes(&self) -> impl Iterator<Item = &FigureChange> {
        self.use_rate.iter().chain(&self.value)
    }

    /// "village is taken more often", if that or more is shown.
    pub fn finding(&self) -> Option<String> {
        if let Some(standing) = &self.standing {
            return Some(tr!("{} {standing}", "{}は{standing}", self.name));
        }
        let (name, is_up) = (&self.name, self.use_rate.as_ref().filter(|change| change.shown)?.difference.value > 0.0);
        Some(if is_up {
            tr!("{name} is taken more often", "{name}は取られやすくなりました")
        } else {
            tr!("{name} is taken less often", "{name}は取られにくくなりました")
        })
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}: {}", self.name, self.edit)];
        lines.extend(self.standing.iter().map(|standing| tr!("  It {standing}.", "  {standing}。")));
        if let Some(change) = &self.use_rate {
            let [before, after] = [change.before, change.after].map(|rate| Scale::Percent.value(rate));
            lines.push(match (change.shown, change.difference.value > 0.0) {
                (true, true) => tr!(
                    "  It is taken more often: by {after} of players, up from {before}.",
                    "  取られやすくなりました。取る人の割合は{before}から{after}に増えています。"
                ),
                (true, false) => tr!(
                    "  It is taken less often: by {after} of players, down from {before}.",
                    "  取られにくくなりました。取る人の割合は{before}から{after}に減っています。"
                ),
                (false, _) => tr!(
                    "  It is not shown to be taken more or less often: by {after} of players, and {before} before.",
                    "  取られやすさの変化は確認できません。取る人の割合は、変更前が{before}、変更後が{after}です。"
                ),
            });
        }
        if let Some(change) = &self.value {
            let [before, after] = [change.before, change.after].map(|value| Scale::Points.bare(value));
            let range = Scale::Points.range(change.difference);
            let what = match (change.shown, change.difference.value > 0.0) {
                (true, true) => tr!("Its value has risen", "価値は上がりました"),
                (true, false) => tr!("Its value has fallen", "価値は下がりました"),
                (false, _) => tr!("Its value is not shown to have changed", "価値の変化は確認できません"),
            };
            lines.push(tr!(
                "  {what}: the chance to take it is worth {after} wins in 100 games, and was {before} (a change of {range}).",
                "  {what}。取れることの価値は100ゲームあたり、変更前が{before}勝、変更後が{after}勝です（差は{range}）。"
            ));
        }
        if let Some([use_rate, value]) = self.as_new {
            let (rate, worth, range) =
                (Scale::Percent.value(use_rate), Scale::Points.bare(value), Scale::Points.range(value));
            lines.push(tr!(
                "  It is taken by {rate} of players, and the chance to take it is worth {worth} wins in 100 games ({range}).",
                "  取る人の割合は{rate}で、取れることの価値は100ゲームあたり{worth}勝（{range}）です。"
            ));
        } else if lines.len() == 1 {
            lines.push(tr!("  It was not tested in both runs.", "  両方の実行では検証されていません。"));
        }
        lines
    }
}
