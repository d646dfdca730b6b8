//! Time, as a kernel sees it.
//!
//! On the CPU device both clocks count the host's nanoseconds.

/// The clock cycles that this multiprocessor has counted.
///
/// Each multiprocessor has its own counter, so compare only readings from one block. Other warps take
/// turns on it meanwhile: a difference is time that passed, and not time that this thread used.
#[inline(always)]
pub fn cycles() -> u64 {
    cfg_select! {
        target_os = "cuda" => {
            let now;
            // SAFETY: it reads a counter. It is not `pure`, so it stays where it is among the accesses.
            unsafe { core::arch::asm!("mov.u64 {}, %clock64;", out(reg64) now, options(nostack)) };
            now
        }
        _ => { nanoseconds() }
    }
}

/// The device's one wall clock, which compares across blocks and kernels.
///
/// It moves in steps: 32 ns on recent GPUs, and about a microsecond on older ones.
#[inline(always)]
pub fn nanoseconds() -> u64 {
    cfg_select! {
        target_os = "cuda" => {
            let now;
            // SAFETY: it reads a timer, and nothing else.
            unsafe { core::arch::asm!("mov.u64 {}, %globaltimer;", out(reg64) now, options(nostack)) };
            now
        }
        _ => {
            static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
            START.get_or_init(std::time::Instant::now).elapsed().as_nanos() as u64
        }
    }
}

/// Suspends the thread for about `duration` nanoseconds: anything up to twice that, and at most a
/// millisecond. It is for backing off in a loop that polls, and orders nothing.
///
/// Before sm_70, and on the CPU device, it returns at once.
#[inline(always)]
pub fn sleep(duration: u32) {
    cfg_select! {
        target_os = "cuda" => {
            crate::arch::prefer::<70>();
            // SAFETY: it only waits.
            unsafe { core::arch::asm!("// simt:from 70 nanosleep.u32 {};", in(reg32) duration, options(nostack)) };
        }
        _ => { let _ = duration; }
    }
}

/// Keeps the thread busy for at least `duration` nanoseconds.
#[inline]
pub fn spin(duration: u64) {
    let start = nanoseconds();
    while nanoseconds().wrapping_sub(start) < duration {}
}
