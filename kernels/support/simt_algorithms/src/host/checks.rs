//! Mistakes in a call's buffers. Each is refused before anything is queued.

use simt::Element;
use simt_host::{Error, Lent, LentReadOnly, Result};

/// Fails unless the buffer called `name` has `expected` elements, which is `reason`.
pub(super) fn require_len(name: &str, len: usize, expected: usize, reason: &str) -> Result<()> {
    if len == expected {
        return Ok(());
    }
    let problem = format!("`{name}` has {len} elements, and needs {expected}: {reason}");
    Err(Error::invalid_argument(problem, "pass a buffer, or a slice of one, of that length"))
}

/// Fails unless `output` has an element for each of `input`, and memory of its own.
pub(super) fn require_output<T: Element, U: Element>(
    name: &str,
    output: Lent<'_, U>,
    input: LentReadOnly<'_, T>,
) -> Result<()> {
    require_len(name, output.len(), input.len(), "one for each of the input")?;
    if input.overlaps(output) {
        let problem =
            format!("`{name}` overlaps the input, and this algorithm cannot work in place");
        return Err(Error::invalid_argument(problem, "give it a buffer of its own"));
    }
    Ok(())
}

/// Fails unless `count` has one element.
pub(super) fn require_count(count: Lent<'_, usize>) -> Result<()> {
    require_len("count", count.len(), 1, "it gets one number")
}
