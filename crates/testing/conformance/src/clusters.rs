//! Clusters and distributed shared memory, which the CPU device does not have.

use harness::{LaunchConfig, Result, poisoned};
use kernels::clusters::{BLOCKS, THREADS, pass_around};

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    if !suite.has(pass_around)? {
        return Ok(());
    }
    let in_cluster = BLOCKS as usize * THREADS;
    let mut out = poisoned(3 * in_cluster)?;
    suite.launch(pass_around, LaunchConfig::new(3 * BLOCKS, THREADS as u32), (&mut out,))?;
    let sent_by = |thread: usize| (thread << 32 | thread) as u64;
    suite.expect("distributed shared memory", &out, |i| {
        let in_block_before = i / in_cluster * in_cluster + (i + in_cluster - THREADS) % in_cluster;
        [BLOCKS.into(), in_cluster as u64, sent_by(in_block_before), sent_by(i)]
    })
}
