//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn any_size_suits_any_block() {
    for (n, threads) in [(1, 256), (5, 1), (1001, 37), (2049, 1024)] {
        binary!().passes(&format!("--n {n} --threads {threads}"));
    }
}

#[test]
fn regression_writes_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let written = |flags, name| {
        let output = binary!().command(flags).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let text = std::fs::read_to_string(folder.path().join(name)).unwrap();
        text.lines().map(|line| line.parse().unwrap()).collect::<Vec<f32>>()
    };
    // Blocks of one thread leave the input as it is.
    let mut input = written("-regression --n 9 --threads 1", "regression.dat");
    input.reverse();
    assert_eq!(input.len(), 9);
    assert_eq!(written("--n 9 --regression mine.txt", "mine.txt"), input);
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--n 9 --regression no/such/folder/out.dat", "--regression");
    binary!().refuses("--threads 1025", "from 1 to 1024");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 8 MiB");
}
