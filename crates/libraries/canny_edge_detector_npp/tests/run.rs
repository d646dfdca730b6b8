//! Runs the sample on the CPU device, which gets as far as loading the library.

harness::library_tests!("NPP");

#[test]
fn refuses_crossed_thresholds_or_a_bad_file() {
    harness::binary!().refuses("--low 300", "--low is 300, which is above --high");
    harness::binary!().refuses("-input=Cargo.toml", "give --input a whole");
}
