//! A kernel is found by its crate.

use cust::prelude::*;
use host_tests::{CODE, NAMESAKE_CODE, add_and_multiply};
use simt_host::ErrorKind::{InvalidArgument, NotInModule};
use simt_host::foreign::{BorrowedBuffer, BorrowedStream};
use simt_host::{Gpu, Result};

use crate::{assert_fails, new_stream};

#[test]
fn kernels_and_constants_of_one_name_in_two_crates_stay_apart() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let mut values = DeviceBuffer::from_slice(&[1, 2, 3])?;
    add_and_multiply(&gpu, &mut values, 10, 3, &new_stream()?)?;
    assert_eq!(values.as_host_vec()?, [33, 36, 39]);
    Ok(())
}

#[test]
fn a_module_refuses_what_is_of_another_crate() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let ours = gpu.module(CODE)?;
    assert_fails(ours.kernel(namesake::apply), InvalidArgument, "not that of `namesake`");
    assert_fails(ours.set_constant(namesake::OPERAND, &[1]), InvalidArgument, "`OPERAND`");
    assert_fails(gpu.module(NAMESAKE_CODE)?.kernel(kernels::copy), NotInModule, "::copy`");
    Ok(())
}

#[test]
fn a_borrowed_stream_and_buffer_are_used_and_not_freed() -> Result<()> {
    let gpu = Gpu::for_test()?;
    let stream = new_stream()?;
    let mut values = DeviceBuffer::from_slice(&[1u32, 2, 3])?;
    {
        // SAFETY: `stream` outlives this block, and nothing captures it.
        let stream = unsafe { BorrowedStream::from_raw(stream.as_inner().cast()) };
        // SAFETY: `values` has more than two elements, and is left alone in this block.
        let mut first_two = unsafe { BorrowedBuffer::from_raw(values.as_device_ptr().as_raw(), 2) };
        add_and_multiply(&gpu, &mut first_two, 0, 10, &stream)?;
    }
    add_and_multiply(&gpu, &mut values, 1, 1, &stream)?;
    assert_eq!(values.as_host_vec()?, [11, 21, 4]);
    drop(values);
    gpu.synchronize()
}
