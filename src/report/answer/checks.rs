//! What follows an answer: how it fares at other tables, and priority lines that never fired.

use lab_experiment::VariantId;
use lab_results::{RobustnessCheck, Survival, TableName, schema};
use lab_text::language::{agent_name, local, tr};

use super::figures::{in_short, short_heading};
use crate::numbers::Scale;
use crate::passage::Passage::{self, Line, Rows};
use crate::terms::survival_words;
use crate::view::View;

const MOST_DEAD_RULES: usize = 5;

pub(super) fn robustness(view: &View<'_>) -> Vec<Passage> {
    let checks = &view.answer.robustness;
    let Some(best) = view.answer.recommended.filter(|_| !checks.is_empty()) else { return Vec::new() };
    let baseline = view.answer.baseline.filter(|&baseline| baseline != best);
    let what = short_heading(view);
    let heading = match baseline {
        Some(_) => tr!(
            "Robustness: the {what} as recommended, then as written.",
            "別の条件での{what}（推奨案、元の設定の順）:"
        ),
        None => tr!("Robustness: the {what} under other conditions.", "別の条件での{what}:"),
    };
    let row = |check: &RobustnessCheck| {
        let figure =
            |variant: VariantId| view.at_table(variant, &check.name).and_then(|row| in_short(view, row, Scale::full));
        let own = match &check.survival {
            Survival::CannotApply(reason) => Some(reason.clone()),
            _ => figure(best),
        };
        let figures = [own, baseline.and_then(figure)].map(Option::unwrap_or_default);
        [local(&check.name), survival_words(&check.survival)].into_iter().chain(figures).collect()
    };
    vec![Line(heading), Rows(checks.iter().map(row).collect())]
}

/// Priority lines that decided nothing in any of the question's variants.
pub(crate) fn dead_rules(view: &View<'_>) -> Vec<Passage> {
    let ours = view.results.table(TableName::Priority).of_variants(&view.answer.variants);
    let mut lines = Vec::new();
    for uses in ours
        .groups(&[schema::AGENT.name(), schema::LINE.name(), schema::RULE.name()])
        .iter()
        .filter(|uses| uses.total(schema::FIRED) == 0)
    {
        // An agent's fallback has no line, and need never fire.
        let Some(row) = uses.row(0) else { continue };
        let Some(line) = row.get(schema::LINE).and_then(|line| line.as_int()) else { continue };
        let agent = agent_name(row.get(schema::AGENT));
        let rule = row.get(schema::RULE);
        lines.push(Line(tr!(
            "Line {line} of {agent} never fired: {rule}",
            "{agent} の{line}行目は一度も使われませんでした: {rule}"
        )));
    }
    if let Some(more) = lines.len().checked_sub(MOST_DEAD_RULES).filter(|&more| more > 0) {
        lines.truncate(MOST_DEAD_RULES);
        lines.push(Line(tr!(
            "{more} more lines never fired; see priority.csv.",
            "ほかに{more}行が使われていません。priority.csv を見てください。"
        )));
    }
    lines
}
