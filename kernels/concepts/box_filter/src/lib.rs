//! One pass of a box filter, across or down: each pixel becomes the mean of a window around it.
//!
//! The next pixel's window has one pixel more and one less. So a thread slides its window along a line
//! and keeps a running sum, which takes two reads for each pixel whatever the radius is.
#![no_std]

mod stored;

use filter_pixels::colour::Pixel;
use simt::prelude::*;
use simt::texture::{Surface, Texture};
use simt::{View2d, ViewMut2d};
pub use stored::{Fetched, Rgba, Stored};

/// One pass: its direction, and how far its window reaches on each side.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Pass {
    is_down: u32,
    radius: u32,
}

impl Pass {
    /// Along the rows. A warp's threads are then on 32 different rows, so its reads are not coalesced.
    pub fn across(radius: u32) -> Self {
        Self { is_down: 0, radius }
    }

    /// Along the columns. A warp's threads read neighbouring pixels.
    pub fn down(radius: u32) -> Self {
        Self { is_down: 1, radius }
    }

    /// A thread for each run of a picture of this width and height.
    pub fn launch(self, size: [usize; 2], threads: u32) -> LaunchConfig {
        let [length, lines] = self.turn(size);
        LaunchConfig::covering_2d([lines, length.div_ceil(self.run() as usize)], [threads, 1])
    }

    /// The pixels of one thread. A thread for each whole line would leave most of a GPU idle.
    ///
    /// A run starts by adding up a window. It is no shorter than that, so this at most adds a read.
    #[inline(always)]
    fn run(self) -> u32 {
        (2 * self.radius).max(32)
    }

    /// From `[x, y]` to `[along the line, which line]`, or back.
    #[inline(always)]
    fn turn<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.is_down == 1 { [second, first] } else { [first, second] }
    }

    /// Filters the thread's run. `read` is also given places beyond the edges.
    #[inline(always)]
    fn slide<T: Stored>(
        self,
        size: [u32; 2],
        read: impl Fn([i32; 2]) -> T::Sum,
        write: impl Fn([u32; 2], T),
    ) {
        let [length, lines] = self.turn(size);
        let [line, run] = thread::index_2d();
        if line >= lines {
            return;
        }
        let read_line = |at: i32| read(self.turn([at, line as i32]));
        let radius = self.radius as i32;
        let share = 1.0 / (2 * radius + 1) as f32;
        let first = run * self.run();

        let mut sum = T::Sum::default();
        for at in first as i32 - radius..first as i32 + radius {
            sum = sum + read_line(at);
        }
        for at in first..length.min(first + self.run()) {
            let entering = read_line(at as i32 + radius);
            let leaving = read_line(at as i32 - radius);
            sum = sum + entering;
            write(self.turn([at, line]), T::narrow(sum * share));
            sum = sum - leaving;
        }
    }
}

/// A pass in global memory, where the kernel itself has to stay inside the edges.
#[kernel(instances(f32, Pixel))]
pub fn slide_in_memory<T: Stored>(input: View2d<T>, pass: Pass, output: ViewMut2d<T>) {
    let size @ [width, height] = input.size().map(|side| side as u32);
    let inside = |at: i32, side: u32| (at.max(0) as u32).min(side - 1);
    let read = |[x, y]: [i32; 2]| input.get([inside(x, width), inside(y, height)]).widen();
    pass.slide(size, read, |place, mean| output.set(place, mean));
}

/// A pass from a texture, which repeats its edges by itself, and caches rows as well as columns.
#[kernel(instances(f32, Rgba))]
pub fn slide_in_texture<T: Fetched>(input: Texture<T>, pass: Pass, output: Surface<T>) {
    let read = |place| T::fetch(input, place);
    pass.slide(output.size(), read, |[x, y], mean| output.set(x, y, mean));
}

/// Fills the pixel buffer from global memory.
#[kernel(instances(f32, Pixel))]
pub fn paint_from_memory<T: Stored>(blurred: View2d<T>, pixels: ViewMut2d<Pixel>) {
    let place = thread::index_2d();
    if pixels.contains(place) {
        pixels.set(place, blurred.get(place).pixel());
    }
}

/// Fills it from an array.
#[kernel(instances(f32, Rgba))]
pub fn paint_from_array<T: Fetched>(blurred: Surface<T>, pixels: ViewMut2d<Pixel>) {
    let place @ [x, y] = thread::index_2d();
    if pixels.contains(place) {
        pixels.set(place, blurred.get(x, y).pixel());
    }
}
