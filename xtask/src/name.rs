//! What a new sample or program may be called.

use anyhow::{Result, bail, ensure};
use nsight_metadata::{Layout, package_name};

use crate::cargo::{self, Metadata};

const LONGEST: usize = 64;

/// Names that cannot be a package's, each list with its reason.
const RESERVED: [(&str, &str); 5] = [
    (
        "abstract as async await become box break const continue crate do dyn else enum extern false \
         final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
         self static struct super trait true try type typeof unsafe unsized use virtual where while \
         yield",
        "a keyword of Rust",
    ),
    ("alloc core proc_macro std test", "one of Rust's own crates"),
    ("build deps examples incremental", "a folder that cargo keeps beside binaries"),
    (
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
        "a file name that Windows forbids",
    ),
    ("kernels support target", "a name that this workspace's layout uses"),
];

/// A name that a crate can have.
pub(crate) struct Name {
    /// For the entry and its folder.
    pub(crate) entry: String,
    /// The same in snake case.
    pub(crate) package: String,
}

impl Name {
    pub(crate) fn parse(typed: &str) -> Result<Self> {
        let typed = typed.trim();
        let is_allowed = |c: &char| c.is_ascii_alphanumeric() || "_-+ ".contains(*c);
        if let Some(odd) = typed.chars().find(|c| !is_allowed(c)) {
            bail!(
                "a name cannot hold {odd:?}; use ASCII letters, digits, `_` and `-`, like `my_sample`"
            );
        }
        ensure!(
            typed.starts_with(|c: char| c.is_ascii_alphabetic()),
            "a name must start with a letter, like `my_sample`"
        );
        let snake = package_name(typed);
        let package =
            snake.split('_').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        ensure!(package.len() <= LONGEST, "a name has at most {LONGEST} characters; shorten it");
        if let Some((_, what)) =
            RESERVED.iter().find(|(names, _)| names.split(' ').any(|name| name == package))
        {
            bail!("`{package}` is {what}; choose another name, like `my_{package}`");
        }
        let is_plain = package == snake && !typed.contains([' ', '-']);
        Ok(Self { entry: if is_plain { typed.into() } else { package.clone() }, package })
    }

    /// Fails if either new crate would share its name with anything in the workspace.
    pub(crate) fn refuse_clashes(&self, layout: &Layout) -> Result<()> {
        let mut taken = Vec::new();
        for (chapter, name, _) in layout.folders("metadata")? {
            taken.push((package_name(&name), format!("the entry in metadata/{chapter}/{name}")));
        }
        for package in Metadata::load()?.packages {
            let what = format!("a binary of the package `{}`", package.name);
            taken.push((package.name.clone(), "a package of this workspace".into()));
            taken.extend(package.binaries().map(|name| (name.into(), what.clone())));
        }
        let dependencies = cargo::locked_packages(layout.root())?.into_iter();
        taken.extend(dependencies.map(|name| (name, "a dependency of this workspace".into())));

        let ours = [self.package.clone(), format!("{}_kernels", self.package)];
        match taken.iter().find(|(name, _)| ours.contains(&name.to_lowercase().replace('-', "_"))) {
            Some((name, what)) => bail!("`{name}` is already {what}; choose another name"),
            None => Ok(()),
        }
    }
}
