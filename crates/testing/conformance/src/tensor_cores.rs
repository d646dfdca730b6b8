//! The fragments of tensor cores, on small whole numbers, which every type multiplies exactly.

use std::fmt::Debug;

use cust::prelude::*;
use harness::{LaunchConfig, Result};
use kernels::tensor_cores::{product_bf16, product_f16, product_f64, product_i8, product_tf32};
use simt::float::{Bf16, F16, Tf32};
use simt::mma::Input;
use simt::{Kernel, View, ViewMut};

use crate::Suite;

type Product<T> = fn() -> Kernel<(View<T>, ViewMut<<T as Input>::Sum>)>;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    case(suite, "F16", product_f16, |n| F16::from_f32(n.into()))?;
    case(suite, "i8", product_i8, |n| n)?;
    case(suite, "Bf16", product_bf16, |n| Bf16::from_f32(n.into()))?;
    case(suite, "Tf32", product_tf32, |n| Tf32::from_f32(n.into()))?;
    case(suite, "f64", product_f64, f64::from)
}

fn case<T: Input<Sum: From<i16> + Debug>>(
    suite: &mut Suite<'_>,
    name: &str,
    kernel: Product<T>,
    convert: fn(i8) -> T,
) -> Result<()> {
    if !suite.has(kernel)? {
        return Ok(());
    }
    let depth = 128 / size_of::<T>();
    let numbers: Vec<i8> = (0..32 * depth).map(|i| (i * i * 31 + i / 7) as i8 % 11).collect();
    let lines =
        DeviceBuffer::from_slice(&numbers.iter().copied().map(convert).collect::<Vec<_>>())?;
    let mut sums = DeviceBuffer::from_slice(&(0..512).map(T::Sum::from).collect::<Vec<_>>())?;
    suite.launch(
        kernel,
        LaunchConfig::new(1, 32).with_shared_bytes(32 * 128),
        (&lines, &mut sums),
    )?;
    suite.expect(&format!("tensor cores on {name}"), &sums, |i| {
        let row = &numbers[i / 32 * depth..][..depth];
        let column = &numbers[(16 + i % 16) * depth..];
        let product: i16 = row.iter().zip(column).map(|(&a, &b)| i16::from(a * b)).sum();
        (i as i16 + product * if i % 32 < 16 { 1 } else { 2 }).into()
    })
}
