//! Matches a computer against an entry's `supported_envs`.

use crate::{Entry, Env};

/// The processors that entries name, each with Rust's names for it.
const ARCHITECTURES: [(&str, &[&str]); 6] = [
    ("x86_64", &["x86_64"]),
    ("arm", &["arm", "aarch64"]),
    ("armv7l", &["arm"]),
    ("aarch64", &["aarch64"]),
    ("sbsa", &["aarch64"]),
    ("ppc64le", &["powerpc64"]),
];

pub(crate) fn is_architecture(name: &str) -> bool {
    ARCHITECTURES.iter().any(|(known, _)| *known == name)
}

impl Entry {
    /// Whether the entry lists a host with this `std::env::consts::ARCH` and `OS`.
    pub fn supports_host(&self, arch: &str, os: &str) -> bool {
        self.supported_envs.is_empty()
            || self.supported_envs.iter().any(|env| env.matches(arch, os))
    }
}

impl Env {
    fn matches(&self, arch: &str, os: &str) -> bool {
        let same_arch = |name: &str| {
            ARCHITECTURES.iter().any(|(known, rust)| *known == name && rust.contains(&arch))
        };
        let same_os = |name: &str| match os {
            // `windows7` means that version or later.
            "windows" => name.starts_with("windows"),
            "macos" => name.starts_with("mac"),
            "nto" => name == "qnx",
            _ => name == os,
        };
        self.arch.as_deref().is_none_or(same_arch) && self.platform.as_deref().is_none_or(same_os)
    }
}
