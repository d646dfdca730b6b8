//! cuRAND's host API: generators that fill a buffer with random numbers.
//!
//! To draw numbers inside a kernel, use [`simt::random`], which needs no library.

mod sys;

use cust::stream::Stream;
use simt::ViewMut;
use simt_host::foreign::Call;
use simt_host::{Arg, Gpu, Result, Scope};
pub use sys::{Pseudo, Quasi};
use sys::{curandGenerator_t, curandRngType_t};

use crate::error::require;
use crate::ffi::UnsignedLongLong;
use crate::handle::{Owned, Placement};
use crate::real::in_precision;
use crate::workspace::Workspace;
use crate::{Library, Real};

/// How many dimensions cuRAND has direction numbers for.
const MOST_DIMENSIONS: u32 = 20_000;

/// A generator on one GPU. Each call goes on in the sequence where the last one stopped.
pub struct Generator {
    handle: Owned<curandGenerator_t>,
    placement: Placement,
    dimensions: usize,
    /// Stands for the state that cuRAND keeps on the device, so that a race on that is refused.
    state: Workspace,
}

impl Generator {
    /// Loads cuRAND, and makes a generator of pseudorandom numbers on `gpu`, which is current.
    pub fn pseudo(gpu: &Gpu, algorithm: Pseudo, seed: u64) -> Result<Self> {
        let generator = Self::new(gpu, curandRngType_t(algorithm as i32), 1)?;
        set_seed(&generator.handle, seed)?;
        Ok(generator)
    }

    /// The same for quasirandom points. A call gives the first coordinate of all its points, then the
    /// second, and so on.
    pub fn quasi(gpu: &Gpu, sequence: Quasi, dimensions: u32) -> Result<Self> {
        check_dimensions(dimensions)?;
        let generator = Self::new(gpu, curandRngType_t(sequence as i32), dimensions as usize)?;
        set_dimensions(&generator.handle, dimensions)?;
        Ok(generator)
    }

    fn new(gpu: &Gpu, kind: curandRngType_t, dimensions: usize) -> Result<Self> {
        let placement = Placement::on(gpu, Library::Curand)?;
        // SAFETY: the one function writes a generator, and the other destroys it.
        let handle = unsafe {
            Owned::new(|new| sys::curandCreateGenerator(new, kind), sys::curandDestroyGenerator)
        }?;
        Ok(Self { handle, placement, dimensions, state: Workspace::new(0)? })
    }

    /// Queues filling `output` with uniform numbers, above 0 and up to 1 inclusive.
    ///
    /// The first call also sets up the generator's state. That takes longer, and cannot be captured.
    pub fn uniform<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        output: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuRAND's uniform");
        self.state.lend_to(&mut call);
        let output = call.writes(output);
        require!(
            output.len().is_multiple_of(self.dimensions),
            "{} numbers are not whole points of {} dimensions", output.len(), self.dimensions;
            fix "give a buffer whose length is a multiple of the dimensions"
        );
        // SAFETY: the stream is borrowed for as long as work is queued in it.
        let set_stream = |stream| unsafe { sys::curandSetStream(self.handle.raw(), stream) };
        // SAFETY: `output` is on the device, as the generator is, and the scope holds it.
        self.placement.queue(call, stream, set_stream, || unsafe { fill(&self.handle, output) })
    }
}

/// A generator that runs on the CPU, and gives the numbers that a [`Generator`] of the same seed gives.
pub struct HostGenerator(Owned<curandGenerator_t>);

impl HostGenerator {
    /// Loads the release of cuRAND that suits `gpu`, and makes a generator of pseudorandom numbers.
    pub fn pseudo(gpu: &Gpu, algorithm: Pseudo, seed: u64) -> Result<Self> {
        let generator = Self::new(gpu, curandRngType_t(algorithm as i32))?;
        set_seed(&generator.0, seed)?;
        Ok(generator)
    }

    /// The same for quasirandom points, in the order of [`Generator::quasi`].
    pub fn quasi(gpu: &Gpu, sequence: Quasi, dimensions: u32) -> Result<Self> {
        check_dimensions(dimensions)?;
        let generator = Self::new(gpu, curandRngType_t(sequence as i32))?;
        set_dimensions(&generator.0, dimensions)?;
        Ok(generator)
    }

    fn new(gpu: &Gpu, kind: curandRngType_t) -> Result<Self> {
        Placement::on(gpu, Library::Curand)?;
        // SAFETY: the one function writes a generator, and the other destroys it.
        let handle = unsafe {
            Owned::new(|new| sys::curandCreateGeneratorHost(new, kind), sys::curandDestroyGenerator)
        }?;
        Ok(Self(handle))
    }

    /// Fills `output` with uniform numbers, above 0 and up to 1 inclusive.
    pub fn uniform<T: Real>(&mut self, output: &mut [T]) -> Result<()> {
        // SAFETY: `output` is on the host, as the generator is, which has filled it when it returns.
        unsafe { fill(&self.0, output) }
    }
}

fn check_dimensions(dimensions: u32) -> Result<()> {
    require!(
        (1..=MOST_DIMENSIONS).contains(&dimensions),
        "cuRAND has no sequence in {dimensions} dimensions"; fix "give from 1 to {MOST_DIMENSIONS}"
    );
    Ok(())
}

fn set_dimensions(generator: &Owned<curandGenerator_t>, dimensions: u32) -> Result<()> {
    // SAFETY: it only changes the generator's state.
    unsafe { sys::curandSetQuasiRandomGeneratorDimensions(generator.raw(), dimensions) }
}

fn set_seed(generator: &Owned<curandGenerator_t>, seed: u64) -> Result<()> {
    // SAFETY: it only changes the generator's state.
    unsafe { sys::curandSetPseudoRandomGeneratorSeed(generator.raw(), UnsignedLongLong(seed)) }
}

/// # Safety
///
/// `output` is where the generator runs, and lasts until it has been filled.
unsafe fn fill<T: Real>(generator: &Owned<curandGenerator_t>, output: *mut [T]) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        in_precision!(
            T,
            sys::curandGenerateUniform,
            sys::curandGenerateUniformDouble,
            (generator.raw(), output.cast(), output.len())
        )
    }
}

#[test]
fn nothing_poses_as_curand_and_bad_dimensions_are_refused() {
    use simt_host::ErrorKind::{InvalidArgument, Unsupported};

    let gpu = Gpu::open(simt_host::Target::cpu()).unwrap();
    for (dimensions, kind) in [(0, InvalidArgument), (2, Unsupported), (20_001, InvalidArgument)] {
        let error = Generator::quasi(&gpu, Quasi::Sobol32, dimensions).err().unwrap();
        assert_eq!(error.kind(), kind);
    }
}
