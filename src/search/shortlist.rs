//! Which variants most deserve more games.

use indexmap::IndexSet;

use super::standing::{Judge, SEARCH, Standing, Support, by_value};
use lab_experiment::VariantId;
use lab_stats::Confidence;

/// What puts a variant behind the others whatever its figure. The least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Handicap {
    /// A worst case over fewer tables is an easier test.
    tables_missed: usize,
    fails_require: bool,
}

impl Handicap {
    fn of(standing: &Standing) -> Self {
        Self { tables_missed: standing.tables_missed, fails_require: standing.required == Support::Refuted }
    }
}

impl Judge<'_> {
    /// The `keep` variants of `field` that most deserve more games.
    ///
    /// A strict cut at a threshold would drop the best borderline variants, and a loose one would keep
    /// only those. So places go in turn to the best that are shown to pass, likely to, and not ruled out.
    pub fn shortlist(&self, field: &[VariantId], keep: usize) -> Vec<VariantId> {
        let allowed: Vec<VariantId> = field.iter().copied().filter(|&id| self.is_allowed(id)).collect();
        let field = if allowed.is_empty() { field } else { &allowed };
        let mut standings: Vec<Standing> =
            field.iter().filter_map(|&id| self.standing(id, SEARCH, Confidence::SINGLE)).collect();
        standings.sort_by(|a, b| Handicap::of(a).cmp(&Handicap::of(b)).then(by_value(a, b)));
        // Those that cannot be judged come last.
        let everyone: Vec<VariantId> =
            standings.iter().map(|standing| standing.variant).chain(field.iter().copied()).collect();
        standings.sort_by(|a, b| Handicap::of(a).cmp(&Handicap::of(b)).then(a.preference.total_cmp(&b.preference)));

        let mut queues = [
            self.admitted(&standings, Support::Shown).into_iter(),
            self.admitted(&standings, Support::Likely).into_iter(),
            self.admitted(&standings, Support::Unlikely).into_iter(),
            everyone.into_iter(),
        ];
        let mut kept = IndexSet::new();
        while kept.len() < keep.min(field.len()) {
            for queue in &mut queues {
                let next = queue.find(|variant| !kept.contains(variant));
                kept.extend(next);
            }
        }
        kept.into_iter().take(keep).collect()
    }

    /// Those of the sorted `standings` that pass with at least this much support.
    fn admitted(&self, standings: &[Standing], least: Support) -> Vec<VariantId> {
        let fewest_missed = standings.first().map_or(0, |standing| standing.tables_missed);
        let passes =
            |standing: &&Standing| standing.tables_missed == fewest_missed && self.admission(standing) <= least;
        standings.iter().filter(passes).map(|standing| standing.variant).collect()
    }
}
