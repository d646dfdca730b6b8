//! `new`. That its sample builds and runs is for `ci/outside` to check.

use serde_json::json;

use crate::folder::Folder;

fn workspace() -> Folder {
    Folder::with(&[
        ("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/support/*']"),
        ("Cargo.lock", "[[package]]\nname = 'quick-xml'\n[[package]]\nname = 'fast_kernels'"),
        ("crates/support/runner/Cargo.toml", "[package]\nname = 'runner'\nedition = '2024'"),
        ("crates/support/runner/src/bin/samples.rs", ""),
        ("metadata/introduction/oneSum/NsightEclipse.xml", "<entry><name>oneSum</name></entry>"),
        ("metadata/mine/.keep", ""),
    ])
}

#[test]
fn a_name_is_taken_as_people_type_it() {
    for (typed, entry) in [("myFFT", "myFFT"), ("my_fft", "my_fft"), ("My--FFT-", "my_fft")] {
        let folder = workspace();
        let before = folder.files();
        folder.expect(&format!("new {typed} --chapter Mine/"), 0, &["cargo run -p my_fft\n"]);
        let made: Vec<_> =
            folder.files().into_iter().filter(|file| !before.contains(file)).collect();
        assert_eq!(
            made,
            [
                "crates/mine/my_fft/Cargo.toml",
                "crates/mine/my_fft/README.md",
                "crates/mine/my_fft/build.rs",
                "crates/mine/my_fft/src/main.rs",
                "crates/mine/my_fft/tests/run.rs",
                "kernels/mine/my_fft/Cargo.toml",
                "kernels/mine/my_fft/src/lib.rs",
                &format!("metadata/mine/{entry}/NsightEclipse.xml"),
            ]
        );
        assert_eq!(folder.json("metadata show metadata/mine")[0]["keywords"], json!(["unported"]));
    }
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let folder = workspace();
    folder.write("crates/introduction/begun/notes.txt", "mine");
    folder.write("crates/mine", "a file, where the last of the three folders must go");
    folder.write("bad.xml", "<entry><name>x</name><sm-arch>sm81</sm-arch></entry>");
    let before = folder.files();
    for (flags, cause) in [
        ("3d", "start with a letter"),
        ("a/b", "cannot hold '/'"),
        ("match", "a keyword"),
        ("one-sum", "already the entry in metadata/introduction/oneSum"),
        ("Runner", "already a package"),
        ("samples", "already a binary"),
        ("quickXml", "`quick-xml` is already a dependency"),
        ("fast", "`fast_kernels` is already"),
        ("begun", "exists already"),
        ("x --chapter support", "crates that samples share"),
        ("x --chapter intro", "choose one of introduction, mine"),
        ("x --chapter mine", "nothing was kept"),
        ("x --from bad.xml", "is not an SM"),
    ] {
        folder.expect(&format!("new {flags}"), 1, &[cause]);
        assert_eq!(folder.files(), before, "{flags}");
    }
}

#[test]
fn from_keeps_what_a_file_needs_and_its_text() {
    let folder = workspace();
    folder.write(
        "old.xml",
        r#"<entry><name>old</name><title>"A" &amp; {{name}}</title>
        <description><![CDATA[1. </entry> *é*]]></description>
        <required_dependencies><dependency>cdp</dependency></required_dependencies>
        <libraries><library>cudadevrt</library><library>GL</library></libraries>
        <qatests><qatest>-file=old.ppm</qatest></qatests><sm-arch>sm90a</sm-arch>
        <supported_sm_architectures><from>8.0</from><exclude>8.7</exclude></supported_sm_architectures></entry>"#,
    );
    folder.expect("new old --chapter mine --from old.xml", 0, &["left out the file's qatests"]);
    let old = folder.json("metadata show old.xml");
    let new = folder.json("metadata show metadata/mine");
    for field in ["title", "description", "from", "exclude", "sm_arch", "dependencies"] {
        assert_eq!(new[0][field], old[0][field], "{field}");
    }
    assert_eq!(
        json!([new[0]["libraries"], new[0]["qatests"]]),
        json!([["cudadevrt"], ["", "--n 1001"]])
    );
    assert!(folder.read("crates/mine/old/README.md").contains(r"1\. \</entry\> \*é\*"));
    assert!(folder.read("crates/mine/old/tests/run.rs").contains("; from = 80)"));
}

#[test]
fn a_rule_that_refuses_the_cpu_devices_sm_gets_another() {
    let folder = workspace();
    let rule = "<supported_sm_architectures><from>10.0</from></supported_sm_architectures>";
    folder.write("late.xml", &format!("<entry><name>late</name>{rule}</entry>"));
    folder.expect("new late --from late.xml", 0, &["--device cpu --cpu-sm 121"]);
    let tests = folder.read("crates/introduction/late/tests/run.rs");
    assert!(tests.contains("--cpu-sm 121") && !tests.contains("standard_tests"), "{tests}");
}
