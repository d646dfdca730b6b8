//! Keeps what kernels print out of a report that a program reads.

use std::io::Write;

/// While this lives, standard output goes to standard error.
///
/// A GPU's driver prints a kernel's lines by itself, through the C library, so it takes the process's
/// own file descriptor to turn them aside.
pub(crate) struct Diversion(libc::c_int);

impl Diversion {
    pub(crate) fn start() -> Option<Self> {
        // SAFETY: it only makes a second descriptor for standard output.
        let saved = unsafe { libc::dup(1) };
        (saved >= 0).then(|| {
            point_stdout_at(2);
            Self(saved)
        })
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        point_stdout_at(self.0);
        // SAFETY: `start` made this descriptor, and nothing else knows it.
        unsafe { libc::close(self.0) };
    }
}

/// Text that is waiting to be written goes where it was meant to first.
fn point_stdout_at(descriptor: libc::c_int) {
    let _ = std::io::stdout().flush();
    // SAFETY: a null stream means all of them, and descriptor 1 stays open throughout.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::dup2(descriptor, 1);
    }
}
