//! Nothing that a script keeps at its top level carries over from one game to the next.

use crate::support::Lab;

/// Each game counts its three moves with `count`, which the top level defines, and the metric is what that last gave.
fn mean_count(top_level: &str) -> f64 {
    let script = format!(
        "{top_level}
        return {{
            moves = {{ 1, 2 }},
            setup = function() return {{ seat = 1, made = 0 }} end,
            play = function(state)
                state.made += 1
                state.counted = count(state)
                state.seat = if state.made < 3 then 3 - state.seat else nil
            end,
            score = function() return 0 end,
            metrics = {{ counted = function(state) return state.counted end }},
        }}"
    );
    let lab = Lab::scripted(&script, "games = 600");
    lab.run(&["--per-game"]);
    let row = &lab.table("summary")[0];
    assert_eq!(row.text("games"), "600");
    row.number("counted")
}

#[test]
fn every_game_starts_from_the_top_level_as_it_was() {
    for top_level in [
        "local n = 0 local function count() n += 1 return n end",
        "n = 0 function count() n += 1 return n end",
        "function count() n = (n or 0) + 1 return n end",
        "local log = {} local function count() table.insert(log, 1) return #log end",
        "local cards = { { used = 0 } } local function count() cards[1].used += 1 return cards[1].used end",
        "local count = (function() local n = 0 return function() n += 1 return n end end)()",
        "local t = setmetatable({}, { __index = { inner = { 0 } } }) local function count() t.inner[1] += 1 return t.inner[1] end",
        "local b = buffer.create(1) local function count() buffer.writeu8(b, 0, buffer.readu8(b, 0) + 1) return buffer.readu8(b, 0) end",
        "local t = { 0 } local function count() pcall(function() t[1] += 1 end) return t[1] end",
        "local digits = string.gmatch('123456', '%d') local function count() return tonumber(digits()) end",
        // Only a rare game writes to it, in the middle of a block.
        "local t = { 0 } local function count(state) if state.made == 3 and lab.roll(50) == 1 then t[1] += 1 return 2 + t[1] end return state.made + t[1] end",
    ] {
        assert_eq!(mean_count(top_level), 3.0, "{top_level}");
    }
}
