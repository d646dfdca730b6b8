//! Runs the sample on the CPU device.

use harness::binary;
use kernels::TILE;

harness::standard_tests!("--vectors 1000 --dimensions 3");

#[test]
fn is_right_around_the_edges_of_quads_and_tiles() {
    for points in [1, 3, 4, 513, TILE - 1, TILE, TILE + 4, 4 * TILE + 1] {
        binary!().passes(&format!("-vectors={points} -dimensions=3"));
    }
}

#[test]
fn writes_the_published_first_points() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("points.csv");
    binary!().passes(&format!("--vectors 9 --dimensions 3 --output {}", path.display()));
    assert_eq!(
        std::fs::read_to_string(path).unwrap(),
        "0.0,0.0,0.0\n0.5,0.5,0.5\n0.75,0.25,0.25\n0.25,0.75,0.75\n0.375,0.375,0.625\n\
         0.875,0.875,0.125\n0.625,0.125,0.875\n0.125,0.625,0.375\n0.1875,0.3125,0.9375\n"
    );
}

#[test]
fn has_the_whole_table_and_no_more() {
    binary!().passes("--vectors 16 --dimensions 1001");
    binary!().refuses("--dimensions 21202", "from 1 to 21201");
    binary!().refuses("--vectors 2^30", "MiB is free");
}
