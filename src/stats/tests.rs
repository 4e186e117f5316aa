use std::collections::BTreeMap;

use lab_engine::Stream;

use super::*;

const TRIALS: usize = 3000;

fn coverage(truth: f64, mut estimate: impl FnMut(&mut Stream) -> Estimate) -> f64 {
    let mut stream = Stream::new(7);
    let covers = |estimate: &Estimate| estimate.low <= truth && truth <= estimate.high;
    (0..TRIALS).map(|_| estimate(&mut stream)).filter(covers).count() as f64 / TRIALS as f64
}

/// Fails unless `estimate` covers `truth` at least 95% of the time, less three standard errors.
fn assert_covers(what: &str, truth: f64, estimate: impl FnMut(&mut Stream) -> Estimate) {
    let coverage = coverage(truth, estimate);
    assert!(coverage >= 0.95 - 3.0 * (0.95 * 0.05 / TRIALS as f64).sqrt(), "{what}: {coverage}");
}

fn wins(stream: &mut Stream, percents: &[usize], games: usize) -> Vec<f64> {
    let seats: Vec<usize> = percents.iter().enumerate().flat_map(|(seat, &share)| vec![seat; share]).collect();
    let mut wins = vec![0.0; percents.len()];
    (0..games).for_each(|_| wins[stream.pick(&seats)] += 1.0);
    wins
}

fn moments(games: impl Iterator<Item = (f64, f64)>) -> Moments {
    games.fold(Moments { games: 0, t: 0.0, tt: 0.0, tc: 0.0, c: 0.0, cc: 0.0 }, |m, (t, c)| Moments {
        games: m.games + 1,
        t: m.t + t,
        tt: m.tt + t * t,
        tc: m.tc + t * c,
        c: m.c + c,
        cc: m.cc + c * c,
    })
}

#[test]
fn rates_match_newcombes_worked_examples() {
    // Newcombe (1998), Statistics in Medicine 17, 857: the score method with continuity correction.
    for (hits, trials, low, high) in
        [(81.0, 263.0, 0.2535, 0.3682), (15.0, 148.0, 0.0598, 0.1644), (0.0, 20.0, 0.0, 0.2005)]
    {
        let estimate = rate(hits, trials, Confidence::SINGLE).unwrap();
        assert!((estimate.low - low).abs() < 1e-4 && (estimate.high - high).abs() < 1e-4, "{estimate:?}");
    }
}

#[test]
fn quantiles_match_the_tables() {
    assert!((Confidence::SINGLE.across(5).z() - 2.576).abs() < 1e-3);
    assert!((Confidence::SINGLE.t(10) - 2.228).abs() < 1e-3);
    assert!((Confidence::SINGLE.t(1000) - 1.962).abs() < 1e-3);
}

#[test]
fn the_gap_interval_covers_fair_and_unfair_games() {
    for percents in [&[25, 25, 25, 25][..], &[50, 50], &[24, 28, 21, 27], &[97, 3], &[10; 10]] {
        let truth = (percents.iter().max().unwrap() - percents.iter().min().unwrap()) as f64 / 100.0;
        for games in [1, 5, 40, 2000] {
            assert_covers(&format!("{percents:?} over {games}"), truth, |stream| {
                gap(
                    &SideWins { wins: wins(stream, percents, games), games: games as f64 },
                    &[],
                    None,
                    Confidence::SINGLE,
                )
                .unwrap()
            });
        }
    }
}

#[test]
fn the_rate_interval_covers() {
    for (percent, games) in [(25, 10), (25, 1000), (1, 100), (99, 30)] {
        assert_covers("rate", percent as f64 / 100.0, |stream| {
            rate(wins(stream, &[percent, 100 - percent], games)[0], games as f64, Confidence::SINGLE).unwrap()
        });
    }
}

#[test]
fn means_and_medians_cover() {
    for games in [1, 3, 50, 500] {
        assert_covers("mean of a die", 3.5, |stream| {
            mean(moments((0..games).map(|_| (1.0 + stream.below(6) as f64, 1.0))), Confidence::SINGLE).unwrap()
        });
    }
    assert_covers("median of 0 to 100", 50.0, |stream| {
        let mut counts = BTreeMap::new();
        (0..200).for_each(|_| *counts.entry(stream.below(101) as u32).or_default() += 1);
        median(&counts, Confidence::SINGLE).unwrap()
    });
}

#[test]
fn a_rate_covers_when_the_trials_of_a_game_all_go_one_way() {
    assert_covers("clustered", 0.3, |stream| {
        let game = |_| {
            let hands = 1.0 + stream.below(20) as f64;
            (if stream.happens(0.3) { hands } else { 0.0 }, hands)
        };
        rate_of_ratio(moments((0..300).map(game)), Confidence::SINGLE).unwrap()
    });
}

#[test]
fn seat_targets_move_the_fair_point() {
    let estimate =
        gap(&SideWins { wins: vec![6000.0, 4000.0], games: 10_000.0 }, &[], Some(&[0.6, 0.4]), Confidence::SINGLE)
            .unwrap();
    assert!(estimate.value < 1e-12);
    assert_eq!(estimate.verdict(0.02), Verdict::Fair);
}

fn count(games: impl Iterator<Item = f64>) -> Estimate {
    amount(moments(games.map(|total| (total, 1.0))), None, true, Confidence::SINGLE).unwrap()
}

#[test]
fn counts_of_rare_events_cover_and_stay_above_zero() {
    for expected in [0.3, 1.0, 2.5, 6.0, 30.0, 120.0] {
        assert_covers(&format!("{expected} events"), expected / 1000.0, |stream| {
            let estimate = count((0..1000).map(|_| f64::from(stream.happens(expected / 1000.0))));
            assert!(estimate.low >= 0.0 && estimate.high > 0.0);
            estimate
        });
    }
}

#[test]
fn a_count_has_garwoods_interval() {
    // The exact bounds for a Poisson count, as in Pearson and Hartley's table 40.
    for (events, low, high) in [(0, 0.0, 3.69), (5, 1.62, 11.67), (20, 12.22, 30.89)] {
        let estimate = count((0..100_000).map(|game| f64::from(game < events))).times(100_000.0);
        assert!((estimate.low - low).abs() < 0.03 && (estimate.high - high).abs() < 0.03, "{estimate:?}");
    }
}

#[test]
fn heavy_tails_cover() {
    assert_covers("a jackpot of 500, one game in 200", 2.5, |stream| {
        count((0..1000).map(|_| if stream.happens(0.005) { 500.0 } else { 0.0 }))
    });
}

#[test]
fn the_top_of_a_count_holds_when_its_events_differ_in_size() {
    // An event's chance, the chance that it is a large one, and the two sizes. The typical size misses 4% of these.
    for (chance, of_large, small, large) in [(0.02, 0.2, 1.0, 10.0), (0.05, 0.1, 0.25, 5.0), (0.1, 0.05, 1.0, 50.0)] {
        let truth = chance * (of_large * large + (1.0 - of_large) * small);
        let below_the_top = coverage(truth, |stream| {
            let game = |_| match stream.happens(chance) {
                true if stream.happens(of_large) => large,
                true => small,
                false => 0.0,
            };
            Estimate { low: 0.0, ..count((0..1000).map(game)) }
        });
        assert!(below_the_top >= 0.975 - 2.0 * (0.975 * 0.025 / TRIALS as f64).sqrt(), "{large}: {below_the_top}");
    }
}

#[test]
fn the_top_of_a_count_allows_for_its_largest_event() {
    // Fay and Feuer's formula for ten events of 1 and one of 10: a gamma of mean 30 and variance 210.
    let sizes = (0..100_000).map(|game| if game == 0 { 10.0 } else { f64::from(game <= 10) });
    let high = count(sizes).high * 100_000.0;
    assert!((high - 64.4).abs() < 0.2, "{high}");
}

#[test]
fn a_long_tail_covers_as_often_as_the_manual_says() {
    for (most_heads, truth, stated) in [(6, 4.0, 0.94), (10, 6.0, 0.94)] {
        let coverage = coverage(truth, |stream| st_petersburg(stream, most_heads));
        assert!((coverage - stated).abs() < 3.0 * (stated * (1.0 - stated) / TRIALS as f64).sqrt(), "{coverage}");
    }
}

/// A stake that doubles with each head in a row.
fn st_petersburg(stream: &mut Stream, most_heads: u32) -> Estimate {
    count((0..1000).map(|_| f64::from(1 << stream.bits().trailing_ones().min(most_heads))))
}

#[test]
fn a_median_needs_six_games() {
    let of = |games| median(&BTreeMap::from([(7, games)]), Confidence::SINGLE);
    assert_eq!([of(5), of(6)], [None, Some(Estimate::exactly(7.0))]);
}
