//! The line from the parent to a worker's standard input.
//!
//! On Unix it is a socket, since only that can carry a file descriptor: the system gives the receiver
//! a number of its own for the same open file. Elsewhere it is a pipe.

#[cfg(not(unix))]
pub(crate) use pipe::*;
#[cfg(unix)]
pub(crate) use socket::*;

#[cfg(unix)]
mod socket {
    use std::io::{self, ErrorKind, Read};
    use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
    use std::os::unix::net::UnixStream;
    use std::process::Stdio;

    use sendfd::{RecvWithFd, SendWithFd};

    pub(crate) type Sender = UnixStream;

    /// The parent's end, and the worker's.
    pub(crate) fn new() -> io::Result<(Sender, Stdio)> {
        let (parent, worker) = UnixStream::pair()?;
        Ok((parent, OwnedFd::from(worker).into()))
    }

    /// A descriptor needs a byte to travel with. It is a space, at the start of the next line.
    pub(crate) fn send_descriptor(sender: &Sender, descriptor: &OwnedFd) -> io::Result<()> {
        match sender.send_with_fd(b" ", &[descriptor.as_raw_fd()]) {
            // The worker has ended, and its news says how.
            Err(error)
                if matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset) =>
            {
                Ok(())
            }
            sent => sent.map(drop),
        }
    }

    /// The worker's end.
    pub(crate) struct Receiver {
        socket: UnixStream,
        /// The latest to have come.
        descriptor: Option<OwnedFd>,
    }

    pub(crate) type Attachment = Option<OwnedFd>;

    impl Receiver {
        pub(crate) fn open() -> io::Result<Self> {
            Ok(Self { socket: io::stdin().as_fd().try_clone_to_owned()?.into(), descriptor: None })
        }

        /// The descriptor that came with `line`, if one did.
        pub(crate) fn attachment_of(&mut self, line: &str) -> Attachment {
            self.descriptor.take_if(|_| line.starts_with(' '))
        }
    }

    impl Read for Receiver {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            let mut numbers = [0];
            let (len, count) = self.socket.recv_with_fd(bytes, &mut numbers)?;
            if count == 1 {
                // SAFETY: the system has just made this descriptor, and nothing else knows it.
                self.descriptor = Some(unsafe { OwnedFd::from_raw_fd(numbers[0]) });
            }
            Ok(len)
        }
    }
}

#[cfg(not(unix))]
mod pipe {
    use std::io::{self, PipeWriter, Read};
    use std::process::Stdio;

    pub(crate) type Sender = PipeWriter;

    /// The parent's end, and the worker's.
    pub(crate) fn new() -> io::Result<(Sender, Stdio)> {
        let (worker, parent) = io::pipe()?;
        Ok((parent, worker.into()))
    }

    /// The worker's end.
    pub(crate) struct Receiver;

    pub(crate) struct Attachment;

    impl Receiver {
        pub(crate) fn open() -> io::Result<Self> {
            Ok(Self)
        }

        pub(crate) fn attachment_of(&mut self, _: &str) -> Attachment {
            Attachment
        }
    }

    impl Read for Receiver {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            io::stdin().read(bytes)
        }
    }
}
