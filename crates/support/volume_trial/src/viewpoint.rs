//! Where the camera starts.

use harness::number;

use crate::Source;

/// The camera's flags. A sample flattens them into its own.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "The camera", allow_negative_numbers = true)]
pub struct Viewpoint {
    /// How far the volume is turned about its y axis, which is up
    #[arg(long, value_name = "DEGREES", default_value_t = 30.0, value_parser = number(-360.0..=360.0f32))]
    yaw: f32,

    /// How far the camera looks down on it
    #[arg(long, value_name = "DEGREES", default_value_t = 17.0, value_parser = number(-360.0..=360.0f32))]
    pitch: f32,

    /// How much larger it is shown
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = number(0.3..=100.0f32))]
    zoom: f32,
}

impl Viewpoint {
    /// The yaw and the pitch in radians, and the distance. From `snug`, the molecule fills the frame.
    /// A file's volume may reach its corners, and so is seen from further away.
    pub fn camera(&self, source: &Source, snug: f32) -> [f32; 3] {
        let distance = if source.volume.is_some() { 1.5 * snug } else { snug };
        [self.yaw.to_radians(), self.pitch.to_radians(), distance / self.zoom]
    }
}
