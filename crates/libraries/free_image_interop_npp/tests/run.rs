//! Runs the sample on the CPU device, which gets as far as loading the library.

harness::library_tests!("NPP");

#[test]
fn refuses_a_picture_smaller_than_the_mask() {
    harness::binary!().refuses("--width 6", "at least 7");
}
