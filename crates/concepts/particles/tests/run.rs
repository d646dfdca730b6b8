//! Runs the sample on the CPU device.

use harness::binary;
use rand::RngExt;
use tempfile::TempDir;

harness::standard_tests!("--n 200 --grid 8 --start random --frames 1 --no-graphics");

#[test]
fn the_radix_sort_has_no_race_and_its_checks_can_fail() {
    let flags = "--sort radix --n 200 --grid 7 --start random -benchmark -i=1";
    binary!().passes(&format!("--check {flags}"));
    binary!().notices_corruption(flags);
}

#[test]
fn any_count_and_any_grid_work_with_both_sorts() {
    for sort in ["counting", "radix"] {
        for size in ["-n=1", "-particles=129 -grid=1", "-n=1501 -grid=3", "-n=500 -grid=41"] {
            binary!().passes(&format!("-benchmark -i=2 --start random --sort {sort} {size}"));
        }
    }
}

#[test]
fn a_heap_that_is_stirred_and_dropped_on_is_right() {
    binary!().passes("--n 300 --frames 90 --drop-every 25 --no-graphics");
}

#[test]
fn a_benchmark_draws_nothing() {
    assert!(binary!().passes("-benchmark -i=1 -n=10").measurement("a step") > 0.0);
    binary!().refuses("-benchmark --window", "cannot be used with");
}

#[test]
fn starts_from_a_file_and_refuses_a_damaged_one() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("spheres.bin");
    let flags = |floats: &[f32]| {
        std::fs::write(&path, bytemuck::cast_slice(floats)).unwrap();
        format!("-benchmark -i=1 -grid=8 -file={}", path.display())
    };
    // Two are at one place, and one of the others is in a corner's walls.
    let four = [[0.5, 0.0, 0.0, 1.0], [0.5, 0.0, 0.0, 7.0], [0.51, 0.0, 0.0, 1.0], [1.0; 4]];
    let run = binary!().passes(&flags(four.as_flattened()));
    assert_eq!(run.json()["checks"][1]["detail"], "all 4 right");

    // Each of these touches more spheres than a thread lists.
    let crowd = Vec::from_iter((0..20u8).map(|i| [f32::from(i) / 1000.0, 0.0, 0.0, 1.0]));
    binary!().passes(&flags(crowd.as_flattened()));

    // Here the rounding of a thousand contacts adds up.
    let mut rng = harness::rng(1);
    let mut near = || rng.random_range(-0.02..0.02);
    let dense = Vec::from_iter((0..1500).map(|_| [near(), near(), near(), 1.0]));
    binary!().passes(&flags(dense.as_flattened()));

    binary!().refuses(&flags(&[]), "has 0 bytes");
    binary!().refuses(&flags(&[0.0; 6]), "has 24 bytes");
    binary!().refuses(&flags(&[0.0, 0.0, 0.0, 1.0, 0.0, 1.5, 0.0, 1.0]), "sphere 1 of");
    binary!().refuses(&flags(&[f32::NAN; 4]), "outside the box");
    binary!().refuses(&flags(&bytemuck::cast::<_, [f32; 4]>(*b"0.1,0.2,0.3,1.0\n")), "is text");
}
