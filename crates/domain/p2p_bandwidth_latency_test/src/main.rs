//! Measures the bandwidth and the latency between every two GPUs, with peer access off and on.
//!
//! In each matrix, the row's GPU drives the copy and the column's is its peer. Without peer access the
//! driver stages a copy in the host's memory. With it the copy goes straight over NVLink or PCIe, so
//! compare the two, and look for a pair that is slower than the rest.

mod copies;
mod matrix;

use std::process::ExitCode;

use copies::{Batch, Device, Route};
use harness::{Gpu, Report, Result, Unit, count};
use matrix::Matrix;
use simt_host::peer::{Access, Link};

/// A copy of this many words is all latency.
const FEW_WORDS: usize = 4;

#[derive(clap::Args)]
struct Args {
    /// Words of 4 bytes in each copy for bandwidth [default: 40,000,000, or 10,000 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 31))]
    num_elems: Option<usize>,

    /// Also measure reading from the peer, and not only writing to it
    #[arg(long)]
    p2p_read: bool,

    /// Copy with a kernel where it can reach both ends, and not with a copy engine
    #[arg(long)]
    sm_copy: bool,
}

/// What one matrix shows.
#[derive(Clone, Copy)]
struct Mode {
    flow: Flow,
    peer_access: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Write,
    Read,
    /// Each of the two writes to the other, at the same time.
    Both,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let words = args.num_elems.unwrap_or(gpu.default_size(40_000_000, 10_000));
    let gpus = gpu.all()?;
    let mut devices = Vec::new();
    for gpu in &gpus {
        gpu.make_current()?;
        // A source, and on the diagonal two targets.
        gpu.require_memory("--num-elems", words, 3 * size_of::<u32>())?;
        devices.push(Device::new(gpu, words.max(FEW_WORDS))?);
    }

    let reach = Matrix::of(&devices, can_reach)?;
    report.show(format_args!(
        "P2P Connectivity Matrix\n{}",
        reach.layout("D\\D", |&yes| u8::from(yes))
    ));

    let without_access = |flow| Mode { flow, peer_access: false };
    let with_access = |flow| Mode { flow, peer_access: true };
    let mut one_way = vec![without_access(Flow::Write), with_access(Flow::Write)];
    one_way.extend(args.p2p_read.then_some(with_access(Flow::Read)));
    let both_ways = [without_access(Flow::Both), with_access(Flow::Both)];

    let large = Batch { words, copies: gpu.default_size(5, 1), by_kernel: args.sm_copy };
    for &mode in one_way.iter().chain(&both_ways) {
        bandwidth(&devices, mode, large, report)?;
    }
    let small = Batch { words: FEW_WORDS, copies: gpu.default_size(100, 2), ..large };
    for &mode in &one_way {
        latency(&devices, mode, small, report)?;
    }
    Ok(())
}

fn bandwidth(devices: &[Device<'_>], mode: Mode, batch: Batch, report: &mut Report) -> Result<()> {
    let ways = if mode.flow == Flow::Both { "Bidirectional" } else { "Unidirectional" };
    let title = format!("{ways} {}", mode.title("Bandwidth"));
    let outcomes = Matrix::of(devices, |own, peer| measure(own, peer, mode, batch))?;
    report.check_all(&title, outcomes.cells().map(|(_, outcome)| outcome.verdict()));

    let rates = outcomes.map(copies::Outcome::gigabytes_per_second);
    report.show(format_args!("{title} Matrix (GB/s)\n{}", rates.layout("D\\D", |&rate| rate)));
    for (pair, &rate) in rates.cells() {
        report.tabulated(|report| {
            report.measure(format!("{title}, {pair}"), rate, Unit::GigabytesPerSecond)
        });
    }
    Ok(())
}

/// The GPU's figure is how long a copy takes it, and the CPU's is how long the call that queues one takes.
fn latency(devices: &[Device<'_>], mode: Mode, batch: Batch, report: &mut Report) -> Result<()> {
    let title = mode.title("Latency");
    let outcomes = Matrix::of(devices, |own, peer| measure(own, peer, mode, batch))?;
    report.check_all(&title, outcomes.cells().map(|(_, outcome)| outcome.verdict()));

    let on_gpu = outcomes.layout("GPU", |outcome| outcome.on_gpu.as_secs_f64() * 1e6);
    let on_cpu = outcomes.layout("CPU", |outcome| outcome.on_cpu.as_secs_f64() * 1e6);
    report.show(format_args!("{title} Matrix (us)\n{on_gpu}\n\n{on_cpu}"));
    for (pair, outcome) in outcomes.cells() {
        report.tabulated(|report| {
            report.time(format!("{title}, GPU, {pair}"), outcome.on_gpu);
            report.time(format!("{title}, CPU, {pair}"), outcome.on_cpu);
        });
    }
    Ok(())
}

/// One cell of a matrix.
fn measure(
    own: &Device<'_>,
    peer: &Device<'_>,
    mode: Mode,
    batch: Batch,
) -> Result<copies::Outcome> {
    // Peer access has a direction, and lasts until these are dropped.
    let is_diagonal = own.number == peer.number;
    let are_peers =
        !is_diagonal && mode.peer_access && can_reach(own, peer)? && can_reach(peer, own)?;
    let _access = match are_peers {
        true => Some([Access::enable(own.gpu, peer.gpu)?, Access::enable(peer.gpu, own.gpu)?]),
        false => None,
    };

    let write = Route { driver: own, from: own, to: peer };
    let routes = match mode.flow {
        Flow::Write => vec![write],
        Flow::Read => vec![Route { driver: own, from: peer, to: own }],
        Flow::Both => vec![write, Route { driver: peer, from: peer, to: own }],
    };
    let by_kernel = batch.by_kernel && (are_peers || is_diagonal);
    copies::time(&routes, Batch { by_kernel, ..batch })
}

fn can_reach(from: &Device<'_>, to: &Device<'_>) -> Result<bool> {
    Ok(from.number == to.number || Link::between(from.gpu.device(), to.gpu.device())?.access)
}

impl Mode {
    /// In the words of NVIDIA's sample, which scripts look for.
    fn title(self, quantity: &str) -> String {
        match (self.peer_access, self.flow) {
            (false, _) => format!("P2P=Disabled {quantity}"),
            (true, Flow::Write) => format!("P2P=Enabled {quantity} (P2P Writes)"),
            (true, Flow::Read) => format!("P2P=Enabled {quantity} (P2P Reads)"),
            (true, Flow::Both) => format!("P2P=Enabled {quantity}"),
        }
    }
}
