//! PTX to machine code, with NVIDIA's tools.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use nsight_metadata::Sm;

use crate::error::{at, run, write};
use crate::refusal::Refusal;
use crate::{Error, Ptx, Rustc, Tool, lines};

/// An installed `ptxas`.
#[derive(Debug)]
pub struct Assembler {
    ptxas: PathBuf,
    help: String,
    release: Option<(u32, u32)>,
}

/// What one kernel takes of a multiprocessor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resources {
    /// Registers for each thread.
    pub registers: u32,
    /// Static shared memory for each block.
    pub shared_bytes: u32,
    /// Local memory for each thread.
    pub stack_bytes: u32,
    /// Bytes stored to local memory for lack of registers.
    pub spill_bytes: u32,
}

impl Assembler {
    /// Finds `ptxas`.
    pub fn find(rustc: &Rustc) -> Result<Self, Error> {
        let ptxas = Tool::Ptxas.find(rustc).ok_or(Error::Missing(Tool::Ptxas))?;
        let help = run(Command::new(&ptxas).arg("--help"), "ptxas did not run")?.stdout;
        let help = String::from_utf8_lossy(&help).into_owned();
        Ok(Self { release: release_of(&ptxas), ptxas, help })
    }

    /// Whether it can make code for `sm`. Each CUDA release adds some and drops others.
    pub fn knows(&self, sm: Sm) -> bool {
        self.help.contains(&format!("'{sm}'"))
    }

    /// Its CUDA release, such as `13.0`.
    pub fn release(&self) -> Result<String, Error> {
        Ok(self.release.map(|(major, minor)| format!("{major}.{minor}")).unwrap_or_default())
    }

    /// Why its release cannot make machine code of `ptx`, which a newer driver can still compile.
    pub(crate) fn too_old_for(&self, ptx: &Ptx) -> Option<&'static str> {
        let is_before = |needed| self.release.is_some_and(|release| release < needed);
        if is_before((12, 3)) && ptx.text().contains("cudaGraphSetConditional") {
            return Some("conditional graph nodes need the ptxas of CUDA 12.3 or later");
        }
        (is_before((12, 1)) && ptx.text().contains("\n.version 8.1\n"))
            .then_some("parameters of over 4 KiB need the ptxas of CUDA 12.1 or later")
    }

    /// Assembles the file `ptx` into `cubin`, and says what each kernel takes.
    ///
    /// Code that is `relocatable` must be linked before it can be loaded. Line information is kept.
    pub fn assemble(
        &self,
        ptx: &Path,
        sm: Sm,
        relocatable: bool,
        cubin: &Path,
    ) -> Result<BTreeMap<String, Resources>, Error> {
        let has_lines = lines::are_in(&fs::read_to_string(ptx).map_err(at(ptx))?);
        let mut ptxas = Command::new(&self.ptxas);
        ptxas
            .args(["--verbose", &format!("--gpu-name={sm}")])
            .args(has_lines.then_some("--generate-line-info"))
            .args(relocatable.then_some("--compile-only"));
        let log =
            run(ptxas.arg(ptx).arg("-o").arg(cubin), format!("ptxas refused {}", ptx.display()))?
                .stderr;
        Ok(resources(&String::from_utf8_lossy(&log)))
    }

    /// What it objects to in `ptx`, if anything. An empty file in `folder` remembers each pass.
    ///
    /// PTX for an SM that it has dropped is assembled for a later one, and still held to its own.
    pub(crate) fn objection(&self, ptx: &Ptx, folder: &Path) -> Result<Option<Refusal>, Error> {
        let later = Sm::all().filter(|sm| *sm > ptx.sm() && !ptx.sm().is_specific());
        let known = [ptx.sm()].into_iter().chain(later).find(|sm| self.knows(*sm));
        let (Some(sm), None) = (known, self.too_old_for(ptx)) else { return Ok(None) };
        let mut identity = DefaultHasher::new();
        (&self.help, ptx.text()).hash(&mut identity);
        let pass = folder.join(format!("{:016x}.passed", identity.finish()));
        if pass.exists() {
            return Ok(None);
        }

        // Another build may be assembling the same text.
        let source = pass.with_extension(format!("{}.ptx", std::process::id()));
        let object = source.with_extension("o");
        write(&source, ptx.text())?;
        let assembled = self.assemble(&source, sm, ptx.is_relocatable(), &object);
        let _ = [source, object].map(fs::remove_file);
        match assembled {
            Ok(_) => write(&pass, "").map(|()| None),
            // The PTX is newer than this release, which says nothing against it.
            Err(Error::Failed { output, .. }) if output.contains("Unsupported .version") => {
                Ok(None)
            }
            Err(Error::Failed { output, .. }) => Ok(Some(Refusal::from_ptxas(&output))),
            Err(error) => Err(error),
        }
    }
}

/// The CUDA release of `ptxas` or `nvlink`, as its major and minor number.
pub(crate) fn release_of(program: &Path) -> Option<(u32, u32)> {
    let version = Command::new(program).arg("--version").output().ok()?.stdout;
    let version = String::from_utf8_lossy(&version);
    let (release, _) = version.split_once("release ")?.1.split_once(',')?;
    let (major, minor) = release.split_once('.')?;
    major.parse().ok().zip(minor.parse().ok())
}

/// Links `object` into `cubin`, or says why the device `runtime` cannot be linked for `sm`.
pub(crate) fn link(
    nvlink: &Path,
    object: &Path,
    runtime: Option<&Path>,
    sm: Sm,
    cubin: &Path,
) -> Result<Result<(), String>, Error> {
    let mut nvlink = Command::new(nvlink);
    nvlink.arg(format!("--arch={sm}")).arg(object).args(runtime).arg("-o").arg(cubin);
    match run(&mut nvlink, format!("nvlink refused {}", object.display())) {
        Err(Error::Failed { output, .. })
            if output.contains("Undefined reference to '__cudaCDP2") =>
        {
            Ok(Err(format!("{} has no code for it", Tool::DeviceRuntime)))
        }
        Err(Error::Failed { output, .. }) if output.contains("Uncompress failed") => {
            Ok(Err(format!(
                "nvlink is older than {}; install that library in nvlink's toolkit",
                Tool::DeviceRuntime
            )))
        }
        result => result.map(|_| Ok(())),
    }
}

fn resources(log: &str) -> BTreeMap<String, Resources> {
    let kernels = log.split("Compiling entry function '").skip(1).filter_map(|section| {
        let (name, section) = section.split_once('\'')?;
        // The kernel's own figures end here. Those of the functions that it calls follow.
        let section = section.split("Compile time").next()?;
        let figure = |unit: &str| {
            let before =
                section.split_once(unit).and_then(|(before, _)| before.split_whitespace().last());
            before.and_then(|number| number.parse().ok()).unwrap_or(0)
        };
        let resources = Resources {
            registers: figure(" registers"),
            shared_bytes: figure(" bytes smem"),
            stack_bytes: figure(" bytes stack frame"),
            spill_bytes: figure(" bytes spill stores"),
        };
        Some((name.to_owned(), resources))
    });
    kernels.collect()
}
