//! The little linear algebra that the Gaussian processes need.
//!
//! It is written out, because a library picks its order of summing by the processor, and a search must repeat
//! on any machine.

use lab_engine::vectorised;

/// A pivot that rounding has taken below this share of its diagonal is raised to it.
const LEAST_PIVOT: f64 = 1e-11;

#[inline(always)]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let (a, rest_of_a) = a[..length].as_chunks::<8>();
    let (b, rest_of_b) = b[..length].as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let rest: f64 = rest_of_a.iter().zip(rest_of_b).map(|(a, b)| a * b).sum();
    lanes.iter().sum::<f64>() + rest
}

/// The lower half of a matrix: row i has i + 1 entries.
pub(super) type LowerTriangle = Vec<Vec<f64>>;

/// The lower triangle L for which L Lᵀ is a covariance matrix.
pub(super) struct Cholesky(LowerTriangle);

impl Cholesky {
    pub fn of(mut covariance: LowerTriangle) -> Self {
        for index in 0..covariance.len() {
            let (done, rest) = covariance.split_at_mut(index);
            let row = &mut rest[0];
            substitute(done, 0, &mut row[..index]);
            let pivot = row[index] - dot(&row[..index], &row[..index]);
            row[index] = pivot.max(LEAST_PIVOT * row[index].abs()).max(f64::MIN_POSITIVE).sqrt();
        }
        Self(covariance)
    }

    /// L⁻¹ v.
    pub fn whiten(&self, mut vector: Vec<f64>) -> Vec<f64> {
        substitute(&self.0, 0, &mut vector);
        vector
    }

    /// L v, which gives independent numbers this covariance.
    pub fn correlate(&self, vector: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| dot(row, vector)).collect()
    }

    /// (L Lᵀ)⁻¹ v.
    pub fn solve(&self, vector: Vec<f64>) -> Vec<f64> {
        let mut solved = self.whiten(vector);
        for (index, row) in self.0.iter().enumerate().rev() {
            let own = solved[index] / row[index];
            solved[index] = own;
            solved[..index].iter_mut().zip(row).for_each(|(earlier, entry)| *earlier -= entry * own);
        }
        solved
    }

    /// (L Lᵀ)⁻¹.
    pub fn inverse(&self) -> LowerTriangle {
        let size = self.0.len();
        // Those of L⁻¹, each from the diagonal down.
        let mut columns = Vec::with_capacity(size);
        for first in 0..size {
            let mut column = vec![0.0; size - first];
            column[0] = 1.0;
            substitute(&self.0[first..], first, &mut column);
            columns.push(column);
        }
        let mut inverse = LowerTriangle::new();
        for (row, own) in columns.iter().enumerate() {
            let mut entries = Vec::with_capacity(row + 1);
            vectorised(
                #[inline(always)]
                || {
                    for (at, other) in columns[..=row].iter().enumerate() {
                        entries.push(dot(own, &other[row - at..]));
                    }
                },
            );
            inverse.push(entries);
        }
        inverse
    }
}

/// Forward substitution, in the triangle that `rows` make from column `first` on.
fn substitute(rows: &[Vec<f64>], first: usize, vector: &mut [f64]) {
    vectorised(
        #[inline(always)]
        || {
            for (index, row) in rows.iter().enumerate() {
                let row = &row[first..];
                vector[index] = (vector[index] - dot(&row[..index], vector)) / row[index];
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hilbert_matrix_has_its_known_inverse() {
        let hilbert = (0..4).map(|row| (0..=row).map(|column| 1.0 / f64::from(row + column + 1)).collect()).collect();
        let factor = Cholesky::of(hilbert);
        let known = [16.0, -120.0, 1200.0, 240.0, -2700.0, 6480.0, -140.0, 1680.0, -4200.0, 2800.0];
        assert!(factor.inverse().concat().iter().zip(known).all(|(found, known)| (found - known).abs() < 1e-6));
        let last_column = factor.solve(vec![0.0, 0.0, 0.0, 1.0]);
        assert!(last_column.iter().zip(&known[6..]).all(|(found, known)| (found - known).abs() < 1e-6));
    }
}
