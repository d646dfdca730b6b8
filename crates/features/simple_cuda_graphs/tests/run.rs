//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 5003 --launches 2"; spared = ["the same nodes in both", "as many edges in both"]);

#[test]
fn is_right_at_awkward_sizes() {
    for n in [1, 33, 4096, 4097, 1_100_003] {
        binary!().passes(&format!("--n {n} --launches 1"));
    }
}

#[test]
fn draws_either_graph_with_seven_nodes_and_six_edges() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("a sum.dot");
    let [by_hand, captured] = ["", "--captured"].map(|which| {
        let mut command = binary!().command(&format!("--n 9 --launches 1 {which} --output"));
        assert!(command.arg(&path).output().unwrap().status.success());
        let dot = std::fs::read_to_string(&path).unwrap();
        assert_eq!(["label=", "->"].map(|mark| dot.matches(mark).count()), [7, 6], "{dot}");
        dot
    });
    assert_ne!(by_hand, captured);
}

#[test]
fn an_old_driver_waives_it() {
    binary!().is_waived("--cpu-driver 11.2", "CUDA 11.4 or later");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--launches 0", "from 1 to 100000");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 4 MiB");
    binary!().refuses("--captured", "--output");
    binary!().refuses("--output no/such/folder/a.dot", "cannot write no/such/folder/a.dot");
}

#[test]
fn refuses_the_name_of_another_format() {
    binary!().refuses("--output g.svg", "ends in .dot, .gv or .txt");
}
