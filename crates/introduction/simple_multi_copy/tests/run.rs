//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 2003");

#[test]
fn any_size_splits_into_any_batches_over_any_streams() {
    for flags in [
        "--n 1",
        "--n 9 --batches 4 --streams 64",
        "--n 1000 --batches 1 --window 4096",
        "--n 4099 --batches 100 --streams 7 --window 1",
    ] {
        binary!().passes(flags);
    }
}

#[test]
fn the_samples_need_not_fit_on_the_device() {
    binary!().passes("--n 2^18 --window 1 --batches 16 --cpu-memory 1");
    binary!().refuses("--n 2^18 --window 1 --batches 2 --cpu-memory 1", "needs 2 MiB");
}

#[test]
fn draws_the_serial_run_and_each_stream() {
    let output = binary!().command("--n 5000 --streams 4").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text.lines().filter(|line| line.ends_with('|')).count(), 5, "{text}");
    assert!(text.contains("# upload  = kernel  + download"), "{text}");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--streams 0", "from 1 to 64");
    binary!().refuses("--batches 0", "from 1 to 1024");
    binary!().refuses("--window 0", "from 1 to 4096");
}

/// Only one batch is on the device, so here the host runs out although the sizes seemed to fit.
#[test]
#[cfg(target_os = "linux")]
fn a_failed_allocation_on_the_host_is_a_report_that_names_the_flag() {
    for n in ["80_000_000", "2^28"] {
        let flags = format!("--n {n} --batches 64 --streams 1 --json");
        let output = binary!().command_under_ulimit("-v 1048576", &flags).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(1), "{text}");
        assert!(text.contains("give a smaller --n"), "{text}");
    }
}
