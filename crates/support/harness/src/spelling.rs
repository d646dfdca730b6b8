//! NVIDIA's ways of spelling flags.

use std::ffi::OsString;

use clap::{Arg, Command};

/// Check scripts pass these to any of NVIDIA's samples, and they ask for nothing that ours would do.
const IGNORED: [&str; 4] = ["noprompt", "qatest", "quiet", "dummytestparam"];

/// The command line in clap's spelling. NVIDIA's samples take any number of dashes, any letter case,
/// and `_` between words.
pub(crate) fn respell(command: &Command, words: &[OsString]) -> Vec<OsString> {
    let respelled = |word: &OsString| {
        let (name, value) = split_flag(word.to_str()?.strip_prefix('-')?);
        Some(format!("--{}{value}", find(command, name)?.long).into())
    };
    words.iter().map(|word| respelled(word).unwrap_or_else(|| word.clone())).collect()
}

/// The same, where a flag may also have no dashes, and without the flags that are ignored.
///
/// A sample's own values can look like such flags, so this is for a line that [`respell`] leaves wrong.
pub(crate) fn respell_loosely(command: &Command, words: &[OsString]) -> Vec<OsString> {
    let mut words = words.iter().cloned();
    let mut respelled = Vec::from_iter(words.next());
    while let Some(word) = words.next() {
        let (name, value) = split_flag(word.to_str().unwrap_or_default());
        match find(command, name) {
            Some(flag) => {
                respelled.push(format!("--{}{value}", flag.long).into());
                if flag.takes_value && value.is_empty() {
                    respelled.extend(words.next());
                }
            }
            None if IGNORED.contains(&&*bare(name)) => {}
            None => respelled.push(word),
        }
    }
    respelled
}

/// Whether a command line that could not be parsed has `--json`, with any number of dashes.
pub(crate) fn asks_for_json(words: &[OsString]) -> bool {
    // With no dash it could be another flag's value.
    let mut flags = words.iter().filter_map(|word| word.to_str()?.strip_prefix('-'));
    flags.any(|word| bare(split_flag(word).0) == "json")
}

pub(crate) fn has_flag(command: &Command, name: &str) -> bool {
    find(command, name).is_some()
}

struct Flag<'a> {
    long: &'a str,
    takes_value: bool,
}

fn find<'a>(command: &'a Command, name: &str) -> Option<Flag<'a>> {
    let spellings = |arg: &'a Arg| {
        let takes_value = arg.get_action().takes_values();
        let longs = arg.get_long_and_visible_aliases().into_iter().flatten();
        longs.map(move |long| Flag { long, takes_value })
    };
    let help = Flag { long: "help", takes_value: false };
    let mut known = command.get_arguments().flat_map(spellings).chain([help]);
    known.find(|flag| bare(flag.long) == bare(name))
}

/// A flag's name, and the rest from its `=` on.
fn split_flag(word: &str) -> (&str, &str) {
    word.split_at(word.find('=').unwrap_or(word.len()))
}

fn bare(name: &str) -> String {
    name.replace(['-', '_'], "").to_lowercase()
}

#[test]
fn a_value_that_looks_like_a_flag_stays_a_value() {
    let command = Command::new("quiet").args([
        Arg::new("word").long("word"),
        Arg::new("htod").long("htod").action(clap::ArgAction::SetTrue),
    ]);
    let words = ["quiet", "word", "htod", "-noprompt", "HtoD", "-word", "quiet", "WORD=-x", "dtod"];
    assert_eq!(
        respell_loosely(&command, &words.map(OsString::from)),
        ["quiet", "--word", "htod", "--htod", "--word", "quiet", "--word=-x", "dtod"]
    );
}
