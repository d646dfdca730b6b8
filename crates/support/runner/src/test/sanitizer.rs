//! Which runs a tool of compute-sanitizer would misjudge.

use cuda_toolkit::Library;
use nsight_metadata::{Entry, Exempted, Exemption, Flag, Mark};

/// The symbols of C++ kernels begin with this, and those of Rust kernels do not.
const CPP_PREFIX: &str = "_Z";

/// Why `tool` cannot judge a run with these `arguments`.
pub(super) fn obstacle<'a>(tool: &str, entry: &'a Entry, arguments: &[String]) -> Option<&'a str> {
    if entry.needs(Flag::Cdp) && tool != "memcheck" {
        return Some("it does not support dynamic parallelism");
    }
    if entry.is_marked(Mark::DeliberateFault) {
        return Some("it would report the fault that is the lesson");
    }
    let is_given =
        |flag| arguments.iter().any(|word| word == flag || word.split('=').next() == Some(flag));
    exemptions(tool, entry).find_map(|Exemption { exempted, reason, .. }| match exempted {
        Exempted::EveryRun => Some(reason),
        Exempted::RunsWith(flag) => is_given(flag).then_some(reason),
        _ => None,
    })
}

/// The flags of compute-sanitizer that run `tool` on all the kernels that it can judge.
pub(super) fn flags(tool: &str, entry: &Entry) -> Vec<String> {
    let named = exemptions(tool, entry).filter_map(|exemption| match exemption.exempted {
        Exempted::Kernels(part) => Some(part),
        _ => None,
    });
    // These two judge each kernel by itself, and in NVIDIA's own they report races.
    let has_library = entry.dependencies.iter().any(|name| Library::named(name).is_some());
    let foreign = (has_library && ["racecheck", "synccheck"].contains(&tool)).then_some(CPP_PREFIX);

    let mut flags = vec!["--error-exitcode=1".into(), format!("--tool={tool}")];
    for part in named.chain(foreign) {
        flags.extend(["--kernel-name-exclude".into(), format!("kns={part}")]);
    }
    flags
}

fn exemptions<'a>(tool: &str, entry: &'a Entry) -> impl Iterator<Item = Exemption<'a>> {
    entry.exemptions().filter(move |exemption| exemption.tool == tool)
}

#[test]
fn a_sanitizer_is_spared_only_the_runs_that_the_entry_names() {
    let mut entry = Entry::default();
    let ask = |entry: &Entry, tool, line| {
        obstacle(tool, entry, &shlex::split(line).unwrap()).map(str::to_owned)
    };
    assert_eq!(ask(&entry, "memcheck", "--link"), None);

    entry.keywords = vec![
        "not under water".into(),
        "not under memcheck with --link: it fails: on purpose".into(),
        "Not under  Initcheck: it cannot".into(),
        "not under racecheck in hand_over: it has a flag".into(),
    ];
    assert_eq!(ask(&entry, "memcheck", "--n 1 --link").unwrap(), "it fails: on purpose");
    assert_eq!(ask(&entry, "memcheck", "--link=2").unwrap(), "it fails: on purpose");
    assert_eq!(ask(&entry, "memcheck", "--linker"), None);
    assert_eq!(ask(&entry, "racecheck", "--link"), None);
    assert_eq!(ask(&entry, "initcheck", "").unwrap(), "it cannot");
    assert_eq!(flags("racecheck", &entry)[2..], ["--kernel-name-exclude", "kns=hand_over"]);
    assert_eq!(flags("memcheck", &entry), ["--error-exitcode=1", "--tool=memcheck"]);
}

#[test]
fn only_the_tools_that_follow_memory_watch_a_librarys_kernels() {
    let mut entry = Entry::default();
    entry.dependencies = vec!["CUSOLVER".into()];
    entry.keywords = vec!["not under initcheck with -R=qr: it reads".into()];
    for (tool, is_left_out) in
        [("memcheck", false), ("initcheck", false), ("racecheck", true), ("synccheck", true)]
    {
        assert_eq!(flags(tool, &entry).contains(&"kns=_Z".into()), is_left_out, "{tool}");
    }
    assert_eq!(obstacle("initcheck", &entry, &["-R=qr".into()]), Some("it reads"));
    assert_eq!(obstacle("initcheck", &entry, &["-R=lu".into()]), None);
}
