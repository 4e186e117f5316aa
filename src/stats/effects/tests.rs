use lab_engine::Stream;

use super::*;

/// The masks of `count` switches.
fn masks(count: u32) -> Vec<u32> {
    (0..1 << count).collect()
}

fn on(mask: u32, switch: u32) -> f64 {
    f64::from(mask >> switch & 1)
}

fn switches(count: u32, masks: &[u32]) -> Vec<Factor> {
    let factor = |switch| Factor {
        level_of: masks.iter().map(|mask| mask >> switch & 1).collect(),
        levels: 2,
        contrast: Contrast::EachLevel,
    };
    (0..count).map(factor).collect()
}

/// The mean of games whose standard deviation is 1.
fn observed(value: f64, games: u64) -> Option<FittedVariant> {
    Some(FittedVariant {
        estimate: Estimate::with_error(value, 1.0 / (games as f64).sqrt(), Confidence::SINGLE),
        games,
    })
}

/// Effects from figures that happen to be the truth.
fn without_luck(count: u32, masks: &[u32], truth: impl Fn(u32) -> f64) -> Vec<Effect> {
    let observations: Vec<_> = masks.iter().map(|&mask| observed(truth(mask), 100)).collect();
    main_effects(&switches(count, masks), &observations)
}

#[track_caller]
fn assert_values(effects: &[Effect], expected: &[Option<f64>]) {
    let rounded = |effect: &Effect| effect.estimate().map(|estimate| (estimate.value * 1e6).round() / 1e6);
    assert_eq!(effects.iter().map(rounded).collect::<Vec<_>>(), expected);
}

/// Near enough to a standard normal.
fn sampling_variance(stream: &mut Stream) -> f64 {
    (0..12).map(|_| (stream.below(1000) as f64 + 0.5) / 1000.0).sum::<f64>() - 6.0
}

fn sample(stream: &mut Stream, mut from: Vec<u32>, count: usize) -> Vec<u32> {
    (0..count).map(|_| from.swap_remove(stream.below(from.len()))).collect()
}

/// Fails unless each effect is covered 95% of the time, less three standard errors. Gives the mean margin.
#[track_caller]
fn assert_each_covers(truths: &[f64], mut effects: impl FnMut(&mut Stream) -> Vec<Effect>) -> f64 {
    const TRIALS: usize = 400;
    let mut stream = Stream::new(7);
    let trials: Vec<Vec<Effect>> = (0..TRIALS).map(|_| effects(&mut stream)).collect();
    let mut margins = 0.0;
    for (index, &truth) in truths.iter().enumerate() {
        let estimates: Vec<Estimate> = trials.iter().map(|effects| effects[index].estimate().unwrap()).collect();
        let covered = estimates.iter().filter(|estimate| (estimate.low..=estimate.high).contains(&truth)).count();
        let coverage = covered as f64 / TRIALS as f64;
        assert!(coverage >= 0.95 - 3.0 * (0.95 * 0.05 / TRIALS as f64).sqrt(), "effect {index}: {coverage}");
        margins += estimates.iter().map(|estimate| (estimate.high - estimate.low) / 2.0).sum::<f64>();
    }
    margins / (TRIALS * truths.len()) as f64
}

#[test]
fn on_a_whole_grid_an_effect_is_a_difference_of_means_and_only_luck_is_in_doubt() {
    let effects = without_luck(3, &masks(3), |mask| on(mask, 0) + 4.0 * on(mask, 0) * on(mask, 1));
    assert_values(&effects, &[Some(3.0), Some(2.0), Some(0.0)]);
    let estimate = effects[2].estimate().unwrap();
    let error = (0.01 / 4.0 + 0.01 / 4.0f64).sqrt();
    assert!((estimate.high - 1.96 * error).abs() < 1e-4, "{estimate:?}");
}

#[test]
fn a_filter_does_not_credit_one_setting_with_the_effect_of_another() {
    let mut masks = masks(4);
    masks.retain(|&mask| on(mask, 0) <= on(mask, 1));
    assert_values(&without_luck(4, &masks, |mask| 5.0 * on(mask, 1)), &[Some(0.0), Some(5.0), Some(0.0), Some(0.0)]);
}

#[test]
fn nor_does_it_when_a_long_axis_is_cut_in_two() {
    let pairs: Vec<[u32; 2]> = (0..9).flat_map(|a| (a..9).map(move |b| [a, b])).collect();
    let factor = |side: usize| Factor {
        level_of: pairs.iter().map(|pair| pair[side]).collect(),
        levels: 9,
        contrast: Contrast::From(4),
    };
    let observations: Vec<_> = pairs.iter().map(|pair| observed(f64::from(pair[1]), 100)).collect();
    // The mean of 4 to 8, minus that of 0 to 3.
    assert_values(&main_effects(&[factor(0), factor(1)], &observations), &[Some(0.0), Some(4.5)]);
}

#[test]
fn settings_that_only_change_together_get_no_figure() {
    for apart in [0.0, 1.0] {
        let mut masks = masks(4);
        masks.retain(|&mask| (on(mask, 0) - on(mask, 2)).abs() == apart);
        let effects = without_luck(4, &masks, |mask| on(mask, 0) + 2.0 * on(mask, 3));
        assert_values(&effects, &[None, Some(0.0), None, Some(2.0)]);
    }
}

#[test]
fn a_sample_with_no_variant_to_spare_gets_no_figure() {
    assert_values(&without_luck(3, &[0, 1, 2, 4], |mask| on(mask, 0)), &[None; 3]);
    assert_values(&main_effects(&switches(1, &[0, 1]), &[None, None]), &[None]);
}

#[test]
fn one_of_a_fixed_number_is_measured_in_place_of_its_rivals() {
    let mut masks = masks(5);
    masks.retain(|mask| (mask & 0b1111).count_ones() == 2);
    let effects = without_luck(5, &masks, |mask| 3.0 * on(mask, 0) + 2.0 * on(mask, 4));
    assert_values(&effects, &[Some(3.0), Some(-1.0), Some(-1.0), Some(-1.0), Some(2.0)]);
    assert!(matches!(effects[..], [Effect::Swapped(_), .., Effect::Swapped(_), Effect::Alone(_)]));
}

fn interacting(mask: u32) -> f64 {
    on(mask, 0) - 0.5 * on(mask, 1) + 2.0 * on(mask, 2) * on(mask, 3) + 2.0 * on(mask, 0) * on(mask, 4) * on(mask, 5)
}

#[test]
fn a_samples_intervals_cover_when_interactions_outweigh_luck() {
    let margin = assert_each_covers(&[1.5, -0.5, 1.0, 1.0, 0.5, 0.5, 0.0], |stream| {
        let masks = sample(stream, masks(10), 40);
        let play = |&mask: &u32| observed(interacting(mask) + sampling_variance(stream) / 100.0, 10_000);
        let observations: Vec<_> = masks.iter().map(play).collect();
        main_effects(&switches(10, &masks), &observations)
    });
    // The interactions have a standard deviation of 0.71, which makes for a margin of about 0.53.
    assert!(margin < 0.65, "{margin}");
}

#[test]
fn the_intervals_of_a_sample_of_hands_cover() {
    let mut hands = masks(12);
    hands.retain(|mask| mask.count_ones() == 8);
    let mean = |switch, level| {
        let figures: Vec<f64> =
            hands.iter().filter(|&&mask| on(mask, switch) == level).map(|&m| interacting(m)).collect();
        figures.iter().sum::<f64>() / figures.len() as f64
    };
    let truths: Vec<f64> = (0..12).map(|switch| mean(switch, 1.0) - mean(switch, 0.0)).collect();
    assert_each_covers(&truths, |stream| {
        let masks = sample(stream, hands.clone(), 60);
        let play = |&mask: &u32| observed(interacting(mask) + sampling_variance(stream) / 10.0, 100);
        let observations: Vec<_> = masks.iter().map(play).collect();
        main_effects(&switches(12, &masks), &observations)
    });
}

/// After each heat, the half that looks nearest to `target` goes on to twice the games.
fn race(stream: &mut Stream, truths: &[f64], target: f64, mut games: u64) -> Vec<Option<FittedVariant>> {
    let mut totals = vec![0.0; truths.len()];
    let mut played = vec![0; truths.len()];
    let mut running: Vec<usize> = (0..truths.len()).collect();
    while running.len() > 2 {
        for &variant in &running {
            totals[variant] += truths[variant] * games as f64 + sampling_variance(stream) * (games as f64).sqrt();
            played[variant] += games;
        }
        let miss = |variant: usize| (totals[variant] / played[variant] as f64 - target).abs();
        running.sort_by(|&a, &b| miss(a).total_cmp(&miss(b)));
        running.truncate(running.len() / 2);
        games *= 2;
    }
    totals.iter().zip(played).map(|(total, games)| observed(total / games as f64, games)).collect()
}

#[test]
fn a_races_intervals_cover_although_it_drops_the_unlucky() {
    let masks = masks(10);
    let truths: Vec<f64> = masks.iter().map(|&mask| (interacting(mask) - 1.0) / 10.0).collect();
    // From luck that drowns the effects to interactions that drown luck; for a target, and for a maximum.
    for (target, first_heat) in [(0.0, 3), (0.0, 50), (0.0, 10_000), (9.0, 3), (9.0, 1000)] {
        assert_each_covers(&[0.15, -0.05, 0.1, 0.1, 0.05, 0.05, 0.0], |stream| {
            main_effects(&switches(10, &masks), &race(stream, &truths, target, first_heat))
        });
    }
}
