//! Option prices, in closed form and on a lattice, against the algorithms of NVIDIA's samples.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};
use option_book::Contract;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static BASELINE: Baseline = Baseline::new(include_str!("../../baselines/options.cu"), &[]);

type BlackScholes =
    unsafe extern "C" fn(u64, u64, u64, f32, f32, u64, u64, i32, *mut c_void) -> i32;
type Binomial = unsafe extern "C" fn(u64, u64, i32, *mut c_void) -> i32;

const RATE: f32 = 0.02;
const VOLATILITY: f32 = 0.3;
/// The same as the baseline's.
const STEPS: u32 = 2048;

struct Options {
    spot: Vec<f32>,
    strike: Vec<f32>,
    years: Vec<f32>,
}

impl Options {
    fn random(n: usize) -> Self {
        let between = |low: f32, high: f32, seed| {
            random(n, seed).into_iter().map(|unit: f32| low + (high - low) * unit).collect()
        };
        Self {
            spot: between(5.0, 30.0, 1),
            strike: between(1.0, 100.0, 2),
            years: between(0.25, 10.0, 3),
        }
    }

    fn get(&self, index: usize) -> Contract {
        Contract {
            spot: self.spot[index].into(),
            strike: self.strike[index].into(),
            years: self.years[index].into(),
            rate: RATE.into(),
            volatility: VOLATILITY.into(),
        }
    }
}

pub(crate) fn black_scholes(device: u32) -> Result<Vec<Row>> {
    use black_scholes_kernels::{Options as Columns, PER_THREAD, THREADS, price_quads};
    let contest = Contest::new(sample!("black_scholes"), device, "the original's algorithm")?;
    let size = contest.fit(1 << 26, |n| 28 * n)?;
    let n = size.actual;
    let options = Options::random(n);
    let spot = DeviceBuffer::from_slice(&options.spot)?;
    let strike = DeviceBuffer::from_slice(&options.strike)?;
    let years = DeviceBuffer::from_slice(&options.years)?;
    let rate = DeviceBuffer::from_slice(&[RATE])?;
    let volatility = DeviceBuffer::from_slice(&[VOLATILITY])?;
    let mut ours = [poisoned::<f32>(n)?, poisoned(n)?];
    let theirs = [poisoned::<f32>(n)?, poisoned(n)?];

    let kernel = contest.gpu.kernel(price_quads)?;
    let config = LaunchConfig::covering(n.div_ceil(PER_THREAD), THREADS);
    // SAFETY: that is its type in `options.cu`.
    let baseline: BlackScholes = unsafe { BASELINE.function("black_scholes", &contest.gpu)? };
    let stream = &contest.stream;
    let run_ours = || {
        let columns = Columns::args(&spot, &strike, &years, &rate, &volatility);
        let [calls, puts] = &mut ours;
        // SAFETY: the buffers live until the contest has waited for the stream.
        unsafe { kernel.launch(config, stream, (columns, calls, puts)) }
    };
    let run_theirs = || {
        let [spot, strike, years] = [&spot, &strike, &years].map(|column| address(column));
        let [calls, puts] = theirs.each_ref().map(|prices| address(prices));
        // SAFETY: each buffer has `n` elements, which is a power of two.
        succeeded(unsafe {
            baseline(spot, strike, years, RATE, VOLATILITY, calls, puts, n as i32, handle(stream))
        })
    };
    let row = contest.time("black_scholes", size, run_ours, run_theirs)?;

    let is_near = |option: Contract, price: f32, exact: f64| {
        (f64::from(price) - exact).abs() <= 1e-6 * (option.spot + option.strike)
    };
    for (whose, [calls, puts]) in [("our", &ours), ("the baseline's", &theirs)] {
        verify(whose, calls, |i, call| {
            is_near(options.get(i), call, options.get(i).closed_form().call)
        })?;
        verify(whose, puts, |i, put| {
            is_near(options.get(i), put, options.get(i).closed_form().put)
        })?;
    }
    Ok(vec![row])
}

pub(crate) fn binomial(device: u32) -> Result<Vec<Row>> {
    use binomial_options_kernels::{LEAP_THREADS, Lattice, induct_in_leaps, shared_len};
    let contest = Contest::new(sample!("binomial_options"), device, "the original's algorithm")?;
    let size = contest.fit(1024, |n| 64 * n)?;
    let n = size.actual;
    let options = Options::random(n);

    let mut lattices = Vec::new();
    let mut calls = Vec::new();
    for option in (0..n).map(|index| options.get(index)) {
        let Contract { spot, strike, .. } = option;
        let jump = option.deviation() / f64::from(STEPS).sqrt();
        let growth = (option.rate * option.years / f64::from(STEPS)).exp();
        let up = (growth - (-jump).exp()) / (2.0 * jump.sinh());
        calls.push([spot, strike, jump, up / growth, (1.0 - up) / growth].map(|term| term as f32));
        lattices.push(Lattice {
            at_middle: (strike / spot).ln(),
            per_node: -2.0 * jump,
            up: up * jump.exp() / growth,
            unit: spot,
        });
    }
    let lattices = DeviceBuffer::from_slice(&lattices)?;
    let calls = DeviceBuffer::from_slice(&calls)?;
    let mut ours = poisoned::<f32>(n)?;
    let theirs = poisoned::<f32>(n)?;

    let kernel = contest.gpu.kernel(induct_in_leaps::<f32>)?;
    let shared_bytes = (shared_len(STEPS) * size_of::<f32>()) as u32;
    let config = LaunchConfig::new(n as u32, LEAP_THREADS).with_shared_bytes(shared_bytes);
    // SAFETY: that is its type in `options.cu`.
    let baseline: Binomial = unsafe { BASELINE.function("binomial", &contest.gpu)? };
    let stream = &contest.stream;
    // SAFETY: the buffers live until the contest has waited for the stream.
    let run_ours = || unsafe { kernel.launch(config, stream, (&lattices, STEPS, &mut ours)) };
    let run_theirs = || {
        // SAFETY: both buffers have `n` elements, and a `Call` is five floats.
        succeeded(unsafe { baseline(address(&calls), address(&theirs), n as i32, handle(stream)) })
    };
    let row = contest.time("binomial_options", size, run_ours, run_theirs)?;

    // A lattice is about `1 / STEPS` from the closed form, and the baseline's roundings add as much.
    let is_right = |i: usize, price: f32| {
        let option = options.get(i);
        (f64::from(price) - option.closed_form().call).abs() <= 3e-4 * option.spot
    };
    verify("our", &ours, is_right)?;
    verify("the baseline's", &theirs, is_right)?;
    Ok(vec![row])
}
