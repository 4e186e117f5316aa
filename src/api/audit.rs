//! Looks for mistakes in a script before its long run, with the experiment's own rules and agents.

use indexmap::{IndexMap, IndexSet};
use lab_agents::AgentSpec;
use lab_engine::AuditFinding;
use lab_experiment::{Plan, Trial, VariantId};
use lab_run::Progress;
use lab_sim::Setup;
use lab_text::language::tr;

use super::error::Error;

/// Each takes some hundredths of a second.
const MOST_TABLES: usize = 6;

/// Refuses what is certainly wrong, and warns of what may be meant.
pub(crate) fn audit(plan: &Plan, progress: &dyn Progress) -> Result<(), Error> {
    let tables = tables(plan);
    let findings: IndexSet<AuditFinding> = tables.iter().flat_map(|setup| plan.game.audit(setup)).collect();
    // Several tables may word one finding differently. Its line tells them apart.
    let mut warned_at = IndexSet::new();
    for finding in &findings {
        match finding {
            // Both can be mended before the next try.
            AuditFinding::Certain(refusal) => {
                let doubts = ensure_secrets_settled(plan, tables).err();
                return Err(Error::run_time(doubts.map_or(refusal.clone(), |doubts| format!("{refusal}\n\n{doubts}"))));
            }
            AuditFinding::Possible(warning) if warned_at.insert(warning.split(": ").take(2).collect::<Vec<_>>()) => {
                progress.warn(warning)
            }
            AuditFinding::Possible(_) => {}
        }
    }
    ensure_secrets_settled(plan, tables)
}

/// Refuses a script whose secrets are in doubt at a table where someone could peek.
fn ensure_secrets_settled(plan: &Plan, tables: impl IntoIterator<Item = Setup>) -> Result<(), Error> {
    let doubt = tables.into_iter().find_map(|setup| plan.game.unsettled_secrets(&setup));
    doubt.map_or(Ok(()), |why| Err(Error::run_time(why)))
}

/// The same for a player that the experiment does not seat, such as one that is only trained.
pub(crate) fn audit_for_unseated(plan: &Plan) -> Result<(), Error> {
    ensure_secrets_settled(plan, tables(plan).into_iter().map(|setup| with_searcher(plan, setup)))
}

fn with_searcher(plan: &Plan, mut setup: Setup) -> Setup {
    setup.agents.push(plan.game.agent(lab_agents::registry::GREEDY.name));
    setup
}

/// Drops the sections of the report whose players could peek, if the script's secrets are in doubt.
pub(crate) fn leave_out_peeking_sections(plan: &mut Plan, progress: &dyn Progress) {
    let report = &plan.report;
    let sections = [("challenge", report.challenge == Some(true)), ("skill", report.skill_games.is_some())];
    let asked: Vec<String> =
        sections.iter().filter(|(_, is_on)| *is_on).map(|(key, _)| format!("`report.{key}`")).collect();
    if asked.is_empty() {
        return;
    }
    let Err(why) = audit_for_unseated(plan) else { return };
    progress.warn(&tr!(
        "the report leaves out {}, whose players might see secrets.\n{why}",
        "プレイヤーに秘密の情報が見えるおそれがあるため、レポートから {} を省きます。\n{why}",
        asked.join(", ")
    ));

    plan.report.challenge = Some(false);
    plan.report.skill_games = None;
}

/// Refuses what would be wrong if an agent searched, since the conformance suite copies states as search does.
pub(crate) fn audit_for_search(plan: &Plan) -> Result<(), Error> {
    let setup = with_searcher(plan, plan.setup(Trial::searched(VariantId(0)))?);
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
    // General agents are what makes some findings matter, so their tables are not the ones to leave out.
    setups.sort_by_key(|setup| std::cmp::Reverse(setup.agents.iter().map(AgentSpec::state_access).max()));
    setups.truncate(MOST_TABLES);
    setups
}
