//! Checks that a compiler does not copy barriers.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::error;

/// Kernels with one barrier each, in the shapes that tempt an optimiser to make more.
const SOURCE: &str = r#"
#![no_std]
#![feature(abi_unadjusted, link_llvm_intrinsics)]

unsafe extern "unadjusted" {
    #[link_name = "llvm.nvvm.barrier.cta.sync.aligned.all"]
    safe fn barrier(id: u32);
    #[link_name = "llvm.nvvm.read.ptx.sreg.tid.x"]
    safe fn thread() -> u32;
}

macro_rules! kernels {
    ($between:ident, $looped:ident, $barrier:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "ptx-kernel" fn $between(out: *mut u32, n: u32) {
            let mut value = None;
            if thread() < n {
                value = Some(unsafe { out.read_volatile() });
            }
            $barrier;
            if let Some(value) = value {
                unsafe { out.add(1).write_volatile(value) };
            }
        }

        #[unsafe(no_mangle)]
        unsafe extern "ptx-kernel" fn $looped(out: *mut u32, n: u32) {
            let first = thread() == 0;
            for round in 0..n {
                if first { unsafe { out.write(round) } }
                $barrier;
                if first { unsafe { out.add(1).write(round) } }
            }
        }
    };
}

kernels!(between, looped, barrier(0));
kernels!(between_asm, looped_asm, unsafe { core::arch::asm!("bar.sync 0;") });

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
"#;

const KERNELS: usize = 4;

/// Compiles the probe with `rustc`, in `folder`. The error says what came out wrong.
pub(crate) fn run(rustc: &mut Command, folder: &Path) -> Result<(), String> {
    let source = folder.join("probe.rs");
    let ptx = folder.join("probe.ptx");
    rustc.arg(&source).args([
        "--crate-type=staticlib",
        "-Clto=fat",
        "-Ctarget-cpu=sm_75",
        "--emit=asm",
    ]);
    error::write(&source, SOURCE)
        .and_then(|()| error::run(rustc.arg("-o").arg(&ptx), "it does not compile"))
        .map_err(|error| error.to_string().lines().take(2).collect::<Vec<_>>().join(" "))?;
    match fs::read_to_string(&ptx).map_err(|error| error.to_string())?.matches("bar.sync").count() {
        KERNELS => Ok(()),
        count => Err(format!("{KERNELS} barriers became {count}")),
    }
}
