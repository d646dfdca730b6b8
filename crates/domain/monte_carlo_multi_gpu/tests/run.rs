//! Runs the sample on the CPU device.

use std::fs;
use std::path::Path;

use harness::binary;

// The damage falls on a sum of squares, which no price depends on. `checks.rs` tests that a bias fails them.
harness::standard_tests!(
    "--options 5 --paths 999 --cpu-devices 2";
    spared = ["streamed: prices", "threaded: prices"]
);

#[test]
fn weak_scaling_adds_options_with_each_device() {
    for (scaling, options) in [("weak", 192.0), ("strong", 64.0)] {
        let run =
            binary!().passes(&format!("--scaling={scaling} --paths 2 --cpu-devices 3 --qatest"));
        assert_eq!(run.measurement("options"), options);
    }
}

#[test]
fn a_books_prices_do_not_depend_on_the_method_or_the_devices() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("monte_carlo_multi_gpu");
    fs::create_dir_all(&folder).unwrap();
    let book =
        "spot,strike,years,rate,volatility\n42,40,0.5,0.1,0.2\n10,90,1,0,0.1\n5,5,9,0.02,0.9\n";
    fs::write(folder.join("book.csv"), book).unwrap();
    let priced = |flags: &str| {
        let mut command = binary!().command(&format!("--input book.csv --output out.csv {flags}"));
        assert!(command.current_dir(&folder).output().unwrap().status.success());
        fs::read_to_string(folder.join("out.csv")).unwrap()
    };
    let on_one = priced("--method=streamed");
    assert_eq!(on_one.lines().count(), 4);
    assert_eq!(on_one, priced("--method=threaded --cpu-devices 2"));
    assert_eq!(on_one, priced("--method=streamed --cpu-devices 5"));
    assert_ne!(on_one, priced("--method=streamed --seed 1"));
}

#[test]
fn refuses_what_it_cannot_price() {
    binary!().refuses("--volatility 500%", "too volatile");
    binary!().refuses("--method=both", "threaded");
}
