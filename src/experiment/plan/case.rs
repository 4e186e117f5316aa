//! One `[[case]]`, or the whole file if it has none: a space, and what is asked of it.

use std::sync::Arc;

use lab_agents::Needs;
use lab_text::language::tr;

use super::game_count::{GameCount, Looks};
use crate::goal::{Goal, GoalInputs};
use crate::input::assign::Ranges;
use crate::input::source::InputError;
use crate::search::initial_design::InitialDesign;
use crate::search::options::{Method, SearchOptions};
use crate::settings::patch::Patch;
use crate::settings::resolved::Resolved;
use crate::sweep::axis::Axis;
use crate::sweep::point::Point;
use crate::sweep::space::Space;
use crate::trial::Stage;

pub struct Case {
    /// Empty when the file has no cases.
    pub name: String,
    pub seed: u64,
    pub games: GameCount,
    pub space: Space,
    pub goal: Goal,
    pub search: SearchOptions,
    pub robustness: Vec<Robustness>,
    /// `None` unless its method is to optimise.
    pub initial_design: Option<Arc<InitialDesign>>,
    /// Whether its games count who takes each card, which slows them.
    pub counts_cards: bool,
}

/// Other agents or another table size, to replay the leaders under.
pub struct Robustness {
    pub name: String,
    /// The size of the table, where it is the baseline's.
    pub players: usize,
    pub(crate) patch: Patch,
    pub(crate) has_learned: bool,
}

impl Robustness {
    /// Whether it changes only who plays, and no rule.
    pub fn is_of_players(&self) -> bool {
        self.patch.players.is_none() && self.patch.rules.is_empty()
    }
}

impl Case {
    /// The variant's own table, then each robustness table.
    pub fn tables(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        std::iter::once(None).chain((0..self.robustness.len()).map(Some))
    }

    /// The tables that a variant is judged at.
    pub fn judged_tables(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        self.tables().take(if self.goal.worst_case { usize::MAX } else { 1 })
    }

    /// Where a stage's trials may stop, if that depends on what their games show.
    pub fn looks(&self, stage: Stage) -> Option<Looks> {
        self.games.looks().filter(|_| match stage {
            Stage::Search => self.search.method == Method::Grid,
            Stage::Confirmation | Stage::Robustness => self.search.confirm_games.is_none(),
            Stage::RunOff | Stage::Study => false,
        })
    }

    /// Whether the sweep is there only to be looked at: with `show`, or with every axis under `per`.
    pub fn asks_for_a_picture(&self) -> bool {
        let has_choices = self.space.has_choices();
        let is_all_per = !has_choices && self.space.axes.iter().any(|axis| axis.name != "players");
        self.goal.only_shows() && has_choices || is_all_per && self.robustness.is_empty()
    }

    /// If the goal asks how often cards are taken, the seated agents that do not work out what a card is worth.
    pub fn fixed_bots(&self) -> Vec<String> {
        let seated = self.space.baseline.agents.seated.iter().filter(|_| self.goal.is_about_cards());
        let fixed =
            seated.filter(|agent| !matches!(agent.needs(), Needs::Training | Needs::Lookahead | Needs::Solution));
        fixed.map(|agent| agent.name.clone()).collect()
    }

    /// `None` if `where` rules the point out, or its settings are amiss. It is far quicker than making a variant.
    pub fn goal_inputs(&self, point: &Point) -> Option<GoalInputs> {
        if !self.goal.reads_settings() && self.search.conditions.is_empty() {
            return Some(GoalInputs::default());
        }
        let resolved = self.space.resolve(point, None, Ranges::Ignored).ok()?;
        let is_allowed = self.search.allows_settings(&self.space, &resolved).ok()?;
        self.goal.goal_inputs(&self.space, &resolved).ok().filter(|_| is_allowed)
    }

    /// How many of the tables that a point is judged at cannot apply to it.
    pub fn tables_missed(&self, point: &Point) -> usize {
        self.judged_tables().filter(|&table| self.resolve(point, table).is_err()).count()
    }

    /// The settings of a playable point at one of its tables, or why that robustness table cannot apply to it.
    pub(crate) fn resolve(&self, point: &Point, robustness: Option<usize>) -> Result<Resolved, InputError> {
        let Some(table) = robustness else { return self.space.resolve(point, None, Ranges::Checked) };
        let patch = &self.robustness[table].patch;
        let resolved = self.space.playable(point, Some(patch))?;
        if let Some(absent) = patch.agents.keys().find(|agent| !resolved.agents.involves(agent)) {
            return Err(InputError::new(tr!(
                "the agent `{absent}` is not at the table",
                "エージェント `{absent}` は参加していません"
            )));
        }
        if self.goal.seat_targets.as_ref().is_some_and(|targets| targets.len() as i64 != resolved.players) {
            return Err(InputError::new(tr!(
                "`seat_targets` is for another number of players",
                "`seat_targets` は別の人数用です"
            )));
        }
        Ok(resolved)
    }

    /// The text of `where`, `require` and `prefer`.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &str> {
        let formulas = self.search.conditions.iter().chain(&self.goal.preference).map(|formula| formula.text.as_str());
        formulas.chain(self.goal.constraints.iter().map(|constraint| constraint.text.as_str()))
    }

    /// Every patch that can bear on one of its games, the file's first.
    pub(crate) fn patches(&self) -> impl Iterator<Item = &Patch> {
        let swept = self.space.axes.iter().flat_map(Axis::patches);
        self.space.base_patches.iter().chain(swept).chain(self.robustness.iter().map(|table| &table.patch))
    }
}
