//! Runs `samples` in an archive whose samples are shell scripts, one for each way of ending.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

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
    std::thread::sleep(std::time::Duration::from_secs(2));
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
    ];
    for (flags, cause) in cases {
        let (exit, text) = samples(&root, flags);
        assert!(exit == 1 && text.contains(cause), "{flags}: {text}");
    }
}

#[test]
fn list_finds_a_sample_by_its_api() {
    assert_eq!(samples(&archive(), "list HANGS_API"), (0, "hangs  chapter\n".into()));
}
