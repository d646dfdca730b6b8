//! Collects frames into a GIF.

use anyhow::{Result, ensure};
use gif::{Encoder, Repeat};
use picture::ColourPicture;

/// The file is kept in memory until it is whole, at up to a byte for each pixel.
const MOST_PIXELS: usize = 1 << 30;

/// How long a frame is shown, in hundredths of a second.
const DELAY: u16 = 3;

/// The palette is fitted to one pixel in this many.
const SAMPLING: i32 = 20;

pub(crate) struct Animation(Encoder<Vec<u8>>);

impl Animation {
    pub(crate) fn new([width, height]: [usize; 2], frames: Option<usize>) -> Result<Self> {
        let most = MOST_PIXELS / (width * height);
        ensure!(
            frames.is_some_and(|frames| frames <= most),
            "a GIF of {width} × {height} can have up to {most} frames\n  fix: give --frames {most} or fewer"
        );
        let mut encoder = Encoder::new(Vec::new(), width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self(encoder))
    }

    pub(crate) fn add(&mut self, picture: &ColourPicture) -> Result<()> {
        let [width, height] = picture.size().map(|side| side as u16);
        let frame = gif::Frame::from_rgb_speed(width, height, &picture.rgb(), SAMPLING);
        Ok(self.0.write_frame(&gif::Frame { delay: DELAY, ..frame })?)
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        Ok(self.0.into_inner()?)
    }
}
