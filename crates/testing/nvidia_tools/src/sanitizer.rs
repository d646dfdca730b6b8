//! Who finds which bug of the gallery.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bug_gallery::Bug;
use clap::ValueEnum;
use rayon::prelude::*;
use runner::process::run_with_timeout;

/// Each tool, with the flags that make it look for the most.
const TOOLS: [(&str, &[&str]); 4] = [
    ("memcheck", &["--leak-check", "full", "--track-stream-ordered-races", "all"]),
    ("racecheck", &[]),
    ("initcheck", &[]),
    ("synccheck", &[]),
];

const TIMEOUT: Duration = Duration::from_secs(15);

/// Each run has a context on the GPU, and they take turns on it.
const AT_ONCE: usize = 8;

pub(crate) fn compare(gallery: &Path) -> Result<()> {
    let bugs = Bug::value_variants().iter().filter(|bug| bug.is_real() && !bug.needs_cpu_device());
    let bugs: Vec<_> = bugs.filter_map(Bug::to_possible_value).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(AT_ONCE).build()?;
    let rows: Result<Vec<String>> =
        pool.install(|| bugs.par_iter().map(|bug| row(gallery, bug.get_name())).collect());

    println!("| bug | CPU device | GPU alone | compute-sanitizer |");
    println!("|---|---|---|---|");
    println!("{}", rows?.join("\n"));
    Ok(())
}

fn row(gallery: &Path, bug: &str) -> Result<String> {
    let cpu = match outcome(gallery, &[bug])? {
        Outcome::Error => "yes",
        _ if outcome(gallery, &[bug, "--check"])? == Outcome::Error => "with `--check`",
        _ => "**no**",
    };
    let gpu = match outcome(gallery, &[bug, "--device", "0"])? {
        Outcome::Unnoticed => "no",
        Outcome::WrongResult => "a wrong result",
        Outcome::Error => "an error",
        Outcome::Crash => "a crash",
        Outcome::Hang => "a hang",
    };
    let verdicts = TOOLS.par_iter().map(|(tool, flags)| verdict_of(tool, flags, gallery, bug));
    let tools: Vec<String> = verdicts.filter_map(Result::transpose).collect::<Result<_>>()?;
    let sanitizer = if tools.is_empty() { "no".into() } else { tools.join(", ") };
    Ok(format!("| `{bug}` | {cpu} | {gpu} | {sanitizer} |"))
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Unnoticed,
    /// The program's own check failed, and nothing said why.
    WrongResult,
    Error,
    Crash,
    Hang,
}

fn outcome(gallery: &Path, flags: &[&str]) -> Result<Outcome> {
    let mut command = Command::new(gallery);
    command.args(flags);
    let ended = run_with_timeout(command, TIMEOUT)
        .with_context(|| format!("running {}", gallery.display()))?;
    let Some(status) = ended.status else { return Ok(Outcome::Hang) };
    ensure!(status.code() != Some(2), "{flags:?} was waived:\n{}", ended.output);
    Ok(match status.code() {
        None => Outcome::Crash,
        Some(0) => Outcome::Unnoticed,
        // Most of the programs have no check, and that is a failure of its own.
        Some(_) if ended.output.contains("checked nothing") => Outcome::Unnoticed,
        Some(_) if ended.output.contains("error: the download: ") => Outcome::WrongResult,
        Some(_) => Outcome::Error,
    })
}

/// What the table says of a tool: nothing, if it has found nothing.
fn verdict_of(tool: &str, flags: &[&str], gallery: &Path, bug: &str) -> Result<Option<String>> {
    let mut command = Command::new("compute-sanitizer");
    command.args(["--tool", tool]).args(flags).arg(gallery).args([bug, "--device", "0"]);
    let ended = run_with_timeout(command, TIMEOUT).context(
        "running compute-sanitizer, which comes with the CUDA toolkit and must be on the path",
    )?;
    Ok(match (ended.status, findings(&ended.output)) {
        (None, _) => Some(format!("({tool} hangs)")),
        (_, None) => Some(format!("({tool} gives no summary)")),
        (_, Some(0)) => None,
        (_, Some(_)) => Some(tool.into()),
    })
}

/// The number that a tool's last summary line starts with. That of the leaks comes before it.
fn findings(output: &str) -> Option<u64> {
    let (_, summary) = output.rsplit_once(" SUMMARY: ")?;
    summary.split(' ').next()?.parse().ok()
}

#[test]
fn a_summary_gives_its_count_and_a_missing_one_is_not_zero() {
    assert_eq!(findings("========= ERROR SUMMARY: 0 errors\n"), Some(0));
    assert_eq!(findings("LEAK SUMMARY: 0 bytes leaked\nERROR SUMMARY: 1 error\n"), Some(1));
    assert_eq!(findings("========= RACECHECK SUMMARY: 2 hazards displayed\n"), Some(2));
    assert_eq!(findings("========= Error: Device not supported\n"), None);
}
