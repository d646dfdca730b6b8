//! What the kinds of transform share: shapes, plans, and the checks of their buffers.

use std::ffi::c_void;

use cust::stream::Stream;
use simt_host::foreign::Call;
use simt_host::{Gpu, Result};

use super::Direction;
use super::sys::{self, Kind, cufftHandle};
use crate::error::{int, require};
use crate::handle::{Owned, Placement};
use crate::workspace::Workspace;
use crate::{Library, Real};

/// One to three sides, none of them zero.
pub(super) struct Shape {
    pub(super) sides: Vec<i32>,
    pub(super) len: usize,
}

impl Shape {
    pub(super) fn new(sides: &[usize]) -> Result<Self> {
        require!(
            (1..=3).contains(&sides.len()) && !sides.contains(&0),
            "cuFFT has no transform of the shape {sides:?}"; fix "give one to three sides of at least 1"
        );
        let len = sides.iter().fold(1, |len, &side| side.saturating_mul(len));
        int(len, "the number of elements")?;
        Ok(Self { sides: sides.iter().map(|&side| side as i32).collect(), len })
    }

    /// Has cuFFT choose its kernels for one array of this shape.
    ///
    /// # Safety
    ///
    /// `bytes` has an element for each of the plan's GPUs.
    pub(super) unsafe fn plan(
        &self,
        plan: cufftHandle,
        kind: Kind,
        bytes: *mut usize,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.sides[..] {
                [len] => sys::cufftMakePlan1d(plan, len, kind, 1, bytes),
                [rows, columns] => sys::cufftMakePlan2d(plan, rows, columns, kind, bytes),
                [z, y, x] => sys::cufftMakePlan3d(plan, z, y, x, kind, bytes),
                _ => unreachable!("a shape has one to three sides"),
            }
        }
    }
}

/// A plan on one GPU. Its work area is ours, so that a race on it is refused like any other.
pub(super) struct Plan {
    handle: Owned<cufftHandle>,
    placement: Placement,
    work_area: Workspace,
}

impl Plan {
    /// A plan for one array.
    pub(super) fn basic(gpu: &Gpu, shape: &Shape, kind: Kind) -> Result<Self> {
        // SAFETY: the plan has one GPU.
        Self::new(gpu, |plan, bytes| unsafe { shape.plan(plan, kind, bytes) })
    }

    /// `make` plans a transform, and writes how many bytes its work area needs.
    pub(super) fn new(
        gpu: &Gpu,
        make: impl FnOnce(cufftHandle, &mut usize) -> Result<()>,
    ) -> Result<Self> {
        let placement = Placement::on(gpu, Library::Cufft)?;
        let handle = empty_plan()?;
        // SAFETY: it only changes the plan's state.
        unsafe { sys::cufftSetAutoAllocation(handle.raw(), 0) }?;
        let mut bytes = 0;
        make(handle.raw(), &mut bytes)?;
        let work_area = Workspace::new(bytes)?;
        // SAFETY: it has the size that was asked for, and is dropped after the plan.
        unsafe { sys::cufftSetWorkArea(handle.raw(), work_area.start()) }?;
        Ok(Self { handle, placement, work_area })
    }

    /// # Safety
    ///
    /// `call` has both buffers, and each has the type and the length that the plan was made for.
    pub(super) unsafe fn execute<'scope>(
        &'scope self,
        mut call: Call<'scope, '_>,
        direction: Direction,
        [input, output]: [*mut c_void; 2],
        stream: &'scope Stream,
    ) -> Result<()> {
        let plan = self.handle.raw();
        self.work_area.lend_to(&mut call);
        // SAFETY: the stream is borrowed for as long as work is queued in it.
        let set_stream = |stream| unsafe { sys::cufftSetStream(plan, stream) };
        // SAFETY: the caller's promise.
        let submit = || unsafe { sys::cufftXtExec(plan, input, output, direction as i32) };
        self.placement.queue(call, stream, set_stream, submit)
    }
}

pub(super) fn empty_plan() -> Result<Owned<cufftHandle>> {
    // SAFETY: the one function writes a plan, and the other destroys it.
    unsafe { Owned::new(|new| sys::cufftCreate(new), sys::cufftDestroy) }
}

/// The first if `T` is `f32`, and the second if it is `f64`.
pub(super) fn by_precision<T: Real, Choice>(single: Choice, double: Choice) -> Choice {
    if size_of::<T>() == size_of::<f32>() { single } else { double }
}

/// The start of a buffer that must hold `numbers` of `T`, where a complex number counts as two.
pub(super) fn start_of<T: Real, E>(
    name: &str,
    buffer: *const [E],
    numbers: usize,
) -> Result<*mut c_void> {
    let wanted = numbers * size_of::<T>() / size_of::<E>();
    require!(
        buffer.len() == wanted,
        "the {name} has {} elements, and the plan is for {wanted}", buffer.len();
        fix "give a buffer of the plan's size"
    );
    require!(
        buffer.addr().is_multiple_of(2 * size_of::<T>()),
        "the {name} is not aligned as a complex number is"; fix "start its slice at an even element"
    );
    Ok(buffer.cast_mut().cast())
}

/// cuFFT takes equal addresses to mean a transform in place, whose real rows are padded.
pub(super) fn require_apart<A, B>(input: *const [A], output: *const [B]) -> Result<()> {
    let input_end = input.addr() + input.len() * size_of::<A>();
    let output_end = output.addr() + output.len() * size_of::<B>();
    require!(
        input_end <= output.addr() || output_end <= input.addr(),
        "the transform's input and output overlap"; fix "give two buffers, or use `in_place`"
    );
    Ok(())
}

#[test]
fn a_shape_that_cufft_cannot_plan_is_refused() {
    assert_eq!(Shape::new(&[3, 5, 7]).unwrap().len, 105);
    for sides in [&[][..], &[0], &[4, 0], &[2; 4], &[1 << 31], &[usize::MAX, 2]] {
        assert_eq!(Shape::new(sides).err().unwrap().kind(), simt_host::ErrorKind::InvalidArgument);
    }
}

#[test]
fn a_buffer_of_another_length_or_out_of_line_or_overlapping_is_refused() {
    let pairs = [simt::Complex::<f32>::default(); 4];
    let numbers = |start: usize, len: usize| {
        std::ptr::slice_from_raw_parts(pairs.as_ptr().cast::<f32>().wrapping_add(start), len)
    };
    assert!(start_of::<f32, _>("input", &pairs[..], 8).is_ok());
    assert!(start_of::<f32, _>("input", &pairs[..], 4).is_err());
    assert!(start_of::<f32, _>("input", numbers(2, 4), 4).is_ok());
    assert!(start_of::<f32, _>("input", numbers(1, 4), 4).is_err());

    assert!(require_apart(numbers(0, 4), &pairs[2..]).is_ok());
    assert!(require_apart(numbers(0, 5), &pairs[2..]).is_err());
    assert!(require_apart(&pairs[2..], numbers(0, 5)).is_err());
}
