//! Shows the pixel buffer that a filter writes, beside the picture that it was made from.

use std::f32::consts::TAU;
use std::fmt::Debug;
use std::ops::ControlFlow;

use anyhow::Result;
use filter_pixels::colour::Pixel;
use harness::Report;
use picture::{ColourPicture, Rgba};
use simt::Element;
use simt::texture::Texel;
use viewer::{Buffer, Draw, Input, Program, Sampling, Texture, Viewer};

use crate::{Flags, Save};

/// The frames in which `--sweep` goes there and back.
const SWEEP_FRAMES: f32 = 100.0;

/// What a pixel buffer can hold: a `Pixel` in colour, or a grey `u8`.
pub trait Shown: Element + Default {
    /// The same bytes, as a texture has them.
    type Texel: Texel + Default;

    /// How it looks.
    fn rgba(self) -> Rgba;
}

impl Shown for Pixel {
    type Texel = Rgba;

    fn rgba(self) -> Rgba {
        self.0
    }
}

impl Shown for u8 {
    type Texel = u8;

    fn rgba(self) -> Rgba {
        [self, self, self, u8::MAX]
    }
}

/// Reads a pixel buffer of this width and height through OpenGL.
pub fn read_picture<T: Shown>(pixels: &Buffer<T>, size: [usize; 2]) -> Result<ColourPicture> {
    ColourPicture::new(size, pixels.read()?.into_iter().map(T::rgba).collect())
}

/// A viewer with a pixel buffer (PBO) in it. Dragging uncovers the unfiltered picture.
pub struct Easel<T: Shown> {
    viewer: Viewer,
    program: Program,
    pixels: Buffer<T>,
    before: Texture<Rgba>,
    after: Texture<T::Texel>,
    /// The share of the width that shows `before`.
    split: f32,
    sweeps: bool,
    /// Whether the latest frame was drawn from the pixel buffer as it is now.
    is_up_to_date: bool,
    save: Save,
}

impl<T: Shown> Easel<T> {
    /// Makes a pixel buffer of the picture's size.
    pub fn new(viewer: Viewer, picture: &ColourPicture, flags: &Flags) -> Result<Self> {
        let interop = viewer.interop();
        let len = picture.pixels().len();
        Ok(Self {
            program: viewer.cover_program(include_str!("easel.frag"))?,
            before: interop.texture(picture.size(), picture.pixels())?,
            after: interop.texture(picture.size(), &vec![T::Texel::default(); len])?,
            pixels: interop.buffer(&vec![harness::poison_value(); len])?,
            split: flags.split,
            sweeps: flags.sweep,
            is_up_to_date: false,
            save: flags.save.clone(),
            viewer,
        })
    }

    /// The pixel buffer, for the sample to map and fill.
    pub fn pixels(&mut self) -> &mut Buffer<T> {
        &mut self.pixels
    }

    /// Draws frames until a key has changed the `settings`, or breaks once there are no more frames.
    pub fn show<S: Copy + PartialEq + Debug>(
        &mut self,
        settings: &mut S,
        press: impl Fn(&mut S, char),
    ) -> Result<ControlFlow<()>> {
        self.after.unpack(&self.pixels)?;
        self.is_up_to_date = false;
        let shown = *settings;
        while let Some(frame) = self.viewer.next_frame()? {
            for input in frame.inputs() {
                match input {
                    Input::Key(key) => press(settings, key),
                    Input::Drag { at: [x, _], .. } => self.split = x / frame.size()[0] as f32,
                    _ => {}
                }
            }
            if self.sweeps {
                self.split = 0.5 + 0.5 * (TAU * frame.number() as f32 / SWEEP_FRAMES).cos();
            }
            frame.draw(
                Draw::cover(&self.program)
                    .texture("before", &self.before, Sampling::Nearest)
                    .texture("after", &self.after, Sampling::Nearest)
                    .uniform("is_grey", size_of::<T>() == 1)
                    .uniform("split", self.split),
            )?;
            self.is_up_to_date = true;
            if *settings != shown {
                eprintln!("{settings:?}");
                return Ok(ControlFlow::Continue(()));
            }
        }
        Ok(ControlFlow::Break(()))
    }

    /// Reports how the frames were drawn, writes `--output` and `--save`, and gives the filter's result.
    pub fn finish(self, report: &mut Report) -> Result<ColourPicture> {
        let result = read_picture(&self.pixels, self.after.size())?;
        let shows_only_result = self.is_up_to_date && self.split <= 0.0;
        let frame = self.viewer.picture()?;
        if let Some(frame) = frame.filter(|it| shows_only_result && it.size() == result.size()) {
            check_frame(report, frame.pixels(), &result);
        }
        self.viewer.finish(report)?;
        self.save.write(report, &result)?;
        Ok(result)
    }
}

fn check_frame(report: &mut Report, frame: &[Rgba], result: &ColourPicture) {
    report.check_each("the frame", frame, |index| result.pixels()[index]);
}

#[test]
fn one_wrong_level_fails_the_frame() {
    let result = ColourPicture::test_scene([5, 3]);
    let check = |report: &mut Report, frame: &[Rgba]| check_frame(report, frame, &result);
    harness::testing::checks_notice(result.pixels(), |[r, g, b, a]| [r, g ^ 1, b, a], check);
}
