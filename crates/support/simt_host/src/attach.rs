//! Says who is about to use a buffer of managed memory.

use cuda_loader::calls;
use cust::memory::UnifiedBuffer;
use cust::stream::Stream;
use simt::Element;

use crate::Result;

/// Who uses a managed buffer.
///
/// On Windows and before sm_60, the host may touch managed memory only while no kernel that could use
/// it is running. An attachment narrows which kernels those are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    /// The host and every stream. A new buffer has this one.
    Global = 1,
    /// The host alone.
    Host = 2,
    /// One stream, and the host while that stream is idle.
    Stream = 4,
}

impl Attachment {
    /// Gives `buffer` this attachment, once the work that is in `stream` now has ended.
    pub fn apply<T: Element>(self, buffer: &mut UnifiedBuffer<T>, stream: &Stream) -> Result<()> {
        const WHOLE: usize = 0;
        let address = buffer.as_mut_ptr().expose_provenance() as u64;
        let stream = stream.as_inner().cast();
        // SAFETY: it reads and writes no memory, and the driver checks the address.
        Ok(unsafe { calls::cuStreamAttachMemAsync(stream, address, WHOLE, self as u32) }
            .result()?)
    }
}
