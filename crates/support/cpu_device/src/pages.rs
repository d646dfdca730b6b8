//! What virtual memory and shared pools need of the system. Only Linux is asked for it.

/// Whether the rest of this module works.
pub(crate) const ARE_MAPPABLE: bool = cfg!(target_os = "linux");

#[cfg(not(target_os = "linux"))]
pub(crate) use elsewhere::*;
#[cfg(target_os = "linux")]
pub(crate) use linux::*;

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io;
    use std::ops::Range;
    use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd};
    use std::ptr::with_exposed_provenance_mut as pointer;

    use libc::{MAP_ANONYMOUS, MAP_FIXED, MAP_NORESERVE, MAP_PRIVATE, MAP_SHARED, PROT_NONE};

    const UNBACKED: i32 = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

    /// Addresses that nothing else in the process will get. They take no memory.
    pub(crate) struct Reserved(Range<usize>);

    impl Reserved {
        pub(crate) fn new(bytes: usize) -> io::Result<Self> {
            // SAFETY: the system chooses addresses that are not in use.
            let start = unsafe { libc::mmap(pointer(0), bytes, PROT_NONE, UNBACKED, -1, 0) };
            mapped(start).map(|start| Self(start..start + bytes))
        }

        pub(crate) fn start(&self) -> usize {
            self.0.start
        }

        /// Puts a part of `file`, from `offset` on, behind `bytes`. With no file, takes away what is there.
        ///
        /// # Safety
        ///
        /// Nothing is using those bytes.
        pub(crate) unsafe fn replace(
            &self,
            bytes: Range<usize>,
            source: Option<(&File, usize)>,
        ) -> io::Result<()> {
            assert!(self.0.start <= bytes.start && bytes.end <= self.0.end);
            let (rights, flags, descriptor, offset) = match source {
                Some((file, offset)) => {
                    (libc::PROT_READ | libc::PROT_WRITE, MAP_SHARED, file.as_raw_fd(), offset)
                }
                None => (PROT_NONE, UNBACKED, -1, 0),
            };
            let start = pointer(bytes.start);
            // SAFETY: the addresses are this reservation's, and the caller says that they are unused.
            let start = unsafe {
                libc::mmap(start, bytes.len(), rights, flags | MAP_FIXED, descriptor, offset as _)
            };
            mapped(start).map(drop)
        }
    }

    impl Drop for Reserved {
        fn drop(&mut self) {
            // SAFETY: `new` mapped these addresses, and they have no other owner.
            unsafe { libc::munmap(pointer(self.0.start), self.0.len()) };
        }
    }

    fn mapped(start: *mut libc::c_void) -> io::Result<usize> {
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(start.expose_provenance())
    }

    /// Gives the memory behind a part of `file` back to the system. That part then reads as zeros.
    pub(crate) fn discard(file: &File, bytes: Range<usize>) {
        let mode = libc::FALLOC_FL_PUNCH_HOLE | libc::FALLOC_FL_KEEP_SIZE;
        // SAFETY: it takes no pointer.
        unsafe { libc::fallocate(file.as_raw_fd(), mode, bytes.start as _, bytes.len() as _) };
    }

    /// A new descriptor of `file`, which the caller is to close.
    pub(crate) fn descriptor_of(file: &File) -> io::Result<i32> {
        file.try_clone().map(File::into_raw_fd)
    }

    /// The file behind a descriptor, which stays the caller's.
    pub(crate) fn file_of(descriptor: i32) -> io::Result<File> {
        // SAFETY: it takes no pointer, and refuses a number that is no descriptor.
        match unsafe { libc::fcntl(descriptor, libc::F_DUPFD_CLOEXEC, 0) } {
            ..0 => Err(io::Error::last_os_error()),
            // SAFETY: the copy is new, and has no other owner.
            copy => Ok(unsafe { File::from_raw_fd(copy) }),
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use std::fs::File;
    use std::io::{self, ErrorKind::Unsupported};
    use std::ops::Range;

    pub(crate) enum Reserved {}

    impl Reserved {
        pub(crate) fn new(_: usize) -> io::Result<Self> {
            Err(Unsupported.into())
        }

        pub(crate) fn start(&self) -> usize {
            match *self {}
        }

        pub(crate) unsafe fn replace(
            &self,
            _: Range<usize>,
            _: Option<(&File, usize)>,
        ) -> io::Result<()> {
            match *self {}
        }
    }

    pub(crate) fn discard(_: &File, _: Range<usize>) {}

    pub(crate) fn descriptor_of(_: &File) -> io::Result<i32> {
        Err(Unsupported.into())
    }

    pub(crate) fn file_of(_: i32) -> io::Result<File> {
        Err(Unsupported.into())
    }
}
