//! What only the real library can show, beyond what the samples check.

use cust::prelude::*;
use simt_host::{ErrorKind, Gpu, Result, Target, scope};

use super::{Blas, Gemm, Gemv, Matrix};

fn new_stream() -> Result<Stream> {
    Ok(Stream::new(StreamFlags::DEFAULT, None)?)
}

#[test]
#[ignore = "it needs a GPU"]
fn transposes_and_leading_dimensions_mean_what_they_say() -> Result<()> {
    let blas = Blas::new(&Gpu::open(Target::Gpu(0))?)?;
    let stream = new_stream()?;
    let padded = DeviceBuffer::from_slice(&[1.0, 2.0, 3.0, f64::NAN, 4.0, 5.0, 6.0])?;
    let x = DeviceBuffer::from_slice(&[1.0, 0.0, 10.0])?;
    let mut gram = simt_host::poisoned::<f64>(4)?;
    let mut y = simt_host::poisoned::<f64>(2)?;
    scope(|scope| {
        let b = Matrix::new(&padded, 3, 2).with_leading_dimension(4);
        let a = b.transposed();
        let c = Matrix::new(&mut gram, 2, 2);
        blas.gemm(scope, Gemm { alpha: 1.0, a, b, beta: 0.0, c }, &stream)?;
        blas.gemv(scope, Gemv { alpha: 1.0, a, x: &x, beta: 0.0, y: &mut y }, &stream)
    })?;
    assert_eq!(gram.as_host_vec()?, [14.0, 32.0, 32.0, 77.0]);
    assert_eq!(y.as_host_vec()?, [31.0, 64.0]);
    Ok(())
}

#[test]
#[ignore = "it needs a GPU"]
fn misuse_is_refused_and_leaves_the_handle_working() -> Result<()> {
    let gpu = Gpu::open(Target::Gpu(0))?;
    let blas = Blas::new(&gpu)?;
    let first = new_stream()?;
    let second = new_stream()?;
    let mut values = DeviceBuffer::from_slice(&[1.0f32, 2.0, 3.0, 4.0])?;

    let _cpu = Gpu::open(Target::cpu())?;
    let cpu_stream = std::mem::ManuallyDrop::new(new_stream()?);
    let mut double = |stream| scope(|scope| blas.scal(scope, 2.0f32, &mut values, stream));
    assert!(double(&first).unwrap_err().to_string().contains("not current"));
    gpu.make_current()?;
    assert!(double(&cpu_stream).is_err());

    let product: f32 = scope(|scope| {
        let all = scope.lend(&mut values);
        blas.scal(scope, 2.0f32, all, &first)?;
        for refused in [
            blas.scal(scope, 2.0f32, all, &second),
            blas.axpy(scope, 1.0f32, all, all, &first),
            blas.axpy(scope, 1.0f32, all.slice(0..1), all.slice(1..4), &first),
        ] {
            assert_eq!(refused.unwrap_err().kind(), ErrorKind::InvalidArgument);
        }
        blas.dot(scope, all, all, &first)
    })?;
    assert_eq!(product, 120.0);
    Ok(())
}
