//! Runs `samples compare` on reports that the tests write.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// What `test --json` and `transpose --json` printed before reports had a version or a host's name.
const OLD_TEST: &str = include_str!("reports/test_version_1.json");
const OLD_SAMPLE: &str = include_str!("reports/sample_version_1.json");

/// The exit status, and each finding's host, GPU and name.
fn compare(files: &[(&str, Vec<u8>)], flags: &[&str]) -> (i32, Vec<String>, Value) {
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = root.path().join("samples");
    fs::hard_link(env!("CARGO_BIN_EXE_samples"), &program).unwrap();
    fs::write(root.path().join("COMMIT"), "abc123").unwrap();
    for (name, bytes) in files {
        fs::write(root.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new(program);
    command.args(["compare", "--json"]).args(files.iter().map(|(name, _)| Path::new(name)));
    let output = command.args(flags).current_dir(&root).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let title = |finding: &Value| {
        format!("{} {} {}", finding["host"], finding["gpu"], finding["name"]).replace('"', "")
    };
    let titles = report["findings"].as_array().unwrap().iter().map(title).collect();
    (output.status.code().unwrap(), titles, report)
}

fn all_in_one_file(reports: &[Value]) -> Vec<(&'static str, Vec<u8>)> {
    vec![("all", reports.iter().map(|report| format!("{report:#}\n")).collect::<String>().into())]
}

fn outliers(reports: &[Value]) -> Vec<String> {
    let (exit, titles, _) = compare(&all_in_one_file(reports), &[]);
    assert_eq!(exit, i32::from(!titles.is_empty()));
    titles
}

/// Diagnoses of machines with two GPUs, which differ a little as healthy ones do.
fn fleet(machines: usize) -> Vec<Value> {
    let machine = |number: usize| {
        let check = |gpu: usize, name, value: usize, unit| json!({"gpu": gpu, "name": name, "status": "passed", "value": value, "unit": unit, "summary": ""});
        let checks = [0, 1].map(|gpu| {
            [
                check(gpu, "memory_bandwidth", 4000 + 7 * number + gpu, "GB/s"),
                check(gpu, "temperature", 60 + number + gpu, "°C"),
                check(gpu, "ecc_corrected", 0, "count"),
            ]
        });
        json!({
            "version": 2, "host": format!("n{number}"), "commit": "abc", "driver": "580", "failure": null,
            "gpus": [{"number": 0, "name": "H200"}, {"number": 1, "name": "H200"}],
            "checks": checks.concat(),
        })
    };
    (0..machines).map(machine).collect()
}

#[test]
fn a_figure_stands_out_only_if_it_is_far_off_on_the_bad_side() {
    let mut reports = fleet(6);
    reports[0]["checks"][0]["value"] = json!(5000);
    reports[1]["checks"][0]["value"] = json!(3700);
    reports[1]["checks"][1]["value"] = json!(30);
    assert_eq!(outliers(&reports), [""; 0]);
    assert_eq!(
        compare(&all_in_one_file(&reports), &["--tolerance", "5%"]).1,
        ["n1 0 memory_bandwidth"]
    );

    reports[2]["checks"][3]["value"] = json!(3000);
    reports[3]["checks"][1]["value"] = json!(85);
    reports[4]["checks"][5]["value"] = json!(900);
    assert_eq!(
        outliers(&reports),
        ["n2 1 memory_bandwidth", "n3 0 temperature", "n4 1 ecc_corrected"]
    );
    let finding = &compare(&all_in_one_file(&reports), &[]).2["findings"][0];
    assert_eq!((&finding["value"], &finding["median"]), (&json!(3000.0), &json!(4021.5)));
}

#[test]
fn a_card_is_held_only_against_its_own_kind() {
    let mut reports = fleet(4);
    for gpu in [0, 1] {
        reports[3]["gpus"][gpu]["name"] = json!("A100");
        reports[3]["checks"][3 * gpu]["value"] = json!(1400);
    }
    let (_, titles, report) = compare(&all_in_one_file(&reports), &[]);
    assert_eq!(titles, ["n3 null cards"]);
    assert_eq!((&report["compared"], &report["uncompared"]), (&json!(18), &json!(6)));
}

#[test]
fn a_failure_another_driver_a_skipped_check_and_a_missing_gpu_stand_out() {
    let mut reports = fleet(7);
    reports[0]["checks"][4]["status"] = json!("failed");
    reports[1]["driver"] = json!("535");
    reports[2]["checks"][2] = json!({"gpu": 0, "name": "ecc_corrected", "status": "skipped", "unit": "count", "summary": ""});
    reports[3]["gpus"].as_array_mut().unwrap().pop();
    reports[3]["checks"].as_array_mut().unwrap().truncate(3);
    reports[4] = json!({"version": 2, "host": "n4", "checks": [], "failure": "no driver"});
    let expected = [
        "n0 1 temperature",
        "n1 null driver",
        "n2 null ecc_corrected on GPU 0",
        "n3 null cards",
        "n3 null missing",
        "n4 null failed",
    ];
    assert_eq!(outliers(&reports), expected);
}

#[test]
fn a_tests_rates_are_compared_and_its_counts_are_not() {
    let report = |host: &str, rate: u32, turns: u32| {
        let mut report: Value = serde_json::from_str(OLD_TEST).unwrap();
        report["host"] = json!(host);
        report["runs"][0]["measurements"] = json!([
            {"name": "copy", "value": rate, "unit": "GB/s"},
            {"name": "turns", "value": turns, "unit": "count"},
            {"name": "none", "value": null, "unit": "ms"},
        ]);
        report
    };
    let reports = [report("a", 50, 5), report("b", 51, 500), report("c", 25, 5)];
    assert_eq!(outliers(&reports), ["c null transpose: copy"]);
}

#[test]
fn reports_of_version_1_go_by_their_files_names() {
    let changed = |text: &str, pointer: &str, value: Value| {
        let mut report: Value = serde_json::from_str(text).unwrap();
        *report.pointer_mut(pointer).unwrap() = value;
        report.to_string().into_bytes()
    };
    let files = [
        ("a", OLD_TEST.into()),
        ("b", OLD_TEST.into()),
        ("c", OLD_TEST.into()),
        ("slow", changed(OLD_TEST, "/runs/0/seconds", json!(60))),
        ("stuck", changed(OLD_TEST, "/runs/0/status", json!("timed_out"))),
        ("x", OLD_SAMPLE.into()),
        ("y", OLD_SAMPLE.into()),
        ("z", changed(OLD_SAMPLE, "/measurements/0/value", json!(90))),
    ];
    let titles = compare(&files, &[]).1;
    assert_eq!(titles, ["slow null transpose", "stuck null transpose", "z null transpose: direct"]);
}

#[test]
fn a_file_as_people_save_it_reads_the_same_and_a_broken_one_hides_no_other() {
    let [a, b, c] = fleet(3).try_into().unwrap();
    let utf16 = format!("\u{feff}{b:#}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut files = vec![
        ("marked", format!("\u{feff}{a:#}\n").replace('\n', "\r\n").into_bytes()),
        ("utf16", utf16),
        ("slurped", json!([c]).to_string().into()),
    ];
    let (exit, _, report) = compare(&files, &[]);
    assert_eq!((exit, &report["compared"]), (0, &json!(18)));

    for (text, cause) in [
        ("", "it is empty"),
        (&a.to_string()[..50], "cut short"),
        ("host: n1\nHEALTHY", "not JSON"),
        (r#"{"findings": []}"#, "no `checks` and no `runs`"),
        ("[]", "holds no report"),
        (r#"{"checks": [{}]}"#, "missing field"),
        (&a.to_string().replace("passed", "BAD"), "unknown variant `BAD`"),
        (r#"{"version": 3, "checks": []}"#, "use a newer one"),
    ] {
        files.truncate(3);
        files.push(("bad", text.into()));
        let (exit, titles, report) = compare(&files, &[]);
        assert_eq!(
            (exit, titles, &report["compared"]),
            (1, vec!["bad null unreadable".into()], &json!(18))
        );
        assert!(report["findings"][0]["detail"].as_str().unwrap().contains(cause), "{report}");
    }
}
