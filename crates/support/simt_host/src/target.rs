//! Which device to open.

use std::env;

use cuda_loader::{Inventory, Unavailable};

use crate::{CpuConfig, Error, ErrorKind, Result};

const TEST_VARIABLE: &str = "SIMT_TEST_DEVICE";

/// A device for [`Gpu::open`](crate::Gpu::open).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Target {
    /// The GPU of this number, from 0.
    Gpu(u32),
    /// A new CPU device with these settings. It shares nothing with any other.
    Cpu(CpuConfig),
}

impl Target {
    /// The CPU device, with its default settings.
    pub fn cpu() -> Self {
        Self::Cpu(CpuConfig::default())
    }

    /// GPU 0 if there is one, and otherwise the CPU device.
    ///
    /// A driver that is installed and does not work is an error when opened, and not a slow run.
    pub fn best() -> Self {
        match Inventory::take() {
            Err(Unavailable::NoDriver | Unavailable::NoGpu) => Self::cpu(),
            _ => Self::Gpu(0),
        }
    }

    /// The CPU device with `config`, unless `SIMT_TEST_DEVICE` is `gpu` or a GPU's number.
    pub fn for_test(config: CpuConfig) -> Result<Self> {
        Self::named(&env::var_os(TEST_VARIABLE).unwrap_or_default().to_string_lossy(), config)
    }

    fn named(name: &str, config: CpuConfig) -> Result<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "" | "cpu" => Ok(Self::Cpu(config)),
            "gpu" => Ok(Self::Gpu(0)),
            other => other.parse().map(Self::Gpu).map_err(|_| {
                Error::new(ErrorKind::InvalidArgument, format!("{TEST_VARIABLE} is {name:?}"))
                    .with_fix("set it to `gpu`, a GPU's number, or `cpu`")
            }),
        }
    }
}

#[test]
fn the_test_variable_names_a_device_or_is_refused() {
    let named = |name| Target::named(name, CpuConfig::default());
    assert!(matches!(named(""), Ok(Target::Cpu(_))));
    assert!(matches!(named("CPU"), Ok(Target::Cpu(_))));
    assert!(matches!(named(" Gpu\r"), Ok(Target::Gpu(0))));
    assert!(matches!(named("3"), Ok(Target::Gpu(3))));
    assert!(named("cuda").unwrap_err().to_string().contains("set it to `gpu`"));
}
