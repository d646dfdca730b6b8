//! Memory and events that processes share, through mapped files in the temporary folder.

use std::fs::{self, File};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use cuda_loader::layouts::IpcHandle;
use cuda_loader::{Code, Refusal};
use memmap2::MmapRaw;

/// How long another process has to reach an event that it has recorded. It may have died.
const PATIENCE: Duration = Duration::from_secs(60);

/// A mapped file. Its maker deletes it.
pub(crate) struct Segment {
    map: MmapRaw,
    /// The maker's process, and a number that tells that one's segments apart.
    name: u64,
}

impl Segment {
    pub(crate) fn create(bytes: usize) -> Result<Self, Refusal> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let (name, file) = loop {
            let name = u64::from(std::process::id()) << 32 | u64::from(NEXT.fetch_add(1, SeqCst));
            match File::create_new(path(name)) {
                // A killed process of the same number has left it.
                Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
                file => break (name, file.map_err(|_| Code::OUT_OF_MEMORY)?),
            }
        };
        let map = file.set_len(bytes as u64).and_then(|()| MmapRaw::map_raw(&file));
        let map = map
            .inspect_err(|_| _ = fs::remove_file(path(name)))
            .map_err(|_| Code::OUT_OF_MEMORY)?;
        Ok(Self { map, name })
    }

    pub(crate) fn open(IpcHandle(bytes): IpcHandle) -> Result<Self, Refusal> {
        let name = u64::from_le_bytes(bytes.as_chunks().0[0]);
        // As on a GPU, a process cannot open its own.
        if name >> 32 == std::process::id().into() {
            return Err(Code::INVALID_CONTEXT.into());
        }
        let file = File::options().read(true).write(true).open(path(name));
        Ok(Self {
            map: file.and_then(|file| MmapRaw::map_raw(&file)).map_err(|_| Code::INVALID_HANDLE)?,
            name,
        })
    }

    /// Where it is mapped in this process.
    pub(crate) fn bytes(&self) -> Range<usize> {
        let start = self.map.as_mut_ptr().expose_provenance();
        start..start + self.map.len()
    }

    pub(crate) fn handle(&self) -> IpcHandle {
        let mut bytes = [0; 64];
        bytes[..8].copy_from_slice(&self.name.to_le_bytes());
        IpcHandle(bytes)
    }
}

impl Drop for Segment {
    fn drop(&mut self) {
        if self.name >> 32 == std::process::id().into() {
            let _ = fs::remove_file(path(self.name));
        }
    }
}

fn path(name: u64) -> PathBuf {
    std::env::temp_dir().join(format!("cuda-samples-rs-{name:016x}"))
}

/// An event's two counters: how often it has been recorded, and the last recording that was reached.
pub(crate) struct Signal(Segment);

type Counters = [AtomicU64; 2];

impl Signal {
    pub(crate) fn new() -> Result<Self, Refusal> {
        Segment::create(size_of::<Counters>()).map(Self)
    }

    pub(crate) fn import(handle: IpcHandle) -> Result<Self, Refusal> {
        let segment = Segment::open(handle)?;
        if segment.map.len() == size_of::<Counters>() {
            Ok(Self(segment))
        } else {
            Err(Code::INVALID_HANDLE.into())
        }
    }

    pub(crate) fn handle(&self) -> IpcHandle {
        self.0.handle()
    }

    /// Counts a recording of the event, and gives the function to call when its stream reaches it.
    pub(crate) fn promise(self: &Arc<Self>) -> impl FnOnce() + Send + use<> {
        let signal = Arc::clone(self);
        let number = self.counters()[0].fetch_add(1, SeqCst) + 1;
        move || _ = signal.counters()[1].fetch_max(number, SeqCst)
    }

    pub(crate) fn is_pending(&self) -> bool {
        self.counters()[1].load(SeqCst) < self.counters()[0].load(SeqCst)
    }

    /// Gives a function that waits for the recordings made so far.
    pub(crate) fn waiter(
        self: &Arc<Self>,
    ) -> impl FnOnce() -> Result<(), &'static str> + Send + use<> {
        let signal = Arc::clone(self);
        let number = self.counters()[0].load(SeqCst);
        move || {
            let start = Instant::now();
            while signal.counters()[1].load(SeqCst) < number {
                if start.elapsed() > PATIENCE {
                    return Err(
                        "another process recorded an event and did not reach it\n  fix: have that process wait for its stream before it ends",
                    );
                }
                std::thread::sleep(Duration::from_micros(200));
            }
            Ok(())
        }
    }

    fn counters(&self) -> &Counters {
        // SAFETY: the map starts on a page, has their size, and every process reaches it through atomics.
        unsafe { &*self.0.map.as_ptr().cast() }
    }
}
