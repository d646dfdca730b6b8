//! Runs the sample on one CPU device and on several.

use harness::binary;

harness::standard_tests!("--cpu-devices 2 --num-elems 1003 --p2p-read");

#[test]
fn a_kernel_copies_any_size_in_both_directions() {
    for words in [1, 4, 1027] {
        binary!()
            .passes(&format!("--cpu-devices 2 --check --p2p_read --sm_copy --numElems={words}"));
    }
    binary!().notices_corruption("--cpu-devices 2 --sm_copy --numElems=9");
}

#[test]
fn each_pair_has_its_figures() {
    let run = binary!().passes("--cpu-devices 3 --num-elems 100");
    assert!(run.measurement("Bidirectional P2P=Enabled Bandwidth, row 2, column 1") > 0.0);
    assert!(run.measurement("P2P=Disabled Latency, CPU, row 0, column 2") > 0.0);
    assert_eq!(run.json()["measurements"].as_array().unwrap().len(), (4 + 2 * 2) * 9);
}

#[test]
#[cfg(unix)]
fn under_nvidias_name_it_has_the_titles_and_columns_that_scripts_parse() {
    let (status, text) =
        binary!().run_as("p2pBandwidthLatencyTest", "--cpu-devices 2 --numElems=100");
    assert_eq!(status, Some(0), "{text}");
    let mut rest = &*text;
    for expected in [
        "P2P Connectivity Matrix\n   D\\D     0      1\n     0      1      1\n     1      1      1\n",
        "Unidirectional P2P=Disabled Bandwidth Matrix (GB/s)\n   D\\D     0      1\n     0 ",
        "Unidirectional P2P=Enabled Bandwidth (P2P Writes) Matrix (GB/s)\n   D\\D",
        "Bidirectional P2P=Disabled Bandwidth Matrix (GB/s)\n   D\\D",
        "Bidirectional P2P=Enabled Bandwidth Matrix (GB/s)\n   D\\D",
        "P2P=Disabled Latency Matrix (us)\n   GPU     0      1\n",
        "\n   CPU     0      1\n",
        "P2P=Enabled Latency (P2P Writes) Matrix (us)\n   GPU",
        "\n   CPU",
    ] {
        rest = rest
            .split_once(expected)
            .unwrap_or_else(|| panic!("no `{expected}` in its place in {text}"))
            .1;
    }
    assert_eq!(binary!().run_as("p2pBandwidthLatencyTest", "").0, Some(1));
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--numElems=0", "from 1 to");
    binary!().refuses("--numElems=2^20 --cpu-memory 1", "needs 12 MiB");
}
