//! Recursive (IIR) filters down the columns of a picture, and the transpose that gives them its rows.
//!
//! Each result is made from the two before it, so a column is one thread's work from end to end. The
//! picture is kept as *planes*, one for each channel, which gives three times as many threads.
#![no_std]

mod planes;

pub use planes::{paint, split, transpose, transpose_launch};
use simt::math::fma;
use simt::prelude::*;
use simt::{View3d, ViewMut3d};

/// How many rows a thread loads before it uses any. With so few threads, no other hides a load's wait.
const BATCH: usize = 16;

/// A second-order filter in one direction:
/// `y[n] = inputs[0] x[n] + inputs[1] x[n-1] + inputs[2] x[n-2] + outputs[0] y[n-1] + outputs[1] y[n-2]`.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Recurrence {
    /// The weights of this input and the two before it.
    pub inputs: [f32; 3],
    /// The weights of the two results before this one.
    pub outputs: [f32; 2],
    /// The result for an endless input of 1.
    pub gain: f32,
}

/// A filter that reaches both ways is the sum of one that runs down and one that runs up.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Filter {
    /// The part for a pixel and those above it.
    pub down: Recurrence,
    /// The part for those below it.
    pub up: Recurrence,
    /// 1 if a column's end repeats beyond the edge, or 0 if black lies there.
    pub edge: f32,
}

/// The launch of [`filter_columns`] for planes of this size.
pub fn column_launch([width, _, planes]: [usize; 3], threads: u32) -> LaunchConfig {
    LaunchConfig::covering_2d([width, planes], [threads, 1])
}

/// A thread for each column of each plane. A warp has neighbouring columns, so its loads are coalesced.
#[kernel]
pub fn filter_columns(input: View3d<f32>, filter: Filter, output: ViewMut3d<f32>) {
    let [x, plane] = thread::index_2d().map(|at| at as usize);
    let [width, height, planes] = input.size();
    if !input.contains([x, 0, plane]) {
        return;
    }
    // Once the compiler knows that the sizes are equal, it can drop most checks of the bounds.
    let output = output.window([0..width, 0..height, 0..planes]);

    let beyond = filter.edge * input.get([x, 0, plane]);
    let load = |y| (input.get([x, y, plane]), 0.0);
    filter.down.run(beyond, height, load, |y, level| output.set([x, y, plane], level));

    let place = |step: usize| [x, height - 1 - step, plane];
    let beyond = filter.edge * input.get(place(0));
    let load = |step| (input.get(place(step)), output.get(place(step)));
    filter.up.run(beyond, height, load, |step, level| output.set(place(step), level));
}

impl Recurrence {
    /// Takes that many `steps`, as if the input had always been `beyond` before them.
    ///
    /// `load` gives a step's input, and what is to be added to its result.
    #[inline(always)]
    fn run(
        self,
        beyond: f32,
        steps: usize,
        load: impl Fn(usize) -> (f32, f32),
        store: impl Fn(usize, f32),
    ) {
        let mut history = History { inputs: [beyond; 2], outputs: [beyond * self.gain; 2] };
        let mut done = 0;
        while steps - done >= BATCH {
            let mut batch = [(0.0, 0.0); BATCH];
            unroll!(for k in 0..BATCH {
                batch[k] = load(done + k);
            });
            unroll!(for k in 0..BATCH {
                let (input, addend) = batch[k];
                store(done + k, self.next(&mut history, input) + addend);
            });
            done += BATCH;
        }
        for step in done..steps {
            let (input, addend) = load(step);
            store(step, self.next(&mut history, input) + addend);
        }
    }

    /// One step. The latest result comes in last, so each waits for only one instruction of the one before.
    #[inline(always)]
    fn next(self, history: &mut History, input: f32) -> f32 {
        let [a0, a1, a2] = self.inputs;
        let [b1, b2] = self.outputs;
        let History { inputs: [x1, x2], outputs: [y1, y2] } = *history;
        let output = fma(b1, y1, fma(b2, y2, fma(a0, input, fma(a1, x1, a2 * x2))));
        *history = History { inputs: [input, x1], outputs: [output, y1] };
        output
    }
}

/// The latest two inputs and results, the newer first.
#[derive(Clone, Copy)]
struct History {
    inputs: [f32; 2],
    outputs: [f32; 2],
}
