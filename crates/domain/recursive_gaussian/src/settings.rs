//! What the flags and the keys choose.

use harness::{count, number};

use crate::response::Response;

pub(crate) const KEYS: &str = "+ and - change sigma. 0, 1 and 2 choose the order across, and x swaps it \
    with the one down.\ns is for the simple filter, and e for the edge. Drag to uncover the picture.";

const LEAST_SIGMA: f32 = 0.5;

/// The error of a recurrence in `f32` grows with the square of sigma.
const MOST_SIGMA: f32 = 64.0;

#[derive(clap::Args, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    /// The standard deviation of the Gaussian that the blur stands for
    #[arg(long, value_name = "PIXELS", default_value_t = 10.0, value_parser = number(LEAST_SIGMA..=MOST_SIGMA))]
    pub(crate) sigma: f32,

    /// Along the rows: 0 to blur, or 1 or 2 for that derivative, with grey as its zero
    #[arg(long, default_value_t = 0, value_parser = count(0..=2u32))]
    pub(crate) order: u32,

    /// The same down the columns
    #[arg(long, value_name = "ORDER", default_value_t = 0, value_parser = count(0..=2u32))]
    pub(crate) order_down: u32,

    /// Blur with a first-order recurrence, in the place of Deriche's
    #[arg(long, conflicts_with_all = ["order", "order_down"])]
    pub(crate) simple: bool,

    /// What lies beyond the picture: its edge again, or black
    #[arg(long, value_enum, default_value_t = Edge::Clamp)]
    pub(crate) edge: Edge,

    /// The threads in a block
    #[arg(long, default_value_t = 64, value_parser = count(1..=512u32))]
    pub(crate) threads: u32,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edge {
    Clamp,
    Border,
}

impl Settings {
    /// The filter along the rows, and the one down the columns.
    pub(crate) fn responses(self) -> [Response; 2] {
        [self.order, self.order_down].map(|order| match order {
            0 if self.simple => Response::simple(self.sigma.into()),
            _ => Response::deriche(self.sigma.into(), order),
        })
    }

    /// What a result is multiplied by to be shown, and the level that 0 is shown as.
    pub(crate) fn contrast_and_zero(self) -> (f32, f32) {
        if self.order + self.order_down == 0 { (1.0, 0.0) } else { (4.0, 128.0) }
    }

    pub(crate) fn press(&mut self, key: char) {
        match key {
            '+' | '=' => self.sigma = MOST_SIGMA.min(self.sigma * 1.25),
            '-' => self.sigma = LEAST_SIGMA.max(self.sigma / 1.25),
            '0'..='2' => self.order = u32::from(key) - u32::from('0'),
            'x' => std::mem::swap(&mut self.order, &mut self.order_down),
            's' => self.simple = !self.simple,
            'e' if self.edge == Edge::Clamp => self.edge = Edge::Border,
            'e' => self.edge = Edge::Clamp,
            _ => {}
        }
    }
}
