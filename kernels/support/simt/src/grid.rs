//! A barrier across the whole grid.

/// Waits until every thread of the grid is here. What each wrote before, all can read after.
///
/// A block that waits keeps its place on the GPU, so all blocks must fit there at once. Only a
/// cooperative launch promises that; under any other this fails the launch. The sample's entry must
/// declare the `MBCG` dependency.
#[inline(always)]
#[track_caller]
pub fn sync() {
    cfg_select! {
        target_os = "cuda" => { count_blocks_in() }
        _ => { simt_executor::thread::sync_grid() }
    }
}

#[cfg(target_os = "cuda")]
#[inline(always)]
#[track_caller]
fn count_blocks_in() {
    use core::arch::asm;

    use crate::{Dim3, nvvm, thread};
    const PHASE: u32 = 1 << 31;
    const ORIGIN: Dim3 = Dim3 { x: 0, y: 0, z: 0 };

    // SAFETY: it is only a comment, by which `ptx_builder` knows that the kernel needs MBCG.
    unsafe { asm!("// simt:grid_sync", options(nostack, nomem)) };
    // The driver gives each cooperative launch two words of its own, of which the second is a counter.
    let workspace = (nvvm::envreg1() as usize) << 32 | nvvm::envreg2() as usize;
    if workspace == 0 {
        crate::failure::fail!(c"a grid sync without a cooperative launch", "");
    }
    let counter = workspace + 4;

    thread::sync_threads();
    if thread::thread_idx() == ORIGIN {
        // The shares add up to the top bit, which flips when the last block arrives and leaves the
        // rest of the counter as it was. Nothing has to reset it.
        let Dim3 { x, y, z } = thread::grid_dim();
        let share = if thread::block_idx() == ORIGIN { PHASE - (x * y * z - 1) } else { 1 };
        // From sm_70 on, a release and an acquire do what takes two full fences before. `ptx_builder`
        // puts the text after `simt:from` in the place of its line.
        let (before, mut now): (u32, u32);
        // SAFETY: the driver keeps the counter alive until the launch ends.
        unsafe {
            asm!("membar.gl; atom.add.u32 {0}, [{1}], {2}; // simt:from 70 atom.release.gpu.add.u32 {0}, [{1}], {2};",
                out(reg32) before, in(reg64) counter, in(reg32) share, options(nostack));
        }
        loop {
            // SAFETY: it only reads that counter.
            unsafe {
                asm!("ld.volatile.u32 {0}, [{1}]; // simt:from 70 ld.acquire.gpu.u32 {0}, [{1}];",
                    out(reg32) now, in(reg64) counter, options(nostack));
            }
            if (now ^ before) & PHASE != 0 {
                break;
            }
        }
        // SAFETY: it is a fence, or nothing.
        unsafe { asm!("membar.gl; // simt:from 70 ", options(nostack)) };
    }
    thread::sync_threads();
}
