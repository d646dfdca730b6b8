//! Device memory that other processes can open.

use cuda_loader::layouts::IpcHandle;
use cuda_loader::{Code, Refusal};

use crate::CpuDriver;
use crate::ipc::Segment;

impl CpuDriver {
    /// Allocates memory that `cuIpcGetMemHandle` accepts and `cuMemFree` frees.
    ///
    /// On a GPU any allocation will do. Here only a mapped file can be shared, so it takes knowing ahead.
    pub fn allocate_shareable(&self, bytes: usize) -> Result<u64, Refusal> {
        if bytes > self.current()?.machine.memory.available() {
            return Err(Code::OUT_OF_MEMORY.into());
        }
        Ok(self.adopt(Segment::create(bytes)?) as u64)
    }

    pub(crate) fn export(&self, address: usize) -> Result<IpcHandle, Refusal> {
        self.segments.lock().get(&address).map(Segment::handle).ok_or(Refusal::Missing)
    }

    pub(crate) fn import(&self, handle: IpcHandle) -> Result<usize, Refusal> {
        self.current()?;
        Ok(self.adopt(Segment::open(handle)?))
    }

    fn adopt(&self, segment: Segment) -> usize {
        let bytes = segment.bytes();
        let start = bytes.start;
        self.map(bytes);
        self.segments.lock().insert(start, segment);
        start
    }
}
