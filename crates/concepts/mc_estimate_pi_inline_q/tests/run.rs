//! Runs the sample on the CPU device. `monte_carlo_trial` tests that a bias fails the estimate.

use harness::binary;

// One hit more or less is within the estimate's standard error.
harness::standard_tests!("--sims 4097"; spared = ["pi"]);

#[test]
fn is_right_around_the_size_of_a_block_in_both_precisions() {
    for (sims, block_size) in [(1, 128), (1023, 32), (1025, 32), (40_000, 1024)] {
        for precision in ["single", "double"] {
            binary!().passes(&format!(
                "--sims={sims} --block-size={block_size} --precision={precision}"
            ));
        }
    }
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--sims=0", "give a whole number");
    binary!().refuses("--block-size=100", "32");
    binary!().refuses("--precision=half", "single");
}
