//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 3001 --table-kib 7"; from = 80);

#[test]
fn is_waived_before_sm_80() {
    binary!().is_waived("--n 100 --cpu-sm 75", "takes sm_80");
}

#[test]
fn the_window_covers_the_table_and_only_what_fits_persists() {
    for (kib, share) in [(1, 1.0), (8192, 0.25)] {
        let run = binary!().passes(&format!("--n 1 --table-kib {kib}"));
        assert_eq!(run.measurement("window"), f64::from(kib * 1024));
        assert_eq!(run.measurement("share that persists"), share);
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--table-kib 0", "from 1 to 65536");
    binary!().refuses("--table-kib 2048 --cpu-memory 1", "--table-kib 2048 needs");
    binary!().refuses("--n 2^20 --cpu-memory 4", "--n 1048576 needs");
}
