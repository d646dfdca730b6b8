//! Runs the sample on the CPU device, which gets as far as loading the library.

harness::library_tests!("NPP");

#[test]
fn refuses_a_picture_with_no_halves() {
    harness::binary!().refuses("--width 1", "at least 2 pixels wide");
}
