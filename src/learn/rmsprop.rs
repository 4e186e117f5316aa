//! RMSProp (Tieleman and Hinton, 2012), with the bias correction of Adam (Kingma and Ba, 2015).
//!
//! It keeps one second moment for each row, which only the steps that touch that row update.

use lab_agents::learned::{Gradient, Network, Vector, WIDTH};
use lab_engine::vectorised;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const ROWS_PER_TASK: usize = 256;
const DECAY: f32 = 0.99;
/// A row whose gradient is far smaller than this for each decision has hardly been used, and moves less.
const EPSILON: f32 = 1e-5;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct SecondMoment {
    mean_square: f32,
    /// The weight of the steps behind `mean_square`, from 0 up to 1.
    bias_correction: f32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct RmsProp(Vec<SecondMoment>);

impl RmsProp {
    /// `parts` add up to the gradient over this many decisions. The weights go up it.
    pub fn step(&mut self, network: &mut Network, parts: &[&Gradient], decisions: usize, learning_rate: f32) {
        self.0.resize(network.rows.len(), SecondMoment::default());
        let epsilon = EPSILON * decisions as f32;
        let tasks = network.rows.par_chunks_mut(ROWS_PER_TASK).zip(self.0.par_chunks_mut(ROWS_PER_TASK));
        tasks.enumerate().for_each(|(task, (rows, moments))| {
            vectorised(
                #[inline(always)]
                || {
                    for (index, (row, moment)) in (task * ROWS_PER_TASK..).zip(rows.iter_mut().zip(moments)) {
                        let Some(gradient) = summed_gradient(parts, index) else { continue };
                        moment.mean_square =
                            DECAY * moment.mean_square + (1.0 - DECAY) * gradient.dot(&gradient) / WIDTH as f32;
                        moment.bias_correction = DECAY * moment.bias_correction + (1.0 - DECAY);
                        row.add_scaled(
                            &gradient,
                            learning_rate / ((moment.mean_square / moment.bias_correction).sqrt() + epsilon),
                        );
                    }
                },
            );
        });
    }
}

#[inline(always)]
fn summed_gradient(parts: &[&Gradient], row: usize) -> Option<Vector> {
    let mut touched = parts.iter().filter_map(|part| part.get(row));
    let mut gradient = *touched.next()?;
    for more in touched {
        gradient.add_scaled(more, 1.0);
    }
    Some(gradient)
}
