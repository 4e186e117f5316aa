//! Moves the weights: RMSProp with one running size for each row, kept only over the steps that touch it.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use lab_agents::learned::{Gradient, Network, Row, WIDTH};
use lab_engine::vectorised;

const ROWS_A_TASK: usize = 256;
const MEMORY: f32 = 0.99;
/// A row whose gradient is far smaller than this, a decision, has hardly been used, and moves less.
const LEAST_SIZE: f32 = 1e-5;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Size {
    squares: f32,
    /// The weight of the steps behind `squares`, from 0 up to 1.
    weight: f32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Optimiser(Vec<Size>);

impl Optimiser {
    /// `parts` add up to the gradient over this many decisions.
    pub fn step(&mut self, network: &mut Network, parts: &[Gradient], decisions: usize, rate: f32) {
        self.0.resize(network.rows.len(), Size::default());
        let least = LEAST_SIZE * decisions as f32;
        let tasks = network.rows.par_chunks_mut(ROWS_A_TASK).zip(self.0.par_chunks_mut(ROWS_A_TASK));
        tasks.enumerate().for_each(|(task, (rows, sizes))| {
            vectorised(
                #[inline(always)]
                || {
                    for (index, (row, size)) in (task * ROWS_A_TASK..).zip(rows.iter_mut().zip(sizes)) {
                        let Some(total) = total(parts, index) else { continue };
                        size.squares = MEMORY * size.squares + (1.0 - MEMORY) * total.dot(&total) / WIDTH as f32;
                        size.weight = MEMORY * size.weight + (1.0 - MEMORY);
                        row.add_scaled(&total, rate / ((size.squares / size.weight).sqrt() + least));
                    }
                },
            );
        });
    }
}

#[inline(always)]
fn total(parts: &[Gradient], row: usize) -> Option<Row> {
    let mut touched = parts.iter().filter_map(|part| part.get(row));
    let mut total = *touched.next()?;
    for more in touched {
        total.add_scaled(more, 1.0);
    }
    Some(total)
}
