//! The fastest kernel for products that a GPU can run, with its factors on that GPU.

use cust::device::DeviceAttribute;
use cust::prelude::*;
use gemm::{Shape, hopper};
use kernels::products::{self, WIDE};
use simt::float::F16;
use simt::{View, ViewMut};
use simt_host::{Function, LaunchConfig, Result};

use super::card::Card;
use super::factors::Factors;

type Kernel<'a> = Function<'a, (View<F16>, View<F16>, View<f32>, ViewMut<f32>, Shape)>;

pub(super) struct Multiplier<'a> {
    card: &'a Card,
    choice: Choice<'a>,
    a: DeviceBuffer<F16>,
    b: DeviceBuffer<F16>,
    /// It stands for the matrix that a GEMM adds, which these kernels do not read.
    unused: DeviceBuffer<f32>,
}

struct Choice<'a> {
    kernel: Kernel<'a>,
    config: LaunchConfig,
    shape: Shape,
    /// The operations that one multiprocessor can do with it in a cycle.
    per_clock: Option<u32>,
    needs_tensor_maps: bool,
}

impl<'a> Multiplier<'a> {
    /// Also gives the host's copy of the factors.
    pub(super) fn new(card: &'a Card) -> Result<(Self, Factors)> {
        let choice = choose(card)?;
        let factors = Factors::new(choice.shape);
        let [a, b] = factors.as_halves();
        let a = DeviceBuffer::from_slice(&a)?;
        let b = DeviceBuffer::from_slice(&b)?;
        if choice.needs_tensor_maps {
            let depth = choice.shape.depth as usize;
            let map_of = |factor| simt_host::tensor_map::<F16>(factor, depth, hopper::TILE_LINES);
            card.module()?.set_constant(products::FACTORS, &[map_of(&a)?, map_of(&b)?])?;
        }
        Ok((Self { card, choice, a, b, unused: DeviceBuffer::zeroed(1)? }, factors))
    }

    /// A buffer for a product, which starts out wrong.
    pub(super) fn new_result(&self) -> Result<DeviceBuffer<f32>> {
        let Shape { rows, columns, .. } = self.choice.shape;
        simt_host::poisoned(rows as usize * columns as usize)
    }

    /// The multiplications and additions in one product.
    pub(super) fn operations(&self) -> f64 {
        let Shape { rows, columns, depth } = self.choice.shape;
        2.0 * f64::from(rows) * f64::from(columns) * f64::from(depth)
    }

    pub(super) fn operations_per_clock(&self) -> Option<u32> {
        self.choice.per_clock
    }

    /// Queues one product in the card's stream.
    ///
    /// # Safety
    ///
    /// `d` is a [`new_result`](Self::new_result). It and `self` live until the stream has been waited
    /// for, and no other stream uses it meanwhile.
    pub(super) unsafe fn queue(&self, d: impl simt_host::Arg<ViewMut<f32>>) -> Result<()> {
        let Choice { kernel, config, shape, .. } = &self.choice;
        let arguments = (&self.a, &self.b, &self.unused, d, *shape);
        // SAFETY: the caller's promise. Hopper's kernel has its own launch, and the maps of this A and B.
        unsafe { kernel.launch(*config, &self.card.stream, arguments) }
    }
}

fn choose(card: &Card) -> Result<Choice<'_>> {
    let module = card.module()?;
    let small = Shape { rows: 256, columns: 256, depth: 64 };
    let shape = card.size(Shape { rows: 4096, columns: 4096, depth: 8192 }, small);
    let plain = |kernel, config, shape| Choice {
        kernel,
        config,
        shape,
        per_clock: None,
        needs_tensor_maps: false,
    };

    if let Some(kernel) = module.try_kernel(products::warpgroups)? {
        kernel.allow_most_shared_bytes()?;
        let multiprocessors = card.device().get_attribute(DeviceAttribute::MultiprocessorCount)?;
        let config = hopper::config(multiprocessors as u32);
        return Ok(Choice {
            per_clock: Some(4096),
            needs_tensor_maps: true,
            ..plain(kernel, config, shape)
        });
    }
    if let Some(kernel) = module.try_kernel(products::pipelined)? {
        let config = gemm::pipelined_config::<F16, WIDE>(shape, kernel.allow_most_shared_bytes()?);
        // Each other SM is also that of a GeForce, whose tensor cores are the slowest of its family.
        let per_clock = if matches!(card.gpu.sm(), 80 | 90 | 100 | 103) { 2048 } else { 512 };
        return Ok(Choice { per_clock: Some(per_clock), ..plain(kernel, config, shape) });
    }
    // Some cards of sm_75 only imitate tensor cores, so there is no telling their rate.
    if let Some(kernel) = module.try_kernel(products::staged)? {
        return Ok(plain(kernel, gemm::staged_config::<F16, WIDE>(shape), shape));
    }
    let shape = card.size(Shape { rows: 1024, columns: 1024, depth: 1024 }, small);
    let config = LaunchConfig::new((shape.columns / 16, shape.rows / 16), (16, 16));
    Ok(plain(module.kernel(products::scalar)?, config, shape))
}
