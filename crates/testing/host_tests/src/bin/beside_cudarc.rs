//! Rust kernels inside a program that already uses CUDA, through cudarc. It needs a GPU.
//!
//! cudarc owns the context, the stream and the memory. `simt_host` borrows them, and frees nothing.

use std::error::Error;
use std::process::ExitCode;

use cudarc::driver::{CudaContext, CudaSlice, CudaStream, DevicePtrMut};
use simt_host::foreign::{BorrowedBuffer, BorrowedStream};
use simt_host::{Gpu, Target};

const LEN: u32 = 1 << 20;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    // cudarc panics where there is no driver, so ask first.
    if !matches!(Target::best(), Target::Gpu(_)) {
        println!("WAIVED: cudarc needs a GPU");
        return Ok(ExitCode::from(2));
    }

    // 1. The program as it was: cudarc opens the device, and queues an upload.
    let context = CudaContext::new(0)?;
    let stream = context.new_stream()?;
    let input: Vec<u32> = (0..LEN).collect();
    let mut values = stream.clone_htod(&input)?;

    // 2. Our kernels follow in the same stream, on the same memory.
    run_our_kernels(&stream, &mut values)?;

    // 3. All that cudarc made still works, although our `Gpu` is gone.
    let copy = stream.clone_dtod(&values)?;
    let output = stream.clone_dtoh(&copy)?;
    stream.synchronize()?;

    if !output.into_iter().eq((0..LEN).map(|value| (value + 5) * 3)) {
        return Err("the values are wrong".into());
    }
    println!("PASSED: all {LEN} values are right, in cudarc's stream and memory");
    Ok(ExitCode::SUCCESS)
}

fn run_our_kernels(stream: &CudaStream, values: &mut CudaSlice<u32>) -> simt_host::Result<()> {
    // This takes the device's primary context, which is the one that cudarc uses.
    let gpu = Gpu::open(Target::Gpu(0))?;
    let len = values.len();
    let (address, _in_use) = values.device_ptr_mut(stream);

    // SAFETY: `stream` is borrowed for longer, and nothing captures it.
    let stream = unsafe { BorrowedStream::from_raw(stream.cu_stream().cast()) };
    // SAFETY: `values` is borrowed for longer, and cudarc's upload is earlier in the same stream.
    let mut values = unsafe { BorrowedBuffer::<u32>::from_raw(address, len) };
    host_tests::add_and_multiply(&gpu, &mut values, 5, 3, &stream)
}
