//! The 32 threads of a warp can vote in one instruction, with no memory and no barrier.
//!
//! A thread's place in its warp is its lane. In the output, look at the warp in which `thread >= 48`
//! changes from no to yes. In the last two cases `all` is true although some lanes did not say yes,
//! because those lanes are not in the vote's mask.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};
use kernels::Tally;

const WARP: usize = 32;

/// One launch of one block.
struct Case {
    name: &'static str,
    threads: usize,
    /// The lanes of each warp that take part.
    invited: u32,
    says_yes: fn(thread: usize) -> bool,
}

const CASES: [Case; 4] = [
    Case {
        name: "none, odd, even, all",
        threads: 4 * WARP,
        invited: u32::MAX,
        says_yes: |thread| [false, thread % 2 == 1, thread % 2 == 0, true][thread / WARP],
    },
    Case {
        name: "thread >= 48",
        threads: 3 * WARP,
        invited: u32::MAX,
        says_yes: |thread| thread >= 48,
    },
    Case {
        name: "partial mask",
        threads: 2 * WARP,
        invited: 0x00ff_0f0f,
        says_yes: |thread| !(24..60).contains(&thread),
    },
    Case {
        name: "short last warp",
        threads: WARP + 10,
        invited: u32::MAX,
        says_yes: |thread| thread >= 30,
    },
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut rows = Vec::new();
    for case in &CASES {
        let tallies = vote(gpu, case)?;
        report.check_each(case.name, &tallies, |thread| count_by_hand(case, thread));

        // Lane 0 takes part in every case, so show its tally for the whole warp.
        for (warp, Tally { any, all, ballot }) in tallies.iter().step_by(WARP).enumerate() {
            let name = if warp == 0 { case.name } else { "" };
            let any = (*any == 1).to_string();
            let all = (*all == 1).to_string();
            rows.push([name.to_owned(), warp.to_string(), format!("{ballot:032b}"), any, all]);
        }
    }
    report.table(["case", "warp", "ballot (lane 0 is on the right)", "any", "all"], rows);
    Ok(())
}

/// Runs the kernel and gives each thread's tally.
fn vote(gpu: &Gpu, case: &Case) -> Result<Vec<Tally>> {
    let opinions: Vec<u32> =
        (0..case.threads).map(|thread| (case.says_yes)(thread).into()).collect();
    let opinions = DeviceBuffer::from_slice(&opinions)?;
    let mut tallies = harness::poisoned(case.threads)?;

    let kernel = gpu.kernel(kernels::vote)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let one_block = LaunchConfig::new(1, case.threads as u32);
    kernel.run(one_block, &stream, (&opinions, case.invited, &mut tallies))?;

    Ok(tallies.as_host_vec()?)
}

/// What `thread` should have got. A lane that was not invited should have written nothing.
fn count_by_hand(case: &Case, thread: usize) -> Tally {
    let is_invited = |thread: &usize| case.invited & (1 << (thread % WARP)) != 0;
    if !is_invited(&thread) {
        return harness::poison_value();
    }
    let first = thread - thread % WARP;
    let voters: Vec<usize> = (first..case.threads.min(first + WARP)).filter(is_invited).collect();
    let ayes: Vec<usize> = voters.iter().copied().filter(|&voter| (case.says_yes)(voter)).collect();
    Tally {
        any: (!ayes.is_empty()).into(),
        all: (ayes == voters).into(),
        ballot: ayes.iter().map(|voter| 1 << (voter % WARP)).sum(),
    }
}
