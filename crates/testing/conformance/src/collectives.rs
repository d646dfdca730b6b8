//! Reductions and scans with an operator that is not commutative, and shuffles of odd sizes.

use std::fmt::Debug;

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::collectives::{self, Affine};
use simt::{Element, Kernel, View, ViewMut};

use crate::Suite;

type Collective = fn() -> Kernel<(View<Affine>, ViewMut<[Affine; 3]>)>;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    in_order(suite, "a warp", collectives::across_a_warp, (32, 1, 1))?;
    for shape in [(1, 1, 1), (31, 1, 1), (33, 1, 1), (7, 5, 3), (1024, 1, 1)] {
        in_order(suite, &format!("a block of {shape:?}"), collectives::across_a_block, shape)?;
    }
    reversed(suite, collectives::reverse::<u8>, |lane| 200 + lane)?;
    reversed(suite, collectives::reverse::<i16>, |lane| i16::from(lane) * -999)?;
    reversed(suite, collectives::reverse::<[u8; 7]>, |lane| {
        std::array::from_fn(|byte| lane * 7 + byte as u8)
    })
}

fn in_order(
    suite: &mut Suite<'_>,
    name: &str,
    kernel: Collective,
    shape: (u32, u32, u32),
) -> Result<()> {
    // Odd factors, since even ones would drive the product to zero.
    let function = |t: u32| Affine { scale: 2 * t + 3, shift: t * t + 1 };
    let values: Vec<_> = (0..shape.0 * shape.1 * shape.2).map(function).collect();
    let mut out = poisoned(values.len())?;
    suite.launch(
        kernel,
        LaunchConfig::new(1, shape),
        (&DeviceBuffer::from_slice(&values)?, &mut out),
    )?;
    let first = |count: usize| values[..count].iter().copied().fold(Affine::IDENTITY, Affine::then);
    suite.expect(&format!("reduce and scan across {name}"), &out, |t| {
        [values.len(), t + 1, t].map(first)
    })
}

fn reversed<T: Element + Default + Debug + PartialEq>(
    suite: &mut Suite<'_>,
    kernel: fn() -> Kernel<(ViewMut<T>,)>,
    value: fn(u8) -> T,
) -> Result<()> {
    let mut values = DeviceBuffer::from_slice(&(0..32).map(value).collect::<Vec<_>>())?;
    suite.launch(kernel, LaunchConfig::new(1, 32), (&mut values,))?;
    let name = format!("a shuffle of {}", std::any::type_name::<T>());
    suite.expect(&name, &values, |lane| value(31 - lane as u8))
}
