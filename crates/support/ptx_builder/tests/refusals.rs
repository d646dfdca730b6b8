//! Builds small kernel crates that a GPU cannot take as they are, and reads what the user is told.
#![cfg(not(target_os = "macos"))]

#[allow(dead_code, reason = "these tests assemble nothing themselves")]
mod common;

use common::{kernel_crate, root};
use ptx_builder::{Assembler, Compiler, Ptx, PtxBuilder, Rustc};

/// Builds a crate of `source`, and holds it against `ptxas`.
fn build(source: &str) -> Result<Ptx, String> {
    let folder = kernel_crate(source);
    let compiler = Compiler::prepare(root().join("target/gpu/work")).unwrap();
    let assembler = Assembler::find(&Rustc::detect().unwrap()).unwrap();
    let builder = PtxBuilder::new(folder.path());
    let ptx = builder.build(&compiler).map_err(|error| error.to_string())?;
    builder.verify(&ptx, &compiler, &assembler).map_err(|error| error.to_string())?;
    Ok(ptx)
}

#[track_caller]
fn is_refused(source: &str, phrases: &[&str]) {
    let message = build(source).map(|_| ()).unwrap_err();
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
}

#[test]
fn a_c_function_is_refused_at_its_call() {
    let source = "unsafe extern \"C\" { safe fn expf(x: f32) -> f32; }
        #[kernel] fn grow(values: ViewMut<f32>) {
            values.set(0, expf(values.get(0)));
        }";
    is_refused(source, &["lib.rs:5: a kernel calls `expf`", "simt::math"]);
}

#[test]
fn what_ptxas_rejects_is_refused_at_its_line_with_the_sm_that_it_needs() {
    let source = "#[kernel] fn nap() {
            unsafe { core::arch::asm!(\"nanosleep.u32 100;\") };
        }";
    is_refused(source, &["lib.rs:4: ptxas refuses", "nanosleep", "min_sm = \"70\""]);
}

#[test]
fn a_compiler_fence_is_refused_at_its_line() {
    let source = "#[kernel] fn fence() {
            core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
        }";
    is_refused(source, &["lib.rs:4: a GPU has no `compiler_fence`", "atomic::fence"]);
}

#[test]
fn a_method_without_its_import_is_told_the_import() {
    let source = "#[kernel] fn grow(values: ViewMut<f32>) { values.set(0, values.get(0).exp()); }";
    is_refused(source, &["lib.rs:3", "use simt::math::Float;"]);
}

#[test]
fn a_generic_kernel_is_told_to_list_its_types() {
    is_refused("#[kernel] fn any<T: Element>(_: View<T>) {}", &["lib.rs:3", "instances(f32, f64)"]);
}

#[test]
fn an_acquiring_load_raises_the_sm_and_a_packed_reference_the_ptx_version() {
    let source = "use core::sync::atomic::{AtomicU32, Ordering};
        #[repr(C, packed)] struct Tagged(u8, &'static AtomicU32);
        static FLAG: AtomicU32 = AtomicU32::new(0);
        static TAGGED: Tagged = Tagged(1, &FLAG);
        #[kernel] fn peek(out: ViewMut<u32>) {
            out.set(0, { core::hint::black_box(&TAGGED).1 }.load(Ordering::Acquire));
        }";
    let ptx = build(source).unwrap();
    assert!(
        ptx.text().contains(".version 7.1\n.target sm_70\n") && ptx.text().contains("ld.acquire")
    );
}

#[test]
fn a_crate_may_bring_its_own_memcmp() {
    let source = "#[unsafe(no_mangle)] extern \"C\" fn memcmp(_: *const u8, _: *const u8, n: usize) -> i32 { n as i32 + 7777 }
        #[kernel] fn same(words: View<[u32; 5]>, out: ViewMut<u32>) {
            out.set(0, (core::hint::black_box(words.get(0)) == words.get(1)).into());
        }";
    let ptx = build(source).unwrap();
    assert_eq!(ptx.text().matches(" memcmp(").count(), 1, "{}", ptx.text());
    assert!(ptx.text().contains("7777"), "{}", ptx.text());
}
