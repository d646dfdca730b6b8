//! Runs the sample on the CPU device, as far as its first call of a library.

use harness::binary;

harness::library_tests!("cuSOLVER");

#[test]
fn refuses_a_file_that_is_no_matrix() {
    binary!().refuses("-file=Cargo.toml", "give a Matrix Market file");
}

#[test]
fn takes_nvidias_flags() {
    binary!().is_waived("-R=qr -lda=1000", "cuSOLVER");
}

#[test]
fn refuses_sizes_that_do_not_fit() {
    binary!().refuses("-lda=899", "give at least 900");
    binary!().refuses("--side 182", "use `cu_solver_sp_linear_solver`");
}

#[test]
fn only_cholesky_needs_a_symmetric_matrix() {
    binary!().refuses("-file=tests/lopsided.mtx", "(1, 2) is 2e0 and (2, 1) is 0e0");
    binary!().is_waived("-file=tests/lopsided.mtx -R=lu", "cuSOLVER");
}
