//! What a learned player can learn in few games, and what it says when it cannot.

use crate::support::Lab;

/// One choice, which is judged only a forced move later, so that trying it does not show the result.
fn solo(setup: &str, moves: &str, wins: &str, more: &str) -> String {
    format!(
        "local game = {{ players = 1, face_up = true }}
         {more}
         function game.setup(rules) local s = {{ seat = 1 }}; {setup}; return s end
         function game.moves(s) if s.chosen then return {{ 'end' }} end; {moves} end
         function game.play(s, move, rules) if s.chosen then s.seat = nil else s.chosen = move end end
         function game.winners(s, rules) local move = s.chosen; return {wins} end
         return game"
    )
}

fn trained_for(games: u32) -> String {
    format!(
        "games = 400\nagents.learned.games = {games}\nagents.learned.trainings = 1\ntable.agents = ['learned']\nreport.solve = false"
    )
}

#[track_caller]
fn win_rate(lab: &Lab) -> f64 {
    lab.run(&[]);
    lab.table("summary")[0].number("win_rate")
}

/// No network could work the gain out from the state.
const SCRAMBLED: &str = "local game = { players = 1, face_up = true, moves = { 1, 2, 3 } }
    function game.setup() return { seat = 1, left = 3, points = 0, key = lab.roll(100000) } end
    function game.play(s, move)
        s.points += if s.key % 3 + 1 == move then 1 else 0
        s.key, s.left = lab.roll(100000), s.left - 1
        s.seat = if s.left > 0 then 1 else nil
    end
    function game.score(s) return s.points end
    function game.winners(s) return s.points == 3 end
    return game";

#[test]
fn it_sees_what_a_move_does_but_not_the_dice_to_come() {
    assert!(win_rate(&Lab::scripted(SCRAMBLED, &trained_for(2000))) > 0.9);
    let lab = Lab::scripted(&SCRAMBLED.replace("s.key % 3 + 1", "lab.roll(3)"), &trained_for(2000));
    lab.run(&[]);
    lab.table("summary")[0].assert_near("win_rate", 1.0 / 27.0, 400.0, f64::INFINITY, 0.0);
}

#[test]
fn one_that_goes_on_from_a_saved_player_keeps_its_strength() {
    let lab = Lab::scripted(SCRAMBLED, &trained_for(2000));
    lab.succeed(&["train", "x.toml", "--save", "ace.bot"]);
    lab.write("g.luau", SCRAMBLED.replace("s.key % 3", "s.key // 2 % 3"));
    lab.write("x.toml", lab.read("x.toml").replace("games = 2000", "games = 100\nagents.learned.from = 'ace.bot'"));
    assert!(win_rate(&lab) > 0.9);
}

#[test]
fn it_does_not_try_moves_where_a_copy_would_change_the_real_game() {
    let script = format!("local made = 0\n{}", SCRAMBLED.replace("s.left - 1", "2 - made; made += 1"));
    let lab = Lab::scripted(&script, &trained_for(200));
    assert!(!lab.run(&[]).out.contains("ahead"));
    assert_eq!(lab.table("summary")[0].number("rounds"), 3.0);
}

/// Of two among 900 cards, the one with more power wins. In its training it meets most cards only a few times.
#[test]
fn it_reads_a_card_by_its_fields_and_so_knows_one_that_is_edited() {
    let cards = "game.params = { cards = { fields = { power = 0 }, cards = {} } }
        for n = 1, 900 do game.params.cards.cards[`c{n}`] = { power = n * 7 % 10 } end";
    let script = solo(
        "s.offer = lab.deal(lab.deck(rules.cards), 2)",
        "return { { card = s.offer[1] }, { card = s.offer[2] } }",
        "rules.cards[move.card].power == math.max(rules.cards[s.offer[1]].power, rules.cards[s.offer[2]].power)",
        cards,
    );
    let lab = Lab::scripted(&script, &trained_for(2000));
    assert!(win_rate(&lab) > 0.9);
    lab.succeed(&["train", "x.toml", "--save", "ace.bot"]);
    lab.write("g.luau", script.replace("n * 7", "n * 3"));
    lab.write("x.toml", lab.read("x.toml").replace("games = 2000", "file = 'ace.bot'"));
    assert!(win_rate(&lab) > 0.9);
}

/// A card wins in the town whose colour it has, and each game deals the colours anew.
#[test]
fn it_follows_a_moves_name_into_the_state_and_sees_that_two_names_agree() {
    let script = solo(
        "s.towns, s.card = {}, { colour = lab.pick(COLOURS) }
         for place, colour in lab.deal(table.clone(COLOURS), 12) do s.towns[`t{place}`] = { colour = colour } end",
        "local moves = {}; for place = 1, 12 do moves[place] = { card = s.card, town = `t{place}` } end; return moves",
        "s.towns[move.town].colour == move.card.colour",
        "local COLOURS = string.split('a b c d e f g h i j k l', ' ')",
    );
    assert!(win_rate(&Lab::scripted(&script, &trained_for(1500))) > 0.9);
}

#[test]
fn it_reads_the_middle_of_a_queue_of_any_length() {
    let setup = "s.row = lab.each(7 + lab.roll(4), function() return lab.pick({ 'a', 'b', 'c' }) end)";
    let script = solo(setup, "return { 'a', 'b', 'c' }", "move == s.row[5]", "");
    assert!(win_rate(&Lab::scripted(&script, &trained_for(3000))) > 0.9);
}

/// A move wins beside the one stone. There are too many pairs of cells to learn them one by one.
#[test]
fn it_reads_what_lies_round_a_moves_place() {
    let moves = "local moves = {}
        for y = 1, 9 do for x = 1, 9 do
            if s.board[y][x] == 'empty' and (x + y) % 2 ~= s.shade then table.insert(moves, { x = x, y = y }) end
        end end
        return moves";
    let setup = "s.board = lab.each(9, function() return table.create(9, 'empty') end)
        for _ = 1, 30 do s.board[lab.roll(9)][lab.roll(9)] = 'tree' end
        local x, y = lab.roll(8), lab.roll(9)
        s.board[y][x], s.board[y][x + 1], s.shade = 'stone', 'empty', (x + y) % 2";
    let script = solo(setup, moves, "s.board[move.y][move.x - 1] == 'stone'", "");
    assert!(win_rate(&Lab::scripted(&script, &trained_for(4000))) > 0.9);
}

/// Seat 1 wins if the picks match: always on 'rare', and a fifth of the time on 'usual'. Each should pick 'rare' once in
/// six, which is under a quarter as often as 'usual', and seat 1 then wins a sixth of the games.
#[test]
fn it_keeps_an_unlikely_move_that_the_game_calls_for() {
    let script = "local game = { players = 2, moves = { 'rare', 'usual' } }
        function game.setup() return { seat = 1 } end
        function game.play(s, move)
            if s.seat == 1 then s.pick, s.seat = move, 2; return end
            s.winner, s.seat = if s.pick == move and (move == 'rare' or lab.chance(0.2)) then 1 else 2, nil
        end
        function game.winners(s) return s.winner end
        function game.hide(s, seat) if seat == 2 then s.pick = lab.pick(game.moves) end end
        game.metrics = { rare = function(s) return s.pick == 'rare' end }
        return game";
    let lab = Lab::scripted(script, &trained_for(40_000).replace("games = 400\n", "games = 10_000\n"));
    lab.run(&[]);
    let row = &lab.table("summary")[0];
    assert!(
        (0.08..0.3).contains(&row.number("rare")) && (0.14..0.19).contains(&row.number("seat1_win_rate")),
        "{row:?}"
    );
}

/// The bot knows a sum that no network learns, and that shows only at the end.
const SUM: &str = "local game = { players = 2, face_up = true }
        function game.setup() return { seat = 1, key = lab.roll(100000), picks = {} } end
        function game.moves(s) return if #s.picks < 2 then { 1, 2, 3 } else { 0 } end
        function game.play(s, move) table.insert(s.picks, move); s.seat = if #s.picks < 3 then 3 - s.seat else nil end
        function game.winners(s)
            local first, second = s.picks[1] == s.key % 3 + 1, s.picks[2] == s.key // 3 % 3 + 1
            return if first == second then { 1, 2 } elseif first then 1 else 2
        end
        game.agents = { sum = function(s, seat, moves) return moves[s.key // (2 * seat - 1) % #moves + 1] end }
        return game";

#[test]
fn one_that_is_weak_takes_up_a_search_if_that_is_shown_to_win() {
    let lab = Lab::scripted(
        SUM,
        "games = 600\nagents.learned.games = 8000\nagents.learned.trainings = 1\ntable.agents = ['learned', 'sum']\nreport.solve = false",
    );
    assert!(lab.run(&[]).out.contains("lines of play at each decision"));
    // Both then always pick rightly, and share the win. Without a search it would win a sixth.
    assert!(lab.table("summary")[0].number("learned_win_rate") > 0.45);
}

/// With `hide`, it may not search.
#[test]
fn one_that_loses_to_a_bot_trains_on_and_then_gives_no_verdict() {
    let script = SUM.replace("return game", "function game.hide() end\nreturn game");
    let lab = Lab::scripted(
        &script,
        "games = 30_000\nagents.learned.trainings = 1\ntable.agents = ['learned']\nreport.solve = false",
    );
    let finished = lab.run(&[]);
    assert!(finished.err.contains("still loses to sum, so it trains on"), "{}", finished.err);
    assert!(
        finished.out.contains("gets no verdict") && finished.out.contains("loses to a simple bot"),
        "{}",
        finished.out
    );
    assert_eq!(lab.table("summary")[0].text("verdict"), "");
}
