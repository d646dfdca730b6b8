//! Runs the sample on the CPU device, off screen.
#![cfg(target_os = "linux")]

use harness::binary;

harness::standard_tests!("--points 1001 --frames 2 --width 32 --height 32");

#[test]
fn any_number_of_points_works() {
    for points in [1, 255, 257] {
        let run = binary!().passes(&format!("--no-graphics --points {points} --frames 20"));
        assert_eq!(run.measurement("points"), f64::from(20 * points));
    }
}

#[test]
fn the_seed_alone_decides_the_estimate() {
    let estimate = |flags| {
        let run =
            binary!().passes(&format!("--points 5000 --frames 2 --width 8 --height 8 {flags}"));
        run.measurement("the estimate of pi")
    };
    assert_eq!(estimate("--seed 7"), estimate("--seed 7 --no-graphics"));
    assert_ne!(estimate("--seed 7"), estimate("--seed 8"));
}
