//! Runs the sample on the CPU device.

use harness::binary;

// One damaged sum need not move a price by a standard error. `checks.rs` tests that a bias fails them.
harness::standard_tests!(
    "--sims 300 --days 5";
    spared = ["arithmetic call", "arithmetic put", "geometric call", "geometric put"]
);

#[test]
fn is_right_at_the_limits_of_its_terms_in_both_precisions() {
    for flags in [
        "--sims=1 --days 1",
        "--sims=1025 --block-size=1024 --days 3 --seed=7",
        "--sims=200 --days 1000 --volatility 1 --rate 0.5",
        "--sims=200 --volatility 0.01 --rate -0.2 --spot 1e9 --strike 0.001",
        "--sims=200 --strike 55",
    ] {
        binary!().passes(flags);
        binary!().passes(&format!("{flags} --precision=double"));
    }
}

#[test]
fn refuses_bad_terms() {
    binary!().refuses("--volatility 20", "give a number from 0.01 to 1");
    binary!().refuses("--spot nan", "give a number");
    binary!().refuses("--sims 2^28", "MiB is free");
}
