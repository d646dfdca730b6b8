//! Runs the sample on the CPU device.

use std::fs;

use harness::binary;

harness::standard_tests!("--options 4 --steps 70");

#[test]
fn is_right_around_the_edges_of_leaps_and_runs() {
    for steps in [1, 15, 16, 17, 32, 33, 49, 2200] {
        binary!().passes(&format!("--options 2 --steps {steps}"));
        binary!().passes(&format!("--options 2 --steps {steps} --put --double"));
    }
}

#[test]
fn a_stock_price_beyond_f32_does_no_harm() {
    binary!().passes("--options 3 --steps 1000 --volatility 300%");
}

#[test]
fn writes_the_price_of_a_two_step_lattice() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("options.csv");
    let output = folder.path().join("prices.csv");
    // The stock doubles or halves, so it ends at 25 with a chance of 4/9, and at 400 with 1/9.
    fs::write(&input, format!("spot,strike,years,rate,vol\n100,130,2,0,{}\n", 2f64.ln())).unwrap();
    let files = format!("--input {} --output {}", input.display(), output.display());

    for (flag, expected) in [("", 270.0 / 9.0), ("--put", (105.0 + 30.0) * 4.0 / 9.0)] {
        binary!().passes(&format!("{files} --steps 2 --double {flag}"));
        let written = fs::read_to_string(&output).unwrap();
        let price: f64 = written.trim().rsplit(',').next().unwrap().parse().unwrap();
        assert!((price - expected).abs() < 1e-12, "{written}");
    }
}

#[test]
fn refuses_too_few_steps_or_too_many() {
    binary!().refuses("--steps 0", "give a whole number");
    binary!().refuses("--steps 2 --rate 50% --volatility 1%", "give more --steps");
    binary!().refuses("--steps 2^16", "or fewer");
}
