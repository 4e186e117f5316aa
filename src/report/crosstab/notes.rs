//! What stands below the tables: the marks that were used, and the doubts that could change a decision.

use indexmap::{IndexMap, IndexSet};
use lab_results::{NoVerdict, Sense, Status, Survival};
use lab_stats::Estimate;
use lab_study::MOST_QUESTIONS;
use lab_text::language::tr;
use serde::Serialize;

use super::cell::{Doubt, Tone};
use super::entry::CrosstabEntry;
use super::finding::{is_judged, tally};
use crate::answer::{dead_rules, doubts_about_players, remedy};
use crate::design::{StudiedVariant, Topic, alarms_on};
use crate::numbers::{Scale, roughly};
use crate::passage::Passage;
use crate::view::View;

const MOST_NAMED: usize = 4;
/// Advice on games leaves out the answers that need more than this many times what the middle one needs.
const MOST_TIMES_THE_USUAL: u64 = 10;

#[derive(Serialize)]
pub(crate) struct Note {
    /// The mark that it explains.
    pub sign: Option<char>,
    pub text: String,
}

pub(super) fn notes(entries: &[&CrosstabEntry<'_>]) -> Vec<Note> {
    let views: Vec<_> = entries.iter().map(|entry| entry.view).collect();
    let mut notes = Vec::new();
    for doubt in [Doubt::NotMet, Doubt::Undecided, Doubt::AtEdge, Doubt::Fragile] {
        let marked: Vec<_> =
            entries.iter().filter(|entry| entry.cell.doubts.contains(&doubt)).map(|e| e.view).collect();
        if !marked.is_empty() {
            let lead = |text| Note { sign: Some(doubt.sign()), text };
            notes.extend(explained(doubt, &marked).into_iter().map(lead));
        }
    }
    let others = [
        weak(&views),
        unjudged(&views),
        unconfirmed(&views),
        unsettled_robustness(&views),
        ties(&views),
        verdicts(entries),
    ];
    notes.extend(others.concat().into_iter().chain(unused_lines(&views)).map(|text| Note { sign: None, text }));
    notes
}

fn explained(doubt: Doubt, views: &[&View<'_>]) -> Vec<String> {
    match doubt {
        Doubt::NotMet if views.iter().any(|view| view.has_choice()) => vec![tr!(
            "Goal not met, even by the best setting found. Try a wider or finer sweep, or sweep another rule too.",
            "目標未達: 最良の設定でも届きません。範囲を広げるか、刻みを細かくするか、別のルールも動かしてください。"
        )],
        Doubt::NotMet => vec![tr!(
            "Goal not met. Sweep a rule to find a setting that meets it.",
            "目標未達: ルールを [sweep] に加えて、目標に届く設定を探してください。"
        )],
        Doubt::Undecided => vec![tr!("Undecided. {}", "判定保留: {}", more_games(views))],
        Doubt::AtEdge => Vec::from_iter(views.iter().flat_map(|view| view.edge_advice()).collect::<IndexSet<_>>()),
        Doubt::Fragile => {
            let sentence =
                |(table, names)| tr!("It fails for “{table}”: {names}.", "条件「{table}」では通用しません: {names}。");
            at_other_tables(views, &Survival::Fails).into_iter().map(sentence).collect()
        }
    }
}

fn more_games(views: &[&View<'_>]) -> String {
    let mut needs: Vec<_> = views.iter().filter_map(|&view| Some((view.answer.games_to_decide?, view))).collect();
    needs.sort_by_key(|(games, _)| *games);
    let usual = needs.get(needs.len().saturating_sub(1) / 2).map_or(0, |(games, _)| *games);
    needs.retain(|(games, _)| *games <= usual * MOST_TIMES_THE_USUAL);
    let Some(&(games, view)) = needs.last() else {
        return tr!(
            "So near the limit that no practical number of games would decide it.",
            "境界に近すぎるため、現実的なゲーム数では判定できません。"
        );
    };
    let games = roughly(games);
    let setting = view.setting_for(games);
    match needs.len() {
        all if all == views.len() => {
            tr!(
                "Running again with {setting} should decide that.",
                "{setting} を指定して再実行すれば、判定できる見込みです。"
            )
        }
        some => tr!(
            "Running again with {setting} should decide {some} of the {}; the rest lie very near the limit.",
            "{setting} を指定して再実行すれば、{}件のうち{some}件は判定できる見込みです。残りは境界のごく近くです。",
            views.len()
        ),
    }
}

/// The questions that fare so at each robustness table, by its name.
fn at_other_tables<'a>(views: &[&'a View<'a>], survival: &Survival) -> IndexMap<&'a str, String> {
    let mut tables: IndexMap<&str, Vec<&View<'_>>> = IndexMap::new();
    for &view in views {
        for check in view.answer.robustness.iter().filter(|check| check.survival == *survival) {
            tables.entry(&check.name).or_default().push(view);
        }
    }
    tables.into_iter().map(|(table, views)| (table, named(&views))).collect()
}

/// The first few questions by name, and a count of the rest.
fn named(views: &[&View<'_>]) -> String {
    let names: Vec<_> = views.iter().take(MOST_NAMED).map(|view| view.results.question_words(view.answer)).collect();
    match views.len() - names.len() {
        0 => names.join(" | "),
        more => tr!("{} | and {more} more", "{} | ほか{more}件", names.join(" | ")),
    }
}

fn unsettled_robustness(views: &[&View<'_>]) -> Vec<String> {
    let sentence = |(table, names)| {
        tr!("Not yet shown to hold for “{table}”: {names}.", "条件「{table}」で通用するかは未確認です: {names}。")
    };
    at_other_tables(views, &Survival::Undecided).into_iter().map(sentence).collect()
}

/// Why some cells have no verdict.
fn unjudged(views: &[&View<'_>]) -> Vec<String> {
    let mut reasons: IndexMap<String, Vec<&View<'_>>> = IndexMap::new();
    for &view in views.iter().filter(|view| view.answer.status == Status::CannotJudge) {
        let reason = match view.answer.no_verdict.filter(|_| view.goal.sense == Sense::Fairness) {
            Some(NoVerdict::OneSide) => tr!("There is only one side.", "対戦相手がいません。"),
            Some(NoVerdict::UndeclaredTeams) => tr!(
                "Seats win together, which counts as a tie. Declare `game.team` or `game.cooperative`.",
                "複数の席が一緒に勝ち、引き分けとして数えられています。`game.team` か `game.cooperative` を宣言してください。"
            ),
            Some(NoVerdict::Beaten) => {
                tr!(
                    "A challenger beats the trained players by enough to overturn their result. ",
                    "挑戦者が、結論を覆せるほど学習プレイヤーに勝ちます。"
                ) + &view.advice_on_players().unwrap_or_default()
            }
            Some(reason) => remedy(view, Some(reason)).and_then(text).unwrap_or_default(),
            None => tr!(
                "Too many games were left unfinished, or they lack the goal's figure.",
                "終わらなかったゲームが多すぎるか、目標の数値を測れません。"
            ),
        };
        reasons.entry(reason).or_default().push(view);
    }
    let sentence = |(reason, own): (String, Vec<&View<'_>>)| {
        let whose = if own.len() == views.len() { String::new() } else { tr!(" ({})", "（{}）", named(&own)) };
        tr!("No verdict{whose}. {reason}", "判定なし{whose}。{reason}")
    };
    reasons.into_iter().map(sentence).collect()
}

/// The doubts about the players, each once.
fn weak(views: &[&View<'_>]) -> Vec<String> {
    let doubts = views.iter().take(MOST_QUESTIONS).flat_map(|view| doubts_about_players(view)).filter_map(text);
    Vec::from_iter(doubts.collect::<IndexSet<_>>())
}

fn unconfirmed(views: &[&View<'_>]) -> Vec<String> {
    let is_unconfirmed = |view: &&View<'_>| view.has_choice() && view.recommended().is_some() && !view.answer.confirmed;
    Vec::from_iter(views.iter().any(is_unconfirmed).then(|| {
        tr!(
            "Not replayed on fresh games, so the figures flatter the settings: the best of many is partly luck.",
            "新しいゲームで再確認していないため、数値は実際より良く見えます。多数の中の1位には運も含まれます。"
        )
    }))
}

/// Where a goal is met, it does not matter that another setting might meet it too.
fn ties(views: &[&View<'_>]) -> Vec<String> {
    let is_settled = |view: &View<'_>| view.goal.limit().is_some() && view.answer.status == Status::Met;
    let tied: Vec<_> = views.iter().copied().filter(|view| !view.answer.tied.is_empty() && !is_settled(view)).collect();
    Vec::from_iter((!tied.is_empty()).then(|| {
        tr!("Another setting may do as well for: {}.", "同じくらい良い設定がほかにもあり得ます: {}。", named(&tied))
    }))
}

/// Cells that show a win rate in place of the gap leave their verdicts to this.
fn verdicts(entries: &[&CrosstabEntry<'_>]) -> Vec<String> {
    let shows_rate =
        |entry: &&&CrosstabEntry<'_>| entry.cell.measured.as_ref().is_some_and(|m| matches!(m.tone, Tone::Around(_)));
    let views = entries.iter().filter(|entry| !entry.off_grid).filter(shows_rate).map(|entry| entry.view);
    let judged: Vec<_> = views.filter(|view| view.goal.sense == Sense::Fairness && is_judged(view)).collect();
    let Some(first) = judged.first() else { return Vec::new() };
    let lowest = Scale::Percent.exact(0.5 - first.goal.tolerance / 2.0);
    let highest = Scale::Percent.exact(0.5 + first.goal.tolerance / 2.0);
    let is_shared = judged.iter().all(|view| view.goal.tolerance == first.goal.tolerance);
    let range = is_shared.then(|| tr!(" ({lowest} to {highest} is fair)", "（{lowest}〜{highest}なら公平）"));
    vec![tr!("{}{}.", "{}{}。", tally(&judged), range.unwrap_or_default())]
}

fn text(passage: Passage) -> Option<String> {
    match passage {
        Passage::Lead(text)
        | Passage::Line(text)
        | Passage::Doubt(text)
        | Passage::Alarm(text)
        | Passage::Aside(text) => Some(text),
        Passage::Rows(_) | Passage::List(_) | Passage::Code(_) | Passage::Gap => None,
    }
}

/// The priority lines that fired for no question.
fn unused_lines(views: &[&View<'_>]) -> Vec<String> {
    let of_question = |view: &View<'_>| -> Vec<String> { dead_rules(view).into_iter().filter_map(text).collect() };
    let mut unused = views.first().map(|view| of_question(view)).unwrap_or_default();
    for view in views.iter().skip(1) {
        if unused.is_empty() {
            break;
        }
        let own = of_question(view);
        unused.retain(|line| own.contains(line));
    }
    unused
}

/// The widest margin among the figures that are shown with a miss instead.
pub(super) fn margins(entries: &[&CrosstabEntry<'_>]) -> Option<String> {
    let mut widest: IndexMap<&str, (Scale, Estimate)> = IndexMap::new();
    let targeted = entries.iter().filter_map(|entry| entry.cell.measured.as_ref());
    for measured in targeted.filter(|measured| matches!(measured.tone, Tone::Target { .. })) {
        let kind = if measured.scale == Scale::Plain { measured.words.as_str() } else { "" };
        let (_, so_far) = widest.entry(kind).or_insert((measured.scale, measured.figure));
        let arm = |figure: Estimate| (figure.high - figure.value).max(figure.value - figure.low);
        if arm(measured.figure) > arm(*so_far) {
            *so_far = measured.figure;
        }
    }
    let margin = |(kind, (scale, figure)): (&&str, &(Scale, Estimate))| match scale {
        Scale::Plain => format!("{kind} {}", scale.margin(*figure)),
        Scale::Percent | Scale::Points => tr!("{} in 100", "{}%", scale.margin(*figure)),
    };
    let margins = widest.iter().map(margin).collect::<Vec<_>>().join(", ");
    (!widest.is_empty()).then(|| tr!("The 95% margins are at most {margins}.", "95%の誤差は最大で{margins}です。"))
}

/// For each topic of the design report, its first alarm and where else it is raised.
pub(super) fn alarms(views: &[View<'_>]) -> Vec<String> {
    let studied: Vec<_> = views.iter().take(MOST_QUESTIONS).map(|view| (view, StudiedVariant::all(view))).collect();
    let mut alarms = Vec::new();
    for topic in Topic::ALL {
        let first_alarm = |studied| alarms_on(topic, studied).into_iter().next();
        let mut raised = studied.iter().filter_map(|(view, studied)| Some((*view, first_alarm(studied.as_slice())?)));
        let Some((first, mut sentence)) = raised.next() else { continue };
        if views.len() > 1 {
            sentence = format!("[{}] {sentence}", named(&[first]));
        }
        let others: Vec<_> = raised.map(|(view, _)| view).collect();
        if !others.is_empty() {
            sentence += &tr!(" Likewise for: {}.", "同様の注意: {}。", named(&others));
        }
        alarms.push(sentence);
    }
    alarms
}
