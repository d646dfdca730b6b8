//! Runs our kernels and CUDA C++ baselines on the same GPU and the same data, in one run.

mod baseline;
mod bezier;
mod cg;
mod contest;
mod copies;
mod cub;
mod cublas;
mod data;
mod dxtc;
mod fdtd3d;
mod fft;
mod images;
mod launch;
mod mandelbrot;
mod marching_cubes;
mod math;
mod matmul;
mod nbody;
mod options;
mod particles;
mod small_products;
mod sobol;
mod sorts;
mod stereo;
mod streams;
mod tensor_cores;
mod twister;
mod volume_render;
mod walsh;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use contest::Row;
use runner::bench::{Args, Case};
use runner::{console, say};

#[derive(Parser)]
#[command(name = "bench")]
struct Cli {
    #[command(flatten)]
    args: Args,
}

fn main() -> ExitCode {
    console::main(|Cli { args }| {
        let cases = if args.cases.is_empty() { Case::value_variants() } else { &args.cases };
        // The CUDA runtime in each baseline holds on to the context too, but only once it is loaded.
        let _context = contest::hold_gpu(args.device)?;
        let mut rows = Vec::new();
        let mut all_ran = true;
        for &case in cases {
            let name = case
                .to_possible_value()
                .map(|value| value.get_name().to_owned())
                .unwrap_or_default();
            match run(case, args.device).with_context(|| format!("case `{name}`")) {
                Ok(measured) => rows.extend(measured),
                // A case that this card lacks the instructions for is no failure, unless it was asked for.
                Err(error) if args.cases.is_empty() && error.is::<harness::Waived>() => {
                    eprintln!("skipped: {error:#}")
                }
                Err(error) => {
                    eprintln!("error: {error:#}");
                    all_ran = false;
                }
            }
        }
        if args.json {
            console::json(&rows)?
        } else {
            say!("{}", Row::table(&rows))
        };
        Ok(all_ran)
    })
}

fn run(case: Case, device: u32) -> Result<Vec<Row>> {
    match case {
        Case::Reduce => cub::reduce(device),
        Case::Scan => cub::scan(device),
        Case::Histogram => cub::histogram(device),
        Case::Select => cub::select(device),
        Case::ReduceByKey => cub::reduce_by_key(device),
        Case::RadixSort => sorts::radix_sort(device),
        Case::RadixSortSmall => sorts::radix_sort_small(device),
        Case::RadixSortU64 => sorts::radix_sort_u64(device),
        Case::RadixSortPairs => sorts::radix_sort_pairs(device),
        Case::MergeSort => sorts::merge_sort(device),
        Case::Transpose => images::transpose(device),
        Case::Convolution => images::convolution(device),
        Case::Fdtd3d => fdtd3d::run(device),
        Case::StereoDisparity => stereo::run(device),
        Case::Dxtc => dxtc::run(device),
        Case::Nbody => nbody::run(device),
        Case::Particles => particles::run(device),
        Case::Mandelbrot => mandelbrot::run(device),
        Case::VolumeRender => volume_render::run(device),
        Case::MarchingCubes => marching_cubes::run(device),
        Case::MatmulTiled => matmul::tiled(device),
        Case::Sgemm => matmul::sgemm(device),
        Case::GemmF16 => tensor_cores::gemm_f16(device),
        Case::GemmBf16 => tensor_cores::gemm_bf16(device),
        Case::GemmTf32 => tensor_cores::gemm_tf32(device),
        Case::GemmI8 => tensor_cores::gemm_i8(device),
        Case::GemmF64 => tensor_cores::gemm_f64(device),
        Case::GemmF16Hopper => tensor_cores::gemm_f16_hopper(device),
        Case::GemmBf16Hopper => tensor_cores::gemm_bf16_hopper(device),
        Case::GemmTf32Hopper => tensor_cores::gemm_tf32_hopper(device),
        Case::GemmI8Hopper => tensor_cores::gemm_i8_hopper(device),
        Case::CgSparse => cg::run(device),
        Case::BatchCublas => small_products::batch(device),
        Case::MatrixMulCublas => small_products::repeated(device),
        Case::Streams => streams::run(device),
        Case::Copies => copies::run(device),
        Case::Launch => launch::run(launch::Wait::AfterEach, device),
        Case::LaunchQueued => launch::run(launch::Wait::AtTheEnd, device),
        Case::Bezier => bezier::run(device),
        Case::BlackScholes => options::black_scholes(device),
        Case::BinomialOptions => options::binomial(device),
        Case::FastWalsh => walsh::run(device),
        Case::Sobol => sobol::run(device),
        Case::FftConvolution => fft::run(device),
        Case::MersenneTwister => twister::run(device),
        Case::MathExp => math::run(&math::EXP, device),
        Case::MathLog => math::run(&math::LOG, device),
        Case::MathSin => math::run(&math::SIN, device),
        Case::MathPow => math::run(&math::POW, device),
    }
}
