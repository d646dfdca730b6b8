//! Both sorts. `std`'s is stable too, so there is only one right result.

use std::cmp::Ordering;
use std::num::NonZeroU8;

use kernels::Line;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use simt::float::{Bf16, F16};
use simt_algorithms::{Ascending, Compare, Descending, Key, Order};
use simt_host::{Result, poisoned, scope};

use crate::{Bench, assert_starts_with, filled, lines, upload};

fn orders() -> impl Iterator<Item = Order> {
    [Order::Ascending, Order::Descending].into_iter().cycle()
}

fn directed(ordering: Ordering, order: Order) -> Ordering {
    if order == Order::Ascending { ordering } else { ordering.reverse() }
}

#[test]
fn every_kind_of_key_is_in_stds_order() {
    fn check<K: Key>(from_bits: impl Fn(u64) -> K, compare: impl Fn(&K, &K) -> Ordering) {
        let mut rng = SmallRng::seed_from_u64(1);
        for _ in 0..1000 {
            let [a, b] = [(); 2]
                .map(|()| from_bits((rng.random::<i64>() >> rng.random_range(0..64)) as u64));
            assert_eq!(Ascending::less(a, b), compare(&a, &b).is_lt());
            assert_eq!(Descending::less(a, b), compare(&a, &b).is_gt());
        }
    }
    macro_rules! integers {
        ($($type:ty)*) => {$(check(|bits| bits as $type, <$type>::cmp);)*};
    }
    integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
    check(|bits| f32::from_bits(bits as u32), f32::total_cmp);
    check(f64::from_bits, f64::total_cmp);
    check(|bits| Bf16::from_bits(bits as u16), |a, b| a.to_f32().total_cmp(&b.to_f32()));
    // Without the top bit of the exponent there are no NaNs, which widening would change.
    check(|bits| F16::from_bits(bits as u16 & 0xbfff), |a, b| a.to_f32().total_cmp(&b.to_f32()));
}

#[test]
fn one_pass_works_in_place() -> Result<()> {
    let bench = Bench::new()?;
    let sort = kernels::sort_bytes(bench.module()?)?;
    for ((len, mut rng), order) in bench.cases(7168).zip(orders()) {
        let mut bytes = filled(len, || rng.random::<u8>());
        let mut keys = upload(&bytes)?;
        scope(|scope| sort.in_place(scope, &mut keys, order, &bench.stream))?;
        bytes.sort_by(|a, b| directed(a.cmp(b), order));
        assert_starts_with(&keys, &bytes);
    }
    Ok(())
}

#[test]
fn doubles_are_sorted_with_their_nans_and_zeros() -> Result<()> {
    let bench = Bench::new()?;
    let sort = kernels::sort_doubles(bench.module()?)?;
    // Eight passes are slow on the CPU device, and the other tests have the edges of tiles.
    for ((len, mut rng), order) in bench.cases(1500).skip(4).zip(orders()) {
        let mut doubles = filled(len, || f64::from_bits(rng.random()));
        doubles.extend([
            0.0,
            -0.0,
            f64::NAN,
            -f64::NAN,
            f64::INFINITY,
            f64::from_bits(u64::MAX >> 1),
        ]);
        let keys = upload(&doubles)?;
        let mut sorted = poisoned(doubles.len())?;
        scope(|scope| sort.run(scope, &keys, &mut sorted, order, &bench.stream))?;
        doubles.sort_by(|a, b| directed(a.total_cmp(b), order));
        let found = sorted.as_host_vec()?;
        assert!(found.iter().zip(&doubles).all(|(a, b)| a.to_bits() == b.to_bits()), "of {len}");
    }
    Ok(())
}

#[test]
fn pairs_are_stable_in_both_orders_and_across_portions() -> Result<()> {
    let bench = Bench::new()?;
    let two = NonZeroU8::new(2).unwrap();
    let sort = kernels::sort_with_lines(bench.module()?)?.with_tiles_per_portion(two);
    for ((len, mut rng), order) in bench.cases(2560).zip(orders()) {
        let keys = filled(len, || rng.random_range(-300..300));
        let values = lines(len, &mut rng);
        let mut device_keys = upload(&keys)?;
        let mut device_values = upload(&values)?;
        scope(|scope| {
            sort.in_place(scope, (&mut device_keys, &mut device_values), order, &bench.stream)
        })?;
        let mut pairs: Vec<(i16, Line)> = keys.into_iter().zip(values).collect();
        pairs.sort_by(|(a, _), (b, _)| directed(a.cmp(b), order));
        let (keys, values): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        assert_starts_with(&device_keys, &keys);
        assert_starts_with(&device_values, &values);
    }
    Ok(())
}

#[test]
fn a_sort_by_the_low_bytes_ignores_the_others() -> Result<()> {
    let bench = Bench::new()?;
    let sort = kernels::sort_with_positions(bench.module()?)?.by_low_bytes(3)?;
    for (len, mut rng) in bench.cases(1500).skip(5) {
        let floats = filled(len, || rng.random::<f32>());
        let mut positions: Vec<u32> = (0..len as u32).collect();
        let input = (&upload(&floats)?, &upload(&positions)?);
        let mut keys = poisoned(len)?;
        let mut values = poisoned(len)?;
        scope(|scope| {
            sort.run(scope, input, (&mut keys, &mut values), Order::Ascending, &bench.stream)
        })?;
        positions.sort_by_key(|&position| floats[position as usize].to_bits() & 0xff_ffff);
        assert_starts_with(&values, &positions);
    }
    Ok(())
}

#[test]
fn a_merge_sort_is_stable() -> Result<()> {
    let bench = Bench::new()?;
    let sort = kernels::merge_lines(bench.module()?)?;
    for (len, mut rng) in bench.cases(2816) {
        let mut lines =
            filled(len, || Line { scale: rng.random_range(0..500), shift: rng.random(), steps: 0 });
        let input = upload(&lines)?;
        let mut sorted = poisoned(len)?;
        let mut in_place = upload(&lines)?;
        scope(|scope| {
            sort.run(scope, &input, &mut sorted, &bench.stream)?;
            sort.in_place(scope, &mut in_place, &bench.stream)
        })?;
        lines.sort_by_key(|line| line.scale);
        assert_starts_with(&sorted, &lines);
        assert_starts_with(&in_place, &lines);
    }
    Ok(())
}

#[test]
fn a_merge_sort_by_no_order_ends_and_invents_nothing() -> Result<()> {
    let bench = Bench::new()?;
    let sort = kernels::merge_floats(bench.module()?)?;
    for (len, mut rng) in bench.cases(4352).skip(5) {
        let floats =
            filled(
                len,
                || if rng.random_ratio(1, 3) { f32::NAN } else { rng.random_range(1.0..2.0) },
            );
        let mut elements = upload(&floats)?;
        scope(|scope| sort.in_place(scope, &mut elements, &bench.stream))?;
        let is_from_input =
            |float: f32| float.to_bits() == f32::NAN.to_bits() || (1.0..2.0).contains(&float);
        assert!(elements.as_host_vec()?.into_iter().all(is_from_input));
    }
    Ok(())
}
