//! What a search asks the runner for.

use lab_engine::Value;
use lab_experiment::{Plan, Trial};

use super::block::SeriesBlock;
use super::evidence::Evidence;
use super::ledger::Fingerprint;

/// A trial, and the games that each of its line-ups should have played by the end.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub trial: Trial,
    pub games: u64,
}

/// The same for two plans only if they ask the same question of the same games. Shards store it.
pub fn identity(plan: &Plan, requests: &[Request]) -> String {
    let settings = plan.document.entries().filter(|(key, _)| *key != "lang");
    identity_of(&Value::table(settings.map(|(key, value)| (key, value.clone()))), plan, requests)
}

/// Whether a shard's identity is this plan's. Earlier releases hashed `lang` too, and their shards still merge.
pub fn has_identity(plan: &Plan, requests: &[Request], stored: &str) -> bool {
    identity(plan, requests) == stored || identity_of(&plan.document, plan, requests) == stored
}

/// The same for two runs only if they played the same games, as far as the ledger can tell.
pub fn identity_of_games(plan: &Plan, evidence: &Evidence) -> String {
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    for (&trial, observed) in &evidence.observed {
        for block in SeriesBlock::of_trial(plan, trial, plan.series(trial).unwrap_or_default(), &(0..0)) {
            hash.update(format!("{} {}", block.fingerprint.stored_text(), observed.tally.games).as_bytes());
        }
    }
    format!("{:032x}", hash.digest128())
}

fn identity_of(document: &Value, plan: &Plan, requests: &[Request]) -> String {
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    hash.update(document.to_string().as_bytes());
    for &Request { trial, games } in requests {
        for fingerprint in Fingerprint::uncorrected(plan.game.info(), &plan.series(trial).unwrap_or_default()) {
            hash.update(format!("{} 0..{games}", fingerprint.stored_text()).as_bytes());
        }
    }
    format!("{:032x}", hash.digest128())
}
