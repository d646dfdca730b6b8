//! Runs the sample on the CPU device, where it reads its flags and is then waived.
#![cfg(unix)]

use harness::binary;

harness::library_tests!("an EGLStream");

#[test]
fn takes_nvidias_flags() {
    let flags = "-n 3 -width 64 -height 32 -profile -v -proctype cons";
    binary!().is_waived(flags, "runs only on a GPU");
    binary!().refuses("-proctype both", "prod, cons");
}

#[test]
fn two_discrete_devices_do_not_make_a_cross_device_run() {
    binary!().is_waived("-crossdev --cpu-devices 2", "needs an integrated GPU and a discrete one");
}
