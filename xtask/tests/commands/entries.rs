//! `metadata` and `plan`.

use serde_json::{Value, json};

use crate::folder::Folder;

const GRID: &str = "<entry><name>gridSum</name><sm-arch>sm70</sm-arch>
<required_dependencies><dependency>MBCG</dependency></required_dependencies>
<supported_sm_architectures><from>6.0</from></supported_sm_architectures>
<supported_envs><env><platform>qnx</platform></env></supported_envs></entry>";

#[test]
fn validate_underlines_every_problem_in_one_run() {
    let misspelt = GRID.replace("MBCG", "MCBG");
    let odd = GRID.replace("</entry>", "<odd/></entry>");
    let folder = Folder::with(&[
        ("x/a.xml", &misspelt),
        ("x/b.XML", "<entry>"),
        ("x/c.xml", &odd),
        ("x/d.xml", GRID),
        ("empty/a.txt", ""),
    ]);
    folder.expect(
        "metadata validate x",
        1,
        &[
            "a.xml:2:36",
            "<dependency>MCBG</dependency>",
            " ^^^^\n",
            "did you mean `MBCG`?",
            "4 files checked: 2 errors, 1 warning",
        ],
    );
    folder.expect("metadata validate x/c.xml x/d.xml", 0, &["2 files"]);
    folder.expect("metadata validate x/c.xml --deny-warnings", 1, &["1 warning"]);
    folder.expect("metadata validate empty x/c.xml", 1, &["no XML file", "1 warning"]);
    folder.write("long.xml", &format!("<entry>{:200}<odd/></entry>", ""));
    folder.expect("metadata validate long.xml", 1, &["long.xml:1:209"]);
    folder.expect("metadata validate absent", 1, &["cannot read it", "absent"]);
    let first = &folder.json("metadata validate x")["problems"][0];
    assert_eq!((&first["line"], &first["severity"]), (&json!(2), &json!("error")));
}

#[test]
fn a_folder_with_entry_files_is_searched_for_those_alone() {
    let folder = Folder::with(&[("x/one/NsightEclipse.xml", GRID), ("x/pom.xml", "<project/>")]);
    let shown = folder.json("metadata show x x/one");
    assert_eq!(shown.as_array().unwrap().len(), 1);
    let fields = ["name", "sm_arch", "from", "exclude", "dependencies", "libraries"]
        .map(|name| shown[0][name].clone());
    assert_eq!(json!(fields), json!(["gridSum", [70], 60, [], ["MBCG"], []]));
}

#[test]
fn plan_has_a_row_for_each_entry_and_sm() {
    let folder = Folder::with(&[("entry", GRID)]);
    let rows = folder.json("plan entry --sm 5.2,sm_120");
    let row =
        |row: &Value| json!([row["sm"], row["supported"], row["flags"], row["host_supported"]]);
    assert_eq!(
        json!([row(&rows[0]), row(&rows[1])]),
        json!([[52, false, ["MBCG"], false], [120, true, ["MBCG"], false]])
    );
    assert_eq!(folder.json("plan entry")[0]["sm"], 70);
    folder.expect(
        "plan entry --sm 52",
        0,
        &["skip", "needs sm_60 or later", "not among its supported_envs"],
    );
    folder.expect("plan entry --sm 81", 1, &["`81` is not an SM", "75, 80, 86"]);
    folder.expect("plan entry --sm native", 1, &["needs a GPU"]);
}

#[test]
fn import_prints_the_entry_and_says_what_it_dropped() {
    let folder = Folder::with(&[
        ("page", &format!("74 lines\n{}", GRID.replace('\n', "\n|\n"))),
        ("prose", "hello"),
    ]);
    folder.expect("metadata validate page", 1, &["cargo xtask metadata import page"]);
    let (exit, entry, dropped) = folder.xtask("metadata import page");
    assert_eq!((exit, &*dropped), (0, "dropped: 74 lines\ndropped: 3 lines of `|` gutter\n"));
    assert_eq!(entry.split_once('\n').unwrap().1.trim_end(), GRID);
    folder.expect("metadata import prose", 1, &["has no `<entry>`"]);
}

#[test]
fn a_workspaces_entries_crates_and_docs_must_agree() {
    let entry = |name: &str, file: &str| {
        format!("<entry><name>{name}</name><primary_file>{file}</primary_file></entry>")
    };
    let package = |name: &str| {
        format!("[package]\nname = '{name}'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n")
    };
    let folder = Folder::with(&[
        ("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/*/*', 'kernels/*/*']"),
        ("metadata/c/oneSum/NsightEclipse.xml", &entry("oneSum", "Cargo.toml")),
        ("crates/c/one_sum/Cargo.toml", &package("one_sum")),
        ("kernels/support/simt/Cargo.toml", &package("simt")),
        ("docs/samples.md", ""),
    ]);
    folder.expect("metadata validate", 1, &["out of date", "1 error"]);
    folder.expect("docs", 0, &[]);
    folder.expect("metadata validate --deny-warnings", 0, &["0 errors"]);

    folder.write("metadata/d/oneSum/NsightEclipse.xml", &entry("oneSum", "absent.rs"));
    folder.write("crates/c/lonely/Cargo.toml", &package("lonely"));
    folder.write("kernels/c/one_sum/Cargo.toml", &package("one_sum_kernels"));
    let expected = [
        "is also that of",
        "has no sample crate",
        "`absent.rs` does not exist",
        "`lonely` has no entry",
        "kernel crate is orphaned",
    ];
    folder.expect("metadata validate", 1, &expected);
    folder.expect("metadata validate metadata/d", 1, &["`absent.rs` does not exist"]);
}

#[test]
fn every_command_that_reads_an_entry_shows_its_warnings() {
    let misspelt = "<entry><name>one</name>
        <suported_sm_architectures><from>8.0</from></suported_sm_architectures></entry>";
    let folder = Folder::with(&[("metadata/c/one/NsightEclipse.xml", misspelt)]);
    for command in ["plan", "metadata show", "list"] {
        folder.expect(command, 0, &["warning", "suported_sm_architectures"]);
    }
    let new = "new two --chapter c --from metadata/c/one/NsightEclipse.xml";
    assert!(folder.xtask(new).2.contains("suported_sm_architectures"));
}

#[test]
fn a_failure_is_json_when_that_was_asked_for() {
    let folder = Folder::with(&[("metadata/c/one/NsightEclipse.xml", GRID)]);
    assert!(folder.json("plan --sm 1x")["failure"].as_str().unwrap().contains("1x"));
    assert!(folder.json("plan --odd")["failure"].as_str().unwrap().contains("--odd"));
}

#[test]
fn the_benchmark_has_help_with_no_gpu() {
    Folder::with(&[]).expect("bench --help", 0, &["radix_sort", "--device"]);
}
