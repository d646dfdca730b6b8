//! Runs the sample on the CPU device. The standard tests do not fit: they want a silent standard error.

use harness::binary;

#[test]
fn passes_and_names_the_assertion_on_standard_error() {
    let output = binary!().command("").output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(0), "{errors}");
    for part in ["a negative number has no square root", "simple_assert/src/lib.rs", "thread"] {
        assert!(errors.replace('\\', "/").contains(part), "{errors}");
    }
}

#[test]
fn raises_no_other_alarm_under_check_at_any_size() {
    for (sm, n) in [(75, 1), (86, 2), (90, 65), (120, 1001)] {
        let run = binary!().passes(&format!("--check --cpu-sm {sm} --n {n}"));
        assert_eq!(run.json()["checks"].as_array().unwrap().len(), 4);
    }
}

#[test]
fn a_caught_panic_does_not_excuse_a_wrong_root() {
    binary!().refuses("--cpu-corrupt", "roots of good input");
}

#[test]
fn misuse_exits_with_1() {
    binary!().refuses("--no-such-flag", "--no-such-flag");
    binary!().refuses("--n 0", "from 1 to");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = binary!().command("").stdout(writer.try_clone().unwrap()).stderr(writer).status();
    assert_eq!(status.unwrap().code(), Some(0));
}
