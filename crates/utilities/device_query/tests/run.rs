//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--cpu-devices 2");

#[test]
fn gives_each_devices_own_limits() {
    let run = binary!().passes("--cpu-devices 3 --cpu-sm 86 --cpu-memory 100 --cpu-driver 12.2");
    assert_eq!(run.fact("driver", "CUDA version"), "12.2");
    for (name, value) in [
        ("compute capability", "8.6"),
        ("total memory", "100 MiB (104857600 bytes)"),
        ("threads per multiprocessor", "1536"),
        ("largest block", "1024 × 1024 × 64"),
        ("peer access to", "0, 1"),
    ] {
        assert_eq!(run.fact("device 2", name), value);
    }
}

#[test]
fn makes_up_no_figure_for_a_device_without_a_clock() {
    let run = binary!().passes("");
    for name in ["cores", "clock", "memory clock", "memory bus", "peak memory bandwidth"] {
        assert_eq!(run.fact("device 0", name), "not known");
    }
}

#[test]
fn a_future_card_breaks_nothing() {
    let run = binary!().passes("--cpu-sm 990");
    assert_eq!(run.fact("device 0", "compute capability"), "99.0");
    assert_eq!(run.fact("device 0", "cores"), "unknown");
}

#[test]
#[cfg(unix)]
fn under_nvidias_name_it_has_the_lines_that_scripts_match_in_their_order() {
    let flags = "--cpu-devices 2 --cpu-sm 86 --cpu-memory 100 --cpu-driver 12.2 -noprompt";
    let (status, text) = binary!().run_as("deviceQuery", flags);
    assert_eq!(status, Some(0), "{text}");
    let mut lines = text.lines();
    for start in [
        "Detected 2 CUDA Capable device(s)",
        "Device 0: \"",
        "  CUDA Driver Version / Runtime Version          12.2 / 13.0",
        "  CUDA Capability Major/Minor version number:    8.6",
        "  Total amount of global memory:                 100 MBytes (104857600 bytes)",
        "  (004) Multiprocessors, (  ?) CUDA Cores/MP:    ? CUDA Cores",
        "  L2 Cache Size:                                 4194304 bytes",
        "  Warp size:                                     32",
        "  Device has ECC support:                        Disabled",
        "  Device PCI Domain ID / Bus ID / location ID:   0 / 0 / 0",
        "> Peer access from ",
        "Device 1: \"",
        "deviceQuery, CUDA Driver = CUDART, CUDA Driver Version = 12.2, CUDA Runtime Version = 13.0, NumDevs = 2",
    ] {
        assert!(lines.any(|line| line.starts_with(start)), "no `{start}` in its place in {text}");
    }
    assert_eq!(lines.last(), Some("Result = PASS"));
}

#[test]
#[cfg(unix)]
fn under_nvidias_name_it_fails_with_no_gpu() {
    assert_eq!(
        binary!().run_as("deviceQuery", ""),
        (Some(1), "\nFAILED\n\nResult = FAIL\n".into())
    );
}

#[test]
fn each_sm_has_its_own_limits() {
    for (sm, threads, shared) in [(52, 2048, 48), (70, 2048, 96), (80, 2048, 163), (89, 1536, 99)] {
        let run = binary!().passes(&format!("--cpu-sm {sm}"));
        assert_eq!(run.fact("device 0", "threads per multiprocessor"), threads.to_string());
        let opted_in = run.fact("device 0", "shared memory per block, opted in");
        assert_eq!(opted_in, format!("{} bytes", shared << 10));
    }
    binary!().refuses("--cpu-sm 81", "75, 80, 86, 87, 88, 89, 90, 100, 101, 103, 110, 120");
}
