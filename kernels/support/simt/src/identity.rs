//! Which kernel a name stands for.
//!
//! A kernel crate is compiled twice, and both builds record where each kernel and constant is from and
//! what it takes. The host compares the two, so that one crate's `add` is never run for another's.

/// Where a kernel or a constant was declared, and with which types.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    /// The path of its module, which starts with the crate's name.
    pub module: &'static str,
    /// The crate's version.
    pub version: &'static str,
    /// The [`signature`] of its parameters, or of its elements.
    pub signature: u64,
}

impl Identity {
    /// The name of its crate.
    pub fn crate_name(&self) -> &'static str {
        self.module.split(':').next().unwrap_or(self.module)
    }
}

/// Sums up a type's layout in one number, from what kind of type it is and the figures of its parts.
pub const fn signature(kind: &str, figures: &[u64]) -> u64 {
    // This is the hash FNV-1a.
    const PRIME: u64 = 0x100_0000_01b3;
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut i = 0;
    while i < kind.len() + figures.len() {
        let next = if i < kind.len() { kind.as_bytes()[i] as u64 } else { figures[i - kind.len()] };
        hash = (hash ^ next).wrapping_mul(PRIME);
        i += 1;
    }
    hash
}

/// The signature of a kind of type that holds `T`s.
pub const fn signature_of<T>(kind: &str) -> u64 {
    signature(kind, &[size_of::<T>() as u64, align_of::<T>() as u64])
}

/// The [`Identity`] of what is being declared. With `@marker`, the same as a comment in the PTX.
#[doc(hidden)]
#[macro_export]
macro_rules! __identity {
    (@marker $name:expr, $signature:expr) => {
        #[cfg(target_os = "cuda")]
        ::core::arch::global_asm!(
            concat!("// simt:identity ", $name, " ", module_path!(), " ", env!("CARGO_PKG_VERSION"), " {}"),
            const $signature,
        );
    };
    ($signature:expr) => {
        $crate::__private::Identity {
            module: module_path!(),
            version: env!("CARGO_PKG_VERSION"),
            signature: $signature,
        }
    };
}
