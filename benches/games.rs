//! Games a second on one thread, for each game and for priority lists beside their built-in twins.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const GAMES: u64 = 20_000;
const HEURISTIC: &str = "['hit if second_chance', 'stay if sum >= 27', 'hit']";
const CAUTIOUS: &str = "['hit if second_chance or numbers == 0', 'stay if score > 30 or risk > 0.1', 'hit']";

fn games(criterion: &mut Criterion) {
    let built_in = |players, agent| format!("game = 'flip7'\nplayers = {players}\ntable.agents = ['{agent}']");
    let listed = |players, list| format!("{}\nagents.priority.list = {list}", built_in(players, "priority"));
    let catalog = lab::Catalog::built_in();
    let mut group = criterion.benchmark_group("games");
    group.throughput(Throughput::Elements(GAMES)).sample_size(20);
    for (name, experiment) in [
        ("tavern, 4 house", "game = 'tavern'".to_owned()),
        ("flip7, 2 heuristic", built_in(2, "heuristic")),
        ("flip7, 4 heuristic", built_in(4, "heuristic")),
        ("flip7, 4 heuristic as a list", listed(4, HEURISTIC)),
        ("flip7, 4 cautious", built_in(4, "cautious")),
        ("flip7, 4 cautious as a list", listed(4, CAUTIOUS)),
        ("flip7, 4 expected_value", built_in(4, "expected_value")),
        ("pig.luau, 4 random", "game = 'experiments/pig.luau'\ntable.agents = ['random']".to_owned()),
    ] {
        let experiment = format!("games = {GAMES}\n{experiment}");
        group.bench_function(name, |bencher| bencher.iter(|| catalog.play(&experiment).unwrap()));
    }
    group.finish();
}

criterion_group!(benches, games);
criterion_main!(benches);
