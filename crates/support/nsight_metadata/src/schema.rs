//! Which elements may stand where. NVIDIA publishes no DTD, so this comes from its files.

use std::collections::HashSet;

use crate::Diagnostic;
use crate::dependency::nearest;
use crate::tree::Element;

/// Each element that holds others, with the names of those.
const CONTAINERS: &[(&str, &str)] = &[
    (
        "entry",
        "additional_preprocessor cflags cleanextras compilations cuda_api_list description devicecompilation \
         fallback_min_ptx files includepaths keyconcepts keywords libraries librarypaths name nsight_eclipse \
         primary_file ptx qatests required_dependencies scopes sm-arch sources supported_envs \
         supported_sm_architectures title type whitepaper",
    ),
    ("additional_preprocessor", "preprocessor"),
    ("cflags", "flag"),
    ("cleanextras", "clean"),
    ("compilations", "static"),
    ("cuda_api_list", "driver toolkit"),
    ("env", "arch platform"),
    ("files", "file"),
    ("includepaths", "path"),
    ("keyconcepts", "concept"),
    ("keywords", "keyword"),
    ("libraries", "library"),
    ("librarypaths", "path"),
    ("qatests", "qatest"),
    ("required_dependencies", "dependency"),
    ("scopes", "scope"),
    ("sources", "extracompilation extraheader ignore"),
    ("static", "src target"),
    ("supported_envs", "env safe"),
    ("supported_sm_architectures", "exclude from include"),
];

fn children_of(name: &str) -> Option<std::str::SplitWhitespace<'static>> {
    CONTAINERS
        .iter()
        .find(|(container, _)| *container == name)
        .map(|(_, children)| children.split_whitespace())
}

/// Reports elements that do not belong, and containers that stand twice.
pub(crate) fn check(parent: &Element, problems: &mut Vec<Diagnostic>) {
    let allowed: Vec<_> = children_of(&parent.name).into_iter().flatten().collect();
    let mut seen = HashSet::new();
    for child in &parent.children {
        let name = child.name.as_str();
        if !allowed.contains(&name) {
            let home = CONTAINERS
                .iter()
                .find(|(_, children)| children.split_whitespace().any(|known| known == name));
            let fix = match (home, nearest(name, allowed.iter().copied())) {
                (Some((home, _)), _) => format!("move it into `<{home}>`; here it has no effect"),
                (None, Some(known)) => format!("did you mean `<{known}>`?"),
                (None, None) => "remove it; it has no effect".to_owned(),
            };
            let message = format!("unknown element `<{name}>` in `<{}>`", parent.name);
            problems.push(Diagnostic::warning(child.name_span(), message, fix));
            continue;
        }
        if parent.name == "entry" && children_of(name).is_some() && !seen.insert(name) {
            problems.push(Diagnostic::warning(
                child.name_span(),
                format!("duplicate `<{name}>`"),
                "merge the two",
            ));
        }
        check(child, problems);
    }
}

/// The first container, `parent` included, that has text where only elements belong.
pub(crate) fn with_stray_text(parent: &Element) -> Option<&Element> {
    let holds_elements = parent.name.is_empty() || children_of(&parent.name).is_some();
    let own = (holds_elements && parent.text_span.is_some()).then_some(parent);
    own.or_else(|| parent.children.iter().filter(|_| holds_elements).find_map(with_stray_text))
}

/// An example of what belongs in a container.
pub(crate) fn first_child_of(name: &str) -> Option<&'static str> {
    children_of(name).filter(|_| name != "entry")?.next()
}
