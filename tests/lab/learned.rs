//! What a learned player sees, and what it makes of that.

use crate::support::Lab;

const LEARNED: &str =
    "games = 4000\nagents.learned.games = 10_000\nagents.learned.trainings = 1\ntable.agents = ['learned']";

/// Seat 1 wins by naming one of four cards. Each test says where that card lies.
fn guessing(setup: &str, card: &str, more: &str) -> String {
    format!(
        "local game = {{ players = 2, moves = {{ 1, 2, 3, 4 }} }}
         local function shuffled() return lab.deal({{ 1, 2, 3, 4 }}, 4) end
         function game.setup() local s = {{ seat = 1 }}; {setup}; return s end
         function game.play(s, move) s.right, s.seat = move == {card}, nil end
         function game.score(s, seat) return if (seat == 1) == (s.right == true) then 1 else 0 end
         {more}
         return game"
    )
}

#[track_caller]
fn assert_seat_1_wins(script: &str, exact: f64) {
    let lab = Lab::scripted(script, LEARNED);
    lab.run(&[]);
    lab.table("summary")[0].assert_near("seat1_win_rate", exact, 0.0, 1.0, 0.005);
}

const DEALT: &str = "s.pool = { 1, 2, 3, 4 }; s.hands = { {}, lab.deal(s.pool, 1) }; s.shown = {}";

#[test]
fn it_reads_an_open_hand_but_not_a_hidden_one() {
    assert_seat_1_wins(&guessing(DEALT, "s.hands[2][1]", "game.face_up = { 'hands' }"), 1.0);
    let hide = "function game.hide(s, seat) lab.hide_hands(s.hands, seat, s.pool) end";
    assert_seat_1_wins(&guessing(DEALT, "s.hands[2][1]", hide), 0.25);
    let cheats = "game.features = { peek = function(s) return s.hands[2][1] end }
        game.move_features = { hits = function(s, move) return move == s.hands[2][1] end }";
    assert_seat_1_wins(&guessing(DEALT, "s.hands[2][1]", &format!("{hide}\n{cheats}")), 0.25);
}

#[test]
fn it_uses_a_card_that_it_was_shown() {
    let shown = format!("{DEALT}; if lab.chance(0.5) then lab.show(s.shown, 1, 2, s.hands[2][1]) end");
    let hide = "function game.hide(s, seat) lab.hide_unseen(s.shown, s.hands, seat, s.pool) end";
    assert_seat_1_wins(&guessing(&shown, "s.hands[2][1]", hide), 0.5 + 0.5 * 0.25);

    // Here nothing but `hide` says what was shown.
    let peeked = "s.secret = lab.roll(4); s.peeked = lab.chance(0.6)";
    let hide = "function game.hide(s) if not s.peeked then s.secret = lab.roll(4) end end";
    assert_seat_1_wins(&guessing(peeked, "s.secret", hide), 0.6 + 0.4 * 0.25);
}

#[test]
fn it_reads_the_order_of_a_list_unless_hide_redraws_it() {
    let deck = |more: &str| guessing("s.deck = shuffled()", "s.deck[4]", more);
    assert_seat_1_wins(&deck("game.face_up = true"), 1.0);
    assert_seat_1_wins(&deck("function game.hide(s) lab.hide_piles(s.deck) end"), 0.25);
    let under_the_top =
        "function game.hide(s) local top = table.remove(s.deck); lab.hide_piles(s.deck); s.deck[4] = top end";
    assert_seat_1_wins(&deck(under_the_top), 1.0);
}

#[test]
fn it_reads_a_long_row_that_is_used_up_from_either_end() {
    for (taken, second) in [("table.remove(s.row)", "s.row[#s.row - 1]"), ("table.remove(s.row, 1)", "s.row[2]")] {
        let play = format!(
            "game.face_up = true
             function game.play(s, move) if #s.row == 12 then {taken} else s.right, s.seat = move == {second}, nil end end"
        );
        assert_seat_1_wins(&guessing("s.row = lab.each(12, function() return lab.roll(4) end)", "0", &play), 1.0);
    }
}

/// The pile's last card is open only to seat 2, which makes the last of a game's many decisions.
#[test]
fn it_sees_what_is_seldom_open() {
    let script = "local game = { players = 2 }
        function game.setup() return { seat = 1, left = 1, pile = { lab.roll(2), lab.roll(2), lab.roll(2) } } end
        function game.moves() return { 1, 2 } end
        function game.play(s, move)
            if s.seat == 2 then s.right, s.seat = move == s.pile[3], nil
            else s.left += 1; s.seat = if s.left > 10 then 2 else 1 end
        end
        function game.score(s, seat) return if (seat == 2) == (s.right == true) then 1 else 0 end
        function game.hide(s, seat) for place = 1, 4 - seat do s.pile[place] = lab.roll(2) end end
        return game";
    let lab = Lab::scripted(
        script,
        "games = 500\nagents.learned.games = 3000\nagents.learned.trainings = 1\ntable.agents = ['learned']",
    );
    lab.run(&[]);
    assert_eq!(lab.table("summary")[0].number("seat2_win_rate"), 1.0);
}

#[test]
fn a_saved_player_cannot_read_what_has_since_been_hidden() {
    let cheats = "game.features = { peek = function(s) return s.secret end }
        game.move_features = { hits = function(s, move) return move == s.secret end }";
    let script = |more: &str| guessing("s.secret = lab.roll(4)", "s.secret", &format!("{cheats}\n{more}"));
    let lab = Lab::scripted(&script("game.face_up = true"), "agents.learned.games = 3000");
    lab.succeed(&["train", "x.toml", "--save", "ace.bot"]);
    lab.write("x.toml", "game = 'g.luau'\ngames = 2000\nagents.learned.file = 'ace.bot'\ntable.agents = ['learned']");
    lab.run(&[]);
    assert_eq!(lab.table("summary")[0].number("seat1_win_rate"), 1.0);
    lab.write("g.luau", script("function game.hide(s) s.secret = lab.roll(4) end"));
    lab.run(&[]);
    lab.table("summary")[0].assert_near("seat1_win_rate", 0.25, 0.0, 1.0, 0.005);
}

/// Each seat in turn takes one of three stalls, of which one has a coin.
#[test]
fn a_list_that_is_as_long_as_the_table_is_read_by_place_too() {
    let script = "local game = { players = 3, moves = { 1, 2, 3 }, face_up = true }
        local function stock() return lab.deal({ 0, 0, 1 }, 3) end
        function game.setup() return { seat = 1, coins = { 0, 0, 0 }, stalls = stock() } end
        function game.play(s, move)
            s.coins[s.seat] += s.stalls[move]
            s.stalls, s.seat = stock(), if s.seat < 3 then s.seat + 1 else nil
        end
        function game.score(s, seat) return s.coins[seat] end
        game.metrics = { found = function(s) return s.coins[1] + s.coins[2] + s.coins[3] end }
        return game";
    let lab = Lab::scripted(
        script,
        "games = 500\nagents.learned.games = 1000\nagents.learned.trainings = 1\ntable.agents = ['learned']",
    );
    lab.run(&[]);
    assert_eq!(lab.table("summary")[0].number("found"), 3.0);
}

/// A card with an odd number wins. Two of them are on offer, one odd and one even.
fn draft(cards: u32) -> Lab {
    let script = format!(
        "local game = {{ players = 1, face_up = true }}
         function game.setup()
             return {{ seat = 1, offer = lab.deal({{ `c{{2 * lab.roll({cards} / 2)}}`, `c{{2 * lab.roll({cards} / 2) - 1}}` }}, 2) }}
         end
         function game.moves(s) return {{ {{ card = s.offer[1] }}, {{ card = s.offer[2] }} }} end
         function game.play(s, move) s.won, s.seat = tonumber(move.card:sub(2)) % 2 == 1, nil end
         function game.winners(s) return s.won end
         return game"
    );
    Lab::scripted(&script, LEARNED)
}

#[test]
fn it_tells_hundreds_of_cards_apart() {
    let lab = draft(800);
    lab.run(&[]);
    assert!(lab.table("summary")[0].number("win_rate") > 0.97, "{}", lab.read("results/x/summary.csv"));
}

#[test]
fn what_it_cannot_read_whole_is_refused_with_the_limit() {
    let fails = |lab: Lab, words: &[&str]| {
        let failed = lab.call(&["run", "x.toml"]);
        assert!(failed.status == Some(1) && words.iter().all(|words| failed.err.contains(words)), "{}", failed.err);
    };
    fails(draft(3000), &["`move.card`", "1,000 different names"]);
    for (setup, words) in [
        ("s.log = table.create(30000, 1)", ["20,000 values", "Keep logs"]),
        ("s.a = {{{{{{{{ lab.roll(4) }}}}}}}}", ["more than 8 deep", "nearer to the top"]),
        ("s.owned = { [{ name = 'mill' }] = true }", ["a table as a key", "owned[card.name]"]),
        ("s.map = lab.each(600, function() return `t{lab.roll(400)}` end)", ["100,000 inputs", "`state.map`"]),
    ] {
        fails(Lab::scripted(&guessing(setup, "1", "game.face_up = true"), LEARNED), &words);
    }
}

#[test]
fn it_answers_questions_but_learns_no_local_through_them() {
    let asking = |kept: &str| {
        let play = format!(
            "function game.play(s) local die = lab.roll(4); {kept}; s.right = lab.ask(1, {{ 1, 2, 3, 4 }}) == die; s.seat = nil end"
        );
        guessing("s.x = 0", "0", &format!("game.moves = {{ 'roll' }}\n{play}"))
    };
    assert_seat_1_wins(&asking("s.die = die"), 1.0);
    assert_seat_1_wins(&asking("s.x = 0"), 0.25);
}

/// In Nim with 21 stones and up to 3 a turn, the first player wins by leaving a multiple of 4.
#[test]
fn it_finds_the_winning_line_of_nim() {
    let nim = "local game = { players = 2, moves = { 1, 2, 3 } }
        function game.setup() return { seat = 1, stones = 21 } end
        function game.play(s, move) s.stones -= move; s.last = s.seat; s.seat = if s.stones > 0 then 3 - s.seat else nil end
        function game.winners(s) return s.last end
        game.agents = { perfect = function(s, _, moves) return if s.stones % 4 > 0 then s.stones % 4 else lab.pick(moves) end }
        return game";
    let lab = Lab::scripted(
        nim,
        "games = 500\nagents.learned.games = 8000\nagents.learned.trainings = 1\ntable = { agents = ['learned', 'perfect'], seating = 'fixed' }",
    );
    let out = lab.run(&[]).out;
    assert!(lab.table("summary")[0].number("seat1_win_rate") > 0.95, "{out}");
    assert!(
        ["trained for 8,000 games", "against random", "against perfect", "against itself after"]
            .iter()
            .all(|words| out.contains(words)),
        "{out}"
    );
}

/// Each of three seats may pay a point to give its team three. Seats 1 and 2 are a team, and win only if both pay.
#[test]
fn it_plays_for_its_team_or_for_the_table() {
    let script = |declaration: &str, winners: &str| {
        format!(
            "local game = {{ players = 3, moves = {{ 'keep', 'pay' }} }}
             function game.setup() return {{ seat = 1, points = {{ 0, 0, 1.5 }} }} end
             function game.play(s, move)
                 if move == 'pay' and s.seat < 3 then s.points[s.seat] -= 1; s.points[3 - s.seat] += 3 end
                 s.seat = if s.seat < 3 then s.seat + 1 else nil
             end
             function game.score(s, seat) return s.points[seat] end
             {declaration}
             {winners}
             return game"
        )
    };
    assert_seat_1_wins(&script("function game.team(_, seat) return if seat < 3 then 'pair' else 'lone' end", ""), 1.0);
    let lab = Lab::scripted(
        &script("game.cooperative = true", "function game.winners(s) return s.points[1] == 2 end"),
        LEARNED,
    );
    assert!(lab.run(&[]).out.contains("In its place: random"));
    assert_eq!(lab.table("summary")[0].number("win_rate"), 1.0);
}

/// A charm wins with chance 0.9, less a tenth for each coin of its price. To pass wins half the time.
#[test]
fn under_a_sweep_it_stops_buying_what_has_become_too_dear() {
    let shop = "local game = { players = 1, params = { cards = { cards = { charm = { price = 1 } } } } }
        game.moves = { { action = 'buy', card = 'charm' }, { action = 'pass' } }
        function game.setup() return { seat = 1 } end
        function game.play(s, move, rules)
            s.bought, s.seat = move.card ~= nil, nil
            s.won = lab.chance(if s.bought then 0.9 - rules.cards.charm.price / 10 else 0.5)
        end
        function game.winners(s) return s.won end
        game.metrics = { bought = function(s) return s.bought end }
        return game";
    let lab =
        Lab::scripted(shop, &format!("{LEARNED}\nsweep.rules.cards.charm.price = [0, 1, 7, 8]\ngoal.show = 'bought'"));
    assert!(lab.run(&[]).out.contains("across 4 variants"));
    let bought: Vec<f64> = lab.table("summary").iter().map(|row| row.number("bought")).collect();
    assert_eq!(bought, [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_rust_game_gives_it_features() {
    let lab = Lab::after(
        "game = 'flip7'\nplayers = 2\ngames = 2000\nreport.games = 0\nagents.learned.games = 3000\nagents.learned.trainings = 1\ntable.agents = ['learned', 'random']",
    );
    assert!(lab.table("summary")[0].number("learned_win_rate") > 0.85);
}

#[test]
fn names_of_any_kind_are_read_as_text() {
    let setup = r#"s["a\"]]\\\n鬼"] = lab.pick({ "\"); error('x') --", '狐', 'end', '' })"#;
    let card = r#"table.find({ "\"); error('x') --", '狐', 'end', '' }, s["a\"]]\\\n鬼"])"#;
    assert_seat_1_wins(&guessing(setup, card, "game.face_up = true"), 1.0);
}

#[test]
fn a_scripts_agent_may_not_take_a_name_that_the_lab_uses() {
    let refused = |agent: &str, words: &[&str]| {
        let own = format!("local function first() return 1 end\ngame.agents = {{ {agent} }}");
        Lab::scripted(&guessing("s.x = 0", "2", &own), "").refuse(&["run", "x.toml"], words);
    };
    refused("learned = first", &["agents.learned", "`my_learned`"]);
    refused("mine = { params = { avoid = 3 }, choose = first }", &["agents.mine.params.avoid", "`my_avoid`"]);
}
