//! Attributes, limits, timers, callbacks and the linker.

use std::time::Duration;

use anyhow::Result;
use cust::context::ResourceLimit;
use cust::device::Device;
use cust::stream::Stream;
use simt_host::{DriverError, Linked};

use crate::failure::lift;

macro_rules! attributes {
    ($($name:ident)*) => {
        /// [`simt_host::Attribute`], with errors of `anyhow`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Attribute {
            $($name = simt_host::Attribute::$name as isize,)*
        }

        impl Attribute {
            pub fn of(self, device: Device) -> Result<i32> {
                match self {
                    $(Self::$name => simt_host::Attribute::$name.of(device).map_err(lift),)*
                }
            }
        }
    };
}

attributes! {
    CooperativeLaunch MaxSharedMemoryPerBlockOptIn HostRegisterSupported MaxBlocksPerMultiprocessor
    MaxPersistingL2CacheSize MaxAccessPolicyWindowSize ReservedSharedMemoryPerBlock
    MemoryPoolsSupported ClusterLaunch IpcEventSupported MpsEnabled
}

/// See [`simt_host::raise_limit`].
pub fn raise_limit(limit: ResourceLimit, needed: usize) -> Result<usize> {
    simt_host::raise_limit(limit, needed).map_err(lift)
}

/// See [`simt_host::require_driver`]. Its error waives the sample.
pub fn require_driver(version: (i32, i32), feature: &str) -> Result<()> {
    simt_host::require_driver(version, feature).map_err(lift)
}

/// See [`simt_host::on_completion`]. A panic in the callback fails the sample.
pub fn on_completion<F>(stream: &Stream, callback: F) -> Result<()>
where
    F: FnOnce(Result<(), DriverError>) + Send + 'static,
{
    simt_host::on_completion(stream, callback).map_err(lift)
}

wrapper!(Timer ['a] ['a]: simt_host::Timer<'a>);

impl<'a> Timer<'a> {
    pub fn new(stream: &'a Stream) -> Self {
        Self(simt_host::Timer::new(stream))
    }

    pub fn time<E: Into<anyhow::Error>>(
        &mut self,
        queue: impl FnOnce() -> Result<(), E>,
    ) -> Result<()> {
        self.0.time(|| -> Result<()> { queue().map_err(Into::into) }).map_err(lift)
    }

    pub fn sorted(&self) -> Result<Vec<Duration>> {
        self.0.sorted().map_err(lift)
    }

    pub fn median(&self) -> Result<Duration> {
        self.0.median().map_err(lift)
    }
}

wrapper!(Linker [] []: simt_host::Linker);

impl Linker {
    pub fn new(max_registers: Option<u32>) -> Result<Self> {
        simt_host::Linker::new(max_registers).map(Self).map_err(lift)
    }

    pub fn add_ptx(&mut self, name: &str, ptx: &str) -> Result<()> {
        self.0.add_ptx(name, ptx).map_err(lift)
    }

    pub fn add_library(&mut self, name: &str, library: &[u8]) -> Result<()> {
        self.0.add_library(name, library).map_err(lift)
    }

    pub fn finish(self) -> Result<Linked> {
        self.0.finish().map_err(lift)
    }
}
