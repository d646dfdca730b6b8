//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 301");

#[test]
fn any_size_suits_any_block() {
    for (n, threads) in [(1, 256), (5, 1), (1001, 37), (2049, 1024)] {
        binary!().passes(&format!("--n {n} --threads {threads}"));
    }
}

#[test]
fn regression_writes_a_line_for_each_type() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, name) in [("-regression --n 9", "regression.dat"), ("--n 9 --regression=a", "a")] {
        let output = binary!().command(flags).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let text = std::fs::read_to_string(folder.path().join(name)).unwrap();
        let lines: Vec<_> =
            text.lines().map(|line| (&line[..3], line.split(',').count())).collect();
        assert_eq!(lines, [("i32", 9), ("f32", 9), ("f64", 9)]);
    }
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--n 9 --regression no/such/folder/out.dat", "--regression");
    binary!().refuses("--threads 0", "from 1 to 1024");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 16 MiB");
}
