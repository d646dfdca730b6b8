//! Runs the sample on the CPU device, which gets as far as loading the library.

harness::library_tests!("NPP");

#[test]
fn refuses_a_bad_file() {
    harness::binary!().refuses("-input=Cargo.toml", "give --input a whole");
}
