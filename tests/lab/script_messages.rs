//! Scripts that go wrong in ordinary ways get a message that names the cause, and never a verdict.

use crate::support::{Finished, Lab};

/// Two seats take stones from a heap. Each test adds to it from line 9, where it can replace any function.
pub const HEAP: &str = "local game = { players = 2, moves = { 'one', 'two' }, params = { heap = 9 } }
    function game.setup(rules) return { seat = 1, left = rules.heap, taken = lab.each(rules.players, 0) } end
    local function take(s, move, rules)
        local count = if move == 'one' then 1 else 2
        s.left -= count; s.taken[s.seat] += count
        s.seat = if s.left > 0 then lab.next_seat(s.seat, rules.players) else nil
    end
    game.play, game.score = take, function(s, seat) return s.taken[seat] end";

fn heap(extra: &str, experiment: &str) -> Lab {
    Lab::scripted(&format!("{HEAP}\n{extra}\nreturn game"), experiment)
}

#[track_caller]
fn assert_fails(failed: &Finished, status: i32, words: &[&str]) {
    assert_eq!(failed.status, Some(status), "{}{}", failed.out, failed.err);
    assert!(words.iter().all(|word| failed.err.contains(word)), "{words:?} not in {}", failed.err);
}

#[test]
fn a_game_that_nobody_wins_gets_no_verdict() {
    let nobody = "function game.winners() return {} end";
    for teams in ["", "function game.team(_, seat) return `side{seat}` end"] {
        let lab = heap(&format!("{nobody}\n{teams}"), "games = 2000\ngoal.tolerance = 0.2");
        let finished = lab.call(&["run", "x.toml", "--strict"]);
        assert_fails(&finished, 1, &["--strict"]);
        assert!(finished.out.contains("nobody won any game") && finished.out.contains("`winners`"), "{}", finished.out);
        assert_eq!(lab.answer()["no_verdict"], "nobody_wins");
        assert!(lab.succeed(&["report", "results/x", "--lang", "ja"]).out.contains("勝者がいません"));
    }
}

#[test]
fn a_variant_that_nobody_wins_is_not_the_fairest() {
    let winners = "function game.winners(_, rules) return if rules.heap == 9 then { 1 } else {} end";
    let lab = heap(winners, "games = 200\nsweep.rules.heap = [9, 5, 7]");
    lab.run(&[]);
    assert_eq!(lab.answer()["recommended"], 0);
    assert!(
        lab.run(&["--set", "rules.heap=5", "--set", "sweep.rules.heap=[5, 7]"]).out.contains("nobody won any game")
    );
}

const ENDLESS_FROM_TEN: &str =
    "function game.play(s, move, rules) if rules.heap < 10 then take(s, move, rules) end end";

#[test]
fn a_gap_that_the_capped_games_could_close_is_not_called_unfair() {
    let verdict = |stalled: f64| {
        let script = format!(
            "local game = {{ players = 2, moves = {{ 'wait' }} }}
            function game.setup() return {{ seat = 1, stalls = lab.chance({stalled}) }} end
            function game.play(s) s.seat = if s.stalls then 3 - s.seat else nil end
            function game.winners() return 1 end
            return game"
        );
        let lab = Lab::scripted(&script, "games = 40\ntable.agents = ['random']");
        let said = lab.run(&[]).out;
        (lab.table("summary")[0].text("verdict").to_owned(), said.contains("is unfair"))
    };
    // Seat 1 wins every game that ends.
    assert_eq!(verdict(0.6), ("undecided".to_owned(), false));
    assert_eq!(verdict(0.1), ("unfair".to_owned(), true));
}

#[test]
fn a_long_run_stops_early_if_no_game_ends() {
    let lab = heap(ENDLESS_FROM_TEN, "rules.heap = 10\ngames = 1_000_000");
    assert_fails(&lab.call(&["run", "x.toml"]), 1, &["none of the first 32 games ended", "lab replay x.toml"]);
    lab.run(&["--games", "2"]);
    assert_eq!(lab.table("summary")[0].number("capped_rate"), 1.0);
}

#[test]
fn a_long_sweep_goes_on_if_any_variant_ends() {
    let lab = heap(
        ENDLESS_FROM_TEN,
        "games = 70\nrules.heap = 10\nsweep.rules.heap = [10, 1, 2, 3, 4, 5, 6, 7, 8, 9]\nsearch.confirm_games = 2",
    );
    lab.run(&[]);
    let capped: Vec<f64> = lab.table("summary").iter().map(|row| row.number("capped_rate")).collect();
    assert_eq!((capped[0], capped.iter().sum::<f64>()), (1.0, 1.0));
}

#[test]
fn the_study_ends_at_a_million_moves() {
    let lab = heap("game.moves = { 'one' }", "games = 4\nrules.heap = 1000");
    lab.run(&["--set", "report.games=5000"]);
    let design = lab.table("design");
    assert_eq!(design.iter().find(|row| row.text("measure") == "margin").unwrap().number("games"), 1000.0);
}

#[test]
fn habits_and_characters_that_luau_lacks_are_named() {
    for (slip, words) in [
        ("math.randomseed(os.clock())", "no clock, and needs no seeding"),
        ("local cards = require('cards')", "cannot read or write files"),
        ("for _ = 1, 2 do goto skip end", "Write `continue`"),
        ("::again::", "no `goto`"),
        ("// a note", "a comment starts with --"),
        ("local costs = { note = '山', 赤鬼2 = 3 }", "[\"赤鬼2\"] = "),
        ("local 手札 = {}", "needs a name in A to Z"),
        ("local n =\u{3000}1", "full-width or no-break space"),
        ("local n = math.max(1，2)", "type a half-width `,`"),
        ("game.title = \"Heap”", "curly quotes"),
        ("if 1 != 2 then end", "'~='"),
    ] {
        heap(slip, "").refuse(&["check", "x.toml"], &["g.luau:9", words]);
    }
    for (slip, words) in [
        ("function game.score() return '3' end", "not the text \"3\""),
        ("function game.play(s) s.seat = '2' end", "not the text \"2\""),
        ("function game.play(s) s.began = os.time() end", "no clock"),
    ] {
        assert_fails(&heap(slip, "games = 2").call(&["run", "x.toml"]), 1, &["g.luau:9", words]);
    }
}

#[test]
fn a_bare_japanese_name_in_an_experiment_is_shown_in_quotes() {
    for (line, words) in [
        ("rules.cards.赤鬼.note = '強い！'", "rules.cards.\"赤鬼\".note ="),
        ("[agents.ボット-1]", "[agents.\"ボット-1\"]"),
        ("title = 石取り", "as in \"石取り\""),
        ("games ＝ 5", "type a half-width `=`"),
    ] {
        heap("", line).refuse(&["check", "x.toml"], &["x.toml:3", words]);
    }
}

#[test]
fn an_error_in_a_playout_gives_the_moves_that_led_there() {
    let after_twos = |count: u32, agent: &str| {
        let slip = format!(
            "function game.play(s, move, rules) s.twos = if move == 'two' then (s.twos or 0) + 1 else 0; assert(s.twos < {count}, 'spilt'); take(s, move, rules) end"
        );
        let failed =
            heap(&slip, &format!("games = 1\nrules.heap = 30\ntable.agents = ['{agent}']")).call(&["run", "x.toml"]);
        assert_fails(&failed, 1, &["g.luau:9: spilt", &format!("playout of `{agent}` for seat 1")]);
        let moves: Vec<&str> = failed.err.lines().filter(|line| line.starts_with("  seat ")).collect();
        assert!(moves[0].starts_with("  seat 1"), "{}", failed.err);
        assert_eq!(moves.iter().rev().take_while(|line| line.ends_with("plays two")).count(), count as usize);
    };
    after_twos(5, "mcts");
    after_twos(1, "greedy");
}

#[test]
fn no_command_passes_on_a_terminal_escape() {
    let escapes = r#"game.title = "Heap\27[2J\7\u{9b}1m"
        function game.describe() return "takes\27]0;x\7\r" end
        game.params.broken = false
        function game.play(s, move, rules) assert(not rules.broken, "no\27[31m"); take(s, move, rules) end"#;
    let lab = heap(escapes, "games = 2");
    lab.write("bad.toml", "game = \"\\u001b[2J\" # \u{9b}");
    for (arguments, words) in [
        (&["replay", "x.toml"][..], "takes"),
        (&["check", "x.toml"], "Heap"),
        (&["games", "g.luau"], "Heap"),
        (&["play", "x.toml"], "takes"),
        (&["run", "x.toml", "--set", "rules.broken=true"], "no [31m"),
        (&["check", "bad.toml"], "unknown game"),
    ] {
        let finished = lab.call(arguments);
        let text = finished.out + &finished.err;
        assert!(text.contains(words) && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

/// Seat 1 wins whatever it does, but `now` ends it at once. So does `dare`, if a coin that it cannot see is heads.
const FINISH: &str = "local game = { players = 2, moves = { 'wait', 'dawdle', 'dare', 'now' } }
    function game.setup() return { seat = 1, round = 0, heads = true } end
    function game.hide(s) s.heads = lab.chance(0.8) end
    function game.play(s, move)
        s.round += 1
        s.dared = s.dared or move == 'dare'
        s.seat = if move == 'now' or move == 'dare' and s.heads or s.round == 4 then nil else 1
    end
    function game.winners() return 1 end
    game.metrics = { dared = function(s) return s.dared end }
    return game";

#[test]
fn mcts_takes_a_sure_win_at_once_and_judges_it_on_guesses() {
    for playouts in [1, 40] {
        let lab =
            Lab::scripted(FINISH, &format!("games = 30\ntable.agents = ['mcts']\nagents.mcts.playouts = {playouts}"));
        lab.run(&[]);
        let row = &lab.table("summary")[0];
        assert_eq!([row.number("rounds"), row.number("dared")], [1.0, 0.0]);
    }
}

#[test]
fn alone_mcts_does_not_end_a_game_that_it_cannot_lose() {
    let solo = "game.players = 1
        function game.play(s, move) s.left -= 3; s.taken[1] += if move == 'two' then 9 else 0; s.seat = if move == 'two' and s.left > 0 then 1 else nil end
        game.metrics = { taken = function(s) return s.taken[1] end }";
    let lab = heap(solo, "games = 4\ntable.agents = ['mcts']");
    lab.run(&[]);
    assert!(lab.table("summary")[0].number("taken") >= 18.0);
}

/// Each seat is dealt two cards. The default deck is only a placeholder.
const DEALT: &str = "game.players = { min = 2, max = 4, default = 2 }
    game.params.cards = { cards = { blank = { worth = 0, copies = 1 } } }
    game.agents = { miner = function(_, _, moves, rules) return moves[rules.cards.blank.worth + 1] end }
    local setup = game.setup
    function game.setup(rules) assert(#lab.deck(rules.cards) >= 2 * rules.players, 'too few cards'); return setup(rules) end";

#[test]
fn check_uses_the_deck_of_the_experiment() {
    let check = |script: &str, copies: u32| {
        let lab = heap(script, "rules.cards = 'cards.csv'");
        lab.write("cards.csv", format!("name,worth,copies\nruby,2,{copies}\n"));
        lab.call(&["check", "x.toml"])
    };
    let passed = check(DEALT, 6);
    assert_eq!((passed.status, passed.err.as_str()), (Some(0), ""));
    let lists = |table: &str| passed.out.contains(&format!("with these rules: {table}"));
    assert!(lists("4 players and the agent `random`") && lists("2 players and the agent `miner`"), "{}", passed.out);
    assert!(!lists("3 players and the agent `random`"));

    let faulty = "function game.check(_, rules) assert(rules.players ~= 3, 'a card is lost') end";
    let playable = DEALT.replace("copies = 1", "copies = 8");
    assert_fails(&check(&format!("{playable}\n{faulty}"), 8), 1, &["a card is lost", "3 players"]);
}

#[test]
fn check_names_state_that_is_kept_in_a_local() {
    let slip =
        "local turns = 0; function game.play(s, move, rules) turns += 1; s.taken[1] += turns; take(s, move, rules) end";
    assert_fails(&heap(slip, "").call(&["check", "x.toml"]), 1, &["g.luau:9", "outside the state"]);
}

#[test]
fn a_capped_game_that_asks_conforms_wherever_it_is_cut_off() {
    let asks = "function game.play(s) s.taken[1] += lab.ask(2, { 1, 2 }) end";
    // With a slow agent in the list, one game is checked. The line-up that is tried has two fast ones.
    let agents = "agents = { a.kind = 'random', b.kind = 'random' }";
    let table = "table = { agents = ['a', 'mcts', 'b'], seating = 'round_robin' }";
    let failed = heap(asks, &format!("{agents}\n{table}")).call(&["check", "x.toml"]);
    assert_fails(&failed, 1, &["none of the trial games ended"]);
}
