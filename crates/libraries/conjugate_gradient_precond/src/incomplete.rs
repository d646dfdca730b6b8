//! The check of an ILU(0) factorisation: `L U` equals A wherever A has an entry.

use cuda_libraries::Csr;
use harness::Report;

/// `values` are those of L and U together, in the pattern of `a`.
pub(crate) fn check(report: &mut Report, a: &Csr<f64>, values: &[f64]) {
    let mut values = values.iter().copied();
    let factors = a.map(|_, _| values.next().unwrap_or(f64::NAN));

    let verdicts = a.entries().map(|(row, column, original)| {
        // L has ones on its diagonal, which are not stored.
        let row_of_l = factors.row(row).filter(|&(k, _)| k < row).chain([(row, 1.0)]);
        let terms = row_of_l.filter(|&(k, _)| k <= column).map(|(k, l)| l * factors.get(k, column));
        let rebuilt: f64 = terms.clone().sum();
        let roundings = (terms.clone().count() + 1) as f64;
        let allowed = roundings * f64::EPSILON * terms.map(f64::abs).sum::<f64>();
        match allowed.is_finite() && (rebuilt - original).abs() <= allowed {
            true => Ok(()),
            false => Err(format!("at ({row}, {column}) is {rebuilt:e}, not {original:e}")),
        }
    });
    report.check_all("L U = A, in A's pattern", verdicts);
}

#[test]
fn factors_that_are_slightly_off_fail() {
    // A complete factorisation of [4 2 2; 2 5 0; 2 0 3] would also fill its two zeros.
    let values = vec![4.0, 2.0, 2.0, 2.0, 5.0, 2.0, 3.0];
    let a = Csr::new(vec![0, 3, 5, 7], vec![0, 1, 2, 0, 1, 0, 2], values).unwrap();
    let factors = [4.0, 2.0, 2.0, 0.5, 4.0, 0.5, 2.0];
    harness::testing::checks_notice(&factors, |x| x + 1e-12, |report, lu| check(report, &a, lu));
}
