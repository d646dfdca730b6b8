//! The text of a new sample's files.

use std::path::PathBuf;

use nsight_metadata::{ENTRY_FILE, Entry, Mark, Sm};
use runner::console::printable;

use crate::name::Name;
use crate::template::fill;

/// The SMs that `harness::standard_tests!` has the CPU device play.
const TESTED_SMS: [u32; 4] = [75, 86, 90, 120];
/// The one that it plays unless it is told otherwise.
const DEFAULT_CPU_SM: u32 = 90;

/// A sample that is yet to be written.
pub(super) struct Draft<'a> {
    pub(super) name: &'a Name,
    pub(super) chapter: &'a str,
    /// The entry that it starts from, which may be empty.
    pub(super) model: &'a Entry,
}

/// One of a sample's three folders.
pub(super) struct Folder {
    /// From the workspace's root.
    pub(super) path: PathBuf,
    pub(super) files: Vec<(&'static str, String)>,
}

impl Draft<'_> {
    /// Each comes after those that it needs.
    pub(super) fn folders(&self) -> [Folder; 3] {
        let Name { entry: name, package } = self.name;
        let title = self.model.title.as_deref().unwrap_or(name);
        let description = self.model.description.as_deref().unwrap_or("Squares an array on a GPU.");
        let names = [("name", &**name), ("package", package), ("chapter", self.chapter)];
        macro_rules! file {
            ($template:literal $(, $key:ident = $value:expr)*) => {
                fill(
                    include_str!(concat!("../../templates/new/", $template, ".in")),
                    &[&names[..], &[$((stringify!($key), &*$value)),*]].concat(),
                )
            };
        }
        let entry = file!(
            "entry.xml",
            title = xml(title),
            description = xml(description),
            keyword = Mark::Unported.keyword(),
            needs = self.needs()
        );
        let readme =
            file!("README.md", description = markdown(description), run = self.run_command());
        let tests = file!("run.rs", standard_tests = self.standard_tests(), cpu_sm = self.cpu_sm());
        let kernels = vec![("Cargo.toml", file!("kernels.toml")), ("src/lib.rs", file!("lib.rs"))];
        let host = vec![
            ("Cargo.toml", file!("host.toml")),
            ("README.md", readme),
            ("build.rs", file!("build.rs")),
            ("src/main.rs", file!("main.rs")),
            ("tests/run.rs", tests),
        ];
        [
            ("kernels", package, kernels),
            ("metadata", name, vec![(ENTRY_FILE, entry)]),
            ("crates", package, host),
        ]
        .map(|(part, name, files)| Folder {
            path: [part, self.chapter, name].iter().collect(),
            files,
        })
    }

    pub(super) fn run_command(&self) -> String {
        let flag = self.cpu_sm();
        let flags = if flag.is_empty() { flag } else { format!(" -- --device cpu{flag}") };
        format!("cargo run -p {}{flags}", self.name.package)
    }

    /// The elements that say what it needs and runs on.
    fn needs(&self) -> String {
        let Entry { dependencies, libraries, from, exclude, sm_arch, .. } = self.model;
        let element = |name: &str, text: &str| format!("<{name}>{}</{name}>", xml(text));
        let group = |name: &str, children: Vec<String>| {
            let lines: String = children.iter().map(|child| format!("    {child}\n")).collect();
            if lines.is_empty() { lines } else { format!("  <{name}>\n{lines}  </{name}>\n") }
        };
        let dependencies = dependencies.iter().map(|name| element("dependency", name));
        // No other library is ever linked.
        let libraries = libraries.iter().filter(|name| *name == "cudadevrt");
        let oldest = from.map_or(element("include", "all"), |sm| element("from", &sm.capability()));
        let excluded = exclude.iter().map(|sm| element("exclude", &sm.capability()));
        [
            group("required_dependencies", dependencies.collect()),
            group("libraries", libraries.map(|name| element("library", name)).collect()),
            group("supported_sm_architectures", [oldest].into_iter().chain(excluded).collect()),
            sm_arch.iter().map(|sm| format!("  <sm-arch>sm{}</sm-arch>\n", sm.short())).collect(),
        ]
        .concat()
    }

    fn runs_on(&self, number: u32) -> bool {
        Sm::new(number).is_some_and(|sm| self.model.refusal(sm).is_none())
    }

    /// The flag without which the CPU device would waive the sample, if there is one.
    fn cpu_sm(&self) -> String {
        let newest = self.model.supported_sms().last().filter(|_| !self.runs_on(DEFAULT_CPU_SM));
        newest.map_or(String::new(), |sm| format!(" --cpu-sm {}", sm.number()))
    }

    /// The line that brings in the harness's tests, unless the rule refuses an SM that they play.
    fn standard_tests(&self) -> String {
        let from = self.model.from.map_or(0, Sm::number);
        if from > DEFAULT_CPU_SM || TESTED_SMS.iter().any(|&sm| sm >= from && !self.runs_on(sm)) {
            return String::new();
        }
        let from = if from > TESTED_SMS[0] { format!("; from = {from}") } else { String::new() };
        format!("\nharness::standard_tests!(\"--n 1001\"{from});\n")
    }
}

fn xml(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// One line of `text` as a paragraph, with nothing left that Markdown would act on.
fn markdown(text: &str) -> String {
    let first = text.chars().take_while(char::is_ascii_digit).count();
    let is_markup = |at, c| "\\`*_[]<>&~".contains(c) || at == first && "#+-.)".contains(c);
    let escape = |(at, c)| is_markup(at, c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().enumerate().flat_map(escape).collect()
}
