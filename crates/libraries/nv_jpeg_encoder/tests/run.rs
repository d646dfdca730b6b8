//! Runs the sample on the CPU device, which gets as far as loading the library.

harness::library_tests!("nvJPEG");

#[test]
fn takes_nvidias_flags() {
    harness::binary!().is_waived("-q 90 -s 400 -fmt bgri -huf 1", "only on a GPU");
}

#[test]
fn refuses_bad_flags() {
    harness::binary!().refuses("-q 101", "from 1 to 100");
    harness::binary!().refuses("-s 421", "give one of 4:4:4");
    harness::binary!().refuses("-fmt y", "give one of rgb, bgr");
    harness::binary!().refuses("-i Cargo.toml", "no JPEG file that can be decoded");
}
