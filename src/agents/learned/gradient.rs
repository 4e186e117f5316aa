//! The gradient of a network's rows.

use super::rows::WeightedRow;
use super::vector::Vector;

/// The gradient of an objective to be maximised. It is sparse, since a few decisions touch few rows.
#[derive(Default)]
pub struct Gradient {
    /// For each row of the network, its index in `rows`.
    indices: Vec<u32>,
    rows: Vec<Vector>,
}

const UNTOUCHED: u32 = u32::MAX;

impl Gradient {
    /// Empties it, for a network of this many rows.
    pub fn reset(&mut self, rows: usize) {
        self.rows.clear();
        self.indices.clear();
        self.indices.resize(rows, UNTOUCHED);
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Option<&Vector> {
        self.rows.get(self.indices[row] as usize)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, rows: &[WeightedRow], slope: &Vector) {
        for entry in rows {
            self.row(entry.row).add_scaled(slope, entry.value);
        }
    }

    #[inline(always)]
    pub(super) fn row(&mut self, row: u32) -> &mut Vector {
        let index = &mut self.indices[row as usize];
        if *index == UNTOUCHED {
            *index = self.rows.len() as u32;
            self.rows.push(Vector::ZERO);
        }
        &mut self.rows[*index as usize]
    }
}
