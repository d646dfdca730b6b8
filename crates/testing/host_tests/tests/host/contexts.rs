//! A context can be pushed on any thread, and popping it leaves the thread as it was.

use std::thread;

use cust::prelude::*;
use simt_host::ErrorKind::NoDevice;
use simt_host::{Gpu, Result, Target};

use crate::{append_on, assert_fails, new_stream, two_devices};

#[test]
fn a_thread_has_a_device_only_between_the_push_and_the_pop() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let mut numbers = DeviceBuffer::from_slice(&[1, 2])?;
    let work = || {
        assert!(!gpu.is_current());
        let pushed = gpu.push_current()?;
        assert!(gpu.is_current());
        append_on(&gpu, &mut numbers, 7)?;
        pushed.pop()?;
        assert!(!gpu.is_current());
        assert_fails(new_stream(), NoDevice, "`make_current`");
        Ok(())
    };
    let done: Result<()> = thread::scope(|scope| scope.spawn(work).join().unwrap());
    done?;
    assert_eq!(numbers.as_host_vec()?, [17, 27]);
    Ok(())
}

#[test]
fn pushes_nest_across_devices_and_drivers() -> Result<()> {
    let (first, second) = two_devices()?;
    let base = Gpu::for_test()?;
    let current = || [&first, &second, &base].map(Gpu::is_current);

    let outer = first.push_current()?;
    assert_eq!(current(), [true, false, false]);
    let inner = second.push_current()?;
    assert_eq!(current(), [false, true, false]);
    drop(inner);
    assert_eq!(current(), [true, false, false]);
    outer.pop()?;
    assert_eq!(current(), [false, false, true]);
    Ok(())
}

#[test]
fn a_panic_pops_too() -> Result<()> {
    let other = Gpu::open(Target::cpu())?;
    let base = Gpu::for_test()?;
    let panicked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let _pushed = other.push_current();
        panic!("on purpose");
    }));
    assert!(panicked.is_err() && base.is_current());
    Ok(())
}
