//! The order in which the rules list their moves decides nothing.

use crate::support::Lab;

/// Seat 1 takes one of 30 plots, of which the last three are worth `worth`. Then two dice are rolled for each seat.
const PLOTS: &str = "local game = { players = 2, face_up = true, params = { best_first = false, worth = 4 } }
    function game.setup() return { seat = 1, points = { 0, 0 } } end
    function game.moves(s, rules)
        local moves = {}
        for i = 1, if s.plot then 1 else 30 do moves[i] = if rules.best_first then 31 - i else i end
        return moves
    end
    function game.play(s, move, rules)
        if not s.plot then s.plot = move return end
        s.points, s.seat = { lab.roll() + lab.roll() + (if s.plot > 27 then rules.worth else 0), lab.roll() + lab.roll() }, nil
    end
    function game.score(s, seat) return s.points[seat] end
    game.metrics = { good = { rate = true, value = function(s) return s.plot > 27 end } }
    return game";

/// How often it takes one of those three, with them last and with them first.
fn good_plots(agent: &str, worth: u32) -> [f64; 2] {
    let experiment = format!(
        "games = 200\nsearch.confirm = 0\nrules.worth = {worth}\nagents.a = {{ {agent} }}\ntable.agents = ['a']
        sweep.rules.best_first = [false, true]\ngoal.show = 'good'"
    );
    let lab = Lab::scripted(PLOTS, &experiment);
    lab.run(&[]);
    let rows = lab.table("summary");
    [0, 1].map(|variant| rows[variant].number("good"))
}

#[test]
fn mcts_prefers_the_better_moves_equally_in_either_order() {
    let [last, first] = good_plots("kind = 'mcts', playouts = 45", 4);
    // The standard error of each is at most 0.035, and of their difference 0.05. A random pick has 0.1.
    assert!((last - first).abs() < 0.15 && last.min(first) > 0.25, "{last} and {first}");
}

#[test]
fn equal_moves_are_equally_likely() {
    for agent in ["kind = 'mcts', playouts = 35", "kind = 'greedy', samples = 1"] {
        let rates = good_plots(agent, 0);
        assert!(rates.iter().all(|rate| (rate - 0.1).abs() < 4.0 * 0.021), "{agent}: {rates:?}");
    }
}
