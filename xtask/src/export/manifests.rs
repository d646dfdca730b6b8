//! Trims manifests to what an exported project has, and keeps their comments.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use toml_edit::{Array, DocumentMut, Item, TableLike, table, value};

use crate::cargo::read_toml;
use crate::workspace;

/// The workspace's `Cargo.toml`.
pub(super) struct Root(DocumentMut);

impl Root {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        read_toml(&folder.join("Cargo.toml")).map(Self)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        workspace::write(&folder.join("Cargo.toml"), &self.0.to_string())
    }

    /// The folders of the crates under `[patch]`.
    pub(super) fn patches(&self) -> impl Iterator<Item = &str> {
        let registries = self.0.get("patch").into_iter().flat_map(values);
        registries.flat_map(values).filter_map(|patch| patch.get("path")?.as_str())
    }

    /// Leaves only `members` and their `dependencies`, and makes `cargo run` mean `sample`.
    pub(super) fn narrow(
        &mut self,
        members: &[String],
        sample: &str,
        dependencies: &BTreeSet<&str>,
    ) {
        let mut members = Array::from_iter(members);
        members.iter_mut().for_each(|member| member.decor_mut().set_prefix("\n    "));
        members.set_trailing(",\n");
        let workspace = &mut self.0["workspace"];
        workspace["members"] = value(members);
        workspace["default-members"] = value(Array::from_iter([sample]));
        if let Some(known) = workspace["dependencies"].as_table_mut() {
            known.retain(|name, _| dependencies.contains(name));
        }
    }

    /// Drops the profiles' settings for any other package, of which cargo would warn.
    pub(super) fn keep_overrides_of(&mut self, packages: &BTreeSet<String>) {
        let profiles =
            self.0["profile"].as_table_like_mut().into_iter().flat_map(TableLike::iter_mut);
        for (_, profile) in profiles {
            let overrides = profile.as_table_mut().and_then(|profile| profile.get_mut("package"));
            if let Some(overrides) = overrides.and_then(Item::as_table_mut) {
                overrides.retain(|name, _| name == "*" || packages.contains(name));
            }
        }
    }
}

/// Makes the library in `folder` one that has no tests, and needs nothing for them.
pub(super) fn drop_tests(folder: &Path) -> Result<()> {
    let path = folder.join("Cargo.toml");
    let mut manifest = read_toml(&path)?;
    manifest.retain(|name, _| !["dev-dependencies", "test"].contains(&name));
    let library = manifest.entry("lib").or_insert(table());
    for kind in ["test", "doctest", "bench"] {
        library[kind] = value(false);
    }
    workspace::write(&path, &manifest.to_string())
}

fn values(table: &Item) -> impl Iterator<Item = &Item> {
    table.as_table_like().into_iter().flat_map(TableLike::iter).map(|(_, value)| value)
}
