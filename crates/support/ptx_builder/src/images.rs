//! Which images a kernel crate gets, and making them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use nsight_metadata::{Entry, Flag, Selection, Sm};
use serde::{Deserialize, Serialize};

use crate::calls::Stack;
use crate::error::{at, write};
use crate::ptx::Declared;
use crate::{Assembler, Compiler, Error, Ptx, PtxBuilder, Rustc, Tool, assemble};

/// What a sample's build script made. It leaves this in its output folder for the xtask.
#[derive(Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Built {
    /// The embedded code.
    pub images: Vec<Image>,
    /// Why there are fewer cubins than were asked for.
    pub notes: Vec<Note>,
    /// Why there is no GPU code at all, with the fix.
    pub unavailable: Option<String>,
    /// Whether a kernel prints.
    pub prints: bool,
    /// The device runtime, if the PTX must be linked with it.
    pub device_runtime: Option<PathBuf>,
    #[serde(default)]
    pub(crate) declared: BTreeSet<Declared>,
}

/// A sample's kernels for one SM.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Image {
    /// The SM, such as `80` or `90a`.
    pub sm: String,
    /// The PTX file.
    pub ptx: PathBuf,
    /// The machine code, if it was asked for and could be made.
    pub cubin: Option<PathBuf>,
    /// The kernels in both.
    pub kernels: Vec<String>,
    /// The kernels that use an instruction which this SM lacks, each with the SM that has it.
    #[serde(default)]
    pub(crate) left_out: Vec<(String, String)>,
    #[serde(default)]
    pub(crate) stack: Stack,
    /// Whether the driver should compile the PTX as relocatable code, and link that.
    #[serde(default)]
    pub(crate) is_relocatable: bool,
}

/// Why an SM has PTX but no cubin.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The SM, such as `52`.
    pub sm: String,
    /// The reason.
    pub reason: String,
}

impl Built {
    /// Reads what the build script of `package` left in `out_dir`.
    pub fn read(out_dir: &Path, package: &str) -> Result<Self, Error> {
        let path = Self::path(out_dir, package);
        fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)).map_err(at(&path))
    }

    pub(crate) fn path(out_dir: &Path, package: &str) -> PathBuf {
        out_dir.join(format!("{package}.json"))
    }
}

/// What a [`Job`] makes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Ptx,
    /// The SMs that were asked for get machine code too.
    PtxAndCubins,
    /// PTX that may call functions of other modules.
    Linkable,
}

impl Form {
    pub(crate) fn asked_by(selection: Option<&Selection>) -> Self {
        if selection.is_some() { Self::PtxAndCubins } else { Self::Ptx }
    }
}

/// The build of one kernel crate.
pub(crate) struct Job<'a> {
    /// What its files are called.
    pub(crate) name: &'a str,
    pub(crate) kernels: &'a Path,
    /// For a sample, its entry and that one's path. The kernels may use only what it declares.
    pub(crate) entry: Option<(&'a Entry, &'a Path)>,
    /// Each gets PTX, and so does each later SM that a kernel needs.
    pub(crate) sms: BTreeSet<Sm>,
    pub(crate) form: Form,
    pub(crate) line_info: bool,
    pub(crate) rustc: &'a Rustc,
    pub(crate) work: &'a Path,
    pub(crate) out: &'a Path,
    /// The paths whose change makes the result stale.
    pub(crate) inputs: &'a mut BTreeSet<PathBuf>,
}

impl Job<'_> {
    /// A machine that lacks a tool still gets a binary, which runs on the CPU device.
    pub(crate) fn run(mut self) -> Result<Built, Error> {
        match self.build() {
            Err(error @ (Error::Missing(_) | Error::Probe { .. })) => {
                Ok(Built { unavailable: Some(error.to_string()), ..Built::default() })
            }
            result => result,
        }
    }

    fn build(&mut self) -> Result<Built, Error> {
        let mut built = Built::default();
        if !self.kernels.exists() {
            return Ok(built);
        }
        if Tool::RustSrc.find(self.rustc).is_none() {
            return Err(self.missing(Tool::RustSrc));
        }
        let compiler = Compiler::prepare(self.work)?;
        // Code for 90a runs on no later GPU, so plain 90 goes with it.
        let mut queue: BTreeSet<Sm> = self.sms.iter().flat_map(|&sm| [sm, sm.portable()]).collect();
        let mut done = BTreeSet::new();
        let mut modules = BTreeMap::new();
        let builder = PtxBuilder::new(self.kernels).line_info(self.line_info);
        let assembler = Assembler::find(self.rustc).ok();
        while let Some(sm) = queue.pop_first() {
            let builder = builder.clone().arch(sm);
            let ptx = match self.form {
                Form::Linkable => builder.build_unchecked(&compiler)?,
                _ => builder.build(&compiler)?,
            };
            self.inputs.extend(ptx.sources.iter().cloned());
            self.hold_against_entry(&ptx)?;
            if let Some(assembler) = &assembler {
                builder.verify(&ptx, &compiler, assembler)?;
            }
            done.insert(sm);
            let oldest = done.first().copied().unwrap_or(sm);
            queue.extend(ptx.unmet_needs().filter(|need| *need > oldest && !done.contains(need)));
            modules.insert(ptx.sm(), ptx);
        }
        let launches = |ptx: &Ptx| ptx.flags_used().any(|(flag, _)| flag == Flag::Cdp);
        if self.entry.is_some_and(|(entry, _)| entry.needs(Flag::Cdp))
            || modules.values().any(launches)
        {
            built.device_runtime = Some(self.tool(Tool::DeviceRuntime)?);
        }
        for (sm, ptx) in modules {
            built.prints |= ptx.text().contains("vprintf");
            built.declared.extend(ptx.declared());
            let path = self.out.join(format!("{}.{sm}.ptx", self.name));
            write(&path, ptx.text())?;
            let mut cubin = None;
            if self.form == Form::PtxAndCubins
                && self.sms.iter().any(|asked| asked.portable() == sm.portable())
            {
                match self.assemble(&ptx, &path, built.device_runtime.as_deref()) {
                    Ok(Ok(path)) => cubin = Some(path),
                    Ok(Err(reason)) => built.notes.push(Note { sm: sm.short(), reason }),
                    Err(error @ Error::Missing(_)) => {
                        built.notes.push(Note { sm: sm.short(), reason: error.to_string() })
                    }
                    Err(error) => return Err(error),
                }
            }
            let kernels = ptx.kernels().into_iter().map(str::to_owned).collect();
            let left_out = ptx.left_out.iter().map(|(name, need)| (name.clone(), need.short()));
            built.images.push(Image {
                sm: sm.short(),
                ptx: path,
                cubin,
                kernels,
                left_out: left_out.collect(),
                stack: ptx.stack,
                is_relocatable: ptx.is_relocatable(),
            });
        }
        Ok(built)
    }

    /// The cubin, or why the installed tools cannot make one for this SM.
    fn assemble(
        &mut self,
        ptx: &Ptx,
        path: &Path,
        runtime: Option<&Path>,
    ) -> Result<Result<PathBuf, String>, Error> {
        let sm = ptx.sm();
        self.tool(Tool::Ptxas)?;
        let assembler = Assembler::find(self.rustc)?;
        if !assembler.knows(sm) {
            return Ok(Err("the installed ptxas does not know it".into()));
        }
        if let Some(reason) = assembler.too_old_for(ptx) {
            return Ok(Err(reason.into()));
        }
        let object = path.with_extension("o");
        let cubin = path.with_extension("cubin");
        if runtime.is_none() && !ptx.is_relocatable() {
            return assembler.assemble(path, sm, false, &cubin).map(|_| Ok(cubin));
        }
        assembler.assemble(path, sm, true, &object)?;
        let linked = assemble::link(&self.tool(Tool::Nvlink)?, &object, runtime, sm, &cubin)?;
        Ok(linked.map(|()| cubin))
    }

    fn hold_against_entry(&self, ptx: &Ptx) -> Result<(), Error> {
        let Some((entry, path)) = self.entry else { return Ok(()) };
        match ptx.flags_used().find(|&(flag, _)| !entry.needs(flag)) {
            None => Ok(()),
            Some((flag, what)) => Err(Error::Sample(format!(
                "a kernel in {} {what}, which needs {flag}; add `<dependency>{flag}</dependency>` to \
                 `<required_dependencies>` in {}",
                self.kernels.display(),
                path.display()
            ))),
        }
    }

    fn tool(&mut self, tool: Tool) -> Result<PathBuf, Error> {
        let path = tool.find(self.rustc).ok_or_else(|| self.missing(tool))?;
        self.inputs.insert(path.clone());
        Ok(path)
    }

    fn missing(&mut self, tool: Tool) -> Error {
        self.inputs.extend(tool.signs_of_arrival(self.rustc));
        Error::Missing(tool)
    }
}

#[cfg(test)]
mod tests {
    use nsight_metadata::{Document, Layout};

    use super::*;

    /// Builds a crate of `kernels/testing` for an entry with these dependencies.
    fn build(
        kernels: &str,
        dependencies: &[&str],
        selection: Option<&str>,
    ) -> Result<Built, Error> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap();
        let declared: String =
            dependencies.iter().map(|name| format!("<dependency>{name}</dependency>")).collect();
        let xml = format!(
            "<entry><name>x</name><required_dependencies>{declared}</required_dependencies>
            <libraries><library>cudadevrt</library></libraries>
            <supported_sm_architectures><from>6.0</from></supported_sm_architectures></entry>"
        );
        let entry = Document::parse("x.xml", xml.as_bytes()).into_entry().unwrap();
        let selection = selection.map(|text| text.parse().unwrap());
        let sample = Layout::new(root).sample("testing", "conformance").unwrap().unwrap();
        Job {
            name: "x",
            kernels: &sample.kernels.with_file_name(kernels),
            entry: Some((&entry, &sample.entry)),
            sms: crate::script::planned_sms(&entry, selection.as_ref()),
            form: Form::asked_by(selection.as_ref()),
            line_info: false,
            rustc: &Rustc::detect().unwrap(),
            work: &root.join("target/gpu/work"),
            out: tempfile::tempdir().unwrap().path(),
            inputs: &mut BTreeSet::new(),
        }
        .build()
    }

    #[test]
    fn an_undeclared_dependency_fails_the_build_and_names_the_entry() {
        for (kernels, declared, missing) in
            [("conformance", "CDP", "MBCG"), ("conformance_children", "MBCG", "CDP")]
        {
            let message = build(kernels, &[declared], None).unwrap_err().to_string();
            assert!(message.contains(&format!("<dependency>{missing}</dependency>")), "{message}");
            assert!(message.ends_with("NsightEclipse.xml"), "{message}");
        }
    }

    #[test]
    #[cfg_attr(target_os = "macos", ignore = "needs NVIDIA's tools")]
    fn a_plain_build_has_ptx_for_the_lowest_sm_and_for_each_that_a_kernel_needs() {
        let images = build("conformance", &["CDP", "MBCG"], None).unwrap().images;
        let oldest_with = |kernel: &str| {
            images
                .iter()
                .find(|image| image.kernels.contains(&kernel.into()))
                .map(|image| &*image.sm)
        };
        assert_eq!(
            images.iter().map(|image| &*image.sm).collect::<Vec<_>>(),
            ["60", "61", "70", "75", "80", "90"]
        );
        assert_eq!(oldest_with("matches"), Some("70"));
        assert!(images.iter().all(|image| image.cubin.is_none()));
    }

    #[test]
    #[cfg_attr(target_os = "macos", ignore = "needs NVIDIA's tools")]
    fn a_selection_has_cubins_and_leaves_out_what_the_entry_does() {
        let images = build("conformance", &["CDP", "MBCG"], Some("52,90a")).unwrap().images;
        assert_eq!(
            images.iter().map(|image| (&*image.sm, image.cubin.is_some())).collect::<Vec<_>>(),
            [("90", true), ("90a", true)]
        );
    }
}
