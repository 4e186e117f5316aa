//! `avoid`, for every kind of agent.

use crate::support::Lab;

/// One pick. Each agent here prefers gold to silver to copper.
const PICK: &str = "local game = { players = 1, actions = { 'take', 'pass' }, params = { open = 3 } }
    local COINS = { 'gold', 'silver', 'copper' }
    local WORTH = { gold = 3, silver = 2, copper = 1 }
    function game.setup() return { seat = 1, got = 0 } end
    function game.moves(_, rules)
        local moves = {}
        for index = 1, rules.open do moves[index] = { action = 'take', card = COINS[index] } end
        return moves
    end
    function game.play(s, move) s.got, s.seat = WORTH[move.card], nil end
    function game.score(s) return s.got end
    function game.winners(s) return s.got > 1 end
    game.agents = { first = function(_, _, moves) return moves[1] end, stubborn = function() return { action = 'take', card = 'gold' } end }
    game.japanese = { gold = '金貨' }
    game.metrics = { got = function(s) return s.got end }
    return game";

fn got(agent: &str, more: &str) -> Lab {
    let lab = Lab::scripted(
        PICK,
        &format!("games = 400\n{more}\nagents.a = {{ {agent}, avoid = ['gold'] }}\ntable.agents = ['a']"),
    );
    lab.run(&[]);
    lab
}

#[test]
fn an_agent_takes_its_best_among_the_other_moves() {
    for agent in [
        "kind = 'first'",
        "kind = 'greedy'",
        "kind = 'mcts'",
        "kind = 'learned', games = 2000",
        "kind = 'priority', list = ['take']",
        "kind = 'priority', list = ['take gold'], fallback = 'first'",
    ] {
        assert_eq!(got(agent, "").table("summary")[0].number("got"), 2.0, "{agent}");
    }
    for agent in ["kind = 'random'", "kind = 'stubborn'", "kind = 'first', blunder = 1"] {
        got(agent, "").table("summary")[0].assert_exactly("got", 1.5);
    }
    let lab = got("kind = 'first'", "");
    lab.run(&["--set", "agents.a.avoid=['金貨', 'silver']"]);
    assert_eq!(lab.table("summary")[0].number("got"), 1.0);
    assert_eq!(got("kind = 'first'", "rules.open = 1").table("summary")[0].number("got"), 3.0);
}

#[test]
fn an_action_of_a_built_in_game_can_be_avoided_and_a_slip_is_refused() {
    let experiment = |name| format!("game = 'tavern'\ngames = 50\nreport.games = 0\nagents.house.avoid = ['{name}']");
    assert_eq!(Lab::after(&experiment("pick_cook")).table("summary")[0].text("capped_rate").parse(), Ok(1.0));
    Lab::new(&experiment("pick_cok")).refuse(&["run", "x.toml"], &["x.toml:4:", "did you mean `pick_cook`?"]);
}
