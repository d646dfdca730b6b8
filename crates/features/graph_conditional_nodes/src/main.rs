//! With conditional nodes, a graph can branch and loop on what its kernels find, without the host.
//!
//! One graph sorts five inputs. An `if` node reverses the keys when they mostly fall, and a `while`
//! node swaps neighbours until all are in order. In the output, see how the input decides both, and
//! what it costs when the host has to look at each result and decide.

mod sorter;

use std::process::ExitCode;
use std::time::Duration;

use harness::{Gpu, Report, Result, Unit, count};
use rand::RngExt;
use sorter::Sorter;

#[derive(clap::Args)]
struct Args {
    /// Keys to sort [default: 2^13, or 2^8 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 16))]
    n: Option<usize>,
}

/// A name, how much noise is added to keys that count up, and whether they are then reversed.
const INPUTS: [(&str, u32, bool); 5] = [
    ("rising", 0, false),
    ("falling", 0, true),
    ("roughly rising", 40, false),
    ("roughly falling", 40, true),
    ("random", 1 << 30, false),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // Asked first, since an older driver could not even load the kernels that set a condition.
    simt_host::require_driver((12, 3), "conditional graph nodes")?;
    let n = args.n.unwrap_or(gpu.default_size(1 << 13, 1 << 8));
    let mut sorter = Sorter::new(gpu, n)?;
    let graph = sorter.build()?;
    let executable = graph.instantiate()?;
    // A first launch loads code and uploads the graph, which is not to be timed.
    sorter.by_graph(&executable, &vec![0; n])?;
    sorter.by_host(&vec![0; n])?;

    let mut rng = harness::rng(1);
    let mut rows = Vec::new();
    for (name, noise, reversed) in INPUTS {
        let mut keys: Vec<u32> = (0..n as u32).map(|i| i + rng.random_range(0..=noise)).collect();
        if reversed {
            keys.reverse();
        }
        let graph = sorter.by_graph(&executable, &keys)?;
        let host = sorter.by_host(&keys)?;

        keys.sort_unstable();
        let both = [graph.keys, host.keys].concat();
        report.check_each(format!("{name}: sorted both ways"), &both, |i| keys[i % n]);
        report.check_eq(format!("{name}: the host's path"), graph.path, host.path);

        report.tabulated(|report| {
            report.measure(format!("{name}: reversals"), graph.path.reversals.into(), Unit::Count);
            report.measure(format!("{name}: trips"), graph.path.trips.into(), Unit::Count);
            report.time(format!("{name}: graph"), graph.time);
            report.time(format!("{name}: host"), host.time);
        });
        let branch = if graph.path.reversals == 0 { "skipped" } else { "taken" };
        let ms = |time: Duration| format!("{:.3} ms", time.as_secs_f64() * 1e3);
        let trips = graph.path.trips.to_string();
        rows.push([name.to_owned(), branch.to_owned(), trips, ms(graph.time), ms(host.time)]);
    }
    report.table(["keys", "if", "while", "the graph decides", "the host decides"], rows);
    Ok(())
}
