//! Tests a sample's checks with no device, for a sample that the CPU device cannot run.

use std::collections::BTreeSet;

use crate::Report;

/// The names of the checks that fail, of those that `check` makes.
///
/// # Panics
///
/// If it makes none.
#[track_caller]
pub fn failed_checks(check: impl FnOnce(&mut Report)) -> Vec<String> {
    verdicts(check).into_iter().filter(|(_, passed)| !passed).map(|(name, _)| name).collect()
}

/// Expects that `check` passes the `right` result, and fails it when `damage` has changed one element:
/// the first, one in the middle or the last. Each of its checks must fail at least once.
///
/// Give the least damage that the sample should notice, such as `|x| x * 1.001`.
#[track_caller]
pub fn checks_notice<T: Clone>(
    right: &[T],
    damage: impl Fn(T) -> T,
    check: impl Fn(&mut Report, &[T]),
) {
    let mut never_failed = BTreeSet::new();
    for (name, passed) in verdicts(|report| check(report, right)) {
        assert!(passed, "the check `{name}` fails the right result");
        never_failed.insert(name);
    }
    for at in [0, right.len() / 2, right.len() - 1] {
        let mut wrong = right.to_vec();
        wrong[at] = damage(right[at].clone());
        let failed = failed_checks(|report| check(report, &wrong));
        assert!(!failed.is_empty(), "no check notices the damage to element {at}");
        never_failed.retain(|name| !failed.contains(name));
    }
    assert!(never_failed.is_empty(), "these checks never failed: {never_failed:?}");
}

#[track_caller]
fn verdicts(check: impl FnOnce(&mut Report)) -> Vec<(String, bool)> {
    let mut report = Report::default();
    check(&mut report);
    let checks = &report.findings.lock().checks;
    assert!(!checks.is_empty(), "nothing was checked");
    checks.iter().map(|check| (check.name.clone(), check.passed)).collect()
}

#[test]
#[should_panic = "no check notices the damage to element 2"]
fn a_check_that_skips_an_element_is_found() {
    checks_notice(&[0, 1, 2], |x| x + 1, |report, all| report.check_each("two", &all[..2], |i| i));
}

#[test]
#[should_panic = "never failed: {\"length\"}"]
fn a_check_that_cannot_fail_is_found() {
    let check = |report: &mut Report, all: &[usize]| {
        report.check_each("all", all, |i| i);
        report.check_eq("length", all.len(), 3);
    };
    checks_notice(&[0, 1, 2], |x| x + 1, check);
}
