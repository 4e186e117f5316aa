//! `lab solve blackjack`.

use std::collections::BTreeMap;

use lab_engine::{Invalid, Settings, Value};
use lab_solve::{ChartData, ExactChart, ExactTable, Solution, SolveRequest};
use lab_text::language::tr;
use rayon::prelude::*;
use serde_json::json;

use super::cards::Count;
use super::config::Blackjack;
use super::odds::{Chances, Odds};
use super::policy::Policy;

const LIMITS: std::ops::RangeInclusive<u8> = 4..=21;
const ENDS: [&str; 6] = ["17", "18", "19", "20", "21", "bust"];

/// Hard totals in order, then soft ones.
type Place = (bool, u8);

fn name(policy: Policy) -> String {
    match policy {
        Policy::Threshold { limit: 0, .. } => "always stand".to_owned(),
        Policy::Threshold { limit, aces_low } => {
            format!("threshold {limit}{}", if aces_low { ", aces_low" } else { "" })
        }
        Policy::Tutorial { ace_bug } => format!("tutorial{}", if ace_bug { ", ace_bug" } else { "" }),
        Policy::Optimal => "optimal".to_owned(),
    }
}

fn place_words((soft, total): Place) -> String {
    if total == 0 { "hidden".to_owned() } else { format!("{}{total}", if soft { "soft " } else { "" }) }
}

/// What hitting adds to the return on a chip, over the opening hands with each pair of totals.
fn gains_from_hitting(odds: &mut Odds) -> BTreeMap<(Place, Place), f64> {
    let mut sums = BTreeMap::<_, (f64, f64)>::new();
    for (weight, spot) in odds.openings() {
        let (hitting, standing) = (odds.hitting(spot), odds.standing(spot));
        let place = |count: Count| (count.is_soft(), count.total());
        let sum = sums.entry((place(spot.player), place(spot.dealer))).or_default();
        *sum = (sum.0 + weight * odds.gain(hitting, standing), sum.1 + weight);
    }
    sums.into_iter().map(|(places, (gain, weight))| (places, gain / weight)).collect()
}

fn action(gain: f64) -> &'static str {
    if gain > 0.0 { "hit" } else { "stand" }
}

pub fn analyse(rules: &Settings, request: &SolveRequest<'_>) -> Result<Solution, Invalid> {
    if request.position.is_some() {
        return Err(Invalid::new(tr!("blackjack takes no --position", "blackjack では --position を使えません"))
            .help(tr!("its chart covers every opening hand", "最初の手札はすべて表に載っています")));
    }
    let game = Blackjack::new(1, rules)?;
    let threshold = |aces_low| LIMITS.map(move |limit| Policy::Threshold { limit, aces_low });
    let named = [Policy::Optimal, Policy::Tutorial { ace_bug: false }, Policy::Tutorial { ace_bug: true }];
    let never = Policy::Threshold { limit: 0, aces_low: false };
    let policies: Vec<_> = named.into_iter().chain([never]).chain(threshold(false)).chain(threshold(true)).collect();
    let solved: Vec<(Policy, Chances)> =
        policies.into_par_iter().map(|policy| (policy, game.strategy(policy, 0).chances)).collect();
    let mut odds = Odds::new(game.table, Policy::Optimal, game.payout);
    let ends = odds.dealer_ends(Count::default(), game.table.shoe);
    let gains = gains_from_hitting(&mut odds);

    let best_limit = solved[4..4 + LIMITS.len()].iter().max_by(|a, b| a.1.win.total_cmp(&b.1.win));
    let line = |(policy, chances): &(Policy, Chances)| {
        format!("  {:24}{:>8.4}%{:>10.5}", name(*policy), 100.0 * chances.win, chances.return_at(game.payout))
    };
    let lines: Vec<String> = solved[..4].iter().chain(best_limit).map(line).collect();
    let dealer: Vec<String> =
        ENDS.iter().zip(ends).map(|(end, chance)| format!("{end} {:.2}%", 100.0 * chance)).collect();
    let best = solved[0].1;
    let finding = format!(
        "The best play wins {:.2}% of hands, and returns {:.4} for each chip bet",
        100.0 * best.win,
        best.return_at(game.payout)
    );
    let chart = chart(finding.clone(), &gains);
    let text = format!(
        "{finding}, before any streak bonus.\n\n  {:24}{:>9}{:>10}\n{}\n\nThe dealer ends on: {}.\n\n{}",
        "play",
        "wins",
        "return",
        lines.join("\n"),
        dealer.join(", "),
        chart_words(&gains),
    );

    let chance_row = |(policy, chances): &(Policy, Chances)| {
        vec![
            name(*policy).as_str().into(),
            chances.win.into(),
            chances.push.into(),
            chances.return_at(game.payout).into(),
        ]
    };
    let strategy_row = |(&(player, dealer), &gain): (&(Place, Place), &f64)| {
        vec![place_words(player).as_str().into(), place_words(dealer).as_str().into(), action(gain).into(), gain.into()]
    };
    let dealer_row = |(end, chance): (&str, f64)| vec![Value::from(end), chance.into()];
    let tables = vec![
        ExactTable {
            name: "chances",
            columns: &["play", "win", "push", "return_per_chip"],
            rows: solved.iter().map(chance_row).collect(),
        },
        ExactTable {
            name: "dealer",
            columns: &["total", "chance"],
            rows: ENDS.into_iter().zip(ends).map(dealer_row).collect(),
        },
        ExactTable {
            name: "strategy",
            columns: &["player", "dealer", "action", "gain_from_hitting"],
            rows: gains.iter().map(strategy_row).collect(),
        },
    ];
    let mut json = json!({ "win_chance": best.win, "return_per_chip": best.return_at(game.payout) });
    for table in &tables {
        let record = |row: &Vec<Value>| Value::table(table.columns.iter().copied().zip(row.iter().cloned()));
        json[table.name] = json!(table.rows.iter().map(record).collect::<Vec<_>>());
    }
    Ok(Solution { text, json, tables, charts: vec![chart] })
}

/// The player's totals, and the dealer's.
fn sides(gains: &BTreeMap<(Place, Place), f64>) -> [Vec<Place>; 2] {
    let distinct = |places: std::collections::BTreeSet<Place>| places.into_iter().collect();
    [distinct(gains.keys().map(|places| places.0).collect()), distinct(gains.keys().map(|places| places.1).collect())]
}

fn short((soft, total): Place) -> String {
    if total == 0 { "?".to_owned() } else { format!("{}{total}", if soft { "s" } else { "" }) }
}

fn chart_words(gains: &BTreeMap<(Place, Place), f64>) -> String {
    let [rows, columns] = sides(gains);
    let heading: String = columns.iter().map(|&dealer| format!("{:>4}", short(dealer))).collect();
    let row = |&player: &Place| {
        let cell = |&dealer: &Place| if gains[&(player, dealer)] > 0.0 { "   H" } else { "   ." };
        format!("\n{:>4}{}", short(player), columns.iter().map(cell).collect::<String>())
    };
    let rows: String = rows.iter().map(row).collect();
    format!("Hit (H) or stand (.) on two cards; your total down, the dealer's across, s for soft:\n    {heading}{rows}")
}

fn chart(finding: String, gains: &BTreeMap<(Place, Place), f64>) -> ExactChart {
    let [rows, columns] = sides(gains);
    let cells = rows.iter().map(|&player| columns.iter().map(|&dealer| gains[&(player, dealer)]).collect()).collect();
    ExactChart {
        name: "strategy",
        finding,
        about: "the first decision of a hand; a stronger colour means more is at stake".to_owned(),
        series: vec!["Hit", "Stand"],
        axis: "what the dealer shows (s: soft)",
        data: ChartData::Choices {
            rows: rows.into_iter().map(place_words).collect(),
            columns: columns.into_iter().map(short).collect(),
            cells,
        },
    }
}
