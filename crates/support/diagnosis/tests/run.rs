//! Shows each check to fail on a fault, with CPU devices and stand-ins for NVML and for the driver.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// How fast the CPU copies is not under test.
const ANY_SPEED: &str =
    "upload_bandwidth.min = 0\ndownload_bandwidth.min = 0\npeer_bandwidth.min = 0\n";

const NO_LIMITS: &str = "# the cards' own";

const TWO: &str = "--device cpu --cpu-devices 2";

/// The folder with both stand-ins.
static MOCKS: LazyLock<PathBuf> = LazyLock::new(|| {
    // A process of its own for each test, as cargo-nextest has, must not replace another's files.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("diagnosis mocks");
    fs::create_dir_all(&folder).unwrap();
    let drafts = tempfile::tempdir_in(&folder).unwrap();
    for (source, library) in [
        ("tests/mock/libnvidia-ml.rs", "libnvidia-ml.so.1"),
        ("../harness/tests/mock/libcuda.rs", "libcuda.so.1"),
    ] {
        let mut rustc = Command::new("rustc");
        rustc.args([
            "--edition=2024",
            "--crate-type=cdylib",
            "--crate-name=mock",
            "-Awarnings",
            source,
        ]);
        assert!(rustc.arg("-o").arg(drafts.path().join(library)).status().unwrap().success());
        fs::rename(drafts.path().join(library), folder.join(library)).unwrap();
    }
    folder
});

struct Diagnosis {
    command: Command,
    folder: TempDir,
}

struct Report(Value);

fn diagnose(flags: &str) -> Diagnosis {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gpu_diagnose"));
    command.args(["diagnose", "--limits", "limits.toml"]).args(flags.split_whitespace());
    for (flag, default) in [("--burn", "0.001"), ("--timeout", "600")] {
        command.args((!flags.contains(flag)).then_some(format!("{flag}={default}")));
    }
    command.current_dir(&folder).env("LD_LIBRARY_PATH", &*MOCKS).env("MOCK_SM", "80");
    command.env("CUDA_SAMPLES_HOST", "node<7>");
    Diagnosis { command, folder }.limits(ANY_SPEED)
}

impl Diagnosis {
    fn limits(self, text: &str) -> Self {
        fs::write(self.folder.path().join("limits.toml"), text).unwrap();
        self
    }

    fn nvml(mut self, readings: &str) -> Self {
        self.command.env("MOCK_NVML", readings);
        self
    }

    fn driver(mut self, way: &str) -> Self {
        self.command.env("MOCK", way);
        self
    }

    /// With no real GPU, it never passes.
    fn text(&mut self) -> String {
        let output = self.command.output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn report(&mut self) -> Report {
        self.command.arg("--json");
        Report(serde_json::from_str(&self.text()).unwrap())
    }

    fn junit(&self) -> String {
        fs::read_to_string(self.folder.path().join("report.xml")).unwrap()
    }
}

impl Report {
    fn checks(&self) -> impl Iterator<Item = (String, &Value)> {
        let titled = |check| (title(check), check);
        self.0["checks"].as_array().unwrap().iter().map(titled)
    }

    /// The titles of the checks with this status.
    fn with(&self, status: &str) -> Vec<String> {
        self.checks()
            .filter(|(_, check)| check["status"] == status)
            .map(|(title, _)| title)
            .collect()
    }

    #[track_caller]
    fn check(&self, wanted: &str) -> &Value {
        self.checks().find(|(title, _)| title == wanted).expect("the report has that check").1
    }

    #[track_caller]
    fn says(&self, title: &str, phrase: &str) {
        let summary = self.check(title)["summary"].as_str().unwrap();
        assert!(summary.contains(phrase), "{title}: {summary}");
    }

    fn failure(&self) -> &str {
        self.0["failure"].as_str().unwrap()
    }
}

/// Such as `0 power`, or `0 peer_errors 1`.
fn title(check: &Value) -> String {
    let number = |key: &str| check[key].as_u64().map(|number| number.to_string());
    let parts = [number("gpu"), check["name"].as_str().map(String::from), number("peer")];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[test]
fn with_no_fault_no_check_fails_and_the_cpu_device_still_does_not_pass() {
    let mut diagnosis = diagnose(&format!("{TWO} --gpus 2 --junit report.xml"));
    let report = diagnosis.report();
    assert_eq!((report.with("failed"), report.with("skipped")), (vec![], vec![]), "{:#}", report.0);
    assert_eq!(report.failure(), "this ran on the CPU device, which is no GPU");
    assert_eq!(report.0["host"], "node<7>");
    assert_eq!(report.checks().filter(|(_, check)| check["value"].is_number()).count(), 1 + 2 * 24);
    for (title, value) in [("1 memory_tested", 98.4375), ("1 power", 390.5), ("1 nvlinks", 12.0)] {
        assert_eq!(report.check(title)["value"], value);
    }
    // Half of PCIe 4.0 with 16 lanes, where the file does not say otherwise.
    let report = diagnose("--device cpu").limits(NO_LIMITS).report();
    assert_eq!(report.check("0 upload_bandwidth")["min"], 15.752);

    let junit = diagnosis.junit();
    for phrase in [
        r#"failures="0" errors="1""#,
        r#"hostname="node&lt;7&gt;""#,
        r#""power (W)" value="390.5""#,
    ] {
        assert!(junit.contains(phrase), "no `{phrase}` in {junit}");
    }
}

#[test]
fn each_flipped_bit_is_counted_by_its_own_check_and_by_no_other() {
    for (fault, title, count) in [
        ("memory", "0 memory_errors", 5.0),
        ("copy", "0 copy_errors", 3.0),
        ("peer", "0 peer_errors 1", 1.0),
        ("product", "0 product_errors", 1.0),
    ] {
        let report = diagnose(&format!("{TWO} --inject {fault}")).report();
        assert_eq!(report.with("failed"), [title]);
        assert_eq!(report.check(title)["value"], count);
    }
    let report = diagnose("--device cpu --inject burn").report();
    assert_eq!(report.with("failed"), ["0 product_errors"]);
    report.says("0 product_errors", "the wrong bits are 0x200000");
}

#[test]
fn the_kernels_of_older_cards_give_exact_products_too() {
    for sm in [52, 75] {
        let report = diagnose(&format!("--device cpu --max-sm {sm}")).report();
        assert_eq!(report.check("0 product_errors")["status"], "passed", "{:#}", report.0);
    }
}

#[test]
fn memory_that_another_user_holds_is_missed() {
    assert_eq!(
        diagnose("--device cpu --inject occupied").report().with("failed"),
        ["0 memory_tested"]
    );
}

#[test]
fn a_slow_gpu_fails_each_rate() {
    // The CPU device has no clock and no bus to work these two out from.
    let limits = "memory_bandwidth.min = 0.1\nproduct_rate.min = 0.001";
    let failed = diagnose(&format!("{TWO} --inject slow")).limits(limits).report().with("failed");
    let rates = [
        "memory_bandwidth",
        "upload_bandwidth",
        "download_bandwidth",
        "peer_bandwidth 1",
        "product_rate",
    ];
    assert_eq!(failed[..rates.len()], rates.map(|name| format!("0 {name}")));
}

#[test]
fn each_bad_reading_of_nvml_fails_its_own_check_on_its_own_gpu() {
    let limits = "ecc_corrected.max = 10\nrows_remapped.max = 4\npcie_replays.max = 100\n\
                  nvlinks.min = 12\npower_limit.min = 400\nsm_clock.min = 1000\n";
    // Each is in two runs, with other company, so that no check can answer for another.
    let faults = [
        ("generation=3", "pcie_generation"),
        ("width=8", "pcie_width"),
        ("celsius=88", "temperature"),
        ("milliwatts=441000", "power"),
        ("megahertz=345", "sm_clock"),
        ("reasons=68", "throttled"),
        ("uncorrected=1", "ecc_uncorrected"),
        ("corrected=11", "ecc_corrected"),
        ("rows=3 uncorrected_rows=2", "rows_remapped"),
        ("failed=1", "remap_failed"),
        ("pending=1", "repair_pending"),
        ("replays=101", "pcie_replays"),
        ("link7=0", "nvlinks"),
        ("cap=399000", "power_limit"),
    ];
    let rows = faults.chunks(4).map(<[_]>::to_vec);
    let columns = (0..4).map(|first| faults.into_iter().skip(first).step_by(4).collect());
    for chosen in rows.chain(columns) {
        let (readings, names): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();
        let diagnosis = diagnose(TWO).limits(&format!("{ANY_SPEED}{limits}"));
        let failed = diagnosis.nvml(&readings.join(" ")).report().with("failed");
        assert_eq!(failed, names.iter().map(|name| format!("0 {name}")).collect::<Vec<_>>());
    }
}

#[test]
fn an_older_card_is_held_to_what_it_has() {
    let report = diagnose("--device cpu")
        .nvml("rows=!3 retiring=1 hottest=!3 celsius=90 reasons=128")
        .report();
    assert_eq!(report.with("failed"), ["0 throttled", "0 repair_pending"]);
    assert_eq!(report.with("skipped"), ["0 rows_remapped", "0 remap_failed"]);
    assert_eq!(report.check("0 temperature")["max"], 92.0);
    report.says("0 throttled", "power brake");
}

#[test]
fn a_reading_that_is_not_offered_is_never_a_pass() {
    let report = diagnose("--device cpu").limits(NO_LIMITS).nvml("all=!3").report();
    let own = ["gpus", "0 memory_tested", "0 memory_errors", "0 copy_errors", "0 product_errors"];
    assert_eq!(
        (report.with("passed"), report.with("failed")),
        (own.map(String::from).into(), vec![])
    );
    assert_eq!(report.with("skipped").len(), 14);
    assert!(report.check("0 ecc_uncorrected")["value"].is_null());

    let limits = format!("{ANY_SPEED}ecc_uncorrected.max = 0");
    let report =
        diagnose("--device cpu").limits(&limits).nvml("uncorrected=!4 most_width=!3").report();
    assert_eq!(report.with("failed"), ["0 ecc_uncorrected"]);
    assert_eq!(report.check("0 pcie_width")["status"], "measured");
}

#[test]
fn an_nvml_that_is_ill_fails() {
    diagnose("--device cpu")
        .nvml("celsius=!15")
        .report()
        .says("0 temperature", "fallen off the bus");
    let report = diagnose("--device cpu").nvml("init=!18").report();
    assert_eq!(report.with("failed").len(), 14);
    report.says("0 power", "different versions");
}

#[test]
fn a_gpu_that_crashes_hides_no_other() {
    let report = diagnose(&format!("{TWO} --inject crash")).report();
    report.says("0 memory_errors", "exit status: 99");
    assert!(report.with("failed").iter().all(|title| title.starts_with("0 ")));
    let status = |title| report.check(title)["status"].clone();
    assert_eq!(["0 product_errors", "1 peer_errors 0"].map(status), ["skipped"; 2]);
    assert_eq!(["1 product_errors", "0 ecc_uncorrected"].map(status), ["passed"; 2]);
}

#[test]
fn a_gpu_that_hangs_is_stopped() {
    let report = diagnose("--device cpu --inject hang --timeout 5").report();
    report.says("0 memory_errors", "hung, and was stopped after 5 s");
}

#[test]
fn a_signal_leaves_the_reports_so_far() {
    let mut diagnosis = diagnose("--device cpu --inject hang --junit report.xml");
    let mut running = diagnosis.command.stdout(Stdio::piped()).spawn().unwrap();
    // The heading comes once signals are caught.
    std::io::Read::read_exact(running.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let kill = format!("kill {}", running.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = running.wait_with_output().unwrap();
    assert_eq!(output.status.code(), None, "it should end by the signal");
    assert!(output.stdout.ends_with(b"NOT HEALTHY: interrupted by SIGTERM\n"), "{output:?}");
    assert!(diagnosis.junit().contains("interrupted by SIGTERM"));
}

#[test]
fn too_few_gpus_and_too_many_both_fail() {
    for expected in [1, 3] {
        let text = diagnose(&format!("{TWO} --gpus {expected}")).text();
        assert!(text.ends_with(&format!("NOT HEALTHY: gpus: 2, exactly {expected}\n")), "{text}");
    }
}

#[test]
fn no_file_of_limits_makes_a_pass_of_no_gpu() {
    for (way, cause) in [("no-gpu", "sees no GPU"), ("mismatch", "error 803")] {
        let report = diagnose("").driver(way).limits("gpus.min = 0").report();
        assert_eq!(report.with("failed"), ["gpus"]);
        assert!(report.failure().contains(cause), "{}", report.failure());
    }
}

#[test]
fn a_lost_gpu_and_a_busy_one_are_named() {
    let report = diagnose("--gpus 2").driver("two-lost").report();
    assert_eq!(report.with("failed")[..2], ["gpus", "0 answers"]);
    assert_eq!(report.check("1 ecc_uncorrected")["status"], "passed");
    diagnose("--device 0").driver("two-busy").report().says("0 memory_errors", "compute mode");
}

#[test]
fn a_mistake_replaces_the_old_reports() {
    for (flags, limits, cause) in [
        ("--burn 0", NO_LIMITS, "above 0"),
        ("--device 2", NO_LIMITS, "there is no GPU 2"),
        ("--cpu-devices 2", NO_LIMITS, "add `--device cpu`"),
        ("", "\u{feff}temprature.max = 80", "did you mean `temperature`"),
    ] {
        let mut diagnosis =
            diagnose(&format!("{flags} --junit report.xml")).driver("two").limits(limits);
        fs::write(diagnosis.folder.path().join("report.xml"), "stale").unwrap();
        let report = diagnosis.report();
        assert!(report.failure().contains(cause) && report.0["host"] == "node<7>", "{}", report.0);
        assert!(diagnosis.junit().contains(r#"tests="1" failures="0" errors="1""#));
    }
}
