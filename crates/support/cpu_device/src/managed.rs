//! Managed memory. Host and devices share one memory here, so hints are checked and move nothing.

use cuda_loader::calls::Handle;
use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::Origin;

use crate::CpuDriver;
use crate::transfer::When;

const ATTACH_GLOBAL: u32 = 1;
const ATTACH_HOST: u32 = 2;

/// Stands for the host where a hint takes a device.
const HOST: i32 = -1;

impl CpuDriver {
    /// It counts against the current device's memory, and every device can use it.
    pub(crate) fn allocate_managed(&self, bytes: usize, flags: u32) -> Result<usize, Refusal> {
        let owner = self.current()?;
        if ![ATTACH_GLOBAL, ATTACH_HOST].contains(&flags) {
            return Err(Code::INVALID_VALUE.into());
        }
        let address = owner.allocate(bytes, Origin::Managed)?;
        for device in self.devices.iter().filter(|device| device.number != owner.number) {
            device.machine.memory.map(address..address + bytes);
        }
        Ok(address)
    }

    pub(crate) fn prefetch(&self, address: usize, len: usize, to: i32, stream: Handle) -> Outcome {
        let stream = self.stream_for(When::In(stream))?;
        self.check_managed("a prefetch", address, len)?;
        self.check_processor(to)?;
        stream.submit(|| ());
        Ok(())
    }

    pub(crate) fn advise(&self, address: usize, len: usize, advice: u32, device: i32) -> Outcome {
        self.current()?;
        self.check_managed("advice on a range", address, len)?;
        match advice {
            // Read-mostly on and off, and no preferred location. These ignore the device.
            1 | 2 | 4 => Ok(()),
            // A preferred location, and accessed-by on and off.
            3 | 5 | 6 => self.check_processor(device),
            _ => Err(Code::INVALID_VALUE.into()),
        }
    }

    fn check_managed(&self, what: &str, address: usize, len: usize) -> Outcome {
        if len == 0 {
            return Err(Code::INVALID_VALUE.into());
        }
        if self.operand(what, address, len)?.origin() != Origin::Managed {
            let problem = format_args!("{what} of memory that is not managed");
            return Err(self.misuse(problem, "allocate it as a `UnifiedBuffer`"));
        }
        Ok(())
    }

    fn check_processor(&self, number: i32) -> Outcome {
        if number == HOST { Ok(()) } else { self.device(number).map(drop) }
    }
}
