//! Five patterns of inline PTX, each behind a safe function.
//!
//! `reg16`, `reg32` and `reg64` ask for a register of that width. The compiler does not read the
//! text, so the options are all it knows. `pure` lets it drop, merge or move the assembly, and so
//! must never be on a barrier, a vote or a shuffle.

use core::arch::asm;

use simt::View;

/// Reads a special register.
#[inline(always)]
pub(crate) fn lane() -> u32 {
    let lane;
    // SAFETY: it reads a register that never changes for a thread.
    unsafe { asm!("mov.u32 {}, %laneid;", out(reg32) lane, options(pure, nomem, nostack)) };
    lane
}

/// Takes a constant, which is pasted into the text. Each of its hex digits picks a byte of `word`.
#[inline(always)]
pub(crate) fn swap_bytes(word: u32) -> u32 {
    let swapped;
    // SAFETY: the result depends on `word` alone, and only its register is written.
    unsafe {
        asm!(
            "prmt.b32 {swapped}, {word}, 0, {order};",
            swapped = out(reg32) swapped,
            word = in(reg32) word,
            order = const 0x0123,
            options(pure, nomem, nostack),
        );
    }
    swapped
}

/// Has two instructions and two results. They must share one `asm!`, or the compiler could put
/// something between them that changes the carry flag.
#[inline(always)]
pub(crate) fn add_with_carry(a: u32, b: u32) -> (u32, u32) {
    let sum;
    let carry;
    // SAFETY: it sets the carry flag before reading it. Without the `preserves_flags` option, the
    // compiler expects the flag to change.
    unsafe {
        asm!(
            "add.cc.u32 {sum}, {a}, {b};",
            "addc.u32 {carry}, 0, 0;",
            sum = out(reg32) sum,
            carry = out(reg32) carry,
            a = in(reg32) a,
            b = in(reg32) b,
            options(pure, nomem, nostack),
        );
    }
    (sum, carry)
}

/// Declares a predicate, which switches an instruction off with no branch. The braces give it a
/// scope, or a second call in the same kernel would declare it twice.
#[inline(always)]
pub(crate) fn subtract_if_fits(mut a: u32, b: u32) -> u32 {
    // SAFETY: it writes only `a` and its own predicate. `inout` keeps `a` where nothing is subtracted.
    unsafe {
        asm!(
            "{{",
            ".reg .pred fits;",
            "setp.ge.u32 fits, {a}, {b};",
            "@fits sub.u32 {a}, {a}, {b};",
            "}}",
            a = inout(reg32) a,
            b = in(reg32) b,
            options(pure, nomem, nostack),
        );
    }
    a
}

/// Reads memory, and so says `readonly` and not `nomem`. `.cs` is the streaming cache hint: the value
/// will not be read again, so it may be evicted first. Plain Rust has no way to say that.
#[inline(always)]
#[track_caller]
pub(crate) fn load_once(values: View<u32>, i: usize) -> u32 {
    let address = values.slice(i..i + 1).as_ptr();
    let value;
    // SAFETY: `slice` has checked that the element is in the view.
    unsafe {
        asm!(
            "ld.cs.u32 {value}, [{address}];",
            value = out(reg32) value,
            address = in(reg64) address,
            options(pure, readonly, nostack),
        );
    }
    value
}
