//! The GPU code in a binary, and which of it suits a GPU.

use std::cmp::Reverse;
use std::fmt;

/// What `ptx_builder` puts into a binary: its entry's facts, and its GPU code.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Embedded {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub from: u32,
    pub exclude: &'static [u32],
    pub cooperative: bool,
    pub images: &'static [Image],
    pub device_runtime: Option<&'static [u8]>,
    /// Why there is no GPU code, with the fix.
    pub unavailable: Option<&'static str>,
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
        let (suffix, form) =
            (if self.specific { "a" } else { "" }, if self.is_cubin { "cubin" } else { "PTX" });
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
