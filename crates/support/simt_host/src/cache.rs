//! Keeps chosen data in the L2 cache.

use cuda_loader::calls;
use cuda_loader::layouts::AccessWindow;
use cust::memory::DeviceSlice;
use cust::stream::Stream;
use simt::Element;

use crate::error::{Result, ensure};
use crate::{Attribute, Gpu};

const PERSISTING_LIMIT: u32 = 6;
const WINDOW_ATTRIBUTE: u32 = 1;

/// A part of the L2 cache that is set aside, so that data which streams past does not evict what is there.
///
/// Dropping it makes the whole cache ordinary again.
#[derive(Debug)]
pub struct PersistingCache {
    bytes: usize,
    longest_window: usize,
}

impl PersistingCache {
    /// Sets aside about `bytes` on the current device, or the most that it allows. If it allows none,
    /// as before sm_80, the error is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn set_aside(gpu: &Gpu, bytes: usize) -> Result<Self> {
        let most = Attribute::MaxPersistingL2CacheSize.of(gpu.device())? as usize;
        ensure!(
            most > 0,
            unsupported "this device cannot keep data in its L2 cache, which takes sm_80"
        );
        let mut cache = Self {
            bytes: 0,
            longest_window: Attribute::MaxAccessPolicyWindowSize.of(gpu.device())? as usize,
        };
        // SAFETY: it takes no pointer.
        unsafe { calls::cuCtxSetLimit(PERSISTING_LIMIT, bytes.min(most)) }.result()?;
        // SAFETY: it writes one size.
        unsafe { calls::cuCtxGetLimit(&mut cache.bytes, PERSISTING_LIMIT) }.result()?;
        Ok(cache)
    }

    /// What the driver has set aside.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Sets the stream's access policy window: of its later kernels' accesses to `data`, the share
    /// `hit_ratio` persists and the rest streams. A share that fits in the cache avoids thrashing.
    pub fn keep<T: Element>(
        &self,
        stream: &Stream,
        data: &DeviceSlice<T>,
        hit_ratio: f32,
    ) -> Result<()> {
        const STREAMING: u32 = 1;
        const PERSISTING: u32 = 2;
        let start = data.as_device_ptr().as_raw();
        let bytes = data.len() * size_of::<T>();
        let most = self.longest_window;
        ensure!(
            bytes <= most,
            "a policy window has at most {most} bytes on this device, and not {bytes}"; fix "keep less data"
        );
        set_window(
            stream,
            AccessWindow {
                start,
                bytes,
                hit_ratio,
                on_hit: PERSISTING,
                on_miss: STREAMING,
                ..Default::default()
            },
        )
    }

    /// The size and the hit ratio of the stream's window, as the driver has them.
    pub fn window(&self, stream: &Stream) -> Result<(usize, f32)> {
        let mut window = AccessWindow::default();
        // SAFETY: the struct has the size of any attribute's value.
        unsafe {
            calls::cuStreamGetAttribute(stream.as_inner().cast(), WINDOW_ATTRIBUTE, &mut window)
        }
        .result()?;
        Ok((window.bytes, window.hit_ratio))
    }

    /// Takes the stream's window away.
    pub fn forget(&self, stream: &Stream) -> Result<()> {
        set_window(stream, AccessWindow::default())
    }
}

impl Drop for PersistingCache {
    fn drop(&mut self) {
        // SAFETY: neither takes a pointer, and both change only how data is cached.
        let _ = unsafe {
            (calls::cuCtxResetPersistingL2Cache(), calls::cuCtxSetLimit(PERSISTING_LIMIT, 0))
        };
    }
}

fn set_window(stream: &Stream, window: AccessWindow) -> Result<()> {
    // SAFETY: the driver only reads the struct, and a window is a hint that touches no memory.
    Ok(unsafe { calls::cuStreamSetAttribute(stream.as_inner().cast(), WINDOW_ATTRIBUTE, &window) }
        .result()?)
}
