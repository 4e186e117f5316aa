//! `lab.ask`, and the helpers that hide cards.

use crate::support::Lab;

/// Seat 1's only move runs `effect`, which says who won. Each seat holds one of four cards, and two are in the deck.
fn script(effect: &str) -> String {
    format!(
        "local CARDS = {{ 'a', 'b', 'c', 'd' }}
        local game = {{ players = 2, moves = {{ 'go' }} }}
        local function effect(s) {effect} end
        function game.setup()
            local deck = table.clone(CARDS)
            return {{ seat = 1, deck = deck, hands = {{ lab.deal(deck, 1), lab.deal(deck, 1) }}, shown = {{}} }}
        end
        function game.play(s) s.winner = if effect(s) then 1 else 2; s.seat = nil end
        function game.winners(s) return s.winner end
        function game.hide(s, seat) lab.hide_unseen(s.shown, s.hands, seat, s.deck) end
        return game"
    )
}

/// Holds seat 1's win rate to the best that an honest player can do, with both searching agents.
#[track_caller]
fn assert_best_play(effect: &str, exact: f64) {
    let experiment = "games = 300\nagents.tree = { kind = 'mcts', playouts = 60 }\nagents.greedy.samples = 24
        sweep.table.agents = [['greedy'], ['tree']]\nsearch.confirm = 0";
    let lab = Lab::scripted(&script(effect), experiment);
    lab.run(&[]);
    for row in &lab.table("summary")[..2] {
        row.assert_exactly("seat1_win_rate", exact);
    }
}

#[test]
fn a_hidden_card_stays_hidden_in_the_state_and_in_a_local() {
    assert_best_play("return lab.ask(1, CARDS) == s.hands[2][1]", 1.0 / 3.0);
    assert_best_play("local held = s.hands[2][1]; return lab.ask(1, CARDS) == held", 1.0 / 3.0);
    assert_best_play("local held = s.hands[1][1]; return lab.ask(2, CARDS) ~= held", 2.0 / 3.0);
}

#[test]
fn chance_that_the_seat_has_not_seen_stays_hidden() {
    assert_best_play("local die = lab.roll(4); return lab.ask(1, { 1, 2, 3, 4 }) == die", 0.25);
    assert_best_play("return lab.ask(1, { 1, 2, 3, 4 }) == lab.roll(4)", 0.25);
    assert_best_play("local top = lab.draw(s.deck); return lab.ask(1, CARDS) == top", 1.0 / 3.0);
}

#[test]
fn another_seats_answer_stays_hidden_until_it_is_in_the_state() {
    assert_best_play("local hid = lab.ask(2, { 1, 2, 3 }); return lab.ask(1, { 1, 2, 3 }) == hid", 1.0 / 3.0);
    assert_best_play("s.hid = lab.ask(2, { 1, 2, 3 }); return lab.ask(1, { 1, 2, 3 }) == s.hid", 1.0);
}

#[test]
fn what_the_seat_has_seen_is_kept_and_the_rest_is_still_guessed() {
    let five_dice = "s.dice = lab.each(5, function() return lab.roll(6) end)";
    assert_best_play(&format!("{five_dice}; return lab.ask(1, lab.range(1, 6)) == s.dice[3]"), 1.0);
    let draws = "local held = s.hands[2][1]; table.insert(s.hands[1], lab.draw(s.deck))";
    assert_best_play(&format!("{draws}; {five_dice}; return lab.ask(1, CARDS) == held"), 0.5);
    let looks = "local held = s.hands[2][1]; lab.show(s.shown, 1, 2, held)";
    assert_best_play(&format!("{looks}; return lab.ask(1, CARDS) == held"), 1.0);
    assert_best_play(&format!("{looks}; lab.forget(s.shown, 2, held); return lab.ask(1, CARDS) == held"), 1.0 / 3.0);
}

#[test]
fn a_very_long_move_is_guessed_at_too() {
    assert_best_play(
        "s.sum = 0; for _ = 1, 70 do s.sum += lab.roll() end; return lab.ask(1, CARDS) == s.hands[2][1]",
        1.0 / 3.0,
    );
}

/// Each turn, the mover rolls two dice and keeps one, and the other seat may then make it roll again.
const REROLL: &str = "
    local game = { players = 2, moves = { 'roll', 'rest' }, actions = { 'roll', 'rest', 'keep' }, events = { 'again' } }
    function game.setup() return { seat = 1, round = 1, sum = { 0, 0 } } end
    function game.play(s, move)
        s.die = if move == 'roll' then lab.ask(s.seat, { lab.roll(6), lab.roll(6) }, 'keep') else 1
        if lab.ask(3 - s.seat, { 'allow', 'again' }) == 'again' then s.die = lab.roll(6); lab.event('again') end
        s.sum[s.seat] += s.die
        lab.say('  scores', s.die)
        s.round += s.seat - 1
        s.seat = if s.round <= 3 then 3 - s.seat else nil
    end
    function game.score(s, seat) return s.sum[seat] end
    game.metrics = { first = function(s) return s.sum[1] end }
    game.agents = { keen = function(s, seat, moves)
        if moves[1] == 'roll' then return 'roll' end
        if moves[1] == 'allow' then assert(seat ~= s.seat); return if s.die > 3 then 'again' else 'allow' end
        return if moves[2] and moves[2].option > moves[1].option then moves[2] else moves[1]
    end }
    return game";

#[test]
fn questions_give_the_same_games_inside_the_vm_and_move_by_move() {
    let lab = Lab::scripted(REROLL, "games = 4000\ntable.agents = ['keen']");
    assert!(lab.succeed(&["check", "x.toml"]).out.contains("it conforms"));
    lab.run(&["--set", "report.games=200"]);
    // The higher of two dice is 1, 2 or 3 in 1, 3 and 5 throws of 36. Anything else is rolled again.
    let summary = &lab.table("summary")[0];
    summary.assert_exactly("first", 3.0 * (1.0 + 6.0 + 15.0 + 27.0 * 3.5) / 36.0);
    summary.assert_exactly("again", 6.0 * 0.75);
}

#[test]
fn a_person_is_asked_and_can_undo() {
    let lab = Lab::scripted(REROLL, "table.agents = ['keen']");
    let play = |typed: &str| {
        lab.type_in(&["play", "x.toml", "--seat", "1", "--game", "0", "--new"], typed);
        lab.succeed(&["play", "x.toml", "--replay"]).out
    };
    let story = play("roll\n1\n1\n1\n1\n");
    assert!(story.contains("seat 1 chooses keep option=") && story.contains("seat 1 chooses allow"), "{story}");
    assert_eq!(play("roll\nhint\n1\n1\nundo\nundo\n1\n1\n1\nundo\nredo\n1\n"), story);
}

#[test]
fn a_question_that_cannot_be_asked_is_an_error_at_its_line() {
    let in_score = "function game.score() return lab.ask(1, CARDS) end return game";
    for (script, message) in [
        (script("return lab.ask(1, {})"), "g.luau:3: lab.ask has no options"),
        (script("return lab.ask(3, CARDS)"), "g.luau:3: lab.ask needs a seat from 1 to 2, not 3"),
        (script("return lab.ask(CARDS)"), "g.luau:3: lab.ask needs a seat and then a list"),
        (
            script("").replace("local deck =", "lab.ask(1, CARDS); local deck ="),
            "g.luau:5: lab.ask can be used only while `play`",
        ),
        (script("").replace("return game", in_score), "g.luau:11: lab.ask can be used only while `play`"),
        (script("lab.ask(1, CARDS); error('late')"), "g.luau:3: late"),
    ] {
        for agent in ["random", "greedy"] {
            let failed =
                Lab::scripted(&script, &format!("games = 3\ntable.agents = ['{agent}']")).call(&["run", "x.toml"]);
            assert!(failed.status == Some(1) && failed.err.contains(message), "{}", failed.err);
        }
    }
}

#[test]
fn hiding_keeps_sizes_and_what_was_shown_and_nothing_else() {
    let checks = "
        local hand, deck = { 1, 2 }, { 3, 4, 5, 6 }
        lab.hide_piles(hand, deck)
        assert(#hand == 2 and #deck == 4 and #lab.unique(table.move(hand, 1, 2, 5, deck)) == 6)

        local shown, hands = {}, { { 'mine' }, { 'x', 'y', 'y' }, { 'z' } }
        lab.show(shown, 1, 2, 'y'); lab.show(shown, 1, 2, 'y'); lab.show(shown, 2, 3, 'z')
        assert(#shown == 2)
        lab.hide_unseen(shown, hands, 1, { 'w' })
        assert(hands[1][1] == 'mine' and hands[2][1] == 'y' and #hands[2] == 3 and shown[2].card == hands[3][1])
        return hand[1] <= 3 and hands[3][1] == 'y'";
    let lab = Lab::scripted(&script(checks).replace("players = 2", "players = 3"), "games = 3000");
    lab.run(&[]);
    lab.table("summary")[0].assert_exactly("seat1_win_rate", 0.5 * 0.25);
}

#[test]
fn a_private_answer_is_not_told_and_the_action_that_the_lab_adds_raises_no_alarm() {
    let script = "local game = { players = 2, actions = { 'go', 'bury' } }
        function game.setup() return { seat = 1, buried = 'ruby' } end
        function game.moves() return { { action = 'go', way = 'north' }, { action = 'go', way = 'south' } } end
        function game.play(s)
            if s.seat == 1 then s.buried = lab.ask(1, { 'ruby', 'opal' }, 'bury') end
            s.seat = if s.seat == 1 then 2 else nil
        end
        function game.score(_, seat) return seat end
        function game.hide(s, seat) if seat == 2 then s.buried = lab.pick({ 'ruby', 'opal' }) end end
        return game";
    let lab = Lab::scripted(script, "games = 2000");
    let told = lab.type_in(&["play", "x.toml", "--seat", "2"], "south\n");
    assert!(told.contains("seat 1 chooses what to bury") && !told.contains("ruby") && !told.contains("opal"), "{told}");
    assert!(told.contains("seat 2 plays go way=south"), "{told}");
    assert!(!lab.run(&["--set", "report.games=2000"]).out.contains("Dead action"));
}
