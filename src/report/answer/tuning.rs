//! What an optimiser adds to the answer: the figures before and after, which settings matter, and what to try next.

use lab_results::{End, Status};
use lab_search::Importance;
use lab_text::language::tr;
use lab_text::words::Noun;

use crate::numbers::capitalised;
use crate::passage::Passage::{self, Aside, Code, Doubt, Line, Rows};
use crate::terms::first_few;
use crate::view::View;

const MOST_FIGURES: usize = 12;
const MOST_SETTINGS: usize = 8;

pub(super) fn before_and_after(view: &View<'_>) -> Vec<Passage> {
    let (shifts, left_out) = view.shifts(MOST_FIGURES);
    if shifts.is_empty() || view.answer.changes.is_empty() || view.baseline().is_none() {
        return Vec::new();
    }
    let mut rows = vec![vec![String::new(), tr!("before", "変更前"), tr!("after", "変更後")]];
    for shift in shifts {
        let before = shift.before.map_or_else(|| "-".to_owned(), |before| shift.scale.full(before));
        rows.push(vec![capitalised(&shift.name.words()), before, shift.scale.full(shift.after)]);
    }
    let more = (left_out > 0).then(|| {
        Aside(tr!(
            "{left_out} more figures move less. They are in changes.csv.",
            "変化の小さいほか{left_out}件の数値は changes.csv にあります。"
        ))
    });
    [Rows(rows)].into_iter().chain(more).collect()
}

pub(super) fn paste(view: &View<'_>) -> Vec<Passage> {
    // A `[[change]]` holds for a whole case, so those of its several player counts would overrule one another.
    let answers_of_case = view.results.manifest.answers.iter().filter(|other| other.case == view.answer.case).count();
    if view.answer.changes.is_empty() || answers_of_case > 1 {
        return Vec::new();
    }
    let lead = tr!(
        "To make these changes, paste this at the end of the experiment:",
        "この変更を反映するには、実験ファイルの末尾に次を貼り付けてください:"
    );
    vec![Line(lead), Code(view.lines_to_paste())]
}

pub(super) fn influences(view: &View<'_>) -> Vec<Passage> {
    let Some(insight) = &view.answer.insight else { return Vec::new() };
    let mut lines = Vec::new();
    for weight in [Importance::Matters, Importance::Little, Importance::Unclear] {
        let own = insight.influences.iter().filter(|influence| influence.importance == weight);
        let names: Vec<String> = own.map(|influence| view.case.setting_words(&influence.setting)).collect();
        let listed = first_few(&names, MOST_SETTINGS);
        lines.extend((!names.is_empty()).then(|| match weight {
            Importance::Matters => {
                tr!("Settings that matter, the strongest first: {listed}.", "効く設定（強い順）: {listed}。")
            }
            Importance::Little => tr!(
                "Settings that seem to do little or nothing: {listed}.",
                "ほとんど効かないとみられる設定: {listed}。"
            ),
            Importance::Unclear => tr!(
                "Settings whose effect these games do not show: {listed}.",
                "このゲーム数では効くかどうか分からない設定: {listed}。"
            ),
        }));
    }
    lines.into_iter().map(Line).collect()
}

/// Whether a larger budget or wider ranges would help, unless there is nothing more to wish for.
pub(super) fn outlook(view: &View<'_>) -> Vec<Passage> {
    let Some(insight) = view.answer.insight.as_ref().filter(|it| !it.influences.is_empty()) else { return Vec::new() };
    let can_be_met = view.goal.limit().is_some() || view.goal.has_conditions() || view.goal.prefer.is_some();
    let seems_to_miss = view.recommended().is_some_and(|row| view.seems_to_miss(row));
    let misses = view.answer.status == Status::NotMet || seems_to_miss;
    if view.answer.status == Status::CannotJudge || view.goal.limit().is_some() && !misses {
        return Vec::new();
    }
    let unclear = insight.influences.iter().filter(|influence| influence.importance == Importance::Unclear).count();
    let settings = insight.influences.len();
    // A model that has not learned most of the settings cannot speak for the ranges.
    if misses && 2 * unclear > settings {
        return vec![Doubt(tr!(
            "A larger budget may well help: these games were too few to show what {unclear} of the {settings} settings do.",
            "budget を増やすと見つかる可能性があります。このゲーム数では、{settings}個の設定のうち{unclear}個の効果が分かりませんでした。"
        ))];
    }
    let mut lines = wider_ranges(view);
    if insight.is_promising && (misses || !can_be_met) {
        lines.push(if misses {
            tr!(
                "A larger budget may well help: some variants that had few games or none could meet the goal.",
                "budget を増やすと見つかる可能性があります。まだ十分に試していない案の中に、目標に届きそうなものがあります。"
            )
        } else {
            tr!(
                "A larger budget may find a better one: this one turned up late in the search.",
                "budget を増やすと、もっと良い案が見つかるかもしれません。この案は探索の終盤に見つかりました。"
            )
        });
    } else if misses {
        lines.push(tr!(
            "A larger budget is unlikely to help: nothing within these ranges seems to meet the goal.",
            "budget を増やしても届かない見込みです。この範囲には、目標に届きそうな案がありません。"
        ));
        lines.extend(view.answer.edges.is_empty().then(|| {
            tr!(
                "No change is held back by its range, so tune other settings too, or loosen the goal.",
                "範囲の端で止まっている変更はありません。別の設定も調整するか、目標をゆるめてください。"
            )
        }));
    }
    lines.into_iter().map(if misses { Doubt } else { Aside }).collect()
}

fn wider_ranges(view: &View<'_>) -> Vec<String> {
    let way =
        |end| if end == End::Lowest { tr!("lower", "もっと小さく") } else { tr!("higher", "もっと大きく") };
    let edges = view.answer.edges.iter();
    let named =
        edges.map(|edge| tr!("{} ({})", "{}（{}）", view.case.setting_words(edge.column.name()), way(edge.end)));
    let named: Vec<String> = named.collect();
    Vec::from_iter((!named.is_empty()).then(|| {
        tr!(
            "Wider ranges may help. These went as far as they were allowed: {}.",
            "範囲を広げると良くなるかもしれません。範囲の端に達した設定: {}。",
            first_few(&named, MOST_SETTINGS)
        )
    }))
}

pub(super) fn refusals(view: &View<'_>) -> Option<Passage> {
    let insight = view.answer.insight.as_ref()?;
    let reason = insight.first_refusal.as_ref()?.lines().next().unwrap_or_default();
    let variants = Noun::Variant.counted(insight.refused);
    Some(Doubt(tr!(
        "The game refused {variants}, which the search skipped. Check that this is a rule and not a slip: {reason}",
        "ゲームが受け付けなかった{variants}は飛ばしました。書き間違いでないか確かめてください: {reason}"
    )))
}
