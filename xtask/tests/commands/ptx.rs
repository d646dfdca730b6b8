//! `ptx`, which needs what `cargo xtask setup` fetches.

use std::process::Command;

use crate::folder::Folder;

#[test]
#[cfg_attr(target_os = "macos", ignore = "needs NVIDIA's tools")]
fn the_ptx_goes_to_standard_output_and_the_table_does_not() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_xtask")).args(["ptx", "vectorAdd"]).output().unwrap();
    let ptx = String::from_utf8(output.stdout).unwrap();
    let table = String::from_utf8(output.stderr).unwrap();
    assert!(ptx.contains(".target sm_50\n") && ptx.ends_with("}\n"), "{ptx}{table}");
    let row: Vec<_> = table.lines().last().unwrap().split_whitespace().collect();
    assert_eq!([row[0], row[2], row[3], row[4]], ["add", "0", "0", "0"]);
    assert!((8..=32).contains(&row[1].parse::<u32>().unwrap()), "{table}");
}

#[test]
fn it_says_why_there_is_no_ptx() {
    let rule = "<supported_sm_architectures><from>8.0</from></supported_sm_architectures>";
    let entry = format!("<entry><name>one</name>{rule}</entry>");
    let folder = Folder::with(&[("metadata/c/one/NsightEclipse.xml", &entry)]);
    folder.expect("ptx one", 1, &["has no kernels"]);
    folder.write("kernels/c/one/Cargo.toml", "");
    folder.expect("ptx one --sm 7.5", 1, &["needs sm_80 or later"]);
    folder.expect("ptx one --sm 80,90", 1, &["is not one SM"]);
}
