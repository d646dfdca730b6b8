//! Work that another library queues in a scope.

use cust::stream::Stream;
use simt::{Element, View, ViewMut};

use super::copies::{on_device, use_of};
use super::ledger::{Access, Use};
use super::{PerLaunch, Scope};
use crate::Arg;
use crate::error::{Result, ensure};

/// One call of another library, such as cuBLAS, which gets what a safe launch has: its buffers stay
/// borrowed until the scope has waited, and a race with other work is refused.
///
/// A wrapper gets each buffer's address from [`reads`](Self::reads) or [`writes`](Self::writes), checks
/// the lengths, and makes the call in [`queue`](Self::queue).
#[must_use = "nothing is queued before `queue`"]
pub struct Call<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    name: &'static str,
    uses: PerLaunch<Use>,
}

impl<'scope, 'env> Call<'scope, 'env> {
    /// Begins a call, which errors know by `name`.
    #[inline(always)]
    pub fn new(scope: &'scope Scope<'scope, 'env>, name: &'static str) -> Self {
        Self { scope, name, uses: PerLaunch::new() }
    }

    /// Notes a buffer that the call only reads, and gives its elements on the device.
    #[inline(always)]
    pub fn reads<T: Element>(&mut self, buffer: impl Arg<View<T>> + 'scope) -> *const [T] {
        let elements = on_device(buffer);
        self.uses.push(use_of(elements, Access::Read, self.name));
        elements
    }

    /// The same for a buffer that it writes, and may read too.
    #[inline(always)]
    pub fn writes<T: Element>(&mut self, buffer: impl Arg<ViewMut<T>> + 'scope) -> *mut [T] {
        let elements = on_device(buffer);
        self.uses.push(use_of(elements, Access::Overwrite, self.name));
        elements.cast_mut()
    }

    /// Fails in a graph's capture. A call that hands the host its result must run now.
    pub fn require_running(&self) -> Result<()> {
        ensure!(
            !self.scope.is_captured,
            "{} gives its result to the host, and so cannot be captured in a graph", self.name;
            fix "use the form that leaves its result on the device"
        );
        Ok(())
    }

    /// Calls `submit`, which queues the work in `stream`, unless that work would race.
    #[inline(always)]
    pub fn queue(self, stream: &'scope Stream, submit: impl FnOnce() -> Result<()>) -> Result<()> {
        // A call that fails may have queued a part of its work, so the scope must wait all the same.
        let mut submitted = Ok(());
        self.scope.queue(stream, &self.uses, |_| {
            submitted = submit();
            Ok(())
        })?;
        submitted
    }
}

#[test]
fn a_call_races_like_other_work_even_if_it_failed() -> Result<()> {
    use cust::prelude::*;

    let _gpu = crate::Gpu::for_test()?;
    let first = Stream::new(StreamFlags::DEFAULT, None)?;
    let second = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut values = DeviceBuffer::<u32>::zeroed(8)?;
    crate::scope(|scope| {
        let values = scope.lend(&mut values);
        let mut call = Call::new(scope, "a sort");
        assert_eq!(call.writes(values.slice(0..4)).len(), 4);
        assert!(call.queue(&first, || Err(crate::Error::other("it gave up halfway"))).is_err());

        let race = scope.set_zero(values, &second).unwrap_err();
        assert!(race.to_string().contains("would race with the target of a sort"), "{race}");
        scope.set_zero(values.slice(4..8), &second)
    })
}
