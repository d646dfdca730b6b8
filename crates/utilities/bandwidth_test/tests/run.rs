//! Runs the sample on the CPU device.

use bandwidth_test::Direction;
use harness::binary;

harness::standard_tests!("--mode=range --start=1 --end=3001 --increment=1500");

/// The first three cells of each line that `--csv` prints.
fn records(flags: &str) -> Vec<String> {
    let output = binary!().command(flags).arg("--csv").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| line.split(',').take(3).collect::<Vec<_>>().join(",")).collect()
}

#[test]
fn csv_has_a_record_for_each_size_and_chosen_direction() {
    let expected = [
        "direction,memory,bytes",
        "device to host,pageable,10",
        "device to host,pageable,17",
        "device to device,device,10",
        "device to device,device,17",
    ];
    let flags = "-mode=range -start=10 -end=23 -increment=7 -dtod -dtoh -memory=pageable";
    assert_eq!(records(flags), expected);
    assert_eq!(records("--mode=shmoo").len(), 1 + 3 * 7);
}

#[test]
fn each_kind_of_memory_works_with_each_clock() {
    for flags in ["--wc", "--wc --cputiming", "--memory=pageable", "--memory=pinned --cputiming"] {
        assert!(binary!().passes(flags).measurement("host to device, 1000000 bytes") > 0.0);
        binary!().notices_corruption(flags);
    }
}

#[test]
fn a_copy_within_the_device_counts_twice() {
    assert_eq!(Direction::DeviceToDevice.bytes_moved(5), 10);
    assert_eq!(Direction::DeviceToHost.bytes_moved(5), 5);
}

#[test]
fn refuses_bad_flags() {
    for (flags, reason) in [
        ("--mode=fast", "quick, range, shmoo"),
        ("--mode=range --start=1", "give --start, --end and --increment"),
        ("--start=1 --end=2 --increment=1", "add --mode=range"),
        ("--mode=range --start=9 --end=8 --increment=1", "--end at least 9"),
        ("--mode=range --start=1 --end=9 --increment=0", "from 1 to"),
        ("--mode=range --start=1 --end=10^9 --increment=1", "--increment at least 1000000"),
        ("--mode=range --start=2^20 --end=2^20 --increment=1 --cpu-memory 1", "needs 2 MiB"),
        ("--memory=pageable --wc", "only pinned memory"),
    ] {
        binary!().refuses(flags, reason);
    }
}

#[test]
#[cfg(unix)]
fn under_nvidias_name_it_has_nvidias_tables() {
    let (status, text) =
        binary!().run_as("bandwidthTest", "device=cpu mode=shmoo memory=pinned htod");
    let table = " Host to Device Bandwidth, 1 Device(s)\n PINNED Memory Transfers\n   \
                 Transfer Size (Bytes)\tBandwidth(GB/s)\n   1024\t\t\t";
    assert!(status == Some(0) && text.contains(table) && !text.contains("Device to"), "{text}");
    assert!(text.contains("the CPU's times") && text.ends_with("\nResult = PASS\n"), "{text}");
}

#[test]
#[cfg(unix)]
fn under_nvidias_name_csv_has_nvidias_rows_for_all_devices() {
    let flags = "--cpu-devices 3 --device=all --csv --memory=pageable";
    let (status, text) = binary!().run_as("bandwidthTest", flags);
    let rows = text.lines().filter_map(|line| line.strip_prefix("bandwidthTest-"));
    let rows = rows.filter(|row| row.ends_with(" s, Size = 1000000 bytes, NumDevsUsed = 3"));
    let kinds: Vec<_> = rows.filter_map(|row| Some(row.split_once(", Bandwidth = ")?.0)).collect();
    assert_eq!((status, kinds), (Some(0), vec!["H2D-Paged", "D2H-Paged", "D2D"]), "{text}");
    assert!(text.contains("the CPU's times") && text.ends_with("\nResult = PASS\n"), "{text}");

    let (status, text) = binary!().run_as("bandwidthTest", &format!("{flags} --cpu-corrupt"));
    assert!(status == Some(1) && text.ends_with("\nResult = FAIL\n"), "{text}");
}

#[test]
fn a_second_device_is_used_only_on_request() {
    let checks = |flags| binary!().passes(flags).json()["checks"].as_array().unwrap().len();
    assert_eq!(checks("--cpu-devices 2 --htod"), 1);
    assert_eq!(checks("--cpu-devices 2 --htod --device all"), 2);
}
