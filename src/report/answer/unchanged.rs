//! Why no change is advised, and the leaders that were passed over.

use lab_experiment::VariantId;
use lab_results::{Row, Status};
use lab_search::{Objection, PassedOver};
use lab_text::language::{local, tr};
use lab_text::words::grouped;

use super::figures::{goal_words, in_short, sentence, short_heading};
use crate::numbers::{Scale, capitalised, roughly};
use crate::passage::Passage::{self, Aside, Line};
use crate::terms::first_few;
use crate::view::View;

const MOST_TABLES: usize = 3;

/// The reason, and what the most promising change did.
pub(super) fn reasons(view: &View<'_>) -> Vec<Passage> {
    let has_aim = view.goal.limit().is_some() || view.goal.prefer.is_some();
    if has_aim && view.answer.status == Status::Met {
        return Vec::new();
    }
    let mut lines = vec![Line(sentence(&capitalised(&view.why_unchanged())))];
    let Some(PassedOver { variant, objection }) = view.first_passed_over() else { return lines };
    let Some(row) = view.reported(*variant) else { return lines };
    lines.push(Aside(tr!(
        "The most promising was {}. With it, {}.",
        "最も有望だったのは{}です。その場合、{}。",
        view.numbered_label(row),
        goal_words(view, row)
    )));
    match objection {
        Objection::WorseAt(tables) => {
            lines.extend(tables.iter().take(MOST_TABLES).map(|table| Aside(harm(view, row, table))));
            lines.extend((!view.goal.worst_case).then(|| {
                Aside(tr!(
                    "To search for a change that suits them all, add worst_case = true under [goal].",
                    "どの条件にも合う変更を探すには、[goal] に worst_case = true を足してください。"
                ))
            }));
        }
        Objection::NotBetter => lines.extend(view.answer.games_to_show_gain.map(roughly).map(|needed| {
            let games = grouped(needed * view.answer.line_ups);
            let setting = view.setting_for(needed);
            Aside(tr!(
                "That gain may be luck. If it is real, about {games} games of each leader should show it: run again with {setting}.",
                "この差は偶然かもしれません。本当の差なら、各案約{games}ゲームで確認できる見込みです。{setting} を指定して再実行してください。"
            ))
        })),
        Objection::Worse | Objection::Unfit => {}
    }
    lines
}

fn harm(view: &View<'_>, row: Row<'_>, table: &str) -> String {
    let figure = |variant: VariantId| in_short(view, view.at_table(variant, table)?, Scale::value);
    let name = local(table);
    let what = short_heading(view);
    match figure(row.variant()).zip(view.answer.baseline.and_then(figure)) {
        Some((with, without)) => tr!(
            "For “{name}” it is worse than no change: {what} {with}, against {without}.",
            "「{name}」では、変更しないより悪くなります。{what}は{without}から{with}になります。"
        ),
        None => tr!("For “{name}” it is worse than no change.", "「{name}」では、変更しないより悪くなります。"),
    }
}

/// For a row of a table.
pub(super) fn objection_words(objection: &Objection) -> String {
    match objection {
        Objection::Unfit => tr!("does not qualify", "条件を満たさない"),
        Objection::Worse => tr!("worse than no change", "変更なしより悪い"),
        Objection::WorseAt(tables) => {
            let names: Vec<String> = tables.iter().map(|table| tr!("“{}”", "「{}」", local(table))).collect();
            tr!("worse for {}", "{}で悪化", first_few(&names, 1))
        }
        Objection::NotBetter => tr!("not shown to be better", "良いとは確認できない"),
    }
}
