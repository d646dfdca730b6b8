//! Runs the sample on the CPU device.

use std::fmt::Write;
use std::fs;

use harness::binary;

harness::standard_tests!("--options 1003");

/// Flags that read `contents` from a file in `folder`.
fn input(folder: &tempfile::TempDir, contents: &str) -> String {
    let path = folder.path().join("options.csv");
    fs::write(&path, contents).unwrap();
    format!("--input {}", path.display())
}

#[test]
fn prices_options_that_fill_no_quad_or_block() {
    for options in [1, 2, 3, 4, 5, 1023, 1025] {
        binary!().passes(&format!("--options {options} --rate -1%"));
    }
}

#[test]
fn writes_the_textbook_prices() {
    let folder = tempfile::tempdir().unwrap();
    let input = input(&folder, "Name;Stock price;Strike;Years;Rate\nHull;42;40;0,5;10%\n");
    let output = folder.path().join("prices.csv");
    binary!().passes(&format!("{input} --volatility 20% --output {}", output.display()));

    let written = fs::read_to_string(output).unwrap();
    let start = "spot,strike,years,rate,volatility,call,put\n42.0,40.0,0.5,0.1,0.2,4.7594";
    let put: f64 = written.trim().rsplit(',').next().unwrap().parse().unwrap();
    assert!(written.starts_with(start) && (put - 0.8086).abs() < 1e-5, "{written}");
}

#[test]
fn is_right_at_the_limits_of_every_term() {
    let mut rows = "spot,strike,years,rate,volatility\n".to_owned();
    for prices in ["1e-9,1e12", "1e12,1e-9", "1e12,1e12", "100,100.01"] {
        for years in [1e-9, 0.01, 100.0] {
            for market in ["-0.2,1e-4", "-0.2,5", "0,1e-4", "0.99,1e-4", "0.99,5"] {
                writeln!(rows, "{prices},{years},{market}").unwrap();
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    binary!().passes(&input(&folder, &rows));
}

#[test]
fn refuses_bad_options() {
    let folder = tempfile::tempdir().unwrap();
    let no_rate = input(&folder, "spot,strike,years,volatility\n42,40,0.5,20\n");
    binary!().refuses(&no_rate, "or give --rate");
    binary!().refuses(&format!("{no_rate} --rate 0"), "line 2: `20` in column `volatility`");
    binary!().refuses("--rate 5", "such as 0.05 or 5%");
    binary!().refuses("--options 0", "give a whole number");
    binary!().refuses("--options 2^30", "MiB is free");
}
