//! What sm_90 adds: clusters of blocks, a copy engine for tiles, and tensor cores that read shared memory.
//!
//! The CPU device has none of it, so a kernel that uses this is `#[kernel(min_sm = "90a", gpu_only)]`.
//! `gemm::hopper` shows it at work.

/// Inline assembly, which fails the launch on the CPU device. The operands in brackets count as used.
macro_rules! instruction {
    ([$($used:expr),*] $($assembly:tt)*) => {
        cfg_select! {
            target_os = "cuda" => { core::arch::asm!($($assembly)*) }
            _ => {{
                $(let _ = $used;)*
                $crate::hopper::absent()
            }}
        }
    };
}

pub mod cluster;
pub mod tensor_copy;
pub mod warpgroup;

/// # Safety
///
/// It is always safe, and is marked only because it stands in for assembly.
#[cfg(not(target_os = "cuda"))]
unsafe fn absent() {
    simt_executor::thread::fail(format_args!(
        "the CPU device has no Hopper instructions; mark the kernel `gpu_only`"
    ))
}
