//! Runs the sample on the CPU device, which gets as far as loading the library.

harness::library_tests!("NPP");

#[test]
fn refuses_bad_levels_or_a_bad_file() {
    harness::binary!().refuses("--levels 1", "from 2 to");
    harness::binary!().refuses("--input Cargo.toml", "give --input a whole");
}
