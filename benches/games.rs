//! Games a second on one thread, for each game and for priority lists beside their built-in twins.
//! Then the nodes a second of the Potions beam search.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const GAMES: u64 = 20_000;
const HEURISTIC: &str = "['hit if second_chance', 'stay if sum >= 27', 'hit']";
const CAUTIOUS: &str = "['hit if second_chance or numbers == 0', 'stay if score > 30 or risk > 0.1', 'hit']";

const STYLES: &str = "[agents.house.styles]
a.order = ['cook', 'harvest', 'research', 'develop', 'move']
b.order = ['cook', 'harvest', 'develop', 'research', 'move']
c.order = ['cook', 'research', 'harvest', 'move', 'develop']
d.order = ['cook', 'harvest', 'move', 'research', 'develop']";
const THRESHOLDS: &str =
    "agents.heuristic.styles = { a.threshold = 21, b.threshold = 24, c.threshold = 27, d.threshold = 30 }";

fn games(criterion: &mut Criterion) {
    let built_in = |players, agent| format!("game = 'flip7'\nplayers = {players}\ntable.agents = ['{agent}']");
    let listed = |players, list| format!("{}\nagents.priority.list = {list}", built_in(players, "priority"));
    let styles =
        |seating| format!("game = 'tavern'\ntable = {{ agents = ['house'], seating = '{seating}' }}\n{STYLES}");
    let bots = |seating| {
        format!(
            "game = 'flip7'\nplayers = 4\ntable = {{ agents = ['heuristic'], seating = '{seating}' }}\n{THRESHOLDS}"
        )
    };
    let catalog = lab::Catalog::built_in();
    let mut group = criterion.benchmark_group("games");
    group.throughput(Throughput::Elements(GAMES)).sample_size(20);
    for (name, experiment) in [
        ("tavern, 4 house", "game = 'tavern'".to_owned()),
        ("tavern, 4 styles in turn", styles("rotate")),
        ("tavern, a crowd of those", styles("crowd")),
        ("flip7, 4 bots in turn", bots("rotate")),
        ("flip7, a crowd of those", bots("crowd")),
        ("flip7, 2 heuristic", built_in(2, "heuristic")),
        ("flip7, 4 heuristic", built_in(4, "heuristic")),
        ("flip7, 4 heuristic as a list", listed(4, HEURISTIC)),
        ("flip7, 4 cautious", built_in(4, "cautious")),
        ("flip7, 4 cautious as a list", listed(4, CAUTIOUS)),
        ("flip7, 4 expected_value", built_in(4, "expected_value")),
        ("blackjack, optimal", "game = 'blackjack'".to_owned()),
        ("potions, 2 first_order", "game = 'potions'".to_owned()),
        ("second_best, 2 random", "game = 'second_best'\ntable.agents = ['random']".to_owned()),
        ("pig.luau, 4 random", "game = 'experiments/pig.luau'\ntable.agents = ['random']".to_owned()),
        ("derby.luau, 2 chaser", "game = 'experiments/derby.luau'".to_owned()),
        ("tricks.luau, 3 steady", "game = 'experiments/tricks.luau'".to_owned()),
    ] {
        let experiment = format!("games = {GAMES}\n{experiment}");
        group.bench_function(name, |bencher| bencher.iter(|| catalog.play(&experiment).unwrap()));
    }
    group.finish();
}

/// One decision from each of ten openings. With no end in sight, the search spends its whole budget.
fn beam(criterion: &mut Criterion) {
    const NODES: u64 = 200_000;
    let experiment = format!(
        "game = 'potions'\ngames = 10\nrules.max_turns = 1\ntable.agents = ['beam', 'first_order']\n\
         agents.beam = {{ nodes = {NODES}, width = 2000, depth = 200, ending = 0 }}"
    );
    let (catalog, mut group) = (lab::Catalog::built_in(), criterion.benchmark_group("beam"));
    group.throughput(Throughput::Elements(10 * NODES)).sample_size(20);
    group.bench_function("nodes", |bencher| bencher.iter(|| catalog.play(&experiment).unwrap()));
    group.finish();
}

criterion_group!(benches, games, beam);
criterion_main!(benches);
