//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 2311 --threads 64");

#[test]
fn every_type_is_right_at_awkward_sizes() {
    for element in ["int", "float", "double"] {
        for n in [1, 2, 3, 31, 33, 257, 513, 4099] {
            binary!().passes(&format!("--type {element} --n {n}"));
        }
        binary!().passes(&format!("--type {element} --n 1100 --threads 32 --check"));
        binary!().notices_corruption(&format!("--type {element} --n 1100"));
    }
}

#[test]
fn is_right_with_any_geometry() {
    for (threads, maxblocks) in [(32, 1), (32, 1_000_000), (128, 3), (1024, 2)] {
        binary!().passes(&format!("-n=33001 -threads={threads} -maxblocks={maxblocks}"));
    }
}

#[test]
fn runs_one_step_alone() {
    let run = binary!().passes("-kernel 4 -n=1000");
    assert_eq!(run.json()["checks"].as_array().map(Vec::len), Some(1));
    assert_eq!(run.json()["checks"][0]["name"], "4 shuffles");
}

#[test]
fn refuses_bad_flags() {
    for flags in ["--n 0", "--n -7", "--n 2^64", "--maxblocks 0", "--kernel 11", "--cputhresh 0"] {
        binary!().refuses(flags, "give a whole number");
    }
    for flags in ["--threads 16", "--threads 96", "--threads 2048"] {
        binary!().refuses(flags, "power of two");
    }
    binary!().refuses("--type half", "int, float, double");
    binary!().refuses("--n 2^63", "MiB is free");
}

#[test]
fn the_variants_are_right_and_free_of_races_in_any_block() {
    for (element, threads) in [("int", 32), ("float", 64), ("double", 128), ("int", 1024)] {
        let run = binary!()
            .passes(&format!("--all --check --n 20001 --type {element} --threads {threads}"));
        assert_eq!(run.json()["checks"].as_array().map(Vec::len), Some(11));
    }
    binary!().notices_corruption("--all --n 1100");
}

#[test]
fn the_host_can_finish() {
    for flags in ["-cpufinal", "-cputhresh=40", "--cputhresh 2^20"] {
        binary!().passes(&format!("--n 40001 --threads 32 {flags}"));
    }
    binary!().notices_corruption("--n 40001 --cpufinal");
}

#[test]
fn a_shmoo_is_csv_with_a_row_for_each_kernel_and_size() {
    let output = binary!().command("-shmoo -n=100").output().unwrap();
    let csv = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!((lines[0], lines.len()), ("kernel,elements,ms,device", 1 + 11 * 7));
    assert!(lines[77].starts_with("10,64,"), "{csv}");
    binary!().notices_corruption("--shmoo --n 4");
}
