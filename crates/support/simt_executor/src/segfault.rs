//! One handler of SIGSEGV, for the faults that this device causes on purpose or can explain.
//!
//! Any other goes on to the handler that was there before, so a crash stays a crash.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::{mem, ptr};

/// Takes the address that a thread could not use, and its registers. It gives whether the thread can go on.
///
/// It runs on that thread, and on its small stack for signals.
pub type Handler = fn(usize, &mut libc::ucontext_t) -> bool;

/// Who a [`Handler`] is for. They are asked in this order.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// A kernel's thread has run out of stack.
    Overflow,
    /// The driver has closed a page.
    ClosedPage,
}

static HANDLERS: [OnceLock<Handler>; 2] = [const { OnceLock::new() }; 2];
static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

/// Sets the handler for `cause`, unless it has one.
pub fn handle(cause: Cause, handler: Handler) {
    HANDLERS[cause as usize].get_or_init(|| handler);
    PREVIOUS.get_or_init(|| {
        // SAFETY: all zeros are a `sigaction`, with no signal blocked.
        let [mut action, mut previous]: [libc::sigaction; 2] = unsafe { mem::zeroed() };
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        // SAFETY: `on_signal` has the signature that these flags ask for.
        unsafe { libc::sigaction(libc::SIGSEGV, &action, &mut previous) };
        previous
    });
}

/// The address of the instruction that has faulted, on the processors for which that is known.
pub fn instruction(registers: &libc::ucontext_t) -> Option<usize> {
    cfg_select! {
        target_arch = "x86_64" => { Some(registers.uc_mcontext.gregs[libc::REG_RIP as usize] as usize) }
        target_arch = "aarch64" => { Some(registers.uc_mcontext.pc as usize) }
        _ => { None }
    }
}

unsafe extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, registers: *mut c_void) {
    // SAFETY: the system gives both for this signal, and to this thread alone.
    let (address, registers) = unsafe { ((*info).si_addr().addr(), &mut *registers.cast()) };
    if HANDLERS.iter().filter_map(OnceLock::get).any(|handler| handler(address, registers)) {
        return;
    }
    match PREVIOUS.get().filter(|previous| previous.sa_flags & libc::SA_SIGINFO != 0) {
        Some(previous) => {
            type Function =
                unsafe extern "C" fn(c_int, *mut libc::siginfo_t, *mut libc::ucontext_t);
            let function = ptr::with_exposed_provenance::<()>(previous.sa_sigaction);
            // SAFETY: with that flag, it is such a function, and these are the arguments meant for it.
            unsafe { mem::transmute::<*const (), Function>(function)(signal, info, registers) }
        }
        // SAFETY: the thread then faults again, which ends the process.
        None => _ = unsafe { libc::signal(signal, libc::SIG_DFL) },
    }
}
