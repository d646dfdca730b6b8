//! Views, shared memory and the layout of arguments.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::memory::{self, Mixed, THREADS};
use simt::Vec4;

use crate::Suite;

/// A value in which every field depends on `i`.
pub(crate) fn mixed(i: usize) -> Mixed {
    let wide = u64::MAX / (i as u64 + 2);
    let bytes = [200 + i as u8 % 50, i as u8];
    Mixed {
        wide,
        float: i as f32 - 0.5,
        short: -(i as i16) - 300,
        bytes,
        tail: [!(i as u32), i as u32 * 9],
    }
}

/// What `memory::arguments` makes of the values that both its callers pass.
pub(crate) const ECHO: Mixed =
    Mixed { wide: 6 << 40, float: 5.5, short: -2, bytes: [1, 0], tail: [3, 4] };

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    let input = DeviceBuffer::from_slice(&(0..2 * THREADS).map(mixed).collect::<Vec<_>>())?;
    let mut out = poisoned(input.len())?;
    suite.launch(
        memory::shared_widths,
        LaunchConfig::new(2, THREADS as u32),
        (&input, &mut out),
    )?;
    suite.expect("shared arrays of every width", &out, |i| {
        [mixed(i / THREADS * THREADS + THREADS - 1 - i % THREADS); 2]
    })?;

    let dynamic = suite.gpu.kernel(memory::dynamic_shared)?;
    for (name, bytes) in [
        ("dynamic shared memory", 1000),
        ("all the shared memory there is", dynamic.allow_most_shared_bytes()?),
    ] {
        let mut out = poisoned(bytes as usize / 4)?;
        let config = LaunchConfig::new(1, 128).with_shared_bytes(bytes);
        dynamic.run(config, &suite.stream, (&mut out,))?;
        suite.expect(name, &out, |i| bytes / 4 - 1 - i as u32 + 7)?;
    }

    let input = DeviceBuffer::from_slice(&(0..32).collect::<Vec<u32>>())?;
    let mut out = poisoned(16 * 8)?;
    suite.launch(memory::split, LaunchConfig::new(16, 8), (&input, &mut out))?;
    suite.expect("slice, align_to and cast", &out, |i| {
        let (start, len) = (i as u32 % 8, i as u32 / 8);
        let head = (start.next_multiple_of(4) - start).min(len);
        let as_pairs = if start % 2 == 0 { len / 2 } else { u32::MAX };
        [head, (len - head) / 4, (len - head) % 4, (start..start + len).sum(), as_pairs]
    })?;

    let matrix: [[u32; 8]; 4] =
        std::array::from_fn(|y| std::array::from_fn(|x| (10 * y + x) as u32));
    let mut out = poisoned(8)?;
    suite.launch(
        memory::rows,
        LaunchConfig::new(1, 8),
        (&DeviceBuffer::from_slice(&matrix)?, &mut out),
    )?;
    suite.expect("rows and unroll!", &out, |x| matrix.map(|row| row[x]))?;

    for (name, first) in [("constant memory", 10), ("constant memory, set again", 20)] {
        suite.gpu.set_constant(memory::TABLE, &std::array::from_fn(|i| mixed(first + i)))?;
        let mut out = poisoned(40)?;
        suite.launch(memory::look_up, LaunchConfig::new(1, 40), (&mut out,))?;
        suite.expect(name, &out, |i| mixed(first + i % 5))?;
    }

    let mut out = poisoned(2)?;
    let arguments =
        (1u8, mixed(9), -2i16, Vec4([3.0f32, 0.0, 0.0, 4.0]), &mut out, 5.5f32, 6u64 << 40);
    suite.launch(memory::arguments, LaunchConfig::new(1, 1), arguments)?;
    suite.expect("arguments of every alignment", &out, |i| [mixed(9), ECHO][i])
}
