//! What each atomic means, and what must hold whichever order the threads came in.

use kernels::LIMIT;

/// One thread's visit to one word.
pub(crate) struct Update {
    pub(crate) x: u32,
    pub(crate) bit: u32,
    /// The old value that the atomic returned.
    pub(crate) found: u32,
}

pub(crate) struct Operation {
    pub(crate) name: &'static str,
    pub(crate) start: u32,
    apply: fn(old: u32, &Update) -> u32,
}

/// In the kernel's order. The counters start where they will soon wrap.
pub(crate) const OPERATIONS: [Operation; 11] = [
    Operation { name: "add", start: 0, apply: |old, by| old.wrapping_add(by.x) },
    Operation { name: "sub", start: 0, apply: |old, by| old.wrapping_sub(by.x) },
    Operation { name: "exchange", start: 0, apply: |_, by| by.x },
    Operation { name: "min", start: u32::MAX, apply: |old, by| old.min(by.x) },
    Operation { name: "max", start: 0, apply: |old, by| old.max(by.x) },
    Operation {
        name: "increment",
        start: LIMIT - 9,
        apply: |old, _| if old < LIMIT { old + 1 } else { 0 },
    },
    Operation { name: "decrement", start: 9, apply: |old, _| old.checked_sub(1).unwrap_or(LIMIT) },
    Operation { name: "compare-exchange", start: 1, apply: |old, by| old.wrapping_mul(by.x) },
    Operation { name: "and", start: u32::MAX, apply: |old, by| old & !by.bit },
    Operation { name: "or", start: 0, apply: |old, by| old | by.bit },
    Operation { name: "xor", start: 0, apply: |old, by| old ^ by.x },
];

impl Operation {
    /// Only exchange depends on the order, and only on who is last. So each thread is tried as last.
    pub(crate) fn can_end_with(&self, end: u32, updates: &[Update]) -> Result<(), String> {
        let possible = (0..updates.len()).any(|first| {
            updates[first..].iter().chain(&updates[..first]).fold(self.start, self.apply) == end
        });
        possible
            .then_some(())
            .ok_or_else(|| format!("is {end:#x}, which {} cannot give", self.name))
    }

    /// Each value that the word held was seen exactly once: by the next thread, or at the end by the
    /// host. When an update is lost, two threads have seen the same value, and nobody one of theirs.
    pub(crate) fn forms_a_chain(&self, end: u32, updates: &[Update]) -> Result<(), String> {
        let left = updates.iter().map(|update| (self.apply)(update.found, update));
        let mut held: Vec<u32> = left.chain([self.start]).collect();
        let mut seen: Vec<u32> = updates.iter().map(|update| update.found).chain([end]).collect();
        held.sort_unstable();
        seen.sort_unstable();
        (held == seen).then_some(()).ok_or_else(|| format!("has a broken chain of {}", self.name))
    }
}
