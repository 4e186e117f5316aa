//! Looks for mistakes in a script before its long run, with the experiment's own rules and agents.

use indexmap::{IndexMap, IndexSet};
use lab_engine::AuditFinding;
use lab_experiment::Trial;
use lab_experiment::{Plan, VariantId};
use lab_run::Progress;
use lab_sim::Setup;

use super::error::Error;

/// Each takes some hundredths of a second.
const MOST_TABLES: usize = 6;

/// Refuses what is certainly wrong, and warns of what may be meant.
pub(crate) fn audit(plan: &Plan, progress: &dyn Progress) -> Result<(), Error> {
    let findings: IndexSet<AuditFinding> = tables(plan).iter().flat_map(|setup| plan.game.audit(setup)).collect();
    // Several tables may word one finding differently. Its line tells them apart.
    let mut warned_at = IndexSet::new();
    for finding in &findings {
        match finding {
            AuditFinding::Certain(refusal) => return Err(Error::run_time(refusal)),
            AuditFinding::Possible(warning) if warned_at.insert(warning.split(": ").take(2).collect::<Vec<_>>()) => {
                progress.warn(warning)
            }
            AuditFinding::Possible(_) => {}
        }
    }
    Ok(())
}

/// Refuses what would be wrong if an agent searched, since the conformance suite copies states as search does.
pub(crate) fn audit_for_search(plan: &Plan) -> Result<(), Error> {
    let mut setup = plan.setup(Trial::searched(VariantId(0)))?;
    setup.agents.push(plan.game.agent(lab_agents::registry::GREEDY.name));
    for finding in plan.game.audit(&setup) {
        if let AuditFinding::Certain(refusal) = finding {
            return Err(Error::run_time(refusal));
        }
    }
    Ok(())
}

/// Says what was skipped or assumed in the card lists.
pub(crate) fn note_card_lists(plan: &Plan, progress: &dyn Progress) {
    let notes: IndexSet<String> = plan.card_lists.iter().filter_map(|list| list.note()).collect();
    notes.iter().for_each(|note| progress.note(note));
}

/// The first variant with each list of agents, the baseline's other tables, and the last variant.
fn tables(plan: &Plan) -> Vec<Setup> {
    let mut by_agents = IndexMap::new();
    for (index, variant) in plan.variants.iter().enumerate() {
        by_agents.entry(&variant.agents).or_insert(VariantId(index));
    }
    let first = VariantId(0);
    let mut wanted: IndexSet<_> = by_agents.into_values().map(|variant| (variant, None)).collect();
    wanted.extend(plan.case_of(first).tables().map(|table| (first, table)));
    wanted.insert((VariantId(plan.variants.len() - 1), None));
    let mut setups: Vec<Setup> =
        wanted.into_iter().filter_map(|(id, table)| plan.setup(Trial::searched(id).at_table(table)).ok()).collect();
    // Search is what makes some findings matter, so those tables are not the ones to leave out.
    setups.sort_by_key(|setup| !setup.agents.iter().any(|agent| agent.looks_ahead()));
    setups.truncate(MOST_TABLES);
    setups
}
