//! What depends on the machine that the xtask runs on.

use std::process::Command;

use crate::folder::Folder;

const ENTRY: &str = "metadata/c/one/NsightEclipse.xml";

#[test]
fn native_takes_the_gpus_that_answer_and_says_so_if_none_does() {
    let folder = Folder::with(&[(ENTRY, "<entry><name>one</name></entry>")]);
    let mock =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/support/harness/tests/mock/libcuda.rs");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Awarnings", mock, "-o"]);
    assert!(rustc.arg(folder.0.path().join("libcuda.so.1")).status().unwrap().success());

    for (way, exit, phrase) in [
        ("two-lost", 0, "one    build  86  "),
        ("lost", 1, "no GPU answers (`cuDeviceGetAttribute` failed with error 999"),
        ("no-gpu", 1, "name an SM such as 80: the NVIDIA driver sees no GPU"),
    ] {
        let place = folder.0.path().to_str().unwrap();
        let variables = [("LD_LIBRARY_PATH", place), ("MOCK", way), ("MOCK_SM", "86")];
        let (actual, out, err) = folder.xtask_with(&variables, "plan --sm native");
        assert!(actual == exit && format!("{out}{err}").contains(phrase), "{way}: {out}{err}");
    }
}

#[test]
fn an_entry_that_needs_mpi_is_planned_only_where_there_is_one() {
    let needs = "<required_dependencies><dependency>mpi</dependency></required_dependencies>";
    let folder = Folder::with(&[(ENTRY, &format!("<entry><name>one</name>{needs}</entry>"))]);
    let plan =
        || folder.xtask_with(&[("PATH", folder.0.path().to_str().unwrap())], "plan --sm 80").1;
    assert!(plan().contains("skip  80   it needs MPI"), "{}", plan());
    folder.write("mpirun", "");
    assert!(plan().contains("build  80"), "{}", plan());
}
