//! What the flags and the keys choose.

use clap::ValueEnum;
use filter_trial::next_choice;
use harness::{count, number};

pub(crate) const KEYS: &str = "b and p pick the next block operation and point operation.\n\
    i shows the image, t filters it from a texture, and s from shared memory.\n\
    + and - change the brightness, and ] and [ the threshold. Drag to uncover the picture.";

const BRIGHTEST: f32 = 255.0;

#[derive(clap::Args, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    /// The kernel. 0, 1 and 2 name them too
    #[arg(long, value_enum, default_value_t = Mode::Texture)]
    pub(crate) mode: Mode,

    /// What makes a level from a pixel's neighbourhood
    #[arg(long, value_enum, default_value_t = BlockOp::Sobel)]
    pub(crate) block_op: BlockOp,

    /// What that level is multiplied by
    #[arg(long, default_value_t = 1.0, value_parser = number(0.0..=BRIGHTEST))]
    pub(crate) brightness: f32,

    /// What is then done to it
    #[arg(long, value_enum, default_value_t = PointOp::Threshold)]
    pub(crate) point_op: PointOp,

    /// The brightest level that the threshold makes black
    #[arg(long, value_name = "LEVEL", default_value_t = 150, value_parser = count(0..=u8::MAX))]
    pub(crate) threshold: u8,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    #[value(alias = "0")]
    Copy,
    #[value(alias = "1")]
    Texture,
    #[value(alias = "2")]
    Shared,
}

/// In the order of the kernels' table.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
pub(crate) enum BlockOp {
    Sobel,
    Box,
}

/// In the order of the kernels' table.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
pub(crate) enum PointOp {
    Threshold,
    None,
    Negative,
}

impl Settings {
    pub(crate) fn press(&mut self, key: char) {
        match key {
            'b' => self.block_op = next_choice(self.block_op),
            'p' => self.point_op = next_choice(self.point_op),
            ']' => self.threshold = self.threshold.saturating_add(5),
            '[' => self.threshold = self.threshold.saturating_sub(5),
            '+' | '=' => self.brightness = BRIGHTEST.min(self.brightness + 0.125),
            '-' => self.brightness = (self.brightness - 0.125).max(0.0),
            'i' => self.mode = Mode::Copy,
            't' => self.mode = Mode::Texture,
            's' => self.mode = Mode::Shared,
            _ => {}
        }
    }
}
