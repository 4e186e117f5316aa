//! The conclusion on one question, as it is stored.

use lab_engine::Value;
use lab_experiment::{SettingChange, VariantId};
use lab_search::PassedOver;
use lab_text::language::Language;
use serde::{Deserialize, Serialize};

use super::{CaseInfo, Status};
use crate::column::ValueColumn;
use crate::label::Label;
use crate::layout::WideLayout;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnswerInfo {
    pub case: usize,
    /// The case and circumstances; empty when there are none.
    #[serde(rename = "label")]
    pub(crate) english: String,
    pub players: usize,
    pub line_ups: u64,
    pub agents: Vec<String>,
    pub variants: Vec<VariantId>,
    pub baseline: Option<VariantId>,
    /// The leaders, best first, then the baseline.
    pub finalists: Vec<VariantId>,
    /// Whether the reported figures come from confirmation games.
    pub confirmed: bool,
    pub recommended: Option<VariantId>,
    /// The other variants that are not shown to be worse: finalists first, then the rest, best first.
    pub tied: Vec<VariantId>,
    /// The leaders that may not be advised, best first.
    #[serde(default)]
    pub passed_over: Vec<PassedOver>,
    /// Those that may, but are shown to be less fair than the unchanged rules.
    #[serde(default)]
    pub less_fair: Vec<VariantId>,
    /// With no change advised, about how many fresh games on each line-up would show the best leader's gain, if it is real.
    #[serde(default)]
    pub games_to_show_gain: Option<u64>,
    pub status: Status,
    /// Why the games cannot say whether it is fair.
    #[serde(default)]
    pub no_verdict: Option<NoVerdict>,
    /// About how many games in all, for each variant and line-up, would settle an undecided status.
    pub games_to_decide: Option<u64>,
    /// Set if the status is undecided because the trained players differ, which more games would not mend.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disagreement: Option<lab_search::Disagreement>,
    pub robustness: Vec<RobustnessCheck>,
    /// The recommended values that lie at an end of their sweep, where the game allows going further.
    #[serde(default)]
    pub edges: Vec<Edge>,
    /// What the recommended variant changes. An older manifest lacks them.
    #[serde(default)]
    pub changes: Vec<ChangeInfo>,
    /// `None` unless an optimiser searched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub insight: Option<lab_search::Diagnostics>,
    /// If the goal asks how often cards are taken, the agents that take them whatever they are worth.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixed_bots: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChangeInfo {
    pub path: Vec<String>,
    /// `None` for a setting that is absent.
    pub from: Option<Value>,
    pub to: Option<Value>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edge {
    /// That of the axis.
    pub column: ValueColumn,
    pub end: End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Lowest,
    Highest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoVerdict {
    /// It is a solo or a co-operative game.
    OneSide,
    /// Games end, but none has a winner.
    NobodyWins,
    /// Some seats have other agents or opponents than the rest.
    SkillInSeats,
    /// Seats win together as teams do, but the game declares none.
    UndeclaredTeams,
    /// A trained player at the table loses to `greedy`, or to one of the game's own bots.
    WeakPlayers,
    /// A challenger beats the trained players by enough to overturn it.
    Beaten,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RobustnessCheck {
    pub name: String,
    pub survival: Survival,
    /// Whether it changes only who plays, and no rule.
    #[serde(default)]
    pub is_of_players: bool,
}

/// How the recommendation fares at a robustness table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Survival {
    Survives,
    Undecided,
    Fails,
    CannotApply(String),
}

impl AnswerInfo {
    pub(super) fn new(layout: &WideLayout<'_>, cases: &[CaseInfo], answer: lab_search::Answer) -> Self {
        let cell = |column: &ValueColumn| layout.swept_value(*answer.variants.first()?, column);
        let label = Label::of_question(&cases[answer.case], answer.players, cell);
        let case = &layout.plan.cases[answer.case];
        let advised = answer.recommended.filter(|&best| Some(best) != answer.baseline);
        let changes = advised.map(|best| case.space.changes(&layout.plan.variant(best).point));
        Self {
            edges: edges(layout, &cases[answer.case], &answer),
            changes: changes
                .into_iter()
                .flatten()
                .map(|SettingChange { path, from, to }| ChangeInfo { path, from, to })
                .collect(),
            insight: answer.diagnostics,
            fixed_bots: case.fixed_bots(),
            case: answer.case,
            english: Language::stored(|| label.words()),
            players: answer.players,
            line_ups: answer.line_ups,
            agents: answer.agents,
            variants: answer.variants,
            baseline: answer.baseline,
            finalists: answer.finalists,
            confirmed: answer.confirmed,
            recommended: answer.recommended,
            tied: answer.tied,
            passed_over: answer.passed_over,
            less_fair: answer.less_fair,
            games_to_show_gain: answer.games_to_show_gain,
            status: answer.status.into(),
            no_verdict: answer.no_verdict.map(Into::into),
            games_to_decide: answer.games_to_decide,
            disagreement: answer.disagreement,
            robustness: answer.robustness.into_iter().zip(&case.robustness).map(RobustnessCheck::new).collect(),
        }
    }

    /// Whether it is the trained players, and not the number of games, that keep it from being known.
    pub fn doubts_its_players(&self) -> bool {
        self.disagreement.is_some() || self.no_verdict == Some(NoVerdict::Beaten)
    }

    /// How many times as many trainings would settle it. `None` if it takes better players, or nothing.
    pub fn times_the_trainings(&self) -> Option<u32> {
        self.disagreement?.times_to_decide.filter(|_| self.no_verdict != Some(NoVerdict::Beaten))
    }

    /// The variant that it comes down to: the recommended one, or the only one.
    pub fn outcome(&self) -> Option<VariantId> {
        if let [only] = self.variants[..] { Some(only) } else { self.recommended }
    }

    /// The baseline, then the recommended variant if that is another. With neither, the best that there is.
    pub fn featured(&self) -> Vec<VariantId> {
        let mut featured: Vec<_> = self.baseline.into_iter().chain(self.recommended).collect();
        featured.dedup();
        featured.extend(self.finalists.first().filter(|_| featured.is_empty()));
        featured
    }
}

fn edges(layout: &WideLayout<'_>, case: &CaseInfo, answer: &lab_search::Answer) -> Vec<Edge> {
    // Going to an end is just what `prefer` asks for.
    let is_preferred = case.goal.prefer.is_some() && answer.status == lab_search::Status::Met;
    // Nor does an end hold back rules that are kept only because the leaders were passed over.
    let is_first = |best: &VariantId| answer.finalists.first() == Some(best);
    let Some(best) = answer.recommended.filter(|best| !is_preferred && is_first(best)) else { return Vec::new() };
    let axes = &layout.plan.cases[answer.case].space.axes;
    let stored = |edge: lab_experiment::Edge| {
        Some(Edge { column: layout.swept_column(answer.case, &axes[edge.axis].name)?.clone(), end: edge.end.into() })
    };
    layout.plan.edges(best).into_iter().filter_map(stored).collect()
}

impl From<lab_experiment::End> for End {
    fn from(end: lab_experiment::End) -> Self {
        match end {
            lab_experiment::End::Lowest => Self::Lowest,
            lab_experiment::End::Highest => Self::Highest,
        }
    }
}

impl From<lab_run::NoVerdict> for NoVerdict {
    fn from(reason: lab_run::NoVerdict) -> Self {
        match reason {
            lab_run::NoVerdict::OneSide => Self::OneSide,
            lab_run::NoVerdict::NobodyWins => Self::NobodyWins,
            lab_run::NoVerdict::SkillInSeats => Self::SkillInSeats,
            lab_run::NoVerdict::UndeclaredTeams => Self::UndeclaredTeams,
            lab_run::NoVerdict::WeakPlayers => Self::WeakPlayers,
            lab_run::NoVerdict::Beaten => Self::Beaten,
        }
    }
}

impl RobustnessCheck {
    fn new((check, table): (lab_search::RobustnessCheck, &lab_experiment::Robustness)) -> Self {
        let survival = match check.survival {
            lab_search::Survival::Survives => Survival::Survives,
            lab_search::Survival::Undecided => Survival::Undecided,
            lab_search::Survival::Fails => Survival::Fails,
            lab_search::Survival::CannotApply(reason) => Survival::CannotApply(reason),
        };
        Self { name: check.name, survival, is_of_players: table.is_of_players() }
    }
}
