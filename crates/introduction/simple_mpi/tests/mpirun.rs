//! Runs the sample on the CPU device with a real MPI, which not every machine has. So these run only
//! with `cargo test -p simple_mpi -- --ignored`.

use std::process::Command;

use harness::binary;
use serde_json::Value;

/// Open MPI's settings for one small machine, whose ranks talk through shared memory and loopback alone.
const SETTINGS: [(&str, &str); 7] = [
    ("OMPI_ALLOW_RUN_AS_ROOT", "1"),
    ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
    ("OMPI_MCA_rmaps_base_oversubscribe", "1"),
    ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"),
    ("OMPI_MCA_pml", "ob1"),
    ("OMPI_MCA_btl", "self,vader"),
    ("OMPI_MCA_oob_tcp_if_include", "lo"),
];

/// Starts a rank with each of the `flags`. Gives whether the job passed, the report, and the errors.
fn mpirun(flags: &[&str]) -> (bool, Value, String) {
    let mut command = Command::new("mpirun");
    for (rank, flags) in flags.iter().enumerate() {
        let sample = binary!().command(flags);
        command.args((rank > 0).then_some(":")).args(["-n", "1"]);
        command.arg(sample.get_program()).args(sample.get_args()).arg("--json");
    }
    let output = command.envs(SETTINGS).output().expect("`mpirun` is installed");
    let report = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.success(), report, String::from_utf8_lossy(&output.stderr).into())
}

#[test]
#[ignore = "needs MPI"]
fn two_ranks_give_one_report_and_a_mean_near_two_thirds() {
    let (passed, report, errors) = mpirun(&["", ""]);
    assert!(passed && report["status"] == "passed", "{report}{errors}");
    assert_eq!(report["measurements"][0]["value"], 2.0);
    let mean = report["checks"][2]["detail"].as_str().unwrap().split(' ').next().unwrap();
    assert!((mean.parse::<f64>().unwrap() - 2.0 / 3.0).abs() < 0.01, "{mean}");
}

#[test]
#[ignore = "needs MPI"]
fn three_ranks_on_two_devices_raise_no_alarm() {
    let (passed, report, errors) = mpirun(&["--cpu-devices 2 --check --n 257"; 3]);
    assert!(passed, "{errors}");
    assert_eq!(report["checks"][1]["detail"], "all 3 right");
}

#[test]
#[ignore = "needs MPI"]
fn another_ranks_corrupt_element_fails_the_job() {
    let (passed, _, errors) = mpirun(&["--n 100", "--n 100 --cpu-corrupt"]);
    assert!(!passed && errors.contains("wrong"), "{errors}");
}

#[test]
#[ignore = "needs MPI"]
fn a_rank_that_gives_up_leaves_no_other_waiting() {
    let (passed, _, errors) = mpirun(&["--n 2^18", "--n 2^18 --cpu-memory 1"]);
    assert!(!passed && errors.contains("MiB is free"), "{errors}");
}

#[test]
#[ignore = "needs MPI"]
fn with_no_launcher_it_is_the_only_rank() {
    assert_eq!(binary!().passes("--n 1").measurement("ranks"), 1.0);
    binary!().notices_corruption("--n 100");
}

#[test]
#[ignore = "needs MPI"]
fn a_launcher_that_mpi_does_not_know_is_no_pass() {
    let output = binary!().command("").envs(SETTINGS).env("PMI_SIZE", "4").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && errors.contains("4 ranks were started"), "{errors}");
}

#[test]
fn misuse_needs_no_mpi() {
    binary!().refuses("--n 0", "from 1 to");
}
