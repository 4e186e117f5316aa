//! Least squares on sparse rows, where some terms may depend on others.

/// A term is taken to depend on earlier ones when they leave less than this share of its squares.
const DEPENDENT: f64 = 1e-9;
/// A coefficient of a dependency that is below this is rounding.
const NEGLIGIBLE: f64 = 1e-6;

/// One entry of a sparse vector over a model's terms.
#[derive(Clone, Copy, Debug)]
pub(super) struct SparseEntry {
    pub index: usize,
    pub value: f64,
}

/// Rows are made on demand, because there can be hundreds of thousands.
pub(super) trait LinearModel {
    fn terms(&self) -> usize;
    fn value(&self, row: usize) -> f64;
    /// Pushes the row's terms. Those left out are zero.
    fn fill(&self, row: usize, terms: &mut Vec<SparseEntry>);
}

type Matrix = Vec<Vec<f64>>;

/// X' diag(variances) X, the meat of the sandwich estimator.
pub(super) struct SandwichMeat(Matrix);

pub(super) struct LeastSquaresFit {
    rows: usize,
    /// A generalised inverse of X'X.
    inverse: Matrix,
    dependencies: Vec<Vec<SparseEntry>>,
    coefficients: Vec<f64>,
    residuals: Vec<f64>,
    residual_squares: f64,
}

fn for_each_row(model: &impl LinearModel, rows: usize, mut visit: impl FnMut(usize, &[SparseEntry])) {
    let mut terms = Vec::new();
    for row in 0..rows {
        terms.clear();
        model.fill(row, &mut terms);
        visit(row, &terms);
    }
}

/// X' diag(weight) X.
fn cross_products(model: &impl LinearModel, rows: usize, weight: impl Fn(usize) -> f64) -> Matrix {
    let mut sums = vec![vec![0.0; model.terms()]; model.terms()];
    for_each_row(model, rows, |row, terms| {
        let weight = weight(row);
        for a in terms {
            for b in terms {
                sums[a.index][b.index] += weight * a.value * b.value;
            }
        }
    });
    sums
}

fn dot(sparse: &[SparseEntry], dense: &[f64]) -> f64 {
    sparse.iter().map(|term| term.value * dense[term.index]).sum()
}

fn dense_dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// One step of Gauss-Jordan inversion in place.
fn eliminate(matrix: &mut Matrix, pivot: usize) {
    let mut pivot_row = std::mem::take(&mut matrix[pivot]);
    let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
    pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
    for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
        let multiple = std::mem::take(&mut row[pivot]);
        row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= multiple * above);
    }
    matrix[pivot] = pivot_row;
}

/// Inverts cross products in place, leaving out each term that depends on earlier ones, and gives those
/// dependencies.
fn invert(matrix: &mut Matrix) -> Vec<Vec<SparseEntry>> {
    let squares: Vec<f64> = (0..matrix.len()).map(|term| matrix[term][term]).collect();
    let mut independent: Vec<usize> = Vec::new();
    let mut dependencies = Vec::new();
    for (term, squares) in squares.into_iter().enumerate() {
        if matrix[term][term] > DEPENDENT * squares {
            eliminate(matrix, term);
            independent.push(term);
            continue;
        }
        // By now its column holds its regression on the earlier terms.
        let earlier = independent.iter().map(|&index| SparseEntry { index, value: -matrix[index][term] });
        let involved = earlier.filter(|earlier| earlier.value.abs() > NEGLIGIBLE);
        dependencies.push(involved.chain([SparseEntry { index: term, value: 1.0 }]).collect());
        matrix[term].fill(0.0);
        matrix.iter_mut().for_each(|row| row[term] = 0.0);
    }
    dependencies
}

impl LeastSquaresFit {
    pub fn new(model: &impl LinearModel, rows: usize) -> Self {
        let mut inverse = cross_products(model, rows, |_| 1.0);
        let dependencies = invert(&mut inverse);
        let mut totals = vec![0.0; model.terms()];
        for_each_row(model, rows, |row, terms| {
            for term in terms {
                totals[term.index] += term.value * model.value(row);
            }
        });
        let coefficients: Vec<f64> = inverse.iter().map(|row| dense_dot(row, &totals)).collect();
        let mut residuals = Vec::with_capacity(rows);
        for_each_row(model, rows, |row, terms| residuals.push(model.value(row) - dot(terms, &coefficients)));
        let residual_squares = dense_dot(&residuals, &residuals);
        Self { rows, inverse, dependencies, coefficients, residuals, residual_squares }
    }

    /// The sums of terms that are zero in every row.
    pub fn dependencies(&self) -> &[Vec<SparseEntry>] {
        &self.dependencies
    }

    /// The residuals' degrees of freedom.
    pub fn residual_degrees(&self) -> usize {
        (self.rows + self.dependencies.len()).saturating_sub(self.coefficients.len())
    }

    /// A weighted sum of the coefficients, unless the rows leave it undetermined.
    pub fn value(&self, contrast: &[SparseEntry]) -> Option<f64> {
        let mut dense = vec![0.0; self.coefficients.len()];
        contrast.iter().for_each(|term| dense[term.index] = term.value);
        let determined = self.dependencies.iter().all(|dependency| dot(dependency, &dense).abs() < NEGLIGIBLE);
        determined.then(|| dot(contrast, &self.coefficients))
    }

    /// A row's variance, if all have the same. It needs residual degrees of freedom.
    pub fn pooled_variance(&self) -> f64 {
        self.residual_squares / self.residual_degrees() as f64
    }

    /// Each row's variance from its own residual and leverage. A row that the fit must pass through has no
    /// residual to go by, and gets the pooled one.
    pub fn hc2_variances(&self, model: &impl LinearModel) -> Vec<f64> {
        let mut variances = Vec::with_capacity(self.rows);
        for_each_row(model, self.rows, |row, terms| {
            let leverage: f64 = terms.iter().map(|term| term.value * dot(terms, &self.inverse[term.index])).sum();
            let freedom = 1.0 - leverage;
            let residual = self.residuals[row];
            variances.push(if freedom > NEGLIGIBLE { residual * residual / freedom } else { self.pooled_variance() });
        });
        variances
    }

    /// For independent rows with these variances.
    pub fn meat(&self, model: &impl LinearModel, variance: impl Fn(usize) -> f64) -> SandwichMeat {
        SandwichMeat(cross_products(model, self.rows, variance))
    }

    /// The standard error of [`LeastSquaresFit::value`].
    pub fn error(&self, contrast: &[SparseEntry], meat: &SandwichMeat) -> f64 {
        let influence: Vec<f64> = self.inverse.iter().map(|row| dot(contrast, row)).collect();
        let variance: f64 = meat.0.iter().zip(&influence).map(|(row, own)| own * dense_dot(row, &influence)).sum();
        variance.max(0.0).sqrt()
    }
}
