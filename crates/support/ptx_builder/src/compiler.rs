//! rustc, set up for the GPU target.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, path, thread};

use crate::builtins::RENAMED_INTRINSICS;
use crate::error::{at, run, write};
use crate::{Error, Rustc, Tool, probe};

pub(crate) const TARGET: &str = "nvptx64-nvidia-cuda";

/// Each of these optimisations can copy a barrier into both arms of a branch. Threads that take
/// different arms then wait at different barriers, which is undefined behaviour.
pub(crate) const BARRIER_FLAGS: [&str; 4] = [
    "-Zmir-enable-passes=-JumpThreading",
    "-Cllvm-args=-jump-threading-threshold=0",
    "-Cllvm-args=-simplifycfg-max-small-block-size=0",
    "-Cllvm-args=-unroll-runtime=false",
];

/// Each of these keeps the back end from a wrong result, or from giving up, on ordinary Rust.
const REPAIR_FLAGS: [&str; 4] = [
    // Straight-line strength reduction works out the distance between two indices before they are
    // widened, and so steps the wrong way when one of them wraps, as a negated `bool` does.
    "-Cllvm-args=-opt-disable=slsr",
    // This pass takes the constant out of `widen(x + 100)`, also where that sum wraps.
    "-Cllvm-args=-disable-separate-const-offset-from-gep",
    // Casts from 128-bit integers to floats become plain instructions.
    "-Cllvm-args=-expand-fp-convert-bits=64",
    // Casts the other way become calls into `simt`.
    "-Cpasses=rewrite-symbols",
];

/// What the sysroot holds, each after those that it needs.
const LIBRARIES: [&str; 3] = ["core", "compiler_builtins", "alloc"];

/// The cargo profile of GPU code: one LLVM module, and so one PTX file.
const PROFILE: [&str; 4] = [
    "--config=profile.kernel.inherits='release'",
    "--config=profile.kernel.debug=false",
    "--config=profile.kernel.lto='fat'",
    "--config=profile.kernel.codegen-units=1",
];

/// Each slot compiles `simt` once for itself, so more than these would cost more than they save.
const MOST_SLOTS: usize = 8;

/// Spares every kernel crate a `#![feature]` line.
pub(crate) const FEATURES: &str = "-Zcrate-attr=feature(abi_ptx,asm_experimental_arch)";

/// A compiler that is ready for kernels: it has a `core` for the GPU, and keeps barriers whole.
#[derive(Debug)]
pub struct Compiler {
    rustc: Rustc,
    /// Holds all that this compiler and these flags have built.
    folder: PathBuf,
}

impl Compiler {
    /// Gets the compiler ready, with `work` as the folder for what it builds.
    ///
    /// The first call compiles `core`, which takes about half a minute and then serves every SM.
    pub fn prepare(work: impl AsRef<Path>) -> Result<Self, Error> {
        let rustc = Rustc::detect()?;
        let source = Tool::RustSrc.find(&rustc).ok_or(Error::Missing(Tool::RustSrc))?;
        let mut identity = DefaultHasher::new();
        (rustc.version(), BARRIER_FLAGS, REPAIR_FLAGS, RENAMED_INTRINSICS, LIBRARIES)
            .hash(&mut identity);
        let work = path::absolute(&work).map_err(at(&work))?;
        let compiler = Self { folder: work.join(format!("{:016x}", identity.finish())), rustc };

        // Written last, so that an interrupted run is started again.
        let ready = compiler.folder.join("ready");
        let renames = compiler.renames();
        if ready.exists() && renames.as_ref().is_none_or(|renames| renames.exists()) {
            return Ok(compiler);
        }

        let _lock = compiler.lock()?;
        if let Some(renames) = renames.filter(|renames| !renames.exists()) {
            write(&renames, RENAMED_INTRINSICS)?;
        }
        if !ready.exists() {
            let built = compiler.build_core(&source);
            if compiler.rustc.is_pinned() {
                built?;
            } else if let Err(problem) = built
                .map_err(|_| "it cannot compile `core` for a GPU".to_owned())
                .and_then(|()| compiler.probe(&BARRIER_FLAGS))
            {
                return Err(Error::Probe { rustc: compiler.rustc.version().into(), problem });
            }
            write(&ready, compiler.rustc.version())?;
        }
        Ok(compiler)
    }

    /// Compiles `core` and `alloc` by hand. `-Zbuild-std` would do it too, but downloads `std`'s dependencies.
    fn build_core(&self, source: &Path) -> Result<(), Error> {
        let libraries = self.sysroot().join("lib/rustlib").join(TARGET).join("lib");
        fs::create_dir_all(&libraries).map_err(at(&libraries))?;
        // rustc insists on this crate but never puts its code into PTX, so an empty one serves.
        let builtins = self.folder.join("compiler_builtins.rs");
        write(&builtins, "#![feature(compiler_builtins)]\n#![compiler_builtins]\n#![no_std]\n")?;
        for name in LIBRARIES {
            let root = if name == "compiler_builtins" {
                builtins.clone()
            } else {
                source.join(name).join("src/lib.rs")
            };
            let mut rustc = self.rustc();
            rustc.arg(root).args([
                "--crate-type=rlib",
                "--crate-name",
                name,
                "-Zforce-unstable-if-unmarked",
            ]);
            run(
                rustc.args(self.flags()).arg("--out-dir").arg(&libraries),
                format!("`{name}` did not compile for the GPU"),
            )?;
        }
        Ok(())
    }

    /// The flags that all GPU code is compiled with.
    fn flags(&self) -> Vec<OsString> {
        let renames = self.renames().map(|path| {
            let mut flag = OsString::from("-Cllvm-args=-rewrite-map-file=");
            flag.push(path);
            flag
        });
        BARRIER_FLAGS.into_iter().chain(REPAIR_FLAGS).map(OsString::from).chain(renames).collect()
    }

    /// Where [`RENAMED_INTRINSICS`] is kept. rustc cuts LLVM's flags at spaces, so the path has none.
    fn renames(&self) -> Option<PathBuf> {
        let mut identity = DefaultHasher::new();
        self.folder.hash(&mut identity);
        let name = format!("simt-renames-{:016x}.yaml", identity.finish());
        let paths = [self.folder.join(&name), env::temp_dir().join(&name)];
        paths.into_iter().find(|path| !path.to_string_lossy().contains(char::is_whitespace))
    }

    /// Runs the barrier probe with `flags`. The error says what came out wrong.
    fn probe(&self, flags: &[&str]) -> Result<(), String> {
        probe::run(self.rustc().arg(FEATURES).args(flags), &self.folder)
    }

    /// rustc for the GPU target, with none of the barrier flags.
    pub(crate) fn rustc(&self) -> Command {
        let mut rustc = self.rustc.command();
        rustc.args([
            "--edition=2024",
            "--target",
            TARGET,
            "-Copt-level=3",
            "-Ccodegen-units=1",
            "--cap-lints=allow",
        ]);
        rustc.arg("--sysroot").arg(self.sysroot()).env("RUSTC_BOOTSTRAP", "1");
        rustc
    }

    /// A cargo command, such as `clippy`, that works on kernel crates for the GPU target.
    pub fn cargo(&self, subcommand: &str) -> Command {
        self.cargo_in(&self.slot_folder(0), subcommand)
    }

    /// The same, with `target` as its target folder.
    pub(crate) fn cargo_in(&self, target: &Path, subcommand: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.args([subcommand, "--profile=kernel", "--target", TARGET]).args(PROFILE);
        // What an outer cargo or the user has set is meant for the host.
        for name in ["RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CLIPPY_ARGS", "CARGO_INCREMENTAL"] {
            cargo.env_remove(name);
        }
        for (name, _) in
            env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_PROFILE_"))
        {
            cargo.env_remove(name);
        }
        let mut flags = self.flags();
        flags.extend([FEATURES, "-Aunused-features", "--sysroot"].map(OsString::from));
        flags.push(self.sysroot().into());
        cargo
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f".as_ref()))
            .env("RUSTC_BOOTSTRAP", "1");
        cargo.env("CARGO_TARGET_DIR", target).env("CARGO_BUILD_BUILD_DIR", target);
        cargo
    }

    /// Keeps other builds from preparing the compiler until the file is dropped.
    fn lock(&self) -> Result<File, Error> {
        let file = lock_file(&self.folder)?;
        file.lock().map(|()| file).map_err(at(&self.folder))
    }

    /// Takes the first free slot. Cargo locks a target folder, so builds side by side each need one.
    pub(crate) fn slot(&self) -> Result<Slot, Error> {
        let slots = thread::available_parallelism().map_or(1, usize::from).min(MOST_SLOTS);
        loop {
            for folder in (0..slots).map(|number| self.slot_folder(number)) {
                let lock = lock_file(&folder)?;
                match lock.try_lock() {
                    Ok(()) => return Ok(Slot { folder, _lock: lock }),
                    Err(TryLockError::WouldBlock) => {}
                    Err(TryLockError::Error(error)) => return Err(at(&folder)(error)),
                }
            }
            thread::sleep(Duration::from_millis(20));
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    fn slot_folder(&self, number: usize) -> PathBuf {
        self.folder.join(format!("slot-{number}"))
    }

    fn sysroot(&self) -> PathBuf {
        self.folder.join("sysroot")
    }
}

/// A cargo target folder that no other build uses until this is dropped.
pub(crate) struct Slot {
    pub(crate) folder: PathBuf,
    _lock: File,
}

fn lock_file(folder: &Path) -> Result<File, Error> {
    fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock"))).map_err(at(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probe_passes_with_the_barrier_flags_and_fails_without() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap();
        let compiler = Compiler::prepare(root.join("target/gpu/work")).unwrap();
        let _lock = compiler.lock().unwrap();
        assert_eq!(compiler.probe(&BARRIER_FLAGS), Ok(()));
        assert!(compiler.probe(&[]).unwrap_err().starts_with("4 barriers became"));
    }
}
