//! What one cell says.

use lab_results::{Deviation, Row, Sense, Status, Survival, schema};
use lab_stats::{Estimate, Verdict};
use lab_text::language::tr;
use serde::Serialize;

use crate::measures::scale_of;
use crate::numbers::Scale;
use crate::sides::Balance;
use crate::terms::verdict_words;
use crate::view::View;

#[derive(Clone, Serialize)]
pub(crate) struct AnswerCell {
    /// The recommended setting, a phrase for each axis; empty when nothing is chosen.
    pub setting: Vec<String>,
    /// The figure first.
    pub lines: Vec<String>,
    /// The signs of its doubts.
    pub marks: String,
    #[serde(skip)]
    pub doubts: Vec<Doubt>,
    #[serde(skip)]
    pub measured: Option<Measured>,
}

/// The figure of a cell.
#[derive(Clone)]
pub(crate) struct Measured {
    pub words: String,
    pub figure: Estimate,
    pub scale: Scale,
    pub tone: Tone,
}

/// What a figure is measured against.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tone {
    /// A target range. The excess is that of [`Deviation::excess`].
    Target {
        is_above: bool,
        excess: f64,
    },
    /// The figure that equals would have.
    Around(f64),
    /// The gap that still counts as fair.
    Gap {
        tolerance: f64,
        /// False when there are conditions too, which a fair variant can fail.
        is_whole_goal: bool,
    },
    Plain,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    NotMet,
    Undecided,
    AtEdge,
    /// It fails at a robustness table.
    Fragile,
}

impl Doubt {
    /// They are ASCII, which every terminal gives one column.
    pub fn sign(self) -> char {
        match self {
            Self::NotMet => '!',
            Self::Undecided => '?',
            Self::AtEdge => '^',
            Self::Fragile => '*',
        }
    }

    pub fn is_verdict(self) -> bool {
        matches!(self, Self::NotMet | Self::Undecided)
    }

    pub fn words(self) -> String {
        match self {
            Self::NotMet => tr!("goal not met", "目標未達"),
            Self::Undecided => tr!("undecided", "判定保留"),
            Self::AtEdge => tr!("at the edge of its range", "試した範囲の端"),
            Self::Fragile => tr!("fails under other conditions", "別の条件では通用しない"),
        }
    }
}

/// How the questions about fairness are put. A run has one way, so that its cells compare.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Gaps,
    /// With two sides and nothing to choose, the first side's win rate says more than the gap.
    FirstSide,
}

impl Style {
    pub fn of(views: &[View<'_>]) -> Self {
        let is_plain_duel = |view: &View<'_>| {
            let goal = view.goal;
            let has_terms = goal.seat_targets.is_some() || goal.team_targets.is_some() || goal.worst_case;
            let sides = view.focus().and_then(|row| balance(view, row)).map_or(0, |balance| balance.sides.len());
            !view.has_choice()
                && !has_terms
                && !goal.has_conditions()
                && (sides == 2 || view.grid_variants().is_empty())
        };
        let mut about_fairness = views.iter().filter(|view| view.goal.sense == Sense::Fairness);
        if about_fairness.all(is_plain_duel) { Self::FirstSide } else { Self::Gaps }
    }
}

/// How the seats or the teams fare that the goal's gap lies between.
fn balance(view: &View<'_>, row: Row<'_>) -> Option<Balance> {
    view.balance(view.goal_side_kind()?, row)
}

impl AnswerCell {
    /// `row` is the variant that the cell is about; `None` if its question recommends none.
    pub(super) fn new(view: &View<'_>, row: Option<Row<'_>>, style: Style) -> Self {
        let mut cell =
            Self { setting: Vec::new(), lines: Vec::new(), marks: String::new(), doubts: Vec::new(), measured: None };
        let shows_first_side = style == Style::FirstSide && view.goal.sense == Sense::Fairness;
        match row {
            None if view.goal.sense == Sense::Show => cell.lines.extend(range(view)),
            None if view.answer.status == Status::NotMet => cell.lines.push(tr!("none qualifies", "該当なし")),
            None => {}
            Some(row) if shows_first_side => cell.say_first_side(view, row),
            Some(row) if view.goal.sense == Sense::Fairness => cell.say_gap(view, row),
            Some(row) => match Deviation::worst(&view.target_ranges(), row) {
                Some(deviation) => cell.say_deviation(view, deviation),
                None => cell.say_goal_figure(view, row),
            },
        }
        if cell.lines.is_empty() {
            cell.lines.push(tr!("no figure", "数値なし"));
        }
        if view.goal.sense != Sense::Show {
            cell.doubts = doubts(view);
            cell.doubts.retain(|doubt| !(shows_first_side && doubt.is_verdict()));
            cell.marks = cell.doubts.iter().map(|doubt| doubt.sign()).collect();
            cell.setting = row.filter(|_| view.has_choice()).map(|row| view.case.choice_words(row)).unwrap_or_default();
        }
        cell
    }

    /// "27.9% ±0.2".
    fn say(&mut self, measured: Measured) {
        let Measured { figure, scale, .. } = measured;
        self.lines.push(format!("{} {}", scale.value(figure), scale.margin(figure)));
        self.measured = Some(measured);
    }

    fn say_goal_figure(&mut self, view: &View<'_>, row: Row<'_>) {
        let Some(figure) = view.goal_figure(row) else { return };
        let tone = view.even_figure(row).map_or(Tone::Plain, Tone::Around);
        self.say(Measured { words: view.goal.words(), figure, scale: view.scale(), tone });
    }

    fn say_first_side(&mut self, view: &View<'_>, row: Row<'_>) {
        let Some(first) = balance(view, row).and_then(|balance| balance.sides.into_iter().next()) else { return };
        let words = first.figure.words();
        self.say(Measured { words, figure: first.rate, scale: Scale::Percent, tone: Tone::Around(0.5) });
        self.lines.extend(best_agent(view, row));
    }

    fn say_gap(&mut self, view: &View<'_>, row: Row<'_>) {
        let Some(figure) = view.goal_figure(row) else { return };
        let has_verdict = view.answer.no_verdict.is_none();
        let is_whole_goal = !view.goal.has_conditions();
        let tone = if has_verdict { Tone::Gap { tolerance: view.goal.tolerance, is_whole_goal } } else { Tone::Plain };
        self.say(Measured { words: view.goal.words(), figure, scale: Scale::Points, tone });
        let mut findings = Vec::new();
        if has_verdict {
            findings.push(verdict_words(figure_verdict(view, row, figure)));
        }
        // A worst case may lie at another table, where another side is ahead.
        if figure.low > 0.0 && !view.goal.worst_case {
            findings.extend(balance(view, row).map(|balance| tr!("{} ahead", "{}が有利", balance.ranked()[0].name)));
        }
        self.lines.extend((!findings.is_empty()).then(|| findings.join(&tr!(", ", "、"))));
        self.lines.extend(best_agent(view, row));
    }

    /// "83% (+3)".
    fn say_deviation(&mut self, view: &View<'_>, deviation: Deviation<'_>) {
        let Deviation { target_range, figure } = deviation;
        let scale = scale_of(target_range.name, target_range.unit);
        let miss = deviation.miss().value;
        // The miss has as many decimals as the figure.
        let size = scale.bare(Estimate { value: miss.abs(), ..figure });
        let signed = if size == "0" { size } else { format!("{}{size}", if miss > 0.0 { '+' } else { '-' }) };
        let value = scale.value(figure);
        self.lines.push(if target_range.target.is_none() && miss == 0.0 {
            tr!("{value} (inside)", "{value}（範囲内）")
        } else {
            tr!("{value} ({signed})", "{value}（差{signed}）")
        });
        self.lines.extend((view.target_ranges().len() > 1).then(|| target_range.name.words()));
        let tone = Tone::Target { is_above: miss > 0.0, excess: deviation.excess() };
        self.measured = Some(Measured { words: target_range.name.words(), figure, scale, tone });
    }
}

/// The stored verdict is about the variant's own table alone, but a figure is not fair while that is undecided.
fn figure_verdict(view: &View<'_>, row: Row<'_>, gap: Estimate) -> Verdict {
    match view.verdict_of(row, gap) {
        Verdict::Fair if row.get(schema::VERDICT) == Some(Verdict::Undecided) => Verdict::Undecided,
        verdict => verdict,
    }
}

/// Unlike agents are put at one table to see who wins.
fn best_agent(view: &View<'_>, row: Row<'_>) -> Option<String> {
    let agents = view.agents(row);
    let [best, next, ..] = agents[..] else { return None };
    Some(if best.rate.low > next.rate.high {
        tr!("{} wins {}", "{}の勝率{}", best.name, Scale::Percent.value(best.rate))
    } else {
        tr!("no agent leads", "首位は決められない")
    })
}

/// "12% to 98%", for a question with too many variants to give each a cell.
fn range(view: &View<'_>) -> Option<String> {
    let mut figures: Vec<_> = view.grid_variants().into_iter().filter_map(|row| view.goal_figure(row)).collect();
    figures.sort_by(|a, b| a.value.total_cmp(&b.value));
    Some(tr!("{} to {}", "{}〜{}", view.scale().value(*figures.first()?), view.scale().value(*figures.last()?)))
}

fn doubts(view: &View<'_>) -> Vec<Doubt> {
    let answer = view.answer;
    let mut doubts = Vec::new();
    doubts.extend((answer.status == Status::NotMet).then_some(Doubt::NotMet));
    doubts.extend((answer.status == Status::Undecided).then_some(Doubt::Undecided));
    doubts.extend((!view.edge_advice().is_empty()).then_some(Doubt::AtEdge));
    doubts.extend(answer.robustness.iter().any(|check| check.survival == Survival::Fails).then_some(Doubt::Fragile));
    doubts
}
