//! The GPU code in a binary, and which of it suits a GPU.

use std::cmp::Reverse;
use std::fmt;

use simt::__private::Identity;

use crate::error::ensure;
use crate::{Error, ErrorKind, Result};

/// The [`GpuCode`] that this crate's build script made of a kernel crate, by that crate's folder name.
///
/// ```ignore
/// // In build.rs:
/// ptx_builder::build_kernels("kernels");
///
/// // In the program or the library:
/// static CODE: &simt_host::GpuCode = simt_host::embed!("kernels");
/// ```
#[macro_export]
macro_rules! embed {
    ($folder:literal) => {{
        #[allow(unused_imports)]
        use $crate::__private::{Declared, GpuCode, Image};
        static CODE: GpuCode = include!(concat!(env!("OUT_DIR"), "/", $folder, ".code.rs"));
        &CODE
    }};
}

/// One kernel crate, compiled for several GPUs. It comes from [`embed!`](crate::embed!).
pub struct GpuCode {
    #[doc(hidden)]
    pub images: &'static [Image],
    #[doc(hidden)]
    pub declared: &'static [Declared],
    #[doc(hidden)]
    pub device_runtime: Option<&'static [u8]>,
    /// Why there are no images, with the fix.
    #[doc(hidden)]
    pub unavailable: Option<&'static str>,
}

/// A kernel or a constant, as the build for the GPU saw it.
#[allow(missing_docs)]
pub struct Declared {
    pub name: &'static str,
    pub crate_name: &'static str,
    pub version: &'static str,
    pub signature: u64,
}

impl GpuCode {
    /// No code for a GPU. With it the CPU device runs any kernel, such as one written in a test.
    pub const CPU_ONLY: &'static Self = {
        static NONE: GpuCode = GpuCode {
            images: &[],
            declared: &[],
            device_runtime: None,
            unavailable: Some("it was made for the CPU device alone"),
        };
        &NONE
    };

    /// Whether any of it runs on a GPU of this SM.
    pub fn runs_on(&self, sm: u32) -> bool {
        self.images.iter().any(|image| image.runs_on(sm))
    }

    /// The newest PTX that a GPU of this SM can run, for a [`Linker`](crate::Linker).
    pub fn ptx(&self, sm: u32) -> Option<&'static str> {
        let image = candidates(self.images, sm).into_iter().find(|image| !image.is_cubin)?;
        str::from_utf8(image.bytes).ok()
    }

    /// Fails unless what this code calls `name` is the very item that has `identity`.
    pub(crate) fn require(&self, name: &str, identity: Identity) -> Result<()> {
        let asked = (identity.crate_name(), identity.version);
        let (crate_name, version) = asked;
        let Some(declared) = self.declared.iter().find(|declared| declared.name == name) else {
            let problem = format!("`{crate_name}::{name}` is not in this GPU code");
            let fix = format!("load the code that was built from the crate `{crate_name}`");
            return Err(Error::new(ErrorKind::NotInModule, problem).with_fix(fix));
        };
        ensure!(
            (declared.crate_name, declared.version) == asked,
            "this GPU code has the `{name}` of `{}` {}, and not that of `{crate_name}` {version}",
            declared.crate_name,
            declared.version;
            fix "load the code that was built from the crate `{crate_name}`"
        );
        ensure!(
            declared.signature == identity.signature,
            "`{crate_name}::{name}` has other types in the GPU code than on the host";
            fix "keep its types free of `cfg` and of cargo features, since the two builds differ in those"
        );
        Ok(())
    }
}

/// One PTX module or cubin.
#[allow(missing_docs)]
pub struct Image {
    pub sm: u32,
    /// Whether it is for an `a` target.
    pub specific: bool,
    pub is_cubin: bool,
    /// Whether the PTX is to be compiled as relocatable code, and then linked.
    pub is_relocatable: bool,
    /// The least stack for a thread, and what it gets if memory allows. 0 leaves it to the driver.
    pub stack_bytes: (u32, u32),
    pub kernels: &'static [&'static str],
    /// The kernels that use an instruction which `sm` lacks, each with the SM that has it.
    pub left_out: &'static [(&'static str, &'static str)],
    pub bytes: &'static [u8],
}

impl Image {
    /// Why it does not have `kernel`, if it does not.
    pub(crate) fn lacks(&self, kernel: &str) -> Option<String> {
        match self.left_out.iter().find(|(name, _)| *name == kernel) {
            Some((_, sm)) => {
                Some(format!("uses an instruction of sm_{sm}, so it is not in the {self} image"))
            }
            None => {
                (!self.kernels.contains(&kernel)).then(|| format!("is not in the {self} image"))
            }
        }
    }

    /// PTX compiles for any later GPU. A cubin runs on later ones of its own generation.
    fn runs_on(&self, sm: u32) -> bool {
        match (self.specific, self.is_cubin) {
            (true, _) => sm == self.sm,
            (false, true) => sm >= self.sm && sm / 10 == self.sm / 10,
            (false, false) => sm >= self.sm,
        }
    }
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = if self.specific { "a" } else { "" };
        let form = if self.is_cubin { "cubin" } else { "PTX" };
        write!(f, "sm_{}{suffix} {form}", self.sm)
    }
}

/// The images that can run on `sm`, best first: the most kernels, then no JIT, then the newest.
pub(crate) fn candidates(images: &[Image], sm: u32) -> Vec<&Image> {
    let mut fitting: Vec<_> = images.iter().filter(|image| image.runs_on(sm)).collect();
    fitting.sort_by_key(|image| Reverse((image.kernels.len(), image.is_cubin, image.sm)));
    fitting
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gpu_gets_the_best_image_that_it_can_run() {
        let image = |sm, specific, is_cubin, kernels| Image {
            sm,
            specific,
            is_cubin,
            is_relocatable: false,
            stack_bytes: (0, 0),
            kernels,
            left_out: &[],
            bytes: &[],
        };
        let images = [
            image(75, false, false, &["plain"]),
            image(75, false, true, &["plain"]),
            image(80, false, false, &["plain", "tuned"]),
            image(80, false, true, &["plain", "tuned"]),
            image(90, true, false, &["plain", "tuned", "hopper"]),
        ];
        let best = |sm| candidates(&images, sm).first().map(ToString::to_string);
        assert_eq!(best(70), None);
        for (sm, expected) in [
            (75, "sm_75 cubin"),
            (89, "sm_80 cubin"),
            (90, "sm_90a PTX"),
            (120, "sm_80 PTX"),
            (990, "sm_80 PTX"),
        ] {
            assert_eq!(best(sm).as_deref(), Some(expected), "on sm_{sm}");
        }
    }
}
