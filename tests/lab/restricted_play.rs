//! Restricted play, the challenger, and the warning of a weak searcher.

use crate::support::{Lab, Row};

/// Each of two seats builds three times. A building pays a die and its `pay`, but only at the end.
const TOWN: &str = "local game = { players = 2, actions = { 'build' }, params = { cards = {
        fields = { pay = { default = 0, min = -20, max = 20 } }, cards = { mill = {}, inn = {}, farm = {}, dock = {} } } } }
    function game.setup() return { seat = 1, built = 0, wealth = { 0, 0 } } end
    function game.moves() return { { action = 'build', card = 'dock' }, { action = 'build', card = 'farm' },
        { action = 'build', card = 'inn' }, { action = 'build', card = 'mill' } } end
    function game.play(s, move, rules)
        lab.card(s.seat, move.card)
        s.wealth[s.seat] += lab.roll(6) + rules.cards[move.card].pay
        s.built += 1
        s.seat = if s.built < 6 then 3 - s.seat else nil
    end
    function game.score(s, seat) return if s.seat then 0 else s.wealth[seat] end
    game.agents = { docker = function(_, _, moves) return moves[1] end }
    game.default_agent = 'docker'
    return game";

fn town(more: &str) -> Lab {
    let lab = Lab::new(&format!("game = 'g.luau'\ngames = 200\n{more}"));
    lab.write("g.luau", TOWN);
    lab
}

const LEARNED: &str = "agents.learned.games = 3000\nagents.learned.trainings = 1\ntable.agents = ['learned']";

fn reading(lab: &Lab, measure: &str, item: &str) -> Row {
    lab.table("design").into_iter().find(|row| row.text("measure") == measure && row.text("item") == item).unwrap()
}

/// The chance that three dice beat three dice and `handicap`, with ties halved.
fn chance_to_win(handicap: i32) -> f64 {
    let sums: Vec<i32> = (0..216).map(|roll| roll % 6 + roll / 6 % 6 + roll / 36).collect();
    let lead = |own: &i32| sums.iter().map(|other| f64::from((own - other - handicap).signum() + 1) / 2.0).sum::<f64>();
    sums.iter().map(lead).sum::<f64>() / (216.0 * 216.0)
}

#[test]
fn trained_players_find_a_planted_card_and_its_exact_value() {
    let lab = town(&format!("{LEARNED}\nrules.cards.mill.pay = 2"));
    let out = lab.run(&["--set", "report.games=2000"]).out;
    assert!(out.contains("Alarm: “mill” is too strong") && out.contains("out of line is its pay"), "{out}");
    let cards = lab.table("cards");
    let card = |name: &str| cards.iter().find(|row| row.text("card") == name).unwrap();
    // The other seat is refused the mill one time in five, too.
    let with_mill = 0.8 * 0.5 + 0.2 * chance_to_win(-6);
    card("mill").assert_exactly("value", with_mill - (0.8 * chance_to_win(6) + 0.2 * 0.5));
    card("inn").assert_exactly("value", 0.0);
    assert!(lab.path("plots/x/cards.png").exists());
}

#[test]
fn a_challenger_says_how_weak_bots_are_beaten_and_leaves_sound_ones_alone() {
    let lab = town("report.challenge = true\nagents.learned.games = 3000\nrules.cards.mill.pay = 1");
    let out = lab.run(&[]).out;
    assert!(
        out.contains("These bots are weak") && out.contains("“build mill” 3 times a game against their 0"),
        "{out}"
    );
    reading(&lab, "challenger_win_rate", "").assert_exactly("value", chance_to_win(-3));
    let out = lab.run(&["--set", "rules.cards.dock.pay=2"]).out;
    assert!(out.contains("not shown to beat these bots") && !out.contains("are weak"), "{out}");
}

#[test]
fn a_searcher_that_cannot_see_the_gain_is_warned_of() {
    let warnings = |more: &str| town(&format!("table.agents = ['greedy']\n{more}")).run(&["--games", "800"]).err;
    // Only its last move shows it any score.
    let late = TOWN.replace("if s.seat then 0 else s.wealth[seat]", "0").replace(
        "return game",
        "function game.winners(s) return if s.wealth[1] > s.wealth[2] then 1 else 2 end\nreturn game",
    );
    let lab = town("table.agents = ['greedy']\nrules.cards.dock.pay = 4");
    lab.write("g.luau", late.replace("s.built < 6", "s.built < 20"));
    assert!(lab.run(&["--games", "800"]).err.contains("greedy does far worse than the game's own bot"));
    assert!(warnings("").contains("greedy does little better than random"));
    let lab = town("table.agents = ['greedy']\nrules.cards.mill.pay = 4");
    lab.write("g.luau", TOWN.replace("if s.seat then 0 else s.wealth[seat]", "s.wealth[seat]"));
    assert!(!lab.run(&["--games", "800"]).err.contains("warning"));
}

#[test]
fn a_change_that_makes_another_card_too_strong_gets_an_alarm_of_its_own() {
    let sweep = "rules.cards.mill.pay = 2\nsweep.rules.cards.inn.pay = [0, 6]\ngoal.maximize = 'inn_use_rate'";
    let out = town(&format!("{LEARNED}\n{sweep}")).run(&[]).out;
    for (whose, card) in [("baseline", "“mill”"), ("recommended", "“inn”")] {
        let alarm = format!("Alarm ({whose}): {card} is too strong");
        assert!(out.lines().any(|line| line.starts_with(&alarm)), "{out}");
    }
    assert!(out.contains("! The ranges cover the dice alone"), "{out}");
}

#[test]
fn a_card_that_is_within_its_own_aim_is_not_called_mispriced() {
    let chooser = "function(_, _, moves, rules) return moves[if rules.cards.mill.price > 0 then 4 else 1] end";
    let script = TOWN.replace("pay", "price").replace("function(_, _, moves) return moves[1] end", chooser);
    for (most, words) in [(1.0, "Mill: price 2 to 0"), (0.5, "Mill is too dear")] {
        let goal = format!("goal.within = {{ dock_use_rate = [0.5, 1], mill_use_rate = [0, {most}] }}");
        let sweep = "games = 500\nrules.cards.mill.price = 2\nsweep.rules.cards.mill.price = [0, 2]";
        let out = Lab::scripted(&script, &format!("{sweep}\n{goal}")).run(&[]).out;
        assert!(out.contains(words), "{out}");
    }
}
