//! Helpers that take a seat.

use crate::support::Lab;

fn calling(call: &str, players: usize) -> Lab {
    let script = format!(
        "local game = {{ players = {{ min = 2, max = 3 }}, moves = {{ 'go' }} }}
        function game.setup() return {{ seat = 1, hands = {{ {{ 'a' }}, {{ 'b' }} }}, shown = {{}} }} end
        function game.play(s) {call}; s.seat = nil end
        function game.score() return 0 end
        return game"
    );
    Lab::scripted(&script, &format!("games = 4\nplayers = {players}"))
}

#[test]
fn a_seat_that_the_table_lacks_is_an_error_at_its_line_before_the_run() {
    let calls = [
        "lab.card(3, 'mill')",
        "lab.whisper(3, 'psst')",
        "lab.show(s.shown, 3, 1, 'a')",
        "lab.show(s.shown, 1, 3, 'a')",
        "lab.forget(s.shown, 3)",
        "lab.hide_hands(s.hands, 3)",
        "lab.hide_unseen(s.shown, s.hands, 3)",
        "lab.hide_picks({}, 3, { 1 })",
        "lab.ask(3, { 1 })",
    ];
    for call in calls {
        let failed = calling(call, 2).call(&["run", "x.toml"]);
        let message = format!("g.luau:3: {} needs a seat from 1 to 2, not 3", call.split_once('(').unwrap().0);
        assert!(failed.status == Some(1) && failed.err.contains(&message), "{call}: {}", failed.err);
        assert!(!failed.err.contains("lab replay"), "{}", failed.err);
    }
    calling(&format!("{}; lab.whisper(0, 'to nobody')", calls.join("; ")), 3).run(&[]);
}
