//! [`simt_host::peer`], with errors of `anyhow`.

use anyhow::Result;
use cust::device::Device;
use cust::memory::DeviceSlice;
use cust::stream::Stream;
use simt::Element;
use simt_host::peer;

use crate::Gpu;
use crate::failure::lift;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    pub access: bool,
    pub native_atomics: bool,
    pub performance_rank: i32,
}

impl Link {
    pub fn between(from: Device, to: Device) -> Result<Self> {
        let peer::Link { access, native_atomics, performance_rank, .. } =
            peer::Link::between(from, to).map_err(lift)?;
        Ok(Self { access, native_atomics, performance_rank })
    }
}

wrapper!(Access ['a] ['a]: peer::Access<'a>);

impl<'a> Access<'a> {
    pub fn enable(from: &'a Gpu, to: &'a Gpu) -> Result<Self> {
        peer::Access::enable(from, to).map(Self).map_err(lift)
    }
}

pub unsafe fn copy<T: Element>(
    (target, to): (&Gpu, &mut DeviceSlice<T>),
    (source, from): (&Gpu, &DeviceSlice<T>),
    stream: &Stream,
) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe { peer::copy((target, to), (source, from), stream) }.map_err(lift)
}
