//! The package managers that fetch for setup.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use runner::process::run_with_timeout;
use walkdir::WalkDir;

/// A package's name and its version.
pub(super) type Pin = (String, &'static str);

/// Enough for the largest package, which has 400 MB, at 2 Mbit/s.
const DOWNLOAD_LIMIT: Duration = Duration::from_mins(30);

/// A command that fetches something.
pub(super) struct Client {
    command: Command,
    limit: Duration,
}

/// Runs each client and then `take`, until both succeed. On failure it says what each client did.
pub(super) fn try_each(
    clients: impl IntoIterator<Item = Client>,
    scratch: &Path,
    take: impl Fn() -> Result<()>,
) -> Result<(), String> {
    let mut attempts = String::new();
    for client in clients {
        // An interrupted run, or the last client, may have left half a package.
        let _ = fs::remove_dir_all(scratch);
        let program = client.command.get_program().to_owned();
        match client.execute().and_then(|()| take()) {
            Ok(()) => return Ok(()),
            Err(error) => attempts += &format!("\n  {}: {error:#}", program.display()),
        }
    }
    Err(attempts)
}

pub(super) fn rustup(component: &str) -> Client {
    let mut command = Command::new("rustup");
    command.args(["component", "add", component]);
    Client { command, limit: Duration::from_mins(2) }
}

/// The ways to have pip unpack `wheels` into `scratch`.
pub(super) fn pip(wheels: &[Pin], scratch: &Path) -> [Client; 2] {
    ["python3", "python"].map(|python| {
        let mut command = Command::new(python);
        command.args(["-m", "pip", "install", "--no-deps", "--no-cache-dir", "--no-compile"]);
        command.args(["--no-user", "--only-binary=:all:", "--target"]).arg(scratch);
        command.args(wheels.iter().map(|(name, version)| format!("{name}=={version}")));
        command.env("PIP_REQUIRE_VIRTUALENV", "false");
        Client { command, limit: DOWNLOAD_LIMIT }
    })
}

/// The ways to have conda-forge's `packages` unpacked into `scratch`.
pub(super) fn conda(packages: &[Pin], scratch: &Path) -> [Client; 3] {
    ["micromamba", "mamba", "conda"].map(|program| {
        let mut command = Command::new(program);
        command.args(["create", "--yes", "--no-deps", "--override-channels"]);
        command.args(["--channel=conda-forge", "--prefix"]).arg(scratch.join("env"));
        command.args(packages.iter().map(|(name, version)| format!("{name}={version}")));
        // It gets a home in the scratch folder, for its caches and its list of environments, but still
        // reads the user's settings.
        let settings =
            std::env::home_dir().map(|home| home.join(".condarc")).filter(|path| path.is_file());
        command.envs(
            std::env::var_os("CONDARC").or(settings.map(Into::into)).map(|path| ("CONDARC", path)),
        );
        let places =
            ["HOME", "USERPROFILE", "CONDA_PKGS_DIRS", "MAMBA_ROOT_PREFIX", "XDG_CACHE_HOME"];
        command.envs(places.map(|name| (name, scratch.join("conda"))));
        Client { command, limit: DOWNLOAD_LIMIT }
    })
}

/// What conda calls this system.
pub(super) fn conda_platform() -> &'static str {
    match (OS, ARCH) {
        ("windows", _) => "win-64",
        (_, "aarch64") => "linux-aarch64",
        _ => "linux-64",
    }
}

/// The files, folders and links called `name` that a client has unpacked, without conda's caches.
pub(super) fn unpacked(scratch: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    let caches = scratch.join("conda");
    let all = WalkDir::new(scratch).into_iter().filter_entry(move |entry| entry.path() != caches);
    all.flatten().filter(move |entry| entry.file_name() == name).map(walkdir::DirEntry::into_path)
}

impl Client {
    fn execute(self) -> Result<()> {
        let ended = match run_with_timeout(self.command, self.limit) {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!("not installed"),
            ended => ended?,
        };
        let Some(status) = ended.status else {
            bail!("no answer in {} s", self.limit.as_secs());
        };
        ensure!(status.success(), "{}", ended.output.trim().lines().last().unwrap_or("it failed"));
        Ok(())
    }
}
