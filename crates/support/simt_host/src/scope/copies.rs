//! The copies and fills that a scope queues.

use cuda_loader::Status;
use cuda_loader::calls::{self, Handle};
use cust::stream::Stream;
use simt::space::Space;
use simt::{Element, View, ViewMut};

use super::ledger::{Access, Use};
use super::{HostSource, HostTarget, Scope};
use crate::error::{Context, Result, ensure};
use crate::{Arg, Gpu, poison};

/// Each of these returns at once. A device's end is what a kernel would take: `&buffer` to read,
/// `&mut buffer` to write, or a [`Lent`](super::Lent). Both ends of a copy have the same length.
impl<'scope> Scope<'scope, '_> {
    /// Queues a copy to the device. It overlaps other work only if `from` is pinned (page-locked).
    pub fn upload<T: Element>(
        &self,
        to: impl Arg<ViewMut<T>> + 'scope,
        from: impl HostSource<'scope, T>,
        stream: &'scope Stream,
    ) -> Result<()> {
        let to = on_device(to);
        let from = from.source().0;
        self.transfer("an upload", to, from, stream, |bytes, stream| {
            // SAFETY: both ends have that many bytes, and the scope holds them.
            unsafe { calls::cuMemcpyHtoDAsync_v2(address(to), from.cast(), bytes, stream) }
        })
    }

    /// Queues a copy to the host. It overlaps other work only if `to` is pinned (page-locked).
    pub fn download<T: Element>(
        &self,
        to: impl HostTarget<'scope, T>,
        from: impl Arg<View<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let to = to.target().as_raw();
        let from = on_device(from);
        self.transfer("a download", to, from, stream, |bytes, stream| {
            // SAFETY: both ends have that many bytes, the scope holds them, and any bytes are elements.
            unsafe { calls::cuMemcpyDtoHAsync_v2(to.cast(), address(from), bytes, stream) }
        })
    }

    /// Queues a copy within the device.
    pub fn copy<T: Element>(
        &self,
        to: impl Arg<ViewMut<T>> + 'scope,
        from: impl Arg<View<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let to = on_device(to);
        let from = on_device(from);
        self.transfer("a copy", to, from, stream, |bytes, stream| {
            // SAFETY: both ends have that many bytes, and the scope holds them.
            unsafe { calls::cuMemcpyDtoDAsync_v2(address(to), address(from), bytes, stream) }
        })
    }

    /// Queues a copy between two devices, each given with its buffer.
    ///
    /// With [peer access](crate::peer::Access) on it goes straight over their link, and otherwise
    /// through the host's memory.
    pub fn copy_peer<T: Element>(
        &self,
        (target, to): (&Gpu, impl Arg<ViewMut<T>> + 'scope),
        (source, from): (&Gpu, impl Arg<View<T>> + 'scope),
        stream: &'scope Stream,
    ) -> Result<()> {
        let to = on_device(to);
        let from = on_device(from);
        let [target, source] = [target, source].map(|gpu| gpu.home.context());
        self.transfer("a peer copy", to, from, stream, |bytes, stream| {
            // SAFETY: both ends have that many bytes, the scope holds them, and contexts are never released.
            unsafe {
                calls::cuMemcpyPeerAsync(address(to), target, address(from), source, bytes, stream)
            }
        })
    }

    /// Queues a fill with zeros.
    pub fn set_zero<T: Element>(
        &self,
        buffer: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let buffer = on_device(buffer);
        self.fill(buffer, stream, |bytes, stream| {
            // SAFETY: these are the buffer's own bytes, and the scope holds it.
            Ok(unsafe { calls::cuMemsetD8Async(address(buffer), 0, bytes, stream) }.result()?)
        })
    }

    /// Queues a fill with [`poison_value`](crate::poison_value), so that one launch's results cannot
    /// stand in for the next's.
    pub fn poison<T: Element>(
        &self,
        buffer: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let buffer = on_device(buffer);
        self.fill(buffer, stream, |_, stream| {
            // SAFETY: these are the buffer's own elements, and the scope holds it.
            unsafe { poison::fill::<T>(address(buffer), buffer.len(), stream) }
        })
    }

    fn transfer<T>(
        &self,
        work: &'static str,
        to: *const [T],
        from: *const [T],
        stream: &'scope Stream,
        call: impl FnOnce(usize, Handle) -> Status,
    ) -> Result<()> {
        ensure!(
            to.len() == from.len(),
            "{work} of {} elements into {}", from.len(), to.len();
            fix "give both ends the same length"
        );
        let uses = [use_of(from, Access::Read, work), use_of(to, Access::Overwrite, work)];
        match uses[0].bytes.len() {
            0 => Ok(()),
            bytes => self.queue(stream, &uses, |stream| {
                call(bytes, stream)
                    .result()
                    .with_context(|| format!("queueing {work} of {bytes} bytes"))
            }),
        }
    }

    fn fill<T>(
        &self,
        buffer: *const [T],
        stream: &'scope Stream,
        call: impl FnOnce(usize, Handle) -> Result<()>,
    ) -> Result<()> {
        let uses = [use_of(buffer, Access::Overwrite, "a fill")];
        match uses[0].bytes.len() {
            0 => Ok(()),
            bytes => self.queue(stream, &uses, |stream| call(bytes, stream)),
        }
    }
}

/// The address and the length of a buffer.
pub(super) fn on_device<T: Element, S: Space>(buffer: impl Arg<View<T, S>>) -> *const [T] {
    // SAFETY: the view is only asked where it is.
    let view = unsafe { buffer.into_param() };
    std::ptr::slice_from_raw_parts(view.as_ptr(), view.len())
}

fn address<T>(elements: *const [T]) -> u64 {
    elements.expose_provenance() as u64
}

#[inline(always)]
pub(super) fn use_of<T>(elements: *const [T], access: Access, work: &'static str) -> Use {
    let start = elements.addr();
    Use { bytes: start..start + elements.len() * size_of::<T>(), access, work, argument: None }
}
