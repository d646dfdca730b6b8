//! `Box`, `Vec` and trait objects on the device heap.

use alloc::boxed::Box;
use alloc::vec::Vec;

use simt::heap::Handle;
use simt::prelude::*;

simt::global_allocator!();

/// A trait object that owns what it captured.
pub type Rule = dyn Fn(u32) -> u32;

/// Odd threads box a product, and even ones a sum over a `Vec` that has grown to their number.
#[kernel]
pub fn make_rules(rules: ViewMut<Handle<Rule>>) {
    let i = thread::index_1d() as u32;
    let rule: Box<Rule> = if i % 2 == 1 {
        Box::new(move |x| x * i)
    } else {
        let terms: Vec<u32> = (1..=i).filter(|term| term % 3 != 0).collect();
        Box::new(move |x| x + terms.iter().sum::<u32>())
    };
    rules.set(i, Handle::new(Box::into_raw(rule)));
}

/// Each thread applies another's rule to 7, and drops it.
///
/// # Safety
///
/// [`make_rules`] has filled `rules`, and no launch has used them since. The launch is
/// one-dimensional, so that no two threads take the same rule.
#[kernel]
pub unsafe fn use_rules(rules: View<Handle<Rule>>, out: ViewMut<u32>) {
    let i = rules.len() - 1 - thread::index_1d();
    // SAFETY: the caller promises that `make_rules` made the box, and that only this thread uses it.
    let rule = unsafe { Box::from_raw(rules.get(i).as_ptr()) };
    out.set(i, rule(7));
}
