//! Strategies and betting plans, worked out once for all the threads and variants that share them.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use super::betting::BettingPlan;
use super::config::Blackjack;
use super::odds::{Chances, Odds, Spot};
use super::policy::Policy;
use super::table::{Payout, Table};

/// A sweep moves on from its earlier rules, so a full cache is simply cleared.
const MOST_KEPT: usize = 32;

type Cache<K, V> = LazyLock<Mutex<HashMap<K, Arc<OnceLock<Arc<V>>>>>>;

fn once<K: Eq + Hash, V>(cache: &Cache<K, V>, key: K, work_out: impl FnOnce() -> V) -> Arc<V> {
    let mut kept = cache.lock().unwrap_or_else(PoisonError::into_inner);
    if kept.len() >= MOST_KEPT && !kept.contains_key(&key) {
        kept.clear();
    }
    let slot = kept.entry(key).or_default().clone();
    drop(kept);
    slot.get_or_init(|| Arc::new(work_out())).clone()
}

pub(super) struct Strategy {
    pub chances: Chances,
    /// Where the optimal policy hits.
    pub hits: rustc_hash::FxHashSet<Spot>,
}

impl Blackjack {
    pub(super) fn strategy(&self, policy: Policy, streak: u32) -> Arc<Strategy> {
        static CACHE: Cache<(Table, Policy, Payout), Strategy> = LazyLock::new(Mutex::default);
        // The payout bears on play only where a push is weighed against a win.
        let payout =
            if self.table.ties_push && policy == Policy::Optimal { self.payout(streak) } else { Payout::new(1.0) };
        once(&CACHE, (self.table, policy, payout), || {
            let mut odds = Odds::new(self.table, policy, payout);
            Strategy { chances: odds.of_a_hand(), hits: odds.hits }
        })
    }

    pub(super) fn betting_plan(&self, policy: Policy) -> Arc<BettingPlan> {
        static CACHE: Cache<(Blackjack, Policy), BettingPlan> = LazyLock::new(Mutex::default);
        once(&CACHE, (Self { chips: 0, ..*self }, policy), || {
            let terms = |streak| (self.payout(streak), self.strategy(policy, streak).chances);
            BettingPlan::new(&(0..self.hands).map(terms).collect::<Vec<_>>(), self.max_bet)
        })
    }
}
