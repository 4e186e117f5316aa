//! The network's one shape of vector: a row of weights, or a layer's activations.
//!
//! Every loop here compiles to vector instructions. None fuses a multiplication with an addition, and sums go in a
//! fixed order, so the bits are the same on any processor.

pub const WIDTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Vector(pub [f32; WIDTH]);

impl Vector {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        for unit in 0..WIDTH {
            self.0[unit] += factor * other.0[unit];
        }
    }

    #[inline(always)]
    pub fn combine(&self, other: &Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        let mut combined = Self::ZERO;
        for unit in 0..WIDTH {
            combined.0[unit] = operation(self.0[unit], other.0[unit]);
        }
        combined
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        self.combine(other, |a, b| a * b).total()
    }

    #[inline(always)]
    pub fn total(&self) -> f32 {
        const LANES: usize = 8;
        let mut sums = [0.0; LANES];
        for chunk in self.0.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                sums[lane] += chunk[lane];
            }
        }
        // Passed through memory, since the compiler would otherwise narrow the loop above to suit this sum.
        let sums = std::hint::black_box(sums);
        ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]))
    }
}

impl Default for Vector {
    fn default() -> Self {
        Self::ZERO
    }
}
