//! Threads, the ledger and shards all split a series into blocks, and rely on the split changing no tally.

use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use lab_experiment::{Plan, PlanSource, Trial, VariantId};
use lab_sim::Tally;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const GAMES: u64 = 24;

const SCRIPT: &str = "
local game = { players = 4, moves = { 'low', 'high' } }
function game.setup(rules) return { seat = 1, sum = lab.each(rules.players, 0), map = lab.roll(3) } end
function game.play(state, move)
    state.sum[state.seat] += lab.roll(if move == 'high' then 6 else 3)
    state.seat = if state.seat < 4 then state.seat + 1 else nil
end
function game.team(_, seat) return if seat % 2 == 1 then 'odd' else 'even' end
function game.winners(state) return if state.sum[1] + state.sum[3] > state.sum[2] + state.sum[4] then 'odd' else 'even' end
game.tags = { roll = function(state, seat) return if state.sum[seat] > 2 then 'big' else 'small' end }
game.game_tags = { map = function(state) return `map{state.map}` end }
game.metrics = { lead = function(state) return (state.sum[1] - state.sum[2]) / 3 end }
game.agents = { bold = function(_, _, moves) return moves[#moves] end }
return game";

const EXPERIMENTS: [&str; 5] = [
    "game = 'flip7'\nplayers = 3\nrules.target = 50\ntable.agents = ['heuristic', 'random']",
    "game = 'flip7'\nplayers = 2\nrules.target = 50\nagents.other.kind = 'random'\n\
     table = { seating = 'round_robin', agents = ['heuristic', 'random', 'other'] }",
    "game = 'tavern'\nplayers = 2\ntable = { seating = 'fixed', agents = ['house', 'random'] }",
    "game = 'potions'\ntable.agents = ['random']",
    "game = 'teams.luau'\ntable.agents = ['bold', 'random', 'random']",
];

static PLANS: LazyLock<[Plan; EXPERIMENTS.len()]> = LazyLock::new(|| {
    let registry = lab_games::built_in();
    EXPERIMENTS.map(|text| {
        let mut source = PlanSource::of_text("x.toml", text);
        source.texts.insert("teams.luau".to_owned(), SCRIPT.into());
        Plan::load(&source, &registry).unwrap()
    })
});

/// Ranges that cover `0..GAMES` once, in any order.
fn splits() -> impl Strategy<Value = Vec<Range<u64>>> {
    let blocks = prop::collection::btree_set(1..GAMES, 1..6).prop_map(|cuts| {
        let edges: Vec<u64> = [0].into_iter().chain(cuts).chain([GAMES]).collect();
        edges.windows(2).map(|pair| pair[0]..pair[1]).collect::<Vec<_>>()
    });
    blocks.prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 16, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_tallies_of_any_split_merge_into_that_of_the_whole(blocks in splits()) {
        for plan in PLANS.iter() {
            for series in plan.series(Trial::searched(VariantId(0))).unwrap() {
                let play = |games| plan.game.play(&series, games, &AtomicBool::new(false)).unwrap();
                let mut merged = Tally::default();
                blocks.iter().for_each(|games| merged.merge(&play(games.clone())));
                prop_assert_eq!(merged, play(0..GAMES), "{}", &plan.game.info().name);
            }
        }
    }
}
