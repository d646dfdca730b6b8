//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 3001 --lookups 77 --passes 2");

#[test]
fn a_registered_table_works_too() {
    let run = binary!().passes("-use_generic_memory -n=70001 -passes=3 --check");
    assert!(run.measurement("in place, 3 passes") > 0.0);
    binary!().notices_corruption("--use_generic_memory --n 3001");
}

#[test]
fn any_size_works() {
    for flags in ["--n 1 --lookups 1", "--n 1 --use_generic_memory", "--n 257 --passes 100"] {
        binary!().passes(flags);
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--lookups 0", "from 1 to");
    binary!().refuses("--passes 1", "from 2 to 100");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 4 MiB");
}
