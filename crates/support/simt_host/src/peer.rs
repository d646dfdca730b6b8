//! Devices that reach each other's memory without the host.

use cuda_loader::calls;
use cust::device::Device;
use cust::memory::DeviceSlice;
use cust::stream::Stream;
use simt::Element;

use crate::Gpu;
use crate::error::{Result, ensure};

/// What one device can do with the memory of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Whether its kernels can load and store there, once [`Access`] is on.
    pub access: bool,
    /// Whether their atomics work there.
    pub native_atomics: bool,
    /// How fast the link is among this machine's. Lower is faster.
    pub performance_rank: i32,
}

impl Link {
    /// The link from one device to a different one.
    pub fn between(from: Device, to: Device) -> Result<Self> {
        let from = from.as_raw();
        let to = to.as_raw();
        let mut access = 0;
        let ask = |attribute| {
            let mut value = 0;
            // SAFETY: it writes one integer.
            unsafe { calls::cuDeviceGetP2PAttribute(&mut value, attribute, from, to) }
                .result()
                .map(|()| value)
        };
        // SAFETY: it writes one answer.
        unsafe { calls::cuDeviceCanAccessPeer(&mut access, from, to) }.result()?;
        Ok(Self { access: access != 0, performance_rank: ask(1)?, native_atomics: ask(3)? != 0 })
    }
}

/// Fails as [`Unsupported`](crate::ErrorKind::Unsupported) unless `user` is the device `owner`, or can be its peer.
pub(crate) fn require_link(user: &Gpu, owner: Device) -> Result<()> {
    let (from, to) = (user.device().as_raw(), owner.as_raw());
    let link = || user.home.backend.enter(|| Link::between(user.device(), owner));
    ensure!(from == to || link()?.access, unsupported "device {from} cannot reach the memory of device {to}");
    Ok(())
}

/// While this lives, one device's kernels can take another's buffers as arguments.
///
/// Making and dropping it both leave the first of the two current.
pub struct Access<'a> {
    from: &'a Gpu,
    to: &'a Gpu,
}

impl<'a> Access<'a> {
    /// Turns it on, in one direction.
    pub fn enable(from: &'a Gpu, to: &'a Gpu) -> Result<Self> {
        from.make_current()?;
        // SAFETY: the peer's context is borrowed for as long as the access lasts.
        unsafe { calls::cuCtxEnablePeerAccess(to.context().as_raw().cast(), 0) }.result()?;
        Ok(Self { from, to })
    }
}

impl Drop for Access<'_> {
    fn drop(&mut self) {
        if self.from.make_current().is_ok() {
            let _ = cust::context::CurrentContext::synchronize();
            // SAFETY: the kernels that used the access have ended.
            let _ = unsafe { calls::cuCtxDisablePeerAccess(self.to.context().as_raw().cast()) };
        }
    }
}

/// Queues a copy between two devices, each given with its buffer.
///
/// The safe form is [`Scope::copy_peer`](crate::Scope::copy_peer).
///
/// # Safety
///
/// Both buffers outlive the copy, and no other work writes either or reads `to` meanwhile.
pub unsafe fn copy<T: Element>(
    (target, to): (&Gpu, &mut DeviceSlice<T>),
    (source, from): (&Gpu, &DeviceSlice<T>),
    stream: &Stream,
) -> Result<()> {
    ensure!(
        to.len() == from.len(),
        "a copy of {} elements into {}", from.len(), to.len();
        fix "give both ends the same length"
    );
    let [target, source] = [target, source].map(|gpu| gpu.context().as_raw().cast());
    let bytes = to.len() * size_of::<T>();
    let to = to.as_device_ptr().as_raw();
    let from = from.as_device_ptr().as_raw();
    // SAFETY: both have that many bytes, and the caller keeps them alive.
    Ok(unsafe {
        calls::cuMemcpyPeerAsync(to, target, from, source, bytes, stream.as_inner().cast())
    }
    .result()?)
}
