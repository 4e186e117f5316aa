//! The part of a slice that is shown, for the terminal and the chart alike.

use std::cmp::Reverse;
use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use lab_engine::Value;
use lab_results::{AnswerInfo, EstimateColumn, FigureName, Results, Row, TableName, schema};
use lab_text::language::tr;
use lab_text::words::{Noun, grouped};

use super::names;
use crate::table::{FieldKind, FieldSubject, GroupKey, Slice, SliceFigure, Statistic};

/// More win rates than this do not fit side by side.
const MOST_WIN_RATES: usize = 6;

pub(crate) struct SliceView<'a> {
    pub results: &'a Results,
    pub slice: &'a Slice,
    /// Those that were asked for, and those that are needed to tell the rows apart.
    pub keys: Vec<&'a GroupKey>,
    pub figures: Vec<&'a SliceFigure>,
}

impl<'a> SliceView<'a> {
    pub fn new(results: &'a Results, slice: &'a Slice) -> Self {
        let figures = if slice.chosen.is_empty() { usual_figures(slice) } else { slice.chosen.iter().collect() };
        Self { results, slice, keys: slice.keys.iter().filter(|key| is_telling(slice, key)).collect(), figures }
    }

    /// The figures of each chart: those that were chosen, like with like, or else the win rates.
    pub fn charted(&self) -> Vec<Vec<&'a SliceFigure>> {
        let mut families: IndexMap<Family<'_>, Vec<&SliceFigure>> = IndexMap::new();
        for &figure in self.figures.iter().filter(|figure| figure.is_win_rate() || !self.slice.chosen.is_empty()) {
            families.entry(Family::of(figure)).or_default().push(figure);
        }
        families.into_values().collect()
    }

    /// The answers that its games belong to.
    pub fn answers(&self) -> impl Iterator<Item = &'a AnswerInfo> {
        let has_games =
            |answer: &&AnswerInfo| answer.variants.iter().any(|id| self.slice.variants.binary_search(id).is_ok());
        self.results.manifest.answers.iter().filter(has_games)
    }

    pub fn is_pooled(&self) -> bool {
        !self.slice.keys.iter().any(|key| key.subject().kind == FieldKind::Variant)
    }

    fn has_several_variants_apart(&self) -> bool {
        !self.is_pooled() && self.slice.variants.len() > 1
    }

    /// At most so many rows, in the table's order. A variant is cut short only if it is the first.
    pub fn rows(&self, most: usize) -> Vec<Row<'a>> {
        let featured: HashSet<_> = self.answers().flat_map(AnswerInfo::featured).collect();
        let is_apart = self.has_several_variants_apart();
        let variant = |row: Row<'_>| is_apart.then(|| (!featured.contains(&row.variant()), row.variant()));
        let mut rows: Vec<(usize, Row<'a>)> = self.slice.table.rows().enumerate().collect();
        rows.sort_by_cached_key(|&(_, row)| (variant(row), Reverse(row.get(schema::GAMES))));
        if let Some(&(_, first_dropped)) = rows.get(most) {
            let of_whole_variants = rows.partition_point(|&(_, row)| variant(row) < variant(first_dropped));
            rows.truncate(if of_whole_variants > 0 { of_whole_variants } else { most });
        }
        rows.sort_by_key(|(place, _)| *place);
        rows.into_iter().map(|(_, row)| row).collect()
    }

    /// What [`SliceView::rows`] dropped, if it gave so many.
    pub fn left_out(&self, shown: usize) -> Option<String> {
        let all = grouped(Some(self.slice.table.rows().len()).filter(|&all| all > shown)? as u64);
        let which = if self.has_several_variants_apart() {
            tr!("baselines and recommended variants first", "基準案と推奨案を優先")
        } else {
            tr!("those with the most games", "ゲーム数の多いもの")
        };
        Some(tr!(
            "Only {shown} of the {all} groups are shown ({which}). slice.csv has them all.",
            "{all}グループのうち{shown}グループだけを表示しています（{which}）。すべてのグループは slice.csv にあります。"
        ))
    }

    /// Which games it rests on, and who played them.
    pub fn basis(&self) -> Vec<String> {
        let slice = self.slice;
        let all = Noun::Game.counted(slice.considered);
        let mut parts = vec![match &slice.condition {
            Some(condition) => {
                tr!(
                    "{} of {all}, where {condition}",
                    "{all}のうち {condition} を満たす{}ゲーム",
                    grouped(slice.met.games)
                )
            }
            None => all,
        }];
        match slice.variants[..] {
            [_] if self.results.rows(TableName::Summary).len() == 1 => {}
            [only] => parts.push(tr!("{} (variant {})", "{}（案{}）", names::of_variant(self.results, only), only.0)),
            _ if self.is_pooled() => {
                parts.push(tr!("{} pooled", "{}を合算", Noun::Variant.counted(slice.variants.len() as u64)));
            }
            _ => parts.push(Noun::Variant.counted(slice.variants.len() as u64)),
        }
        if let [players] = slice.table_sizes[..] {
            parts.push(Noun::Player.counted(players as u64));
        }
        // Another table may seat other agents.
        if slice.is_search_only {
            let agents: IndexSet<&str> = self.answers().flat_map(|answer| &answer.agents).map(String::as_str).collect();
            parts.push(Vec::from_iter(agents).join(", "));
        }
        parts
    }

    pub fn figure_words(&self, figure: &SliceFigure) -> String {
        match &figure.statistic {
            Statistic::Share if self.slice.by_seat => tr!("share of seats", "席の割合"),
            Statistic::Share => tr!("share", "割合"),
            Statistic::ShareOfGames => tr!("share of all games", "全ゲームに占める割合"),
            Statistic::Standing(seat) => {
                names::of_subject(self.results, &FieldSubject { kind: FieldKind::Standing, seat: *seat })
            }
            Statistic::Of(FigureName::Rounds) => self.results.manifest.mean_length().words(),
            Statistic::Of(name) => name.words(),
        }
    }

    pub fn value_words(&self, key: &GroupKey, row: Row<'_>) -> String {
        match &key.subject().kind {
            FieldKind::Variant => format!("{}: {}", row.variant().0, names::of_variant(self.results, row.variant())),
            FieldKind::Label if !self.is_pooled() => names::of_variant(self.results, row.variant()),
            kind => names::of_value(kind, row.get(&key.column)),
        }
    }

    /// "character = knight, seat = 2".
    pub fn label(&self, row: Row<'_>, keys: &[&GroupKey]) -> String {
        let part = |key: &&GroupKey| {
            let name = names::of_subject(self.results, key.subject());
            match key.subject().kind {
                FieldKind::Variant => tr!("{name} {}", "{name}{}", self.value_words(key, row)),
                _ => format!("{name} = {}", self.value_words(key, row)),
            }
        };
        // A variant's words can be long, and the end of a label is what gets cut.
        let mut keys = keys.to_vec();
        keys.sort_by_key(|key| !key.was_asked_for);
        let parts: Vec<String> = keys.iter().map(part).collect();
        if parts.is_empty() { tr!("these games", "対象のゲーム") } else { parts.join(&tr!(", ", "、")) }
    }

    /// What the figures of one chart have in common.
    pub fn family_words(&self, figures: &[&SliceFigure]) -> String {
        let Some(first) = figures.first() else { return String::new() };
        let statistic = match Family::of(first) {
            _ if figures.len() == 1 => first.statistic.clone(),
            Family::WinRates => Statistic::Of(FigureName::WinRate),
            Family::Standings => Statistic::Standing(None),
            Family::Metric(metric) => Statistic::Of(FigureName::Metric { metric: metric.to_owned(), seat: None }),
            Family::Alone(_) => first.statistic.clone(),
        };
        self.figure_words(&SliceFigure { statistic, ..(*first).clone() })
    }
}

/// Figures that can share an axis.
#[derive(PartialEq, Eq, Hash)]
enum Family<'a> {
    WinRates,
    Standings,
    Metric(&'a str),
    Alone(&'a EstimateColumn),
}

impl<'a> Family<'a> {
    fn of(figure: &'a SliceFigure) -> Self {
        match &figure.statistic {
            _ if figure.is_win_rate() => Self::WinRates,
            Statistic::Standing(_) => Self::Standings,
            Statistic::Of(FigureName::Metric { metric, .. }) => Self::Metric(metric),
            _ => Self::Alone(&figure.column),
        }
    }
}

/// Whether a key was asked for, or else tells apart rows that those asked for do not.
fn is_telling(slice: &Slice, key: &GroupKey) -> bool {
    let kinds = |keys: &[&GroupKey]| {
        let cells =
            |row: Row<'_>| Vec::from_iter(keys.iter().map(|key| row.get(&key.column).as_ref().map(Value::words)));
        slice.table.rows().map(cells).collect::<HashSet<_>>().len()
    };
    let mut fixed: Vec<&GroupKey> =
        slice.keys.iter().filter(|key| key.was_asked_for && key.subject().kind.is_fixed()).collect();
    let without = kinds(&fixed);
    fixed.push(key);
    // The variant's own words have its case and its label.
    key.was_asked_for || (!matches!(key.subject().kind, FieldKind::Case | FieldKind::Label) && kinds(&fixed) > without)
}

/// A share if one tells anything, the win rates of the sides, and the length.
fn usual_figures(slice: &Slice) -> Vec<&SliceFigure> {
    let with_values = |wanted: &dyn Fn(&Statistic) -> bool| -> Vec<&SliceFigure> {
        let has_values = |figure: &&SliceFigure| slice.table.rows().any(|row| row.get(&figure.column).is_some());
        slice.figures.iter().filter(|figure| wanted(&figure.statistic)).filter(has_values).collect()
    };
    let mut figures = Vec::new();
    let is_dealt_evenly =
        |kind: &FieldKind| matches!(kind, FieldKind::Seat | FieldKind::Agent | FieldKind::LineUp | FieldKind::Training);
    let splits = || slice.keys.iter().map(|key| &key.subject().kind).filter(|kind| !kind.is_fixed());
    if splits().any(|kind| slice.condition.is_some() || !is_dealt_evenly(kind)) {
        figures.extend(with_values(&|statistic| *statistic == Statistic::Share));
    } else if slice.condition.is_some() {
        figures.extend(with_values(&|statistic| *statistic == Statistic::ShareOfGames));
    }
    let teams = with_values(&|statistic| matches!(statistic, Statistic::Of(FigureName::TeamWinRate { .. })));
    let seats = with_values(&|statistic| matches!(statistic, Statistic::Of(FigureName::SeatWinRate { .. })));
    let table = with_values(&|statistic| *statistic == Statistic::Of(FigureName::WinRate));
    let has_rivals = |row: Row<'_>| {
        let has = |figures: &[&SliceFigure]| figures.iter().any(|figure| row.get(&figure.column).is_some());
        has(&seats) && !has(&table)
    };
    let win_rates = match (teams.is_empty(), slice.table.rows().any(has_rivals)) {
        (_, false) => table,
        (false, true) => teams,
        (true, true) => seats,
    };
    figures.extend(win_rates.into_iter().take(MOST_WIN_RATES));
    figures.extend(with_values(&|statistic| *statistic == Statistic::Of(FigureName::Rounds)));
    figures
}
