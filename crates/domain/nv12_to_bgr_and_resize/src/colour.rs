//! What a video's bytes mean. A raw NV12 file does not say, so flags do.

use kernels::ColourMatrix;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Colours {
    /// The video's colour standard
    #[arg(long, value_enum, ignore_case = true, default_value_t = Standard::Bt601)]
    standard: Standard,

    /// Its luma runs from 0 to 255, as JPEG's does, and not from 16 to 235
    #[arg(long)]
    full_range: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Standard {
    /// Standard-definition video, and what OpenCV assumes
    Bt601,
    /// High-definition video
    Bt709,
}

impl Colours {
    /// The shares of blue, green and red in luma.
    pub(crate) fn weights(self) -> [f64; 3] {
        match self.standard {
            Standard::Bt601 => [0.114, 0.587, 0.299],
            Standard::Bt709 => [0.0722, 0.7152, 0.2126],
        }
    }

    /// The luma of black, the steps from there to white, and the steps that chroma spans.
    pub(crate) fn range(self) -> [f64; 3] {
        if self.full_range { [0.0, 255.0, 255.0] } else { [16.0, 219.0, 224.0] }
    }

    pub(crate) fn matrix(self) -> ColourMatrix {
        let [blue, green, red] = self.weights();
        let [black, luma_steps, chroma_steps] = self.range();
        let u_to_blue = 2.0 * (1.0 - blue) * 255.0 / chroma_steps;
        let v_to_red = 2.0 * (1.0 - red) * 255.0 / chroma_steps;
        ColourMatrix {
            black: black as f32,
            luma: (255.0 / luma_steps) as f32,
            u: [u_to_blue as f32, (-u_to_blue * blue / green) as f32],
            v: [(-v_to_red * red / green) as f32, v_to_red as f32],
        }
    }

    /// Y, U and V for a colour, as an encoder makes them.
    pub(crate) fn encode(self, [red, green, blue, _]: [u8; 4]) -> [u8; 3] {
        let [blue, green, red] = [blue, green, red].map(|level| f64::from(level) / 255.0);
        let weights = self.weights();
        let [black, luma_steps, chroma_steps] = self.range();
        let luma = weights[0] * blue + weights[1] * green + weights[2] * red;
        let chroma =
            |level: f64, weight: f64| 128.0 + chroma_steps * (level - luma) / (2.0 - 2.0 * weight);
        let bytes = [black + luma_steps * luma, chroma(blue, weights[0]), chroma(red, weights[2])];
        bytes.map(|byte| byte.round() as u8)
    }
}
