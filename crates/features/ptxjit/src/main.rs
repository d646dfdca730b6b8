//! Just-in-time (JIT) compilation: turns a kernel's PTX into machine code while the program runs.
//!
//! Loading a module does the same implicitly. Through the linker, a program can set the compiler's
//! options and read its log. In the output, see the registers that a thread got, and what had to spill
//! to local memory under `--max-registers`.

use std::process::ExitCode;
use std::time::Instant;

use cust::function::FunctionAttribute;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::Row;
use rand::RngExt;
use simt_host::{Linker, Timer};

#[derive(clap::Args)]
struct Args {
    /// Rows of 48 keys to sort
    #[arg(long, default_value_t = 1 << 17, value_parser = count(1..=1usize << 24))]
    rows: usize,

    /// The most registers that a thread may have [default: the compiler's choice]
    #[arg(long, value_name = "N", value_parser = count(32..=255u32))]
    max_registers: Option<u32>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.require_memory("--rows", args.rows, 2 * size_of::<Row>())?;
    let ptx = gpu.ptx()?;

    // The compiler runs on the host, so the host's clock times it.
    let start = Instant::now();
    let mut linker = Linker::new(args.max_registers)?;
    linker.add_ptx("sort_rows.ptx", ptx)?;
    let linked = linker.finish()?;
    let compile_time = start.elapsed();
    let module = Module::from_cubin(&linked.cubin, &[])?;
    let sort_rows = gpu.kernel_in(&module, kernels::sort_rows)?;

    let mut rng = harness::rng(1);
    let mut rows: Vec<Row> = (0..args.rows).map(|_| rng.random()).collect();
    let input = DeviceBuffer::from_slice(&rows)?;
    let mut output = harness::poisoned::<Row>(rows.len())?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    let config = LaunchConfig::covering(rows.len(), 128);
    simt_host::scope(|scope| {
        let output = scope.lend(&mut output);
        for _ in 0..5 {
            timer.time(|| scope.launch(&sort_rows, config, &stream, (&input, output)))?;
        }
        Ok(())
    })?;
    let kernel_time = timer.median()?;
    let mut sorted = vec![[0; _]; rows.len()];
    output.copy_to(&mut sorted)?;

    for row in &mut rows {
        row.sort_unstable();
    }
    report.check_each("sorted rows", &sorted, |i| rows[i]);
    let registers = sort_rows.raw().get_attribute(FunctionAttribute::NumRegisters)?;
    let spilled = sort_rows.raw().get_attribute(FunctionAttribute::LocalSizeBytes)?;
    if let Some(most) = args.max_registers {
        report.check_eq(format!("at most {most} registers"), registers <= most as i32, true);
    }

    // The driver keeps what it has compiled on disk, and may have nothing to say the second time.
    report.show(if linked.log.is_empty() { "The compiler's log is empty." } else { &linked.log });
    report.measure("PTX", ptx.len() as f64, Unit::Bytes);
    report.measure("machine code", linked.cubin.len() as f64, Unit::Bytes);
    report.measure("registers of a thread", registers.into(), Unit::Count);
    report.measure("local memory of a thread", spilled.into(), Unit::Bytes);
    report.time("compiling and linking", compile_time);
    report.time("the kernel", kernel_time);
    Ok(())
}
