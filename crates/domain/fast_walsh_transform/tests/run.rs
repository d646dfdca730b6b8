//! Runs the sample on the CPU device.

use std::fs;

use harness::binary;

harness::standard_tests!("--n 2^13");

/// Flags that name a new file in `folder`, which holds `contents`.
fn file(folder: &tempfile::TempDir, flag: &str, contents: &str) -> String {
    let path = folder.path().join(flag);
    fs::write(&path, contents).unwrap();
    format!(" --{flag} {}", path.display())
}

#[test]
fn is_right_for_batches_below_a_group_within_a_tile_and_beyond() {
    for (stages, batch) in [(1, 1), (3, 1001), (6, 2), (7, 33), (12, 2), (13, 3)] {
        binary!().passes(&format!("--n 2^{stages} --batch {batch}"));
    }
}

#[test]
fn is_right_with_strips_side_by_side() {
    let folder = tempfile::tempdir().unwrap();
    binary!().passes(&format!("--n 2^18 --batch 2{}", file(&folder, "filter", "1 -2 3")));
}

#[test]
fn the_passes_do_each_stage_beyond_a_tile_once() {
    for stages in 1..=30 {
        let done: u32 = kernels::passes(stages).map(|pass| pass.wanted << pass.lowest_bit).sum();
        assert_eq!(done, (1u32 << stages).saturating_sub(kernels::TILE as u32));
        assert!(kernels::passes(stages).all(|pass| pass.wanted < 1 << 11));
    }
}

#[test]
fn takes_a_filter_as_long_as_the_signal() {
    let folder = tempfile::tempdir().unwrap();
    let taps: String = (0..512).map(|i| format!("{}\n", f64::from(i).sin())).collect();
    binary!().passes(&format!("--n 512{}", file(&folder, "filter", &taps)));
}

#[test]
fn writes_a_known_spectrum_and_convolution() {
    let folder = tempfile::tempdir().unwrap();
    let flags =
        [("signal", "1,0,1,0,0,1,1"), ("filter", "0\n1\n"), ("spectrum", ""), ("output", "")];
    let flags = flags.map(|(flag, contents)| file(&folder, flag, contents)).concat();
    binary!().refuses(&flags, "give --pad, which fills it up to 8");
    binary!().passes(&format!("{flags} --pad"));

    let written = |name| fs::read_to_string(folder.path().join(name)).unwrap().replace(".0\n", " ");
    assert_eq!(written("spectrum"), "4 2 0 -2 0 2 0 2 ");
    // That filter swaps neighbours.
    assert_eq!(written("output"), "0 1 0 1 1 0 0 1 ");
}

#[test]
fn refuses_bad_inputs() {
    let folder = tempfile::tempdir().unwrap();
    binary!().refuses("--n 1000", "give a power of two");
    binary!().refuses("--n 2^30", "MiB is free");
    binary!().refuses(&format!("--n 2{}", file(&folder, "filter", "1 2 3")), "a shorter filter");
    binary!().refuses(&file(&folder, "signal", "3e38 3e38"), "scale the signal");
}
