//! What needs no device: exact functions against `std`, exact results, and the generator's positions.

use simt::float::Bf16x2;
use simt::math;
use simt::random::{Philox, philox};

/// Floats of every size, from a fixed seed.
fn floats() -> impl Iterator<Item = f64> + Clone {
    let mut random = Philox::new(1, 0);
    let edges = [0.0, -0.0, 0.5, -2.5, 1.0, 5e-324, f64::MAX, f64::INFINITY, f64::NAN];
    let any = (0..200).map(move |n| match n % 2 {
        0 => f64::from_bits(random.next_u64()),
        _ => random.normal_f64() * 100.0,
    });
    edges.into_iter().chain(any)
}

#[track_caller]
fn assert_same(actual: f64, expected: f64, arguments: [f64; 2]) {
    let is_same = actual.to_bits() == expected.to_bits() || actual.is_nan() && expected.is_nan();
    assert!(is_same, "{actual} is not {expected}, of {arguments:?}");
}

/// `rem_euclid` is made of the remainder that a GPU uses for `%`.
#[test]
fn exact_functions_give_the_bits_of_std() {
    for (x, y) in floats().flat_map(|x| floats().map(move |y| (x, y))) {
        assert_same(math::rem_euclid(x, y), x.rem_euclid(y), [x, y]);
        assert_same(math::div_euclid(x, y), x.div_euclid(y), [x, y]);
        let (a, b) = (x as f32, y as f32);
        assert_same(math::rem_euclid(a, b).into(), a.rem_euclid(b).into(), [x, y]);
        assert_same(math::round(x), x.round(), [x, y]);
    }
}

#[test]
fn results_that_people_expect_to_be_exact_are() {
    for n in 0..=10 {
        let power = 10f64.powi(n);
        assert_eq!((math::log10(power), math::log10(power as f32)), (n.into(), n as f32));
        assert_eq!(
            (math::log2(2f32.powi(-n)), math::powf(2.0, n as f32)),
            (-n as f32, 2f32.powi(n))
        );
        assert_eq!(
            (math::powi(-3.0, n), math::cbrt((n * n * n) as f32)),
            ((-3i32).pow(n as u32).into(), n as f32)
        );
    }
    assert_eq!(math::sin_cos(0.0f32), (0.0, 1.0));
    assert_eq!((math::exp(0.0f32), math::ln(1.0f32), math::powi(2.0f32, -2)), (1.0, 0.0, 0.25));
}

#[test]
fn a_stream_is_the_function_of_its_position_and_can_start_anywhere() {
    let seed = 0x1111_1111_2222_2222;
    let stream = 0x3333_3333_4444_4444;
    let mut random = Philox::new(seed, stream);
    for position in 0..11 {
        let block = philox([position / 4, 0, 0x4444_4444, 0x3333_3333], [0x2222_2222, 0x1111_1111]);
        let expected = block[position as usize % 4];
        assert_eq!(random.next_u32(), expected);
        assert_eq!(Philox::at(seed, stream, position.into()).next_u32(), expected);
    }
}

#[test]
fn a_tiny_addend_breaks_a_tie_in_a_fused_product() {
    // The product 1.5 * (1 + 2^-7) lies halfway between two `Bf16`s.
    let [a, b] = [1.5, 1.0078125].map(|factor| Bf16x2::from_f32([factor; 2]));
    assert_eq!(a.fma(b, Bf16x2::from_f32([1e-30, -1e-30])).to_f32(), [1.515625, 1.5078125]);
}
