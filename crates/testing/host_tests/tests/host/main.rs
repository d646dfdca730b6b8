//! `simt_host` as a user's tests meet it: in parallel in one process, each on a device of its own.
//! With `SIMT_TEST_DEVICE=gpu`, those that start with `Gpu::for_test` run on the GPU.

mod devices;
mod graphs;
mod modules;
mod scopes;

use cust::prelude::*;
use simt_host::{ErrorKind, LaunchConfig, Result};

/// Long enough that the host would get ahead of a kernel that it did not wait for.
const SLOW: u64 = 20_000_000;
const AT_ONCE: u64 = 0;

fn one_thread() -> LaunchConfig {
    LaunchConfig::new(1, 1)
}

fn new_stream() -> Result<Stream> {
    Ok(Stream::new(StreamFlags::DEFAULT, None)?)
}

#[track_caller]
fn assert_fails<T>(result: Result<T>, kind: ErrorKind, phrase: &str) {
    let Err(error) = result else { panic!("it succeeded, and should say: {phrase}") };
    assert!(
        error.kind() == kind && error.to_string().contains(phrase),
        "{:?}: {error}",
        error.kind()
    );
}
