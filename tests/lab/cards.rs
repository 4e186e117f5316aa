//! Which card is broken, groups of cards in a sweep, and what an edit did.

use crate::support::{Lab, Row};

/// Each of two seats is shown two of 30 cards, and keeps one. A point of power is one more win in 100 games. Dear cards
/// have more, and the bot keeps the stronger card, or tosses a coin.
const BAZAAR: &str = "local cards = {}
    for i = 1, 30 do cards[`c{i}`] = { cost = i % 3 + 1, power = 6 * (i % 3), suit = if i <= 15 then 'sun' else 'moon' } end
    local game = { players = 2, actions = { 'keep' }, face_up = true,
        params = { lead = { default = 0, min = -50, max = 50 }, cards = { fields = { power = { default = 0, min = 0, max = 50 } }, cards = cards } } }
    function game.setup(rules) return { seat = 1, shown = lab.deal(lab.deck(rules.cards), 2), odds = 50 + rules.lead } end
    function game.moves(s) return { { action = 'keep', card = s.shown[1] }, { action = 'keep', card = s.shown[2] } } end
    function game.play(s, move, rules)
        lab.card(s.seat, move.card)
        s.odds += (if s.seat == 1 then 1 else -1) * rules.cards[move.card].power
        if s.seat == 1 then s.seat, s.shown = 2, lab.deal(lab.deck(rules.cards), 2) return end
        s.winner, s.seat = if lab.roll(100) <= s.odds then 1 else 2, nil
    end
    function game.score(s, seat) return if s.winner == seat then 1 else 0 end
    game.agents = { picky = function(_, _, moves, rules)
        local lead = rules.cards[moves[1].card].power - rules.cards[moves[2].card].power
        return moves[if lead > 0 then 1 elseif lead < 0 then 2 else lab.roll(2)]
    end }
    game.default_agent = 'picky'
    return game";

/// A card of the lowest cost, with far more power than the dearest.
const PLANTED: &str = "rules.cards.c3.power = 35";

fn bazaar(more: &str) -> Lab {
    Lab::studied(BAZAAR, &format!("games = 20_000\n{more}"))
}

fn card(lab: &Lab, name: &str) -> Row {
    lab.table("cards").into_iter().find(|row| row.text("card") == name).unwrap()
}

#[test]
fn a_planted_card_is_named_with_its_field_and_dear_cards_are_not() {
    let lab = bazaar(&format!("report.games = 30_000\n{PLANTED}"));
    let out = lab.run(&[]).out;
    assert!(out.contains("picky]\nAlarm: “c3” is too strong"), "{out}");
    assert!(out.contains("out of line is its power: 35, where they have 0."), "{out}");
    let alarmed: Vec<Row> = lab.table("cards").into_iter().filter(|row| row.text("alarm") == "too_strong").collect();
    assert_eq!(alarmed, [card(&lab, "c3")]);
    assert!(lab.read("plots/x/cards.svg").contains("c3"));

    let out = lab.run(&["--set", "report.essential=['c3', 'c33']"]).out;
    assert!(!out.contains("Alarm") && out.contains("lists “c33”, which is no card"), "{out}");
}

#[test]
fn the_intervals_cover_the_known_values() {
    let lab = bazaar("report.games = 12_000");
    // Keeping it gains what it has over the other card that is shown: one of ten of each weaker sort, among 29.
    let exact = |row: &Row| {
        let sort = row.text("card")[1..].parse::<usize>().unwrap() % 3;
        [0.0, 0.06, 0.12 + 0.06][sort] * 10.0 / 29.0
    };
    let mut rows = Vec::new();
    for seed in 0..7 {
        lab.run(&["--games", "100", "--seed", &seed.to_string()]);
        rows.extend(lab.table("cards"));
    }
    let count = rows.len() as f64;
    let covered = rows.iter().filter(|row| row.covers("value", exact(row))).count() as f64 / count;
    assert!(count == 210.0 && covered >= 0.95 - 3.0 * (0.95 * 0.05 / count).sqrt(), "{covered} of {count}");
    let errors: Vec<f64> = rows.iter().map(|row| row.number("value") - exact(row)).collect();
    let standard_error = errors.iter().map(|error| error * error).sum::<f64>().sqrt() / count;
    assert!((errors.iter().sum::<f64>() / count).abs() < 4.0 * standard_error && standard_error < 0.003);
}

#[test]
fn equal_cards_raise_an_alarm_for_at_most_one_seed_in_twenty() {
    let lab = Lab::studied(&BAZAAR.replace("6 * (i % 3)", "0"), "games = 1500");
    let is_alarmed = |seed: &u32| lab.run(&["--seed", &seed.to_string()]).out.contains("Alarm");
    assert!((0..20).filter(is_alarmed).count() <= 1);
    assert!(lab.table("cards").iter().all(|row| row.text("note").is_empty()));
}

#[test]
fn a_card_that_only_winners_hold_is_not_blamed() {
    // The trophy is mostly shown to a seat that is sure to win.
    let script = BAZAAR.replace("6 * (i % 3)", "0").replace(
        "function game.moves(s)",
        "local deal = game.setup
        function game.setup(rules)
            local s = deal(rules)
            if lab.chance(0.2) then s.shown, s.odds = { 'trophy', 'c1' }, 100 end
            return s
        end
        function game.moves(s)",
    );
    let script = script.replace("local game =", "cards.trophy = { cost = 1, power = 0, suit = 'sun' }\nlocal game =");
    let lab = Lab::studied(&script, "games = 4000");
    assert!(!lab.run(&[]).out.contains("too strong."));
    card(&lab, "trophy").assert_exactly("value", 0.0);
}

#[test]
fn cards_with_few_games_are_untested_and_not_fine() {
    let lab = bazaar(&format!("report.games = 300\n{PLANTED}"));
    let out = lab.run(&[]).out;
    assert!(out.contains("Untested, being on offer too seldom") && out.contains("--set report.games="), "{out}");
    assert!(!out.contains("none is shown to be too strong"), "{out}");
    assert_eq!(card(&lab, "c3").text("note"), "untested");
}

#[test]
fn the_answer_says_which_peers_it_chose_and_cards_by_chooses_others() {
    let lab = bazaar("");
    assert!(lab.run(&[]).out.contains("beside the cards of like cost"));
    assert_eq!(card(&lab, "c3").text("peers"), "9");
    assert!(lab.run(&["--set", "report.cards_by='suit'"]).out.contains("like suit"));
    assert_eq!(card(&lab, "c3").text("peers"), "14");
    lab.refuse(&["run", "x.toml", "--set", "report.cards_by='suite'"], &["`suite`", "`suit`"]);
}

#[test]
fn where_picks_cards_and_together_moves_them_as_one_axis() {
    let group = "{ by = 1, where = \"cost == 3 and suit == 'sun'\"";
    let sweep = |more: &str| bazaar(&format!("report.games = 0\nsweep.rules.cards.'*'.power = {group}{more} }}"));
    assert!(sweep("").succeed(&["check", "x.toml"]).out.contains("Variants: 243"));

    let lab = sweep(", together = true");
    lab.run(&["--games", "100", "--set", "goal.show='rounds'"]);
    assert_eq!(lab.table("summary").len(), 3);

    // Seat 1 alone gains by its card, so its win rate is the mean power of the stronger of two.
    let solo = BAZAAR.replace("else -1) *", "else 0) *").replace("6 * (i % 3)", "0");
    let axis =
        "sweep.rules.cards.'*'.power = { from = 0, to = 40, step = 20, where = \"suit == 'sun'\", together = true }";
    let lab = Lab::studied(&solo, &format!("games = 20_000\nreport.games = 0\ngoal.show = 'seat1_win_rate'\n{axis}"));
    lab.run(&[]);
    let has_sun = 1.0 - (15.0 * 14.0) / (30.0 * 29.0);
    let summary = lab.table("summary");
    for (row, power) in summary.iter().zip([0.0, 0.2, 0.4]) {
        row.assert_exactly("seat1_win_rate", 0.5 + has_sun * power);
    }
    assert_eq!(summary.len(), 3);
}

#[test]
fn a_where_that_picks_nothing_or_names_no_field_is_refused() {
    let refuse = |condition: &str, expected: &[&str]| {
        bazaar(&format!("sweep.rules.cards.'*'.power = {{ by = 1, where = \"{condition}\" }}"))
            .refuse(&["run", "x.toml"], expected);
    };
    refuse("cost == 4", &["picks no card", "`cost` is"]);
    refuse("cots == 1", &["no card has a field `cots`", "`cost`"]);
    refuse("suit == 'son'", &["son", "sun"]);
    refuse("suit == sun", &["no card has a field `sun`", "'sun'"]);
    bazaar("sweep.rules.lead = { by = 1, together = true }").refuse(&["run", "x.toml"], &["`together`", "`*`"]);
}

#[test]
fn a_comparison_leads_with_the_edited_card() {
    let lab = bazaar("report.games = 20_000");
    lab.run(&[]);
    lab.run(&["--set", PLANTED, "--name", "edited"]);
    let out = lab.succeed(&["compare", "results/x", "results/edited"]).out;
    let places =
        ["c3: power 0 → 35", "It is now too strong", "It is taken more often", "Its value has risen", "seat gap"]
            .map(|words| out.find(words));
    assert!(places[0].is_some() && places.is_sorted(), "{out}");
}

#[test]
fn a_sweep_of_two_settings_marks_its_fair_region() {
    let lab = bazaar("report.games = 0\nsweep.rules.lead = [-10, 0, 10]\nsweep.rules.cards.c3.power = [0, 1, 2]");
    lab.run(&["--games", "40000"]);
    assert!(lab.read("plots/x/sweep.svg").contains("shown to be fair"));
}

#[test]
fn a_slip_in_a_cards_name_adds_no_card() {
    let lab = Lab::new("game = 'tavern'\ngames = 10\nreport.games = 0");
    for slip in ["festivall", "Festival"] {
        lab.refuse(
            &["run", "x.toml", "--set", &format!("rules.marketing.{slip}.points=1")],
            &["`festival`", "`copies`"],
        );
    }
    bazaar("rules.cards.c31 = { cost = 1, suit = 'sun' }").succeed(&["check", "x.toml"]);
}

#[test]
fn a_name_that_two_decks_share_is_measured_once() {
    let lab = Lab::after("game = 'tavern'\ngames = 100");
    let rows: Vec<Row> = lab.table("cards").into_iter().filter(|row| row.text("card") == "grain_fish").collect();
    assert!(matches!(&rows[..], [only] if only.text("deck") == "customers"), "{rows:?}");
}
