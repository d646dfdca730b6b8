//! Runs `samples` in an archive whose samples are shell scripts, one for each way of ending.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Each sample is a link to this one script, and acts on its own name.
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample.sh");

fn archive() -> TempDir {
    // Beside the runner, so that it can be linked. A file just copied may be too busy to run.
    let root = tempfile::Builder::new()
        .prefix("an archive")
        .tempdir_in(env!("CARGO_TARGET_TMPDIR"))
        .unwrap();
    let path = |name: &str| root.path().join(name);
    fs::hard_link(env!("CARGO_BIN_EXE_samples"), path("samples")).unwrap();
    fs::create_dir(path("bin")).unwrap();
    fs::write(path("COMMIT"), "abc123").unwrap();
    for name in ["passes", "fails", "waives", "hangs", "crashes"] {
        let lines = if name == "passes" {
            "<qatests><qatest>-a</qatest><qatest>'$(two words)'</qatest></qatests>"
        } else {
            ""
        };
        let entry = format!(
            "<entry><name>{name}</name>{lines}<cuda_api_list><toolkit>cuda_{name}_api</toolkit></cuda_api_list></entry>"
        );
        fs::create_dir_all(path(&format!("metadata/chapter/{name}"))).unwrap();
        fs::write(path(&format!("metadata/chapter/{name}/NsightEclipse.xml")), entry).unwrap();
        symlink(SCRIPT, path(&format!("bin/{name}"))).unwrap();
    }
    root
}

fn samples(root: &TempDir, flags: &str) -> (i32, String) {
    let mut command = Command::new(root.path().join("samples"));
    let output = command
        .args(flags.split(' '))
        .env("CUDA_VISIBLE_DEVICES", "")
        .env("TMPDIR", "/no/such/folder")
        .current_dir(root.path())
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn each_ending_is_counted_apart() {
    let root = archive();
    let (exit, text) = samples(&root, "test --device cpu --timeout 2 --jobs 3 --junit report.xml");
    assert_eq!(
        (exit, text.lines().last().unwrap()),
        (1, "2 passed, 3 failed, 1 skipped"),
        "{text}"
    );
    for phrase in [
        "commit: abc123",
        "passed: 2, failed: 1, waived: 1, timed out: 1, crashed: 1",
        "<wrong> &",
        "needs two GPUs",
    ] {
        assert!(text.contains(phrase), "no `{phrase}` in {text}");
    }
    std::thread::sleep(Duration::from_secs(2));
    let can_kill_trees = Command::new("pgrep").arg("-V").output().is_ok();
    assert!(
        !(can_kill_trees && root.path().join("outlived").exists()),
        "a grandchild outlived the timeout"
    );
    let junit = fs::read_to_string(root.path().join("report.xml")).unwrap();
    assert!(junit.contains(r#"tests="6" failures="1" errors="2" skipped="1""#), "{junit}");
    assert!(junit.contains("&lt;wrong&gt; &amp;") && !junit.contains('\x1b'), "{junit}");
}

#[test]
fn each_qatest_line_is_one_run_and_reaches_no_shell() {
    let (exit, text) = samples(&archive(), "test --device cpu -p passes --json");
    let report: Value = serde_json::from_str(&text).unwrap();
    let outputs: Vec<_> = report["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| run["output"].as_str().unwrap())
        .collect();
    assert_eq!((exit, outputs), (0, vec!["[--device][cpu][-a]", "[--device][cpu][$(two words)]"]));
}

#[test]
fn both_reports_have_the_hosts_name_and_each_measurement_as_a_number() {
    let root = archive();
    let mut command = Command::new(root.path().join("samples"));
    command.args("test --device cpu -p passes --json --junit report.xml".split(' '));
    let output = command.env("CUDA_SAMPLES_HOST", "node7").current_dir(&root).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let measurements = serde_json::json!([{"name": "copy", "value": 1.5, "unit": "GB/s"}]);
    assert_eq!(
        (&report["host"], &report["runs"][1]["measurements"]),
        (&"node7".into(), &measurements)
    );
    let junit = fs::read_to_string(root.path().join("report.xml")).unwrap();
    for phrase in [r#"hostname="node7""#, r#"<property name="copy (GB/s)" value="1.5"/>"#] {
        assert!(junit.contains(phrase), "no `{phrase}` in {junit}");
    }
}

#[test]
fn diagnose_hands_its_flags_and_the_commit_over() {
    let root = archive();
    symlink(SCRIPT, root.path().join("bin/gpu_diagnose")).unwrap();
    assert_eq!(samples(&root, "diagnose --gpus 8"), (0, "abc123 diagnose --gpus 8\n".into()));
}

#[test]
fn a_waiver_is_never_a_pass() {
    let root = archive();
    let exit = |flags| samples(&root, &format!("test --device cpu {flags}")).0;
    assert_eq!(
        [exit("-p waives"), exit("-p waives -p passes"), exit("-p waives,passes --deny-waived")],
        [1, 0, 1]
    );
}

#[test]
fn misuse_and_a_machine_without_a_gpu_fail_with_the_cause() {
    let root = archive();
    let cases = [
        ("test", "no GPU to test"),
        ("test --device 0", "no GPU to test"),
        ("test --device cpu -p pases", "did you mean `passes`"),
        ("test --device cpu --sanitize memcheck", "needs a GPU"),
        ("test --device cpu --junit no/such/file", "cannot write no/such/file"),
        ("test --timeout 0", "above 0"),
        ("test --jobs 0", "--jobs"),
        ("list nothing", "no sample matches"),
        ("bench", "it is a partial one"),
        ("diagnose", "dist -p diagnosis"),
        ("compare no.json", "No such file"),
        ("compare bin", "it is a folder"),
    ];
    for (flags, cause) in cases {
        let (exit, text) = samples(&root, flags);
        assert!(exit == 1 && text.contains(cause), "{flags}: {text}");
    }
}

#[test]
fn list_finds_a_sample_by_its_api() {
    for word in ["HANGS_API", "hangs-api", "hangsApi"] {
        assert_eq!(samples(&archive(), &format!("list {word}")), (0, "hangs  chapter\n".into()));
    }
}

#[test]
fn a_run_that_ends_early_replaces_the_old_reports() {
    let root = archive();
    let junit = root.path().join("report.xml");
    for (flags, cause) in
        [("", "no GPU to test"), ("-p pases", "did you mean"), ("--jobs 0", "--jobs")]
    {
        fs::write(&junit, "stale").unwrap();
        let mut command = Command::new(root.path().join("samples"));
        command.arg("test").args(flags.split_whitespace()).args(["--json", "--junit"]).arg(&junit);
        let output = command.env("CUDA_VISIBLE_DEVICES", "").output().unwrap();

        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(report["failure"].as_str().unwrap().contains(cause), "{report}");
        assert_eq!(report["summary"]["passed"], 0);
        let junit = fs::read_to_string(&junit).unwrap();
        assert!(
            junit.contains(r#"tests="1" failures="0" errors="1""#) && junit.contains(cause),
            "{junit}"
        );
    }
}

#[test]
fn a_signal_stops_the_samples_and_leaves_the_reports_so_far() {
    for signal in ["TERM", "INT"] {
        let root = archive();
        let mut command = Command::new(root.path().join("samples"));
        command.args("test --device cpu --json --junit report.xml".split(' ')).current_dir(&root);
        let runner = command.stdout(Stdio::piped()).spawn().unwrap();
        let deadline = Instant::now() + Duration::from_secs(60);
        let sleeper = loop {
            match fs::read_to_string(root.path().join("hanging")) {
                Ok(id) if id.ends_with('\n') => break id,
                _ => assert!(Instant::now() < deadline, "`hangs` did not start"),
            }
            std::thread::sleep(Duration::from_millis(10));
        };

        let shell = |line: String| Command::new("sh").args(["-c", &line]).output().unwrap().status;
        assert!(shell(format!("kill -{signal} {}", runner.id())).success());
        let output = runner.wait_with_output().unwrap();
        assert_eq!(output.status.code(), None, "it should end by the signal");
        assert!(!shell(format!("kill -0 {sleeper}")).success(), "the sample lives on");

        let failure = format!("interrupted by SIG{signal}, after 3 of 6 runs");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (&report["failure"], &report["summary"]["crashed"]),
            (&failure.clone().into(), &1.into())
        );
        assert!(fs::read_to_string(root.path().join("report.xml")).unwrap().contains(&failure));
    }
}

/// Gives each run's sample, device and status, on the harness's mock driver.
#[cfg(target_os = "linux")]
fn runs_on_mock(root: &TempDir, way: &str) -> Vec<String> {
    let mut command = Command::new(root.path().join("samples"));
    command.args(["test", "--json", "-p", "waives"]).env("LD_LIBRARY_PATH", root.path());
    let output = command.envs([("MOCK", way), ("MOCK_SM", "80")]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let words = |run: &Value| {
        ["sample", "device", "status"].map(|key| run[key].as_str().unwrap()).join(" ")
    };
    report["runs"].as_array().unwrap().iter().map(words).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn a_lost_gpu_hides_no_other_and_a_sample_for_several_gets_them_all() {
    let root = archive();
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/../harness/tests/mock/libcuda.rs");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Awarnings", mock, "-o"]);
    assert!(rustc.arg(root.path().join("libcuda.so.1")).status().unwrap().success());
    assert_eq!(runs_on_mock(&root, "two"), ["waives 0 waived", "waives 1 waived"]);

    let entry =
        "<entry><name>waives</name><keywords><keyword>several GPUs</keyword></keywords></entry>";
    fs::write(root.path().join("metadata/chapter/waives/NsightEclipse.xml"), entry).unwrap();
    assert_eq!(runs_on_mock(&root, "two"), ["waives gpu waived"]);
    assert_eq!(runs_on_mock(&root, "two-lost"), ["driver 0 failed", "waives 1 waived"]);
}

#[test]
fn the_doctor_gives_its_findings_as_json() {
    let (exit, text) = samples(&archive(), "doctor --json");
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((exit, &report["findings"][0]["fatal"]), (1, &true.into()));
    assert!(report["failure"].as_str().unwrap().starts_with("driver: "), "{text}");
}
