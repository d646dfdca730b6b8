//! Printing from a kernel.

use core::fmt::{self, Write};

/// Prints a line from a kernel, with Rust's usual formatting.
///
/// A GPU keeps the text until the host next synchronises, and lines of different threads come in any
/// order. A line is cut at 255 bytes. Formatting takes many registers, so keep it out of timed code.
#[macro_export]
macro_rules! println {
    ($($format:tt)*) => { $crate::__private::print(format_args!($($format)*)) };
}

/// One line, with room for its newline and a NUL. It is printed in one piece so that threads' lines
/// do not mix.
struct Line {
    bytes: [u8; 257],
    len: usize,
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = text.floor_char_boundary(255 - self.len);
        for (to, from) in self.bytes.iter_mut().skip(self.len).zip(text.bytes().take(fitting)) {
            *to = from;
        }
        self.len += fitting;
        if fitting == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Prints `text` and a newline.
pub fn print(text: fmt::Arguments<'_>) {
    let mut line = Line { bytes: [0; 257], len: 0 };
    // The only error is a full line, of which the start is still worth printing.
    let _ = line.write_fmt(text);
    line.bytes[line.len] = b'\n';
    cfg_select! {
        target_os = "cuda" => {
            unsafe extern "C" {
                fn vprintf(format: *const core::ffi::c_char, arguments: *const *const u8) -> i32;
            }
            // SAFETY: the format asks for one string, and the line ends in a NUL.
            unsafe { vprintf(c"%s".as_ptr(), &line.bytes.as_ptr()) };
        }
        _ => { simt_executor::thread::print(&line.bytes[..=line.len]) }
    }
}
