use crate::support::Lab;

#[test]
fn the_simplest_bot_beats_random_moves() {
    let lab = Lab::after("game = 'potions'\ngames = 40\nreport.games = 0\ntable.agents = ['first_order', 'random']");
    assert!(lab.table("summary")[0].number("first_order_win_rate_low") > 0.5);
}

#[test]
fn search_repeats_on_any_number_of_threads() {
    let experiment = "game = 'potions'\ngames = 12\nreport.games = 0\nagents.beam = { width = 30, finish_after = 4, playouts = 20 }\ntable.agents = ['beam']";
    let lab = Lab::new(experiment);
    lab.run(&["--threads", "1"]);
    assert!(lab.outputs() == Lab::after(experiment).outputs());
}

#[test]
fn rules_that_cannot_be_played_are_refused_and_odd_ones_play() {
    Lab::new("game = 'potions'\nrules.starting_spells = [[42]]").refuse(&["check", "x.toml"], &["no spell 42"]);
    Lab::new("game = 'potions'\nrules.capacity = 2").refuse(&["check", "x.toml"], &["does not fit"]);
    Lab::new("game = 'potions'\nrules.tome.spell_0.copies = 999")
        .refuse(&["check", "x.toml"], &["more than 124 cards"]);
    let agents = "agents.beam.width = 5\nagents.monte_carlo.playouts = 1\ntable.agents = ['beam', 'monte_carlo', 'first_order', 'random']";
    for rules in [
        "replace_decks = ['tome', 'orders']",
        "capacity = 40",
        "basic_spells = []",
        "tome.spell_2.copies = 80",
        "max_turns = 1",
    ] {
        assert_eq!(
            lab::Catalog::built_in().play(&format!("game = 'potions'\ngames = 4\nrules.{rules}\n{agents}")).unwrap(),
            4
        );
    }
}
