//! Which cards go with winning, among players at a like stage and standing.
//!
//! Moments are sorted into strata by stage, seat, agent and lead. A card's effect is how much more often
//! its users won than those in the same strata who did not use it then. The game is the sampling unit.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::sample::{STAGES, Sample};
use super::{Measure, Reading};
use crate::engine::GameInfo;
use crate::sim::Moment;
use crate::stats::{Confidence, Estimate};

/// The leads at one stage are cut into at most this many bands, of about equal numbers.
const BANDS: usize = 24;
/// A stratum counts only with this many moments to compare with.
const FEWEST_OTHERS: f64 = 5.0;
/// A card is judged only when it could be compared in this many games.
const FEWEST_GAMES: usize = 30;
const MOST_OPTIONS: usize = 200;

/// The card or the action of a moment.
type OptionOf = fn(&Moment) -> Option<u16>;

struct Observation {
    game: u32,
    stratum: u32,
    option: Option<u16>,
    won: f32,
}

fn observations(sample: &Sample, option: OptionOf) -> (Vec<Observation>, usize) {
    let moments = || {
        (0..)
            .zip(&sample.games)
            .flat_map(|(index, game)| game.trace.moments.iter().map(move |moment| (index, game, moment)))
    };
    // A stage is a share of the usual length, not of this game's, which the card may have changed.
    let steps: usize =
        sample.games.iter().filter_map(|game| game.trace.moments.last()).map(|last| last.step as usize + 1).sum();
    let stage = |moment: &Moment| (moment.step as usize * STAGES * sample.games.len() / steps.max(1)).min(2 * STAGES);
    let mut leads = vec![Vec::new(); 2 * STAGES + 1];
    moments().for_each(|(.., moment)| leads[stage(moment)].push(moment.lead));
    let cuts = |mut leads: Vec<f32>| {
        leads.sort_unstable_by(f32::total_cmp);
        (1..BANDS).filter_map(|band| leads.get(band * leads.len() / BANDS).copied()).chain([0.0]).collect::<Vec<_>>()
    };
    let cuts: Vec<Vec<f32>> = leads.into_iter().map(cuts).collect();
    let mut strata = FxHashMap::default();
    let observe = |(index, game, moment): (u32, &super::sample::Watched, &Moment)| {
        // A lead that is itself a cut, as level is and as common whole numbers are, has a band to itself.
        let band: usize = cuts[stage(moment)]
            .iter()
            .map(|&cut| usize::from(moment.lead >= cut) + usize::from(moment.lead > cut))
            .sum();
        let next = strata.len() as u32;
        let stratum =
            *strata.entry((stage(moment), band, moment.seat, game.seats[moment.seat.index()])).or_insert(next);
        Observation { game: index, stratum, option: option(moment), won: game.share(moment.seat) as f32 }
    };
    let observations = moments().map(observe).collect();
    (observations, strata.len())
}

#[derive(Clone, Copy, Default)]
struct Stratum {
    users: f64,
    user_wins: f64,
    others: f64,
    other_wins: f64,
}

/// The effect, and the games in which the option could be compared.
fn effect(
    observations: &[Observation],
    strata: usize,
    option: u16,
    confidence: Confidence,
) -> Option<(usize, Estimate)> {
    let mut sums = vec![Stratum::default(); strata];
    for seen in observations {
        let sum = &mut sums[seen.stratum as usize];
        let (count, wins) = if seen.option == Some(option) {
            (&mut sum.users, &mut sum.user_wins)
        } else {
            (&mut sum.others, &mut sum.other_wins)
        };
        (*count, *wins) = (*count + 1.0, *wins + f64::from(seen.won));
    }
    let compared = || sums.iter().filter(|sum| sum.others >= FEWEST_OTHERS);
    let users: f64 = compared().map(|sum| sum.users).sum();
    let value = compared().map(|sum| sum.user_wins - sum.users * sum.other_wins / sum.others).sum::<f64>() / users;

    // Each game's influence on the estimate, through its users and through its others.
    let (mut squares, mut games) = (0.0, 0);
    for game in observations.chunk_by(|a, b| a.game == b.game) {
        let (mut influence, mut used) = (0.0, false);
        for (seen, sum) in
            game.iter().map(|seen| (seen, sums[seen.stratum as usize])).filter(|(_, sum)| sum.others >= FEWEST_OTHERS)
        {
            let (surprise, uses) = (f64::from(seen.won) - sum.other_wins / sum.others, seen.option == Some(option));
            influence += if uses { surprise - value } else { -surprise * sum.users / sum.others };
            used |= uses;
        }
        (squares, games) = (squares + influence * influence, games + usize::from(used));
    }
    (games >= FEWEST_GAMES).then(|| (games, Estimate::with_error(value, squares.sqrt() / users, confidence)))
}

/// A game that names no cards has its actions compared instead. The intervals hold for all at once.
pub(super) fn readings(sample: &Sample, info: &GameInfo) -> Vec<Reading> {
    let (measure, names, option): (_, Vec<&String>, OptionOf) = if sample.cards.is_empty() {
        (Measure::ActionEffect, info.actions.iter().map(|action| &action.name).collect(), |moment| moment.action)
    } else {
        (Measure::CardEffect, sample.cards.iter().take(MOST_OPTIONS).collect(), |moment| moment.card)
    };
    let ((observations, strata), confidence) = (observations(sample, option), Confidence::SINGLE.across(names.len()));
    let reading = |(index, name): (usize, &String)| {
        let (games, estimate) = effect(&observations, strata, index as u16, confidence)?;
        Some(Reading::new(measure, games, Some(estimate))?.of(name))
    };
    names.into_par_iter().enumerate().filter_map(reading).collect()
}
