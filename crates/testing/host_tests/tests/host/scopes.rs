//! A scope waits however it ends, and refuses what would race.

use std::panic::{AssertUnwindSafe, catch_unwind};

use cust::memory::LockedBuffer;
use cust::prelude::*;
use host_tests::CODE;
use simt_host::ErrorKind::{InvalidArgument, Other};
use simt_host::{Error, Gpu, Result, scope};

use crate::{AT_ONCE, SLOW, assert_fails, new_stream, one_thread};

/// Queues a slow kernel that writes 7 into pinned memory, and ends the scope with `ending`.
fn end_scope(number: &mut LockedBuffer<u32>, gpu: &Gpu, ending: fn() -> Result<()>) -> Result<()> {
    let append = gpu.module(CODE)?.kernel(kernels::append_digit)?;
    let stream = new_stream()?;
    scope(|scope| {
        scope.launch(&append, one_thread(), &stream, (number, 7u32, SLOW))?;
        ending()
    })
}

#[test]
fn a_scope_waits_after_a_return_an_error_and_a_panic() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let mut number = LockedBuffer::new(&0, 1)?;

    end_scope(&mut number, &gpu, || Ok(()))?;
    assert_eq!(number[0], 7);

    assert_fails(end_scope(&mut number, &gpu, || Err(Error::other("early"))), Other, "early");
    assert_eq!(number[0], 77);

    let panicking = AssertUnwindSafe(|| end_scope(&mut number, &gpu, || panic!("on purpose")));
    assert!(catch_unwind(panicking).is_err());
    assert_eq!(number[0], 777);
    Ok(())
}

#[test]
fn events_order_streams_also_by_way_of_a_third() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let append = gpu.module(CODE)?.kernel(kernels::append_digit)?;
    let [first, second, third] = [new_stream()?, new_stream()?, new_stream()?];
    let mut number = DeviceBuffer::<u32>::zeroed(1)?;
    let mut result = [0];
    scope(|scope| {
        let number = scope.lend(&mut number);
        scope.upload(number, &[4], &first)?;
        scope.launch(&append, one_thread(), &first, (number, 2u32, SLOW))?;
        scope.wait_event(&second, &scope.record_event(&first)?)?;
        scope.wait_event(&third, &scope.record_event(&second)?)?;
        scope.download(&mut result, number, &third)
    })?;
    assert_eq!(result, [42]);
    Ok(())
}

#[test]
fn unordered_streams_cannot_share_what_one_writes() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let append = gpu.module(CODE)?.kernel(kernels::append_digit)?;
    let [first, second] = [new_stream()?, new_stream()?];
    let mut numbers = DeviceBuffer::<u32>::zeroed(2)?;
    let mut results = [9; 2];
    scope(|scope| {
        let numbers = scope.lend(&mut numbers);
        let results = scope.lend_host(&mut results);
        let too_early = scope.record_event(&first)?;
        scope.launch(&append, one_thread(), &first, (numbers.slice(0..1), 1u32, AT_ONCE))?;

        scope.wait_event(&second, &too_early)?;
        let racing = scope.download(results, numbers, &second);
        assert_fails(
            racing,
            InvalidArgument,
            "would race with argument 1 of kernel `append_digit`",
        );
        // The kernel does not have this part.
        scope.download(results.slice(1..2), numbers.slice(1..2), &second)?;

        scope.synchronize(&first)?;
        scope.download(results.slice(0..1), numbers.slice(0..1), &second)
    })?;
    assert_eq!(results, [1, 0]);
    Ok(())
}

#[test]
fn an_inner_scope_sees_the_work_of_the_outer() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let copy = gpu.module(CODE)?.kernel(kernels::copy)?;
    let [first, second] = [new_stream()?, new_stream()?];
    let mut from = DeviceBuffer::<u32>::zeroed(1)?;
    let mut to = DeviceBuffer::<u32>::zeroed(1)?;
    let racing = scope(|scope| {
        let from = scope.lend(&mut from);
        scope.set_zero(from, &first)?;
        copy.run(one_thread(), &second, (from, &mut to))
    });
    assert_fails(racing, InvalidArgument, "would race with the target of a fill");
    Ok(())
}

#[test]
fn a_launch_cannot_write_its_own_view() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let copy = gpu.module(CODE)?.kernel(kernels::copy)?;
    let stream = new_stream()?;
    let mut values = DeviceBuffer::from_slice(&[1u32, 2, 3, 4])?;
    scope(|scope| {
        let values = scope.lend(&mut values);
        let overlapping = (values.slice(0..2), values.slice(1..3));
        let refused = scope.launch(&copy, one_thread(), &stream, overlapping);
        assert_fails(refused, InvalidArgument, "are the same memory");
        scope.launch(&copy, one_thread(), &stream, (values.slice(0..2), values.slice(2..4)))
    })?;
    assert_eq!(values.as_host_vec()?, [1, 2, 1, 2]);
    Ok(())
}

#[test]
fn a_copy_between_different_lengths_and_an_unsafe_kernel_are_refused() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let stream = new_stream()?;
    let mut values = DeviceBuffer::<u32>::zeroed(2)?;
    let upload = scope(|scope| scope.upload(&mut values, &[1, 2, 3], &stream));
    assert_fails(upload, InvalidArgument, "an upload of 3 elements into 2");

    let clear_first = gpu.module(CODE)?.kernel(kernels::clear_first)?;
    let launch = clear_first.run(one_thread(), &stream, (&mut values,));
    assert_fails(launch, InvalidArgument, "is an `unsafe fn`");
    Ok(())
}
