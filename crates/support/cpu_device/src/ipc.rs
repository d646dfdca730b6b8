//! Memory and events that processes share, through mapped files.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use cuda_loader::layouts::IpcHandle;
use cuda_loader::{Code, Refusal};
use memmap2::MmapRaw;

use crate::shared_file::{Name, SharedFile};

/// How long another process has to reach an event that it has recorded. It may have died.
const PATIENCE: Duration = Duration::from_secs(60);

/// A mapped file. It can be opened for as long as its maker keeps it.
pub(crate) struct Segment {
    map: MmapRaw,
    name: Name,
    _made: Option<SharedFile>,
}

impl Segment {
    pub(crate) fn create(bytes: usize) -> Result<Self, Refusal> {
        let create = || -> std::io::Result<Self> {
            let shared = SharedFile::create()?;
            shared.file.set_len(bytes as u64)?;
            let map = MmapRaw::map_raw(&shared.file)?;
            Ok(Self { map, name: shared.name, _made: Some(shared) })
        };
        Ok(create().map_err(|_| Code::OUT_OF_MEMORY)?)
    }

    pub(crate) fn open(handle: IpcHandle) -> Result<Self, Refusal> {
        let name = Name::from(handle);
        // As on a GPU, a process cannot open its own.
        if name.process == std::process::id() {
            return Err(Code::INVALID_CONTEXT.into());
        }
        let map = name.open().and_then(|file| MmapRaw::map_raw(&file));
        Ok(Self { map: map.map_err(|_| Code::INVALID_HANDLE)?, name, _made: None })
    }

    /// Where it is mapped in this process.
    pub(crate) fn bytes(&self) -> Range<usize> {
        let start = self.map.as_mut_ptr().expose_provenance();
        start..start + self.map.len()
    }

    pub(crate) fn handle(&self) -> IpcHandle {
        self.name.into()
    }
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
