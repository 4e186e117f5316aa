//! The optimiser's initial design: the variants that it plays before it has a model.

use indexmap::IndexSet;
use lab_engine::Stream;
use lab_text::language::tr;

use super::dimension::Dimension;
use super::options::SearchOptions;
use crate::input::assign::Ranges;
use crate::input::source::InputError;
use crate::limits;
use crate::sweep::point::{Point, Position};
use crate::sweep::space::Space;

/// The shares of the settings that the points change, in turn. Those that change all tell most of each setting,
/// and those that change few are nearest to the answer that a designer wants.
const SHARES: [f64; 4] = [1.0, 0.5, 1.0, 0.25];
const FEWEST_POINTS: usize = 40;
const MOST_POINTS: usize = 400;
/// Draws for each point that is wanted, before it makes do with fewer.
const DRAWS_PER_POINT: usize = 10;
const MOST_QUESTIONS: u64 = 1000;

pub struct InitialDesign {
    pub dimensions: Vec<Dimension>,
    /// The points that were drawn, and that the game refused.
    pub refused: Vec<RefusedPoint>,
}

#[derive(Clone)]
pub struct RefusedPoint {
    pub point: Point,
    pub reason: String,
}

impl InitialDesign {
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
        let initial_design = Self { dimensions: Dimension::all(space), refused: Vec::new() };
        for (index, axis) in space.axes.iter().enumerate() {
            let written_out = 0..axis.listed().len() as u64;
            for level in written_out.chain([0, 1.min(axis.len() - 1), axis.len() - 1]) {
                initial_design.ensure_possible(space, index, Position::Level(level), stream.clone())?;
            }
        }
        Ok(initial_design)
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
    pub fn at_baseline(&self, point: &Point) -> Point {
        let mut baseline = point.clone();
        self.dimensions.iter().for_each(|dimension| baseline.set(dimension.axis, dimension.baseline));
        baseline
    }

    /// The same settings as `point`, as a point that is quicker to resolve.
    pub fn sparse(&self, point: &Point) -> Point {
        let mut sparse = point.clone();
        for dimension in
            self.dimensions.iter().filter(|dimension| point.positions()[dimension.axis] == dimension.baseline)
        {
            sparse.set(dimension.axis, Position::AsWritten);
        }
        sparse
    }

    /// A point with the `per` values of `like`, with about this share of its choices drawn at random.
    pub fn draw(&self, like: &Point, share: f64, stream: &mut Stream) -> Point {
        let mut point = like.clone();
        for dimension in &self.dimensions {
            let mut position = dimension.baseline;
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

    /// For each combination of `per` values, the baseline and a spread of playable points.
    pub(crate) fn list(
        &mut self,
        space: &Space,
        search: &SearchOptions,
        stream: &Stream,
    ) -> Result<Vec<Point>, InputError> {
        let wanted = (FEWEST_POINTS + 2 * self.width()).min(MOST_POINTS);
        let mut points = Vec::new();
        for combination in per_combinations(space)? {
            let baseline = self.at_baseline(&combination);
            let (spread, refused) = self.spread(space, search, &baseline, wanted, stream.clone())?;
            let is_playable = space.playable(&baseline, None);
            if spread.is_empty() && search.allows(space, &baseline)? {
                is_playable.clone()?;
            }
            // `per` values that `where` rules out altogether are no question.
            let has_baseline = is_playable.is_ok() && (!spread.is_empty() || search.allows(space, &baseline)?);
            points.extend(has_baseline.then_some(baseline));
            points.extend(spread);
            self.refused.extend(refused);
        }
        Ok(points)
    }

    /// Up to `wanted` points other than `baseline` that `where` and the game allow, and those that the game refused.
    pub(crate) fn spread(
        &self,
        space: &Space,
        search: &SearchOptions,
        baseline: &Point,
        wanted: usize,
        mut stream: Stream,
    ) -> Result<(Vec<Point>, Vec<RefusedPoint>), InputError> {
        let mut drawn = IndexSet::from([baseline.clone()]);
        let mut kept = Vec::new();
        let mut refused = Vec::new();
        for share in SHARES.into_iter().cycle().take(DRAWS_PER_POINT * wanted) {
            if kept.len() == wanted {
                break;
            }
            let point = self.draw(baseline, share, &mut stream);
            let Some(point) = self.allowed(space, search, point, &mut stream)? else { continue };
            if drawn.insert(point.clone()) {
                match space.ensure_accepted(&point) {
                    Ok(()) => kept.push(point),
                    Err(error) => refused.push(RefusedPoint { point, reason: error.to_string() }),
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
        let is_changed =
            |dimension: &&Dimension| dimension.can_stay && point.positions()[dimension.axis] != dimension.baseline;
        let mut changed: Vec<&Dimension> = self.dimensions.iter().filter(is_changed).collect();
        while !search.allows(space, &self.sparse(&point))? {
            if changed.is_empty() {
                return Ok(None);
            }
            for _ in 0..changed.len().div_ceil(4) {
                let undone = changed.swap_remove(stream.below(changed.len()));
                point.set(undone.axis, undone.baseline);
            }
        }
        Ok(Some(point))
    }
}

/// A point for each combination of the axes that are answered separately.
fn per_combinations(space: &Space) -> Result<Vec<Point>, InputError> {
    let mut points = vec![space.as_written()];
    for (index, axis) in space.axes.iter().enumerate().filter(|(_, axis)| axis.per) {
        if axis.len().saturating_mul(points.len() as u64) > MOST_QUESTIONS {
            let error = axis.span.error(tr!(
                "this makes more than {MOST_QUESTIONS} questions to optimise",
                "最適化する問いが{MOST_QUESTIONS}件を超えます"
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
