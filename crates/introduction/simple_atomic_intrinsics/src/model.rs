//! What each atomic means, and what must hold whichever order the threads came in.

use kernels::LIMIT;

/// One thread's atomic on one word.
pub(crate) struct Update {
    pub(crate) operand: u32,
    /// The thread's own bit, which `and` clears and `or` sets.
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
    Operation { name: "add", start: 0, apply: |old, by| old.wrapping_add(by.operand) },
    Operation { name: "sub", start: 0, apply: |old, by| old.wrapping_sub(by.operand) },
    Operation { name: "exchange", start: 0, apply: |_, by| by.operand },
    Operation { name: "min", start: u32::MAX, apply: |old, by| old.min(by.operand) },
    Operation { name: "max", start: 0, apply: |old, by| old.max(by.operand) },
    Operation {
        name: "increment",
        start: LIMIT - 9,
        apply: |old, _| if old < LIMIT { old + 1 } else { 0 },
    },
    Operation { name: "decrement", start: 9, apply: |old, _| old.checked_sub(1).unwrap_or(LIMIT) },
    Operation { name: "compare-exchange", start: 1, apply: |old, by| old.wrapping_mul(by.operand) },
    Operation { name: "and", start: u32::MAX, apply: |old, by| old & !by.bit },
    Operation { name: "or", start: 0, apply: |old, by| old | by.bit },
    Operation { name: "xor", start: 0, apply: |old, by| old ^ by.operand },
];

impl Operation {
    /// Checks that some order of the updates leaves `end` in the word.
    ///
    /// Only exchange depends on the order, and only on which thread is last. So it is enough to try
    /// each rotation of the updates.
    pub(crate) fn can_end_with(&self, end: u32, updates: &[Update]) -> Result<(), String> {
        for first in 0..updates.len() {
            let rotated = updates[first..].iter().chain(&updates[..first]);
            if rotated.fold(self.start, self.apply) == end {
                return Ok(());
            }
        }
        Err(format!("is {end:#x}, which {} cannot give", self.name))
    }

    /// Checks that each value that the word held was seen exactly once: by the next thread, or at the
    /// end by the host. After a lost update, two threads have seen the same old value, and nobody has
    /// seen what one of them wrote.
    pub(crate) fn forms_a_chain(&self, end: u32, updates: &[Update]) -> Result<(), String> {
        let written = updates.iter().map(|update| (self.apply)(update.found, update));
        let mut held: Vec<u32> = written.chain([self.start]).collect();
        let mut seen: Vec<u32> = updates.iter().map(|update| update.found).chain([end]).collect();
        held.sort_unstable();
        seen.sort_unstable();
        if held == seen { Ok(()) } else { Err(format!("has a broken chain of {}", self.name)) }
    }
}
