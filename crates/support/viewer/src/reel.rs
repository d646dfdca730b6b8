//! The course of a run's frames, whichever API draws them.

use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use graphics_interop::Route;
use harness::{Report, Unit};
use picture::ColourPicture;

use crate::animation::Animation;
use crate::desktop::Desktop;
use crate::{Flags, Input, Setup};

/// A graphics API, with the frame that it draws in.
pub(crate) trait Graphics {
    /// Its version, and what draws.
    fn driver(&self) -> String;

    /// The window, if there is one.
    fn desktop(&mut self) -> Option<&mut Desktop>;

    fn resize(&mut self, size: [usize; 2]) -> Result<()>;

    /// Shows the frame in the window, if there is one.
    fn present(&mut self) -> Result<()>;

    fn read(&self) -> Result<ColourPicture>;
}

/// Counts the frames, shows them, and writes them to `--output`.
pub(crate) struct Reel<G> {
    /// Or why nothing can be drawn.
    graphics: Result<G, String>,
    flags: Flags,
    size: [usize; 2],
    /// With none, it goes on until the window is closed.
    last_frame: Option<usize>,
    frames: usize,
    animation: Option<Animation>,
    started: Option<Instant>,
}

impl<G: Graphics> Reel<G> {
    /// That `graphics` did not open is an error only if the flags ask for a window or a picture.
    pub(crate) fn new(graphics: Result<G>, flags: Flags, setup: Setup) -> Result<Self> {
        let mut graphics = match graphics {
            Ok(graphics) => Ok(graphics),
            Err(error) if flags.need_graphics() => return Err(error),
            Err(error) => Err(error.to_string().lines().next().unwrap_or_default().to_owned()),
        };
        let has_window = graphics.as_mut().is_ok_and(|graphics| graphics.desktop().is_some());
        if has_window {
            eprintln!("{}\nEsc or q closes the window.", setup.keys);
        }
        let size = flags.size(setup.size);
        let last_frame = flags.frames.or((!has_window).then_some(setup.frames));
        let animation = flags.wants_animation().then(|| Animation::new(size, last_frame));
        let animation = animation.transpose()?;
        Ok(Self { graphics, flags, size, last_frame, frames: 0, animation, started: None })
    }

    pub(crate) fn graphics(&self) -> Option<&G> {
        self.graphics.as_ref().ok()
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Shows the frame before. Gives the next one's number, and what the user has done meanwhile.
    pub(crate) fn advance(&mut self) -> Result<Option<(usize, Vec<Input>)>> {
        self.started.get_or_insert_with(Instant::now);
        let mut inputs = Vec::new();
        if let (Ok(graphics), 1..) = (&mut self.graphics, self.frames) {
            if let Some(animation) = &mut self.animation {
                animation.add(&graphics.read()?)?;
            }
            graphics.present()?;
            if let Some(desktop) = graphics.desktop() {
                let Some(events) = desktop.poll() else { return Ok(None) };
                inputs = events;
            }
        }
        if self.last_frame == Some(self.frames) {
            return Ok(None);
        }
        // An animation keeps its size, and the window stretches it.
        if let (Ok(graphics), None) = (&mut self.graphics, &self.animation)
            && let Some(desktop) = graphics.desktop()
        {
            self.size = desktop.size();
            graphics.resize(self.size)?;
        }
        self.frames += 1;
        Ok(Some((self.frames - 1, inputs)))
    }

    pub(crate) fn picture(&self) -> Result<Option<ColourPicture>> {
        self.graphics().map(G::read).transpose()
    }

    /// Reports how the frames were drawn, with any `more` facts of the API's own, and writes `--output`.
    pub(crate) fn finish(
        mut self,
        report: &mut Report,
        route: Route,
        more: Option<(&'static str, String)>,
    ) -> Result<()> {
        ensure!(self.frames > 0, "no frame was drawn");
        let picture = self.picture()?;
        let elapsed = self.started.map(|start| start.elapsed()).unwrap_or_default();

        let [width, height] = self.size;
        let (drawn, driver) = match &mut self.graphics {
            Ok(graphics) => {
                let place = if graphics.desktop().is_some() { "in a window" } else { "off screen" };
                (format!("{place}, {width} × {height}"), graphics.driver())
            }
            Err(reason) => ("nothing".to_owned(), reason.clone()),
        };
        let facts = [("drawn", drawn), ("driver", driver), ("interop", route.to_string())];
        report.facts("graphics", facts.into_iter().chain(more));
        report.measure("frames", self.frames as f64, Unit::Count);
        report.time("a frame, by the host's clock", elapsed.div_f64(self.frames as f64));

        let Some(path) = &self.flags.output else { return Ok(()) };
        match self.animation.take() {
            Some(animation) => harness::write_file("--output", path, animation.finish()?)?,
            None => picture.context("nothing was drawn")?.save("--output", path)?,
        }
        report.show(format!("wrote {}", path.display()));
        Ok(())
    }
}

/// Opens a window if someone is there to see it, and else what draws off screen.
pub(crate) fn open_either<T>(
    flags: &Flags,
    window: impl FnOnce() -> Result<T>,
    offscreen: impl FnOnce() -> Result<T>,
) -> Result<T> {
    ensure!(!flags.no_graphics, "none was asked for");
    if flags.need_window() {
        return window().map_err(|error| {
            anyhow!("no window opens: {error}\n  fix: run it on a desktop, or use --output")
        });
    }
    let window = flags.may_open_window().then(window).and_then(Result::ok);
    window.map_or_else(offscreen, Ok)
}
