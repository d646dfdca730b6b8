//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001 --letters x");

/// Counts `letters` in a file that holds `text`, and gives the report's figures.
fn counts(text: &[u8], letters: &str) -> Vec<f64> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut command = binary!().command(&format!("--json --check --letters {letters} --input"));
    let output = command.arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let figures = report["measurements"].as_array().unwrap();
    figures.iter().map(|figure| figure["value"].as_f64().unwrap()).collect()
}

#[test]
fn counts_in_any_bytes_and_takes_a_repeated_letter_once() {
    assert_eq!(counts(b"Mississippi\xff\0s", "sis"), [14.0, 4.0, 5.0]);
}

#[test]
fn an_empty_file_has_no_letters() {
    assert_eq!(counts(b"", "x"), [0.0, 0.0]);
}

#[test]
fn refuses_bad_input() {
    binary!().refuses("--input no/such/file", "cannot read no/such/file");
    binary!().refuses("--input .", "give --input a file");
    binary!().refuses("--input Cargo.toml --n 5", "cannot be used with");
    binary!().refuses("--letters é", "ASCII");
    binary!().refuses("--letters=", "ASCII");
    binary!().refuses("--n 2^21 --cpu-memory 1", "needs 2 MiB");
}
