//! Where a user's project gets this repository from.

use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use toml_edit::Value;

use crate::workspace::{self, git};

/// A repository's URL, and a commit in it.
pub(super) struct Source {
    url: String,
    commit: String,
    /// What the user should know about this choice.
    pub(super) notes: Vec<&'static str>,
}

impl Source {
    /// The commit that is checked out: at `chosen`, or else at the origin, or else in the checkout.
    pub(super) fn of_checkout(chosen: Option<&str>) -> Result<Self> {
        // A copy that lies inside another repository must not take that one's commit.
        let is_top = git(&["rev-parse", "--show-prefix"]).is_some_and(|prefix| prefix.is_empty());
        let commit = git(&["rev-parse", "HEAD"]).filter(|_| is_top).context(
            "this folder is not a git checkout, so there is no commit to depend on; get it with `git clone`",
        )?;

        let mut notes = Vec::new();
        if workspace::commit().ends_with("-dirty") {
            notes.push("the project gets this checkout's last commit, without the changes since");
        }
        let url = match chosen {
            Some(chosen) => url_of(chosen, Path::new("."))?,
            None => default_url(&mut notes)?,
        };
        Ok(Self { url, commit, notes })
    }

    /// The keys of a dependency in `Cargo.toml`.
    pub(super) fn to_toml(&self) -> String {
        format!("git = {}, rev = {}", Value::from(&self.url), Value::from(&self.commit))
    }
}

fn default_url(notes: &mut Vec<&'static str>) -> Result<String> {
    let root = workspace::root();
    let holders = git(&["for-each-ref", "--contains=HEAD", "refs/remotes/origin", "refs/tags"]);
    match git(&["remote", "get-url", "origin"]) {
        Some(origin) if holders.is_some_and(|refs| !refs.is_empty()) => {
            Ok(without_credentials(url_of(&origin, &root)?))
        }
        _ => {
            notes.push(
                "no origin has this commit, so the project fetches it from this checkout; \
                 to build on other machines, push it and give --git URL",
            );
            url_of(".", &root)
        }
    }
}

/// Git also takes `user@host:path`, and paths from `base`. Cargo takes only URLs.
fn url_of(place: &str, base: &Path) -> Result<String> {
    let place = place.trim();
    if place.contains("://") {
        return Ok(place.into());
    }
    if let Some((host, path)) = place.split_once(':')
        // One letter is a drive's.
        && host.len() > 1
        && !host.contains(['/', '\\'])
    {
        return Ok(format!("ssh://{host}/{}", path.trim_start_matches('/')));
    }
    let folder = path::absolute(base.join(place))?;
    ensure!(
        !place.is_empty() && folder.is_dir(),
        "{place:?} is neither a URL nor a folder; give --git a URL, like `https://example.com/cuda-samples-rs`"
    );
    let mut path = folder.to_string_lossy().replace('\\', "/");
    for special in ['%', '#', '?', ' '] {
        path = path.replace(special, &format!("%{:02X}", u32::from(special)));
    }
    Ok(format!("file:///{}", path.trim_matches('/')))
}

/// An origin's URL may hold a token, which must not end up in a project that is shared.
fn without_credentials(url: String) -> String {
    match url.split_once("://") {
        Some((scheme @ ("http" | "https"), rest)) => {
            let authority = rest.split('/').next().unwrap_or_default();
            let host_start = authority.rfind('@').map_or(0, |at| at + 1);
            format!("{scheme}://{}", &rest[host_start..])
        }
        _ => url,
    }
}
