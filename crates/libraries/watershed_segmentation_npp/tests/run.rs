//! Runs the sample on the CPU device, which gets as far as loading the library.

harness::library_tests!("NPP");

#[test]
fn refuses_a_bad_file_or_folder() {
    harness::binary!().refuses("--input Cargo.toml", "give --input a whole");
    harness::binary!().refuses("--output Cargo.toml", "give --output a folder");
}
