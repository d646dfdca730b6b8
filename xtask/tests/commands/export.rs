//! `export`. That its project builds and runs is for `ci/outside` to check.

use std::process::{Command, Output};

use crate::folder::Folder;

/// Exports from this checkout.
fn export(sample: &str, to: &Folder) -> Output {
    Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["export", sample])
        .arg(to.0.path())
        .output()
        .unwrap()
}

/// The commit that is checked out, or what the xtask calls it where there is no repository.
fn head() -> String {
    let git = Command::new("git").args(["rev-parse", "HEAD"]).output().unwrap();
    if git.status.success() {
        String::from_utf8(git.stdout).unwrap().trim().into()
    } else {
        "unknown".into()
    }
}

#[test]
fn a_project_has_what_its_sample_needs_and_no_more() {
    for (sample, extras) in [
        ("vectorAdd", &[][..]),
        ("simple_texture", &["picture"]),
        ("bf16_tensor_core_gemm", &["gemm_trial"]),
        ("cdp_quadtree", &["libcudadevrt.a"]),
    ] {
        let project = Folder::with(&[]);
        let output = export(sample, &project);
        assert!(output.status.success(), "{output:?}");
        let files = project.files();
        let everything = [files.join("\n"), project.read("Cargo.toml"), project.read("Cargo.lock")];
        for name in ["picture", "gemm_trial", "conformance", "xtask/"] {
            let found = everything.each_ref().map(|text| text.contains(name));
            assert_eq!(found, [extras.contains(&name); 3], "{name} in {sample}");
        }
        let readme = project.read("README.md");
        assert!(readme.contains(&format!("at commit `{}", head())), "{readme}");
        assert_eq!(readme.contains("libcudadevrt.a"), extras.contains(&"libcudadevrt.a"));
        for name in ["LICENSE", "rust-toolchain.toml", "crates/support/find_cuda_helper/Cargo.toml"]
        {
            assert!(files.contains(&name.into()), "{name} in {sample}");
        }
    }
}

#[test]
fn a_refusal_or_a_failure_leaves_the_folder_as_it_was() {
    let used = Folder::with(&[("notes.txt", "mine")]);
    let output = export("vector_add", &used);
    assert!(String::from_utf8_lossy(&output.stderr).contains("is not empty"), "{output:?}");
    assert_eq!(used.files(), ["notes.txt"]);

    let workspace = Folder::with(&[
        ("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/*/*']"),
        ("metadata/c/one/NsightEclipse.xml", "<entry><name>one</name></entry>"),
        ("crates/c/one/Cargo.toml", "[package]\nname = 'one'\nedition = '2024'"),
        ("crates/c/one/src/main.rs", ""),
    ]);
    workspace.expect("export one absent/../here", 1, &["inside this workspace"]);
    workspace.expect("export onw here", 1, &["did you mean `one`?"]);

    // This workspace lacks files that are copied after the crates.
    let outside = tempfile::tempdir().unwrap();
    let name = outside.path().file_name().unwrap().display();
    workspace.expect(&format!("export one ../{name}/a/b"), 1, &["copying"]);
    assert_eq!(outside.path().read_dir().unwrap().count(), 0);
}

#[test]
fn of_two_exports_into_one_folder_one_wins_whole() {
    let project = Folder::with(&[]);
    let samples = ["vector_add", "histogram"];
    let outputs = std::thread::scope(|scope| {
        let project = &project;
        let threads = samples.map(|sample| scope.spawn(move || export(sample, project)));
        threads.map(|thread| thread.join().unwrap())
    });
    assert_ne!(outputs[0].status.success(), outputs[1].status.success(), "{outputs:?}");

    let files = project.files().join("\n");
    assert!(!files.contains("being-written"));
    for (sample, output) in samples.iter().zip(outputs) {
        let has_won = output.status.success();
        assert_eq!(files.contains(&format!("{sample}/src/main.rs")), has_won, "{files}");
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            has_won || error.contains("another `export`") || error.contains("not empty"),
            "{error}"
        );
    }
}
