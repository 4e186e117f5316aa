//! The answer in plain words, on one screen.

use unicode_width::UnicodeWidthStr;

use super::numbers::{Scale, capitalised, roughly};
use super::view::View;
use crate::run::{Status, Survival};
use crate::tables::{Results, Row, Sense, TableName};
use crate::words::{counted, grouped};

/// With more questions than this, each gets a brief answer.
const MOST_IN_FULL: usize = 2;
const MOST_QUESTIONS: usize = 12;
const MOST_AGENTS: usize = 8;

/// How much is said of one question.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Brief,
    Shared,
    Whole,
}

pub(crate) fn answer(results: &Results) -> String {
    let (manifest, views) = (&results.manifest, View::all(results));
    let detail = match views.len() {
        1 => Detail::Whole,
        count if count <= MOST_IN_FULL => Detail::Shared,
        _ => Detail::Brief,
    };
    let mut lines = vec![manifest.title.clone().unwrap_or_else(|| manifest.game.title.clone()), overview(results)];
    for view in views.iter().take(MOST_QUESTIONS) {
        lines.push(String::new());
        let (label, table) = (&view.answer.label, view.table_words());
        lines.push(if table.starts_with(label) { format!("[{table}]") } else { format!("[{label}; {table}]") });
        if manifest.complete {
            lines.extend(if view.has_choice() { choice(view, detail) } else { single(view, detail) });
            lines.extend(robustness(view).into_iter().chain(dead_rules(view)));
        }
    }
    if views.len() > MOST_QUESTIONS {
        lines.push(format!("\n{} more answers are in the tables.", views.len() - MOST_QUESTIONS));
    }
    if !manifest.complete {
        lines.push("This run was interrupted, so it has no answer. Run it again to finish.".to_owned());
    }
    lines.push(String::new());
    lines.extend(manifest.game.caveat.clone());
    let printable = |c: char| if c.is_control() && c != '\n' { ' ' } else { c };
    lines.join("\n").chars().map(printable).collect()
}

fn overview(results: &Results) -> String {
    let games = |stage: &str| results.manifest.games_by_stage.get(stage).copied().unwrap_or(0);
    let variants = results.rows(TableName::Summary).count() as u64;
    let mut text = format!("{} over {}", counted(games("search"), "game"), counted(variants, "variant"));
    let more = results.manifest.games_played - games("search").min(results.manifest.games_played);
    if more > 0 {
        text += &format!(", and {} more to check the leaders", grouped(more));
    }
    text + ". Ranges are 95% intervals."
}

fn verdict_words(row: Row<'_>) -> &'static str {
    match row.text("verdict") {
        "fair" => "is fair",
        "unfair" => "is unfair",
        _ => "is not shown to be fair or unfair",
    }
}

fn goal_words(view: &View<'_>, row: Row<'_>) -> String {
    let figure = view.goal_figure(row).map_or("unknown".to_owned(), |figure| view.scale().full(figure));
    format!("{} {figure}", view.goal.words)
}

/// How fair the seats of a variant are, for a sentence that begins with `subject`.
fn fairness(view: &View<'_>, subject: &str, row: Row<'_>, detail: Detail) -> Vec<String> {
    let (Some(finding), Some(gap)) = (view.seat_finding(row), row.estimate("seat_gap")) else { return Vec::new() };
    let (verdict, gap) = (verdict_words(row), Scale::Points.full(gap));
    if detail == Detail::Brief {
        return vec![format!("{subject} {verdict}: seat gap {gap}.")];
    }
    vec![
        format!("{subject} {verdict}: {finding}."),
        format!(
            "  The gap between the best and worst seat is {gap}; up to {} is fair.",
            Scale::Points.exact(view.goal.tolerance)
        ),
    ]
}

fn single(view: &View<'_>, detail: Detail) -> Vec<String> {
    let Some(row) = view.focus() else { return Vec::new() };
    let mut lines = fairness(view, "Turn order", row, detail);
    let has_own_goal = view.goal.sense != Sense::Fairness || view.goal.column != view.goal.table_column;
    if has_own_goal {
        lines.push(format!("{}.", capitalised(&goal_words(view, row))));
    }
    let has_conditions = view.goal.sense == Sense::Target || !view.goal.require.is_empty();
    if has_conditions && view.answer.status != Status::CannotJudge {
        lines.push(format!("{}.", status_words(view)));
    }
    if detail > Detail::Brief || has_conditions {
        lines.extend(advice(view, row));
    }
    let agents: Vec<_> = view.agents(row).into_iter().take(MOST_AGENTS).collect();
    if detail == Detail::Brief && !agents.is_empty() {
        let top: Vec<_> =
            agents.iter().take(2).map(|(name, rate)| format!("{name} {}", Scale::Percent.full(*rate))).collect();
        lines.push(format!("Highest win rates: {}.", top.join(", ")));
    } else if !agents.is_empty() {
        lines.push("Win rates:".to_owned());
        lines.extend(aligned(
            agents.iter().map(|(name, rate)| vec![(*name).to_owned(), Scale::Percent.full(*rate)]).collect(),
        ));
    }
    let Some(rounds) = row.estimate("rounds") else {
        return [lines, vec!["No game was finished, so there is nothing to judge.".to_owned()]].concat();
    };
    if view.goal.table_column != "rounds" && (detail > Detail::Brief || lines.is_empty()) {
        lines.push(format!(
            "A game lasts {} rounds on average ({}).",
            Scale::Plain.bare(rounds),
            Scale::Plain.range(rounds)
        ));
    }
    if detail == Detail::Whole {
        let metrics = view.results.manifest.game.metrics.iter();
        let shown = metrics.filter_map(|(name, &unit)| {
            Some(vec![name.replace('_', " "), Scale::from(unit).full(row.estimate(name)?)])
        });
        lines.extend(aligned(shown.collect()));
    }
    lines
}

fn choice(view: &View<'_>, detail: Detail) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(row) = view.baseline() {
        let subject = format!("The baseline ({})", row.text("label"));
        if view.goal.column == "seat_gap" {
            lines.extend(fairness(view, &subject, row, detail));
        } else {
            lines.push(format!("{subject}: {}.", goal_words(view, row)));
        }
    }
    let Some(best) = view.recommended() else {
        lines.push(format!(
            "No variant is recommended: {}.",
            match view.answer.status {
                Status::CannotJudge if view.answer.players == 1 && view.goal.sense == Sense::Fairness => {
                    "a solo game has no seats to balance. Give a [goal], such as minimize = \"rounds\"".to_owned()
                }
                Status::CannotJudge => "too many games were left unfinished, or none has the goal's figure".to_owned(),
                _ => format!("none of the leaders meets {}", view.goal.require.join(" and ")),
            }
        ));
        return lines;
    };
    if detail == Detail::Whole && !lines.is_empty() {
        lines.push(String::new());
    }
    lines.push(format!("Recommended: {} (variant {})", best.text("label"), best.variant().0));
    lines.push(format!("  {}: {}.", status_words(view), goal_words(view, best)));
    if detail > Detail::Brief && view.goal.sense == Sense::Fairness {
        let seats: Vec<_> = view.seats(best).into_iter().map(|(_, rate)| Scale::Percent.value(rate)).collect();
        lines.push(format!("  From seat 1, the seats win {}.", seats.join(", ")));
    }
    if !view.answer.confirmed {
        lines.push(
            "  It was not replayed on fresh games, so this figure flatters it: the best of many is partly luck."
                .to_owned(),
        );
    }
    lines.extend(advice(view, best).map(|advice| format!("  {advice}")));
    lines.extend(rivals(view, best, detail));
    lines
}

fn status_words(view: &View<'_>) -> String {
    let goal = view.goal;
    let mut aims: Vec<String> = goal.require.clone();
    if goal.sense == Sense::Target {
        aims.insert(0, format!("within {} of the target", Scale::Percent.exact(goal.tolerance)));
    } else if goal.sense == Sense::Fairness || goal.prefer.is_some() {
        aims.insert(0, "fair".to_owned());
    }
    let aim = if goal.require.is_empty() { aims.join("") } else { format!("on goal ({})", aims.join(", ")) };
    match (view.answer.status, &goal.prefer) {
        _ if aims.is_empty() => "It did best over all the games played".to_owned(),
        (Status::Met, Some(prefer)) => format!("It is {aim}, with the lowest {prefer} of those shown to be"),
        (Status::Met, None) => format!("It is {aim}"),
        (Status::NotMet, _) if view.has_choice() => format!("It is the best found, but it is not {aim}"),
        (Status::NotMet, _) => format!("It is not {aim}"),
        _ => format!("It is not yet shown to be {aim}"),
    }
}

/// What it would take to settle an undecided answer.
fn advice(view: &View<'_>, row: Row<'_>) -> Option<String> {
    if view.answer.status != Status::Undecided {
        return None;
    }
    let Some(needed) = view.answer.games_to_decide.map(roughly) else {
        return Some("It is so near the limit that no practical number of games would decide it.".to_owned());
    };
    let more = roughly((needed * view.answer.line_ups).saturating_sub(row.count("games")).max(1));
    let setting = match (view.answer.confirmed, view.case.race) {
        (true, _) => format!("--set search.confirm_games={needed}"),
        (false, false) => format!("--games {needed}"),
        (false, true) => "a larger budget".to_owned(),
    };
    Some(format!("About {} more games of it should decide that: run again with {setting}.", grouped(more)))
}

fn rivals(view: &View<'_>, best: Row<'_>, detail: Detail) -> Vec<String> {
    let tied = &view.answer.tied;
    let is_runner_up = |row: &Row<'_>| row.variant() != best.variant() && Some(row.variant()) != view.answer.baseline;
    let room =
        [(Detail::Whole, 4), (Detail::Shared, 2)].iter().find(|(at, _)| *at == detail).map_or(0, |(_, room)| *room);
    let shown: Vec<_> = view.finalists().into_iter().filter(is_runner_up).take(room).collect();
    let mut lines = Vec::new();
    if !shown.is_empty() {
        lines.extend((detail == Detail::Whole).then(String::new));
        lines.push(format!("Runners-up by {} (= marks those that cannot be told apart from it):", view.goal.words));
        lines.extend(aligned(
            shown
                .iter()
                .map(|&row| {
                    vec![
                        (if tied.contains(&row.variant()) { "=" } else { " " }).to_owned(),
                        view.goal_figure(row).map_or("unknown".to_owned(), |figure| view.scale().full(figure)),
                        format!("{} (variant {})", row.text("label"), row.variant().0),
                    ]
                })
                .collect(),
        ));
    }
    let unshown: Vec<_> = tied.iter().filter(|&&id| shown.iter().all(|row| row.variant() != id)).collect();
    if tied.is_empty() && view.goal.prefer.is_none() && view.goal.require.is_empty() {
        lines.push("  Every other variant that could be judged is shown to be worse.".to_owned());
    } else if !unshown.is_empty() {
        let labels: Vec<&str> =
            unshown.iter().take(6).filter_map(|&&id| Some(view.searched(id)?.text("label"))).collect();
        let numbers: Vec<String> = unshown.iter().take(6).map(|id| id.0.to_string()).collect();
        let named = if labels.join(" | ").width() <= 70 {
            labels.join(" | ")
        } else {
            format!("variants {}", numbers.join(", "))
        };
        let more = match unshown.len().saturating_sub(6) as u64 {
            0 => String::new(),
            more => format!(", and {} more with too few games to rule out", grouped(more)),
        };
        lines.push(format!(
            "  {} told apart from it: {named}{more}.",
            if shown.is_empty() { "Not" } else { "Also not" }
        ));
    }
    lines
}

fn robustness(view: &View<'_>) -> Vec<String> {
    let (checks, Some(best)) = (&view.answer.robustness, view.answer.recommended) else { return Vec::new() };
    let any = |survival: Survival| checks.iter().any(|check| check.survival == survival);
    let heading = match (any(Survival::Fails), any(Survival::Undecided), any(Survival::Survives)) {
        _ if checks.is_empty() => return Vec::new(),
        (true, _, _) => "Robustness: it does not survive every other table.",
        (_, true, _) => "Robustness: it is not shown to survive every other table.",
        (_, _, true) => "Robustness: it survives every other table that applies.",
        _ => "Robustness: none of the other tables applies to it.",
    };
    let rows = view.long(TableName::Robustness, best);
    let line = |check: &crate::run::RobustnessCheck| {
        let row = rows.iter().find(|row| row.text("robustness") == check.name);
        let figure = row.and_then(|row| row.estimate(&view.goal.table_column));
        let figure = figure.map_or(String::new(), |figure| view.scale().full(figure));
        let detail = if let Survival::CannotApply(reason) = &check.survival { reason.clone() } else { figure };
        vec![check.name.clone(), check.survival.word().to_owned(), detail]
    };
    [vec![heading.to_owned()], aligned(checks.iter().map(line).collect())].concat()
}

/// Priority lines that decided nothing in any of the question's variants.
fn dead_rules(view: &View<'_>) -> Vec<String> {
    let mut fired = indexmap::IndexMap::<_, u64>::new();
    let is_ours = |row: &Row<'_>| row.count("line") > 0 && view.answer.variants.binary_search(&row.variant()).is_ok();
    for row in view.results.rows(TableName::Priority).filter(is_ours) {
        *fired.entry((row.text("agent"), row.count("line"), row.text("rule"))).or_default() += row.count("fired");
    }
    let dead = fired.into_iter().filter(|(_, fired)| *fired == 0).take(5);
    dead.map(|((agent, line, rule), _)| format!("Line {line} of {agent} never fired: {rule}")).collect()
}

/// Indented rows with their columns lined up, wide characters included.
fn aligned(rows: Vec<Vec<String>>) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let pad = |(column, cell): (usize, &String)| format!("  {cell}{}", " ".repeat(width(column) - cell.width()));
    rows.iter().map(|row| row.iter().enumerate().map(pad).collect::<String>().trim_end().to_owned()).collect()
}
