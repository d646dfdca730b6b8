//! Runs the sample on the CPU device.

use std::path::Path;
use std::process::Stdio;

use harness::binary;

harness::standard_tests!("--n 1001 --workers 2");

#[test]
fn any_size_goes_through_any_number_of_workers() {
    for flags in ["--n 1 --workers 1", "--n 5 --workers 8", "--n 1001 --pieces 64"] {
        binary!().passes(flags);
    }
}

#[test]
fn only_the_parent_reports() {
    let output = binary!().command("--n 100").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text.matches("PASSED").count(), 1, "{text}");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
fn a_dead_worker_is_named_and_none_is_left_behind() {
    for victim in 1..=3 {
        // A killed process leaves the file behind its event, so keep those out of the system's folder.
        let mut command = binary!().command(&format!("--n 1001 --kill {victim}"));
        let output = command.env("TMPDIR", env!("CARGO_TARGET_TMPDIR")).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{text}{error}");
        assert!(error.contains(&format!("worker {victim} ended before its work")), "{error}");

        let workers = text.lines().filter(|line| line.starts_with("  worker"));
        let ids: Vec<_> = workers.filter_map(|line| line.split(' ').next_back()).collect();
        assert_eq!(ids.len(), 3, "{text}");
        assert!(ids.iter().all(|id| !Path::new("/proc").join(id).exists()), "{text}");
    }
}

#[test]
fn a_worker_without_a_parent_ends() {
    let output = binary!().command("--worker 1").stdin(Stdio::null()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--workers 9", "from 1 to 8");
    binary!().refuses("--workers 2 --kill 3", "from 1 to 2");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 8 MiB");
}
