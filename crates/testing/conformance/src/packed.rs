//! SIMD-in-a-word operations on integers, against arithmetic on each lane as an `i64`.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::packed::{self, OPERATIONS};

use crate::Suite;

/// How a word is cut up.
#[derive(Clone, Copy, Debug)]
struct Lanes {
    bits: u32,
    signed: bool,
}

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    // Every pairing of these bytes, in every lane.
    let byte = |i: u32| [0, 1, 2, 0x55, 0x7f, 0x80, 0x81, 0xfe, 0xff][i as usize % 9];
    let word = |i: u32| u32::from_le_bytes([i, i / 9, i + 4, i / 9 + 7].map(byte));
    let pairs: Vec<_> = (0..81 * 81).map(|i| [word(i % 81), word(i / 81)]).collect();
    let input = DeviceBuffer::from_slice(&pairs)?;
    let grid = LaunchConfig::new(3, 64);

    let kernels = [
        packed::unsigned_bytes,
        packed::signed_bytes,
        packed::unsigned_halves,
        packed::signed_halves,
    ];
    for (kernel, (bits, signed)) in
        kernels.into_iter().zip([(8, false), (8, true), (16, false), (16, true)])
    {
        let mut out = poisoned(pairs.len())?;
        suite.launch(kernel, grid, (&input, &mut out))?;
        let name = format!("SIMD in a word: {}", kernel().name());
        suite.expect(&name, &out, |i| Lanes { bits, signed }.expected(pairs[i]))?;
    }

    let mut out = poisoned(1 << 16)?;
    suite.launch(packed::permutations, grid, (&mut out,))?;
    suite.expect("permutations of bytes", &out, |i| {
        u32::from_le_bytes([1, 16, 256, 4096].map(|place| 0xa0 + (i / place % 8) as u8))
    })?;

    if suite.has(packed::dot_products)? {
        let mut out = poisoned(pairs.len())?;
        suite.launch(packed::dot_products, grid, (&input, &mut out))?;
        let dot = |pair, signed| {
            1000 + Lanes { bits: 8, signed }.of(pair).map(|[a, b]| a * b).sum::<i64>()
        };
        suite.expect("dot products of bytes", &out, |i| {
            [dot(pairs[i], false), dot(pairs[i], true)]
        })?;
    }
    Ok(())
}

impl Lanes {
    fn count(self) -> i64 {
        1 << self.bits
    }

    fn lowest(self) -> i64 {
        if self.signed { -self.count() / 2 } else { 0 }
    }

    /// The values of each lane in both words.
    fn of(self, pair: [u32; 2]) -> impl Iterator<Item = [i64; 2]> {
        let wrap =
            move |value: u32| (i64::from(value) - self.lowest()) % self.count() + self.lowest();
        (0..32 / self.bits).map(move |lane| pair.map(|word| wrap(word >> (lane * self.bits))))
    }

    fn expected(self, pair: [u32; 2]) -> [u32; OPERATIONS] {
        let clamp = |value: i64| value.clamp(self.lowest(), self.lowest() + self.count() - 1);
        let mut words = [0; OPERATIONS];
        words[OPERATIONS - 1] = 1000;
        for (lane, [a, b]) in (0..).zip(self.of(pair)) {
            let mean = ((a + b) as f64 / 2.0).round() as i64;
            let distance = (a - b).abs();
            let results = [
                a + b,
                a - b,
                clamp(a + b),
                clamp(a - b),
                a.min(b),
                a.max(b),
                mean,
                distance,
                (a == b).into(),
                (a < b).into(),
            ];
            for (word, result) in words.iter_mut().zip(results) {
                *word |= (result.rem_euclid(self.count()) as u32) << (lane * self.bits);
            }
            words[OPERATIONS - 1] += distance as u32;
        }
        words
    }
}
