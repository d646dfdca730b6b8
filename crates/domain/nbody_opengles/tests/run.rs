//! Runs the sample on the CPU device. `nbody`'s tests cover the starts, the presets and Tipsy files.

use harness::binary;

harness::standard_tests!("--num-bodies 40 --frames 1 --block-size 16 --no-graphics --fp64");

#[test]
fn every_engine_reaches_the_vertices() {
    for engine in ["-fp64", "-hostmem", "-cpu", "--cpu-devices 2 -numdevices=2"] {
        binary!().passes(&format!("-numbodies=33 -blockSize=8 --frames 2 --no-graphics {engine}"));
    }
}

#[test]
#[cfg(unix)]
fn a_benchmark_fails_with_no_gpu_unless_it_asks_for_the_host() {
    assert_eq!(binary!().run_as("nbody_opengles", "-benchmark -numbodies=8").0, Some(1));
    let (code, output) = binary!().run_as("nbody_opengles", "-benchmark -compare -cpu");
    assert!(code == Some(0) && output.contains(" billion interactions per second"), "{output}");
}
