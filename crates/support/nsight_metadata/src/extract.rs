//! From the `<entry>` element to an [`Entry`], noting each value that is wrong on the way.

use std::collections::{BTreeMap, HashSet};

use crate::tree::Element;
use crate::{Concept, Diagnostic, Entry, Env, Flag, Scoped, Sm, dependency, exemption, host};

const RULE: &str = "supported_sm_architectures";

pub(crate) fn entry(root: &Element, problems: &mut Vec<Diagnostic>) -> Entry {
    let mut reader = Reader { root, problems, used: HashSet::new() };
    let library_details = reader.scoped("libraries/library");
    let mut names = HashSet::new();
    let mut entry = Entry {
        name: reader.name(),
        title: reader.single("title"),
        description: reader
            .single("description")
            .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")),
        kind: reader.single("type"),
        primary_file: reader.single("primary_file"),
        from: reader.oldest_sm(),
        exclude: reader.sms(&format!("{RULE}/exclude"), |_| None),
        libraries: library_details
            .iter()
            .map(|library| library.value.clone())
            .filter(|name| names.insert(name.clone()))
            .collect(),
        library_details,
        library_paths: reader.scoped("librarypaths/path"),
        include_paths: reader.scoped("includepaths/path"),
        // The same word can rightly stand twice on a command line.
        cflags: reader.take("cflags/flag").iter().map(|flag| flag.text().to_owned()).collect(),
        device_compilation: reader.single("devicecompilation"),
        runtime_apis: reader.texts("cuda_api_list/toolkit"),
        driver_apis: reader.texts("cuda_api_list/driver"),
        concepts: reader.concepts(),
        keywords: reader.keywords(),
        scopes: reader.texts("scopes/scope"),
        qatests: reader.qatests(),
        supported_envs: reader.envs(),
        ..Entry::default()
    };
    // These two are held against what has been read so far.
    entry.sm_arch = reader.sms("sm-arch", |sm| entry.refusal(sm));
    entry.dependencies = reader.dependencies(&entry);
    reader.gather_rest(root, "", &mut entry.other);
    entry
}

struct Reader<'a> {
    root: &'a Element,
    problems: &'a mut Vec<Diagnostic>,
    /// The paths that have been read.
    used: HashSet<String>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, path: &str) -> Vec<&'a Element> {
        self.used.insert(path.to_owned());
        self.root.all(path)
    }

    fn error(&mut self, element: &Element, message: String, fix: impl Into<String>) {
        self.problems.push(Diagnostic::error(element.value_span(), message, fix));
    }

    fn warn(&mut self, element: &Element, message: String, fix: impl Into<String>) {
        self.problems.push(Diagnostic::warning(element.value_span(), message, fix));
    }

    /// The elements at `path`, less those whose `key` an earlier one has.
    fn distinct(&mut self, path: &str, key: impl Fn(&Element) -> String) -> Vec<&'a Element> {
        let mut seen = HashSet::new();
        let (first, repeated): (Vec<_>, _) =
            self.take(path).into_iter().partition(|element| seen.insert(key(element)));
        for element in repeated {
            self.warn(element, format!("duplicate `<{}>`", element.name), "remove it");
        }
        first
    }

    fn values(&mut self, path: &str) -> impl Iterator<Item = &'a Element> + use<'a> {
        self.distinct(path, |element| format!("{:?}", (element.text(), &element.attributes)))
            .into_iter()
    }

    fn texts(&mut self, path: &str) -> Vec<String> {
        self.values(path).map(|element| element.text().to_owned()).collect()
    }

    fn keywords(&mut self) -> Vec<String> {
        let keywords: Vec<_> = self.values("keywords/keyword").collect();
        for keyword in &keywords {
            if let Some(tool) = exemption::malformed_for(keyword.text()) {
                let fix = format!(
                    "write `not under {tool}: the reason`, with `with FLAG` or `in KERNEL` before the colon for a part"
                );
                self.warn(keyword, format!("this keyword spares nothing from {tool}"), fix);
            }
        }
        keywords.iter().map(|keyword| keyword.text().to_owned()).collect()
    }

    fn qatests(&mut self) -> Vec<String> {
        let lines: Vec<_> = self.values("qatests/qatest").collect();
        for line in lines.iter().filter(|line| shlex::split(line.text()).is_none()) {
            self.warn(line, "this line of arguments has an unclosed quote".into(), "close it");
        }
        lines.iter().map(|line| line.text().to_owned()).collect()
    }

    fn scoped(&mut self, path: &str) -> Vec<Scoped> {
        self.values(path)
            .map(|element| Scoped {
                value: element.text().into(),
                attributes: element.attributes.clone(),
            })
            .collect()
    }

    fn concepts(&mut self) -> Vec<Concept> {
        let concept = |element: &Element| Concept {
            name: element.text().into(),
            level: element.attributes.get("level").cloned(),
        };
        self.values("keyconcepts/concept").map(concept).collect()
    }

    fn single(&mut self, path: &str) -> Option<String> {
        let first = self.distinct(path, |_| String::new()).into_iter().next()?;
        Some(first.text().to_owned()).filter(|text| !text.is_empty())
    }

    fn name(&mut self) -> String {
        let names = self.take("name");
        for repeated in names.iter().skip(1) {
            self.error(repeated, "the entry has a second `<name>`".into(), "keep one");
        }
        let name = names.first().map_or("", |name| name.text());
        if name.is_empty() {
            let span = names.first().unwrap_or(&self.root).name_span();
            self.problems.push(Diagnostic::error(
                span,
                "the entry has no `<name>`",
                "add one, like `<name>mySample</name>`",
            ));
        }
        name.to_owned()
    }

    /// The SMs at `path`, sorted. `refusal` says why one must not be there.
    fn sms(&mut self, path: &str, refusal: impl Fn(Sm) -> Option<String>) -> Vec<Sm> {
        let key = |element: &Element| {
            element.text().parse().map_or_else(|_| element.text().into(), Sm::short)
        };
        let mut sms = Vec::new();
        for element in self.distinct(path, key) {
            match element.text().parse::<Sm>() {
                Ok(sm) if sm.is_specific() && path != "sm-arch" => {
                    let fix = format!("write `{}`, which covers it", sm.capability());
                    self.error(
                        element,
                        format!("{sm} is a compiler target, and the rule is about GPUs"),
                        fix,
                    );
                }
                Ok(sm) => {
                    if let Some(why) = refusal(sm) {
                        let fix = format!("remove it, or widen `<{RULE}>`");
                        self.error(
                            element,
                            format!("{sm} is outside the entry's own rule: {why}"),
                            fix,
                        );
                    }
                    sms.push(sm);
                }
                Err(error) => {
                    let example = if path == "sm-arch" { "sm80" } else { "8.0" };
                    self.error(
                        element,
                        error.to_string(),
                        format!("name one that exists, like `{example}`"),
                    );
                }
            }
        }
        sms.sort();
        sms
    }

    fn oldest_sm(&mut self) -> Option<Sm> {
        let path = format!("{RULE}/from");
        for include in self.values(&format!("{RULE}/include")) {
            if !self.root.all(&path).is_empty() {
                self.warn(
                    include,
                    "`<include>` has no effect beside `<from>`".into(),
                    "keep one of them",
                );
            } else if !include.text().eq_ignore_ascii_case("all") {
                let message =
                    format!("`<include>` holds `{}`, but can only hold `all`", include.text());
                self.error(
                    include,
                    message,
                    "write `<include>all</include>`, or `<from>` for an oldest SM",
                );
            }
        }
        let sms = self.sms(&path, |_| None);
        if let ([first, second, ..], Some(last)) = (&sms[..], self.root.all(&path).last()) {
            self.error(last, format!("`<from>` is given as both {first} and {second}"), "keep one");
        }
        sms.first().copied()
    }

    fn dependencies(&mut self, entry: &Entry) -> Vec<String> {
        let mut names = Vec::new();
        for element in self
            .distinct("required_dependencies/dependency", |element| element.text().to_lowercase())
        {
            let written = element.text();
            let known = dependency::canonical(written);
            let unknown = format!("unknown dependency `{written}`");
            match (known, dependency::misspelling_of(written)) {
                (Some(name), _) => self.check_needs(element, name, entry),
                (None, Some(meant)) => {
                    self.error(element, unknown, format!("did you mean `{meant}`?"))
                }
                (None, None) => {
                    self.warn(element, unknown, "check the name; it has no effect on a build")
                }
            }
            names.push(known.unwrap_or(written).to_owned());
        }
        names
    }

    fn check_needs(&mut self, element: &Element, name: &str, entry: &Entry) {
        let oldest =
            [(Flag::Cdp, 35), (Flag::Mbcg, 60)].into_iter().find(|(flag, _)| flag.name() == name);
        if let Some(oldest) = oldest.and_then(|(_, number)| Sm::new(number))
            && Sm::all().any(|sm| sm < oldest && entry.refusal(sm).is_none())
        {
            let capability = oldest.capability();
            let message =
                format!("{name} needs SM {capability} or later, but the entry allows older ones");
            self.error(element, message, format!("put `<from>{capability}</from>` in `<{RULE}>`"));
        }
        if name == Flag::Cdp.name() && !entry.libraries.iter().any(|library| library == "cudadevrt")
        {
            let fix = "put `<library>cudadevrt</library>` in `<libraries>`";
            self.error(element, "CDP needs the `cudadevrt` library".into(), fix);
        }
    }

    fn envs(&mut self) -> Vec<Env> {
        let part = |env: &Element, name| {
            env.all(name)
                .first()
                .map(|part| part.text().to_lowercase())
                .filter(|text| !text.is_empty())
        };
        let mut envs = Vec::new();
        for element in self.distinct("supported_envs/env", |env| {
            format!("{:?}", (part(env, "arch"), part(env, "platform")))
        }) {
            let mut env = Env { arch: part(element, "arch"), platform: part(element, "platform") };
            if let Some(arch) = env.platform.take_if(|platform| host::is_architecture(platform)) {
                let message = format!("`{arch}` is an architecture, not a platform");
                self.warn(
                    element.all("platform")[0],
                    message,
                    format!("write `<arch>{arch}</arch>`"),
                );
                env.arch.get_or_insert(arch);
            }
            for repeated in ["arch", "platform"]
                .into_iter()
                .flat_map(|name| element.all(name).into_iter().skip(1))
            {
                self.warn(
                    repeated,
                    format!("duplicate `<{}>`", repeated.name),
                    "give it an `<env>` of its own",
                );
            }
            envs.push(env);
        }
        envs
    }

    /// Keeps the values that no field has taken, so that nothing in the file is lost.
    fn gather_rest(
        &self,
        parent: &Element,
        prefix: &str,
        other: &mut BTreeMap<String, Vec<String>>,
    ) {
        for child in &parent.children {
            let path = format!("{prefix}{}", child.name);
            if !self.used.contains(&path) {
                self.gather_rest(child, &format!("{path}/"), other);
                if !child.text().is_empty() {
                    other.entry(path).or_default().push(child.text().to_owned());
                }
            }
        }
    }
}
