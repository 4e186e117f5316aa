//! What a spell is worth for the rest of the game, beyond the orders in sight.

use crate::potions::cards::Spell;
use crate::potions::features;
use crate::potions::stock::TIERS;

/// Its gain, allowing for repeats and for the trouble of gathering its cost.
pub(super) fn worth(spell: &Spell, capacity: i32) -> f32 {
    let cost: i32 = spell.delta.iter().map(|count| (-count).max(0)).sum();
    let made: i32 = spell.delta.iter().map(|&count| count.max(0)).sum();
    let gain = features::worth(spell.delta) as f32;
    if cost == 0 {
        return gain * 1.25;
    }
    // A full inventory of the right kind is rare, so each further repeat counts for less.
    let repeats = if spell.repeatable { (capacity / cost.max(made)).clamp(1, 4) } else { 1 };
    gain * [0.6, 0.95, 1.1, 1.15][repeats as usize - 1]
}

/// How unevenly a book makes and spends the tiers, from the sum of its spells' changes.
pub(super) fn imbalance(net: [i32; TIERS]) -> f32 {
    let spread = |count: i32| if count < 0 { 2.0 } else { 0.5 } * (count * count) as f32;
    net.into_iter().map(|count| spread(count - 1)).sum::<f32>().sqrt() * 4.0
}
