//! Asks the system's C compiler about the header.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use ptx_builder::Tool;

/// The macro makes the header declare every symbol under its own name, the older versions too.
const PRELUDE: &str = "#define __CUDA_API_VERSION_INTERNAL
#include <stddef.h>
#include <cuda.h>
#include <cudaGL.h>
#include <cudaEGL.h>
";

/// All that `cudaGL.h` takes from `GL/gl.h`, which a machine need not have.
const GL_TYPES: &str = "typedef unsigned int GLuint, GLenum;";

/// All that `cudaEGL.h` takes from `EGL/egl.h` and `EGL/eglext.h`.
const EGL_TYPES: &str =
    "typedef int EGLint; typedef void *EGLImageKHR, *EGLStreamKHR, *EGLSyncKHR;";

/// Stands before the number of a claim in the compiler's complaint about it.
const MARK: &str = "false claim ";

/// Something that the Rust side takes to be true of the header.
pub(super) struct Claim {
    /// A constant expression in C.
    condition: String,
    /// The same in words.
    meaning: String,
    /// The declarations of the parameters that the condition names.
    parameters: String,
}

impl Claim {
    pub(super) fn new(condition: String, meaning: String) -> Self {
        Self { condition, meaning, parameters: "void".into() }
    }

    pub(super) fn about_parameter(self, declaration: &str) -> Self {
        Self { parameters: declaration.into(), ..self }
    }
}

/// NVIDIA's headers of the driver API.
pub(super) struct Header {
    folder: PathBuf,
}

impl Header {
    pub(super) fn find() -> Self {
        let folder = Tool::find_driver_headers();
        Self { folder: folder.expect("there is no cuda.h of CUDA 13; run `cargo xtask setup`") }
    }

    /// `cuda.h`, with no comments or macros left, and one space between words.
    pub(super) fn preprocessed(&self) -> String {
        let output = self.cc(&["-E", "-P"], PRELUDE);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The headers that say in which release each version of a call came.
    pub(super) fn typedefs(&self) -> String {
        let read = |name| fs::read_to_string(self.folder.join(name)).unwrap();
        read("cudaTypedefs.h") + &read("cudaGLTypedefs.h") + &read("cudaEGLTypedefs.h")
    }

    /// The meanings of those `claims` that are false.
    pub(super) fn refute(&self, claims: &[Claim]) -> Vec<String> {
        let mut source = PRELUDE.to_owned();
        for (number, Claim { condition, parameters, .. }) in claims.iter().enumerate() {
            source += &format!(
                "void claim_{number}({parameters}) {{ _Static_assert({condition}, \"{MARK}{number}.\"); }}\n"
            );
        }
        let output = self.cc(&["-fsyntax-only", "-w"], &source);
        let complaints = String::from_utf8_lossy(&output.stderr);

        let mut refuted = Vec::new();
        for (number, claim) in claims.iter().enumerate() {
            if complaints.contains(&format!("{MARK}{number}.")) {
                refuted.push(claim.meaning.clone());
            }
        }
        assert_eq!(output.status.success(), refuted.is_empty(), "{complaints}");
        refuted
    }

    fn cc(&self, flags: &[&str], source: &str) -> Output {
        let mut file = tempfile::Builder::new().suffix(".c").tempfile().unwrap();
        file.write_all(source.as_bytes()).unwrap();
        let stand_ins = tempfile::tempdir().unwrap();
        fs::create_dir(stand_ins.path().join("GL")).unwrap();
        fs::write(stand_ins.path().join("GL/gl.h"), GL_TYPES).unwrap();
        fs::create_dir(stand_ins.path().join("EGL")).unwrap();
        fs::write(stand_ins.path().join("EGL/egl.h"), EGL_TYPES).unwrap();
        fs::write(stand_ins.path().join("EGL/eglext.h"), "").unwrap();
        let mut cc = Command::new("cc");
        cc.arg("-I").arg(stand_ins.path());
        cc.args(flags).arg("-I").arg(&self.folder).arg(file.path()).stdin(Stdio::null());
        cc.output().expect("`cc` does not run; install a C compiler")
    }
}
