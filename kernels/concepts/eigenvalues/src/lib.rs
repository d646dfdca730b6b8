//! All eigenvalues of a symmetric tridiagonal matrix, by bisection.
//!
//! One pass over the matrix counts the eigenvalues below any number. The counts at an interval's ends
//! say which eigenvalues it holds, so halving it again and again finds them, in order, and with no
//! need for one interval to know of another.
#![no_std]

mod multisection;

pub use multisection::multisect;
use simt::block;
use simt::prelude::*;

/// A row of the matrix, whose entries are at most 1 in magnitude.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C, align(16))]
pub struct Row {
    /// Its entry on the diagonal.
    pub diagonal: f64,
    /// The square of the entry to the left of that, and 0 in the first row.
    pub coupling: f64,
}

/// An interval, and the eigenvalues in it.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Bracket {
    /// Where it starts.
    pub low: f64,
    /// Where it ends.
    pub high: f64,
    /// The index of its first eigenvalue, counted from the smallest of all.
    pub first: u32,
    /// One past the index of its last.
    pub end: u32,
}

impl Bracket {
    const EMPTY: Self = Self { low: 0.0, high: 0.0, first: 0, end: 0 };

    fn len(self) -> u32 {
        self.end - self.first
    }

    fn width(self) -> f64 {
        self.high - self.low
    }

    fn middle(self) -> f64 {
        0.5 * (self.low + self.high)
    }

    /// The end of the first `part` of that many equal `parts`.
    fn cut(self, part: u32, parts: u32) -> f64 {
        self.low + self.width() * (f64::from(part) / f64::from(parts))
    }

    /// Its two halves, either of which may hold nothing.
    #[inline(always)]
    fn halves(self, matrix: View<Row>) -> [Self; 2] {
        let middle = self.middle();
        let below = count_below(matrix, middle).max(self.first).min(self.end);
        [Self { high: middle, end: below, ..self }, Self { low: middle, first: below, ..self }]
    }
}

/// The *Sturm count*: how many eigenvalues are below `x`.
///
/// By Sylvester's law of inertia, that is how many pivots are negative when `x` is taken from the
/// diagonal and the matrix is factorised. Each pivot needs the one before, so a thread spends its time
/// waiting for one division after another. All lanes read the same row, which is a broadcast.
#[inline(always)]
fn count_below(matrix: View<Row>, x: f64) -> u32 {
    /// A pivot nearer to 0 than this is moved away, so that the next division cannot overflow.
    const LEAST_PIVOT: f64 = 1e-300;
    let mut count = 0;
    let mut pivot = 1.0;
    for index in 0..matrix.len() {
        let row = matrix.get(index);
        pivot = (row.diagonal - x) - row.coupling / pivot;
        if pivot.abs() < LEAST_PIVOT {
            pivot = -LEAST_PIVOT;
        }
        count += u32::from(pivot < 0.0);
    }
    count
}

/// One block finds all eigenvalues. It needs a thread, and a bracket of dynamic shared memory, for each.
#[kernel(max_threads = 512)]
pub fn bisect_all(matrix: View<Row>, whole: Bracket, precision: f64, eigenvalues: ViewMut<f64>) {
    bisect_in_block(matrix, whole, precision, eigenvalues, shared_array![u32; 512 / 32]);
}

/// The most eigenvalues that [`split`] puts in one cluster, and the block size of [`bisect_clusters`].
pub const CLUSTER_THREADS: u32 = 32;

/// Cuts `whole` into as many parts as there are eigenvalues, with a thread for each part.
///
/// A part with one eigenvalue is appended to `isolated`, and one with more to `clusters`. `lengths`
/// starts as two zeros, and counts the brackets in each list.
#[kernel]
pub fn split(
    matrix: View<Row>,
    whole: Bracket,
    isolated: ViewMut<Bracket>,
    clusters: ViewMut<Bracket>,
    lengths: ViewMut<u32>,
) {
    let part = thread::index_1d() as u32;
    if part >= whole.len() {
        return;
    }
    let [low, high] = [part, part + 1].map(|edge| whole.cut(edge, whole.len()));
    let bracket =
        Bracket { low, high, first: count_below(matrix, low), end: count_below(matrix, high) };

    if bracket.end == bracket.first + 1 {
        isolated.set(lengths.atomic_add(0, 1), bracket);
        return;
    }
    // A cluster that is too large for one block is listed several times, with some eigenvalues in each.
    for first in (bracket.first..bracket.end).step_by(CLUSTER_THREADS as usize) {
        let end = bracket.end.min(first + CLUSTER_THREADS);
        clusters.set(lengths.atomic_add(1, 1), Bracket { first, end, ..bracket });
    }
}

/// Each thread narrows a bracket with one eigenvalue. It never has two halves to keep.
#[kernel]
pub fn bisect_isolated(
    matrix: View<Row>,
    isolated: View<Bracket>,
    lengths: View<u32>,
    precision: f64,
    eigenvalues: ViewMut<f64>,
) {
    for index in thread::grid_stride(lengths.get(0) as usize) {
        let mut bracket = isolated.get(index);
        while bracket.width() > precision {
            let [left, right] = bracket.halves(matrix);
            bracket = if left.len() == 1 { left } else { right };
        }
        eigenvalues.set(bracket.first, bracket.middle());
    }
}

/// Each block takes one cluster. The host does not know their number, so the spare blocks do nothing.
#[kernel(max_threads = CLUSTER_THREADS)]
pub fn bisect_clusters(
    matrix: View<Row>,
    clusters: View<Bracket>,
    lengths: View<u32>,
    precision: f64,
    eigenvalues: ViewMut<f64>,
) {
    let scratch = shared_array![u32; 1];
    if thread::block_idx_x() < lengths.get(1) {
        let cluster = clusters.get(thread::block_idx_x());
        bisect_in_block(matrix, cluster, precision, eigenvalues, scratch);
    }
}

/// Halves all live brackets at once, one in each thread, until they are narrow enough.
///
/// After each round the halves that hold an eigenvalue are packed together, by a scan, and dealt out
/// anew. This *stream compaction* keeps the busy threads in the fewest warps.
#[inline(always)]
fn bisect_in_block(
    matrix: View<Row>,
    whole: Bracket,
    precision: f64,
    eigenvalues: ViewMut<f64>,
    scratch: Shared<u32>,
) {
    let packed = shared::dynamic::<Bracket>();
    let t = thread::thread_idx_x();
    let mut own = if t == 0 { whole } else { Bracket::EMPTY };

    // All threads work this width out alike, so they all meet the same barriers.
    let mut width = whole.width();
    while width > precision {
        let [left, right] = if own.len() > 0 { own.halves(matrix) } else { [Bracket::EMPTY; 2] };
        let kept = u32::from(left.len() > 0) + u32::from(right.len() > 0);
        let place = block::exclusive_scan(scratch, kept, 0, |a, b| a + b);
        if left.len() > 0 {
            packed.set(place, left);
        }
        if right.len() > 0 {
            packed.set(place + kept - 1, right);
        }
        // Its barriers also order the stores above before the load below.
        let live = block::reduce(scratch, kept, |a, b| a + b);
        own = if t < live { packed.get(t) } else { Bracket::EMPTY };
        width /= 2.0;
    }

    // Eigenvalues that are still together are equal, within the precision.
    for index in own.first..own.end {
        eigenvalues.set(index, own.middle());
    }
}
