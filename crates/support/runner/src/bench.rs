//! The benchmark's command line. It is here so that help and mistakes need no GPU and no build.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

/// Time the kernels against CUDA C++; needs a GPU and nvcc
#[derive(clap::Args)]
pub struct Args {
    /// The cases to run [default: all]
    #[arg(value_enum, value_name = "CASE")]
    pub cases: Vec<Case>,

    /// The GPU's number
    #[arg(long, default_value_t = 0)]
    pub device: u32,

    /// Print the rows as a JSON array
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Case {
    Reduce,
    Scan,
    Histogram,
    Select,
    ReduceByKey,
    RadixSort,
    RadixSortSmall,
    RadixSortU64,
    RadixSortPairs,
    MergeSort,
    Transpose,
    Convolution,
    Fdtd3d,
    StereoDisparity,
    Dxtc,
    Nbody,
    Particles,
    Mandelbrot,
    VolumeRender,
    MarchingCubes,
    MatmulTiled,
    Sgemm,
    GemmF16,
    GemmBf16,
    GemmTf32,
    GemmI8,
    GemmF64,
    GemmF16Hopper,
    GemmBf16Hopper,
    GemmTf32Hopper,
    GemmI8Hopper,
    CgSparse,
    Streams,
    Copies,
    Launch,
    LaunchQueued,
    Bezier,
    BlackScholes,
    BinomialOptions,
    FastWalsh,
    Sobol,
    FftConvolution,
    MersenneTwister,
    MathExp,
    MathLog,
    MathSin,
    MathPow,
    BatchCublas,
    MatrixMulCublas,
}

/// Runs the benchmark's `program` with this process's arguments after `bench`.
pub fn hand_over_to(program: &Path) -> Result<bool> {
    let status = Command::new(program).args(std::env::args_os().skip(2)).status();
    Ok(status.with_context(|| format!("running {}", program.display()))?.success())
}
