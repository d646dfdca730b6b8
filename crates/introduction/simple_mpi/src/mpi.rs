//! The few calls of MPI that the sample makes, from a library that is loaded at run time.
//!
//! So the program builds with no MPI, and one binary runs with whichever a cluster has. MPI fixes the
//! calls and not their binary form: a handle is a pointer in Open MPI, and an integer in MPICH and its
//! descendants, such as Intel MPI.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use anyhow::{Context, ensure};
use harness::{Result, Waived};
use libloading::Library;

use crate::launcher;

const OPEN_MPI: [&str; 2] = ["libmpi.so.40", "libmpi.40.dylib"];
const MPICH: [&str; 3] = ["libmpi.so.12", "libmpich.so.12", "libmpi.12.dylib"];

const ROOT: c_int = 0;

/// This process's place among all the ranks.
///
/// Dropping it does nothing. A rank that fails just exits, and the launcher then stops the others,
/// which would otherwise wait for it for ever.
pub(crate) struct World {
    pub(crate) rank: usize,
    pub(crate) size: usize,
    library: &'static Library,
    family: Family,
}

enum Family {
    OpenMpi(Handles<*mut c_void>),
    Mpich(Handles<c_int>),
}

struct Handles<H> {
    world: H,
    float: H,
    double: H,
    sum: H,
}

/// Calls the function `$name`. Each argument is a type and a value, in which `H` is this MPI's type of
/// handle and `$handles` has its handles. The caller's `unsafe` vouches for both.
macro_rules! call {
    ($world:expr, |$handles:ident| $name:ident($($type:ty = $value:expr),* $(,)?)) => {{
        let name = stringify!($name);
        let code = match &$world.family {
            Family::OpenMpi($handles) => call!(@ $world, name, *mut c_void, $($type = $value),*),
            Family::Mpich($handles) => call!(@ $world, name, c_int, $($type = $value),*),
        };
        ensure!(code == 0, "`{name}` failed with error {code}");
    }};
    (@ $world:expr, $name:expr, $handle:ty, $($type:ty = $value:expr),*) => {{
        #[allow(dead_code, reason = "some calls take no handle")]
        type H = $handle;
        $world.library.get::<unsafe extern "C" fn($($type),*) -> c_int>($name)?($($value),*)
    }};
}

impl World {
    /// Loads MPI and starts it. With no launcher, this process is the only rank.
    pub(crate) fn join() -> Result<Self> {
        let names = match launcher::is_mpichs() {
            true => MPICH.to_vec(),
            false => [&OPEN_MPI[..], &MPICH].concat(),
        };
        let library = load(&names)?;
        let mut world = Self { rank: 0, size: 0, library, family: Family::of(library)? };
        let mut rank = 0;
        let mut size = 0;
        // SAFETY: these are the calls' types. The first may be given nulls, and the others write one integer.
        unsafe {
            call!(world, |_mpi| MPI_Init(*mut c_int = null_mut(), *mut c_void = null_mut()));
            call!(world, |mpi| MPI_Comm_rank(H = mpi.world, *mut c_int = &mut rank));
            call!(world, |mpi| MPI_Comm_size(H = mpi.world, *mut c_int = &mut size));
        }
        world.rank = rank as usize;
        world.size = size as usize;

        // With another MPI's launcher, each process would take itself for the only rank, and pass.
        let started = launcher::ranks().unwrap_or(world.size);
        ensure!(
            started == world.size,
            "{started} ranks were started, and MPI sees {size}\n  \
             fix: put the library of the launcher's own MPI first in LD_LIBRARY_PATH"
        );
        Ok(world)
    }

    pub(crate) fn is_root(&self) -> bool {
        self.rank == ROOT as usize
    }

    /// Gives each rank its `each` of the root's `all`. The other ranks' `all` is not read.
    pub(crate) fn scatter(&self, all: &[f32], each: usize) -> Result<Vec<f32>> {
        assert!(!self.is_root() || all.len() == each * self.size, "the root has every share");
        let count = c_int::try_from(each)?;
        let mut own = vec![f32::NAN; each];
        // SAFETY: that is the call's type. It reads the root's `all`, and writes no more than `own` holds.
        unsafe {
            call!(self, |mpi| MPI_Scatter(
                *const f32 = all.as_ptr(), c_int = count, H = mpi.float,
                *mut f32 = own.as_mut_ptr(), c_int = count, H = mpi.float,
                c_int = ROOT, H = mpi.world,
            ));
        }
        Ok(own)
    }

    /// Gives the root the sum of every rank's `own`.
    pub(crate) fn reduce_sum(&self, own: f64) -> Result<f64> {
        let mut total = f64::NAN;
        // SAFETY: that is the call's type. It reads one number, and writes at most one.
        unsafe {
            call!(self, |mpi| MPI_Reduce(
                *const f64 = &own, *mut f64 = &mut total, c_int = 1, H = mpi.double,
                H = mpi.sum, c_int = ROOT, H = mpi.world,
            ));
        }
        Ok(total)
    }

    /// Gives the root every rank's `own`, in the order of the ranks.
    pub(crate) fn gather<const N: usize>(&self, own: [f64; N]) -> Result<Vec<[f64; N]>> {
        let mut all = vec![[f64::NAN; N]; self.size];
        // SAFETY: that is the call's type. It reads `N` numbers, and writes at most `N` for each rank.
        unsafe {
            call!(self, |mpi| MPI_Gather(
                *const f64 = own.as_ptr(), c_int = N as c_int, H = mpi.double,
                *mut [f64; N] = all.as_mut_ptr(), c_int = N as c_int, H = mpi.double,
                c_int = ROOT, H = mpi.world,
            ));
        }
        Ok(all)
    }

    /// Ends MPI, as every rank must for the launcher to count the job as finished.
    pub(crate) fn leave(self) -> Result<()> {
        // SAFETY: it takes no argument, and no call can follow since `self` is used up.
        unsafe { call!(self, |_mpi| MPI_Finalize()) };
        Ok(())
    }
}

impl Family {
    fn of(library: &Library) -> Result<Self> {
        let address = |name: &str| {
            // SAFETY: only the symbol's address is taken.
            let symbol = unsafe { library.get::<*mut c_void>(name) };
            symbol.map(|symbol| *symbol).with_context(|| format!("this Open MPI has no `{name}`"))
        };
        Ok(match address("ompi_mpi_comm_world") {
            Ok(world) => Self::OpenMpi(Handles {
                world,
                float: address("ompi_mpi_float")?,
                double: address("ompi_mpi_double")?,
                sum: address("ompi_mpi_op_sum")?,
            }),
            Err(_) => Self::Mpich(Handles {
                world: 0x4400_0000,
                float: 0x4c00_040a,
                double: 0x4c00_080b,
                sum: 0x5800_0003,
            }),
        })
    }
}

/// The first of the libraries that loads. It is never unloaded, since MPI leaves threads behind.
fn load(names: &[&str]) -> Result<&'static Library> {
    // SAFETY: loading MPI runs only its own initialisers.
    let library = names.iter().find_map(|&name| unsafe { Library::new(name) }.ok());
    let library = library.ok_or_else(|| {
        Waived::because(
            "it needs MPI; install Open MPI or MPICH, or load your cluster's module for one",
        )
    })?;
    Ok(Box::leak(Box::new(library)))
}

#[test]
fn with_no_mpi_the_sample_is_waived() {
    assert!(load(&["libno-such-mpi.so"]).unwrap_err().is::<Waived>());
}
