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
        "kind = 'learned', games = 2000, trainings = 1",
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

/// Most of its words are no part of a move. `dragon`, `wyvern` and `kraken` are, about once in a million games.
const MARKET: &str = "-- A comment about a unicorn.
    local game = { title = 'Fair', players = 1, params = { budget = 3 } }
    local WARES = { apple = { cost = 1 }, pear = { cost = 2 }, dragon = { cost = 9 } }
    function game.setup() return { seat = 1, round = 1, phase = 'dawn' } end
    function game.moves(s)
        local offers = { { item = 'apple' }, { item = 'pe' .. 'ar' }, { item = 'lot' .. 7 } }
        for name, ware in WARES do if s.lucky and ware.cost > 5 then table.insert(offers, { item = name }) end end
        if s.lucky then table.insert(offers, 'wyvern'); table.insert(offers, { guest = s.guest }) end
        return offers
    end
    function game.play(s)
        if lab.chance(1e-6) then s.lucky = true; s.guest = 'kraken' else s.phase = 'dusk'; s.seat = nil end
    end
    function game.score() return 0 end
    game.metrics = { dragon = function() return 0 end }
    return game";

#[test]
fn only_a_word_that_a_move_can_have_is_accepted_however_rare() {
    let avoiding = |words| Lab::scripted(MARKET, &format!("games = 4\nagents.random.avoid = [{words}]"));
    avoiding("'pear', 'lot7', 'dragon', 'wyvern', 'kraken'".to_owned()).run(&[]);
    for word in ["end", "unicorn", "offers", "round", "cost", "item", "budget", "players", "Fair", "dusk", "score"] {
        avoiding(format!("'{word}'")).refuse(&["run", "x.toml"], &[&format!("no card or action `{word}`")]);
    }
    avoiding("'aple'".to_owned()).refuse(&["run", "x.toml"], &["did you mean `apple`?"]);
    for (line, words) in [
        ("apple end", "no move has the word `end`"),
        ("unicorn", "unknown action `unicorn`"),
        ("apple if offers > 1", "`offers`"),
        ("apple if score > 1", "`score`"),
        ("apple if budget > 1", "write `rules.budget`"),
        ("apple if phase == 'unicorn'", "the word `unicorn`"),
    ] {
        let experiment = format!("agents.a = {{ kind = 'priority', list = [\"{line}\"] }}\ntable.agents = ['a']");
        Lab::scripted(MARKET, &experiment).refuse(&["run", "x.toml"], &[words]);
    }
}

#[test]
fn a_card_of_a_built_in_game_is_avoided_or_the_reason_is_given() {
    let experiment = |game, avoid| {
        format!(
            "game = '{game}'\ngames = 4\nreport.games = 0\ntable.agents = ['random']\nagents.random.avoid = [{avoid}]"
        )
    };
    for (game, avoid, words) in [("tavern", "'festival'", "plays festival"), ("potions", "'basic_1'", "casts basic_1")]
    {
        let happens = |avoid| Lab::new(&experiment(game, avoid)).succeed(&["replay", "x.toml"]).out.contains(words);
        assert_eq!(["", avoid].map(happens), [true, false], "{game}");
    }
    Lab::new(&experiment("tavern", "'festivl'")).refuse(&["run", "x.toml"], &["did you mean `festival`?"]);
    Lab::new(&experiment("tavern", "'choice'")).refuse(&["run", "x.toml"], &["no move chooses the card `choice`"]);
    Lab::new(&experiment("flip7", "'second_chance'")).refuse(&["run", "x.toml"], &["only actions can be avoided"]);
}
