//! Files as people save them, and as people get them wrong.

use nsight_metadata::{Document, Entry, Flag, Import, Selection, Severity, Sm};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PARTS: [&str; 9] = [
    "<name>façadeSum</name>",
    "<description><![CDATA[a < b\nand more]]></description>",
    "<sm-arch>sm60</sm-arch>",
    "<sm-arch>sm80</sm-arch>",
    "<required_dependencies><dependency>CDP</dependency><dependency>MBCG</dependency></required_dependencies>",
    "<libraries><library os=\"linux\">cudadevrt</library></libraries>",
    "<supported_sm_architectures><from>6.0</from><exclude>7.2</exclude></supported_sm_architectures>",
    "<supported_envs><env><arch>x86_64</arch><platform>linux</platform></env><env><platform>windows7</platform></env></supported_envs>",
    "<files><file>a &amp; b.txt</file></files>",
];

fn file(parts: &[&str]) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE entry SYSTEM \"SamplesInfo.dtd\">\n<entry>\n{}\n</entry>\n",
        parts.join("\n")
    )
}

#[track_caller]
fn clean(bytes: impl AsRef<[u8]>) -> Entry {
    let document = Document::parse("test.xml", bytes.as_ref());
    assert_eq!(document.diagnostics(), []);
    document.into_entry().unwrap()
}

/// Each problem as `severity line "underlined" message; fix`.
fn problems(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let document = Document::parse("test.xml", bytes.as_ref());
    let line = |problem: &nsight_metadata::Diagnostic| {
        let line = document.position(problem.span.start).0;
        let marked = document.text().get(problem.span.clone()).unwrap_or_default();
        format!("{:?} {line} {marked:?} {}; {}", problem.severity, problem.message, problem.fix)
    };
    document.diagnostics().iter().map(line).collect()
}

fn numbers(sms: &[Sm]) -> Vec<u32> {
    sms.iter().map(|sm| sm.number()).collect()
}

#[test]
fn reads_every_value() {
    let entry = clean(file(&PARTS));
    assert_eq!((&*entry.name, entry.description.as_deref()), ("façadeSum", Some("a < b and more")));
    assert_eq!(
        (numbers(&entry.sm_arch), entry.from, numbers(&entry.exclude)),
        (vec![60, 80], Sm::new(60), vec![72])
    );
    assert_eq!(
        (entry.flags(), &entry.library_details[0].attributes["os"]),
        (vec![Flag::Cdp, Flag::Mbcg], &"linux".into())
    );
    assert_eq!(entry.other["files/file"], ["a & b.txt"]);
    let hosts =
        [("x86_64", "linux"), ("aarch64", "windows"), ("aarch64", "linux"), ("x86_64", "macos")];
    assert_eq!(hosts.map(|(arch, os)| entry.supports_host(arch, os)), [true, true, false, false]);
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let text = file(&PARTS);
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let latin1 = |text: String| {
        text.replace("UTF-8", "ISO-8859-1").chars().map(|c| c as u8).collect::<Vec<_>>()
    };
    let edits = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        format!("\n\n  {text}"),
        text.replace("UTF-8", "UTF-16"),
        text.replace("<name>", "<!-- <name>old</name> --><name>").replace("sm80", "sm<!-- x -->80"),
        text.replace(">sm60<", ">\n\t SM_60 <")
            .replace(">CDP<", "> cdp\u{a0}<")
            .replace("6.0", "sm_60"),
        text.replace("<entry>", "<entry xmlns='x'>").replace('ç', "&#xe7;"),
    ];
    let encodings = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        latin1(text.clone()),
        latin1(format!("\n{text}")),
    ];
    for variant in edits.map(String::into_bytes).into_iter().chain(encodings) {
        assert_eq!(clean(&variant), clean(&text), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_keyword_that_is_nearly_an_exemption_gets_a_warning() {
    let with =
        |keyword| file(&[PARTS[0], &format!("<keywords><keyword>{keyword}</keyword></keywords>")]);
    for keyword in [
        "not under racechek: it has a flag",
        "not under racecheck",
        "Not under Racecheck when --link: it fails",
        "not under racecheck with --n 1: it fails",
    ] {
        let problems = problems(with(keyword));
        assert!(
            matches!(&problems[..], [only] if only.starts_with("Warning") && only.contains("write `not under racecheck:")),
            "{problems:?}"
        );
    }
    assert_eq!(clean(with("not under water: it is dry")).exemptions().count(), 0);
    assert_eq!(clean(with("NOT under Racecheck in sum: a flag")).exemptions().count(), 1);
}

#[test]
fn each_mistake_is_named_at_its_place_with_a_fix() {
    let cases = [
        ("<name>façadeSum</name>", "", r#"Error 3 "entry" the entry has no `<name>`"#),
        ("</name>", "</name><name>b</name>", r#"Error 4 "b" the entry has a second"#),
        ("sm80", "sm81", r#"Error 8 "sm81" `sm81` is not an SM"#),
        (
            "sm80",
            "sm52",
            r#"Error 8 "sm52" sm_52 is outside the entry's own rule: the entry needs sm_60"#,
        ),
        (
            "sm80",
            "sm72",
            r#"Error 8 "sm72" sm_72 is outside the entry's own rule: the entry excludes"#,
        ),
        ("6.0", "5.3", r#"Error 9 "MBCG" MBCG needs SM 6.0"#),
        ("</from>", "</from><from>5.0</from>", r#"Error 11 "5.0" `<from>` is given as both"#),
        ("cudadevrt", "cublas", r#"Error 9 "CDP" CDP needs the `cudadevrt` library"#),
        ("MBCG", "MCBG", r#"Error 9 "MCBG" unknown dependency `MCBG`; did you mean `MBCG`?"#),
        ("7.2", "90a", r#"Error 11 "90a" sm_90a is a compiler target"#),
        (
            "</from>",
            "</from><include>all</include>",
            r#"Warning 11 "all" `<include>` has no effect"#,
        ),
        ("</name>", "</name><1bad/>", r#"Error 4 "<1bad/>" malformed XML"#),
        ("façade", "\u{1}", r#"Error 4 "\u{1}" malformed XML: a control character"#),
        (
            "</name>",
            "</name><qatests><qatest>'a</qatest></qatests>",
            r#"Warning 4 "'a" this line of arguments"#,
        ),
        ("MBCG", "C++11", r#"Error 9 "C++11" unknown dependency `C++11`; did you mean `CPP11`?"#),
        ("MBCG", "CPP14", r#"Warning 9 "CPP14" unknown dependency"#),
        ("MBCG", "Fortran", r#"Warning 9 "Fortran" unknown dependency"#),
        ("MBCG", "cdp", r#"Warning 9 "cdp" duplicate `<dependency>`"#),
        ("sm80", "sm_60", r#"Warning 8 "sm_60" duplicate `<sm-arch>`"#),
        (
            "</name>",
            "</name><titel/>",
            r#"Warning 4 "titel" unknown element `<titel>` in `<entry>`; did you mean `<title>`?"#,
        ),
        ("windows7", "aarch64", r#"Warning 12 "aarch64" `aarch64` is an architecture"#),
        (
            "<file>a &amp; b.txt</file>",
            "b.txt",
            r#"Error 13 "b.txt" text where only elements belong; put it in `<file>`"#,
        ),
        ("</name>", "</nam>", r#"Error 4 "</nam>" malformed XML"#),
        ("</entry>", "", r#"Error 3 "<entry>" the file ends before"#),
        ("&amp;", "&secret;", r#"Error 13 "&secret;" `&secret;` is not one of XML's own"#),
        ("</entry>", "</entry><entry/>", r#"Error 14 "entry" `<entry>` stands after the end"#),
    ];
    for (right, wrong, expected) in cases {
        let found = problems(file(&PARTS).replace(right, wrong).replace('\n', "\r"));
        assert!(found.iter().any(|problem| problem.starts_with(expected)), "{wrong}: {found:#?}");
    }
    let everywhere = problems(
        file(&PARTS).replace("<from>6.0</from>", "<include>all</include>").replace("sm80", "x"),
    );
    assert!(
        matches!(&everywhere[..], [a, b, c] if a.contains("not an SM") && b.contains("CDP needs SM 3.5") && c.contains("MBCG")),
        "{everywhere:#?}"
    );
}

#[test]
fn what_cannot_be_an_entry_is_refused_with_the_cause() {
    let unlabelled_latin1: Vec<u8> = file(&PARTS).chars().map(|c| c as u8).collect();
    let cases = [
        (Vec::new(), "top element is not `<entry>`"),
        (b"<html></html>".to_vec(), "top element is not `<entry>`"),
        (unlabelled_latin1, "not UTF-8 text"),
        (vec![b' '; (1 << 20) + 1], "over 1 MiB"),
        ("<a>".repeat(100_000).into_bytes(), "nested over 64 deep"),
    ];
    for (bytes, cause) in cases {
        assert!(matches!(&problems(bytes)[..], [only] if only.contains(cause)), "{cause}");
    }
}

#[test]
fn text_from_a_web_page_is_refused_and_can_be_imported() {
    let text = file(&PARTS);
    let numbered =
        text.lines().zip(1..).map(|(line, number)| format!("{number:6}\t{line}\n")).collect();
    for page in [
        numbered,
        format!("mirror of\n12 lines\n{}", text.replace('\n', "\n|\n|\n")),
        format!("a/b.xml\n\n{text}Terms & Privacy"),
    ] {
        assert!(
            matches!(&problems(&page)[..], [only] if only.contains("cargo xtask metadata import test.xml")),
            "{page}"
        );
        assert_eq!(clean(Import::find(&page).unwrap().xml), clean(&text));
    }
}

#[test]
fn a_plan_follows_the_rule_and_not_the_list() {
    let plan = |entry: &Entry, sms: &str| -> Vec<_> {
        entry
            .plan(&sms.parse().unwrap())
            .iter()
            .map(|step| format!("{}{}", if step.supported { "" } else { "!" }, step.sm.short()))
            .collect()
    };
    let entry = clean(file(&PARTS));
    assert_eq!(plan(&entry, "sm_120, 5.2,sm72,90A,8.0,80"), ["!52", "!72", "80", "90a", "120"]);
    assert_eq!(plan(&entry, "entry"), ["60", "80"]);
    let unlisted = clean(file(&[PARTS[0], PARTS[6]]));
    assert_eq!(plan(&unlisted, "entry")[..5], ["60", "61", "62", "70", "75"]);
    for wrong in ["", "81", "80a", "8", "+80", "8.00", "20"] {
        assert!(
            wrong.parse::<Selection>().unwrap_err().to_string().contains("75, 80, 86"),
            "{wrong}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn element_order_does_not_matter(parts in Just(PARTS.to_vec()).prop_shuffle()) {
        prop_assert_eq!(clean(file(&parts)), clean(file(&PARTS)));
    }

    #[test]
    fn no_damage_panics(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..20usize, prop_oneof![
            prop::collection::vec(any::<u8>(), 0..4),
            "[<>&;/=\"'!?|é\\[\\] \n-]{0,4}|<entry>|</entry>|<!\\[CDATA\\[|&#0;".prop_map(String::into_bytes),
        ]), 1..5),
    ) {
        let mut bytes = file(&PARTS).into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), inserted);
        }
        let document = Document::parse("test.xml", &bytes);
        for problem in document.diagnostics() {
            prop_assert!(document.position(problem.span.start).0 <= document.text().lines().count() + 1 && !problem.fix.is_empty());
        }
        prop_assert_eq!(document.entry().is_none(), document.diagnostics().iter().any(|problem| problem.severity == Severity::Error));
    }

    #[test]
    fn a_file_cut_short_is_never_valid(length in 0..file(&PARTS).trim_end().len()) {
        prop_assert!(Document::parse("test.xml", &file(&PARTS).as_bytes()[..length]).entry().is_none());
    }
}
