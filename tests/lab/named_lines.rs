//! Priority lines that name a script's cards and numbers with no feature declared.

use crate::support::Lab;

/// One seat buys one card, and the metric is what it paid.
const SHOP: &str = "
    local game = { players = 2, params = { budget = 6, goods = { cards = {
        pear = { price = 1, kind = 'fruit' }, plum = { price = 2, kind = 'fruit' },
        lamp = { price = 5, kind = 'tool' }, ['old map'] = { price = 7, kind = 'tool' },
    } } } }
    function game.setup() return { seat = 2, day = 3, stock = { plum = 0, lamp = 4 }, purse = { 9, 4 }, cart = { { room = 1 }, { room = 8 } } } end
    function game.moves()
        local moves = { 'leave', { action = 'haggle', by = 3 }, { action = 'haggle', by = 4 } }
        for _, name in { 'pear', 'plum', 'lamp', 'old map' } do table.insert(moves, { action = 'buy', item = name }) end
        return moves
    end
    function game.play(s, move, rules) s.paid, s.seat = if move.item then rules.goods[move.item].price else -(move.by or 0), nil end
    function game.score(s, seat) return s.paid and seat or 0 end
    game.metrics = { paid = function(s) return s.paid end }
    return game";

fn shop(script: &str, line: &str) -> Lab {
    Lab::scripted(
        script,
        &format!("games = 4\nagents.me = {{ kind = 'priority', list = [\"{line}\", 'leave'] }}\ntable.agents = ['me']"),
    )
}

#[test]
fn lines_read_the_move_its_card_and_the_state() {
    let with_actions = SHOP.replace("players = 2,", "players = 2, actions = { 'leave', 'haggle', 'buy' },");
    for (line, paid) in [
        ("buy lamp", 5.0),
        ("buy 'old map'", 7.0),
        ("haggle 4", -4.0),
        ("buy plum if day <= 2", 0.0),
        ("buy if item == 'plum'", 2.0),
        ("buy if kind == 'fruit' by price", 2.0),
        ("buy by item.price", 7.0),
        ("buy if price <= purse by price", 2.0),
        ("buy if price < cart.room by price", 7.0),
        ("buy if price <= rules.budget by price", 5.0),
        ("buy lamp if stock.lamp == 4 and not stock.pear", 5.0),
    ] {
        for script in [SHOP, &with_actions] {
            let lab = shop(script, line);
            lab.run(&[]);
            assert_eq!(lab.table("summary")[0].number("paid"), paid, "{line}");
            assert_eq!(lab.table("priority")[0].number("fired"), if paid == 0.0 { 0.0 } else { 4.0 }, "{line}");
        }
        // It plays each game inside the VM and move by move.
        shop(SHOP, line).succeed(&["check", "x.toml"]);
    }
}

#[test]
fn a_word_that_the_game_lacks_is_an_error_at_its_line() {
    shop(SHOP, "buy lmap").refuse(&["run", "x.toml"], &["x.toml:4", "`lmap`"]);
    shop(SHOP, "buy if prize > 2").refuse(&["run", "x.toml"], &["x.toml:4", "`prize`"]);
    shop(SHOP, "sell pear").refuse(&["run", "x.toml"], &["unknown action `sell`"]);
}

#[test]
fn a_word_of_the_script_that_is_no_field_is_a_warning() {
    assert!(shop(SHOP, "buy if room > 2").run(&[]).err.contains("reads `room`, but no move, card or state had it"));
}

#[test]
fn lists_and_blunders_play_the_same_games_inside_the_vm() {
    let agents = "agents.inner = { kind = 'priority', list = ['hold if at_stake >= 15'], fallback = 'hold_at', blunder = 0.2 }
        agents.outer = { kind = 'priority', list = ['roll if at_stake / max(banked, 1) < 0.1 or count_bits(at_stake) == 3'], fallback = 'inner', blunder = 0.1 }
        agents.hold_at.blunder = 0.3
        table.agents = ['outer', 'hold_at', 'random', 'inner']";
    Lab::scripted(&crate::support::shipped("pig.luau"), agents).succeed(&["check", "x.toml"]);
}

#[test]
fn a_pile_counts_its_cards_even_when_it_has_one_for_each_seat() {
    let piles = SHOP
        .replace(
            "day = 3,",
            "day = 3, bag = { 'pear', 'pear', 'plum' }, bin = {}, hands = { {}, { 'lamp', 'lamp', 'pear' } },",
        )
        .replace(
            "function game.play(s, move, rules) ",
            "function game.play(s, move, rules) if #s.bag > 2 then s.bag[3] = nil; return end ",
        );
    for condition in
        ["bag == 2", "bag.pear == 2", "bin == 0", "hands == 3", "hands.lamp == 2", "hands.plum == 0", "me == 2"]
    {
        let lab = shop(&piles, &format!("buy lamp if {condition}"));
        lab.run(&[]);
        assert_eq!(lab.table("summary")[0].number("paid"), 5.0, "{condition}");
    }
    shop(SHOP, "buy if kind != 'friut'").refuse(&["run", "x.toml"], &["the word `friut`"]);
}

#[test]
fn a_list_is_read_the_same_way_at_every_table_size() {
    let stalls = "local game = { players = { min = 2, max = 5 }, moves = { 'take', 'pass' } }
        function game.setup(rules)
            assert(rules.players < 5, 'too few cards')
            return { seat = 2, stalls = { 0, 0, 0 }, town = { wells = { 0, 0 }, huts = lab.range(1, rules.players) }, coins = lab.each(rules.players, 7) }
        end
        function game.play(s, move) s.took, s.seat = move == 'take', nil end
        function game.score() return 0 end
        game.metrics = { took = function(s) return s.took end }
        return game";
    // An agent that avoids something plays move by move, and others inside the VM.
    for avoid in ["", "'pass'"] {
        let line = "take if stalls == 3 and town.wells == 2 and town.huts == 2 and coins == 7";
        let experiment = format!(
            "games = 12\nplayers = 2\nsweep.players = [2, 3, 4]\ntable.agents = ['a']
            agents.a = {{ kind = 'priority', list = ['{line}', 'pass'], avoid = [{avoid}] }}"
        );
        let lab = Lab::scripted(stalls, &experiment);
        lab.run(&[]);
        let fired: Vec<f64> = lab.table("priority").iter().map(|row| row.number("fired")).collect();
        assert!(fired.len() == 9 && fired.chunks(3).all(|lines| lines[0] > 0.0 && lines[1..] == [0.0; 2]), "{fired:?}");
    }
}
