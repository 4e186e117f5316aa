//! A point that has been shown to be playable, with what the run needs to know of it.

use std::sync::Arc;

use lab_engine::Value;

use super::case::Case;
use crate::goal::{Goal, GoalInputs};
use crate::input::assign::Ranges;
use crate::input::source::InputError;
use crate::sweep::point::Point;
use crate::sweep::space::Space;
use crate::trial::QuestionId;

#[derive(Clone)]
pub struct Variant {
    pub case: usize,
    pub question: QuestionId,
    pub point: Point,
    /// Whether its settings are the file's own. Its point lies off the grid unless the sweep has them too.
    pub baseline: bool,
    /// The value at each of [`Space::paths`].
    pub values: Box<[Option<Value>]>,
    pub players: usize,
    pub agents: Arc<[String]>,
    pub line_ups: u64,
    pub has_learned: bool,
    /// How many of its choices differ from the baseline's.
    pub changes: usize,
    /// False for a baseline that the search rules out. It is played only to compare with.
    pub is_allowed: bool,
    pub goal_inputs: GoalInputs,
    /// The commands of its outside bots.
    pub(crate) programs: Box<[Vec<String>]>,
}

impl Variant {
    /// It has yet to be given its question, and its [goal inputs](Variant::read_goal_inputs).
    pub(crate) fn new(case: usize, space: &Space, point: &Point) -> Result<Self, InputError> {
        let resolved = space.playable(point, None)?;
        Ok(Self {
            case,
            question: QuestionId(0),
            point: point.clone(),
            baseline: false,
            values: space.swept_values(&resolved),
            players: resolved.players as usize,
            agents: resolved.agents.names.clone(),
            line_ups: space.setup(&resolved).line_up_count(),
            has_learned: resolved.agents.has_learned(),
            changes: space.count_changes(&resolved),
            is_allowed: true,
            goal_inputs: GoalInputs::default(),
            programs: resolved.agents.programs().collect(),
        })
    }

    /// Works out what the goal needs to know of its settings. That is a step of its own, because the figures
    /// that a goal can name depend on the variants.
    pub(crate) fn read_goal_inputs(&mut self, space: &Space, goal: &Goal) -> Result<(), InputError> {
        if goal.reads_settings() {
            self.goal_inputs = goal.goal_inputs(space, &space.resolve(&self.point, None, Ranges::Checked)?)?;
        }
        Ok(())
    }

    pub fn is_on_grid(&self) -> bool {
        self.point.is_on_grid()
    }

    /// The name of its level on a paired axis, or of its card list.
    pub fn option_name<'a>(&self, case: &'a Case, axis: usize) -> Option<&'a Value> {
        case.space.axes[axis].level_name(self.point.positions()[axis])
    }

    /// Its swept values as text, in the order of their paths. Two variants of a case play the same games
    /// exactly when these are equal, and seeds are hashes of them, so the form must not change.
    pub(crate) fn identity(&self, space: &Space) -> String {
        let swept = space.paths().zip(&self.values);
        let mut swept: Vec<_> = swept.filter_map(|(path, value)| Some((path.join("."), value.clone()?))).collect();
        swept.sort_by(|a, b| a.0.cmp(&b.0));
        Value::table(swept).to_string()
    }
}
