//! Which part of the picture a frame shows, and with which filters.

use std::ops::Range;

use clap::ValueEnum;
use kernels::Lens;
use viewer::{Button, Input};

pub(crate) const KEYS: &str = "1 to 5 choose nearest, bilinear, bicubic, fast bicubic and Catmull-Rom, \
    and a all side by side.\nDrag to move. Scroll, drag with the right button, or press + and - to zoom. \
    r goes back.";

pub(crate) const LEAST_ZOOM: f32 = 0.001;
pub(crate) const MOST_ZOOM: f32 = 10_000.0;
pub(crate) const FURTHEST_PAN: f32 = 65_536.0;

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    #[value(alias = "0")]
    Nearest,
    #[value(alias = "1")]
    Bilinear,
    #[value(alias = "2")]
    Bicubic,
    #[value(alias = "3")]
    FastBicubic,
    #[value(alias = "4")]
    CatmullRom,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sight {
    /// The frame's width and height.
    pub(crate) size: [usize; 2],
    /// The place in the picture that its middle shows, in texels.
    pub(crate) centre: [f32; 2],
    /// How many pixels a texel spans.
    pub(crate) zoom: f32,
    /// With none, each filter has a strip of the frame.
    pub(crate) mode: Option<Mode>,
}

impl Sight {
    /// Each filter that is shown, with its columns.
    pub(crate) fn strips(self) -> Vec<(Mode, Range<usize>)> {
        let modes = self.mode.as_ref().map_or(Mode::value_variants(), std::slice::from_ref);
        let edge = |strip: usize| self.size[0] * strip / modes.len();
        let strips = modes.iter().enumerate().map(|(k, &mode)| (mode, edge(k)..edge(k + 1)));
        strips.filter(|(_, columns)| !columns.is_empty()).collect()
    }

    pub(crate) fn lens(self, columns: Range<usize>) -> Lens {
        let corner =
            |axis: usize| self.centre[axis] - (self.size[axis] - 1) as f32 / 2.0 / self.zoom;
        Lens {
            corner: [corner(0), corner(1)],
            step: 1.0 / self.zoom,
            first_column: columns.start as u32,
            end_column: columns.end as u32,
        }
    }

    pub(crate) fn steer(&mut self, input: Input, home: Self) {
        match input {
            Input::Key(key @ '1'..='5') => {
                self.mode = Some(Mode::value_variants()[key as usize - '1' as usize]);
            }
            Input::Key('a') => self.mode = None,
            Input::Key('r') => *self = Self { centre: home.centre, zoom: home.zoom, ..*self },
            Input::Key('+' | '=') => self.zoom_by(2.0),
            Input::Key('-') => self.zoom_by(0.5),
            Input::Scroll { by, .. } => self.zoom_by(1.2f32.powf(by)),
            Input::Drag { button: Button::Left, by, .. } => {
                let moved = |axis: usize| self.centre[axis] - by[axis] / self.zoom;
                self.centre = [0, 1].map(|axis| moved(axis).clamp(-FURTHEST_PAN, FURTHEST_PAN));
            }
            Input::Drag { by: [_, down], .. } => self.zoom_by(1.01f32.powf(-down)),
            _ => {}
        }
    }

    fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
    }
}
