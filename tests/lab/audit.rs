//! Slips in a script that would give a wrong answer and no error.

use crate::support::{Finished, Lab};

/// Two climbers race to a height. Each test adds its slip from line 10, where it can replace any function.
const CLIMB: &str =
    "local game = { players = 2, params = { summit = 12, gear = { cards = { rope = { weight = 2 } } } } }
    function game.setup() return { seat = 1, height = { 0, 0 }, hand = { 3, 1, 2 } } end
    function game.moves() return { 'step', 'leap' } end
    local function climb(s, move, rules)
        s.height[s.seat] += if move == 'step' then 2 else lab.roll(4)
        s.seat = if s.height[s.seat] < rules.summit then 3 - s.seat else nil
    end
    game.play, game.actions = climb, { 'step', 'leap' }
    function game.score(s, seat) return s.height[seat] end";

fn run(slip: &str, agent: &str) -> Finished {
    let experiment = format!(
        "games = 20\ntable.agents = ['{agent}']\nagents.list = {{ kind = 'priority', list = ['step if tired', 'leap'] }}"
    );
    let tired = "game.features = game.features or { tired = function() return 0 end }";
    Lab::scripted(&format!("{CLIMB}\n{slip}\n{tired}\nreturn game"), &experiment).call(&["run", "x.toml", "--quiet"])
}

#[track_caller]
fn assert_says(slip: &str, agent: &str, status: i32, words: &[&str]) {
    let finished = run(slip, agent);
    assert_eq!(finished.status, Some(status), "{slip}\n{}", finished.err);
    assert!(words.iter().all(|word| finished.err.contains(word)), "{words:?} not in {}", finished.err);
}

#[track_caller]
fn assert_passes(script: &str, agent: &str) {
    let finished = run(script, agent);
    assert_eq!((finished.status, finished.err.as_str()), (Some(0), ""), "{script}");
}

const IN_A_LOCAL: &str =
    "local wind = 0; function game.play(s, move, rules) wind += 1; s.height[1] += wind % 2; climb(s, move, rules) end";

#[test]
fn what_a_copy_shares_is_refused_when_an_agent_searches() {
    assert_says(IN_A_LOCAL, "greedy", 1, &["g.luau:10:", "outside the state"]);
    let with_pack = |pack: &str, filled: &str| {
        format!(
            "function game.setup() local n = 0; return {{ seat = 1, height = {{ 0, 0 }}, pack = {pack} }} end
            function game.play(s, move, rules) s.height[1] += ({filled}) % 2; climb(s, move, rules) end"
        )
    };
    assert_says(
        &with_pack("function() n += 1; return n end", "s.pack()"),
        "mcts",
        1,
        &["state.pack is a function (g.luau:10)"],
    );
    let frozen = with_pack("table.freeze({ {} })", "table.insert(s.pack[1], 1) or #s.pack[1]");
    assert_says(&frozen, "greedy", 1, &["state.pack[1] lies inside a frozen table"]);
}

#[test]
fn a_function_that_should_only_read_may_not_write() {
    for (slip, agent, culprit) in [
        ("game.agents = { own = function(s) s.height[2] += 1; return 'step' end }", "own", "the agent \"own\""),
        ("game.features = { tired = function(s) s.height[2] += 1; return 0 end }", "list", "a feature"),
        ("function game.moves(s) s.height[2] += 1; return { 'step' } end", "random", "`moves`"),
        ("function game.score(s, seat) s.height[2] += 1; return s.height[seat] end", "random", "`score`"),
        ("game.metrics = { m = function(s) s.height[2] += 1; return 1 end }", "random", "the metric \"m\""),
    ] {
        assert_says(slip, agent, 1, &["g.luau:10:", culprit, "changes state.height[2]"]);
    }
}

#[test]
fn games_that_are_not_really_played_are_refused() {
    assert_says("function game.turn(s) return s.player end", "random", 1, &["g.luau:10: no move is ever played"]);
    assert_says(
        "function game.play() return { seat = 2 } end",
        "random",
        1,
        &["g.luau:10: `play` returns a new state"],
    );
    let keyed = "function game.setup() local bag = {}; for n = 1, 9 do bag[{ n }] = true end; return { seat = 1, height = { 0, 0 }, bag = bag } end
        function game.play(s, move, rules) s.height[1] += next(s.bag)[1] % 3; climb(s, move, rules) end";
    assert_says(keyed, "random", 1, &["state.bag has tables for keys"]);
}

const SHUFFLED: &str =
    "function game.setup() return { seat = 1, height = { 0, 0 }, deck = lab.deal(lab.range(1, 40), 40) } end
    function game.play(s, move, rules) s.height[s.seat] += table.remove(s.deck) % 2; climb(s, move, rules) end";

#[test]
fn a_certain_slip_is_refused() {
    let peeks = "function game.hide(s) lab.hide_piles(s.deck) end
        game.agents = { own = function(s) return if s.deck[#s.deck] % 2 == 0 then 'step' else 'leap' end }";
    assert_says(
        &format!("{SHUFFLED}\n{peeks}"),
        "own",
        1,
        &["g.luau:13: the agent \"own\" reads what its seat cannot see"],
    );
    for (slip, words) in [
        ("local _ = rules.sumit", "g.luau:10: `rules.sumit` does not exist, and so is nil. Did you mean `summit`?"),
        ("local _ = rules.gear.rope.wieght", "Did you mean `weight`?"),
        ("lab.chance(25)", "g.luau:10: lab.chance(25) is always true"),
    ] {
        assert_says(
            &format!("function game.play(s, move, rules) {slip}; climb(s, move, rules) end"),
            "random",
            1,
            &[words],
        );
    }
    assert_says(
        "game.actions = nil; function game.moves() return { 'step', nil, 'leap' } end",
        "random",
        1,
        &["move 2 of `moves` is nil"],
    );
}

#[test]
fn what_may_be_meant_is_a_warning() {
    for (meant, words) in [
        ("lab.chance(s.height[1] / 3)", "is always true"),
        ("local _ = rules.gear.rope.weighs, { weighs = 1 }", "Did you mean `weight`?"),
        ("s.weighs, s.wet = rules.gear.rope.weighs, 0", "Did you mean `weight`?"),
        ("local _ = rules['summit' .. s.seat]", "Did you mean `summit`?"),
    ] {
        let script = format!("function game.play(s, move, rules) {meant}; climb(s, move, rules) end");
        assert_says(&script, "random", 0, &[words]);
    }
}

#[test]
fn sound_scripts_pass_in_silence() {
    let remembers = "function game.hide(s) lab.hide_piles(s.deck) end
        local n = 0; game.agents = { own = function() n += 1; return if n % 2 == 0 then 'step' else 'leap' end }";
    assert_passes(&format!("{SHUFFLED}\n{remembers}"), "own");
    assert_passes(IN_A_LOCAL, "random");
    assert_passes(SHUFFLED, "random");
    assert_passes(&format!("{SHUFFLED}\nfunction game.hide(s) lab.hide_piles(s.deck) end"), "greedy");
    assert_passes(&SHUFFLED.replace("table.remove", "lab.draw"), "greedy");
    assert_passes("game.agents = { own = function(s) table.sort(s.hand); return 'leap' end }", "own");
    assert_passes("function game.moves(s) s.offered = true; return { 'leap' } end", "greedy");
    assert_passes(
        "function game.play(s, move, rules) local _ = rules.extra or rules.gear.ropes; climb(s, move, rules); return s end",
        "random",
    );
    assert_passes(
        "function game.setup() return { height = { lab.roll(1000), lab.roll(1000) } } end\nfunction game.turn() end",
        "random",
    );
}

#[test]
fn a_set_of_names_has_the_same_order_in_every_run() {
    let script = "local game = { players = 2 }
        local function refill(set) for n = 1, 7 do set[`card{n}`] = n end return set end
        function game.setup() return { seat = 1, left = 60, set = refill({}), sum = { 0, 0 } } end
        function game.moves(s) local moves = {}; for name in s.set do table.insert(moves, name) end; return moves end
        function game.play(s, move)
            s.sum[s.seat] += s.set[move] * s.left
            s.set[move], s.left = nil, s.left - 1
            if not next(s.set) then refill(s.set) end
            s.seat = if s.left > 0 then 3 - s.seat else nil
        end
        function game.score(s, seat) return s.sum[seat] end
        game.metrics = { first = function(s) return s.sum[1] end }
        return game";
    let summary = |threads| {
        let lab = Lab::scripted(script, "games = 3000");
        lab.run(&["--threads", threads]);
        lab.table("summary")
    };
    assert_eq!(summary("1"), summary("3"));
}

#[test]
fn the_memory_limit_counts_live_data() {
    let large = "function game.setup() return { seat = 1, height = { 0, 0 }, map = buffer.create(24 * 2 ^ 20) } end
        function game.play(s, move, rules) for _ = 1, 3 do buffer.create(8 * 2 ^ 20) end; climb(s, move, rules) end";
    assert_passes(&large.replace("climb(s, move, rules)", "s.height[1] = 20; climb(s, move, rules)"), "random");
}

#[test]
fn a_misspelt_seat_is_refused() {
    let slip =
        "function game.play(s) s.height[1] += 1; s.Seat = 2; s.seat = if s.height[1] < 9 then s.seat else nil end";
    assert_says(slip, "random", 1, &["`state.Seat`", "Did you mean `seat`?"]);
}
