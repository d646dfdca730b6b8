//! Tests that numbers are uniform and independent. Each test allows about four standard errors.

use harness::Report;
use monte_carlo_trial::allowed_errors;

const BINS: usize = 100;

/// With fewer numbers, the statistics are not near enough to normal.
const FEWEST: usize = 20 * BINS;

pub(crate) fn check(report: &mut Report, numbers: &[f32]) {
    let in_range = numbers.iter().map(|&x| match x > 0.0 && x <= 1.0 {
        true => Ok(()),
        false => Err(format!("is {x}")),
    });
    report.check_all("above 0, and at most 1", in_range);
    if numbers.len() < FEWEST {
        report.show(format!("the distribution is tested only from {FEWEST} numbers on"));
        return;
    }

    let errors = allowed_errors(4);
    let count = numbers.len() as f64;
    let mut check_mean = |name: &str, sum: f64, mean: f64, variance: f64| {
        report.check_close(name, sum / count, mean, errors * (variance / count).sqrt());
    };
    let centred = || numbers.iter().map(|&x| f64::from(x) - 0.5);
    let neighbours = centred().zip(centred().skip(1));
    check_mean("mean", centred().map(|x| x + 0.5).sum(), 0.5, 1.0 / 12.0);
    check_mean("variance", centred().map(|x| x * x).sum(), 1.0 / 12.0, 1.0 / 180.0);
    check_mean("neighbours' covariance", neighbours.map(|(x, y)| x * y).sum(), 0.0, 1.0 / 144.0);
    report.check_close("chi-square's z-score", chi_square_z_score(numbers), 0.0, errors);
}

/// How unevenly the numbers fill the bins. Too even is as suspect as too uneven.
fn chi_square_z_score(numbers: &[f32]) -> f64 {
    let mut counts = [0usize; BINS];
    for &x in numbers {
        counts[((f64::from(x) * BINS as f64) as usize).min(BINS - 1)] += 1;
    }
    let expected = numbers.len() as f64 / BINS as f64;
    let chi_square: f64 = counts.iter().map(|&n| (n as f64 - expected).powi(2) / expected).sum();
    // Its cube root is very nearly normal, as Wilson and Hilferty found.
    let freedom = (BINS - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    ((chi_square / freedom).cbrt() - (1.0 - variance)) / variance.sqrt()
}

#[test]
fn each_flaw_of_a_generator_fails_its_test() {
    use rand::RngExt;

    const COUNT: usize = 100_000;
    let mut rng = harness::rng(1);
    let fair: Vec<f32> = (0..COUNT).map(|_| 1.0 - rng.random::<f32>()).collect();
    let failures = |number: &dyn Fn(usize) -> f32| {
        let numbers: Vec<f32> = (0..COUNT).map(number).collect();
        harness::testing::failed_checks(|report| check(report, &numbers))
    };
    assert_eq!(failures(&|i| fair[i]), [""; 0]);

    // The second, third and fourth flaw each move their statistic by about six standard errors.
    let flaws: [(&str, &dyn Fn(usize) -> f32); 5] = [
        ("above 0, and at most 1", &|i| if i == 7 { 0.0 } else { fair[i] }),
        ("mean", &|i| fair[i].powf(0.978)),
        ("variance", &|i| 0.5 + (fair[i] - 0.5) * 0.9915),
        ("neighbours' covariance", &|i| fair[if i % 50 == 1 { i - 1 } else { i }]),
        ("chi-square's z-score", &|i| (fair[i] * 256.0).ceil() / 256.0),
    ];
    for (test, flawed) in flaws {
        assert!(failures(flawed).iter().any(|failed| failed == test), "{test}");
    }
}
