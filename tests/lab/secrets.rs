//! What a seat knows: all but what `hide` writes. A script that leaves a part in doubt is refused.

use lab::engine::Stream;

use crate::support::Lab;

/// A way to keep a secret of two values in the state.
struct Shape {
    /// Stores `c`, which is 1 or 2, in `s`.
    put: &'static str,
    /// Gives it back.
    get: &'static str,
}

const SHAPES: [Shape; 10] = [
    Shape { put: "s.x = c", get: "s.x" },
    Shape { put: "s.x = c == 1", get: "if s.x then 1 else 2" },
    Shape { put: "s.x = if c == 1 then true else nil", get: "if s.x then 1 else 2" },
    Shape { put: "s.x = ({ 'heads', 'tails' })[c]", get: "if s.x == 'heads' then 1 else 2" },
    Shape { put: "s.x = table.create(c, 'card')", get: "#s.x" },
    Shape { put: "s.x = { [({ 'ace', 'king' })[c]] = true }", get: "if s.x.ace then 1 else 2" },
    Shape { put: "s.x = { { face = c, id = 7 } }", get: "s.x[1].face" },
    Shape { put: "s.x = s.x or { 0, 0 }; s.x[1] = c", get: "s.x[1]" },
    Shape { put: "s.x = { a = { b = { c = c } } }", get: "s.x.a.b.c" },
    Shape { put: "s.x = s.x or {}; table.clear(s.x); table.insert(s.x, c); table.insert(s.x, 3 - c)", get: "s.x[1]" },
];

/// When the secret is made, and how seat 2 comes to guess it.
#[derive(Clone, Copy, Debug)]
enum Timing {
    Dealt,
    Picked,
    /// Read into a local before this many dice are rolled, and the guess is asked for.
    Asked(usize),
}

/// Seat 2 wins by guessing the secret.
fn guessing_game(shape: &Shape, timing: Timing, declaration: &str) -> String {
    let Shape { put, get } = shape;
    let (first_seat, play) = match timing {
        Timing::Dealt => (2, format!("s.right = move == ({get})")),
        Timing::Picked => {
            (1, format!("if s.seat == 1 then put(s, move); s.seat = 2; return end s.right = move == ({get})"))
        }
        Timing::Asked(dice) => (
            1,
            format!(
                "local held = {get}; for _ = 1, {dice} do s.sum += lab.roll() end s.right = lab.ask(2, {{ 1, 2 }}) == held"
            ),
        ),
    };
    format!(
        "local game = {{ players = 2, moves = {{ 1, 2 }} }}
        local function put(s, c) {put} end
        function game.setup() local s = {{ seat = {first_seat}, sum = 0 }}; put(s, lab.roll(2)); return s end
        function game.play(s, move) {play}; s.seat = nil end
        function game.score(s, seat) return if s.seat == nil and s.right == (seat == 2) then 1 else 0 end
        {declaration}
        return game"
    )
}

const HIDDEN: &str = "function game.hide(s, seat) if seat == 2 then put(s, lab.roll(2)) end end";

fn guesser(kind: &str) -> String {
    let settings = match kind {
        "learned" => "games = 1500, trainings = 1",
        "mcts" => "playouts = 12",
        _ => "samples = 2",
    };
    format!(
        "games = 300\nagents.{kind} = {{ {settings} }}\ntable = {{ seating = 'fixed', agents = ['random', '{kind}'] }}"
    )
}

#[test]
fn no_general_agent_uses_a_secret_of_any_shape_and_each_uses_what_is_face_up() {
    let mut stream = Stream::new(1);
    for (index, shape) in SHAPES.iter().enumerate() {
        // A training takes a second or two, so every other shape has one.
        for kind in ["greedy", "mcts"].into_iter().chain((index % 2 == 0).then_some("learned")) {
            let asked = Timing::Asked(stream.below(4));
            let timing = stream.pick(&[Timing::Dealt, Timing::Picked, asked]);
            let wins = |declaration| {
                let lab = Lab::scripted(&guessing_game(shape, timing, declaration), &guesser(kind));
                lab.run(&[]);
                lab.table("summary")[0].number("seat2_win_rate")
            };
            let (hidden, shown) = (wins(HIDDEN), wins("game.face_up = { 'x' }"));
            let error = (0.25f64 / 300.0).sqrt();
            assert!((hidden - 0.5).abs() < 4.0 * error, "{kind}, {timing:?}, `{}`: {hidden}", shape.put);
            assert!(shown > 0.95, "{kind}, {timing:?}, `{}`, face up: {shown}", shape.put);
        }
    }
}

/// The two lines that a refusal offers: that the parts are face up, and that they are secret.
fn offered_lines(script: &str, part: &str) -> [String; 2] {
    let refused = Lab::scripted(script, &guesser("greedy")).call(&["run", "x.toml"]);
    assert!(refused.status == Some(1) && refused.err.contains(part), "{script}\n{}", refused.err);
    let lines: Vec<String> =
        refused.err.lines().filter_map(|line| line.strip_prefix("    ")).map(str::to_owned).collect();
    lines.try_into().unwrap()
}

fn with_line(script: &str, line: &str) -> String {
    script.replace("return game", &format!("{line}\nreturn game"))
}

/// Seat 2 wins `honest` of the games with the offered `hide`, and all of them with the offered `face_up`.
#[track_caller]
fn assert_cured(script: &str, part: &str, honest: f64) {
    let [face_up, hide] = offered_lines(script, part);
    let summary = |line: &str| {
        let lab = Lab::scripted(&with_line(script, line), &guesser("greedy"));
        lab.run(&[]);
        lab.table("summary").remove(0)
    };
    summary(&hide).assert_exactly("seat2_win_rate", honest);
    assert_eq!(summary(&face_up).number("seat2_win_rate"), 1.0, "{face_up}");
}

/// Seat 1 makes any move, which runs `first`. Seat 2 then wins by naming `answer`, one of four.
fn naming_game(fields: &str, first: &str, answer: &str) -> String {
    format!(
        "local game = {{ players = 2, moves = {{ 1, 2, 3, 4 }} }}
        function game.setup() local deck = lab.range(1, 4); return {{ seat = 1, {fields} }} end
        function game.play(s, move)
            if s.seat == 1 then {first}; s.seat = 2 else s.right = move == {answer}; s.seat = nil end
        end
        function game.score(s, seat) return if s.seat == nil and s.right == (seat == 2) then 1 else 0 end
        return game"
    )
}

#[test]
fn a_forgotten_hide_is_refused_and_either_offered_line_cures_it() {
    for shape in &SHAPES[..4] {
        assert_cured(&guessing_game(shape, Timing::Dealt, ""), "state.x, which chance deals", 0.5);
    }
    let idle = "s.done = true";
    let hands = "deck = deck, hands = { lab.deal(deck, 1), lab.deal(deck, 1) }";
    assert_cured(&naming_game(hands, idle, "s.hands[1][1]"), "state.hands", 1.0 / 3.0);
    let records = "deck = deck, p = { { card = lab.draw(deck), coins = 2 }, { card = lab.draw(deck), coins = 2 } }";
    assert_cured(&naming_game(records, idle, "s.p[1].card"), "state.p.card", 1.0 / 3.0);
    let cards = "local deck = lab.each(4, function(rank) return { rank = rank } end); return";
    for (fields, answer) in
        [(hands, "s.hands[1][1].rank"), ("deck = deck, card = { lab.draw(deck), lab.draw(deck) }", "s.card[1].rank")]
    {
        let script = naming_game(fields, idle, answer).replace("local deck = lab.range(1, 4); return", cards);
        assert_cured(&script, "which chance deals", 1.0 / 3.0);
    }
    let shuffled = naming_game("deck = deck, card = { table.remove(deck), table.remove(deck) }", idle, "s.card[1]");
    let [_, hide] = offered_lines(&shuffled.replace("lab.range(1, 4)", "lab.deal(lab.range(1, 9), 9)"), "state.card");
    assert!(hide.contains("lab.draw(state.deck)") && hide.contains("lab.hide_piles(state.deck)"), "{hide}");
    let draws = "table.insert(s.hands[1], lab.draw(s.deck))";
    assert_cured(&naming_game("deck = deck, hands = { {}, {} }", draws, "s.hands[1][1]"), "keeps drawn cards", 0.25);
    assert_cured(&naming_game("picks = {}", "s.picks[1] = move", "s.picks[1]"), "state.picks, which holds", 0.25);
    assert_cured(&naming_game("pick = 0", "s.pick = move", "s.pick"), "state.pick, which holds", 0.25);
}

#[test]
fn a_script_that_returns_its_table_unnamed_is_offered_fields() {
    let script = "return { players = 2, moves = { 1, 2 },
        setup = function() return { seat = 2, coin = lab.roll(2) } end,
        play = function(s, move) s.right, s.seat = move == s.coin, nil end,
        score = function(s, seat) return if s.seat == nil and s.right == (seat == 2) then 1 else 0 end,
    }";
    for (line, wins) in offered_lines(script, "state.coin").into_iter().zip([1.0, 0.5]) {
        let lab = Lab::scripted(&script.replacen("return {", &format!("return {{\n{line}\n"), 1), &guesser("greedy"));
        lab.run(&[]);
        lab.table("summary")[0].assert_exactly("seat2_win_rate", wins);
    }
}

#[test]
fn a_rare_deal_is_doubted_too() {
    offered_lines(&naming_game("trap = lab.roll(5000) == 1", "s.done = true", "1"), "state.trap");
}

#[test]
fn the_order_of_a_shuffled_pile_is_doubted_even_with_a_hide() {
    for taken in ["table.remove(s.pile)", "table.remove(s.pile, 1)"] {
        let script = format!(
            "local game = {{ players = 2, moves = {{ 'odd', 'even' }} }}
            function game.setup() return {{ seat = 1, hits = {{ 0, 0 }}, pile = lab.deal(lab.range(1, 12), 12) }} end
            function game.play(s, move)
                s.hits[s.seat] += if ({taken} % 2 == 1) == (move == 'odd') then 1 else 0
                s.seat = if #s.pile > 6 then 3 - s.seat else nil
            end
            function game.score(s, seat) return s.hits[seat] end
            game.metrics = {{ hits = function(s) return s.hits[2] end }}
            function game.hide(state) HIDE end
            return game"
        );
        let [face_up, shuffle] = offered_lines(&script.replace("HIDE", ""), "the order of state.pile");
        let hits = |script: &str| {
            let lab = Lab::scripted(script, &guesser("greedy"));
            lab.run(&[]);
            lab.table("summary")[0].number("hits")
        };
        assert_eq!(hits(&with_line(&script.replace("HIDE", ""), &face_up)), 3.0);
        assert!(hits(&script.replace("HIDE", &shuffle)) < 2.0);
        assert!(hits(&script.replace("HIDE", "lab.hide_piles(state.pile)")) < 2.0);
    }
}

#[test]
fn what_is_unmistakably_open_needs_no_edit() {
    let script = "local game = { players = 2 }
        function game.setup()
            local deck, first = lab.range(1, 20), lab.roll(2)
            return { seat = first, first = first, deck = deck, market = lab.deal(deck, 3), points = { 0, 0 }, wind = lab.roll(3) }
        end
        function game.moves(s) return table.clone(s.market) end
        function game.play(s, card)
            s.points[s.seat] += card + lab.roll() + s.wind
            s.market[table.find(s.market, card)] = lab.draw(s.deck)
            s.seat = if #s.deck > 10 then 3 - s.seat else nil
        end
        function game.score(s, seat) return s.points[seat] end
        game.features = { wind = function(s) return s.wind end }
        return game";
    Lab::scripted(script, &guesser("greedy")).run(&[]);
}

#[test]
fn only_those_who_could_peek_are_kept_from_a_doubtful_script() {
    let lab = Lab::scripted(&guessing_game(&SHAPES[0], Timing::Dealt, ""), "games = 50\nreport.challenge = true");
    let finished = lab.run(&[]);
    assert!(
        finished.err.contains("leaves out `report.challenge`") && finished.err.contains("state.x"),
        "{}",
        finished.err
    );
    assert!(!finished.err.contains("Training"), "{}", finished.err);
    assert!(lab.call(&["train", "x.toml"]).err.contains("state.x"));
    lab.write("g.luau", guessing_game(&SHAPES[0], Timing::Dealt, "game.face_up = 'x'"));
    lab.refuse(&["run", "x.toml"], &["face_up", "a list of names"]);
}

fn view(fields: &str, hide: &str, game: usize) -> String {
    let script =
        with_line(&naming_game(fields, "s.done = true", "1"), &format!("function game.hide(s, seat) {hide} end"));
    let told = Lab::scripted(&script, "").type_in(&["play", "x.toml", "--seat", "1", "--game", &game.to_string()], "");
    told.lines().find(|line| line.contains("seat=1")).unwrap_or_else(|| panic!("{told}")).to_owned()
}

#[test]
fn a_view_leaves_out_what_hide_writes_whether_or_not_that_changes_it() {
    for game in 0..4 {
        for (fields, hide, expected) in [
            ("trap = lab.roll(2) == 1", "s.trap = lab.roll(9000) == 1", "seat=1, trap=?"),
            ("trap = lab.roll(2) == 1 or nil", "s.trap = lab.roll(9000) == 1 or nil", "seat=1, trap=?"),
            (
                "x = { 5, lab.roll(2) }",
                "for i in ipairs(s.x) do if i ~= seat then s.x[i] = 1 end end",
                "seat=1, x=(5, ?)",
            ),
            ("x = table.create(lab.roll(2), 0)", "s.x = table.create(lab.roll(2), 0)", "seat=1, x=?"),
            ("x = { { 7 }, { lab.roll(2) } }", "lab.hide_hands(s.x, seat)", "seat=1, x=((7), (1 hidden))"),
        ] {
            assert_eq!(view(fields, hide, game), expected);
        }
    }
}

fn assert_honest(first: &str, hide: &str) {
    let script = format!(
        "local game = {{ players = 2, moves = {{ 'go' }} }}
        function game.setup()
            local deck = lab.range(1, 30)
            return {{ seat = 1, deck = deck, hand = lab.deal(deck, 6), coin = lab.roll(2), open = {{}} }}
        end
        function game.play(s) {first}; s.right = lab.ask(2, {{ 1, 2 }}) == held; s.seat = nil end
        function game.score(s, seat) return if s.seat == nil and s.right == (seat == 2) then 1 else 0 end
        function game.hide(s) s.coin = lab.roll(2); {hide} end
        return game"
    );
    let lab = Lab::scripted(&script, &guesser("greedy").replace("300", "60"));
    lab.run(&[]);
    lab.table("summary")[0].assert_exactly("seat2_win_rate", 0.5);
}

#[test]
fn a_secret_in_a_local_stays_secret_however_much_has_happened_since() {
    let dice = "for i = 1, 70 do s.open[i] = lab.roll() end";
    let hide = "lab.hide_piles(s.hand, s.deck)";
    assert_honest(&format!("local held = lab.ask(1, {{ 1, 2 }}); {dice}"), hide);
    assert_honest(&format!("local held = lab.roll(2); {dice}"), hide);
    assert_honest("local held = s.coin; s.open = table.clone(s.hand)", hide);
}
