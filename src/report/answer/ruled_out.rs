//! What became of the variants that are not among the leaders.

use lab_experiment::VariantId;
use lab_results::{AxisInfo, Row, Sense, ValueColumn, schema};
use lab_text::language::tr;
use lab_text::words::{Noun, grouped};

use crate::passage::Passage::{self, Aside};
use crate::terms::first_few;
use crate::view::View;

/// A variant was dropped if the recommended one had more than this many times its games in the search.
const DROPPED: u64 = 4;
/// Fewer contenders than this have much in common by chance.
const FEWEST_CONTENDERS: usize = 5;
const MOST_OPEN: usize = 20;
const MOST_TRAITS: usize = 5;

impl View<'_> {
    /// Whether it was no finalist, and either the search soon gave up on it or its figure is beyond the recommended one's range.
    pub(super) fn looked_worse(&self, variant: VariantId) -> bool {
        let figure = |row: Option<Row<'_>>| self.goal_figure(row?);
        let is_beyond = figure(self.searched(variant)).zip(figure(self.recommended())).is_some_and(|(own, best)| {
            if self.goal.sense == Sense::Maximize { own.value < best.low } else { own.value > best.high }
        });
        !self.answer.finalists.contains(&variant) && (is_beyond || self.was_dropped(variant))
    }

    fn was_dropped(&self, variant: VariantId) -> bool {
        let games = |id| self.searched(id).map_or(0, |row| row.get(schema::GAMES));
        games(variant) * DROPPED < self.answer.recommended.map_or(0, games)
    }

    /// One that is not shown to be worse only for want of games. A few of those are named all the same.
    pub(super) fn is_a_long_shot(&self, variant: VariantId) -> bool {
        (self.case.race || self.answer.tied.len() > MOST_OPEN) && self.looked_worse(variant)
    }
}

pub(super) fn ruled_out(view: &View<'_>) -> Vec<Passage> {
    let answer = view.answer;
    if view.case.optimised {
        return vec![Aside(tr!(
            "The search played {}, chosen by what the earlier ones showed. Those that it passed over are expected to do no better, but are not ruled out.",
            "それまでの結果をもとに選んだ{}を試しました。試していない案はこれ以上良くないとみられますが、除外できたわけではありません。",
            Noun::Variant.counted(answer.variants.len() as u64)
        ))];
    }
    let (dropped, open): (Vec<VariantId>, Vec<VariantId>) =
        answer.tied.iter().partition(|&&id| view.is_a_long_shot(id));
    let others = answer.variants.len() - 1;
    let worse = grouped((others - answer.tied.len()) as u64);
    let mut lines = Vec::new();
    if !dropped.is_empty() && !view.case.race {
        let doubtful = grouped(dropped.len() as u64);
        lines.push(tr!(
            "Of the others, {worse} are ruled out, and {doubtful} did worse, though not by enough to be sure. More `games` would settle most of those.",
            "ほかの案のうち{worse}案は除外でき、{doubtful}案は成績が劣るものの断定はできません。`games` を増やせば、その多くがはっきりします。"
        ));
    } else if !dropped.is_empty() {
        let dropped = grouped(dropped.len() as u64);
        lines.push(tr!(
            "Of the others, {worse} are ruled out, and {dropped} were dropped early for doing worse. To check that none of those was only unlucky, see whether another --seed gives the same answer.",
            "ほかの案のうち{worse}案は除外でき、{dropped}案は成績が悪いため途中で打ち切りました。運が悪かっただけの案がないかは、--seed を変えても同じ結論になるかで確かめられます。"
        ));
    } else if others > answer.tied.len() && others >= answer.finalists.len() && !answer.tied.is_empty() {
        let others = grouped(others as u64);
        lines.push(tr!(
            "{worse} of the other {others} variants are ruled out.",
            "ほかの{others}案のうち{worse}案は除外できました。"
        ));
    }
    let contenders: Vec<Row<'_>> = answer.recommended.iter().chain(&open).filter_map(|&id| view.searched(id)).collect();
    lines.extend(in_common(view, &contenders));
    lines.into_iter().map(Aside).collect()
}

fn in_common(view: &View<'_>, contenders: &[Row<'_>]) -> Option<String> {
    let all = view.grid_variants();
    if contenders.len() < FEWEST_CONTENDERS {
        return None;
    }
    let axes = view.case.axes.iter().filter(|axis| !axis.per);
    let traits: Vec<String> = axes.flat_map(|axis| shared_along(view, axis, contenders, &all)).collect();
    (!traits.is_empty()).then(|| {
        tr!(
            "All that are still in the running have: {}.",
            "残っている案の共通点: {}。",
            first_few(&traits, MOST_TRAITS)
        )
    })
}

fn shared_along(view: &View<'_>, axis: &AxisInfo, contenders: &[Row<'_>], all: &[Row<'_>]) -> Vec<String> {
    let is_narrowed = |column: &ValueColumn| {
        let is_alike = |rows: &[Row<'_>]| rows.iter().all(|row| row.get(column) == contenders[0].get(column));
        is_alike(contenders) && !is_alike(all)
    };
    if !axis.fields().is_empty() {
        let columns = axis.fields().iter().filter_map(|field| Some((field, field.column.as_ref()?)));
        let narrowed = columns.filter(|(_, column)| is_narrowed(column));
        return narrowed.map(|(field, column)| field.state_words(contenders[0].is_set(column))).collect();
    }
    let name = view.case.setting_words(axis.column.name());
    if is_narrowed(&axis.column) {
        return vec![format!("{name} {}", axis.value_words(contenders[0]))];
    }
    let ends = |rows: &[Row<'_>]| {
        let numbers: Vec<f64> = rows.iter().map(|row| row.number(&axis.column)).collect::<Option<_>>()?;
        Some([numbers.iter().copied().reduce(f64::min)?, numbers.iter().copied().reduce(f64::max)?])
    };
    let narrower = ends(contenders).filter(|&own| Some(own) != ends(all));
    Vec::from_iter(narrower.map(|[least, most]| tr!("{name} from {least} to {most}", "{name}が{least}〜{most}")))
}
