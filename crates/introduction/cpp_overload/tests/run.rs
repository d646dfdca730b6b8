//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 301"; spared = [
    "in_circles, shared bytes",
    "in_rectangles, shared bytes",
    "in_triangles, shared bytes"
]);

#[test]
fn fewer_points_than_shapes_still_meet_every_shape() {
    binary!().passes("--n 1 --check");
}

#[test]
fn shows_each_kernels_own_attributes() {
    let run = binary!().passes("--n 1");
    let row = |attribute| {
        ["in_circles", "in_rectangles", "in_triangles"]
            .map(|kernel| run.measurement(&format!("{kernel}: {attribute}")))
    };
    assert_eq!(row("static shared bytes"), [768.0, 1024.0, 1536.0]);
    assert_eq!(row("most threads in a block"), [1024.0, 1024.0, 256.0]);
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 12 MiB");
}
