//! A file that other processes can open.
//!
//! On Linux it is in memory and has no path, so nothing is left behind however its maker ends.
//! Elsewhere it is in the temporary folder.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cuda_loader::layouts::IpcHandle;

/// What another process needs to open a [`SharedFile`].
#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub(crate) process: u32,
    /// Tells one process's files apart.
    serial: u32,
    /// On Linux, the maker's file descriptor.
    descriptor: u32,
}

pub(crate) struct SharedFile {
    pub(crate) file: File,
    pub(crate) name: Name,
}

impl Name {
    fn next() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self { process: std::process::id(), serial: NEXT.fetch_add(1, Relaxed), descriptor: 0 }
    }

    fn label(self) -> String {
        format!("cuda-samples-rs-{:08x}{:08x}", self.process, self.serial)
    }
}

impl From<Name> for IpcHandle {
    fn from(name: Name) -> Self {
        let words = [name.process, name.serial, name.descriptor].map(u32::to_le_bytes);
        let mut bytes = [0; 64];
        bytes[..12].copy_from_slice(words.as_flattened());
        Self(bytes)
    }
}

impl From<IpcHandle> for Name {
    fn from(IpcHandle(bytes): IpcHandle) -> Self {
        let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
        Self { process: word(0), serial: word(1), descriptor: word(2) }
    }
}

#[cfg(target_os = "linux")]
mod in_memory {
    use std::ffi::CString;
    use std::os::fd::FromRawFd;

    use super::{File, Name, SharedFile, io};

    impl SharedFile {
        pub(crate) fn create() -> io::Result<Self> {
            let name = Name::next();
            let label = CString::new(name.label())?;
            // SAFETY: it reads a C string.
            let made = unsafe { libc::memfd_create(label.as_ptr(), libc::MFD_CLOEXEC) };
            let descriptor = u32::try_from(made).map_err(|_| io::Error::last_os_error())?;
            // SAFETY: the descriptor is new, and has no other owner.
            let file = unsafe { File::from_raw_fd(made) };
            Ok(Self { file, name: Name { descriptor, ..name } })
        }
    }

    impl Name {
        pub(crate) fn open(self) -> io::Result<File> {
            let path = format!("/proc/{}/fd/{}", self.process, self.descriptor);
            // The maker may have closed it, and used the descriptor for another file.
            if !std::fs::read_link(&path)?.to_string_lossy().contains(&self.label()) {
                return Err(io::ErrorKind::NotFound.into());
            }
            File::options().read(true).write(true).open(path)
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod in_a_folder {
    use super::{File, Name, SharedFile, io};

    impl SharedFile {
        pub(crate) fn create() -> io::Result<Self> {
            loop {
                let name = Name::next();
                match File::create_new(name.path()) {
                    // A killed process of the same number has left it.
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                    file => return Ok(Self { file: file?, name }),
                }
            }
        }
    }

    impl Drop for SharedFile {
        fn drop(&mut self) {
            let _ = std::fs::remove_file(self.name.path());
        }
    }

    impl Name {
        pub(crate) fn open(self) -> io::Result<File> {
            File::options().read(true).write(true).open(self.path())
        }

        fn path(self) -> std::path::PathBuf {
            std::env::temp_dir().join(self.label())
        }
    }
}
