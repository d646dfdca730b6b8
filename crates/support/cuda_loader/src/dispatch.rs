//! From an exported symbol to the installed driver, and back with a code that cust knows.

use std::cell::Cell;
use std::sync::OnceLock;

use parking_lot::Mutex;

use crate::{Code, DriverError};

/// What a [`Driver`](crate::Driver) answers to a call.
pub type Outcome = Result<(), Refusal>;

/// Why a driver did not do what it was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The call failed.
    Failed(Code),
    /// This driver does not have the call, or not with these arguments.
    Missing,
}

impl From<Code> for Refusal {
    fn from(code: Code) -> Self {
        Self::Failed(code)
    }
}

/// What the exported functions return: always a value of cust's `CUresult`.
///
/// That enum is closed, so handing it one of a newer driver's codes would be undefined behaviour.
#[must_use]
#[repr(transparent)]
#[derive(Debug)]
pub struct Status(u32);

impl Status {
    /// The error in full. Call it on the thread that made the call, before making another.
    pub fn result(self) -> Result<(), DriverError> {
        LAST.get().filter(|_| self.0 != 0).map_or(Ok(()), Err)
    }

    pub(crate) fn of(call: &'static str, outcome: Outcome) -> Self {
        let Err(refusal) = outcome else { return Self(0) };
        let error = DriverError { call, refusal };
        LAST.set(Some(error));
        let mut failures = FAILURES.lock();
        if failures.iter().all(|known| known.refusal != refusal) {
            failures.push(error);
        }
        Self(error.code().known_to_cust().0)
    }
}

thread_local! {
    static LAST: Cell<Option<DriverError>> = const { Cell::new(None) };
}
static FAILURES: Mutex<Vec<DriverError>> = Mutex::new(Vec::new());

/// The first call to fail in each way so far, oldest first. cust's own errors name no call, and lose
/// the codes that they have no variant for.
pub fn failures() -> Vec<DriverError> {
    FAILURES.lock().clone()
}

pub(crate) static DRIVER: OnceLock<&'static dyn crate::Driver> = OnceLock::new();

/// Sends all calls to `driver`. Returns false if a call has already gone to another.
#[must_use]
pub fn install(driver: &'static dyn crate::Driver) -> bool {
    DRIVER.set(driver).is_ok()
}

/// Makes three things of each declaration: a method of the trait, its implementation for the system's
/// library, and the exported function.
macro_rules! driver_calls {
    ($(#[$doc:meta])* trait $area:ident; $(fn $name:ident($($parameter:ident: $type:ty),* $(,)?);)*) => {
        $(#[$doc])*
        #[allow(non_snake_case, unused_variables, clippy::too_many_arguments)]
        pub trait $area {
            $(
                #[doc = concat!("`", stringify!($name), "`.\n\n# Safety\n\nAs NVIDIA documents it.")]
                unsafe fn $name(&self, $($parameter: $type),*) -> crate::Outcome {
                    Err(crate::Refusal::Missing)
                }
            )*
        }

        impl $area for crate::library::Library {
            $(
                unsafe fn $name(&self, $($parameter: $type),*) -> crate::Outcome {
                    type Function = unsafe extern "C" fn($($type),*) -> u32;
                    static FUNCTION: std::sync::OnceLock<Option<Function>> = std::sync::OnceLock::new();
                    // SAFETY: this is the symbol's signature in `cuda.h`.
                    let function = FUNCTION.get_or_init(|| unsafe { self.symbol(stringify!($name)) });
                    // SAFETY: the caller keeps the call's contract.
                    match unsafe { function.ok_or(crate::Refusal::Missing)?($($parameter),*) } {
                        0 => Ok(()),
                        code => Err(crate::Code(code).into()),
                    }
                }
            )*
        }

        $(
            #[doc = concat!("`", stringify!($name), "`, on the installed driver.\n\n# Safety\n\nAs NVIDIA documents it.")]
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn $name($($parameter: $type),*) -> crate::Status {
                let driver = crate::dispatch::DRIVER.get_or_init(crate::library::system);
                // SAFETY: the caller keeps the call's contract.
                crate::Status::of(stringify!($name), unsafe { driver.$name($($parameter),*) })
            }
        )*
    };
}
pub(crate) use driver_calls;
