//! Matrix products that take the GPU less time than their calls take the host, through the safe wrapper
//! and from C++. They are the wrappers' worst case.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use batch_cublas::{ALPHA, BETA, Products, Way};
use cuda_libraries::cublas::{Blas, Gemm, Matrix};
use cust::prelude::*;
use harness::{Gpu, Sample, poisoned};
use matrix_trial::{Order, Product};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row, Size};

static BASELINE: Baseline =
    Baseline::new(include_str!("../../baselines/small_products.cu"), &["-lcublas"]);

type Call = unsafe extern "C" fn(*const RawProducts) -> i32;
type Repeat = unsafe extern "C" fn(*const RawProducts, i32) -> i32;
type Release = unsafe extern "C" fn() -> i32;

/// `batch_cublas`'s default products, in each of its ways.
pub(crate) fn batch(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(Sample::without_kernels("bench"), device, "the same in CUDA C++")?;
    let ways = [
        ("batch_cublas_loop", Way::Loop, "in_a_loop"),
        ("batch_cublas_streams", Way::Streams, "in_streams"),
        ("batch_cublas_batched", Way::Batched, "batched"),
    ];
    ways.into_iter()
        .map(|(case, way, function)| in_one_way(&contest, case, way, function))
        .collect()
}

fn in_one_way(contest: &Contest, case: &'static str, way: Way, function: &str) -> Result<Row> {
    const SHAPE: [usize; 3] = [128; 3];
    const FACTORS: [f32; 2] = [ALPHA, BETA];
    let gpu = &contest.gpu;
    // SAFETY: each of the three has this type in the source.
    let multiply: Call = unsafe { BASELINE.function(function, gpu) }?;
    let size = contest.fit(10, |count| count * Product::<f32>::bytes(SHAPE))?;
    let product = Product::<f32>::random(SHAPE, size.actual, Order::ColumnMajor);
    let blas = Blas::new(gpu)?;
    let mut ours = Products::upload(&product, SHAPE, size.actual)?;
    let mut theirs = TheirProducts::upload(gpu, &product, SHAPE, size.actual, FACTORS)?;

    let raw = theirs.raw;
    // SAFETY: `theirs` holds all that `raw` points to, and the call waits for its work.
    let in_cpp = || succeeded(unsafe { multiply(&raw) });
    let row = contest.time_on_host(case, size, || Ok(ours.multiply(&blas, way)?), in_cpp)?;

    // Each run took in the results of the one before, so a run from the start is checked.
    ours.c.copy_from(&product.c)?;
    theirs.c.copy_from(&product.c)?;
    ours.multiply(&blas, way)?;
    in_cpp()?;
    check(&product, FACTORS, &ours.c, &theirs.c)?;
    Ok(row)
}

/// `matrix_mul_cublas`'s default product, as many times as the sample queues it between two events.
pub(crate) fn repeated(device: u32) -> Result<Vec<Row>> {
    // The sample swaps its operands, so this is the shape that cuBLAS sees.
    const SHAPE: [usize; 3] = [320, 640, 480];
    const FACTORS: [f32; 2] = [1.0, 0.0];
    let contest = Contest::new(Sample::without_kernels("bench"), device, "the same in CUDA C++")?;
    let Contest { gpu, stream, .. } = &contest;
    // SAFETY: this is its type in the source.
    let repeat: Repeat = unsafe { BASELINE.function("repeat_the_first", gpu) }?;
    let times = Size::calls(30);
    let product = Product::<f32>::random(SHAPE, 1, Order::ColumnMajor);
    let blas = Blas::new(gpu)?;
    let [m, n, k] = SHAPE;
    let [alpha, beta] = FACTORS;
    let a = DeviceBuffer::from_slice(&product.a)?;
    let b = DeviceBuffer::from_slice(&product.b)?;
    let mut ours = poisoned::<f32>(m * n)?;
    let theirs = TheirProducts::upload(gpu, &product, SHAPE, 1, FACTORS)?;

    let in_rust = || {
        Ok(simt_host::scope(|scope| {
            let a = Matrix::new(&a, m, k);
            let b = Matrix::new(&b, k, n);
            let c = Matrix::new(scope.lend(&mut ours), m, n);
            let gemm = Gemm { alpha, a, b, beta, c };
            (0..times.actual).try_for_each(|_| blas.gemm(scope, gemm, stream))
        })?)
    };
    // SAFETY: `theirs` holds all that `raw` points to, and the call waits for its work.
    let in_cpp = || succeeded(unsafe { repeat(&theirs.raw, times.actual as i32) });
    let row = contest.time_on_host("matrix_mul_cublas", times, in_rust, in_cpp)?;
    check(&product, FACTORS, &ours, &theirs.c)?;
    Ok(vec![row])
}

fn check(
    product: &Product<f32>,
    factors: [f32; 2],
    ours: &DeviceBuffer<f32>,
    theirs: &DeviceBuffer<f32>,
) -> Result<()> {
    for (whose, result) in [("our", ours), ("the baseline's", theirs)] {
        let result = result.as_host_vec()?;
        let is_right = product.verdicts(factors, &result).all(|verdict| verdict.is_ok());
        ensure!(is_right, "{whose} output is wrong");
    }
    Ok(())
}

/// `Products` in the source.
#[derive(Clone, Copy)]
#[repr(C)]
struct RawProducts {
    shape: [i32; 3],
    count: i32,
    factors: [f32; 2],
    matrices: [u64; 3],
    pointers: [u64; 3],
    streams: *const *mut c_void,
}

/// The baseline's handle of cuBLAS, and all that its products point to. There is one at a time.
struct TheirProducts {
    raw: RawProducts,
    c: DeviceBuffer<f32>,
    release: Release,
    _inputs: [DeviceBuffer<f32>; 2],
    _pointers: [DeviceBuffer<u64>; 3],
    _streams: Vec<Stream>,
    _handles: Vec<*mut c_void>,
}

impl TheirProducts {
    fn upload(
        gpu: &Gpu,
        product: &Product<f32>,
        shape: [usize; 3],
        count: usize,
        factors: [f32; 2],
    ) -> Result<Self> {
        // SAFETY: these are their types in the source.
        let (prepare, release): (Call, Release) =
            unsafe { (BASELINE.function("prepare", gpu)?, BASELINE.function("release", gpu)?) };
        let a = DeviceBuffer::from_slice(&product.a)?;
        let b = DeviceBuffer::from_slice(&product.b)?;
        let c = DeviceBuffer::from_slice(&product.c)?;
        let pointers = [starts(&a, count)?, starts(&b, count)?, starts(&c, count)?];
        let new_stream = |_| Stream::new(StreamFlags::DEFAULT, None);
        let streams = (0..count).map(new_stream).collect::<Result<Vec<_>, _>>()?;
        let handles: Vec<_> = streams.iter().map(handle).collect();
        let raw = RawProducts {
            shape: shape.map(|side| side as i32),
            count: count as i32,
            factors,
            matrices: [&a, &b, &c].map(|matrices| address(matrices)),
            pointers: pointers.each_ref().map(|pointers| address(pointers)),
            streams: handles.as_ptr(),
        };
        // SAFETY: it reads the first stream, which outlives the handle that it makes.
        succeeded(unsafe { prepare(&raw) })?;
        Ok(Self {
            raw,
            c,
            release,
            _inputs: [a, b],
            _pointers: pointers,
            _streams: streams,
            _handles: handles,
        })
    }
}

impl Drop for TheirProducts {
    fn drop(&mut self) {
        // SAFETY: `prepare` made the handle, and every call has waited for its work.
        unsafe { (self.release)() };
    }
}

/// The address of each of the `count` matrices in a buffer.
fn starts(matrices: &DeviceBuffer<f32>, count: usize) -> Result<DeviceBuffer<u64>> {
    let len = matrices.len() / count;
    let starts: Vec<_> = (0..count).map(|i| address(&matrices.index(i * len..))).collect();
    Ok(DeviceBuffer::from_slice(&starts)?)
}
