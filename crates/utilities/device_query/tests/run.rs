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
