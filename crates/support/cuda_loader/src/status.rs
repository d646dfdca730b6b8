//! Gives cust a code that it knows, and keeps the true error for whoever asks.

use std::cell::Cell;

use parking_lot::Mutex;

use crate::{DriverError, Outcome};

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
        LATEST.get()[0].filter(|_| self.0 != 0).map_or(Ok(()), Err)
    }

    pub(crate) fn of(call: &'static str, outcome: Outcome) -> Self {
        let Err(refusal) = outcome else { return Self(0) };
        let error = DriverError { call, refusal };
        LATEST.set([Some(error), LATEST.get()[0]]);
        let mut failures = FAILURES.lock();
        if failures.iter().all(|known| known.refusal != refusal) {
            failures.push(error);
        }
        Self(error.code().known_to_cust().0)
    }
}

thread_local! {
    /// The latest failure, and the one before it.
    static LATEST: Cell<[Option<DriverError>; 2]> = const { Cell::new([None; 2]) };
}
static FAILURES: Mutex<Vec<DriverError>> = Mutex::new(Vec::new());

/// The first call to fail in each way so far, oldest first. cust's own errors name no call, and lose
/// the codes that they have no variant for.
pub fn failures() -> Vec<DriverError> {
    FAILURES.lock().clone()
}

/// This thread's latest failure, if `cust_code` is the code that cust was given for it.
///
/// It may be the one before that, since cust can make another call that fails as it cleans up. It
/// does so for a stream that NVIDIA's driver has refused to make.
pub fn last_failure(cust_code: u32) -> Option<DriverError> {
    LATEST.get().into_iter().flatten().find(|error| error.code().known_to_cust().0 == cust_code)
}
