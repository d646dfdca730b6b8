//! LLVM's NVPTX intrinsics.
//!
//! Barriers, votes and shuffles go through these and not through `asm!`, because LLVM knows that
//! they are convergent and will not move them into a branch.

/// Declares intrinsics that touch no memory of their own, and so are safe to call.
macro_rules! intrinsics {
    ($($symbol:literal fn $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        unsafe extern "unadjusted" {
            $(#[link_name = concat!("llvm.nvvm.", $symbol)]
            pub(crate) safe fn $name($($parameter: $type),*) $(-> $result)?;)*
        }
    };
}

intrinsics! {
    "read.ptx.sreg.tid.x" fn tid_x() -> u32;
    "read.ptx.sreg.tid.y" fn tid_y() -> u32;
    "read.ptx.sreg.tid.z" fn tid_z() -> u32;
    "read.ptx.sreg.ntid.x" fn ntid_x() -> u32;
    "read.ptx.sreg.ntid.y" fn ntid_y() -> u32;
    "read.ptx.sreg.ntid.z" fn ntid_z() -> u32;
    "read.ptx.sreg.ctaid.x" fn ctaid_x() -> u32;
    "read.ptx.sreg.ctaid.y" fn ctaid_y() -> u32;
    "read.ptx.sreg.ctaid.z" fn ctaid_z() -> u32;
    "read.ptx.sreg.nctaid.x" fn nctaid_x() -> u32;
    "read.ptx.sreg.nctaid.y" fn nctaid_y() -> u32;
    "read.ptx.sreg.nctaid.z" fn nctaid_z() -> u32;
    "read.ptx.sreg.laneid" fn laneid() -> u32;
    "read.ptx.sreg.dynamic_smem_size" fn dynamic_smem_size() -> u32;
    "read.ptx.sreg.envreg1" fn envreg1() -> u32;
    "read.ptx.sreg.envreg2" fn envreg2() -> u32;

    "barrier.cta.sync.aligned.all" fn barrier(id: u32);
    "barrier.cta.red.popc.aligned.all" fn barrier_count(id: u32, vote: bool) -> u32;
    "bar.warp.sync" fn warp_barrier(mask: u32);
    "membar.cta" fn membar_block();
    "membar.gl" fn membar_device();
    "membar.sys" fn membar_system();

    "activemask" fn activemask() -> u32;
    "vote.any.sync" fn vote_any(mask: u32, vote: bool) -> bool;
    "vote.all.sync" fn vote_all(mask: u32, vote: bool) -> bool;
    "vote.ballot.sync" fn vote_ballot(mask: u32, vote: bool) -> u32;
    "shfl.sync.idx.i32" fn shfl_idx(mask: u32, value: u32, operand: u32, clamp: u32) -> u32;
    "shfl.sync.up.i32" fn shfl_up(mask: u32, value: u32, operand: u32, clamp: u32) -> u32;
    "shfl.sync.down.i32" fn shfl_down(mask: u32, value: u32, operand: u32, clamp: u32) -> u32;
    "shfl.sync.bfly.i32" fn shfl_xor(mask: u32, value: u32, operand: u32, clamp: u32) -> u32;
}
