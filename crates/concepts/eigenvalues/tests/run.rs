//! Runs the sample on the CPU device.

use std::f64::consts::SQRT_2;
use std::fs;

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--matrix-size 37");

/// Flags that give each of these texts as a file.
fn files(folder: &TempDir, texts: &[(&str, &str)]) -> String {
    let flag = |(name, text): &(&str, &str)| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        format!("--{name} {} ", path.display())
    };
    texts.iter().map(flag).collect()
}

#[track_caller]
fn assert_spectrum(texts: &[(&str, &str)], expected: &[f64], tolerance: f64) {
    let folder = TempDir::new().unwrap();
    let output = folder.path().join("out.dat");
    binary!().passes(&format!("{} -filename-result={}", files(&folder, texts), output.display()));
    let text = fs::read_to_string(output).unwrap();
    let found: Vec<f64> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance), "{found:?}");
}

#[test]
fn is_right_for_every_family_and_size() {
    for family in ["hahn", "toeplitz", "clustered", "random"] {
        for size in [1, 2, 33, 85] {
            binary!().passes(&format!("--matrix {family} --matrix-size {size}"));
        }
    }
}

#[test]
fn one_block_takes_up_to_512_rows() {
    for (size, methods) in [(512, 3), (513, 2)] {
        let run = binary!().passes(&format!("-matrix-size={size} -precision=500"));
        assert_eq!(run.json()["checks"].as_array().unwrap().len(), methods);
    }
}

#[test]
fn any_precision_ends() {
    binary!().passes("--matrix-size 20 --matrix random --precision 1e-300");
    binary!().passes("--matrix-size 20 --precision 1e300");
}

#[test]
fn solves_a_users_matrix_in_either_form() {
    let spectrum = [2.0 - SQRT_2, 2.0, 2.0 + SQRT_2];
    assert_spectrum(&[("input", "2,-1,0\n-1,2,-1\n0,-1,2\n")], &spectrum, 1e-11);
    assert_spectrum(&[("diagonal", "2\n2\n2\n"), ("superdiagonal", "1 1")], &spectrum, 1e-11);
    assert_spectrum(&[("input", "0,1e-200\n1e-200,0\n")], &[-1e-200, 1e-200], 1e-211);
    assert_spectrum(&[("input", "0,0\n0,0\n")], &[0.0, 0.0], 1e-11);
}

#[test]
fn a_cluster_may_be_larger_than_a_block() {
    let (sevens, zeros) = ("7\n".repeat(65), "0\n".repeat(64));
    assert_spectrum(&[("diagonal", &sevens), ("superdiagonal", &zeros)], &[7.0; 65], 1e-11);
}

#[test]
fn refuses_other_matrices() {
    let folder = TempDir::new().unwrap();
    for (texts, reason) in [
        (&[("input", "1 2 3\n4 5 6\n")][..], "a square matrix"),
        (&[("input", "1 2\n3 4\n")], "a symmetric matrix"),
        (&[("input", "1 0 5\n0 1 0\n5 0 1\n")], "has 5 in row 1, column 3"),
        (&[("diagonal", "1 2 3"), ("superdiagonal", "1 2 3")], "give --superdiagonal 2"),
    ] {
        binary!().refuses(&files(&folder, texts), reason);
    }
    binary!().refuses("--precision 0", "a number above 0");
}
