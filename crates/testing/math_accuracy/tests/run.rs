//! Holds `simt::math` to its bounds on the CPU device, at a sample of the arguments.

#[test]
fn every_function_is_within_its_bound() {
    harness::binary!().passes("");
}
