//! Catches the fault at a stack's guard page.

use std::cell::Cell;
use std::ffi::c_void;
use std::{mem, panic, ptr};

use corosensei::CoroutineResult;
use corosensei::trap::{CoroutineTrapHandler, TrapHandlerRegs};
use libc::{REG_RBP, REG_RDI, REG_RIP, REG_RSI, REG_RSP};

use crate::block::Fiber;
use crate::current::{Wait, fault_here};
use crate::segfault::{self, Cause};
use crate::{Fault, FaultKind};

/// A function's first use of its frame is no further than this from the stack pointer.
const REACH: usize = 4096;

thread_local! {
    static RUNNING: Cell<Option<CoroutineTrapHandler<()>>> = const { Cell::new(None) };
}

pub(crate) fn catch() {
    segfault::handle(Cause::Overflow, on_fault);
}

#[inline(always)]
pub(crate) fn resume(fiber: &mut Fiber, result: u64) -> CoroutineResult<Wait, ()> {
    RUNNING.set(Some(fiber.trap_handler()));
    fiber.resume(result)
}

fn on_fault(address: usize, context: &mut libc::ucontext_t) -> bool {
    let registers = &mut context.uc_mcontext.gregs;
    let stack = registers[REG_RSP as usize] as usize;
    let instruction = registers[REG_RIP as usize] as usize;
    let Some(fiber) = RUNNING.get().filter(|_| crate::current::is_in_block()) else { return false };
    let is_overflow = fiber.stack_ptr_in_bounds(address) && address.abs_diff(stack) <= REACH;
    // The C library's allocator may hold a lock that the report would wait for.
    if !is_overflow || object_of(instruction) != object_of(on_fault as *const () as usize) {
        return false;
    }
    // SAFETY: the thread's frames are forgotten. Nothing outside them borrows from them, and
    // `require_room` keeps this from happening under one of the device's locks.
    let TrapHandlerRegs { rip, rsp, rbp, rdi, rsi } =
        unsafe { fiber.setup_trap_handler(move || report(instruction)) };
    for (register, value) in
        [(REG_RIP, rip), (REG_RSP, rsp), (REG_RBP, rbp), (REG_RDI, rdi), (REG_RSI, rsi)]
    {
        registers[register as usize] = value as i64;
    }
    true
}

/// Where the program or library that holds `instruction` is loaded.
fn object_of(instruction: usize) -> *mut c_void {
    // SAFETY: all zeros are a `Dl_info`.
    let mut info: libc::Dl_info = unsafe { mem::zeroed() };
    // SAFETY: it only looks the address up.
    unsafe { libc::dladdr(ptr::without_provenance(instruction), &mut info) };
    info.dli_fbase
}

/// Runs in the place of the thread, on its emptied stack.
fn report(instruction: usize) {
    let mut source = None;
    // It takes a return address. Of functions that were inlined, the outermost comes last.
    backtrace::resolve(ptr::without_provenance_mut(instruction + 1), |symbol| {
        source = symbol
            .filename()
            .zip(symbol.lineno())
            .map(|(file, line)| format!("{}:{line}", file.display()));
    });
    let is_libraries = |source: &String| {
        ["/rustc/", "/rustlib/", "simt_executor", "simt/src"]
            .iter()
            .any(|part| source.contains(part))
    };
    let problem = "a thread ran out of stack".into();
    let fault =
        fault_here(FaultKind::Address, problem, source.filter(|source| !is_libraries(source)));
    let fix = "look for a recursion that does not end, or make its local arrays smaller";
    panic::resume_unwind(Box::new(Fault { fix: Some(fix), ..fault }));
}
