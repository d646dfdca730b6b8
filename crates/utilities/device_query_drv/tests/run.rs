//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--cpu-devices 2");

#[test]
fn gives_each_devices_own_limits() {
    let run = binary!().passes("--cpu-devices 3 --cpu-sm 86 --cpu-memory 100 --cpu-driver 12.2");
    assert_eq!(run.fact("driver", "CUDA version"), "12.2");
    for (name, value) in [
        ("name", "CPU device"),
        ("compute capability", "8.6"),
        ("total memory", "100 MiB (104857600 bytes)"),
        ("clock", "not known"),
        ("shared memory per multiprocessor", "102400 bytes"),
        ("largest block", "1024 × 1024 × 64"),
        ("peer access to", "0, 1"),
    ] {
        assert_eq!(run.fact("device 2", name), value);
    }
    let groups: Vec<_> = run.fact("device 0", "UUID").split('-').map(str::len).collect();
    assert_eq!(groups, [3, 8, 4, 4, 4, 12]);
}

#[test]
fn a_future_card_breaks_nothing() {
    assert_eq!(binary!().passes("--cpu-sm 990").fact("device 0", "compute capability"), "99.0");
}
