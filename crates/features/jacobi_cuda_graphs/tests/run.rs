//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 3");

#[test]
fn every_method_takes_the_same_sweeps() {
    let sweeps = [(0, "set the kernel"), (1, "capture and update"), (2, "no graph")].map(
        |(number, name)| {
            let run = binary!().passes(&format!("-n=33 -gpumethod={number}"));
            assert_eq!(run.json()["checks"].as_array().unwrap().len(), 3);
            run.measurement(&format!("{name}: sweeps"))
        },
    );
    assert!(sweeps[0] > 50.0 && sweeps == [sweeps[0]; 3], "{sweeps:?}");
}

#[test]
fn one_equation_takes_a_sweep_and_another_to_see_it() {
    assert_eq!(binary!().passes("--n 1").measurement("set the kernel: sweeps"), 2.0);
}

#[test]
fn an_old_driver_waives_only_the_graphs() {
    for method in ["", "--gpumethod 0", "--gpumethod 1"] {
        binary!().is_waived(&format!("--cpu-driver 11.2 {method}"), "CUDA 11.4 or later");
    }
    binary!().passes("--cpu-driver 11.2 --gpumethod 2 --n 3");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--gpumethod 3", "from 0 to 2");
    binary!().refuses("--n 0", "from 1 to 16384");
    binary!().refuses("--n 1024 --cpu-memory 1", "MiB is free");
}
