//! The counts of `--profile`, beside the hardware's.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use runner::process::run_with_timeout;
use serde::Deserialize;

/// A sample that launches each of its kernels in the same way every time.
struct Case {
    sample: &'static str,
    flags: &'static str,
    /// How often it launches each on the CPU device, whose profile is the sum of all.
    launches: u64,
}

const CASES: [Case; 5] = [
    Case { sample: "transpose", flags: "--dim-x 256 --dim-y 256", launches: 1 },
    Case { sample: "reduction", flags: "--n 65536 --cpufinal --maxblocks 16 --all", launches: 3 },
    Case { sample: "aligned_types", flags: "--bytes 245760", launches: 3 },
    Case { sample: "matrix_mul", flags: "--h-a 256 --w-a 64 --w-b 256", launches: 1 },
    Case { sample: "scalar_prod", flags: "--vectors 64 --elements 1024", launches: 3 },
];

const LOAD_REQUESTS: &str = "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum";
const STORE_REQUESTS: &str = "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum";
const LOAD_SECTORS: &str = "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum";
const STORE_SECTORS: &str = "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum";
const SHARED_REQUESTS: &str = "smsp__sass_inst_executed_op_shared.sum";
const WAVEFRONTS: &str = "memory_l1_wavefronts_shared";
const IDEAL_WAVEFRONTS: &str = "memory_l1_wavefronts_shared_ideal";

/// What one launch of a kernel does.
#[derive(Debug, Default, PartialEq)]
struct Counts {
    global_requests: u64,
    load_sectors: u64,
    store_sectors: u64,
    bank_conflicts: u64,
    shared_requests: u64,
}

impl Counts {
    /// Those that must agree. Shared requests need not, since the compiler merges and drops some.
    fn held(&self) -> [u64; 4] {
        [self.global_requests, self.load_sectors, self.store_sectors, self.bank_conflicts]
    }

    fn agrees_with(&self, measured: &Self) -> bool {
        let mut pairs = self.held().into_iter().zip(measured.held());
        pairs.all(|(ours, theirs)| 50 * ours.abs_diff(theirs) <= theirs)
    }

    fn columns(&self) -> impl Iterator<Item = u64> {
        self.held().into_iter().chain([self.shared_requests])
    }
}

pub(crate) fn compare(folder: &Path) -> Result<()> {
    println!(
        "| sample | kernel | global requests | sectors loaded | sectors stored | bank conflicts | shared requests |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    let mut disagreeing = Vec::new();
    for case in &CASES {
        let binary = folder.join(case.sample);
        let profile = profile_on_cpu(&binary, case)?;
        for (kernel, measured) in measure_on_gpu(&binary, case)? {
            let ours = counts_of(&kernel, &profile, case.launches);
            let cells: Vec<String> = ours.columns().zip(measured.columns()).map(cell).collect();
            println!("| `{}` | `{kernel}` | {} |", case.sample, cells.join(" | "));
            if !ours.agrees_with(&measured) {
                disagreeing.push(kernel);
            }
        }
    }
    ensure!(disagreeing.is_empty(), "more than 2% from ncu: {}", disagreeing.join(", "));
    Ok(())
}

fn cell((ours, measured): (u64, u64)) -> String {
    if ours == measured { ours.to_string() } else { format!("{ours} ({measured})") }
}

/// One row of a report's `profile`.
#[derive(Deserialize)]
struct Access {
    kernel: String,
    memory: String,
    operation: String,
    requests: u64,
    sectors: u64,
    bank_conflicts: u64,
}

fn profile_on_cpu(binary: &Path, case: &Case) -> Result<Vec<Access>> {
    #[derive(Deserialize)]
    struct Report {
        profile: Vec<Access>,
    }
    let output = Command::new(binary)
        .args(["--device", "cpu", "--profile", "--json"])
        .args(case.flags.split(' '))
        .output()
        .with_context(|| format!("running {}", binary.display()))?;
    ensure!(output.status.success(), "{} failed on the CPU device", case.sample);
    Ok(serde_json::from_slice::<Report>(&output.stdout)?.profile)
}

fn counts_of(kernel: &str, profile: &[Access], launches: u64) -> Counts {
    let mut counts = Counts::default();
    for access in profile.iter().filter(|access| access.kernel == kernel) {
        let requests = access.requests / launches;
        match (access.memory.as_str(), access.operation.as_str()) {
            ("shared", _) => {
                counts.shared_requests += requests;
                counts.bank_conflicts += access.bank_conflicts / launches;
            }
            (_, "load") => {
                counts.global_requests += requests;
                counts.load_sectors += access.sectors / launches;
            }
            (_, "store") => {
                counts.global_requests += requests;
                counts.store_sectors += access.sectors / launches;
            }
            // ncu counts atomics apart from loads and stores.
            _ => {}
        }
    }
    counts
}

/// The first launch of each kernel.
fn measure_on_gpu(binary: &Path, case: &Case) -> Result<Vec<(String, Counts)>> {
    let metrics = [
        LOAD_REQUESTS,
        STORE_REQUESTS,
        LOAD_SECTORS,
        STORE_SECTORS,
        SHARED_REQUESTS,
        WAVEFRONTS,
        IDEAL_WAVEFRONTS,
    ];
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("ncu.csv");
    let mut ncu = Command::new("ncu");
    ncu.args(["--clock-control", "none", "--kernel-id", ":::1"]);
    ncu.args(["--csv", "--page", "raw", "--print-units", "base"]);
    ncu.arg("--metrics").arg(metrics.join(","));
    ncu.arg("--log-file").arg(&log);
    ncu.arg(binary).args(["--device", "0"]).args(case.flags.split(' '));
    let ended = run_with_timeout(ncu, Duration::from_secs(120))
        .context("running ncu, which comes with the CUDA toolkit and must be on the path")?;
    let succeeded = ended.status.is_some_and(|status| status.success());
    ensure!(succeeded, "{} failed under ncu:\n{}", case.sample, ended.output);
    read_log(&std::fs::read_to_string(log)?)
}

fn read_log(log: &str) -> Result<Vec<(String, Counts)>> {
    // ncu's own messages start with `==`, and the row under the header has the units.
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'=')).from_reader(log.as_bytes());
    let mut kernels = Vec::new();
    for row in reader.deserialize::<HashMap<String, String>>().skip(1) {
        let row = row?;
        let text = |column| row.get(column).with_context(|| format!("ncu gave no `{column}`"));
        let count = |metric| anyhow::Ok(text(metric)?.replace(',', "").parse::<u64>()?);
        let counts = Counts {
            global_requests: count(LOAD_REQUESTS)? + count(STORE_REQUESTS)?,
            load_sectors: count(LOAD_SECTORS)?,
            store_sectors: count(STORE_SECTORS)?,
            bank_conflicts: count(WAVEFRONTS)? - count(IDEAL_WAVEFRONTS)?,
            shared_requests: count(SHARED_REQUESTS)?,
        };
        kernels.push((text("Kernel Name")?.clone(), counts));
    }
    ensure!(!kernels.is_empty(), "ncu saw no kernel:\n{log}");
    Ok(kernels)
}

#[test]
fn a_count_more_than_two_percent_off_disagrees() {
    let with = |load_sectors| Counts { load_sectors, ..Counts::default() };
    assert!(with(102).agrees_with(&with(100)));
    assert!(!with(103).agrees_with(&with(100)));
    assert!(!with(1).agrees_with(&with(0)));
}

#[test]
fn a_log_with_no_kernel_is_an_error() {
    assert!(read_log("==WARNING== No kernels were profiled.\n").is_err());
}
