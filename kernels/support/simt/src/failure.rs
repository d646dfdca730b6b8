//! How a kernel fails.
//!
//! On a GPU it calls the driver's assertion handler, which prints the file, line, block and thread,
//! and fails the launch. The message is fixed text there: formatting would cost every kernel
//! registers and a stack.

/// Fails the launch at the caller's line. The CPU device also gets the details.
macro_rules! fail {
    ($summary:expr, $($details:tt)*) => {
        cfg_select! {
            target_os = "cuda" => {{
                let _ = || { let _ = format_args!($($details)*); };
                $crate::failure::assert_fail($summary.as_ptr(), core::panic::Location::caller())
            }}
            _ => { simt_executor::thread::fail(format_args!($($details)*)) }
        }
    };
}
pub(crate) use fail;

/// An `assert!` for a tuned kernel. A panic needs a stack frame for its message, and this does not.
///
/// ```
/// # let depth = 64;
/// simt::require(depth % 32 == 0, c"the depth is not whole tiles");
/// ```
#[inline(always)]
#[track_caller]
pub fn require(condition: bool, message: &'static core::ffi::CStr) {
    if !condition {
        fail!(message, "{}", message.to_str().unwrap_or_default());
    }
}

#[cfg(target_os = "cuda")]
#[cold]
#[inline(never)]
pub(crate) fn assert_fail(
    message: *const core::ffi::c_char,
    location: &core::panic::Location<'_>,
) -> ! {
    use core::ffi::c_char;
    unsafe extern "C" {
        fn __assertfail(
            message: *const c_char,
            file: *const c_char,
            line: u32,
            function: *const c_char,
            char_size: usize,
        );
    }
    // SAFETY: all three strings end in a NUL.
    unsafe {
        __assertfail(
            message,
            location.file_as_c_str().as_ptr(),
            location.line(),
            c"kernel".as_ptr(),
            1,
        )
    };
    core::intrinsics::abort()
}

#[cfg(target_os = "cuda")]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    // The last byte stays zero.
    let mut text = [0; 96];
    let message = info.message().as_str().unwrap_or("panicked");
    text[..95].iter_mut().zip(message.bytes()).for_each(|(to, from)| *to = from);
    assert_fail(text.as_ptr().cast(), info.location().unwrap_or(core::panic::Location::caller()))
}
