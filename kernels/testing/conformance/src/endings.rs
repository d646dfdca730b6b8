//! Kernels whose effect is text or a failed launch.

use simt::prelude::*;

/// Prints one line from each thread.
#[kernel]
pub fn print(value: f32) {
    simt::println!(
        "thread {:02}: {value:.2} is 100%d {}",
        thread::thread_idx_x(),
        if value < 0.0 { "cold" } else { "warm" }
    );
}

/// The line of the panic in [`panics`].
pub const PANIC_LINE: u32 = line!() + 5;

/// Panics in one thread.
#[kernel]
pub fn panics(culprit: u32) {
    assert!(thread::thread_idx_x() != culprit, "this thread objects");
}

/// The line of the access in [`overruns`].
pub const OVERRUN_LINE: u32 = line!() + 5;

/// Writes one element for each thread, whether or not there is one.
#[kernel]
pub fn overruns(out: ViewMut<u32>) {
    out.set(thread::index_1d(), 1);
}

/// The line of the store in [`overruns_a_row`].
pub const ROW_OVERRUN_LINE: u32 = line!() + 5;

/// Steps past the end of the first row, to an element that the buffer has.
#[kernel]
pub fn overruns_a_row(picture: simt::ViewMut2d<u32>) {
    picture.set([picture.size()[0], 0], 1);
}
