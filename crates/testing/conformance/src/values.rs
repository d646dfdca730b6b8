//! Vectors, complex numbers, random numbers, and mathematics by its method names.

use std::f64::consts::FRAC_2_SQRT_PI;

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::values;
use simt::Complex;
use simt::vector::{Vec2, Vec3};

use crate::Suite;

const THREADS: u32 = 40;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    vectors(suite)?;
    complex(suite)?;
    philox(suite)?;
    distributions(suite)?;
    functions(suite)
}

fn one_block() -> LaunchConfig {
    LaunchConfig::new(1, THREADS)
}

/// Checks each value to a part in `1 / tolerance` of the expected one, or of 1 if that is smaller.
fn close(
    suite: &mut Suite<'_>,
    name: &str,
    tolerance: f64,
    pairs: impl Iterator<Item = (f64, f64)>,
) {
    suite.report.check_all(
        name,
        pairs.map(|(actual, expected)| {
            let is_close = (actual - expected).abs() <= tolerance * expected.abs().max(1.0);
            if is_close { Ok(()) } else { Err(format!("is {actual}, not {expected}")) }
        }),
    );
}

fn vectors(suite: &mut Suite<'_>) -> Result<()> {
    let input: Vec<_> = (0..THREADS).map(|t| Vec3::new(t as f32, 7.0 - t as f32, 0.5)).collect();
    let mut out = poisoned(input.len())?;
    let arguments = (
        &DeviceBuffer::from_slice(&input)?,
        Vec3::new(2.0, 3.0, 5.0f32),
        Vec2::new(7.0, 11.0f32),
        &mut out,
    );
    suite.launch(values::vectors, one_block(), arguments)?;
    let expected = input.iter().flat_map(|own| {
        let [x, y, z] = own.to_array().map(f64::from);
        let length = (x * x + y * y + z * z).sqrt();
        [
            [1.5 * x, 1.25 * y, 0.75 * z, 2.0 * x + 14.0 * y + 5.0 * z],
            [5.0 * y - 3.0 * z, 2.0 * z - 5.0 * x, 3.0 * x - 2.0 * y, length],
            [2.0 - 7.0 * x, 3.0 - 7.0 * y, 5.0 - 7.0 * z, z / length],
        ]
    });
    let actual =
        out.as_host_vec()?.into_iter().flatten().flat_map(|vector| vector.0.map(f64::from));
    close(suite, "vectors", 2e-7, actual.zip(expected.flatten()));
    Ok(())
}

fn complex(suite: &mut Suite<'_>) -> Result<()> {
    let input: Vec<_> =
        (0..THREADS).map(|t| Complex::new(f64::from(t) / 16.0 - 1.0, 9.5 - f64::from(t))).collect();
    let mut out = poisoned(input.len())?;
    let arguments = (&DeviceBuffer::from_slice(&input)?, Complex::new(3.0, -4.0), &mut out);
    suite.launch(values::complex, one_block(), arguments)?;
    let expected = input.iter().flat_map(|&Complex { re, im }| {
        [
            [re - 3.0, im - 4.0],
            [3.0 * re + 4.0 * im, 3.0 * im - 4.0 * re],
            [(3.0 * re - 4.0 * im) / 25.0, (3.0 * im + 4.0 * re) / 25.0],
            [re.exp() * im.cos(), re.exp() * im.sin()],
            [re.hypot(im).ln(), im.atan2(re)],
        ]
    });
    let actual = out.as_host_vec()?.into_iter().flatten().flat_map(|z| [z.re, z.im]);
    close(suite, "complex numbers", 4e-15, actual.zip(expected.flatten()));
    Ok(())
}

/// The known answers that Philox's authors publish with Random123.
fn philox(suite: &mut Suite<'_>) -> Result<()> {
    let digits_of_pi =
        [0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344, 0xa409_3822, 0x299f_31d0];
    let input = DeviceBuffer::from_slice(&[[0; 6], [u32::MAX; 6], digits_of_pi])?;
    let expected = [
        [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8],
        [0x408f_276d, 0x41c8_3b0e, 0xa20b_c7c6, 0x6d54_51fd],
        [0xd16c_fe09, 0x94fd_cceb, 0x5001_e420, 0x2412_6ea1],
    ];
    let mut out = poisoned(3)?;
    suite.launch(values::philox_words, LaunchConfig::new(1, 3), (&input, &mut out))?;
    suite.expect("Philox's test vectors", &out, |i| expected[i])
}

fn distributions(suite: &mut Suite<'_>) -> Result<()> {
    const SEED: u64 = 0x1234_5678_9abc;
    const STREAMS: usize = 20_000;
    let mut out = poisoned(STREAMS)?;
    suite.launch(values::draws, LaunchConfig::new(4, 64), (SEED, &mut out))?;
    suite.expect("random numbers equal the host's", &out, |stream| {
        values::first_draws(SEED, stream as u64)
    })?;

    // Through its distribution function, each pair should be uniform in the unit square.
    let draws = out.as_host_vec()?;
    let verdicts = (0..4).map(|kind| {
        let to_unit = |x: f64| if kind < 2 { x } else { 0.5 + erf(x / 2f64.sqrt()) / 2.0 };
        let mut cells = [[0.0; 10]; 10];
        for draw in &draws {
            let [column, row] = draw[kind].map(|x| ((to_unit(x) * 10.0) as usize).min(9));
            cells[row][column] += 1.0;
        }
        let even = STREAMS as f64 / 100.0;
        let chi_square: f64 =
            cells.as_flattened().iter().map(|count| (count - even).powi(2) / even).sum();
        // With 99 degrees of freedom, one honest sample in 10,000 is outside this range.
        if (53.0..164.0).contains(&chi_square) {
            Ok(())
        } else {
            Err(format!("has a chi-square of {chi_square}"))
        }
    });
    suite.report.check_all("uniform and normal values have their distributions", verdicts);
    Ok(())
}

fn functions(suite: &mut Suite<'_>) -> Result<()> {
    let input: Vec<_> = (1..=THREADS).map(|t| t as f32 / 13.0).collect();
    let mut out = poisoned(input.len())?;
    suite.launch(values::functions, one_block(), (&DeviceBuffer::from_slice(&input)?, &mut out))?;
    let expected = input.iter().flat_map(|&x| {
        let x = f64::from(x);
        [x.exp(), x.exp2(), x.sqrt().recip(), erf(x), x.exp(), x.powf(1.5), x / 3.0, 2.0 + x.sin()]
    });
    let actual = out.as_host_vec()?.into_iter().flatten().flatten().map(f64::from);
    close(suite, "methods of Float, and math::fast", 1e-6, actual.zip(expected));
    Ok(())
}

/// By a series whose terms all have one sign.
fn erf(x: f64) -> f64 {
    let terms = (0..150).scan(x, |term, n| {
        Some(std::mem::replace(term, *term * 2.0 * x * x / f64::from(2 * n + 3)))
    });
    FRAC_2_SQRT_PI * (-x * x).exp() * terms.sum::<f64>()
}
