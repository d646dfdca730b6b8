//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--width 9 --height 7 --layers 5 --thumbnail 13");

#[test]
fn is_right_at_extreme_sizes() {
    binary!().passes("--width 1 --height 1 --layers 1 --thumbnail 1");
    binary!().passes("--width 2^15 --height 1 --layers 3");
    binary!().passes("--width 1 --height 2^15 --layers 3");
    binary!().passes("--width 3 --height 2 --layers 2048 --thumbnail 2");
}

#[test]
fn layers_stay_apart_and_a_spare_place_repeats_the_last() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("white.pgm"), "P2 1 1 255 255\n").unwrap();
    let flags = "--input white.pgm --layers 5 --thumbnail 1 --output out.pgm -regression";
    assert!(binary!().command(flags).current_dir(&folder).output().unwrap().status.success());
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert!(read("out.pgm").ends_with(&[255, 0, 214, 0, 173, 173]));
    assert!(read("regression.dat").starts_with(b"1\n0\n"));
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--layers 2049", "from 1 to 2048");
    binary!().refuses("--layers 2048 --cpu-memory 16", "--layers less than");
}
