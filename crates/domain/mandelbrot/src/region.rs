//! The part of the complex plane that is shown, and how a user moves it.

use kernels::{Number, Plane};
use viewer::{Button, Input};

use crate::precision::Precision;

/// The widest view, and the furthest that its centre may be from 0.
pub(crate) const WIDEST: f64 = 1000.0;

/// The narrowest view. Even `f64` tells no pixels apart below it.
pub(crate) const NARROWEST: f64 = 1e-15;

/// The most iterations.
pub(crate) const HIGHEST_LIMIT: u32 = 1 << 20;

/// All that decides the picture.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Region {
    pub(crate) centre: [f64; 2],
    pub(crate) width: f64,
    pub(crate) pixels: [usize; 2],
    pub(crate) is_julia: bool,
    pub(crate) seed: [f64; 2],
    pub(crate) limit: u32,
    pub(crate) precision: Precision,
    pub(crate) hue: f32,
    /// Whether the host counts the iterations, in the place of the kernels.
    pub(crate) is_on_host: bool,
}

impl Region {
    fn spacing(&self) -> f64 {
        self.width / self.pixels[0] as f64
    }

    /// The point at a place in the picture, in pixels from its top left corner.
    pub(crate) fn point(&self, [right, down]: [f64; 2]) -> [f64; 2] {
        let [columns, rows] = self.pixels.map(|side| side as f64);
        let x = self.centre[0] + (right - columns / 2.0) * self.spacing();
        let y = self.centre[1] - (down - rows / 2.0) * self.spacing();
        [x, y]
    }

    /// What the kernels take. Pass 0 has the pixels' centres, and later ones spread evenly around those.
    pub(crate) fn plane<T: Number>(&self, pass: u32) -> Plane<T> {
        // Roberts' R2 sequence.
        let within =
            [0.754_877_666, 0.569_840_291].map(|step| (0.5 + step * f64::from(pass)).fract());
        Plane {
            corner: self.point(within).map(T::nearest),
            spacing: T::nearest(self.spacing()),
            seed: self.seed.map(T::nearest),
            is_julia: self.is_julia.into(),
            limit: self.limit,
        }
    }

    /// Follows a key or the mouse. `r` goes back to `home`.
    pub(crate) fn steer(&mut self, input: Input, home: &Self) {
        let middle = self.pixels.map(|side| side as f32 / 2.0);
        match input {
            Input::Drag { button: Button::Left, by, .. } => self.shift(by),
            Input::Drag { by: [right, down], .. } if self.is_julia => {
                let moved =
                    [self.seed[0] + 5e-4 * f64::from(right), self.seed[1] - 5e-4 * f64::from(down)];
                self.seed = moved.map(|part| part.clamp(-2.0, 2.0));
            }
            Input::Scroll { at, by } => self.zoom(at, by),
            Input::Key('+' | '=') => self.zoom(middle, 1.0),
            Input::Key('-') => self.zoom(middle, -1.0),
            Input::Key('←') => self.shift([40.0, 0.0]),
            Input::Key('→') => self.shift([-40.0, 0.0]),
            Input::Key('↑') => self.shift([0.0, 40.0]),
            Input::Key('↓') => self.shift([0.0, -40.0]),
            Input::Key('1') => self.precision = Precision::Single,
            Input::Key('2') => self.precision = Precision::DoubleSingle,
            Input::Key('3') => self.precision = Precision::Double,
            Input::Key('d') => self.limit = (self.limit * 2).min(HIGHEST_LIMIT),
            Input::Key('D') => self.limit = self.limit.div_ceil(2),
            Input::Key('c') => self.hue += 0.4,
            Input::Key('j') => self.is_julia = !self.is_julia,
            Input::Key('g') => self.is_on_host = !self.is_on_host,
            Input::Key('r') => *self = Self { pixels: self.pixels, ..*home },
            _ => {}
        }
    }

    fn shift(&mut self, [right, down]: [f32; 2]) {
        self.centre[0] -= f64::from(right) * self.spacing();
        self.centre[1] += f64::from(down) * self.spacing();
    }

    /// The point under the pointer stays where it is.
    fn zoom(&mut self, pointer: [f32; 2], notches: f32) {
        let before = self.point(pointer.map(f64::from));
        self.width = (self.width * 0.8f64.powf(notches.into())).clamp(NARROWEST, WIDEST);
        let after = self.point(pointer.map(f64::from));
        self.centre = [0, 1].map(|axis| self.centre[axis] + before[axis] - after[axis]);
    }
}
