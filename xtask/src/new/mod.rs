//! `cargo xtask new`.

mod files;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nsight_metadata::{Document, Entry, Layout};
use runner::say;

use self::files::{Draft, Folder};
use crate::name::Name;
use crate::problems;
use crate::workspace::{self, relative};

/// Start a sample of your own: an entry, a kernel crate, a binary, a test and a README
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Such as my_sample, mySample or my-sample
    name: String,

    /// One of the folders under metadata/
    #[arg(long, default_value = "introduction")]
    chapter: String,

    /// Take the SMs, dependencies, title and description from this NsightEclipse.xml
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<bool> {
    let layout = Layout::new(workspace::root());
    let name = Name::parse(&args.name)?;
    let chapter = chapter(layout.root(), &args.chapter)?;
    let model = args.from.as_deref().map(read_model).transpose()?.unwrap_or_default();
    name.refuse_clashes(&layout)?;

    let draft = Draft { name: &name, chapter: &chapter, model: &model };
    let folders = draft.folders();
    create(layout.root(), &folders)?;
    for folder in &folders {
        say!("created {}", relative(&layout.root().join(&folder.path)).display());
    }
    if model.qatests.iter().any(|line| !line.is_empty()) {
        say!("left out the file's qatests, whose flags the new program does not have");
    }
    say!("\nrun it: {}", draft.run_command());
    Ok(true)
}

/// The chapter that was meant. It must exist, so that a slip does not start another.
fn chapter(root: &Path, typed: &str) -> Result<String> {
    let metadata = root.join("metadata");
    let folders =
        fs::read_dir(&metadata).with_context(|| format!("cannot read {}", metadata.display()))?;
    let mut chapters: Vec<String> = folders
        .flatten()
        .filter(|folder| folder.path().is_dir())
        .filter_map(|folder| folder.file_name().into_string().ok())
        .filter(|name| name != "support" && !name.starts_with('.'))
        .collect();
    chapters.sort();
    let typed = typed.trim().trim_end_matches(['/', '\\']);
    let known = chapters.join(", ");
    ensure!(
        !typed.eq_ignore_ascii_case("support"),
        "`support` is for the crates that samples share; choose one of {known}"
    );
    chapters.into_iter().find(|chapter| chapter.eq_ignore_ascii_case(typed)).with_context(|| {
        format!(
            "there is no chapter `{typed}`; choose one of {known}, or make a folder for it under metadata/"
        )
    })
}

fn read_model(path: &Path) -> Result<Entry> {
    let documents = [Document::open(path)];
    problems::report(&documents);
    let Some(entry) = documents[0].entry() else {
        bail!("nothing was created; mend {} first", path.display());
    };
    ensure!(
        entry.supported_sms().next().is_some(),
        "{} allows no SM from sm_50 on; widen its `<supported_sm_architectures>`",
        path.display()
    );
    Ok(entry.clone())
}

/// Makes all of `folders` or none. Half a crate would stop cargo in the whole workspace, so each is
/// written elsewhere and then moved.
fn create(root: &Path, folders: &[Folder]) -> Result<()> {
    for folder in folders {
        let path = root.join(&folder.path);
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists already; choose another name, or remove it",
            relative(&path).display()
        );
    }
    let stage = tempfile::Builder::new()
        .prefix(".new")
        .tempdir_in(root)
        .with_context(|| format!("cannot write in {}", root.display()))?;
    for folder in folders {
        for (name, text) in &folder.files {
            workspace::write(&stage.path().join(&folder.path).join(name), text)?;
        }
    }
    for (done, folder) in folders.iter().enumerate() {
        let path = root.join(&folder.path);
        let moved = fs::create_dir_all(path.parent().unwrap_or(root))
            .and_then(|()| fs::rename(stage.path().join(&folder.path), &path));
        if let Err(error) = moved {
            for made in folders[..done].iter().rev() {
                fs::remove_dir_all(root.join(&made.path))?;
            }
            bail!("cannot create {}, so nothing was kept: {error}", relative(&path).display());
        }
    }
    Ok(())
}
