//! Runs the sample on the CPU device, as far as its first call of a library.

use harness::binary;

harness::library_tests!("cuSOLVER");

#[test]
fn refuses_a_file_that_is_no_matrix() {
    binary!().refuses("-file=Cargo.toml", "give a Matrix Market file");
}

#[test]
fn takes_nvidias_flags() {
    binary!().is_waived("-R=qr -P=symamd", "cuSOLVER");
    binary!().is_waived("-R=lu -P=metis", "cuSOLVER");
}
