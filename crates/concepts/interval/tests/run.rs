//! Runs the sample on the CPU device.

use std::f64::consts::SQRT_2;
use std::fs;

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--equations 70");

/// The rows that `--output` has for these polynomials.
fn solve(polynomials: &str, flags: &str) -> Vec<Vec<f64>> {
    let folder = TempDir::new().unwrap();
    let [input, output] = ["in.csv", "out.csv"].map(|name| folder.path().join(name));
    fs::write(&input, polynomials).unwrap();
    binary!().passes(&format!("--input {} --output {} {flags}", input.display(), output.display()));
    let numbers = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    fs::read_to_string(output).unwrap().lines().skip(1).map(numbers).collect()
}

#[test]
fn each_form_proves_all_roots_but_the_double_one() {
    for form in ["-n=0", "-n=1", "-n=2", "--form recursion --tolerance 1e-7"] {
        let run = binary!().passes(&format!("--equations 65 {form}"));
        assert_eq!(run.measurement("proved roots"), 128.0);
        assert_eq!(run.measurement("other enclosures"), 1.0);
    }
}

#[test]
fn encloses_the_roots_of_a_users_polynomials() {
    let rows = solve("a,b,c,d\n0,1,0,-2\n0,1,0,1\n1,-6,11,-6\n0,0,2,0\n0,0,0,5\n", "");
    let expected = [(1.0, -SQRT_2), (1.0, SQRT_2), (3.0, 1.0), (3.0, 2.0), (3.0, 3.0), (4.0, 0.0)];
    assert_eq!(rows.len(), expected.len(), "{rows:?}");
    for (row, (polynomial, root)) in rows.iter().zip(expected) {
        assert_eq!([row[0], row[3]], [polynomial, 1.0]);
        assert!(row[1] <= root && root <= row[2] && row[2] - row[1] < 1e-11, "{row:?}");
    }
}

#[test]
fn keeps_to_the_range_and_finds_a_root_on_its_bound() {
    let rows = solve("1,2,-5,-6\n", "--from -1 --to 1.5");
    assert!(rows.len() == 1 && rows[0][1] <= -1.0 && -1.0 <= rows[0][2], "{rows:?}");
}

#[test]
fn a_multiple_root_is_enclosed_and_not_claimed() {
    let rows = solve("1,-3,3,-1\n", "--form registers --tolerance 1e-4");
    assert!(rows.iter().any(|row| row[1] < 1.0 && 1.0 < row[2]), "{rows:?}");
    assert!(rows.iter().all(|row| row[3] == 0.0 && (row[1] - 1.0).abs() < 0.01), "{rows:?}");
}

#[test]
fn the_stacks_hold_the_deepest_search() {
    assert_eq!(solve("1,0,0\n", "--tolerance 1e-12").len(), 1);
}

#[test]
fn refuses_what_it_cannot_solve() {
    binary!().refuses("--from 5", "give --from less than --to");
    binary!().refuses("--tolerance 0", "from 1e-12 to 0.001");
    binary!().refuses("--to inf", "from -1e6 to 1e6");
    let folder = TempDir::new().unwrap();
    let input = folder.path().join("in.csv");
    for (rows, reason) in
        [("1\n2\n", "2 to 9 coefficients"), ("1,2\n0,0\n", "0 everywhere"), ("1e300,1", "1e100")]
    {
        fs::write(&input, rows).unwrap();
        binary!().refuses(&format!("--input {}", input.display()), reason);
    }
}
