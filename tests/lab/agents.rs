//! The agents that play any game.

use crate::support::{Lab, shipped};

#[test]
fn mcts_and_greedy_beat_random() {
    let lab = Lab::scripted(
        &shipped("tricks.luau"),
        "players = 2\ngames = 200\ntable.agents = ['mcts', 'random']\nagents.mcts.playouts = 60",
    );
    lab.run(&[]);
    assert!(lab.table("summary")[0].number("mcts_win_rate_low") > 0.5);
    let lab = Lab::after("game = 'flip7'\nplayers = 2\ngames = 1000\ntable.agents = ['greedy', 'random']");
    assert!(lab.table("summary")[0].number("greedy_win_rate_low") > 0.6);
}

/// Seat 1 picks a colour in secret. Seat 2 wins by naming `secret`, which is red or black at even odds.
fn guessing_rate(agent: &str, secret: &str, hide: &str) -> (f64, f64) {
    let lab = Lab::new(&format!(
        "game = 'g.luau'\ngames = 2000\ntable = {{ agents = ['random', '{agent}'], seating = 'fixed' }}"
    ));
    let script = format!(
        "local COLOURS = {{ 'red', 'black' }}
        return {{
            setup = function()
                local deck = lab.deck({{ red = 1, black = 1 }})
                return {{ hands = {{ lab.deal(deck, 1), {{}} }}, deck = deck, future = table.clone(COLOURS), picks = {{}} }}
            end,
            turn = function(s) return lab.waiting(s.picks, 2) end,
            moves = function() return COLOURS end,
            play = function(s, move)
                s.picks[lab.waiting(s.picks, 2)] = move
                if s.picks[2] then s.right = move == {secret} end
            end,
            winners = function(s) return if s.right then 2 else 1 end,
            hide = function(s, seat) {hide} end,
        }}"
    );
    lab.write("g.luau", script);
    lab.run(&[]);
    let row = &lab.table("summary")[0];
    (row.number("seat2_win_rate"), 4.0 * (0.25f64 / 2000.0).sqrt())
}

#[test]
fn search_cannot_exploit_a_hidden_hand_a_secret_pick_or_the_decks_future() {
    for agent in ["mcts", "greedy"] {
        for (secret, hide) in [
            ("s.hands[1][1]", "lab.hide_hands(s.hands, seat, s.deck)"),
            ("s.picks[1]", "lab.hide_picks(s.picks, seat, COLOURS)"),
            ("lab.draw(s.future)", ""),
        ] {
            let (rate, allowed) = guessing_rate(agent, secret, hide);
            assert!((rate - 0.5).abs() < allowed, "{agent} named {secret} {rate} of the time");
        }
        assert_eq!(guessing_rate(agent, "s.hands[1][1]", "").0, 1.0, "it does use a hand that lies open");
    }
}

#[test]
fn blunders_run_from_the_agent_itself_to_random() {
    let lab = Lab::after(
        "game = 'flip7'\nplayers = 2\ngames = 20_000\ntable.agents = ['heuristic', 'random']\nsweep.agents.heuristic.blunder = [0, 0.5, 1]",
    );
    let rows = lab.table("summary");
    assert!(
        rows.windows(2)
            .all(|pair| pair[0].number("heuristic_win_rate_low") > pair[1].number("heuristic_win_rate_high"))
    );
    rows[2].assert_near("heuristic_win_rate", 0.5, 2e4, f64::INFINITY, 0.0);
}
