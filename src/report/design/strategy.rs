//! What the agents say of the game: a dominant strategy or a cycle, and what thinking harder buys.

use std::collections::VecDeque;

use lab_stats::Estimate;
use lab_study::Measure;
use lab_text::language::tr;

use super::finding::Finding;
use super::studied::{Contestants, StudiedVariant};
use crate::matchups::Matchups;
use crate::numbers::Scale;

/// One agent beats another when it is shown to win this much more often in the games that they share.
const LEAST_LEAD: f64 = 0.04;

pub(super) fn dominance_method() -> String {
    let least = Scale::Points.exact(LEAST_LEAD);
    tr!(
        "One agent beats another when it is shown to win at least {least} more often in the games that they share. \
         The alarm needs one to beat all the others, out of three or more. It speaks only of the strategies that were tried.",
        "同卓したゲームで勝率が{least}以上高いと確認できたとき、その相手に勝ち越すとみなします。3種類以上のうち1つが他のすべてに\
         勝ち越したら、注意を出します。試した戦略の範囲での結論です。"
    )
}

pub(super) fn dominance(of: &StudiedVariant<'_>) -> Option<Finding> {
    let matchups = of.view.matchups(of.view.searched(of.row.variant())?);
    let agents = 0..matchups.agents.len();
    // Those who win and lose together cannot beat each other.
    if of.contestants() == Contestants::OneSide || agents.is_empty() || !matchups.all_have_met() {
        return None;
    }
    let beats_all = |&agent: &usize| agents.clone().all(|other| other == agent || beats(&matchups, agent, other));
    if let Some(top) = agents.clone().find(beats_all) {
        // A crowd is meant to be of mixed strength.
        return dominant(&matchups, top)
            .map(|found| Finding { alarm: found.alarm && !of.view.is_of_a_crowd(), ..found });
    }
    if let Some(cycle) = agents.clone().find_map(|start| shortest_cycle(&matchups, start)) {
        return Some(Finding::says(cycle_words(&matchups, &cycle)));
    }
    let best = matchups.agents[0].words();
    let Rival { name: next, lead } = closest_rival(&matchups, 0)?;
    let lead = Scale::Points.full(lead);
    Some(Finding::says(tr!(
        "No strategy is shown to dominate, and there is no cycle: the lead of {best} over {next} is {lead}.",
        "支配的な戦略も三すくみも確認できません。{best} の {next} に対する差は{lead}です。"
    )))
}

fn beats(matchups: &Matchups<'_>, agent: usize, other: usize) -> bool {
    matchups.lead(agent, other).is_some_and(|lead| lead.low > LEAST_LEAD)
}

/// Another agent, and the lead over it.
struct Rival {
    name: String,
    lead: Estimate,
}

fn closest_rival(matchups: &Matchups<'_>, agent: usize) -> Option<Rival> {
    let rival = |other: usize| Some(Rival { name: matchups.agents[other].words(), lead: matchups.lead(agent, other)? });
    (0..matchups.agents.len()).filter_map(rival).min_by(|a, b| a.lead.value.total_cmp(&b.lead.value))
}

fn dominant(matchups: &Matchups<'_>, agent: usize) -> Option<Finding> {
    let top = matchups.agents[agent].words();
    let Rival { name: next, lead } = closest_rival(matchups, agent)?;
    let lead = Scale::Points.full(lead);
    if matchups.agents.len() == 2 {
        return Some(Finding::says(tr!(
            "{top} beats {next}, by {lead}.",
            "{top} は {next} に{lead}の差で勝ち越します。"
        )));
    }
    let sentence = tr!(
        "Dominant strategy: {top} beats every other agent, even {next} by {lead}.",
        "支配的な戦略があります。{top} は他のすべてに勝ち越し、最も近い {next} にも{lead}の差をつけます。"
    );
    Some(Finding::says(sentence).blaming([top.as_str()]))
}

/// A chain in which each beats the next, from `start` back to it.
fn shortest_cycle(matchups: &Matchups<'_>, start: usize) -> Option<Vec<usize>> {
    let mut chains = VecDeque::from([vec![start]]);
    let mut reached = Vec::new();
    while let Some(chain) = chains.pop_front() {
        let last = *chain.last()?;
        for next in (0..matchups.agents.len()).filter(|&next| beats(matchups, last, next)) {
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

fn cycle_words(matchups: &Matchups<'_>, cycle: &[usize]) -> String {
    let mut steps = Vec::new();
    for pair in cycle.windows(2) {
        let winner = matchups.agents[pair[0]].words();
        let loser = matchups.agents[pair[1]].words();
        let rate = matchups.rates[pair[0]][pair[1]].map(|rate| Scale::Percent.full(rate)).unwrap_or_default();
        steps.push(tr!("{winner} beats {loser}, winning {rate}", "{winner} は {loser} に勝ち越します（勝率{rate}）"));
    }
    let steps = steps.join(&tr!("; ", "。"));
    tr!("A rock-paper-scissors cycle: {steps}.", "三すくみの関係があります。{steps}。")
}

pub(super) fn skill_method(who: Contestants) -> String {
    match who {
        Contestants::Seats => tr!(
            "One tree-search player has twice the playouts of each of the others. Where that wins no more than an even share, thinking harder does not pay at that level.",
            "木探索プレイヤーの1人だけが、他の2倍のプレイアウトを使います。それでも勝率が均等な値を超えないなら、その水準では長考しても得をしません。"
        ),
        Contestants::Teams => tr!(
            "Each team in turn searches with twice the playouts of the others; one seat does, if the game starts without rival teams. Where that wins no more than an even share, thinking harder does not pay at that level.",
            "各チームが順に、他の2倍のプレイアウトで木探索します（開始時にチームが分かれていなければ、1人だけが2倍です）。それでも勝率が均等な値を超えないなら、その水準では長考しても得をしません。"
        ),
        Contestants::OneSide => tr!(
            "Every seat uses tree search with the same playouts. Where doubling them wins no more games, thinking harder does not pay at that level.",
            "全員が同じプレイアウト数で木探索します。2倍にしても勝率が上がらないなら、その水準では長考しても得をしません。"
        ),
    }
}

pub(super) fn skill(of: &StudiedVariant<'_>) -> Option<Finding> {
    let ladder = of.series(Measure::Doubling);
    let &(fewest, first) = ladder.first()?;
    let &(most, last) = ladder.last()?;
    let first = Scale::Percent.full(first);
    let last = Scale::Percent.full(last);
    let Some(even) = of.even_share() else {
        return Some(Finding::says(tr!(
            "Search wins {first} with {fewest} playouts, and {last} with {most}.",
            "探索の勝率は、{fewest}プレイアウトで{first}、{most}プレイアウトで{last}です。"
        )));
    };
    let even = Scale::Percent.exact((1000.0 * even).round() / 1000.0);
    Some(Finding::says(if of.contestants() == Contestants::Teams {
        tr!(
            "A team that searches twice as much as the others wins {first} at {fewest} playouts and {last} at {most}, where an even share is {even}.",
            "相手の2倍探索するチームの勝率は、{fewest}プレイアウトで{first}、{most}プレイアウトで{last}になります（均等なら{even}）。"
        )
    } else {
        tr!(
            "Searching twice as much as the others wins {first} at {fewest} playouts and {last} at {most}, where an even share is {even}.",
            "相手の2倍探索すると、勝率は{fewest}プレイアウトで{first}、{most}プレイアウトで{last}になります（均等なら{even}）。"
        )
    }))
}
