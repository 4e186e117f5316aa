//! What players use: actions, cards and components.

use lab_stats::Estimate;
use lab_study::Measure;
use lab_text::language::{local, tr};
use lab_text::words::Noun;

use super::finding::{Finding, quoted};
use super::studied::{Contestants, StudiedVariant};
use crate::numbers::Scale;
use crate::terms::first_few;

/// An action is dead when it is shown to be used in fewer games than this.
const LEAST_USE: f64 = 0.01;
/// A card stands out when its users are shown to win this much more often than those of the middling card.
const LEAST_EDGE: f64 = 0.1;

pub(super) fn actions_method() -> String {
    let least = Scale::Percent.exact(LEAST_USE);
    tr!(
        "The alarm needs an action to be shown to be used in under {least} of games. An action that these agents ignore may \
         still be one that people would use: try a searching agent before you cut it.",
        "使われるゲームが{least}未満と確認できたアクションがあれば、注意を出します。エージェントが使わなくても人は使うかもしれません。\
         削る前に、探索型のエージェントでも試してください。"
    )
}

pub(super) fn actions(of: &StudiedVariant<'_>) -> Option<Finding> {
    let mut used = of.items(Measure::ActionUsed);
    // Alone at the table, a player has nobody to give to or to attack.
    let is_for_company =
        |name| of.view.answer.players == 1 && of.item(Measure::ActionOffered, name).is_some_and(|it| it.value == 0.0);
    used.retain(|&(name, _)| !is_for_company(name));
    let (rarest, least) = used.iter().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let dead: Vec<_> = used.iter().filter(|(_, share)| share.high < LEAST_USE).collect();
    let words = |&&(name, share): &&(&str, Estimate)| match of.item(Measure::ActionOffered, name) {
        Some(offered) if offered.value == 0.0 => tr!("{} is never legal", "{}は選べる場面がありません", quoted(name)),
        _ if share.value == 0.0 => tr!("{} is never chosen", "{}は一度も選ばれません", quoted(name)),
        _ => tr!(
            "{} is used in only {} of games",
            "{}は{}のゲームでしか使われません",
            quoted(name),
            Scale::Percent.full(share)
        ),
    };
    let rarest = quoted(rarest);
    let share = Scale::Percent.full(*least);
    let games = Noun::Game.counted(of.games());
    let sentence = if !dead.is_empty() {
        let dead = dead.iter().map(words).collect::<Vec<_>>().join(&tr!("; ", "。"));
        tr!("Dead action: in {games}, {dead}.", "使われないアクションがあります。{games}の中で、{dead}。")
    } else if least.value == 0.0 {
        tr!(
            "{rarest} was never used, but {games} are too few to call it dead.",
            "{rarest}は一度も使われませんでしたが、{games}では断定できません。"
        )
    } else {
        tr!(
            "Every action gets used; the rarest is {rarest}, in {share} of games.",
            "すべてのアクションが使われます。最も少ないのは{rarest}で、{share}のゲームで使われます。"
        )
    };
    let cell = |measure, name| of.item(measure, name).map_or("–".to_owned(), |share| Scale::Percent.full(share));
    let heading = vec![
        tr!("action", "アクション"),
        tr!("games in which it is legal", "選べたゲーム"),
        tr!("games in which it is used", "使われたゲーム"),
        tr!("chosen when legal", "選べたときの選択率"),
    ];
    let measures = [Measure::ActionOffered, Measure::ActionUsed, Measure::ActionChosen];
    let rows = used
        .iter()
        .map(|(name, _)| [local(name)].into_iter().chain(measures.map(|measure| cell(measure, name))).collect());
    let finding = Finding { rows: [heading].into_iter().chain(rows).collect(), ..Finding::says(sentence) };
    Some(finding.blaming(dead.iter().map(|(name, _)| *name)))
}

pub(super) fn cards_method(who: Contestants) -> String {
    let least = Scale::Points.exact(LEAST_EDGE);
    let alike = match who {
        Contestants::Seats => tr!("a like lead", "同程度のリード"),
        Contestants::Teams => tr!("team, at a like lead for the team", "同じチーム、チームの同程度のリード"),
        Contestants::OneSide => tr!("a like score", "同程度の得点"),
    };
    tr!(
        "Players who use a card are compared with those who do not, at the same stage, in the same seat, with the same agent and \
         {alike}. This is association, not cause: the score does not show all that a player has. To test a card, set \
         `report.bans = true`. The alarm needs an edge shown to be {least} above that of the middling card, even at a like lead \
         after the card has scored, with intervals that hold for all cards at once.",
        "同じ段階、同じ席、同じエージェント、{alike}の中で、そのカードを使った人と使わなかった人を比べています。これは相関であり、\
         因果ではありません。得点に表れない有利さもあるからです。確かめるには `report.bans = true` を指定してください。\
         全カード同時に成り立つ区間で、カードの得点を加えた後のリードで比べても、中位のカードより{least}以上大きい差が確認できたときに、注意を出します。"
    )
}

impl StudiedVariant<'_> {
    /// The cards, or else the actions, from the most associated with winning to the least.
    pub fn effects(&self) -> Vec<(&str, Estimate)> {
        let mut effects = [Measure::CardEffect, Measure::ActionEffect].map(|measure| self.items(measure)).concat();
        effects.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        effects
    }
}

pub(super) fn cards(of: &StudiedVariant<'_>) -> Option<Finding> {
    let effects = of.effects();
    let Some(&(top, edge)) = effects.first() else {
        return (of.games() > 0 && of.one(Measure::BanCost).is_none()).then(|| {
            Finding::says(tr!(
                "No card or action could be compared: none was both used and passed over often enough at a like standing.",
                "比較できるカードやアクションがありません。同程度の状況で、使った例と使わなかった例の両方が十分にある必要があります。"
            ))
        });
    };
    // Where every card scores points, every card goes with winning.
    let usual = effects.get(effects.len().div_ceil(2)).map_or(0.0, |(_, edge)| edge.value.max(0.0));
    let stands_out = |edge: Estimate| edge.low > usual + LEAST_EDGE;
    // Results from before this was measured have no such reading at all.
    let is_measured = of.one(Measure::EffectBeyondScore).is_some();
    let does_more_than_score = |name| of.item(Measure::EffectBeyondScore, name).map_or(!is_measured, stands_out);
    // A bot takes an action because its position is good, as one stands on 20, so only a card can be too strong.
    let is_of_cards = of.one(Measure::CardEffect).is_some();
    let strong: Vec<_> =
        effects.iter().filter(|(name, edge)| is_of_cards && stands_out(*edge) && does_more_than_score(name)).collect();
    let words = |name: &str, edge| {
        tr!(
            "{} goes with a win rate higher by {}",
            "{}を使った人は勝率が{}高くなっています",
            quoted(name),
            Scale::Points.full(edge)
        )
    };
    let sentence = if !strong.is_empty() {
        let strong = first_few(&strong.iter().map(|(name, edge)| words(name, *edge)).collect::<Vec<_>>(), 3);
        tr!(
            "Possibly overpowered: {strong} (an association, not a cause).",
            "強すぎる可能性があります。{strong}（相関であり、因果ではありません）。"
        )
    } else if !is_of_cards && edge.low > 0.0 {
        tr!(
            "At the top, {}. Bots choose an action when their position suits it, so that is no sign of a flaw.",
            "最大では、{}。ボットは有利な局面でそのアクションを選ぶため、欠陥を示すものではありません。",
            words(top, edge)
        )
    } else if stands_out(edge) {
        tr!(
            "Nothing is shown to stand out beyond the points that it scores; at the top, {}.",
            "得点そのものの効果を超えて突出したものは確認できません。最大でも、{}。",
            words(top, edge)
        )
    } else if edge.low > 0.0 {
        tr!(
            "Nothing is shown to stand out; at the top, {}.",
            "突出したものは確認できません。最大でも、{}。",
            words(top, edge)
        )
    } else {
        tr!(
            "Nothing is shown to stand out, or to go with winning.",
            "突出したものも、勝利と結びついたものも確認できません。"
        )
    };
    let heading = vec![tr!("card or action", "カード・アクション"), tr!("difference in win rate", "勝率の差")];
    let rows = effects.iter().map(|(name, edge)| vec![local(name), Scale::Points.full(*edge)]);
    let finding = Finding { rows: [heading].into_iter().chain(rows).collect(), ..Finding::says(sentence) };
    Some(finding.blaming(strong.iter().map(|(name, _)| *name)))
}

pub(super) fn components(of: &StudiedVariant<'_>) -> Option<Finding> {
    let enough = of.items(Measure::ComponentsEnough);
    enough.first()?;
    let count = |(name, count): &(&str, Estimate)| {
        tr!("{1} × {0}", "{0}{1}個", local(name), Scale::Plain.bare(Estimate::exactly(count.high)))
    };
    let counts = first_few(&enough.iter().map(count).collect::<Vec<_>>(), 8);
    let sentence = if of.games() < 300 {
        tr!("The few games studied needed at most {counts}.", "調べた少数のゲームでは、最大で{counts}が必要でした。")
    } else {
        tr!("99 games in 100 need no more than {counts}.", "100ゲーム中99ゲームは、{counts}で足ります。")
    };
    let heading = vec![
        tr!("component", "コンポーネント"),
        tr!("peak in a typical game", "典型的なゲームでの最大数"),
        tr!("enough for 99% of games", "99%のゲームで足りる数"),
        tr!("most seen", "観測した最大数"),
    ];
    let measures = [Measure::ComponentsUsual, Measure::ComponentsEnough, Measure::ComponentsMost];
    let cell = |measure, name| of.item(measure, name).map_or(String::new(), |count| Scale::Plain.full(count));
    let rows = enough
        .iter()
        .map(|(name, _)| [local(name)].into_iter().chain(measures.map(|measure| cell(measure, name))).collect());
    Some(Finding { rows: [heading].into_iter().chain(rows).collect(), ..Finding::says(sentence) })
}
