//! Runs the sample on the CPU device.

use std::fs;

use harness::binary;

harness::standard_tests!("--n 4096");

#[test]
fn is_right_in_one_block_and_in_several_launches() {
    for levels in [1, 2, 6, 10, 11, 12, 15] {
        binary!().passes(&format!("--n 2^{levels}"));
    }
}

#[test]
fn takes_the_three_files_of_the_original() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(format!("{name}.dat"));
    let flags =
        ["signal", "result", "gold"].map(|name| format!("--{name}={}", path(name).display()));
    let flags = flags.join(" ");
    fs::write(path("signal"), "# 0.001\n9 7 3 5 \n").unwrap();

    fs::write(path("gold"), "12 4 1.41421 -1.41421").unwrap();
    binary!().passes(&flags);
    let result = fs::read_to_string(path("result")).unwrap();
    let rounded: Vec<_> =
        result.lines().map(|x| format!("{:.3}", x.parse::<f32>().unwrap())).collect();
    assert_eq!(rounded, ["12.000", "4.000", "1.414", "-1.414"]);

    fs::write(path("gold"), "12 4 -1.41421 1.41421").unwrap();
    binary!().refuses(&flags, "");
    fs::write(path("gold"), "12 4").unwrap();
    binary!().refuses(&flags, "--gold has 2 numbers, and the signal 4");
}

#[test]
fn reads_one_column_of_several() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log.csv");
    fs::write(&path, "time,volts\n09:00,1.5\n09:01,2\n09:02,-4\n").unwrap();
    let signal = format!("--signal {}", path.display());
    binary!().refuses(&signal, "give --column");
    binary!().refuses(&format!("{signal} --column volts"), "give --pad");
    binary!().passes(&format!("{signal} --column volts --pad"));
}

#[test]
fn takes_the_smallest_floats_and_refuses_the_largest() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("signal.csv");
    let signal = format!("--signal {}", path.display());
    fs::write(&path, "1e-41,3e-42,-7e-43,0").unwrap();
    binary!().passes(&signal);
    fs::write(&path, "3e38,3e38").unwrap();
    binary!().refuses(&signal, "scale the signal down");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 1000", "give a power of two");
    binary!().refuses("--n 2^30", "MiB is free");
}
