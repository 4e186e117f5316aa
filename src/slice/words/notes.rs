//! What was done to the games of a slice, and how not to misread it.

use indexmap::IndexSet;
use lab_engine::nearest;
use lab_results::{FigureName, NoVerdict};
use lab_text::language::tr;
use lab_text::words::Noun;

use super::names;
use super::view::SliceView;
use crate::table::{AbsentText, FieldKind, FieldSubject, Slice, Statistic};

/// A longer list of names is cut short.
const MOST_NAMED: usize = 8;

pub(crate) fn warnings(slice: &Slice) -> Vec<String> {
    let mut warnings: Vec<String> = slice.absent_texts.iter().map(absent).collect();
    if !slice.unweighted.is_empty() {
        warnings.push(tr!(
            "{}: here each game counts alike, so the means differ from summary.csv, which divides totals. This games.parquet does not say what each game's figure was divided by; one from a new `--per-game` run may",
            "{}: ここでは各ゲームを同じ重みで平均するため、合計どうしの比である summary.csv とは値が異なります。この games.parquet には各ゲームの分母がありません。`--per-game` で実行し直すと一致する場合があります",
            listed(slice.unweighted.iter().map(String::as_str))
        ));
    }
    warnings
}

fn absent(AbsentText { name, text, present }: &AbsentText) -> String {
    let present = || present.iter().map(|value| value.as_str());
    let hint = match nearest(text, &Vec::from_iter(present())) {
        Some(near) => tr!("Did you mean '{near}'?", "'{near}' の間違いではありませんか。"),
        None if present().len() == 0 => tr!("It is always empty.", "この列は常に空です。"),
        None => tr!("Its values are: {}", "値は次のとおりです: {}", listed(present())),
    };
    tr!("`{name}` is never '{text}'. {hint}", "`{name}` が '{text}' になることはありません。{hint}")
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.collect();
    let first = names[..names.len().min(MOST_NAMED)].join(", ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => first,
        more => tr!("{first} and {more} more", "{first} ほか{more}件"),
    }
}

/// What the figures mean, and what they do not.
pub(super) fn on_reading(view: &SliceView<'_>) -> Vec<String> {
    let mut notes = vec![if view.slice.by_seat {
        tr!(
            "A win rate here is wins over seats played. A range in brackets holds the true figure 95 times in 100.",
            "ここでの勝率は、着席1回あたりの勝率です。かっこ内は、本当の値が95%の確からしさで入る範囲です。"
        )
    } else {
        tr!(
            "A range in brackets holds the true figure 95 times in 100.",
            "かっこ内は、本当の値が95%の確からしさで入る範囲です。"
        )
    }];
    notes.extend(association(view));
    let is_by_agent = view.keys.iter().any(|key| key.subject().kind == FieldKind::Agent);
    if view.answers().any(|answer| answer.no_verdict == Some(NoVerdict::SkillInSeats)) && !is_by_agent {
        notes.push(tr!(
            "Unlike agents kept to their seats, so a seat's win rate has their skill in it.",
            "異なるエージェントが同じ席に座り続けたため、席の勝率には腕前の差が含まれます。"
        ));
    }
    notes
}

/// Nothing is needed for settings, seats and agents, which the lab chose.
pub(crate) fn association(view: &SliceView<'_>) -> Option<String> {
    let subjects = || view.keys.iter().map(|key| key.subject()).chain(&view.slice.condition_subjects);
    let named = |wanted: fn(&&FieldSubject) -> bool| {
        let words: IndexSet<String> =
            subjects().filter(wanted).map(|subject| names::of_subject(view.results, subject)).collect();
        (!words.is_empty()).then(|| Vec::from_iter(words).join(&tr!(", ", "、")))
    };
    if let Some(results) = named(|subject| subject.kind.is_result()) {
        return Some(tr!(
            "This slices by what happened in play ({results}), so it shows what goes together, not what causes what.",
            "プレイの結果（{results}）で分けているため、わかるのは関連であって、原因ではありません。"
        ));
    }
    named(|subject| matches!(subject.kind, FieldKind::Tag(_))).map(|tags| {
        tr!(
            "A tag ({tags}) shows a cause only if it is dealt at random, and not chosen or reached in play.",
            "タグ（{tags}）による差を原因と言えるのは、プレイ中に決まるのではなく、無作為に配られる場合だけです。"
        )
    })
}

/// Which games were kept apart, pooled or left out.
pub(super) fn on_games(view: &SliceView<'_>) -> Vec<String> {
    let slice = view.slice;
    let mut notes = Vec::new();
    if view.keys.iter().any(|key| key.subject().kind == FieldKind::Variant && !key.was_asked_for) {
        notes.push(tr!(
            "Variants have different settings, so they are kept apart. --pool joins them.",
            "案ごとに設定が異なるため、分けて集計しました。--pool で合算できます。"
        ));
    }
    if view.is_pooled() && slice.variants.len() > 1 {
        notes.push(tr!(
            "Variants are pooled, each by its number of games, so a figure may be true of none of them.",
            "複数の案をゲーム数に応じて合算したため、どの案にも当てはまらない値になることがあります。"
        ));
    }
    let later = view.results.manifest.games_played.saturating_sub(slice.considered);
    if later > 0 {
        notes.push(tr!(
            "These are games of the search. `--by stage` adds the {} played after it.",
            "対象は探索のゲームです。`--by stage` で、その後の{}も集計できます。",
            Noun::Game.counted(later)
        ));
    }
    if slice.undecided > 0 {
        notes.push(tr!(
            "In {} the condition comes upon an empty cell, text in place of a number, or a division by zero. There it counts as not met.",
            "{}では、空欄、数値でない文字、またはゼロ除算のために条件を判定できず、満たさないものとして扱いました。",
            Noun::Game.counted(slice.undecided)
        ));
    }
    if slice.met.capped + slice.met.forfeited > 0 {
        notes.push(unfinished(slice.met.capped, slice.met.forfeited));
    }
    notes
}

fn unfinished(capped: u64, forfeited: u64) -> String {
    let mut kinds = Vec::new();
    kinds.extend((capped > 0).then(|| tr!("{} capped", "打ち切り{}", Noun::Game.counted(capped))));
    kinds.extend((forfeited > 0).then(|| tr!("{} forfeited", "没収{}", Noun::Game.counted(forfeited))));
    tr!(
        "Unfinished games ({}) count as games, but in no win rate or mean.",
        "終わらなかったゲーム（{}）はゲーム数には含みますが、勝率や平均には含みません。",
        kinds.join(&tr!(", ", "、"))
    )
}

pub(super) fn on_other_figures(view: &SliceView<'_>) -> Option<String> {
    let mut others: Vec<_> = view.slice.figures.iter().collect();
    others.retain(|figure| !view.figures.iter().any(|shown| shown.column == figure.column));
    // The game's own are what a designer is most likely to want next.
    others.sort_by_key(|figure| !matches!(figure.statistic, Statistic::Of(FigureName::Metric { .. })));
    (!others.is_empty()).then(|| {
        tr!(
            "--show picks other figures to show and chart: {}.",
            "--show で、表示とグラフの指標を選べます: {}。",
            listed(others.iter().map(|figure| figure.column.name()))
        )
    })
}
