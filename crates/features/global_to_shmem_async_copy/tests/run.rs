//! Runs the sample on the CPU device.

use harness::binary;

// Nine steps, so that the ring of stages goes round twice.
harness::standard_tests!("--h-a 3 --w-a 131 --w-b 17");

#[test]
fn any_sizes_work_even_with_fewer_steps_than_stages() {
    for [rows, depth, columns] in [[1, 1, 1], [17, 32, 5], [16, 33, 16], [5, 64, 33]] {
        let run = binary!().passes(&format!("-hA={rows} -wA={depth} -hB={depth} -wB={columns}"));
        assert_eq!(run.json()["checks"].as_array().unwrap().len(), 8);
    }
}

#[test]
fn kernels_have_upstreams_numbers() {
    let names = [
        "multi_stage_wide",
        "single_stage_wide",
        "single_stage_barrier",
        "producer_and_consumers",
        "multi_stage",
        "single_stage",
        "naive",
        "naive_wide",
    ];
    for (number, name) in names.into_iter().enumerate() {
        let run = binary!().passes(&format!("-kernel={number} -hA=1 -wA=1 -wB=1"));
        let kernels = run.json()["kernels"].as_array().unwrap();
        assert!(kernels.len() == 1 && kernels[0]["name"] == name, "{kernels:?}");
    }
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("-kernel=8", "from 0 to 7");
    binary!().refuses("-wA=32 -hB=48", "give --h-b 32");
    binary!().refuses("-hA=0", "from 1 to");
    binary!().refuses("-hA=2^16 -wB=2^16", "MiB is free");
}
