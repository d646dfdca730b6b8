//! Runs a sample's binary from its tests, on the CPU device.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

pub use crate::check_testing::{checks_notice, failed_checks};

/// A [`Binary`] for the package that the test belongs to.
#[macro_export]
macro_rules! binary {
    () => {
        $crate::testing::Binary::new(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))))
    };
}

/// The tests that every sample has. `$small` holds flags that make a run quick, if it needs any.
///
/// After it, `; from = 80` leaves out older cards, and `; spared = ["name"]` names the checks that no
/// result of the device feeds, which corruption therefore cannot fail.
#[macro_export]
macro_rules! standard_tests {
    ($($small:literal)? $(; from = $from:literal)? $(; spared = $spared:expr)?) => {
        #[test]
        fn passes_with_its_defaults() {
            $crate::binary!().passes("");
        }

        #[test]
        fn raises_no_alarm_under_check_on_any_card() {
            for sm in [75, 86, 90, 120] $(.into_iter().filter(|&sm| sm >= $from))? {
                $crate::binary!().passes(&format!("--check --cpu-sm {sm} {}", concat!($($small)?)));
            }
        }

        #[test]
        fn one_corrupt_element_fails_each_check() {
            $crate::binary!().notices_corruption_except(concat!($($small)?), &[&[""; 0][..], $(&$spared[..])?].concat());
        }

        #[test]
        fn misuse_exits_with_1() {
            $crate::binary!().refuses("--no-such-flag", "--no-such-flag");
            $crate::binary!().refuses("--device tpu", "give a GPU's number");
        }

        #[test]
        fn a_closed_pipe_is_no_error() {
            $crate::binary!().survives_a_closed_pipe(concat!($($small)?));
        }
    };
}

/// The tests that take their place in a sample that calls one of NVIDIA's libraries, which the CPU
/// device cannot run. `$library` is the first that it opens. [`checks_notice`] tests its checks.
#[macro_export]
macro_rules! library_tests {
    ($library:literal) => {
        #[test]
        fn the_cpu_device_waives_it() {
            $crate::binary!().is_waived("", concat!($library, " runs only on a GPU"));
        }

        #[test]
        fn an_unknown_flag_is_refused_and_not_waived() {
            $crate::binary!().refuses("--no-such-flag", "--no-such-flag");
        }
    };
}

/// A sample's executable. Its methods panic, with the output, when the run is not as they expect.
#[derive(Clone, Debug)]
pub struct Binary(PathBuf);

/// The JSON report of one run.
#[derive(Debug)]
pub struct Run(Value);

impl Binary {
    /// The executable at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// A command that runs it on the CPU device with `flags`, which are split at spaces.
    pub fn command(&self, flags: &str) -> Command {
        let mut command = Command::new(&self.0);
        command.args(["--device", "cpu"]).args(flags.split_whitespace());
        command
    }

    /// Runs it under its entry's `name`, as a script would, and gives its exit status and output.
    /// No GPU is visible to it, and no device is chosen unless `flags` do that.
    #[cfg(unix)]
    pub fn run_as(&self, name: &str, flags: &str) -> (Option<i32>, String) {
        use std::os::unix::process::CommandExt;
        let mut command = Command::new(&self.0);
        command.arg0(name).args(flags.split_whitespace());
        command.env("CUDA_VISIBLE_DEVICES", "").env_remove(crate::selection::DEVICE_VARIABLE);
        let output = command.output().expect("the sample starts");
        (output.status.code(), String::from_utf8_lossy(&output.stdout).into())
    }

    /// Like [`command`](Self::command), under the shell's limits, such as `-v 4000000` for 4 GB of address space.
    #[cfg(unix)]
    pub fn command_under_ulimit(&self, limit: &str, flags: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit $0 && exec "$@""#, limit]).arg(&self.0);
        shell.args(self.command(flags).get_args());
        shell
    }

    /// Expects exit status 0.
    #[track_caller]
    pub fn passes(&self, flags: &str) -> Run {
        self.expect(flags, 0, "passed")
    }

    /// Expects exit status 1, and a reason that contains `reason`.
    #[track_caller]
    pub fn refuses(&self, flags: &str, reason: &str) -> Run {
        let run = self.expect(flags, 1, "failed");
        assert!(
            run.reason().contains(reason),
            "`{flags}` failed without saying `{reason}`:\n{}",
            run.reason()
        );
        run
    }

    /// Expects exit status 2, and a reason that contains `reason`.
    #[track_caller]
    pub fn is_waived(&self, flags: &str, reason: &str) {
        let run = self.expect(flags, 2, "waived");
        assert!(
            run.reason().contains(reason),
            "`{flags}` was waived without saying `{reason}`:\n{}",
            run.reason()
        );
    }

    /// Expects that, with one element of every result damaged, every check fails.
    #[track_caller]
    pub fn notices_corruption(&self, flags: &str) {
        self.notices_corruption_except(flags, &[]);
    }

    /// The same, except that the checks named in `spared` may pass.
    #[track_caller]
    pub fn notices_corruption_except(&self, flags: &str, spared: &[&str]) {
        let run = self.expect(&format!("--cpu-corrupt {flags}"), 1, "failed");
        let checks = run.0["checks"].as_array().expect("a report has checks");
        let failed = |check: &Value| check["passed"] == false;
        assert!(
            checks.iter().any(failed)
                && checks
                    .iter()
                    .all(|check| failed(check) || spared.iter().any(|name| check["name"] == *name)),
            "{:#}",
            run.0
        );
    }

    /// Expects a pass and silence when nobody reads the output.
    #[track_caller]
    pub fn survives_a_closed_pipe(&self, flags: &str) {
        let (reader, writer) = std::io::pipe().expect("a pipe can be made");
        drop(reader);
        let output = self
            .command(flags)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .expect("the sample starts");
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(0), "")
        );
    }

    #[track_caller]
    fn expect(&self, flags: &str, code: i32, status: &str) -> Run {
        let output = self.command(flags).arg("--json").output().expect("the sample starts");
        let all = format!(
            "`{flags}`:\n{}{}",
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr)
        );
        assert_eq!(output.status.code(), Some(code), "{all}");
        let report: Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|error| panic!("{error} in {all}"));
        assert_eq!(report["status"], status, "{all}");
        Run(report)
    }
}

impl Run {
    /// Why it failed or was waived. Empty if it passed.
    pub fn reason(&self) -> &str {
        self.0["reason"].as_str().unwrap_or_default()
    }

    /// The value of the measurement called `name`.
    #[track_caller]
    pub fn measurement(&self, name: &str) -> f64 {
        let found = self.0["measurements"]
            .as_array()
            .into_iter()
            .flatten()
            .find(|figure| figure["name"] == name);
        found
            .and_then(|figure| figure["value"].as_f64())
            .unwrap_or_else(|| panic!("no `{name}` in {:#}", self.0))
    }

    /// The value of the fact called `name` about `subject`.
    #[track_caller]
    pub fn fact(&self, subject: &str, name: &str) -> &str {
        let mut facts = self.0["facts"].as_array().into_iter().flatten();
        let found = facts.find(|fact| fact["subject"] == subject && fact["name"] == name);
        found
            .and_then(|fact| fact["value"].as_str())
            .unwrap_or_else(|| panic!("no `{name}` of {subject} in {:#}", self.0))
    }

    /// The whole report.
    pub fn json(&self) -> &Value {
        &self.0
    }
}
