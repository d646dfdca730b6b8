//! Describes a matrix to Hopper's bulk tensor copy engine.

use cuda_loader::calls;
use cust::memory::DeviceSlice;
use simt::hopper::tensor_copy::TensorMap;
use simt::mma::{Input, Swizzled};

use crate::error::{Context, Result, ensure};

/// A map of `matrix` as lines of `depth` elements, whose tiles are `tile_lines` [`Swizzled`] lines.
///
/// A line is a multiple of 16 bytes, and a tile has at most 256. What lies past an edge reads as zeros.
pub fn tensor_map<T: Input>(
    matrix: &DeviceSlice<T>,
    depth: usize,
    tile_lines: u32,
) -> Result<TensorMap> {
    const SWIZZLE_128_BYTES: u32 = 3;
    const FETCH_256_BYTES: u32 = 3;
    ensure!(
        depth > 0 && matrix.len().is_multiple_of(depth),
        "{} elements are not whole lines of {depth}",
        matrix.len()
    );
    // The engine only moves the bytes, so any type of the right size will do.
    let element = [0, 1, 2, 4][size_of::<T>().ilog2() as usize];
    let sizes = [depth, matrix.len() / depth].map(|size| size as u64);
    let stride = (depth * size_of::<T>()) as u64;
    let tile = [Swizzled::<T>::DEPTH as u32, tile_lines];
    let mut map = <TensorMap as bytemuck::Zeroable>::zeroed();
    // SAFETY: it reads two sizes, one stride and two of each for the tile, and writes one aligned map.
    let status = unsafe {
        calls::cuTensorMapEncodeTiled(
            (&raw mut map).cast(),
            element,
            2,
            matrix.as_device_ptr().as_raw(),
            sizes.as_ptr(),
            &stride,
            tile.as_ptr(),
            [1, 1].as_ptr(),
            0,
            SWIZZLE_128_BYTES,
            FETCH_256_BYTES,
            0,
        )
    };
    status
        .result()
        .with_context(|| format!("describing tiles of {tile_lines} lines of {depth} elements"))?;
    Ok(map)
}
