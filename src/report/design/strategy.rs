//! What the agents say of the game: a dominant strategy or a cycle, and what thinking harder buys.

use std::collections::HashMap;

use super::{Featured, Finding};
use crate::language::tr;
use crate::report::numbers::Scale;
use crate::stats::{Confidence, Estimate};
use crate::study::Measure;
use crate::tables::TableName;

/// One agent beats another when it is shown to win this much more often at the tables that they share.
const LEAST_LEAD: f64 = 0.04;

pub(super) fn dominance_method() -> String {
    let least = Scale::Points.exact(LEAST_LEAD);
    tr!(
        "One agent beats another when it is shown to win at least {least} more often at the tables that they share. \
         The alarm needs one to beat all the others, out of three or more. It speaks only of the strategies that were tried.",
        "同卓したゲームで勝率が{least}以上高いと確認できたとき、その相手に勝ち越すとみなします。3種類以上のうち1つが他のすべてに\
         勝ち越したら、注意を出します。試した戦略の範囲での結論です。"
    )
}

pub(super) fn dominance(of: &Featured<'_>) -> Option<Finding> {
    let (view, rows) = (of.view, of.view.long(TableName::Matchups, of.row.variant()));
    let agents: Vec<&str> = view.agents(view.searched(of.row.variant())?).into_iter().map(|(name, _)| name).collect();
    let rates: HashMap<_, _> = rows
        .iter()
        .filter_map(|row| Some(((row.text("agent"), row.text("opponent")), row.estimate("win_rate")?)))
        .collect();
    let best = *agents.first().filter(|_| rates.len() == agents.len() * (agents.len() - 1))?;
    // The two rates come from the same games, so their whole intervals are set against each other.
    let lead = |a, b| {
        let [mine, theirs] = [(a, b), (b, a)].map(|pair| rates[&pair].at(Confidence::SINGLE.across(rates.len() / 2)));
        Estimate { value: mine.value - theirs.value, low: mine.low - theirs.high, high: mine.high - theirs.low }
    };
    let beats = |a, b| a != b && lead(a, b).low > LEAST_LEAD;
    let others = |of| agents.iter().copied().filter(move |&other| other != of);
    let closest = |of| others(of).map(|other| (other, lead(of, other))).min_by(|a, b| a.1.value.total_cmp(&b.1.value));
    if let Some(top) = agents.iter().copied().find(|&agent| others(agent).all(|other| beats(agent, other))) {
        let (next, lead) = closest(top).map(|(next, lead)| (next, Scale::Points.full(lead)))?;
        let sentence = if agents.len() == 2 {
            tr!("{top} beats {next}, by {lead}.", "{top} は {next} に{lead}の差で勝ち越します。")
        } else {
            tr!(
                "Dominant strategy: {top} beats every other agent, even {next} by {lead}.",
                "支配的な戦略があります。{top} は他のすべてに勝ち越し、最も近い {next} にも{lead}の差をつけます。"
            )
        };
        return Some(Finding { alarm: agents.len() > 2, ..Finding::says(sentence) });
    }
    let cycle = agents.iter().find_map(|&start| shortest_cycle(start, &agents, &beats));
    Some(Finding::says(if let Some(cycle) = cycle {
        let step = |pair: &[&str]| {
            let lead = rates.get(&(pair[0], pair[1])).map_or(String::new(), |rate| Scale::Percent.full(*rate));
            tr!("{} beats {}, winning {lead}", "{} は {} に勝ち越します（勝率{lead}）", pair[0], pair[1])
        };
        let steps = cycle.windows(2).map(step).collect::<Vec<_>>().join(&tr!("; ", "。"));
        tr!("A rock-paper-scissors cycle: {steps}.", "三すくみの関係があります。{steps}。")
    } else {
        let (next, lead) = closest(best).map(|(next, lead)| (next, Scale::Points.full(lead)))?;
        tr!(
            "No strategy is shown to dominate, and there is no cycle: the lead of {best} over {next} is {lead}.",
            "支配的な戦略も三すくみも確認できません。{best} の {next} に対する差は{lead}です。"
        )
    }))
}

/// A chain in which each beats the next, from `start` back to it.
fn shortest_cycle<'a>(
    start: &'a str,
    agents: &[&'a str],
    beats: &impl Fn(&'a str, &'a str) -> bool,
) -> Option<Vec<&'a str>> {
    let (mut chains, mut reached) = (std::collections::VecDeque::from([vec![start]]), Vec::new());
    while let Some(chain) = chains.pop_front() {
        for &next in agents.iter().filter(|&&next| beats(chain[chain.len() - 1], next)) {
            let longer = [chain.as_slice(), &[next]].concat();
            if next == start {
                return Some(longer);
            } else if !reached.contains(&next) {
                reached.push(next);
                chains.push_back(longer);
            }
        }
    }
    None
}

pub(super) fn skill(of: &Featured<'_>) -> Option<Finding> {
    let ladder = of.series(Measure::Doubling);
    let (&(fewest, first), &(most, last)) = (ladder.first()?, ladder.last()?);
    let players = of.view.answer.players;
    let (first, last, even) = (
        Scale::Percent.full(first),
        Scale::Percent.full(last),
        Scale::Percent.exact((1000.0 / players as f64).round() / 1000.0),
    );
    let sentence = if players == 1 {
        tr!(
            "Search wins {first} with {fewest} playouts, and {last} with {most}.",
            "探索の勝率は、{fewest}プレイアウトで{first}、{most}プレイアウトで{last}です。"
        )
    } else {
        tr!(
            "Searching twice as much as the others wins {first} at {fewest} playouts and {last} at {most}, where an even share is {even}.",
            "相手の2倍探索すると、勝率は{fewest}プレイアウトで{first}、{most}プレイアウトで{last}になります（均等なら{even}）。"
        )
    };
    Some(Finding::says(sentence))
}
