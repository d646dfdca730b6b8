//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn is_right_around_the_size_of_a_block() {
    for n in [1, 255, 256, 257] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 12 MiB");
}

#[test]
fn a_usage_error_is_json_in_every_spelling() {
    for spelling in ["-json", "--JSON", "---j-son", "--json=1"] {
        let output = binary!().command(&format!("--n 0 {spelling}")).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.starts_with('{') && text.contains(r#""status": "failed""#), "{spelling}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_size_beyond_the_hosts_memory_is_refused_with_its_flag() {
    let flags = "--n 2^26 --json";
    let output = binary!().command_under_ulimit("-v 1048576", flags).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1), "{text}");
    assert!(text.contains("of host memory") && text.contains("give --n less than"), "{text}");
}

#[test]
#[cfg(unix)]
fn under_nvidias_name_it_passes_only_on_the_device_that_was_asked_for() {
    for (flags, exit, last_line) in [
        ("", 1, "Test FAILED"),
        ("--device cpu", 0, "Test PASSED"),
        ("device=cpu n 7 -noprompt -qatest -quiet --dummy-test-param", 0, "Test PASSED"),
        ("--cpu-corrupt", 1, "Test FAILED"),
        ("--device cpu --json", 0, "}"),
    ] {
        let (status, text) = binary!().run_as("/usr/bin/vectorAdd", flags);
        assert_eq!((status, text.lines().last()), (Some(exit), Some(last_line)), "{flags}: {text}");
    }
}

#[test]
#[cfg(unix)]
fn under_its_own_name_it_needs_a_gpu_only_on_request() {
    let (status, text) = binary!().run_as("vector_add", "");
    assert!(status == Some(0) && !text.contains("Test"), "{text}");
    assert_eq!(binary!().run_as("vector_add", "--device gpu").0, Some(1));
    binary!().refuses("--device all", "does not take `--device all`");
}
