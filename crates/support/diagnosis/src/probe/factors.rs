//! Matrices of small whole numbers, whose product a GPU must get exactly, and the host's check of it.

use gemm::Shape;
use kernels::patterns::Pattern;
use simt::float::F16;

/// Elements go from minus this to just below it. Up to a depth of 8192, no sum of their products passes
/// 2^23, so nothing is rounded in any order of adding.
const LARGEST: i8 = 32;

/// A row by row, and B column by column.
pub(super) struct Factors {
    a: Vec<i8>,
    b: Vec<i8>,
    shape: Shape,
}

impl Factors {
    pub(super) fn new(shape: Shape) -> Self {
        let random = |pattern: Pattern, lines: u32| {
            let words = 0..u64::from(lines) * u64::from(shape.depth) / 8;
            let bytes = words.flat_map(|position| pattern.word(position).to_le_bytes());
            bytes.map(|byte| byte.cast_signed() / (i8::MAX / LARGEST + 1)).collect()
        };
        let a = random(Pattern::RANDOM, shape.rows);
        let b = random(Pattern::RANDOM.inverted(), shape.columns);
        Self { a, b, shape }
    }

    /// A and B as the kernels take them.
    pub(super) fn as_halves(&self) -> [Vec<F16>; 2] {
        let halves: [F16; 256] = std::array::from_fn(|byte| F16::from_f32((byte as i8).into()));
        let convert = |&value: &i8| halves[usize::from(value.cast_unsigned())];
        [&self.a, &self.b].map(|factor| factor.iter().map(convert).collect())
    }

    /// The rows of `d` that are not those of `A × B`, by Freivalds' test: for a random vector `x`,
    /// `d × x` must be `A × (B × x)`. That takes the host n² steps, where the product would take n³.
    ///
    /// The sums wrap. Each element of `x` is odd, so a row with one wrong element never passes.
    pub(super) fn wrong_rows(&self, d: &[f32]) -> u64 {
        let depth = self.shape.depth as usize;
        let x: Vec<i64> = (0..self.shape.columns)
            .map(|i| Pattern::RANDOM.word(i.into()).cast_signed() | 1)
            .collect();
        let mut b_x = vec![0i64; depth];
        for (column, weight) in self.b.chunks(depth).zip(&x) {
            for (sum, &element) in b_x.iter_mut().zip(column) {
                *sum = sum.wrapping_add(weight.wrapping_mul(element.into()));
            }
        }
        let is_right = |(of_a, of_d): &(&[i8], &[f32])| {
            let is_whole = of_d.iter().all(|&element| element as i64 as f32 == element);
            let expected = dot(of_a.iter().map(|&element| element.into()), &b_x);
            is_whole && dot(of_d.iter().map(|&element| element as i64), &x) == expected
        };
        let rows = self.a.chunks(depth).zip(d.chunks(x.len()));
        rows.filter(|row| !is_right(row)).count() as u64
    }
}

fn dot(left: impl Iterator<Item = i64>, right: &[i64]) -> i64 {
    left.zip(right).fold(0, |sum, (left, &right)| sum.wrapping_add(left.wrapping_mul(right)))
}

#[test]
fn any_one_wrong_element_is_found() {
    let factors = Factors::new(Shape { rows: 3, columns: 5, depth: 16 });
    let element = |index: usize| {
        let row = &factors.a[index / 5 * 16..][..16];
        let column = &factors.b[index % 5 * 16..][..16];
        row.iter().zip(column).map(|(&a, &b)| f32::from(a) * f32::from(b)).sum::<f32>()
    };
    let right: Vec<_> = (0..15).map(element).collect();
    assert_eq!(factors.wrong_rows(&right), 0);
    for index in 0..15 {
        for error in [1.0, -0.25, 65536.0, f32::NAN, f32::INFINITY] {
            let mut wrong = right.clone();
            wrong[index] += error;
            assert_eq!(factors.wrong_rows(&wrong), 1, "element {index} off by {error}");
        }
    }
}
