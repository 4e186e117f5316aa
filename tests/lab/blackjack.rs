//! The exact figures are for an infinite deck, and were worked out independently of this project.

use serde_json::Value;

use crate::support::Lab;

/// The solver's name, the agent, and the chance to win a hand with the dealer drawing in step and afterwards.
const PLAYS: [(&str, &str, [f64; 2]); 8] = [
    ("always stand", "kind = 'threshold', limit = 0", [0.380734203; 2]),
    ("threshold 10, aces_low", "kind = 'threshold', limit = 10, aces_low = true", [0.394998966; 2]),
    ("threshold 17, aces_low", "kind = 'threshold', limit = 17, aces_low = true", [0.379023345; 2]),
    ("threshold 14", "kind = 'threshold', limit = 14", [0.417951265; 2]),
    ("threshold 17", "kind = 'threshold', limit = 17", [0.407732337; 2]),
    ("tutorial, ace_bug", "kind = 'tutorial', ace_bug = true", [0.456279461, 0.441202681]),
    ("tutorial", "kind = 'tutorial'", [0.461282401, 0.444487329]),
    ("optimal", "kind = 'optimal'", [0.488286813, 0.475277655]),
];
const DRAWS: [&str; 2] = ["in_step", "afterwards"];

fn solve(lab: &Lab, rules: &str) -> Value {
    serde_json::from_str(&lab.succeed(&["solve", "blackjack", "--json", "--set", &format!("rules={{ {rules} }}")]).out)
        .unwrap()
}

#[track_caller]
fn assert_exact(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-9, "{found}, not {expected}");
}

#[test]
fn the_solver_gives_every_exact_figure() {
    let lab = Lab::new("");
    for (column, draws) in DRAWS.into_iter().enumerate() {
        let solution = solve(&lab, &format!("decks = 0, dealer_draws = '{draws}'"));
        for (name, _, chances) in PLAYS {
            let row = solution["chances"].as_array().unwrap().iter().find(|row| row["play"] == name).unwrap();
            assert_exact(&row["win"], chances[column]);
        }
        let ends = [0.145125905, 0.139496927, 0.133463956, 0.180252424, 0.120067942, 0.281592847];
        ends.into_iter().enumerate().for_each(|(end, chance)| assert_exact(&solution["dealer"][end]["chance"], chance));
    }
    assert_exact(&solve(&lab, "dealer_shows = 'none'")["dealer"][5]["chance"], 0.283585403);
    assert!(lab.read("plots/blackjack_solved/strategy.svg").contains("The best play wins"));
}

#[test]
fn simulation_agrees_with_every_exact_figure() {
    let plays = PLAYS.map(|(_, agent, _)| format!("{{ agents.p = {{ {agent} }} }}")).join(", ");
    let lab = Lab::after(&format!(
        "game = 'blackjack'\ngames = 100_000\nreport.games = 0\nrules.decks = 0\nagents.p.kind = 'optimal'\ntable.agents = ['p']\n\
         sweep.play = [{plays}]\nsweep.rules.dealer_draws = {DRAWS:?}"
    ));
    for (row, exact) in lab.table("summary").iter().zip(PLAYS.into_iter().flat_map(|(_, _, chances)| chances)) {
        row.assert_near("hands_won", exact, 1.0, f64::INFINITY, 0.0);
        row.assert_near("return_per_chip", 2.0 * exact, 1.0, f64::INFINITY, 0.0);
    }
}

#[test]
fn with_one_deck_and_hidden_cards_the_solver_and_the_simulator_agree() {
    for rules in ["dealer_shows = 'one', ties = 'push', dealer_hits_soft_17 = true", "dealer_shows = 'none'"] {
        let lab = Lab::after(&format!("game = 'blackjack'\ngames = 200_000\nreport.games = 0\nrules = {{ {rules} }}"));
        let (row, solution) = (&lab.table("summary")[0], solve(&lab, rules));
        row.assert_near("hands_won", solution["win_chance"].as_f64().unwrap(), 1.0, f64::INFINITY, 0.0);
        row.assert_near("return_per_chip", solution["return_per_chip"].as_f64().unwrap(), 1.0, f64::INFINITY, 0.0);
    }
}

#[test]
fn optimal_bets_gain_most_and_kelly_is_never_ruined() {
    let lab = Lab::after(
        "game = 'blackjack'\nreport.games = 0\nrules = { decks = 0, payout = 2.2, streak_bonus = 0.2 }\n\
         sweep.agents.optimal.betting = ['optimal', 'kelly', 'flat', 'streak']",
    );
    let rows = lab.table("summary");
    assert!(rows[1..].iter().all(|other| other.number("final_chips_high") < rows[0].number("final_chips_low")));
    assert!(
        rows[0].number("ruin") > 0.05 && rows[1].number("ruin") == 0.0 && rows[1].number("final_chips_low") > 1000.0
    );
}
