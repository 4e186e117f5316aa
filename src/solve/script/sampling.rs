//! Random games, played by the rules as they are. They test an abstraction, and show roughly how large a game is.

use lab_engine::{Abstraction, Expandable, Expansion, PositionKey, Successor};
use rustc_hash::FxHashMap;

use super::refusal::Unsolved;

/// The test ends with the game that brings it to either of these.
const TESTED_GAMES: u64 = 40;
const TESTED_BRANCHES: usize = 20_000;
/// A count is good enough once it rests on this many positions that came up twice.
const ENOUGH_REPEATS: u64 = 30;
/// With no repeat seen, up to this many could have been expected.
const UNSEEN_REPEATS: u64 = 3;
const GAMES_AT_A_TIME: u64 = 16;

fn is_same(a: &Successor, b: &Successor) -> bool {
    match (a, b) {
        (Successor::Open(a), Successor::Open(b)) => a.key == b.key,
        (Successor::Finished(a), Successor::Finished(b)) => a == b,
        _ => false,
    }
}

/// Checks that each position of some games follows from the last. It says whether any move was left to chance.
pub(super) fn test(rules: &dyn Expandable, abstraction: &Abstraction) -> Result<bool, Unsolved> {
    let (mut tried, mut has_chance) = (0, false);
    let mut check = |expansion: &Expansion, next: &Successor| {
        let branches = || expansion.moves.iter().flat_map(|expanded| &expanded.branches);
        tried += branches().count();
        branches().any(|branch| is_same(&branch.successor, next)).then_some(tried).ok_or(Unsolved::Unfaithful)
    };
    let setup = rules.inspect(abstraction, None)?;
    for seed in 0..TESTED_GAMES {
        let game = rules.sample(abstraction, seed)?;
        if !setup.moves[0].branches.iter().any(|branch| is_same(&branch.successor, &game[0])) {
            return Err(Unsolved::Unfaithful);
        }
        // From the end, where the rules read the most.
        for step in game.windows(2).rev() {
            let Successor::Open(position) = &step[0] else { continue };
            let expansion = rules.inspect(abstraction, Some(position))?;
            has_chance |= expansion.moves.iter().any(|expanded| expanded.branches.len() > 1);
            if check(&expansion, &step[1])? > TESTED_BRANCHES {
                return Ok(has_chance);
            }
        }
    }
    Ok(has_chance)
}

/// Whether the game is shown to have more than `limit` positions, by Chao's lower bound on the number of species (1984).
///
/// It counts the second half of each game, since the first positions of any game are few.
pub(super) fn has_more_than(rules: &dyn Expandable, abstraction: &Abstraction, limit: u64) -> Result<bool, Unsolved> {
    let mut games_with: FxHashMap<PositionKey, u32> = FxHashMap::default();
    let (mut once, mut twice, mut repeats) = (0u64, 0u64, 0);
    for first in (TESTED_GAMES..).step_by(GAMES_AT_A_TIME as usize) {
        let known = games_with.len();
        for seed in first..first + GAMES_AT_A_TIME {
            let game = rules.sample(abstraction, seed)?;
            let key = |next: &Successor| if let Successor::Open(position) = next { Some(position.key) } else { None };
            let mut keys: Vec<PositionKey> = game[game.len() / 2..].iter().filter_map(key).collect();
            keys.sort_unstable();
            keys.dedup();
            for key in keys {
                let games = games_with.entry(key).or_default();
                *games += 1;
                match *games {
                    1 => once += 1,
                    2 => (once, twice, repeats) = (once - 1, twice + 1, repeats + 1),
                    3 => twice -= 1,
                    _ => {}
                }
            }
        }
        if once * once / (2 * (twice + UNSEEN_REPEATS)) > limit {
            return Ok(true);
        } else if repeats >= ENOUGH_REPEATS || games_with.len() == known {
            break;
        }
    }
    Ok(false)
}
