//! The answer when there is one variant, and so nothing to choose.

use lab_results::{FigureName, NoVerdict, Row, Sense, Status};
use lab_stats::Estimate;
use lab_text::language::tr;

use super::fairness::{fairness, remedy};
use super::figures::{band_conditions, goal_words, sentence, table_wins};
use super::status::{advice, status_words};
use super::tags;
use crate::numbers::{Scale, capitalised};
use crate::passage::Passage::{Aside, Lead, Line, Rows};
use crate::passage::{Detail, Passage};
use crate::view::View;

const MOST_AGENTS: usize = 20;

pub(super) fn passages(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    let Some(row) = view.focus() else { return Vec::new() };
    let mut lines: Vec<_> = table_wins(view, row).map(|wins| Lead(sentence(&capitalised(&wins)))).into_iter().collect();
    let balances = view.balances(row);
    let mut paragraphs = balances.iter().map(|balance| fairness(view, row, balance, &balance.verdict_words(), detail));
    let sides = paragraphs.next().unwrap_or_default();
    let goal = goal(view, row, detail);
    let tags = tags::in_full(view, row, detail);
    // Whoever sets a range asks about that first.
    let parts = if view.goal.sense == Sense::Within { [goal, tags, sides] } else { [sides, goal, tags] };
    lines.extend(parts.into_iter().chain(paragraphs).flatten());
    lines.extend(win_rates(view, row, detail));
    let mean_length = view.results.manifest.mean_length();
    let Some(mean) = view.figure(row, &mean_length) else {
        lines.push(Lead(tr!(
            "No game was finished, so there is nothing to judge.",
            "最後まで進んだゲームがないため、判定できません。"
        )));
        return lines;
    };
    if !view.goal.is_about(&mean_length) && (detail > Detail::Brief || lines.is_empty() || view.case.players_differ) {
        lines.push(length(view, mean));
    }
    if detail >= Detail::Whole {
        lines.push(metrics(view, row));
    }
    lines
}

/// What only the players' games can show, where a solution says how fair the game is.
pub(super) fn besides_fairness(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    let Some(row) = view.focus().filter(|_| !view.has_choice()) else { return Vec::new() };
    let mut lines = tags::in_full(view, row, detail);
    lines.extend(win_rates(view, row, detail));
    lines.extend(view.figure(row, &view.results.manifest.mean_length()).map(|mean| length(view, mean)));
    lines.extend((detail >= Detail::Whole).then(|| metrics(view, row)));
    lines
}

fn goal(view: &View<'_>, row: Row<'_>, detail: Detail) -> Vec<Passage> {
    let mut lines = Vec::new();
    if view.goal.sense != Sense::Fairness || view.goal.worst_case {
        lines.push(Lead(sentence(&capitalised(&goal_words(view, row)))));
    }
    let has_conditions =
        view.goal.sense == Sense::Target || !view.goal.require.is_empty() || !view.goal.within.is_empty();
    if has_conditions && (view.answer.status != Status::CannotJudge || view.answer.doubts_its_players()) {
        lines.push(Line(sentence(&status_words(view))));
        if view.answer.status == Status::CannotJudge && view.no_verdict(row) != Some(NoVerdict::Beaten) {
            lines.extend(remedy(view, view.answer.no_verdict));
        }
    }
    lines.extend(band_conditions(view, row));
    if detail > Detail::Brief || has_conditions {
        lines.extend(advice(view, row).map(Line));
    }
    lines
}

fn win_rates(view: &View<'_>, row: Row<'_>, detail: Detail) -> Vec<Passage> {
    let agents = view.agents(row);
    let most = if detail == Detail::Brief { 2 } else { MOST_AGENTS };
    let rows: Vec<_> =
        agents.iter().take(most).map(|agent| vec![agent.words(), Scale::Percent.full(agent.rate)]).collect();
    let more = agents.len() - rows.len();
    if rows.is_empty() {
        return Vec::new();
    } else if detail == Detail::Brief {
        let top = rows.iter().map(|cells| cells.join(" ")).collect::<Vec<_>>().join(", ");
        let rest = if more > 0 { tr!(", and {more} more", "ほか{more}体") } else { String::new() };
        return vec![Line(tr!("Highest win rates: {top}{rest}.", "勝率の上位: {top}{rest}。"))];
    }
    let rest =
        (more > 0).then(|| Aside(tr!("and {more} more agents, in agents.csv", "ほか{more}体は agents.csv にあります")));
    [Line(tr!("Win rates:", "勝率:")), Rows(rows)].into_iter().chain(rest).collect()
}

pub(super) fn length(view: &View<'_>, length: Estimate) -> Passage {
    let mean = Scale::Plain.bare(length);
    let range = Scale::Plain.range(length);
    let unit = view.results.manifest.length_unit();
    Line(tr!("A game lasts {mean} {unit} on average ({range}).", "1ゲームは平均{mean}{unit}（{range}）です。"))
}

/// The game's own metrics that have one figure a game.
fn metrics(view: &View<'_>, row: Row<'_>) -> Passage {
    let mut rows = Vec::new();
    for (column, figure) in &view.results.manifest.figures {
        if let FigureName::Metric { seat: None, .. } = figure.name
            && let Some(estimate) = row.get(column)
        {
            rows.push(vec![figure.name.words(), Scale::from(figure.unit).full(estimate)]);
        }
    }
    Rows(rows)
}
