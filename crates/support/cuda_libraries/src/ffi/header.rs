//! Holds declarations against NVIDIA's headers.
//!
//! Each Rust type is spelt in C, and the system's C compiler judges whether a function has exactly
//! the type that its parameters make.

use std::collections::BTreeSet;
use std::ffi::c_void;
use std::fmt::Display;
use std::fs;
use std::process::Command;

/// A type that a function can take. One that is missing here stops the tests from compiling.
pub(crate) trait InC {
    /// Its name in C. What that name takes for granted is added to `claims`.
    fn spelling(claims: &mut Claims) -> String;
}

macro_rules! spelt {
    ($($type:ty => $spelling:literal,)*) => {$(
        impl InC for $type {
            fn spelling(_: &mut Claims) -> String {
                $spelling.into()
            }
        }
    )*};
}

spelt! {
    c_void => "void",
    i8 => "int8_t",
    u8 => "uint8_t",
    i16 => "int16_t",
    u16 => "uint16_t",
    i32 => "int32_t",
    u32 => "uint32_t",
    i64 => "int64_t",
    u64 => "uint64_t",
    usize => "size_t",
    f32 => "float",
    f64 => "double",
}

impl<T: InC> InC for *const T {
    fn spelling(claims: &mut Claims) -> String {
        format!("{} const *", T::spelling(claims))
    }
}

impl<T: InC> InC for *mut T {
    fn spelling(claims: &mut Claims) -> String {
        format!("{} *", T::spelling(claims))
    }
}

impl<T: InC, const N: usize> InC for [T; N] {
    fn spelling(claims: &mut Claims) -> String {
        format!("__typeof__({}[{N}])", T::spelling(claims))
    }
}

/// Constant expressions in C that the Rust side takes to be true.
#[derive(Default)]
pub(crate) struct Claims(BTreeSet<String>);

impl Claims {
    pub(crate) fn value(&mut self, constant: &str, value: impl Display) {
        self.0.insert(format!("{constant} == {value}"));
    }

    pub(crate) fn size(&mut self, name: &str, bytes: usize) {
        self.value(&format!("sizeof({name})"), bytes);
    }

    pub(crate) fn field(&mut self, owner: &str, field: &str, spelling: &str, offset: usize) {
        self.value(&format!("offsetof({owner}, {field})"), offset);
        self.0.insert(format!("HAS_TYPE((({owner} *)0)->{field}, {spelling})"));
    }

    pub(crate) fn function(&mut self, name: &str, status: &str, parameters: &[String]) {
        self.0.insert(format!("HAS_TYPE({name}, {status}({}))", parameters.join(", ")));
    }

    /// The claims that are false, or that name what `headers` do not have.
    pub(crate) fn refuted_by(self, headers: &[&str]) -> Vec<String> {
        let included = cuda_toolkit::find_headers().expect(
            "the libraries' headers are missing; run `cargo xtask setup --library-headers`",
        );
        let folder = tempfile::tempdir().unwrap();
        // `cuda_fp16.h` includes this file of another package, and needs it only in device code.
        fs::create_dir(folder.path().join("nv")).unwrap();
        fs::write(folder.path().join("nv/target"), "").unwrap();

        let mut source = String::new();
        for header in ["stddef.h", "stdint.h"].iter().chain(headers) {
            source += &format!("#include <{header}>\n");
        }
        source += "#define HAS_TYPE(x, type) __builtin_types_compatible_p(__typeof__(x), type)\n";
        for (number, claim) in self.0.iter().enumerate() {
            source += &format!("#line 1 \"claim {number}\"\n_Static_assert({claim}, \"\");\n");
        }
        fs::write(folder.path().join("claims.c"), source).unwrap();

        let mut cc = Command::new("cc");
        cc.args(["-fsyntax-only", "-w", "claims.c", "-I.", "-I"])
            .arg(included)
            .current_dir(&folder);
        let output = cc.output().expect("`cc` does not run; install a C compiler");
        let complaints = String::from_utf8_lossy(&output.stderr);
        let numbered = self.0.into_iter().enumerate();
        let named = numbered.filter(|(number, _)| complaints.contains(&format!("claim {number}:")));
        let refuted: Vec<String> = named.map(|(_, claim)| claim).collect();
        assert_eq!(output.status.success(), refuted.is_empty(), "{complaints}");
        refuted
    }
}

#[test]
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn each_kind_of_wrong_declaration_is_refuted() {
    let mut claims = Claims::default();
    let mut declare = |name, parameters: &[&str]| {
        let parameters: Vec<String> = parameters.iter().map(|&text| text.into()).collect();
        claims.function(name, "cublasStatus_t", &parameters);
    };
    declare("cublasDestroy_v2", &["cublasHandle_t"]);
    declare("cublasDestroy_v3", &["cublasHandle_t"]);
    declare("cublasCreate_v2", &["cublasHandle_t"]);
    declare("cublasSetStream_v2", &["cublasHandle_t"]);
    declare("cublasSetPointerMode_v2", &["cublasHandle_t", "cublasOperation_t"]);
    claims.value("CUBLAS_OP_T", 2);
    claims.field("cuComplex", "y", "double", 4);
    assert_eq!(
        claims.refuted_by(&["cublas_v2.h"]),
        [
            "CUBLAS_OP_T == 2",
            "HAS_TYPE(((cuComplex *)0)->y, double)",
            "HAS_TYPE(cublasCreate_v2, cublasStatus_t(cublasHandle_t))",
            "HAS_TYPE(cublasDestroy_v3, cublasStatus_t(cublasHandle_t))",
            "HAS_TYPE(cublasSetPointerMode_v2, cublasStatus_t(cublasHandle_t, cublasOperation_t))",
            "HAS_TYPE(cublasSetStream_v2, cublasStatus_t(cublasHandle_t))",
        ]
    );
}
