//! What an entry says.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Exemption, Flag, Sm};

/// One sample's entry. Values are trimmed, lists have no duplicates, and SM lists are sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The sample's name, such as `simpleStreams`.
    pub name: String,
    /// A heading for it.
    pub title: Option<String>,
    /// What it shows, as one line.
    pub description: Option<String>,
    /// What it builds, from `<type>`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// The file to read first.
    pub primary_file: Option<String>,
    /// The SMs that are built by default. It can be empty, and it does not limit support.
    pub sm_arch: Vec<Sm>,
    /// The oldest SM that it runs on, or `None` for all.
    pub from: Option<Sm>,
    /// SMs that it does not run on, although `from` allows them.
    pub exclude: Vec<Sm>,
    /// What it needs. Known names are in their usual letter case.
    pub dependencies: Vec<String>,
    /// The names of the libraries that it links, on any system.
    pub libraries: Vec<String>,
    /// The same libraries, with the systems that each is for.
    pub library_details: Vec<Scoped>,
    /// Where libraries are looked for.
    pub library_paths: Vec<Scoped>,
    /// Where headers are looked for.
    pub include_paths: Vec<Scoped>,
    /// Flags for nvcc.
    pub cflags: Vec<String>,
    /// `whole` or `separate`.
    pub device_compilation: Option<String>,
    /// The CUDA runtime calls that it shows.
    pub runtime_apis: Vec<String>,
    /// The CUDA driver calls that it shows.
    pub driver_apis: Vec<String>,
    /// What it teaches.
    pub concepts: Vec<Concept>,
    /// Words to find it by.
    pub keywords: Vec<String>,
    /// The topics that it is filed under.
    pub scopes: Vec<String>,
    /// One line of arguments for each test run.
    pub qatests: Vec<String>,
    /// The hosts that it runs on. Empty means all.
    pub supported_envs: Vec<Env>,
    /// The values of all other elements, by path, such as `files/file`.
    pub other: BTreeMap<String, Vec<String>>,
}

/// A library or a path, which may be for some systems only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Scoped {
    /// The library's name, or the path.
    pub value: String,
    /// Attributes such as `os`, `arch` and `framework`.
    pub attributes: BTreeMap<String, String>,
}

/// Something that a sample teaches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Concept {
    /// Its name.
    pub name: String,
    /// `basic` or `advanced`.
    pub level: Option<String>,
}

/// A kind of host. A missing part matches anything.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Env {
    /// The processor, such as `x86_64`.
    pub arch: Option<String>,
    /// The operating system, such as `linux`.
    pub platform: Option<String>,
}

/// A keyword that this project's tools act on. It keeps the entry in NVIDIA's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// `unported`: it is somebody's own sample, or is not written yet. No table counts it.
    Unported,
    /// `GPU only`: its subject is the hardware, so the CPU device waives it.
    GpuOnly,
    /// `several GPUs`: it needs two devices to show its subject.
    SeveralGpus,
    /// `deliberate fault`: a kernel fails on purpose, which a sanitizer would report.
    DeliberateFault,
}

impl Mark {
    /// Its keyword. Letter case does not matter.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Unported => "unported",
            Self::GpuOnly => "GPU only",
            Self::SeveralGpus => "several GPUs",
            Self::DeliberateFault => "deliberate fault",
        }
    }
}

impl Entry {
    /// Whether it has the keyword of `mark`.
    pub fn is_marked(&self, mark: Mark) -> bool {
        self.keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(mark.keyword()))
    }

    /// What its keywords spare it of compute-sanitizer's tools.
    pub fn exemptions(&self) -> impl Iterator<Item = Exemption<'_>> {
        self.keywords.iter().filter_map(|keyword| Exemption::parse(keyword))
    }

    /// The name of the sample's Cargo package.
    pub fn package(&self) -> String {
        package_name(&self.name)
    }

    /// Whether the entry declares `flag`.
    pub fn needs(&self, flag: Flag) -> bool {
        self.dependencies.iter().any(|name| name == flag.name())
    }

    /// The dependencies that concern the build.
    pub fn flags(&self) -> Vec<Flag> {
        Flag::ALL.into_iter().filter(|&flag| self.needs(flag)).collect()
    }

    /// Why the sample does not run on `sm`, or `None` if it does.
    pub fn refusal(&self, sm: Sm) -> Option<String> {
        match self.from {
            Some(from) if sm < from => Some(format!("the entry needs {from} or later")),
            _ => self
                .exclude
                .contains(&sm.portable())
                .then(|| format!("the entry excludes {}", sm.portable())),
        }
    }

    /// The SMs from sm_50 on that the sample runs on, oldest first.
    pub fn supported_sms(&self) -> impl Iterator<Item = Sm> {
        Sm::all().filter(|&sm| sm >= Sm::BASELINE && self.refusal(sm).is_none())
    }
}

/// An entry's name in snake case.
///
/// ```
/// # use nsight_metadata::package_name;
/// assert_eq!(package_name("reductionMultiBlockCG"), "reduction_multi_block_cg");
/// assert_eq!(package_name("simpleAWBarrier"), "simple_aw_barrier");
/// assert_eq!(package_name("simpleTexture3D"), "simple_texture_3d");
/// assert_eq!(package_name("simpleP2P"), "simple_p2p");
/// assert_eq!(package_name("fp16ScalarProduct"), "fp16_scalar_product");
/// assert_eq!(package_name("c++11_cuda"), "cpp11_cuda");
/// assert_eq!(package_name("NV12toBGRandResize"), "nv12_to_bgr_and_resize");
/// ```
pub fn package_name(name: &str) -> String {
    // The capitals of this one entry do not mark its words.
    let name = name.replace("NV12toBGRand", "Nv12ToBgrAnd");
    let letters: Vec<char> = name.replace('+', "p").chars().collect();
    let mut package = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let before =
            at.checked_sub(1).map(|at| letters[at]).filter(|before| before.is_alphanumeric());
        let lowercase_follows = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let starts_dimensions = letter.is_ascii_digit() && letters.get(at + 1) == Some(&'D');
        if before.is_some_and(|before| match letter.is_uppercase() {
            true => before.is_lowercase() || lowercase_follows,
            false => before.is_lowercase() && starts_dimensions,
        }) {
            package.push('_');
        }
        package.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { '_' });
    }
    package
}
