//! An axis as an optimiser sees it: which levels are alike, and where it starts from.

use lab_engine::Stream;

use super::numeric_levels::NumericLevels;
use crate::input::assign::Ranges;
use crate::settings::resolved::packed_fields;
use crate::sweep::axis::{Axis, End, Levels};
use crate::sweep::combinatorics::{Permutations, Subsets};
use crate::sweep::point::Position;
use crate::sweep::space::Space;

/// One of the choices of a space.
pub struct Dimension {
    /// Its place among the space's axes.
    pub axis: usize,
    /// Where the baseline is.
    pub baseline: Position,
    /// Whether a variant may be there.
    pub can_stay: bool,
    /// What [`Dimension::locate`] gives, in order.
    pub coordinates: Vec<Coordinate>,
    levels: u64,
    structure: Structure,
}

/// One number that describes a position.
#[derive(Clone)]
pub struct Coordinate {
    /// The setting that it is of, as its column is named.
    pub setting: String,
    pub scale: CoordinateScale,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CoordinateScale {
    /// From -1 to 1, with this many values. A switch has two.
    Ordered(u64),
    /// A whole number below this, whose size means nothing.
    Unordered(u64),
}

enum Structure {
    Ordered(NumericLevels),
    Unordered,
    /// The numbers of a packed parameter, which are alike as their fields are.
    Packed(NumericLevels),
    /// With the baseline's members.
    Subset(Subsets, Vec<bool>),
    Order(Permutations),
}

const SWITCH: CoordinateScale = CoordinateScale::Ordered(2);

fn sign(is_on: bool) -> f64 {
    if is_on { 1.0 } else { -1.0 }
}

impl Dimension {
    pub fn all(space: &Space) -> Vec<Self> {
        let choices = space.axes.iter().enumerate().filter(|(_, axis)| !axis.per);
        choices.map(|(index, axis)| Self::new(space, index, axis)).collect()
    }

    fn new(space: &Space, index: usize, axis: &Axis) -> Self {
        let fields = packed_fields(space.game.info(), &axis.paths[0]);
        let structure = match (&axis.levels, NumericLevels::of(space, index)) {
            (Levels::Chosen(selection), _) => Structure::Subset(selection.subsets, selection.as_written()),
            (Levels::Reordered(reordering), _) => Structure::Order(reordering.orders),
            (_, Some(numbers)) if fields.is_some() => Structure::Packed(numbers),
            (_, Some(numbers)) => Structure::Ordered(numbers),
            (_, None) => Structure::Unordered,
        };
        let baseline = match &structure {
            Structure::Ordered(numbers) | Structure::Packed(numbers) => numbers.baseline_level(),
            Structure::Unordered => (0..axis.listed().len() as u64).find(|&level| changes_nothing(space, index, level)),
            Structure::Subset(subsets, members) => subsets.level(members),
            Structure::Order(_) => Some(0),
        };
        let values = axis.len().saturating_add(baseline.is_none().into());
        let named = |setting: String, scale| Coordinate { setting, scale };
        let coordinates = match &structure {
            Structure::Ordered(_) => vec![named(axis.name.clone(), CoordinateScale::Ordered(values))],
            Structure::Unordered => vec![named(axis.name.clone(), CoordinateScale::Unordered(values))],
            Structure::Packed(_) => {
                let fields = fields.unwrap_or_default().iter();
                fields.map(|field| named(format!("{}.{}.{}", axis.name, field.group, field.name), SWITCH)).collect()
            }
            Structure::Subset(_, members) => {
                let settings = axis.paths.iter().cycle().take(members.len());
                settings.map(|path| named(path.join("."), SWITCH)).collect()
            }
            Structure::Order(Permutations(items)) => vec![named(axis.name.clone(), SWITCH); items * (items - 1) / 2],
        };
        let baseline = baseline.map_or(Position::AsWritten, Position::Level);
        Self { axis: index, baseline, can_stay: axis.can_stay(), coordinates, levels: axis.len(), structure }
    }

    /// About how many separate things it decides.
    pub fn width(&self) -> usize {
        match self.structure {
            Structure::Order(Permutations(items)) => items,
            Structure::Unordered => (self.levels as usize / 2).max(1),
            _ => self.coordinates.len(),
        }
    }

    /// Adds the coordinates of a position to `place`.
    pub fn locate(&self, position: Position, place: &mut Vec<f64>) {
        let level = position.level().or(self.baseline.level());
        match &self.structure {
            Structure::Ordered(numbers) => place.push(numbers.coordinate(level)),
            Structure::Unordered => place.push(level.unwrap_or(self.levels) as f64),
            Structure::Packed(numbers) => {
                let bits = numbers.number(level) as u64;
                place.extend((0..self.coordinates.len()).map(|bit| sign(bits >> bit & 1 == 1)));
            }
            Structure::Subset(subsets, written) => {
                place.extend(
                    level.map_or_else(|| written.clone(), |level| subsets.members(level)).into_iter().map(sign),
                );
            }
            Structure::Order(orders) => {
                let order = orders.order(level.unwrap_or(0));
                let mut places = vec![0; order.len()];
                order.iter().enumerate().for_each(|(at, &item)| places[item] = at);
                for (item, at) in places.iter().enumerate() {
                    place.extend(places[..item].iter().map(|earlier| sign(earlier < at)));
                }
            }
        }
    }

    /// Any level, each as likely.
    pub fn anywhere(&self, stream: &mut Stream) -> Position {
        Position::Level(stream.below(self.levels as usize) as u64)
    }

    /// A position that is likely to play much as this one does.
    pub fn near(&self, position: Position, stream: &mut Stream) -> Position {
        let level = position.level();
        let found = match &self.structure {
            Structure::Ordered(numbers) => Some(numbers.near(level, stream)),
            Structure::Unordered => None,
            Structure::Packed(numbers) => {
                let flipped = numbers.number(level) as u64 ^ 1 << stream.below(self.coordinates.len());
                numbers.level_of(flipped as f64)
            }
            Structure::Subset(subsets, _) => level.and_then(|level| swapped(*subsets, level, stream)),
            Structure::Order(orders) => {
                let mut order = orders.order(level.unwrap_or(0));
                let item = order.remove(stream.below(order.len()));
                order.insert(stream.below(order.len() + 1), item);
                Some(orders.level(&order))
            }
        };
        found.map_or_else(|| self.anywhere(stream), Position::Level)
    }

    /// Each way to undo one change of `position`: a field of a packed parameter, one chosen item or the swap of two,
    /// or else all of it. Each is named for what it undoes.
    pub fn steps_back(&self, position: Position) -> Vec<(String, Position)> {
        let Some(level) = position.level().filter(|_| position != self.baseline) else { return Vec::new() };
        let name = |at: usize| self.coordinates[at].setting.clone();
        let mut steps = Vec::new();
        match &self.structure {
            Structure::Packed(numbers) => {
                let bits = numbers.number(Some(level)) as u64;
                let changed = bits ^ numbers.number(None) as u64;
                for bit in (0..self.coordinates.len()).filter(|bit| changed >> bit & 1 == 1) {
                    steps.extend(numbers.level_of((bits ^ 1 << bit) as f64).map(|to| (name(bit), Position::Level(to))));
                }
            }
            Structure::Subset(subsets, written) => {
                let members = subsets.members(level);
                let changed: Vec<usize> = (0..members.len()).filter(|&item| members[item] != written[item]).collect();
                for (&a, &b) in changed.iter().enumerate().flat_map(|(at, a)| changed[at..].iter().map(move |b| (a, b)))
                {
                    let mut undone = members.clone();
                    (undone[a], undone[b]) = (written[a], written[b]);
                    steps
                        .extend(subsets.level(&undone).map(|to| (format!("{} {a} {b}", name(a)), Position::Level(to))));
                }
            }
            Structure::Ordered(_) | Structure::Unordered | Structure::Order(_) => {}
        }
        if steps.is_empty() && self.can_stay && !self.coordinates.is_empty() {
            steps.push((name(0), self.baseline));
        }
        steps
    }

    /// The end of its numbers that a position has been moved to, if any.
    pub(crate) fn end_at(&self, position: Position) -> Option<End> {
        let Structure::Ordered(numbers) = &self.structure else { return None };
        numbers.end_at(position.level().filter(|_| position != self.baseline)?)
    }
}

fn changes_nothing(space: &Space, axis: usize, level: u64) -> bool {
    let alone = space.as_written().with(axis, Position::Level(level));
    space.resolve(&alone, None, Ranges::Ignored).is_ok_and(|resolved| space.count_changes(&resolved) == 0)
}

/// With one member put out, and another brought in.
fn swapped(subsets: Subsets, level: u64, stream: &mut Stream) -> Option<u64> {
    let mut members = subsets.members(level);
    let (inside, outside): (Vec<usize>, Vec<usize>) = (0..members.len()).partition(|&item| members[item]);
    if !outside.is_empty() {
        members.swap(stream.pick(&inside), stream.pick(&outside));
    }
    subsets.level(&members)
}
