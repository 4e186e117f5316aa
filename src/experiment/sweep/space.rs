//! Every variant that a case could have: a resolved base, and axes to move along.

use std::borrow::Cow;
use std::sync::Arc;

use lab_agents::learned::TrainedPlayers;
use lab_engine::{Invalid, Settings, Value};
use lab_sim::{Entry, Seating, Setup};
use lab_text::language::tr;

use super::axis::Axis;
use super::point::{Point, Position};
use crate::input::assign::Ranges;
use crate::input::document::{TomlNode, place};
use crate::input::expect::SettingError;
use crate::input::keys::Path;
use crate::input::source::InputError;
use crate::limits;
use crate::settings::builder::SettingsBuilder;
use crate::settings::patch::Patch;
use crate::settings::resolved::Resolved;

/// It turns a [`Point`] into a [`Setup`], with no TOML to read and no file to open.
pub struct Space {
    pub axes: Vec<Axis>,
    /// The settings that count as changes.
    pub(crate) choices: Vec<Path>,
    pub(crate) game: Entry,
    /// The file, the case and the overrides.
    pub(crate) base_patches: Vec<Patch>,
    pub(crate) baseline: Resolved,
    base: SettingsBuilder,
    /// Where outside bots run.
    folder: Arc<std::path::Path>,
}

/// The patches that lie over the base for one point, the lowest first.
type PointPatches<'a> = Vec<Cow<'a, Patch>>;

impl Space {
    /// One with no axes yet. It checks the baseline too.
    pub(crate) fn new(
        game: &Entry,
        base_patches: Vec<Patch>,
        folder: Arc<std::path::Path>,
    ) -> Result<Self, InputError> {
        let patches: Vec<&Patch> = base_patches.iter().collect();
        let mut base = SettingsBuilder::new(game.info(), &patches, Ranges::Checked)?;
        let baseline = base.finish(game, Ranges::Checked).map_err(|error| placed(&patches, error))?;
        let space =
            Self { axes: Vec::new(), choices: Vec::new(), game: game.clone(), base_patches, baseline, base, folder };
        space.playable(&space.as_written(), None)?;
        Ok(space)
    }

    pub(crate) fn with_axes(mut self, axes: Vec<Axis>) -> Self {
        self.axes = axes;
        self.choices = self.list_choices();
        self
    }

    /// The file without its sweep.
    pub fn as_written(&self) -> Point {
        Point::as_written(self.axes.len())
    }

    /// The file without its choices, at the table size and the `per` values of `point`.
    pub(crate) fn unchanged(&self, point: &Point) -> Point {
        let mut unchanged = point.clone();
        for (index, axis) in self.axes.iter().enumerate().filter(|(_, axis)| !axis.per) {
            let at = point.positions()[index];
            let table_of = at.level().filter(|_| axis.patch(at).is_some_and(|patch| patch.players.is_some()));
            unchanged.set(index, table_of.map_or(Position::AsWritten, |table_of| Position::AsWrittenAt { table_of }));
        }
        unchanged
    }

    /// Every setting of the baseline, shaped like the file.
    pub fn baseline_settings(&self) -> Value {
        self.baseline.to_value()
    }

    /// The baseline's value at a path.
    pub(crate) fn present(&self, path: &[String]) -> Option<Value> {
        self.baseline.get(self.game.info(), path)
    }

    /// Whether any axis is a choice, rather than under `per`.
    pub fn has_choices(&self) -> bool {
        self.axes.iter().any(|axis| !axis.per)
    }

    /// A point that came from a file or a strategy may lie anywhere.
    pub fn contains(&self, point: &Point) -> bool {
        let has = |(axis, position): (&Axis, &Position)| match *position {
            Position::Level(level) | Position::AsWrittenAt { table_of: level } => level < axis.len(),
            Position::AsWritten => true,
        };
        point.positions().len() == self.axes.len() && self.axes.iter().zip(point.positions()).all(has)
    }

    /// Every swept setting.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.axes.iter().flat_map(|axis| &axis.paths)
    }

    /// The value at each of [`Space::paths`]. A variant can lack one, such as a setting of another kind of agent.
    pub(crate) fn swept_values(&self, resolved: &Resolved) -> Box<[Option<Value>]> {
        self.paths().map(|path| resolved.get(self.game.info(), path)).collect()
    }

    fn patches_at<'a>(&'a self, point: &Point, robustness: Option<&'a Patch>) -> PointPatches<'a> {
        let swept = self.axes.iter().zip(point.positions()).filter_map(|(axis, &position)| axis.patch(position));
        swept.chain(robustness.map(Cow::Borrowed)).collect()
    }

    /// The value at `path` as the file spells it for this point, such as the name of a card list.
    pub(crate) fn spelling(&self, point: &Point, path: &[String]) -> Option<Value> {
        let of_point = self.patches_at(point, None);
        let written =
            |patch: &&Patch| path.iter().try_fold(&*patch.origin, |node, key| node.get(key)).map(TomlNode::to_value);
        self.all_patches(&of_point).iter().rev().find_map(written)
    }

    fn all_patches<'a>(&'a self, of_point: &'a PointPatches<'_>) -> Vec<&'a Patch> {
        self.base_patches.iter().chain(of_point.iter().map(Cow::as_ref)).collect()
    }

    /// The settings of a point, under a robustness table if one is given. Each is checked by itself.
    pub(crate) fn resolve(
        &self,
        point: &Point,
        robustness: Option<&Patch>,
        ranges: Ranges,
    ) -> Result<Resolved, InputError> {
        let info = self.game.info();
        let of_point = self.patches_at(point, robustness);
        // Emptying a deck reaches beneath the base's own cards.
        let mut builder = if of_point.iter().any(|patch| patch.emptied_decks.is_some()) {
            SettingsBuilder::new(info, &self.all_patches(&of_point), ranges)?
        } else {
            let mut builder = self.base.clone();
            of_point.iter().try_for_each(|patch| builder.apply(info, patch, ranges))?;
            builder
        };
        builder.finish(&self.game, ranges).map_err(|error| placed(&self.all_patches(&of_point), error))
    }

    /// The settings of a point, once they are shown to be playable together.
    pub(crate) fn playable(&self, point: &Point, robustness: Option<&Patch>) -> Result<Resolved, InputError> {
        let resolved = self.resolve(point, robustness, Ranges::Checked)?;
        let setup = self.setup(&resolved);
        let seatable = ensure_seatable(&setup).map_err(|invalid| invalid.under("agents").under("table"));
        // Agents that are not seated are built too, so that their mistakes show.
        let everyone = Setup { agents: resolved.agents.everyone().collect(), ..setup };
        match seatable.and_then(|()| self.game.validate(&everyone)) {
            Ok(()) => Ok(resolved),
            Err(invalid) => Err(self.refusal(point, robustness, invalid)),
        }
    }

    /// Fails if the game refuses a point. A script does that by raising an error in `setup`.
    pub fn ensure_accepted(&self, point: &Point) -> Result<(), InputError> {
        let setup = self.setup(&self.playable(point, None)?);
        self.game.try_start(&setup).map_err(|fault| InputError::new(fault.to_string()))
    }

    /// Points at the line of a setting of this point.
    pub(crate) fn refusal(&self, point: &Point, robustness: Option<&Patch>, invalid: Invalid) -> InputError {
        placed(&self.all_patches(&self.patches_at(point, robustness)), invalid.into())
    }

    pub(crate) fn setup(&self, resolved: &Resolved) -> Setup {
        Setup {
            players: resolved.players as usize,
            rules: Settings(resolved.rules.clone()),
            agents: resolved.agents.seated.clone(),
            list: resolved.agents.list.clone(),
            seating: resolved.agents.seating,
            folder: self.folder.clone(),
            trained: TrainedPlayers::default(),
            counts_cards: false,
            bars_moves: false,
        }
    }
}

/// A default can be at fault only for the size of the table, so that is the last place to point at.
fn placed(patches: &[&Patch], error: SettingError) -> InputError {
    let origins: Vec<&TomlNode> = patches.iter().map(|patch| &*patch.origin).collect();
    let players = origins.iter().rev().find_map(|origin| origin.get("players"));
    place(&origins, error, players.map(|node| &node.span))
}

fn ensure_seatable(setup: &Setup) -> Result<(), Invalid> {
    let Setup { players, list, agents, seating, .. } = setup;
    if *seating == Seating::Fixed && list.len() != 1 && list.len() != *players {
        let error = Invalid::new(tr!(
            "fixed seating has {} agents for {players} seats",
            "席が固定の{players}人のゲームですが、エージェントは{}体です",
            list.len()
        ));
        return Err(error.help(tr!(
            "list one agent a seat, or use `seating = \"rotate\"`",
            "席ごとに1体ずつ書くか、`seating = \"rotate\"` を使ってください"
        )));
    }
    if *seating == Seating::RoundRobin && agents.len() < *players {
        let error = Invalid::new(tr!(
            "a round robin of {players} players has only {} different agents",
            "{players}人の総当たり戦ですが、エージェントが{}種類しかありません",
            agents.len()
        ));
        return Err(error.help(tr!(
            "list more agents, or use `seating = \"rotate\"`",
            "エージェントを増やすか、`seating = \"rotate\"` を使ってください"
        )));
    }
    if setup.line_up_count() > limits::LINE_UPS {
        let error = Invalid::new(tr!(
            "this round robin has more than {} line-ups",
            "この総当たり戦は、組み合わせが{}通りを超えます",
            limits::LINE_UPS
        ));
        return Err(error.help(tr!("list fewer agents", "エージェントを減らしてください")));
    }
    Ok(())
}
