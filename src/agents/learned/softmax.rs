//! From logits to probabilities, and from those to a choice.

use lab_engine::Stream;

/// Beyond this, a probability would be too small for the processor to handle at speed.
const MAX_LOGIT_GAP: f32 = 20.0;

/// For `-MAX_LOGIT_GAP` to 0, within about a part in a million. Unlike a library's it has no branch, so loops of it are
/// vectorised.
#[inline(always)]
fn exp(logit: f32) -> f32 {
    const ROUNDER: f32 = 12_582_912.0;
    let shifted = logit * std::f32::consts::LOG2_E + ROUNDER;
    let rest = logit - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let series =
        [120.0, 24.0, 6.0, 2.0, 1.0, 1.0].iter().fold(1.0 / 720.0, |sum, factorial| sum * rest + 1.0 / factorial);
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

/// Turns logits into probabilities.
#[inline(always)]
pub(super) fn softmax(logits: &mut [f32]) {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = exp((*logit - top).max(-MAX_LOGIT_GAP)));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}

#[inline]
pub(super) fn uniform(luck: &mut Stream) -> f32 {
    const STEPS: usize = 1 << 24;
    luck.below(STEPS) as f32 / STEPS as f32
}

/// Min-p sampling (Nguyen and others, 2024): a choice is dropped if its probability is below `min_p` of the highest.
#[inline]
pub(super) fn sample(probabilities: &[f32], min_p: f32, luck: &mut Stream) -> usize {
    let least = min_p * probabilities.iter().copied().fold(0.0, f32::max);
    let kept = || probabilities.iter().enumerate().filter(|&(_, &probability)| probability >= least);
    let mut left = kept().map(|(_, probability)| probability).sum::<f32>() * uniform(luck);
    let mut drawn = 0;
    for (choice, probability) in kept() {
        drawn = choice;
        left -= probability;
        if left < 0.0 {
            break;
        }
    }
    drawn
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_agrees_with_the_librarys() {
        for logit in (0..=2000).map(|step| step as f32 / -100.0) {
            assert!((super::exp(logit) / logit.exp() - 1.0).abs() < 3e-6, "{logit}");
        }
    }
}
