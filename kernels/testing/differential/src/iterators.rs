//! Iterator adapters, and loops with awkward exits.

use core::iter;

use crate::digest::all;
use crate::inputs::numbers;

fn values(x: u32) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone {
    numbers::<16>(x, 50).into_iter().take(x as usize % 17)
}

group! {
    iterators;

    fn filter_and_map(x) { values(x).filter(|value| value % 3 == 0).map(|value| value * value).sum::<u32>() }
    fn zip_reversed(x) { all(values(x).zip(values(x + 5).rev())) }
    fn chain_and_enumerate(x) { all(values(x).chain(0..x % 4).enumerate().skip(2)) }
    fn flat_map(x) { all(values(x).flat_map(|value| 0..value % 4).rev()) }
    fn scan(x) { all(values(x).scan(0, |total, value| { *total += value; (*total < 200).then_some(*total) })) }
    fn skip_and_take_while(x) { all(values(x).skip_while(|&value| value < 20).take_while(|&value| value > 5)) }
    fn step_backwards(x) { all((0..=x).rev().step_by(1 + x as usize % 97).take(12)) }
    fn cycle(x) { values(x).cycle().nth(x as usize % 40) }
    fn extremes(x) { (values(x).max(), values(x).enumerate().min_by_key(|&(_, value)| value % 7), values(x).reduce(u32::abs_diff)) }
    fn search(x) { (values(x).position(|value| value > 40), values(x).rfind(|value| value % 5 == 0), values(x).all(|value| value > 2)) }
    fn try_fold(x) { values(x).try_fold(1u32, |product, value| product.checked_mul(value + 1)) }
    fn sum_of_options(x) { values(x).map(|value| value.checked_sub(2)).sum::<Option<u32>>() }
    fn compare(x) { (values(x).cmp(values(x + 17)), values(x).eq(values(x).rev())) }
    fn peek(x) {
        let mut values = values(x).peekable();
        all(iter::from_fn(|| Some((values.next()?, values.next_if(|value| value % 2 == 0)))))
    }
    fn collatz(x) {
        let next = |&n: &u32| (n > 1).then(|| if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
        iter::successors(Some(x), next).count()
    }
    fn closed_form(x) { (0..u64::from(x)).map(|n| n * n * n).sum::<u64>() }
    fn labelled_exits(x) {
        let mut visited = 0;
        'rows: for row in values(x) {
            for column in values(row) {
                match (row + column) % 23 {
                    0 => break 'rows,
                    1..4 => continue 'rows,
                    _ => visited += column,
                }
            }
            visited *= 2;
        }
        visited
    }
    fn euclid(x) {
        let (mut a, mut b) = (u64::from(x) * 7_919_000_003, 360_360);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    }
}
