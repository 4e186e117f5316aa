//! Which card is broken: those that stand out from their peers, and those that could not be judged.

use lab_results::{CardTest, Frame, Row, TableName, schema};
use lab_stats::Estimate;
use lab_study::{CardAlarm, CardNote, OddField, PeerRule};
use lab_text::language::{local, tr};
use lab_text::words::{either, grouped};

use super::finding::{Finding, quoted};
use super::studied::StudiedVariant;
use crate::numbers::{Scale, roughly, trimmed};
use crate::terms::{comma_list, first_few};

const MOST_IN_FULL: usize = 3;
const MOST_NAMED: usize = 6;
/// The page has this many rows, from both ends. `cards.csv` has them all.
const MOST_ROWS: usize = 30;
/// What `report.games` takes at most, and the offers that advice on it aims for.
const MOST_GAMES: u64 = 200_000;
const AMPLE_OFFERS: u64 = 300;

pub(super) fn method() -> String {
    tr!(
        "When a player first chooses a card, one time in five a lot refuses it, and the player does without that card for the rest of the game. \
         A card's value is how many more games in 100 a player wins for being free to take it, when it is on offer. Since a lot decides, a card \
         that winners merely tend to hold gets no credit. It is too strong if that is shown to be well above its peers' values, and unwanted if it \
         is shown to be taken under 5% of the time while they are taken often. Both allow for the number of cards. A card that these players \
         never learned to use looks worthless.",
        "プレイヤーがあるカードを初めて選んだとき、5回に1回の抽選でそれを禁止し、そのゲームの間は使わせません。カードの価値とは、選べる場面で\
         それを自由に取れることで、100ゲームあたり何ゲーム多く勝てるかです。抽選で決めるため、勝者がたまたま持っているだけのカードは高く評価されません。\
         同格のカードより価値がはっきり高ければ「強すぎる」、同格のカードはよく取られるのに5%未満しか取られなければ「不人気」とします。\
         どちらもカードの枚数を考慮しています。このプレイヤーが使い方を知らないカードは、価値がないように見えます。"
    )
}

/// The cards of a variant that was studied.
pub(crate) struct TestedCards<'a> {
    pub test: &'a CardTest,
    table: Frame,
}

impl<'a> StudiedVariant<'a> {
    pub fn cards(&self) -> Option<TestedCards<'a>> {
        let test = self.view.results.manifest.card_tests.iter().find(|test| test.variant == self.row.variant())?;
        Some(TestedCards { test, table: self.view.long(TableName::Cards, test.variant) })
    }
}

/// How far a card's value is above its peers'.
pub(crate) fn excess(card: Row<'_>) -> Option<Estimate> {
    Some(card.get(schema::VALUE)?.minus(card.get(schema::PEER_VALUE)?))
}

impl TestedCards<'_> {
    /// Those that have peers, from the furthest above theirs to the furthest below.
    pub fn judged(&self) -> Vec<Row<'_>> {
        let mut judged: Vec<(Row<'_>, Estimate)> =
            self.table.rows().filter_map(|card| Some((card, excess(card)?))).collect();
        judged.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        judged.into_iter().map(|(card, _)| card).collect()
    }

    pub fn with_alarm(&self, alarm: CardAlarm) -> Vec<Row<'_>> {
        self.judged().into_iter().filter(|card| card.get(schema::ALARM) == Some(alarm)).collect()
    }

    pub fn with_note(&self, note: CardNote) -> Vec<Row<'_>> {
        self.table.rows().filter(|card| card.get(schema::NOTE) == Some(note)).collect()
    }

    fn rule_of(&self, card: Row<'_>) -> Option<&PeerRule> {
        self.test.peer_rules.iter().find(|rule| rule.deck == card.get(schema::DECK))
    }

    /// "the 39 other cards of its level".
    fn peer_words(&self, card: Row<'_>) -> String {
        let count = card.get(schema::PEERS);
        match self.rule_of(card).filter(|rule| !rule.fields.is_empty()) {
            Some(rule) if rule.is_cost => tr!(
                "the {count} cards with the same {} or a little more",
                "{}が同じか少し高い{count}種類のカード",
                field_words(rule)
            ),
            Some(rule) => {
                tr!("the {count} other cards of its {}", "{}が同じほかの{count}種類のカード", field_words(rule))
            }
            None => tr!("the {count} other cards", "ほかの{count}種類のカード"),
        }
    }

    fn odd_words(&self, card: Row<'_>) -> String {
        let Some(OddField { field, own, least, most }) = self.test.odd_fields.get(card.get(schema::CARD)) else {
            return tr!(
                " None of its numbers is out of line, so look at its effect.",
                "数値に目立つ点はないため、効果を見直してください。"
            );
        };
        let (field, [own, from, to]) = (local(field), [own, least, most].map(|number| trimmed(*number, 3)));
        let theirs = if least == most { from } else { tr!("{from} to {to}", "{from}〜{to}") };
        tr!(
            " What looks out of line is its {field}: {own}, where they have {theirs}.",
            "目立つのは{field}で、ほかが{theirs}のところ{own}です。"
        )
    }

    fn too_strong_words(&self, card: Row<'_>) -> Option<String> {
        let (name, peers, odd) = (quoted(card.get(schema::CARD)), self.peer_words(card), self.odd_words(card));
        let (value, usual) = (card.get(schema::VALUE)?, Scale::Points.bare(card.get(schema::PEER_VALUE)?));
        let (own, range) = (Scale::Points.bare(value), Scale::Points.range(value));
        Some(tr!(
            "{name} is too strong. The chance to take it is worth {own} more wins in 100 games ({range}), against {usual} for a typical one of {peers}.{odd}",
            "{name}は強すぎます。このカードを取れると、勝ちが100ゲームあたり{own}回（{range}）増えます。{peers}の中央値は{usual}回です。{odd}"
        ))
    }

    fn unwanted_words(&self, card: Row<'_>) -> Option<String> {
        let (name, peers, odd) = (quoted(card.get(schema::CARD)), self.peer_words(card), self.odd_words(card));
        let [own, usual] =
            [card.get(schema::TAKE_RATE)?, card.get(schema::PEER_TAKE_RATE)?].map(|rate| Scale::Percent.value(rate));
        Some(tr!(
            "{name} is unwanted. These players take it {own} of the time that they can, against {usual} for a typical one of {peers}.{odd}",
            "{name}は不人気です。取れるときに取られる割合は{own}ですが、{peers}の中央値は{usual}です。{odd}"
        ))
    }

    /// The first few in full, and the rest by name.
    fn alarm_lines(&self, alarm: CardAlarm) -> Vec<String> {
        let cards = self.with_alarm(alarm);
        let is_strong = alarm == CardAlarm::TooStrong;
        let (first, rest) = cards.split_at(cards.len().min(if is_strong { MOST_IN_FULL } else { 1 }));
        let words = |&card: &Row<'_>| if is_strong { self.too_strong_words(card) } else { self.unwanted_words(card) };
        let also = if is_strong {
            tr!("Also too strong: {}.", "ほかに強すぎるカード: {}。", names(rest))
        } else {
            tr!("Also unwanted: {}.", "ほかに不人気なカード: {}。", names(rest))
        };
        first.iter().filter_map(words).chain((!rest.is_empty()).then_some(also)).collect()
    }

    fn all_clear(&self) -> String {
        let judged = self.judged();
        let rules: Vec<String> = self
            .test
            .peer_rules
            .iter()
            .filter(|rule| !rule.fields.is_empty() && judged.iter().any(|card| card.get(schema::DECK) == rule.deck))
            .map(field_words)
            .collect();
        let beside = if rules.is_empty() {
            tr!("the rest of its deck", "同じ山札のカード")
        } else {
            tr!("the cards of like {}", "{}が近いカード", either(&rules))
        };
        match judged.len() {
            0 => tr!("No card could be judged beside its peers.", "同格のカードと比べられたカードはありません。"),
            count => tr!(
                "Of {count} cards, none is shown to be too strong or unwanted beside {beside}.",
                "{count}種類のカードのうち、{beside}と比べて強すぎるものや不人気なものは確認できません。"
            ),
        }
    }

    /// What could not be judged.
    fn gaps(&self) -> Vec<String> {
        let (never, seldom): (Vec<Row<'_>>, Vec<Row<'_>>) =
            self.with_note(CardNote::Untested).into_iter().partition(|card| card.get(schema::OFFERS) == 0);
        let mut offers: Vec<u64> = seldom.iter().map(|card| card.get(schema::OFFERS)).collect();
        offers.sort_unstable();
        let needed = offers
            .get(offers.len() / 2)
            .map(|usual| roughly(self.test.games * AMPLE_OFFERS / usual))
            .filter(|&games| games <= MOST_GAMES);
        let advice = needed.map(|games| {
            tr!(
                " With --set report.games={games}, most would be tested.",
                "--set report.games={games} を指定すると、多くを検証できます。"
            )
        });
        let (disputed, alone) = (self.with_note(CardNote::Disputed), self.with_note(CardNote::NoPeers));
        let games = grouped(self.test.games);
        let lines = [
            (
                &disputed,
                tr!(
                    "Not known, since the trained players disagree: whether {} is too strong. More `trainings` would settle it.",
                    "{}が強すぎるかどうかは、学習プレイヤーの間で食い違うため分かりません。`trainings` を増やすと判定できます。",
                    names(&disputed)
                ),
            ),
            (
                &seldom,
                tr!(
                    "Untested, being on offer too seldom in {games} games: {}.{}",
                    "{games}ゲームでは選べる場面が少なく、未検証のカード: {}。{}",
                    names(&seldom),
                    advice.unwrap_or_default()
                ),
            ),
            (
                &never,
                tr!(
                    "Untested, since no player had the choice of taking them: {}.",
                    "取るかどうかを選ぶ場面がなく、未検証のカード: {}。",
                    names(&never)
                ),
            ),
            (
                &alone,
                tr!(
                    "Not judged, for want of peers: {}.",
                    "同格のカードがなく、判定していないカード: {}。",
                    names(&alone)
                ),
            ),
        ];
        lines.into_iter().filter(|(cards, _)| !cards.is_empty()).map(|(_, line)| line).collect()
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let mut cards = self.judged();
        cards.extend(self.with_note(CardNote::NoPeers));
        if cards.len() > MOST_ROWS {
            cards.drain(MOST_ROWS / 2..cards.len() - MOST_ROWS / 2);
        }
        let heading = vec![
            tr!("card", "カード"),
            tr!("taken when on offer", "選べたときに取る割合"),
            tr!("value: wins in 100 games", "価値（100ゲームあたりの勝ち数）"),
            tr!("its peers' value", "同格のカードの価値"),
        ];
        let row = |card: Row<'_>| {
            let value = card
                .get(schema::VALUE)
                .map(|value| tr!("{} ({})", "{}（{}）", Scale::Points.bare(value), Scale::Points.range(value)));
            let figures = [
                card.get(schema::TAKE_RATE).map(|rate| Scale::Percent.full(rate)),
                value,
                card.get(schema::PEER_VALUE).map(|usual| Scale::Points.bare(usual)),
            ];
            [local(card.get(schema::CARD))].into_iter().chain(figures.map(Option::unwrap_or_default)).collect()
        };
        [heading].into_iter().chain(cards.into_iter().map(row)).collect()
    }
}

fn field_words(rule: &PeerRule) -> String {
    rule.fields.iter().map(|field| local(field)).collect::<Vec<_>>().join(&if rule.is_cost {
        " + ".to_owned()
    } else {
        tr!(" and ", "と")
    })
}

fn names(cards: &[Row<'_>]) -> String {
    first_few(&cards.iter().map(|card| quoted(card.get(schema::CARD))).collect::<Vec<_>>(), MOST_NAMED)
}

pub(super) fn finding(of: &StudiedVariant<'_>) -> Option<Finding> {
    let cards = of.cards()?;
    let mut lines = [CardAlarm::TooStrong, CardAlarm::Unwanted].map(|alarm| cards.alarm_lines(alarm)).concat();
    lines.extend(lines.is_empty().then(|| cards.all_clear()));
    lines.extend(cards.gaps());
    let essential = of.view.results.manifest.essential.iter();
    let stray: Vec<String> = essential
        .filter(|name| cards.table.rows().all(|card| card.get(schema::CARD) != *name))
        .map(|name| quoted(name))
        .collect();
    lines.extend((!stray.is_empty()).then(|| {
        tr!(
            "`report.essential` lists {}, which is no card.",
            "`report.essential` の{}というカードはありません。",
            comma_list(&stray)
        )
    }));
    let culprits =
        cards.table.rows().filter(|card| card.get(schema::ALARM).is_some()).map(|card| card.get(schema::CARD));
    Some(Finding { rows: cards.rows(), ..Finding::says(lines.join("\n  ")) }.blaming(culprits))
}
