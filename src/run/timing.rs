//! Times a few games, for a forecast. No result rests on it.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use lab_sim::{Entry, Series};

const ENOUGH: Duration = Duration::from_millis(30);

/// The CPU-seconds of one game, from ever larger batches. `play` gives false at a fault, which is left to the run.
pub fn seconds_each(mut play: impl FnMut(Range<u64>) -> bool) -> f64 {
    let mut games = 0..1;
    loop {
        let start = Instant::now();
        let went_well = play(games.clone());
        let elapsed = start.elapsed();
        // The first game may also have compiled a script, or solved the game for an agent.
        let is_enough = games.start > 0 && elapsed >= ENOUGH;
        if is_enough || !went_well {
            return elapsed.as_secs_f64() / (games.end - games.start) as f64;
        }
        games = games.end..if games.start == 0 { 2 } else { 3 * games.end };
    }
}

/// The same for a series, as a run plays it.
pub fn seconds_a_game(game: &Entry, series: &Series) -> f64 {
    seconds_each(|games| game.play(series, games, &AtomicBool::new(false)).is_ok())
}

/// The threads that can work at once.
pub fn busy_threads() -> usize {
    rayon::current_num_threads().min(std::thread::available_parallelism().map_or(1, usize::from))
}
