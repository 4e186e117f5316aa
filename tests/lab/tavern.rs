//! Creative Tavern against the figures of an independent model of the same rules.

use crate::support::Lab;

const GAMES: f64 = 150_000.0;

#[test]
fn the_reference_figures_hold() {
    let references: [(&str, f64, &[f64], f64, f64); 5] = [
        ("", 4e6, &[23.52, 27.90, 21.35, 27.23], 13.441, 1.30),
        ("rules.bonus = 3106", 4e6, &[22.66, 27.53, 18.79, 31.02], 13.254, 1.29),
        ("rules.rotate_start = false", 2e6, &[26.51, 39.04, 26.40, 8.05], 13.386, 1.07),
        ("players = 3", 2e6, &[31.73, 40.89, 27.38], 15.664, 0.96),
        ("players = 2", 2e6, &[46.44, 53.56], 19.537, 0.61),
    ];
    let cases: String = references.iter().map(|(setting, ..)| format!("[[case]]\n{setting}\n")).collect();
    let rows = Lab::after(&format!("game = 'tavern'\ngames = {GAMES}\n{cases}")).table("summary");
    assert_eq!(rows.len(), references.len());
    for (row, (_, games, seats, rounds, ties)) in rows.iter().zip(references) {
        for (seat, rate) in (1..).zip(seats) {
            row.assert_near(&format!("seat{seat}_win_rate"), rate / 100.0, GAMES, games, 5e-5);
        }
        row.assert_near("rounds", rounds, GAMES, games, 5e-4);
        row.assert_near("tie_rate", ties / 100.0, GAMES, games, 5e-5);
    }
    let scores = [("seat1_score", 61.07), ("seat2_score", 61.92), ("seat3_score", 60.65), ("seat4_score", 61.78)];
    let picks = [("cook", 12.33), ("harvest", 13.27), ("move", 13.44), ("research", 13.44), ("develop", 1.27)];
    scores.into_iter().for_each(|(column, mean)| rows[0].assert_near(column, mean, GAMES, 4e6, 5e-3));
    picks
        .into_iter()
        .for_each(|(action, mean)| rows[0].assert_near(&format!("{action}_picks"), mean, GAMES, 4e6, 5e-3));
}

#[test]
fn decks_can_be_edited_and_replaced() {
    let lab = Lab::new(
        "game = 'tavern'\n[rules]\nreplace_decks = ['customers']\nmarketing.flyer.copies = 0\n\
         customers.'シチュー' = { order = ['meat', 'meat', 'grain'], points = 6, copies = 9 }",
    );
    let story = lab.succeed(&["replay", "x.toml"]).out;
    let arrivals: Vec<&str> = story.lines().filter(|line| line.ends_with("arrives")).collect();
    assert_eq!(arrivals, ["customer シチュー (6 points) arrives"; 9]);
    assert!(story.contains("marketing card") && !story.contains("flyer"));
}

#[test]
fn extreme_rules_are_played_legally() {
    // A test build checks every move, and every sum for overflow.
    let played = lab::Catalog::built_in().play(
        "game = 'tavern'\ngames = 10\n[sweep]\nrules.display = [1, 5, 12]\nrules.hand_limit = [0, 50]\nrules.move_range = [0, 48]\n\
         rules.replace_decks = [[], ['tiles', 'marketing', 'specials']]\ntable.agents = [['house'], ['random', 'house']]\n\
         rules.tiles.huge = [{ yield = [], copies = 0 }, { yield = ['fish', 'fish', 'fish', 'fish', 'fish', 'fish', 'fish', 'fish'], special = true, copies = 90 }]\n\
         rules.bonus = [0, 4095]",
    );
    assert_eq!(played.unwrap(), 10 * (192 + 1));
}
