//! What players use: actions and components.

use lab_stats::Estimate;
use lab_study::Measure;
use lab_text::language::{local, tr};
use lab_text::words::Noun;

use super::finding::{Finding, quoted};
use super::studied::StudiedVariant;
use crate::numbers::Scale;
use crate::terms::first_few;

/// An action is dead when it is shown to be used in fewer games than this.
const LEAST_USE: f64 = 0.01;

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
    let has_costs = of.one(Measure::BanCost).is_some();
    let mut heading = vec![
        tr!("action", "アクション"),
        tr!("games in which it is legal", "選べたゲーム"),
        tr!("games in which it is used", "使われたゲーム"),
        tr!("chosen when legal", "選べたときの選択率"),
    ];
    heading.extend(has_costs.then(|| tr!("win rate lost without it", "選べないと失う勝率")));
    let cost = |name| {
        has_costs.then(|| of.item(Measure::BanCost, name).map_or("–".to_owned(), |cost| Scale::Points.full(cost)))
    };
    let measures = [Measure::ActionOffered, Measure::ActionUsed, Measure::ActionChosen];
    let rows = used.iter().map(|(name, _)| {
        [local(name)].into_iter().chain(measures.map(|measure| cell(measure, name))).chain(cost(name)).collect()
    });
    let finding = Finding { rows: [heading].into_iter().chain(rows).collect(), ..Finding::says(sentence) };
    Some(finding.blaming(dead.iter().map(|(name, _)| *name)))
}

pub(super) fn components(of: &StudiedVariant<'_>) -> Option<Finding> {
    let enough = of.items(Measure::ComponentsEnough);
    enough.first()?;
    let count = |(name, count): &(&str, Estimate)| {
        tr!(
            "{1} × {0}",
            "{0}{1}個",
            local(name),
            Scale::Plain.bare(Estimate::exactly(if count.value.fract() == 0.0 {
                count.high.ceil()
            } else {
                count.high
            }))
        )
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
