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
        let output = binary!().command(&format!("--n 1001 --kill {victim}")).output().unwrap();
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

#[cfg(target_os = "linux")]
mod on_linux {
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use harness::binary;

    /// The workers of `parent` that have opened its buffer.
    fn busy_workers(parent: u32) -> Vec<String> {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let names = processes.filter_map(|entry| entry.file_name().into_string().ok());
        let shared = format!("cuda-samples-rs-{parent:08x}");
        // Until a child has started the program anew, it has its parent's command line and mappings.
        let workers = names.filter(|id| read(id, "cmdline").contains("--worker="));
        workers.filter(|id| read(id, "maps").contains(&shared)).collect()
    }

    /// Empty for a process that has ended.
    fn read(id: &str, file: &str) -> String {
        fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default()
    }

    fn wait_until(seconds: u64, what: &str, holds: impl Fn() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(seconds);
        while !holds() {
            assert!(Instant::now() < deadline, "{what}");
            thread::sleep(Duration::from_millis(5));
        }
    }

    #[test]
    fn a_signal_ends_the_workers_and_leaves_the_report_so_far() {
        for signal in ["TERM", "INT"] {
            let mut command = binary!().command("--n 2^24 --workers 8 --json");
            let parent = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            let id = parent.id();
            wait_until(60, "no worker started", || !busy_workers(id).is_empty());

            let kill = format!("kill -{signal} {id}");
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            let report = String::from_utf8(parent.wait_with_output().unwrap().stdout).unwrap();
            assert!(report.contains(&format!("interrupted by SIG{signal}")), "{report}");
            assert!(report.contains("process ids"), "{report}");
            wait_until(10, "a worker lives on", || busy_workers(id).is_empty());
        }
    }

    #[test]
    fn it_needs_no_temporary_folder() {
        let output =
            binary!().command("--n 100").env("TMPDIR", "/no/such/folder").output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}
