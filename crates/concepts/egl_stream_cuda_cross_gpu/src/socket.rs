//! Passes the stream's file descriptor between two processes that were started apart.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, anyhow, ensure};
use sendfd::{RecvWithFd, SendWithFd};

/// Long enough to start the other side in another terminal.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// Waits at `path` for one process, sends it `descriptor`, and waits until it has joined the stream.
/// It gives the number of frames that the process will send.
pub(crate) fn offer(path: &Path, descriptor: BorrowedFd<'_>, patience: Duration) -> Result<u32> {
    let place = path.display();
    let listener = UnixListener::bind(path).map_err(|error| {
        anyhow!("no socket can be made at {place}: {error}\n  fix: remove an old one, or give another --socket")
    })?;
    let accepted =
        listener.set_nonblocking(true).and_then(|()| retry(patience, || listener.accept()));
    fs::remove_file(path)?;
    let (mut socket, _) = accepted.map_err(|_| {
        anyhow!(
            "no producer came to {place} in {patience:?}\n  fix: start one with --proctype prod"
        )
    })?;

    socket.set_read_timeout(Some(patience))?;
    socket.send_with_fd(&[0], &[descriptor.as_raw_fd()])?;
    let mut frames = [0; 4];
    socket.read_exact(&mut frames).map_err(|_| anyhow!("the producer did not join the stream"))?;
    Ok(u32::from_le_bytes(frames))
}

/// A descriptor whose sender waits to hear that it has been used.
pub(crate) struct Offer {
    descriptor: OwnedFd,
    socket: UnixStream,
}

/// Takes what is on [`offer`] at `path`.
pub(crate) fn fetch(path: &Path, patience: Duration) -> Result<Offer> {
    let place = path.display();
    let socket = retry(patience, || UnixStream::connect(path)).map_err(|error| {
        anyhow!("no consumer is at {place}: {error}\n  fix: start one with --proctype cons")
    })?;
    socket.set_read_timeout(Some(patience))?;
    let mut numbers = [0];
    let (_, count) = socket.recv_with_fd(&mut [0], &mut numbers)?;
    ensure!(count == 1, "no file descriptor came from {place}");
    // SAFETY: the system has just made this descriptor, and nothing else knows it.
    let descriptor = unsafe { OwnedFd::from_raw_fd(numbers[0]) };
    Ok(Offer { descriptor, socket })
}

impl Offer {
    pub(crate) fn descriptor(&self) -> BorrowedFd<'_> {
        self.descriptor.as_fd()
    }

    pub(crate) fn accept(mut self, frames: u32) -> Result<()> {
        Ok(self.socket.write_all(&frames.to_le_bytes())?)
    }
}

fn retry<T>(patience: Duration, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(_) if start.elapsed() < patience => thread::sleep(Duration::from_millis(10)),
            result => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_descriptor_arrives_and_the_socket_is_removed() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("socket");
        let (reader, mut writer) = io::pipe()?;
        writer.write_all(b"!")?;
        let frames = thread::scope(|scope| {
            let sender = scope.spawn(|| offer(&path, reader.as_fd(), PATIENCE));
            let fetched = fetch(&path, PATIENCE)?;
            let mut byte = [0];
            fs::File::from(fetched.descriptor().try_clone_to_owned()?).read_exact(&mut byte)?;
            assert_eq!(&byte, b"!");
            fetched.accept(100_000)?;
            sender.join().unwrap()
        })?;
        assert_eq!(frames, 100_000);
        assert!(!path.exists());
        Ok(())
    }

    #[test]
    fn a_side_that_is_alone_gives_up_and_a_file_in_the_way_is_kept() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("socket");
        let (reader, _) = io::pipe()?;
        let offer_fails = || offer(&path, reader.as_fd(), Duration::ZERO).unwrap_err().to_string();
        assert!(offer_fails().contains("--proctype prod"));
        assert!(
            fetch(&path, Duration::ZERO).err().unwrap().to_string().contains("--proctype cons")
        );

        fs::write(&path, "notes")?;
        assert!(offer_fails().contains("give another --socket"));
        assert_eq!(fs::read_to_string(&path)?, "notes");
        Ok(())
    }
}
