//! The matrix: generated, or read from the user's files.

use std::f64::consts::PI;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness::count;
use number_table::{Matrix, Table};
use rand::RngExt;

/// The work of the check, which one core does, grows with the square of this.
const MOST_ROWS: usize = 1 << 15;

/// The flags that choose the matrix.
#[derive(clap::Args)]
pub(crate) struct Source {
    /// Which matrix to generate
    #[arg(long, value_enum, ignore_case = true, default_value_t = Family::Hahn)]
    matrix: Family,

    /// Its rows [default: 2048, or 200 on the CPU device]
    #[arg(long, value_parser = count(1..=MOST_ROWS))]
    matrix_size: Option<usize>,

    /// A CSV file with a whole symmetric tridiagonal matrix
    #[arg(long, value_name = "FILE", conflicts_with_all = ["matrix", "matrix_size", "diagonal"])]
    input: Option<PathBuf>,

    /// A CSV or .dat file with only the diagonal, in one column or one row
    #[arg(long, value_name = "FILE", requires = "superdiagonal", conflicts_with_all = ["matrix", "matrix_size"])]
    diagonal: Option<PathBuf>,

    /// The same for the entries just above the diagonal, of which there is one fewer
    #[arg(long, value_name = "FILE", requires = "diagonal")]
    superdiagonal: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Family {
    /// The recurrence of the dual Hahn polynomials, whose eigenvalues are 0, 2, 6, 12 and so on
    Hahn,
    /// 2 on the diagonal and -1 beside it: the second difference, whose spectrum is known too
    Toeplitz,
    /// Copies of Wilkinson's 21 × 21 matrix, weakly coupled, whose eigenvalues come in tight clusters
    Clustered,
    /// Entries from -1 to 1
    Random,
}

/// A symmetric tridiagonal matrix, of at least one row.
pub(crate) struct Tridiagonal {
    pub(crate) diagonal: Vec<f64>,
    /// Entry `i` couples the rows `i` and `i + 1`.
    pub(crate) superdiagonal: Vec<f64>,
}

impl Source {
    /// The matrix, and its eigenvalues from the smallest up, if a formula gives them.
    pub(crate) fn matrix(&self, default_size: usize) -> Result<(Tridiagonal, Option<Vec<f64>>)> {
        let matrix = match (&self.input, &self.diagonal, &self.superdiagonal) {
            (Some(path), ..) => read_whole(path)?,
            (_, Some(diagonal), Some(superdiagonal)) => read_diagonals(diagonal, superdiagonal)?,
            _ => return Ok(generate(self.matrix, self.matrix_size.unwrap_or(default_size))),
        };
        ensure!(
            (1e-300..=1e300).contains(&matrix.scale()),
            "the matrix's largest entry is outside 1e-300 to 1e300\n  fix: scale the matrix"
        );
        Ok((matrix, None))
    }
}

impl Tridiagonal {
    /// The entry to the left of the diagonal in row `i`, or 0 where there is none.
    pub(crate) fn left_of(&self, i: usize) -> f64 {
        i.checked_sub(1).and_then(|i| self.superdiagonal.get(i)).copied().unwrap_or(0.0)
    }

    /// The largest magnitude of an entry, or 1 if all are 0.
    pub(crate) fn scale(&self) -> f64 {
        let entries = self.diagonal.iter().chain(&self.superdiagonal);
        let largest = entries.map(|entry| entry.abs()).fold(0.0, f64::max);
        if largest == 0.0 { 1.0 } else { largest }
    }

    /// Gershgorin's theorem: each eigenvalue is as near to some diagonal entry as the sum of the other
    /// magnitudes in that row.
    pub(crate) fn gershgorin_bounds(&self) -> [f64; 2] {
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for (i, centre) in self.diagonal.iter().enumerate() {
            let radius = self.left_of(i).abs() + self.left_of(i + 1).abs();
            low = low.min(centre - radius);
            high = high.max(centre + radius);
        }
        [low, high]
    }
}

fn generate(family: Family, n: usize) -> (Tridiagonal, Option<Vec<f64>>) {
    let size = n as f64;
    let each_row = |entry: &dyn Fn(f64) -> f64| (0..n).map(|i| entry(i as f64)).collect::<Vec<_>>();
    let (diagonal, mut superdiagonal, spectrum) = match family {
        Family::Hahn => {
            let coupling = |i: f64| (i + 1.0) * (size - 1.0 - i);
            let diagonal = each_row(&|i| coupling(i) + coupling(i - 1.0));
            (diagonal, each_row(&coupling), Some(each_row(&|k| k * (k + 1.0))))
        }
        Family::Toeplitz => {
            let spectrum = each_row(&|k| 2.0 - 2.0 * (PI * (k + 1.0) / (size + 1.0)).cos());
            (vec![2.0; n], vec![-1.0; n], Some(spectrum))
        }
        Family::Clustered => {
            let couplings = each_row(&|i| if i % 21.0 == 20.0 { 1e-8 } else { 1.0 });
            (each_row(&|i| (i % 21.0 - 10.0).abs()), couplings, None)
        }
        Family::Random => {
            let mut rng = harness::rng(1);
            let mut entries = || (0..n).map(|_| rng.random_range(-1.0..1.0)).collect();
            (entries(), entries(), None)
        }
    };
    superdiagonal.pop();
    (Tridiagonal { diagonal, superdiagonal }, spectrum)
}

fn read_diagonals(diagonal: &Path, superdiagonal: &Path) -> Result<Tridiagonal> {
    let diagonal = Table::open("--diagonal", diagonal)?.signal::<f64>()?;
    let superdiagonal = Table::open("--superdiagonal", superdiagonal)?.signal()?;
    let n = diagonal.len();
    ensure!(n <= MOST_ROWS, "--diagonal has {n} entries\n  fix: give it at most {MOST_ROWS}");
    ensure!(
        superdiagonal.len() == n - 1,
        "--diagonal has {n} entries and --superdiagonal has {}\n  \
         fix: give --superdiagonal {}, with no padding at either end",
        superdiagonal.len(),
        n - 1
    );
    Ok(Tridiagonal { diagonal, superdiagonal })
}

fn read_whole(path: &Path) -> Result<Tridiagonal> {
    let Matrix { rows, columns, values } = Table::open("--input", path)?.matrix::<f64>()?;
    let shown = path.display();
    ensure!(
        rows == columns,
        "{shown} has {rows} rows of {columns} numbers\n  \
         fix: give --input a square matrix, or use --diagonal and --superdiagonal"
    );
    let entry = |row: usize, column: usize| values[row * columns + column];

    // A matrix that another program has reduced is symmetric and tridiagonal only up to rounding.
    let largest = values.iter().map(|value| value.abs()).fold(0.0, f64::max);
    let noise = 16.0 * rows as f64 * f64::EPSILON * largest;
    for (row, column) in (0..values.len()).map(|index| (index / columns, index % columns)) {
        let (value, mirrored) = (entry(row, column), entry(column, row));
        ensure!(
            (value - mirrored).abs() <= noise,
            "{shown} has {value} in row {0}, column {1}, and {mirrored} in row {1}, column {0}\n  \
             fix: give --input a symmetric matrix",
            row + 1,
            column + 1
        );
        ensure!(
            row.abs_diff(column) <= 1 || value.abs() <= noise,
            "{shown} is not tridiagonal: it has {value} in row {}, column {}\n  \
             fix: reduce it first, with LAPACK's dsytrd or scipy.linalg.hessenberg, which keep the eigenvalues",
            row + 1,
            column + 1
        );
    }
    Ok(Tridiagonal {
        diagonal: (0..rows).map(|i| entry(i, i)).collect(),
        superdiagonal: (1..rows).map(|i| entry(i - 1, i)).collect(),
    })
}
