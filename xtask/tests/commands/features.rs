//! Whichever packages a build selects, a dependency has the same features, and so is compiled once.

use std::collections::BTreeSet;
use std::process::Command;

/// Each dependency of the selection, with its features.
fn dependencies(selection: &str) -> BTreeSet<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--locked", "--prefix=none", "--format={p} {f}", selection]);
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| line.trim_end_matches(" (*)").to_owned()).collect()
}

#[test]
fn one_package_has_the_features_of_the_whole_workspace() {
    let workspace = dependencies("--workspace");
    for package in ["vector_add", "simple_texture", "conformance", "xtask"] {
        let alone = dependencies(&format!("--package={package}"));
        let different: Vec<_> = alone.difference(&workspace).collect();
        assert!(
            different.is_empty(),
            "`{package}` alone has {different:?}; add the workspace's features to `unified_features`"
        );
    }
}
