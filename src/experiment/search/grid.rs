//! The points that a search starts from: the whole grid, or a sample of it.

use std::collections::HashSet;

use lab_engine::Stream;
use lab_text::language::tr;
use rayon::prelude::*;

use super::options::SearchOptions;
use crate::input::source::InputError;
use crate::limits;
use crate::sweep::axis::Axis;
use crate::sweep::point::Point;
use crate::sweep::space::Space;

/// How many points `sample` may draw before it gives up on finding ones that pass `where`.
const MOST_DRAWS: usize = 2 * limits::VARIANTS;
/// It draws at least this many at a time, to keep the threads busy.
const FEWEST_DRAWS: usize = 256;

/// The points that pass `where`, in sweep order. A sample is drawn from `stream`.
pub(crate) fn list(space: &Space, search: &SearchOptions, stream: Stream) -> Result<Vec<Point>, InputError> {
    let size = space.axes.iter().fold(1u64, |size, axis| size.saturating_mul(axis.len()));
    if let Some(wanted) = search.sample.filter(|&wanted| (wanted as u64) < size) {
        return sample(space, search, wanted, size.min(MOST_DRAWS as u64) as usize, stream);
    }
    if let Some(longest) = space.axes.iter().max_by_key(|axis| axis.len()).filter(|_| size > limits::VARIANTS as u64) {
        let count =
            if size == u64::MAX { tr!("too many", "数え切れないほど") } else { tr!("{size}", "{size}通り") };
        let error = longest.span.error(tr!(
            "the sweep has {count} variants; the limit is {}",
            "[sweep] の案が{count}あります。上限は{}通りです",
            limits::VARIANTS
        ));
        let help = tr!(
            "narrow it, or move a group of cards as one with `together = true`. Or, under [search], tune them with `method = \"optimize\"` and a `budget`, or draw some at random with `sample = 5000`",
            "範囲を狭めるか、`together = true` でカードをまとめて動かしてください。または [search] の下で、`method = \"optimize\"` と `budget` を指定して最適化するか、`sample = 5000` で一部をランダムに選んでください"
        );
        return Err(error.help(help));
    }
    allowed(space, search, (0..size).map(|index| grid_point(&space.axes, index)).collect())
}

fn sample(
    space: &Space,
    search: &SearchOptions,
    wanted: usize,
    most_draws: usize,
    mut stream: Stream,
) -> Result<Vec<Point>, InputError> {
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    while kept.len() < wanted && seen.len() < most_draws {
        let batch = (wanted - kept.len()).max(FEWEST_DRAWS).min(most_draws - seen.len());
        let draw = || Point::of_levels(space.axes.iter().map(|axis| stream.below(axis.len() as usize) as u64));
        let fresh = std::iter::repeat_with(draw).filter(|point| seen.insert(point.clone()));
        kept.extend(allowed(space, search, fresh.take(batch).collect())?);
    }
    kept.truncate(wanted);
    kept.sort_unstable();
    Ok(kept)
}

fn allowed(space: &Space, search: &SearchOptions, points: Vec<Point>) -> Result<Vec<Point>, InputError> {
    let verdicts = try_map(&points, |point| search.allows(space, point))?;
    Ok(points.into_iter().zip(verdicts).filter_map(|(point, passes)| passes.then_some(point)).collect())
}

/// Works on all threads, yet fails with the first item's error, whichever thread meets its own first.
pub(crate) fn try_map<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U, InputError> + Sync,
) -> Result<Vec<U>, InputError> {
    const AT_A_TIME: usize = 4096;
    let mut done = Vec::with_capacity(items.len());
    for chunk in items.chunks(AT_A_TIME) {
        for result in chunk.par_iter().map(&work).collect::<Vec<_>>() {
            done.push(result?);
        }
    }
    Ok(done)
}

/// The point at `index` of the grid, the last axis fastest.
fn grid_point(axes: &[Axis], mut index: u64) -> Point {
    let mut levels = vec![0; axes.len()];
    for (level, axis) in levels.iter_mut().zip(axes).rev() {
        *level = index % axis.len();
        index /= axis.len();
    }
    Point::of_levels(levels)
}
