//! One kernel crate and one SM to PTX.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use nsight_metadata::Sm;
use serde::Deserialize;

use crate::compiler::{FEATURES, Slot, TARGET};
use crate::error::{at, run};
use crate::refusal::{self, Refusal};
use crate::reuse::Emitted;
use crate::{Assembler, Compiler, Error, Ptx, lines};

/// Compiles a kernel crate: a `no_std` library that depends on `simt`.
#[derive(Clone, Debug)]
pub struct PtxBuilder {
    folder: PathBuf,
    arch: Sm,
    line_info: bool,
    /// The oldest PTX version that can express the crate, if that is later than its SM's.
    lowest_version: u32,
}

/// The part of cargo's JSON messages that says where an artifact went.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
    target: Named,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

impl PtxBuilder {
    /// For the crate in `folder`, and sm_50.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), arch: Sm::BASELINE, line_info: false, lowest_version: 0 }
    }

    /// Sets the oldest GPU that the PTX is for. Kernels that need a later one are left out.
    #[must_use]
    pub fn arch(self, arch: Sm) -> Self {
        Self { arch, ..self }
    }

    /// Sets whether the PTX says which line each instruction is from, for profilers and sanitizers.
    /// The code is optimised all the same.
    #[must_use]
    pub fn line_info(self, line_info: bool) -> Self {
        Self { line_info, ..self }
    }

    /// Compiles the crate, unless that has been done since its sources last changed.
    ///
    /// The PTX is for sm_70 at the least if the crate loads or stores one of `core`'s atomics with
    /// an ordering, for which older GPUs have no instruction.
    pub fn build(&self, compiler: &Compiler) -> Result<Ptx, Error> {
        let ptx = self.build_unchecked(compiler)?;
        let Some(function) = ptx.undefined.clone() else { return Ok(ptx) };
        let with_lines = self.clone().line_info(true).build_unchecked(compiler)?;
        Err(Refusal::Undefined { function }.into_error(with_lines.text(), &self.folder))
    }

    /// Fails, with the line of the source, if `ptxas` rejects the `ptx` that this builder made.
    pub fn verify(
        &self,
        ptx: &Ptx,
        compiler: &Compiler,
        assembler: &Assembler,
    ) -> Result<(), Error> {
        let Some(refusal) = assembler.objection(ptx, compiler.folder())? else { return Ok(()) };
        let with_lines = self.clone().line_info(true).build_unchecked(compiler)?;
        Err(match assembler.objection(&with_lines, compiler.folder())? {
            Some(located) => located.into_error(with_lines.text(), &self.folder),
            None => refusal.into_error("", &self.folder),
        })
    }

    /// The same as [`build`](Self::build), but calls of undefined functions are allowed.
    pub(crate) fn build_unchecked(&self, compiler: &Compiler) -> Result<Ptx, Error> {
        let result = self.build_as_asked(compiler);
        let failed_with = |phrase| matches!(&result, Err(Error::Failed { output, .. }) if output.contains(phrase));
        if let Some(volta) = Sm::new(70).filter(|volta| self.arch < *volta)
            && failed_with("for sm_60 or older")
        {
            return self.clone().arch(volta).build_unchecked(compiler);
        }
        // A packed `static` that holds a reference.
        if self.lowest_version < 71 && failed_with("requires at least PTX ISA version 7.1") {
            return Self { lowest_version: 71, ..self.clone() }.build_unchecked(compiler);
        }
        result
    }

    fn build_as_asked(&self, compiler: &Compiler) -> Result<Ptx, Error> {
        let folder = self.folder.canonicalize().map_err(at(&self.folder))?;
        let mut identity = DefaultHasher::new();
        (folder, self.cargo_arguments(), FEATURES).hash(&mut identity);
        let name = format!("{:016x}", identity.finish());
        let kept = compiler.folder().join(&name).with_extension("json");

        let Emitted { mut text, sources, .. } = match Emitted::recall(&kept) {
            Some(emitted) => emitted,
            None => {
                let slot = compiler.slot()?;
                let started = SystemTime::now();
                let emitted = self.compile(compiler, &slot, &name)?;
                emitted.keep(&kept, started);
                emitted
            }
        };
        if self.line_info {
            text = lines::attribute_to_callers(&text, &self.workspace().unwrap_or_default());
        }
        Ptx::finish(&text, self.arch, sources)
    }

    /// The folder whose files hold the dependencies' versions.
    fn workspace(&self) -> Option<PathBuf> {
        let folder = std::path::absolute(&self.folder).ok()?;
        folder.ancestors().find(|folder| folder.join("Cargo.lock").is_file()).map(Path::to_owned)
    }

    /// Those that decide what comes out.
    fn cargo_arguments(&self) -> Vec<String> {
        let (for_cargo, for_rustc) = self
            .line_info
            // Any more than directives, and the PTX is marked `debug`, which `ptxas` does not optimise.
            .then_some(("--config=profile.kernel.debug='line-directives-only'", "-Zverbose-asm"))
            .unzip();
        let cpu = format!("-Ctarget-cpu={}", self.arch);
        let version =
            format!("-Ctarget-feature=+ptx{}", ptx_version(self.arch).max(self.lowest_version));
        let arguments = ["--lib", "--crate-type=staticlib"].into_iter().chain(for_cargo);
        // The SM goes to the last crate alone, so that one build of its dependencies serves all SMs.
        arguments.chain(["--", &cpu, &version]).chain(for_rustc).map(str::to_owned).collect()
    }

    fn cargo(&self, compiler: &Compiler, slot: &Slot, emitted: &Path, offline: bool) -> Command {
        let mut cargo = compiler.cargo_in(&slot.folder, "rustc");
        cargo.args(["--message-format=json-render-diagnostics", "--quiet"]);
        cargo.args(offline.then_some("--offline"));
        cargo.arg("--manifest-path").arg(self.folder.join("Cargo.toml"));
        cargo.args(self.cargo_arguments()).arg(format!("--emit=asm={}", emitted.display()));
        // `#[kernel]` reads the first. The second makes cargo compile every crate that has one, so that
        // one SM's build of a dependency is never taken for another's.
        cargo.env("SIMT_SM", self.arch.short());
        cargo.env("SIMT_BUILD", format!("{:?}", SystemTime::now()));
        cargo
    }

    /// `name` differs for each crate and each set of arguments.
    fn compile(&self, compiler: &Compiler, slot: &Slot, name: &str) -> Result<Emitted, Error> {
        // Cargo may find a crate with no `#[kernel]` fresh. This file is then still the one that it wrote.
        let emitted = slot.folder.join(name).with_extension("ptx");
        let what =
            format!("the kernels in {} did not compile for {}", self.folder.display(), self.arch);
        let attempt = |offline| run(&mut self.cargo(compiler, slot, &emitted, offline), &what);
        let output = match attempt(true) {
            // An outer `cargo build` has fetched all that this one needs. `cargo install` has not:
            // it looks at one package of the workspace, and may choose other versions than the lock's.
            Err(Error::Failed { output, .. }) if output.contains("--offline") => attempt(false),
            result => result,
        }
        .map_err(|error| refusal::explain_back_end(error, &self.folder))?;

        let messages = String::from_utf8_lossy(&output.stdout);
        let artifacts: Vec<Artifact> =
            messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let library = artifacts.last().and_then(|artifact| artifact.filenames.first());
        let library =
            library.ok_or_else(|| Error::Sample(format!("{what}: cargo built nothing")))?;
        let text = fs::read_to_string(&emitted).map_err(at(&emitted))?;
        let mut sources = dependencies(&library.with_extension("d"))?;
        // What a build script has just written would look edited. Its own inputs are listed too.
        sources.retain(|source| !source.starts_with(&slot.folder));
        let workspace = self.workspace().and_then(|root| root.canonicalize().ok());
        let mut settings = Vec::new();
        if let Some(root) = workspace {
            settings.extend(["Cargo.toml", "Cargo.lock"].map(|name| root.join(name)));
            // Every new crate changes the lock file. Only a crate that takes versions from it is
            // built again for that.
            if artifacts.iter().any(|artifact| artifact.is_chosen_by_lock(&root)) {
                sources.append(&mut settings);
            }
        }
        sources.extend(artifacts.into_iter().map(|artifact| artifact.manifest_path));
        Ok(Emitted { text, sources, settings })
    }
}

impl Artifact {
    /// Whether it is GPU code from outside the workspace at `root`. `simt`'s one such dependency is
    /// left out: it is only a pointer type.
    fn is_chosen_by_lock(&self, root: &Path) -> bool {
        let is_for_gpu = |file: &PathBuf| file.components().any(|part| part.as_os_str() == TARGET);
        let is_inside = self.manifest_path.canonicalize().is_ok_and(|path| path.starts_with(root));
        self.filenames.iter().any(is_for_gpu) && !is_inside && self.target.name != "rustacuda_core"
    }
}

/// The oldest PTX that knows `sm`, since an old driver refuses any newer than its own.
fn ptx_version(sm: Sm) -> u32 {
    match sm.number() {
        90 if sm.is_specific() => 80,
        ..=72 => 63,
        // 6.3 knows sm_75, but not its `mma.sync`.
        75 => 65,
        // 7.0 knows sm_80, but not how to wait for a barrier's phase.
        80 | 86 => 71,
        87 => 74,
        89 | 90 => 78,
        100 | 101 => 86,
        120 => 87,
        103 | 121 => 88,
        _ => 90,
    }
}

/// The files in a dep-info file: `target: first second`, with spaces in names escaped.
fn dependencies(dep_info: &Path) -> Result<Vec<PathBuf>, Error> {
    let text = fs::read_to_string(dep_info).map_err(at(dep_info))?.replace("\\ ", "\0");
    let files = text.split_once(": ").map_or("", |(_, files)| files);
    Ok(files.split_whitespace().map(|file| file.replace('\0', " ").into()).collect())
}
