//! The driver's side: the order of streams, and the code with which each misuse is refused.

use std::sync::mpsc;

use cuda_loader::Code;
use cust::error::CudaError;
use cust::memory::{AsyncCopyDestination, LockedBuffer};
use cust::prelude::*;
use cust::stream::StreamWaitEventFlags;
use harness::{DriverError, LaunchConfig, Result, poisoned};
use kernels::{blocks, launches, memory};

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    ordering(suite)?;
    if suite.provokes_errors {
        refusals(suite)?;
    }
    Ok(())
}

/// Two streams append digits in turn, ordered only by an event. The fill before and the download after
/// are in the default stream, which synchronises with both implicitly.
fn ordering(suite: &mut Suite<'_>) -> Result<()> {
    let append = suite.gpu.kernel(launches::append_digit)?;
    let one = LaunchConfig::new(1, 1);
    let first = &suite.stream;
    let second = Stream::new(StreamFlags::DEFAULT, None)?;
    let digits = DeviceBuffer::from_slice(&[1u32, 2, 3])?;
    let mut number = poisoned::<u32>(1)?;
    let mut early = LockedBuffer::new(&0, 1)?;
    let event = Event::new(EventFlags::DISABLE_TIMING)?;
    let (sender, receiver) = mpsc::channel();

    number.set_32(9)?;
    // SAFETY: all three buffers live, and `early` is not read, until the download at the end.
    unsafe {
        append.launch(one, first, (&digits, 0u32, &mut number))?;
        event.record(first)?;
        second.wait_event(event, StreamWaitEventFlags::DEFAULT)?;
        append.launch(one, &second, (&digits, 1u32, &mut number))?;
        number.async_copy_to(&mut early, &second)?;
        harness::on_completion(&second, move |status| _ = sender.send(status))?;
        append.launch(one, &second, (&digits, 2u32, &mut number))?;
    }
    let late = number.as_host_vec()?[0];
    suite.report.check_eq(
        "streams, events and callbacks keep their order",
        (early[0], receiver.try_recv(), late),
        (912, Ok(Ok(())), 9123),
    );
    Ok(())
}

fn refusals(suite: &mut Suite<'_>) -> Result<()> {
    let dynamic = suite.gpu.kernel(memory::dynamic_shared)?;
    let ring = suite.gpu.kernel(blocks::grid_ring)?;
    let mut out = poisoned::<u32>(0)?;
    let code = |result: Result<()>| {
        result.err().and_then(|error| error.downcast_ref().map(DriverError::code))
    };
    let config = LaunchConfig::new;
    let too_much = [
        config(0, 1),
        config(1, 0),
        config(1, 1025),
        config(1 << 31, 1),
        LaunchConfig::new((1, 65_536), 1),
        LaunchConfig::new(1, (1, 1, 65)),
        LaunchConfig::new(1, (33, 32)),
        config(1, 1).with_shared_bytes(300 << 10),
    ];
    // SAFETY: the kernel would check its indices against an empty view.
    let codes =
        too_much.map(|config| code(unsafe { dynamic.launch(config, &suite.stream, (&mut out,)) }));
    suite.report.check_each("launches past a limit", &codes, |_| Some(Code::INVALID_VALUE));

    let one_too_many = config(ring.resident_blocks(256, 0)? + 1, 256);
    // SAFETY: as above, with no rounds to wait in.
    let refusal =
        code(unsafe { ring.launch_cooperative(one_too_many, &suite.stream, (0u32, &mut out)) });
    suite.report.check_eq(
        "a cooperative grid too large",
        refusal,
        Some(Code::COOPERATIVE_LAUNCH_TOO_LARGE),
    );

    let unused = Event::new(EventFlags::DEFAULT)?;
    let untimed = Event::new(EventFlags::DISABLE_TIMING)?;
    untimed.record(&suite.stream)?;
    untimed.synchronize()?;
    let errors = [
        (
            poisoned::<u8>(1 << 50).err().and_then(|error| error.downcast().ok()),
            CudaError::OutOfMemory,
        ),
        (Device::get_device(Device::num_devices()?).err(), CudaError::InvalidDevice),
        (unused.elapsed(&unused).err(), CudaError::InvalidHandle),
        (untimed.elapsed(&untimed).err(), CudaError::InvalidHandle),
        (
            std::thread::spawn(|| cust::memory::mem_get_info().err()).join().unwrap_or_default(),
            CudaError::InvalidContext,
        ),
    ];
    suite
        .report
        .check_each("other misuse", &errors.map(|(actual, _)| actual), |i| Some(errors[i].1));
    Ok(())
}
