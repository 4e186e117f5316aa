//! The variants that an optimiser plays first, before it knows anything.

use indexmap::IndexSet;

use super::assign::Ranges;
use super::dimension::Dimension;
use super::limits;
use super::point::{Point, Position};
use super::search::SearchOptions;
use super::source::InputError;
use super::space::Space;
use lab_engine::Stream;
use lab_text::language::tr;

/// The shares of the settings that the points change, in turn. Those that change all tell most of each setting,
/// and those that change few are nearest to the answer that a designer wants.
const SHARES: [f64; 4] = [1.0, 0.5, 1.0, 0.25];
const FEWEST_POINTS: usize = 40;
const MOST_POINTS: usize = 400;
/// Draws for each point that is wanted, before it makes do with fewer.
const PATIENCE: usize = 10;
const MOST_CIRCUMSTANCES: u64 = 1000;

pub struct Opening {
    pub dimensions: Vec<Dimension>,
    /// The points that were drawn, and that the game refused.
    pub refused: Vec<Refused>,
}

#[derive(Clone)]
pub struct Refused {
    pub point: Point,
    pub reason: String,
}

impl Opening {
    /// Fails if the space has too many axes, or a level that no variant could have.
    pub(crate) fn new(space: &Space, stream: &Stream) -> Result<Self, InputError> {
        if let Some(extra) = space.axes.get(limits::AXES) {
            let error = extra.span.error(tr!("the sweep has {} axes", "[sweep] に軸が{}本あります", space.axes.len()));
            return Err(error.help(tr!(
                "the optimiser takes up to {}",
                "最適化で扱えるのは{}本までです",
                limits::AXES
            )));
        }
        let opening = Self { dimensions: Dimension::all(space), refused: Vec::new() };
        for (index, axis) in space.axes.iter().enumerate() {
            let written_out = 0..axis.listed().len() as u64;
            for level in written_out.chain([0, 1.min(axis.len() - 1), axis.len() - 1]) {
                opening.ensure_possible(space, index, Position::Level(level), stream.clone())?;
            }
        }
        Ok(opening)
    }

    /// A level may make sense only beside another axis's, as a setting of another kind of agent does.
    fn ensure_possible(&self, space: &Space, axis: usize, at: Position, mut stream: Stream) -> Result<(), InputError> {
        let resolve = |point: Point| space.resolve(&point.with(axis, at), None, Ranges::Checked).map(drop);
        let mut others = (0..FEWEST_POINTS).map(|_| self.draw(&space.as_written(), 1.0, &mut stream));
        resolve(space.as_written()).or_else(|alone| others.find_map(|point| resolve(point).ok()).ok_or(alone))
    }

    /// About how many separate things there are to decide.
    pub fn width(&self) -> usize {
        self.dimensions.iter().map(Dimension::width).sum()
    }

    /// `point` with every choice as the baseline has it.
    pub fn at_home(&self, point: &Point) -> Point {
        let mut home = point.clone();
        self.dimensions.iter().for_each(|dimension| home.set(dimension.axis, dimension.home));
        home
    }

    /// The same settings as `point`, as a point that is quicker to resolve.
    pub fn sparse(&self, point: &Point) -> Point {
        let mut sparse = point.clone();
        for dimension in self.dimensions.iter().filter(|dimension| point.positions()[dimension.axis] == dimension.home)
        {
            sparse.set(dimension.axis, Position::AsWritten);
        }
        sparse
    }

    /// A point in the circumstances of `like`, with about this share of its choices drawn at random.
    pub fn draw(&self, like: &Point, share: f64, stream: &mut Stream) -> Point {
        let mut point = like.clone();
        for dimension in &self.dimensions {
            let mut position = dimension.home;
            if share >= 1.0 || !dimension.can_stay || dimension.width() == 1 && stream.happens(share) {
                position = dimension.anywhere(stream);
            } else if dimension.width() > 1 {
                for _ in 0..dimension.width() {
                    position = if stream.happens(share / 2.0) { dimension.near(position, stream) } else { position };
                }
            }
            point.set(dimension.axis, position);
        }
        point
    }

    /// For each set of circumstances, the baseline and a spread of playable points.
    pub(crate) fn list(
        &mut self,
        space: &Space,
        search: &SearchOptions,
        stream: &Stream,
    ) -> Result<Vec<Point>, InputError> {
        let wanted = (FEWEST_POINTS + 2 * self.width()).min(MOST_POINTS);
        let mut points = Vec::new();
        for circumstances in circumstances(space)? {
            let home = self.at_home(&circumstances);
            let (spread, refused) = self.spread(space, search, &home, wanted, stream.clone())?;
            let is_playable = space.playable(&home, None);
            if spread.is_empty() && search.allows(space, &home)? {
                is_playable.clone()?;
            }
            // Circumstances that `where` rules out altogether are no question.
            let has_home = is_playable.is_ok() && (!spread.is_empty() || search.allows(space, &home)?);
            points.extend(has_home.then_some(home));
            points.extend(spread);
            self.refused.extend(refused);
        }
        Ok(points)
    }

    /// Up to `wanted` points other than `home` that `where` and the game allow, and those that the game refused.
    pub(crate) fn spread(
        &self,
        space: &Space,
        search: &SearchOptions,
        home: &Point,
        wanted: usize,
        mut stream: Stream,
    ) -> Result<(Vec<Point>, Vec<Refused>), InputError> {
        let mut drawn = IndexSet::from([home.clone()]);
        let mut kept = Vec::new();
        let mut refused = Vec::new();
        for share in SHARES.into_iter().cycle().take(PATIENCE * wanted) {
            if kept.len() == wanted {
                break;
            }
            let point = self.draw(home, share, &mut stream);
            let Some(point) = self.allowed(space, search, point, &mut stream)? else { continue };
            if drawn.insert(point.clone()) {
                match space.ensure_accepted(&point) {
                    Ok(()) => kept.push(point),
                    Err(error) => refused.push(Refused { point, reason: error.to_string() }),
                }
            }
        }
        Ok((kept, refused))
    }

    /// Undoes changes until `where` allows the point. Few random points would pass one such as `changes <= 3`.
    fn allowed(
        &self,
        space: &Space,
        search: &SearchOptions,
        mut point: Point,
        stream: &mut Stream,
    ) -> Result<Option<Point>, InputError> {
        let is_away =
            |dimension: &&Dimension| dimension.can_stay && point.positions()[dimension.axis] != dimension.home;
        let mut away: Vec<&Dimension> = self.dimensions.iter().filter(is_away).collect();
        while !search.allows(space, &self.sparse(&point))? {
            if away.is_empty() {
                return Ok(None);
            }
            for _ in 0..away.len().div_ceil(4) {
                let undone = away.swap_remove(stream.below(away.len()));
                point.set(undone.axis, undone.home);
            }
        }
        Ok(Some(point))
    }
}

/// A point for each combination of the axes that are answered separately.
fn circumstances(space: &Space) -> Result<Vec<Point>, InputError> {
    let mut points = vec![space.as_written()];
    for (index, axis) in space.axes.iter().enumerate().filter(|(_, axis)| axis.per) {
        if axis.len().saturating_mul(points.len() as u64) > MOST_CIRCUMSTANCES {
            let error = axis.span.error(tr!(
                "this makes more than {MOST_CIRCUMSTANCES} questions to optimise",
                "最適化する問いが{MOST_CIRCUMSTANCES}件を超えます"
            ));
            return Err(
                error.help(tr!("list fewer values, or take it out of `per`", "値を減らすか、`per` から外してください"))
            );
        }
        let along =
            |point: &Point| (0..axis.len()).map(|level| point.with(index, Position::Level(level))).collect::<Vec<_>>();
        points = points.iter().flat_map(along).collect();
    }
    Ok(points)
}
